#include "viewer/exhibit/exhibit.h"

#include <string.h>

#include "base/log.h"
#include "import/import.h"
#include "phigs/archive/load.h"
#include "script/show-classes.h"
#include "viewer/exhibit/demo.h"

#define EXHIBIT_VIEW 1
#define EXHIBIT_DEPTH_CUE 1
/* So few points, at a pixel each, can hardly be seen. */
#define SPARSE_POINTS 50000
#define SPARSE_MARKER_SIZE 4

/*
 * A warm key from the upper left, a cool fill from the right, and a rim light from behind.
 * They are nearly at right angles, so that no surface gets much more than the key alone gives.
 */
static const struct light studio[] = {
	{ LIGHT_AMBIENT, { 1, 1, 1, 1 }, .follows_view = true },
	{ LIGHT_DIRECTIONAL, { 0.83F, 0.82F, 0.8F, 1 }, true, .direction = { 0.48, -0.6, -0.64 } },
	{ LIGHT_DIRECTIONAL, { 0.24F, 0.26F, 0.3F, 1 }, true, .direction = { -0.7, 0.2, -0.7 } },
	{ LIGHT_DIRECTIONAL, { 0.2F, 0.21F, 0.23F, 1 }, true, .direction = { -0.5, -0.6, 0.6 } },
};

static const struct light headlight[] = {
	{ LIGHT_AMBIENT, { 1, 1, 1, 1 }, .follows_view = true },
	{ LIGHT_DIRECTIONAL, { 1, 1, 1, 1 }, true, .direction = { 0, 0, -1 } },
};

static const struct light_set_info {
	const struct light *lights;
	size_t count;
} light_sets[] = {
	[LIGHTS_NONE] = { NULL, 0 },
	[LIGHTS_STUDIO] = { studio, ARRAY_LENGTH(studio) },
	[LIGHTS_HEADLIGHT] = { headlight, ARRAY_LENGTH(headlight) },
};

void exhibit_set_tables(const struct exhibit *exhibit, const struct options *options,
			struct tables *tables)
{
	const struct light_set_info *set = &light_sets[options->light_set];

	for (size_t i = 0; i < set->count; i++) {
		tables->lights[i] = set->lights[i];
		tables->lights[i].direction = vec3_normalize(set->lights[i].direction);
		tables->lights[i].classic_only = options->light_set == LIGHTS_STUDIO;
	}
	tables->environment = options->environment;
	tables->environment_intensity =
		options->environment || options->light_set == LIGHTS_STUDIO ? 1 : 0;
	tables->exposure = options->exposure;
	for (size_t i = 0; i < options->light_count; i++)
		tables->lights[set->count + i] =
			model_extras_turn_light(&exhibit->extras, options->lights[i]);
	tables->background = options->background.direct;
	tables->depth_cues[EXHIBIT_DEPTH_CUE] = (struct depth_cue){
		.enabled = options->depth_cue,
		.front_z = 1,
		.back_z = 0,
		.front_scale = 1,
		.back_scale = 0,
		.color = tables->background,
	};
}

void exhibit_set_view(struct tables *tables, struct view view)
{
	for (size_t i = 0; i < ARRAY_LENGTH(tables->views); i++)
		tables->views[i] = view;
}

static void append_aspects(struct structure *root, const struct aspects *aspects)
{
	for (enum element_type type = 0; type < ELEMENT_TYPE_COUNT; type++) {
		const struct element_info *info = &element_infos[type];
		struct element element = { .type = type };

		if (!info->is_aspect)
			continue;
		memcpy((char *)&element + ELEMENT_VALUE_OFFSET,
		       (const char *)aspects + info->aspect_offset, info->size);
		structure_append(root, &element);
	}
}

/* Only so does an aspect win over a file's finish. */
static void append_hold(struct structure *root, enum element_type aspect)
{
	structure_append(root, &(struct element){ ELEMENT_HOLD, .hold = { aspect, true } });
}

static void append_translation(struct structure *root, const struct mat4 *to_world, struct vec3 by)
{
	struct mat4 move = mat4_translation(by);

	structure_append(root, &(struct element){ ELEMENT_LOCAL_TRANSFORM,
						  .transform = { mat4_multiply(to_world, &move),
								 COMPOSE_REPLACE } });
}

/* A transformation carries the point, because it has double precision and a half-space has not. */
static void append_clip(struct structure *root, const struct mat4 *to_world,
			const struct clip_option *clip)
{
	struct clip_volume volume = { .intersect = true, .count = 1 };

	volume.planes[0].normal = vec3_narrow(vec3_normalize(clip->normal));
	append_translation(root, to_world, clip->point);
	structure_append(root, &(struct element){ ELEMENT_CLIP_VOLUME, .clip = volume });
}

static size_t own_light_count(const struct options *options)
{
	return light_sets[options->light_set].count + options->light_count;
}

static int64_t add_root(const struct model_extras *extras, const struct options *options)
{
	const struct model *model = &extras->model;
	struct structure *root = store_add(model->store);
	struct aspects aspects = options->aspects;
	size_t light_count = extras->first_light + extras->light_count;

	if (model->wants_pbr && !options->is_classic)
		aspects.front.shading = aspects.back.shading = SHADING_PBR;
	aspects.view_index = EXHIBIT_VIEW;
	aspects.depth_cue_index = EXHIBIT_DEPTH_CUE;
	aspects.clipping = options->clip_count > 0;
	append_aspects(root, &aspects);
	if (options->holds_metallic)
		append_hold(root, ELEMENT_METALLIC);
	if (options->holds_roughness)
		append_hold(root, ELEMENT_ROUGHNESS);
	structure_append(root, &(struct element){ ELEMENT_LIGHT_STATE,
						  .lights.activate = (1U << light_count) - 1 });
	for (size_t i = 0; i < options->clip_count; i++)
		append_clip(root, &extras->to_world, &options->clips[i]);
	append_translation(root, &extras->to_world, (struct vec3){ 0, 0, 0 });
	structure_append(root, &(struct element){ ELEMENT_EXECUTE, .structure = model->root });
	return structure_id(root);
}

static bool read_script(struct exhibit *exhibit, const struct options *options,
			struct import_options import, struct model *model, struct error *error)
{
	import.other_extension = NULL;
	import.material = NULL;
	model->store = exhibit->store = store_create();
	exhibit->world = world_create(&(struct world_options){
		model->store, &options->aspects, import, .keeps_shading = options->is_classic });
	model->root = world_root(exhibit->world);
	if (!world_run_file(exhibit->world, options->file, error)) {
		exhibit_finish(exhibit);
		return false;
	}
	if (!isnan(options->time))
		exhibit->head_start_us = (uint64_t)llround(options->time * 1e6);
	return true;
}

/* So that the socket can reach its parts. */
static void wrap_in_world(struct exhibit *exhibit, const struct options *options)
{
	exhibit->world = world_create(&(struct world_options){
		exhibit->store, &options->aspects, .keeps_shading = options->is_classic });
	model_extras_hand_over(&exhibit->extras, exhibit->world);
}

static bool read_model(struct exhibit *exhibit, const struct options *options,
		       struct progress *progress, struct model *model, struct error *error)
{
	struct import_options import = { options->ignore_colors,
					 progress_report,
					 progress,
					 options->color_backs,
					 options->is_classic,
					 SCRIPT_EXTENSION ", " ARCHIVE_EXTENSION,
					 .coloring = options->coloring,
					 .opened = progress_note_file,
					 .scene = options->scene,
					 .material = options->keeps_highlights
							     ? NULL
							     : &options->aspects.front.material };

	if (!options->file) {
		*model = demo_create(options->ignore_colors);
		return true;
	}

	bool imported = script_is_file(options->file)
				? read_script(exhibit, options, import, model, error)
			: archive_is_file(options->file)
				? archive_load(options->file, &model->store, &model->root, error)
				: import_file(options->file, &import, model, error);

	progress_finish(progress);
	return imported;
}

/* In a script or an archive, someone has put each thing where it is. */
static bool drop_strays(const struct network *network, const char *file, struct box *bounds)
{
	if (!file || !import_is_model_name(file) || !extent_drop_strays(bounds, network))
		return false;
	log_message("%s: the view leaves out points at 0,0,0 or unused vertices, far from the rest",
		    file);
	return true;
}

static bool measure(struct exhibit *exhibit, const struct options *options, struct error *error)
{
	struct network network = exhibit_network(exhibit);
	bool frames_model = options->command == COMMAND_SHOW || options->command == COMMAND_RENDER;

	if (!traverse_measure(&network, &exhibit->measurements, error))
		return false;

	struct box bounds = exhibit->measurements.bounds;

	/* A show's own script may have no actors. */
	if (box_is_empty(&bounds) && frames_model && exhibit->world &&
	    script_has_show(exhibit->world))
		bounds = (struct box){ 0 };
	if (box_is_empty(&bounds))
		return FAIL(error, "there is nothing to draw");

	bool has_strays = frames_model && drop_strays(&network, options->file, &bounds);

	if (frames_model)
		model_extras_widen_box(&exhibit->extras, &bounds);
	if (!isfinite(box_radius(&bounds)))
		return FAIL(error, "its transformations make coordinates too large to draw");
	exhibit->camera = (struct camera_options){
		.extent = extent_of_box(&bounds),
		.azimuth = radians(options->azimuth),
		.elevation = radians(options->elevation),
		.orthographic = options->orthographic,
		.fixed_lens = !frames_model,
	};
	if (frames_model && !has_strays &&
	    !extent_tighten(&exhibit->camera.extent, &network, error))
		return false;
	if (frames_model)
		model_extras_widen_extent(&exhibit->extras, &exhibit->camera.extent);
	model_extras_frame(&exhibit->extras, &exhibit->camera);
	return true;
}

static void fit_markers(const struct exhibit *exhibit)
{
	struct structure *root = store_find(exhibit->store, exhibit->root);
	uint64_t points = exhibit->measurements.points;

	if (points > 0 && points <= SPARSE_POINTS)
		structure_insert(
			root, structure_length(root) - 1,
			&(struct element){ ELEMENT_MARKER_SIZE, .real = SPARSE_MARKER_SIZE });
}

static void begin_script(struct exhibit *exhibit)
{
	const struct world_setting *setting = world_setting(exhibit->world);

	world_attach(exhibit->world, NULL);
	world_advance(exhibit->world, 0);
	world_advance(exhibit->world, exhibit->head_start_us);
	if (setting->camera_serial > 0)
		script_camera_aim(&exhibit->camera, &setting->camera);
	exhibit->script_camera = script_camera_begin(exhibit->world);
}

bool exhibit_load(struct exhibit *exhibit, const struct options *options, struct progress *progress,
		  struct error *error)
{
	struct progress unwatched;
	struct model model = { 0 };

	*exhibit = (struct exhibit){ 0 };
	if (!progress) {
		progress = &unwatched;
		progress_init(progress);
	}
	if (!read_model(exhibit, options, progress, &model, error))
		return false;
	exhibit->store = model.store;
	exhibit->legend = model.legend;
	if (options->up != UP_UNSAID)
		model.up = (enum up_axis)options->up;
	/* What is measured keeps the file's coordinates. */
	if (options->command == COMMAND_INFO)
		model.up = UP_Y;

	bool has_extras = model_extras_init(&exhibit->extras, &model, options,
					    own_light_count(options), error);

	if (has_extras && !exhibit->world && options->command == COMMAND_SHOW)
		wrap_in_world(exhibit, options);
	exhibit->root = add_root(&exhibit->extras, options);
	if (has_extras && measure(exhibit, options, error)) {
		if (options->fits_markers)
			fit_markers(exhibit);
		if (exhibit->world)
			begin_script(exhibit);
		return true;
	}
	error_prefix(error, "%s: ", options->file ? options->file : "the demo");
	exhibit_finish(exhibit);
	return false;
}

bool exhibit_play(struct exhibit *exhibit, uint64_t elapsed_us, struct camera *camera,
		  struct tables *tables)
{
	struct network network = exhibit_network(exhibit);
	bool moves = exhibit->world &&
		     world_advance(exhibit->world, exhibit->head_start_us + elapsed_us);

	moves |= model_extras_play(&exhibit->extras, elapsed_us, camera, tables);
	if (!exhibit->world)
		return moves;
	world_set_tables(exhibit->world, tables);
	script_camera_follow(&exhibit->script_camera, exhibit->world, &network, &exhibit->camera,
			     camera);
	return moves;
}

void exhibit_finish(struct exhibit *exhibit)
{
	if (exhibit->world)
		world_detach(exhibit->world);
	model_extras_finish(&exhibit->extras);
	world_unref(exhibit->world);
	exhibit->world = NULL;
	store_destroy(exhibit->store);
	exhibit->store = NULL;
}

void exhibit_post(struct exhibit *exhibit, struct workstation *workstation, struct store *store)
{
	store_absorb(store, exhibit->store);
	exhibit->store = NULL;
	workstation_post(workstation, exhibit->root, 0);
}
