#include "viewer/playing/loaded-slide.h"

#include "script/show-classes.h"
#include "show/folder.h"
#include "viewer/playing/suspects.h"

/* Of the model's radius. A hotspot's place is typed with few digits. */
#define PIN_TOLERANCE 0.04

struct loaded_slide *loaded_slide_create(const struct slide *slide)
{
	struct loaded_slide *loaded = alloc_zeroed(1, sizeof(*loaded));

	loaded->slide = slide_copy(slide);
	return loaded;
}

void loaded_slide_set_tables(const struct loaded_slide *loaded, const struct options *options,
			     struct tables *tables)
{
	tables_init(tables);
	exhibit_set_tables(loaded ? &loaded->exhibit : &(struct exhibit){ 0 }, options, tables);
}

static bool compile(struct loaded_slide *loaded, const struct options *options, struct error *error)
{
	struct network network = exhibit_network(&loaded->exhibit);
	struct tables *tables = alloc_zeroed(1, sizeof(*tables));

	loaded_slide_set_tables(loaded, options, tables);
	loaded->scene = scene_create();

	bool compiled = scene_update(loaded->scene, &network, tables, error) &&
			anchors_init(&loaded->anchors, &loaded->slide, network.store, loaded->scene,
				     tables, error);

	if (!compiled)
		error_prefix(error, "%s: ", options->file ? options->file : "the demo");
	else if (options->command == COMMAND_SHOW)
		loaded->groundwork = groundwork_create(scene_draw_list(loaded->scene));
	free(tables);
	return compiled;
}

static bool check_is_model(const struct loaded_slide *loaded, struct error *error)
{
	if (loaded->slide.is_own_scene || !loaded->exhibit.world ||
	    !script_has_show(loaded->exhibit.world))
		return true;
	error_set(error, "%s: it is a show, and cannot be a slide of another", loaded->slide.model);
	error_set_remedy(
		error,
		"give vitrine that file alone, or a folder in which it is named " FOLDER_SCRIPT);
	return false;
}

bool loaded_slide_read(struct loaded_slide *loaded, const struct options *options,
		       struct progress *progress, struct error *error)
{
	struct options own = *options;

	own.file = loaded->slide.model;
	if (loaded->slide.up != UP_UNSAID)
		own.up = (int32_t)loaded->slide.up;
	if (own.file)
		stamps_add(&loaded->stamps, own.file);
	if (own.file && !suspects_admit(own.file, &loaded->stamps, error))
		return false;
	progress->stamps = &loaded->stamps;
	suspects_begin(ORDEAL_LOAD, &loaded->stamps);

	bool is_loaded = exhibit_load(&loaded->exhibit, &own, progress, error) &&
			 check_is_model(loaded, error) && compile(loaded, &own, error);

	suspects_end(ORDEAL_LOAD);
	return is_loaded;
}

void loaded_slide_destroy(struct loaded_slide *loaded)
{
	if (!loaded)
		return;
	slide_layout_destroy(loaded->layout);
	anchors_finish(&loaded->anchors);
	groundwork_destroy(loaded->groundwork);
	scene_destroy(loaded->scene);
	exhibit_finish(&loaded->exhibit);
	stamps_finish(&loaded->stamps);
	slide_finish(&loaded->slide);
	free(loaded);
}

struct player_slide loaded_slide_for_player(const struct loaded_slide *loaded,
					    const struct slide_layout *layout)
{
	const struct slide *slide = layout->programme.slides.items;
	struct player_slide wanted = { &layout->programme, layout->chrome,
				       .camera = loaded->exhibit.camera };

	if (!isnan(slide->home.azimuth))
		wanted.camera.azimuth = radians(slide->home.azimuth);
	if (!isnan(slide->home.elevation))
		wanted.camera.elevation = radians(slide->home.elevation);
	if (!isnan(slide->home.zoom))
		wanted.camera.zoom = slide->home.zoom;
	wanted.camera.is_limited = true;
	wanted.camera.limits = slide->limits;
	return wanted;
}

void loaded_slide_update_pins(struct loaded_slide *loaded, struct player *player,
			      const struct tables *tables, bool look)
{
	for (size_t i = 0; i < player->pin_count; i++) {
		struct pin *pin = &player->pins[i];

		if (!anchors_locate(&loaded->anchors, i, &pin->point))
			pin->is_covered = true;
		else if (look)
			pin->is_covered = anchors_is_covered(
				&loaded->anchors, i, tables,
				&(struct sighting){
					pin->point,
					player_project(player, &tables->views[0], pin->point),
					{ player->width, player->height },
					PIN_TOLERANCE * player->camera.options.extent.radius });
	}
}
