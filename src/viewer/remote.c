#include "viewer/remote.h"

#include "control/socket.h"
#include "vitrine.h"

/* Half the width of what a finger can hit a line or a point with. */
#define FINGER_PIXELS 8

static void write_member(struct writing *out, const char *name, const char *text)
{
	write_format(out, "\"%s\": ", name);
	write_quoted(out, text ? text : "");
	write_format(out, ", ");
}

static void describe(void *context, struct writing *out)
{
	const struct stage *stage = context;
	const struct act *act = stage->on.act;
	struct frame_times times = workstation_frame_times(stage->workstation);

	write_member(out, "version", vitrine_version());
	write_member(out, "scene", act ? act->slide.model : NULL);
	write_member(out, "renderer", workstation_renderer_name(stage->workstation));
	write_member(out, "display",
		     stage->options->headless ? "headless"
					      : workstation_status(stage->workstation));
	write_format(out,
		     "\"mode\": \"%dx%d\", \"frames\": %llu, \"frame_ms_last\": %.3f, "
		     "\"frame_ms_median\": %.3f, \"frame_ms_max\": %.3f",
		     stage->player.width, stage->player.height, (unsigned long long)times.count,
		     times.last_ms, times.median_ms, times.max_ms);
}

static bool draw(void *context, struct image *picture, struct error *error)
{
	struct workstation *workstation = ((struct stage *)context)->workstation;

	return workstation_update(workstation, FRAME_EXACT, error) &&
	       (!picture || workstation_read(workstation, picture, error));
}

static bool listen_on(struct stage *stage, const char *path, struct error *error)
{
	struct control *control = control_open(
		&(struct control_options){ path, stage->workstation, stage, describe, draw },
		error);

	pthread_mutex_lock(&stage->lock);
	stage->control = control;
	pthread_mutex_unlock(&stage->lock);
	return control != NULL;
}

bool remote_open(struct stage *stage, struct error *error)
{
	const struct options *options = stage->options;

	if (options->socket)
		return strcmp(options->socket, "none") == 0 ||
		       listen_on(stage, options->socket, error);

	char *path = socket_default_path();
	bool listens = path && listen_on(stage, path, error);

	if (!path) {
		error_set(error, "there is no runtime folder for the socket");
		error_set_remedy(error, "give a path with --socket");
	} else if (!listens && !options->headless) {
		error_report(error);
	}
	free(path);
	return listens || !options->headless;
}

void remote_close(struct stage *stage)
{
	pthread_mutex_lock(&stage->lock);

	struct control *control = stage->control;

	stage->control = NULL;
	pthread_mutex_unlock(&stage->lock);
	control_close(control);
}

void remote_report_tap(struct stage *stage, struct vec2 at)
{
	struct pick pick = { 0 };

	if (!control_has_listeners(stage->control))
		return;
	workstation_pick_shown(stage->workstation,
			       &(struct pick_query){ at, FINGER_PIXELS, world_pick_filter() },
			       &pick);
	control_report_tap(stage->control, world_identify(stage->on.act->exhibit.world, &pick),
			   pick.point);
	ARRAY_FINISH(&pick.path);
}
