#include "viewer/sitting.h"

#include "viewer/bill.h"

static bool choose_slide(const struct programme *programme, const struct options *options,
			 const struct slide **slide, struct error *error)
{
	const char *name = options->file ? options->file : "the demo";
	size_t count = programme->slides.count;

	if (count == 0)
		return FAIL(error, "%s: it holds no models", name);
	if ((size_t)options->slide > count)
		return FAIL(error, "%s: there is no slide %d; the last is %zu", name,
			    options->slide, count);
	*slide = &programme->slides.items[options->slide - 1];
	return (size_t)options->hotspot <= (*slide)->hotspots.count ||
	       FAIL(error, "%s: there is no hotspot %d; slide %d has %zu", name, options->hotspot,
		    options->slide, (*slide)->hotspots.count);
}

static bool dress(struct sitting *sitting, const struct programme *programme,
		  const struct slide *slide, struct error *error)
{
	const struct options *options = &sitting->options;
	struct costume *costume = costume_create(programme, slide, options);

	sitting->act->costume = costume;
	costume_fit(costume, &sitting->act->exhibit.legend,
		    (struct chrome_key){ options->size.width, options->size.height,
					 options->slide - 1, (int)programme->slides.count });
	if (costume->is_flawed)
		*error = costume->flaw;
	return !costume->is_flawed;
}

static bool load(struct sitting *sitting, struct error *error)
{
	struct options own = sitting->options;
	char *files[] = { (char *)own.file };
	const struct slide *slide;
	struct progress progress;
	struct bill bill;

	own.files = files;
	own.file_count = own.file != NULL;
	progress_init(&progress);

	bool loaded = bill_read(&bill, &own, &progress, error) &&
		      choose_slide(&bill.programme, &own, &slide, error);

	if (loaded) {
		sitting->act = bill.act ? bill.act : act_create(slide);
		loaded = (bill.act || act_load(sitting->act, &own, &progress, error)) &&
			 dress(sitting, &bill.programme, slide, error);
		bill.act = NULL;
	}
	bill_finish(&bill);
	return loaded;
}

static void begin(struct sitting *sitting)
{
	const struct options *options = &sitting->options;
	struct cue cue = act_cue(sitting->act, sitting->act->costume);

	act_set_tables(sitting->act, options, &sitting->tables);
	player_resize(&sitting->player, options->size.width, options->size.height);
	player_cue(&sitting->player, &cue, 0);
	if (options->hotspot == 0)
		return;
	act_update_pins(sitting->act, &sitting->player, &sitting->tables, false);
	player_open_hotspot(&sitting->player, options->hotspot - 1, 0);
	camera_advance(&sitting->player.camera, PLAYER_NEVER);
}

struct sitting *sitting_create(const struct options *options, struct error *error)
{
	struct sitting *sitting = alloc_zeroed(1, sizeof(*sitting));

	sitting->options = *options;
	if (load(sitting, error)) {
		begin(sitting);
		if (sitting_pose(sitting, 0, 0, error))
			return sitting;
	}
	sitting_destroy(sitting);
	return NULL;
}

void sitting_destroy(struct sitting *sitting)
{
	if (!sitting)
		return;
	act_destroy(sitting->act);
	free(sitting);
}

bool sitting_pose(struct sitting *sitting, double turns, double seconds, struct error *error)
{
	struct act *act = sitting->act;
	struct tables *tables = &sitting->tables;
	const struct network network = exhibit_network(&act->exhibit);

	exhibit_play(&act->exhibit, (uint64_t)llround(seconds * 1e6), &sitting->player.camera,
		     tables);

	struct player player = sitting->player;

	camera_turn(&player.camera, 2 * M_PI * turns);
	exhibit_set_view(tables, player_view(&player));
	costume_set_tables(act->costume, tables);
	if (!scene_update(act->scene, &network, tables, error))
		return false;
	act_update_pins(act, &player, tables, true);
	player_decorate(&player, &sitting->decor);
	if (sitting->options.render.transparent) {
		tables->background = (struct rgba){ 0 };
		sitting->decor.backdrop = NULL;
	}
	return true;
}

double sitting_clip_seconds(const struct sitting *sitting)
{
	const struct staging *staging = &sitting->act->exhibit.staging;

	return staging->plays ? animation_clip_duration(staging->model.animation, staging->clip)
			      : 0;
}

struct subject sitting_subject(const struct sitting *sitting)
{
	const struct options *options = &sitting->options;

	return (struct subject){ .network = exhibit_network(&sitting->act->exhibit),
				 .tables = &sitting->tables,
				 .scene = sitting->act->scene,
				 .decor = &sitting->decor,
				 .width = options->size.width,
				 .height = options->size.height,
				 .samples = options->samples };
}
