#include "viewer/exhibit/model-extras.h"

#include "base/log.h"

/*
 * In lux. About this much turns a matt white surface fully white. Lights in true physical units
 * are hundreds of times stronger, and their authors count on a camera's exposure to suit them.
 */
#define MOST_ILLUMINANCE M_PI

struct widening {
	const struct model_extras *extras;
	struct extent *extent;
};

static bool choose_clip(struct model_extras *extras, const struct options *options,
			struct error *error)
{
	const struct animation *animation = extras->model.animation;
	bool has_time = !isnan(options->time);
	bool is_timed = options->command == COMMAND_INFO || options->command == COMMAND_BENCH;

	extras->clip =
		animation_clip_count(animation) > 0 && (has_time || !is_timed) ? 0 : CLIP_NONE;
	if (options->animation &&
	    !model_find_clip(&extras->model, options->animation, &extras->clip, error))
		return false;
	extras->head_start_us = has_time ? (uint64_t)llround(options->time * 1e6) : 0;
	extras->plays = (!has_time || options_play_from_time(options)) &&
			animation_clip_moves(animation, extras->clip);
	model_pose(&extras->model, extras->model.store, extras->clip, has_time ? options->time : 0);
	return true;
}

bool model_extras_init(struct model_extras *extras, const struct model *model,
		       const struct options *options, size_t lights_taken, struct error *error)
{
	size_t lights = options->is_classic ? 0 : model->lights.count;

	*extras = (struct model_extras){ *model,
					 up_axis_turn(model->up),
					 .has_camera = options->camera != NULL,
					 .first_light = lights_taken,
					 .light_count = MIN(lights, LIGHT_COUNT - lights_taken),
					 .light_scale = 1 };
	if (extras->light_count < lights)
		log_message("%s: only the first %zu of its %zu lights shine", options->file,
			    extras->light_count, lights);
	return choose_clip(extras, options, error) &&
	       (!options->camera ||
		model_find_camera(model, options->camera, &extras->camera, error));
}

void model_extras_finish(struct model_extras *extras)
{
	if (!extras->is_handed_over)
		model_finish_extras(&extras->model);
	*extras = (struct model_extras){ 0 };
}

void model_extras_hand_over(struct model_extras *extras, struct world *world)
{
	world_add_model(world, &extras->model,
			(struct playback){ extras->clip, (double)extras->head_start_us / 1e6,
					   extras->plays });
	extras->model.root = world_root(world);
	extras->plays = false;
	extras->is_handed_over = true;
}

static void add_to_box(void *context, struct vec3 point)
{
	const struct widening *widening = context;

	box_add_point(&widening->extent->box, mat4_point(&widening->extras->to_world, point));
}

static void add_to_reach(void *context, struct vec3 point)
{
	const struct widening *widening = context;
	struct extent *extent = widening->extent;
	struct vec3 at =
		vec3_sub(mat4_point(&widening->extras->to_world, point), box_center(&extent->box));

	extent->radius = fmax(extent->radius, vec3_length(at));
	extent->girth = fmax(extent->girth, sqrt(at.x * at.x + at.z * at.z));
}

static void widen(const struct model_extras *extras, struct extent *extent,
		  void (*add)(void *context, struct vec3 point))
{
	animation_sweep(extras->model.animation, extras->model.store, extras->clip, add,
			&(struct widening){ extras, extent });
}

void model_extras_widen_box(const struct model_extras *extras, struct box *box)
{
	struct extent extent = { .box = *box };

	widen(extras, &extent, add_to_box);
	*box = extent.box;
}

void model_extras_widen_extent(const struct model_extras *extras, struct extent *extent)
{
	widen(extras, extent, add_to_reach);
}

struct light model_extras_turn_light(const struct model_extras *extras, struct light light)
{
	if (!light.follows_view) {
		light.position = mat4_point(&extras->to_world, light.position);
		light.direction = mat4_direction(&extras->to_world, light.direction);
	}
	return light;
}

static struct light placed_light(const struct model_extras *extras, size_t index)
{
	struct light light =
		model_extras_turn_light(extras, extras->model.lights.items[index].light);
	float scale = (float)extras->light_scale;

	light.color = (struct rgba){ light.color.r * scale, light.color.g * scale,
				     light.color.b * scale, 1 };
	return light;
}

/* A lamp within the model counts as if it were at its edge. */
static double illuminance(const struct light *light, const struct extent *extent)
{
	double strength = MAX(MAX(light->color.r, light->color.g), light->color.b);
	double distance = fmax(vec3_length(vec3_sub(light->position, box_center(&extent->box))),
			       extent->radius);

	return light->type == LIGHT_DIRECTIONAL ? strength : strength / (distance * distance);
}

static struct mount mount_of(const struct model_extras *extras)
{
	const struct model_camera *camera = &extras->model.cameras.items[extras->camera];

	return (struct mount){
		.eye = mat4_point(&extras->to_world, camera->eye),
		.ahead = mat4_direction(&extras->to_world, camera->ahead),
		.up = mat4_direction(&extras->to_world, camera->up),
		.parallel = camera->parallel,
		.half_height = camera->parallel ? camera->height / 2 : tan(camera->height / 2),
		.aspect = camera->aspect,
		.near = camera->near,
	};
}

void model_extras_frame(struct model_extras *extras, struct camera_options *camera)
{
	double brightest = 0;

	for (size_t i = 0; i < extras->light_count; i++) {
		struct light light = placed_light(extras, i);

		brightest = fmax(brightest, illuminance(&light, &camera->extent));
	}
	if (brightest > MOST_ILLUMINANCE)
		extras->light_scale *= MOST_ILLUMINANCE / brightest;
	if (!extras->has_camera)
		return;
	extras->mount = mount_of(extras);
	camera_options_mount(camera, extras->mount);
}

void model_extras_set_lights(const struct model_extras *extras, struct tables *tables)
{
	for (size_t i = 0; i < extras->light_count; i++)
		tables->lights[extras->first_light + i] = placed_light(extras, i);
}

static void follow_camera(struct model_extras *extras, struct camera *camera)
{
	struct mount now = mount_of(extras), *was = &extras->mount;

	if (vec3_length(vec3_sub(now.eye, was->eye)) > 0 ||
	    vec3_length(vec3_sub(now.ahead, was->ahead)) > 0 ||
	    vec3_length(vec3_sub(now.up, was->up)) > 0)
		camera_ride(camera, now);
	*was = now;
}

bool model_extras_play(struct model_extras *extras, uint64_t elapsed_us, struct camera *camera,
		       struct tables *tables)
{
	struct model *model = &extras->model;

	if (extras->plays)
		model_pose(model, model->store, extras->clip,
			   animation_loop_time(model->animation, extras->clip,
					       extras->head_start_us + elapsed_us));
	if (extras->has_camera)
		follow_camera(extras, camera);
	model_extras_set_lights(extras, tables);
	return extras->plays;
}
