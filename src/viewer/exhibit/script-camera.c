#include "viewer/exhibit/script-camera.h"

#include "scene/traverse.h"

static double given_or(double value, double otherwise)
{
	return isnan(value) ? otherwise : value;
}

/* With no position, the eye stands back until the scene's ball would fit. */
static struct mount mount_of(const struct camera_options *options,
			     const struct world_camera *wanted)
{
	double around = options->azimuth, rise = options->elevation;
	double half_angle = radians(wanted->view_angle) / 2;
	double radius = options->extent.radius > 0 ? options->extent.radius : 1;
	double distance = given_or(wanted->distance, radius / sin(half_angle));
	struct vec3 ahead = { -sin(around) * cos(rise), -sin(rise), -cos(around) * cos(rise) };
	struct vec3 right = vec3_cross(ahead, vec3_normalize(wanted->view_up));

	if (vec3_length(right) < 1e-9)
		right = (struct vec3){ cos(around), 0, -sin(around) };
	return (struct mount){
		.eye = vec3_sub(wanted->focal_point, vec3_scale(ahead, distance)),
		.ahead = ahead,
		.up = vec3_normalize(vec3_cross(right, ahead)),
		.parallel = options->orthographic,
		.half_height = tan(half_angle) * (options->orthographic ? distance : 1),
		.aspect = isnan(wanted->distance),
		.pivot = distance,
	};
}

void script_camera_aim(struct camera_options *options, const struct world_camera *wanted)
{
	if (!box_is_empty(&wanted->range)) {
		options->extent = extent_of_box(&wanted->range);
		options->is_roomy = true;
	}
	options->azimuth = given_or(radians(wanted->azimuth), options->azimuth);
	options->elevation = given_or(radians(wanted->elevation), options->elevation);
	options->zoom = given_or(wanted->zoom, 1);
	options->mount = (struct mount){ 0 };
	options->roll = 0;
	if (wanted->orthographic >= 0)
		options->orthographic = wanted->orthographic;
	if (!isnan(wanted->focal_point.x))
		camera_options_mount(options, mount_of(options, wanted));
}

struct script_camera script_camera_begin(const struct world *world)
{
	const struct world_setting *setting = world_setting(world);

	return (struct script_camera){ setting->camera_serial, setting->framing_serial };
}

/* Only by the meshes' boxes, since a frame is waiting. */
static void measure_again(struct camera_options *options, const struct network *network)
{
	struct measurements measured;
	struct error unused;

	if (traverse_measure(network, &measured, &unused) && isfinite(box_radius(&measured.bounds)))
		options->extent = extent_of_box(&measured.bounds);
}

void script_camera_follow(struct script_camera *followed, const struct world *world,
			  const struct network *network, struct camera_options *options,
			  struct camera *camera)
{
	const struct world_setting *setting = world_setting(world);

	options->is_roomy |= setting->has_moved;
	camera->options.is_roomy = options->is_roomy;
	if (followed->camera_serial == setting->camera_serial)
		return;
	if (followed->framing_serial != setting->framing_serial)
		measure_again(options, network);
	*followed = script_camera_begin(world);
	script_camera_aim(options, &setting->camera);

	struct camera_options limited = *options;

	limited.is_limited = camera->options.is_limited;
	limited.limits = camera->options.limits;
	camera_move_home(camera, &limited, setting->camera.flight_seconds);
}
