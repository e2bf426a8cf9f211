#include "viewer/staging.h"

#include "base/log.h"

/*
 * In lux. About this much turns a matt white surface fully white. Lights in true physical units
 * are hundreds of times stronger, and their authors count on a camera's exposure to suit them.
 */
#define MOST_ILLUMINANCE M_PI

struct widening {
	const struct staging *staging;
	struct extent *extent;
};

static bool choose_clip(struct staging *staging, const struct options *options, struct error *error)
{
	const struct animation *animation = staging->model.animation;
	bool has_time = !isnan(options->time);
	bool is_timed = options->command == COMMAND_INFO || options->command == COMMAND_BENCH;

	staging->clip =
		animation_clip_count(animation) > 0 && (has_time || !is_timed) ? 0 : CLIP_NONE;
	if (options->animation &&
	    !model_find_clip(&staging->model, options->animation, &staging->clip, error))
		return false;
	staging->head_start_us = has_time ? (uint64_t)llround(options->time * 1e6) : 0;
	staging->plays = (!has_time || options_play_from_time(options)) &&
			 animation_clip_moves(animation, staging->clip);
	model_pose(&staging->model, staging->model.store, staging->clip,
		   has_time ? options->time : 0);
	return true;
}

bool staging_init(struct staging *staging, const struct model *model, const struct options *options,
		  size_t lights_taken, struct error *error)
{
	size_t lights = options->is_classic ? 0 : model->lights.count;

	*staging = (struct staging){ *model,
				     up_axis_turn(model->up),
				     .has_camera = options->camera != NULL,
				     .first_light = lights_taken,
				     .light_count = MIN(lights, LIGHT_COUNT - lights_taken),
				     .light_scale = 1 };
	if (staging->light_count < lights)
		log_message("%s: only the first %zu of its %zu lights shine", options->file,
			    staging->light_count, lights);
	return choose_clip(staging, options, error) &&
	       (!options->camera ||
		model_find_camera(model, options->camera, &staging->camera, error));
}

void staging_finish(struct staging *staging)
{
	if (!staging->is_handed_over)
		model_finish_extras(&staging->model);
	*staging = (struct staging){ 0 };
}

void staging_hand_over(struct staging *staging, struct world *world)
{
	world_add_model(world, &staging->model,
			(struct playback){ staging->clip, (double)staging->head_start_us / 1e6,
					   staging->plays });
	staging->model.root = world_root(world);
	staging->plays = false;
	staging->is_handed_over = true;
}

static void add_to_box(void *context, struct vec3 point)
{
	const struct widening *widening = context;

	box_add_point(&widening->extent->box, mat4_point(&widening->staging->to_world, point));
}

static void add_to_reach(void *context, struct vec3 point)
{
	const struct widening *widening = context;
	struct extent *extent = widening->extent;
	struct vec3 at =
		vec3_sub(mat4_point(&widening->staging->to_world, point), box_center(&extent->box));

	extent->radius = fmax(extent->radius, vec3_length(at));
	extent->girth = fmax(extent->girth, sqrt(at.x * at.x + at.z * at.z));
}

static void widen(const struct staging *staging, struct extent *extent,
		  void (*add)(void *context, struct vec3 point))
{
	animation_sweep(staging->model.animation, staging->model.store, staging->clip, add,
			&(struct widening){ staging, extent });
}

void staging_widen_box(const struct staging *staging, struct box *box)
{
	struct extent extent = { .box = *box };

	widen(staging, &extent, add_to_box);
	*box = extent.box;
}

void staging_widen_extent(const struct staging *staging, struct extent *extent)
{
	widen(staging, extent, add_to_reach);
}

struct light staging_turn_light(const struct staging *staging, struct light light)
{
	if (!light.follows_view) {
		light.position = mat4_point(&staging->to_world, light.position);
		light.direction = mat4_direction(&staging->to_world, light.direction);
	}
	return light;
}

static struct light placed_light(const struct staging *staging, size_t index)
{
	struct light light = staging_turn_light(staging, staging->model.lights.items[index].light);
	float scale = (float)staging->light_scale;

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

static struct mount mount_of(const struct staging *staging)
{
	const struct model_camera *camera = &staging->model.cameras.items[staging->camera];

	return (struct mount){
		.eye = mat4_point(&staging->to_world, camera->eye),
		.ahead = mat4_direction(&staging->to_world, camera->ahead),
		.up = mat4_direction(&staging->to_world, camera->up),
		.parallel = camera->parallel,
		.half_height = camera->parallel ? camera->height / 2 : tan(camera->height / 2),
		.aspect = camera->aspect,
		.near = camera->near,
	};
}

void staging_frame(struct staging *staging, struct camera_options *camera)
{
	double brightest = 0;

	for (size_t i = 0; i < staging->light_count; i++) {
		struct light light = placed_light(staging, i);

		brightest = fmax(brightest, illuminance(&light, &camera->extent));
	}
	if (brightest > MOST_ILLUMINANCE)
		staging->light_scale *= MOST_ILLUMINANCE / brightest;
	if (!staging->has_camera)
		return;
	staging->mount = mount_of(staging);
	camera_options_mount(camera, staging->mount);
}

void staging_set_lights(const struct staging *staging, struct tables *tables)
{
	for (size_t i = 0; i < staging->light_count; i++)
		tables->lights[staging->first_light + i] = placed_light(staging, i);
}

static void follow_camera(struct staging *staging, struct camera *camera)
{
	struct mount now = mount_of(staging), *was = &staging->mount;

	if (vec3_length(vec3_sub(now.eye, was->eye)) > 0 ||
	    vec3_length(vec3_sub(now.ahead, was->ahead)) > 0 ||
	    vec3_length(vec3_sub(now.up, was->up)) > 0)
		camera_ride(camera, now);
	*was = now;
}

bool staging_play(struct staging *staging, uint64_t elapsed_us, struct camera *camera,
		  struct tables *tables)
{
	struct model *model = &staging->model;

	if (staging->plays)
		model_pose(model, model->store, staging->clip,
			   animation_loop_time(model->animation, staging->clip,
					       staging->head_start_us + elapsed_us));
	if (staging->has_camera)
		follow_camera(staging, camera);
	staging_set_lights(staging, tables);
	return staging->plays;
}
