#include "viewer/exhibit/lens.h"

#define HALF_ANGLE (M_PI / 12)
#define FRAME_MARGIN 1.08
#define MIN_FRAME 0.3	  /* Of the radius. A needle seen end on must not fill the screen. */
#define DEPTH_MARGIN 0.01 /* Of the radius. A flat model needs some depth, too. */

/* With the eye inside the model, these keep the pivot and the near plane ahead of it. */
#define MIN_PIVOT 0.25 /* Of the radius. */
#define MIN_NEAR 1e-4  /* Of the far plane's distance. */

/* In a roomy scene: the nearest and furthest that are drawn, against the eye's distance. */
#define ROOMY_NEAR 0.05
#define ROOMY_FAR 20

bool lens_is_mounted(const struct camera *camera)
{
	return camera->options.mount.half_height > 0;
}

static double eye_distance(const struct camera *camera)
{
	const struct extent *extent = &camera->options.extent;
	const struct mount *mount = &camera->options.mount;

	if (!lens_is_mounted(camera))
		return extent->radius / sin(HALF_ANGLE);
	if (mount->pivot > 0)
		return mount->pivot;
	return fmax(vec3_dot(vec3_sub(box_center(&extent->box), mount->eye), mount->ahead),
		    MIN_PIVOT * extent->radius);
}

struct vec3 lens_home_target(const struct camera *camera)
{
	const struct mount *mount = &camera->options.mount;

	if (!lens_is_mounted(camera))
		return (struct vec3){ 0, 0, 0 };
	return vec3_add(vec3_sub(mount->eye, box_center(&camera->options.extent.box)),
			vec3_scale(mount->ahead, eye_distance(camera)));
}

/* How large something at `nearer` in front of the target looks, against one beside it. */
static double magnification(const struct camera *camera, double nearer)
{
	double distance = eye_distance(camera);

	return camera->options.orthographic ? 1 : distance / (distance - nearer);
}

/* The same for a ball's outline: its radius, as seen on the plane through the target. */
static double outline(const struct camera *camera, double radius, double nearer)
{
	double distance = eye_distance(camera);

	return camera->options.orthographic ? radius
					    : distance * tan(asin(radius / (distance - nearer)));
}

/* The half size of the drum that the model sweeps as it turns, seen from the home elevation. */
static struct vec2 drum_outline(const struct camera *camera)
{
	const struct extent *extent = &camera->options.extent;
	double y = (extent->box.max.y - extent->box.min.y) / 2;
	double sine = sin(camera->options.elevation);
	double cosine = cos(camera->options.elevation);
	struct vec2 half = { outline(camera, extent->girth, y * fabs(sine)), 0 };

	for (int corner = 0; corner < 4; corner++) {
		double up = corner & 1 ? y : -y;
		double out = corner & 2 ? extent->girth : -extent->girth;

		half.y = fmax(half.y, fabs(up * cosine - out * sine) *
					      magnification(camera, up * sine + out * cosine));
	}
	return half;
}

struct vec2 lens_half_window(const struct camera *camera)
{
	double aspect = camera->screen.x / camera->screen.y;
	double ball = outline(camera, camera->options.extent.radius, 0);
	double height = ball;

	if (lens_is_mounted(camera)) {
		const struct mount *mount = &camera->options.mount;

		height = mount->half_height * fmax(mount->aspect / aspect, 1) *
			 (mount->parallel ? 1 : eye_distance(camera));
	} else if (!camera->options.fixed_lens) {
		struct vec2 drum = drum_outline(camera);

		height = FRAME_MARGIN *
			 fmax(CLAMP(drum.y, MIN_FRAME * ball, ball), fmin(drum.x, ball) / aspect);
	}
	height /= camera->pose.zoom;
	return (struct vec2){ height * aspect, height };
}

/* Turns world directions into view ones. */
static struct mat4 rotation(const struct camera *camera)
{
	struct mat4 roll = mat4_rotation((struct vec3){ 0, 0, 1 }, camera->options.roll);
	struct mat4 tilt = mat4_rotation((struct vec3){ 1, 0, 0 }, camera->pose.elevation);
	struct mat4 turn = mat4_rotation((struct vec3){ 0, 1, 0 }, -camera->pose.azimuth);
	struct mat4 level = mat4_multiply(&tilt, &turn);

	return mat4_multiply(&roll, &level);
}

struct vec3 lens_axis(const struct camera *camera, int which)
{
	struct mat4 turn = rotation(camera);

	return (struct vec3){ turn.m[which][0], turn.m[which][1], turn.m[which][2] };
}

void camera_options_mount(struct camera_options *options, struct mount mount)
{
	struct vec3 ahead = mount.ahead;
	/* Straight up or down, it is the top of the picture that tells the azimuth. */
	struct vec3 level = hypot(ahead.x, ahead.z) > 1e-9 ? ahead : vec3_scale(mount.up, -ahead.y);

	options->mount = mount;
	options->orthographic = mount.parallel;
	options->azimuth = atan2(-level.x, -level.z);
	options->elevation = atan2(-ahead.y, hypot(ahead.x, ahead.z));

	struct vec3 right = { cos(options->azimuth), 0, -sin(options->azimuth) };

	options->roll =
		atan2(vec3_dot(mount.up, right), vec3_dot(mount.up, vec3_cross(right, ahead)));
}

/* How far the model reaches from its centre along the line of sight, either way. */
static double half_depth(const struct camera *camera)
{
	const struct extent *extent = &camera->options.extent;
	struct vec3 z = lens_axis(camera, 2);
	double box = vec3_dot(vec3_sub(extent->box.max, extent->box.min),
			      (struct vec3){ fabs(z.x), fabs(z.y), fabs(z.z) }) /
		     2;

	return fmin(box, extent->radius) + DEPTH_MARGIN * extent->radius;
}

struct view camera_view(const struct camera *camera)
{
	const struct camera_pose *pose = &camera->pose;
	struct vec3 from_center = vec3_add(lens_home_target(camera), pose->target);
	struct vec3 target = vec3_add(box_center(&camera->options.extent.box), from_center);
	struct vec2 shift = camera->options.orthographic ? (struct vec2){ 0, 0 } : pose->shift;
	struct vec2 window = lens_half_window(camera);
	double distance = eye_distance(camera);
	double to_center = distance + vec3_dot(from_center, lens_axis(camera, 2));
	double near = to_center - half_depth(camera);
	double far = to_center + half_depth(camera);
	struct view view = { .orientation = rotation(camera) };
	struct vec3 turned = mat4_direction(&view.orientation, target);

	if (camera->options.is_roomy) {
		near = fmin(near, ROOMY_NEAR * distance);
		far = fmax(far, ROOMY_FAR * distance);
	}
	if (lens_is_mounted(camera)) {
		near = fmax(near, fmax(camera->options.mount.near, MIN_NEAR * fmax(far, distance)));
		far = fmax(far, near + DEPTH_MARGIN * fmax(near, distance));
	}
	view.orientation.m[0][3] = shift.x - turned.x;
	view.orientation.m[1][3] = shift.y - turned.y;
	view.orientation.m[2][3] = -distance - turned.z;
	if (camera->options.orthographic) {
		view.projection = view_parallel(window, near, far);
	} else {
		view.projection = view_perspective(
			(struct vec2){ window.x / distance, window.y / distance }, near, far);
		view.projection.m[0][2] = shift.x / window.x;
		view.projection.m[1][2] = shift.y / window.y;
	}
	return view;
}
