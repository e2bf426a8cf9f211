#include "viewer/playing/remote.h"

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
	const struct live_view *live = context;
	const struct loaded_slide *loaded = live->on.loaded;
	struct frame_times times = workstation_frame_times(live->workstation);

	write_member(out, "version", vitrine_version());
	write_member(out, "scene", loaded ? loaded->slide.model : NULL);
	write_member(out, "renderer", workstation_renderer_name(live->workstation));
	write_member(out, "display",
		     live->options->headless ? "headless" : workstation_status(live->workstation));
	write_format(out,
		     "\"mode\": \"%dx%d\", \"frames\": %llu, \"frame_ms_last\": %.3f, "
		     "\"frame_ms_median\": %.3f, \"frame_ms_max\": %.3f",
		     live->player.width, live->player.height, (unsigned long long)times.count,
		     times.last_ms, times.median_ms, times.max_ms);
}

static bool draw(void *context, struct image *picture, struct error *error)
{
	struct workstation *workstation = ((struct live_view *)context)->workstation;

	return workstation_update(workstation, FRAME_EXACT, error) &&
	       (!picture || workstation_read(workstation, picture, error));
}

static bool listen_on(struct live_view *live, const char *path, struct error *error)
{
	struct control *control = control_open(
		&(struct control_options){ path, live->workstation, live, describe, draw }, error);

	pthread_mutex_lock(&live->lock);
	live->control = control;
	pthread_mutex_unlock(&live->lock);
	return control != NULL;
}

bool remote_open(struct live_view *live, struct error *error)
{
	const struct options *options = live->options;

	if (options->socket)
		return strcmp(options->socket, "none") == 0 ||
		       listen_on(live, options->socket, error);

	char *path = socket_default_path();
	bool listens = path && listen_on(live, path, error);

	if (!path) {
		error_set(error, "there is no runtime folder for the socket");
		error_set_remedy(error, "give a path with --socket");
	} else if (!listens && !options->headless) {
		error_report(error);
	}
	free(path);
	return listens || !options->headless;
}

void remote_close(struct live_view *live)
{
	pthread_mutex_lock(&live->lock);

	struct control *control = live->control;

	live->control = NULL;
	pthread_mutex_unlock(&live->lock);
	control_close(control);
}

void remote_report_tap(struct live_view *live, struct vec2 at)
{
	struct pick pick = { 0 };

	if (!control_has_listeners(live->control))
		return;
	workstation_pick_shown(live->workstation,
			       &(struct pick_query){ at, FINGER_PIXELS, world_pick_filter() },
			       &pick);
	control_report_tap(live->control, world_identify(live->on.loaded->exhibit.world, &pick),
			   pick.point);
	ARRAY_FINISH(&pick.path);
}
