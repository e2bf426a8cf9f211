#include "viewer/act.h"

#include "import/images.h"
#include "script/show-classes.h"
#include "show/folder.h"
#include "viewer/suspects.h"

/* Of the model's radius. A hotspot's place is typed with few digits. */
#define PIN_TOLERANCE 0.04

static const struct backdrop gallery_wall = {
	BACKDROP_GRADIENT, { 58, 63, 75, 255 }, { 22, 24, 30, 255 }, NULL
};

struct act *act_create(const struct slide *slide)
{
	struct act *act = alloc_zeroed(1, sizeof(*act));

	act->slide = slide_copy(slide);
	return act;
}

void act_set_tables(const struct act *act, const struct options *options, struct tables *tables)
{
	tables_init(tables);
	exhibit_set_tables(act ? &act->exhibit : &(struct exhibit){ 0 }, options, tables);
}

static bool compile(struct act *act, const struct options *options, struct error *error)
{
	struct network network = exhibit_network(&act->exhibit);
	struct tables *tables = alloc_zeroed(1, sizeof(*tables));

	act_set_tables(act, options, tables);
	act->scene = scene_create();

	bool compiled =
		scene_update(act->scene, &network, tables, error) &&
		anchors_init(&act->anchors, &act->slide, network.store, act->scene, tables, error);

	if (!compiled)
		error_prefix(error, "%s: ", options->file ? options->file : "the demo");
	free(tables);
	return compiled;
}

static bool check_is_model(const struct act *act, struct error *error)
{
	if (act->slide.is_own_scene || !act->exhibit.world || !script_has_show(act->exhibit.world))
		return true;
	error_set(error, "%s: it is a show, and cannot be a slide of another", act->slide.model);
	error_set_remedy(
		error,
		"give vitrine that file alone, or a folder in which it is named " FOLDER_SCRIPT);
	return false;
}

bool act_load(struct act *act, const struct options *options, struct progress *progress,
	      struct error *error)
{
	struct options own = *options;

	own.file = act->slide.model;
	if (act->slide.up != UP_UNSAID)
		own.up = (int32_t)act->slide.up;
	if (own.file)
		stamps_add(&act->stamps, own.file);
	if (own.file && !suspects_admit(own.file, &act->stamps, error))
		return false;
	progress->stamps = &act->stamps;
	suspects_begin(ORDEAL_LOAD, &act->stamps);

	bool is_loaded = exhibit_load(&act->exhibit, &own, progress, error) &&
			 check_is_model(act, error) && compile(act, &own, error);

	suspects_end(ORDEAL_LOAD);
	return is_loaded;
}

void act_destroy(struct act *act)
{
	if (!act)
		return;
	costume_destroy(act->costume);
	anchors_finish(&act->anchors);
	scene_destroy(act->scene);
	exhibit_finish(&act->exhibit);
	stamps_finish(&act->stamps);
	slide_finish(&act->slide);
	free(act);
}

static struct slide *slide_of(const struct costume *costume)
{
	return costume->programme.slides.items;
}

struct costume *costume_create(const struct programme *programme, const struct slide *slide,
			       const struct options *options)
{
	struct costume *costume = alloc_zeroed(1, sizeof(*costume));

	costume->programme = programme_excerpt(programme, slide);
	if (slide->backdrop.kind == BACKDROP_DEFAULT && !programme->is_plain &&
	    !options->has_background) {
		free(slide_of(costume)->backdrop.image);
		slide_of(costume)->backdrop = gallery_wall;
	}
	return costume;
}

void costume_fit(struct costume *costume, const struct legend *legend, struct chrome_key key)
{
	const struct backdrop *backdrop = &slide_of(costume)->backdrop;
	struct image image = { 0 };

	if (backdrop->kind == BACKDROP_IMAGE) {
		stamps_add(&costume->stamps, backdrop->image);
		costume->is_flawed = !image_load(backdrop->image, &image, &costume->flaw);
	}
	costume->chrome =
		chrome_create(&costume->programme, slide_of(costume), legend, &image, key);
	free(image.pixels);
}

void costume_destroy(struct costume *costume)
{
	if (!costume)
		return;
	chrome_destroy(costume->chrome);
	stamps_finish(&costume->stamps);
	programme_finish(&costume->programme);
	free(costume);
}

struct cue act_cue(const struct act *act, const struct costume *costume)
{
	const struct slide *slide = slide_of(costume);
	struct cue cue = { &costume->programme, costume->chrome, .camera = act->exhibit.camera };

	if (!isnan(slide->home.azimuth))
		cue.camera.azimuth = radians(slide->home.azimuth);
	if (!isnan(slide->home.elevation))
		cue.camera.elevation = radians(slide->home.elevation);
	if (!isnan(slide->home.zoom))
		cue.camera.zoom = slide->home.zoom;
	cue.camera.is_limited = true;
	cue.camera.limits = slide->limits;
	return cue;
}

void costume_set_tables(const struct costume *costume, struct tables *tables)
{
	const struct backdrop *backdrop = &slide_of(costume)->backdrop;
	struct rgba8 a = backdrop->top, b = backdrop->bottom;
	struct rgba middle = { (float)(a.r + b.r) / 510, (float)(a.g + b.g) / 510,
			       (float)(a.b + b.b) / 510, 1 };

	if (backdrop->kind == BACKDROP_DEFAULT || costume->is_flawed)
		return;
	tables->background = costume->chrome->backdrop.serial ? (struct rgba){ 0 } : middle;
	for (size_t i = 0; i < ARRAY_LENGTH(tables->depth_cues); i++)
		tables->depth_cues[i].color = middle;
}

void act_update_pins(struct act *act, struct player *player, const struct tables *tables, bool look)
{
	for (size_t i = 0; i < player->pin_count; i++) {
		struct pin *pin = &player->pins[i];

		if (!anchors_locate(&act->anchors, i, &pin->point))
			pin->is_covered = true;
		else if (look)
			pin->is_covered = anchors_is_covered(
				&act->anchors, i, tables,
				&(struct sighting){
					pin->point,
					player_project(player, &tables->views[0], pin->point),
					{ player->width, player->height },
					PIN_TOLERANCE * player->camera.options.extent.radius });
	}
}
