/* Changes the pose, by actions and over time. What a pose sees is in lens.c. */
#include "viewer/exhibit/camera.h"

#include "viewer/exhibit/lens.h"

#define MAX_STRAY 0.7	  /* How far from mid-screen the model may go; 1 is the nearer edge. */
#define COAST_SECONDS 0.4 /* The speed falls to 1/e in this time. */
#define REST_SPEED 8.0	  /* Pixels a second. */
#define RESET_SECONDS 0.5
#define RUN_UP_SECONDS 1.0 /* A turn gathers speed over about this time. */
#define NOT_YET UINT64_MAX

static struct vec3 shorten(struct vec3 v, double most)
{
	double length = vec3_length(v);

	return length > most ? vec3_scale(v, most / length) : v;
}

/* The nearest place to `target` that keeps some of the model on the screen at every angle. */
static struct vec3 tether(const struct camera *camera, struct vec3 target)
{
	const struct extent *extent = &camera->options.extent;

	/* The file's own view may have none of it in the middle. */
	if (lens_is_mounted(camera))
		return shorten(target, extent->radius + vec3_length(lens_home_target(camera)));

	struct vec3 half = vec3_scale(vec3_sub(extent->box.max, extent->box.min), 0.5);
	struct vec3 in_box = { CLAMP(target.x, -half.x, half.x), CLAMP(target.y, -half.y, half.y),
			       CLAMP(target.z, -half.z, half.z) };
	struct vec3 anchor = shorten(in_box, extent->radius);
	struct vec2 window = lens_half_window(camera);
	double slack = MAX_STRAY * fmin(fmin(window.x, window.y), extent->radius);

	return vec3_add(anchor, shorten(vec3_sub(target, anchor), slack));
}

/* Moves the target right and up, as far as it may go, and leaves the eye where it is. */
static void slide(struct camera *camera, double right, double up)
{
	struct camera_pose *pose = &camera->pose;
	struct vec3 x = lens_axis(camera, 0);
	struct vec3 y = lens_axis(camera, 1);
	struct vec3 wanted = vec3_add(vec3_scale(x, right), vec3_scale(y, up));
	struct vec3 target = tether(camera, vec3_add(pose->target, wanted));
	struct vec3 moved = vec3_sub(target, pose->target);
	struct vec3 shift = { pose->shift.x + vec3_dot(moved, x),
			      pose->shift.y + vec3_dot(moved, y), 0 };

	/* Pans with turns between them would otherwise add up to any skew. */
	shift = shorten(shift, (1 + MAX_STRAY) * camera->options.extent.radius);
	pose->target = target;
	pose->shift = (struct vec2){ shift.x, shift.y };
}

/* fmin() and fmax() pass over an end that was not given. */
static double within(double value, struct range range, double unit)
{
	return fmin(fmax(value, range.low * unit), range.high * unit);
}

static bool limits_azimuth(const struct camera *camera)
{
	struct range range = camera->options.limits.azimuth;

	return camera->options.is_limited && range.high - range.low < 360;
}

static double middle_azimuth(const struct camera *camera)
{
	struct range range = camera->options.limits.azimuth;

	return radians(range.low + range.high) / 2;
}

static void keep_to_limits(const struct camera *camera, struct camera_pose *pose)
{
	const struct camera_limits *limits = &camera->options.limits;

	pose->zoom = fmin(fmax(pose->zoom, CAMERA_MIN_ZOOM), CAMERA_MAX_ZOOM);
	pose->elevation = CLAMP(pose->elevation, -M_PI / 2, M_PI / 2);
	if (!camera->options.is_limited)
		return;
	pose->zoom = within(pose->zoom, limits->zoom, 1);
	pose->elevation = within(pose->elevation, limits->elevation, radians(1));
	if (limits_azimuth(camera)) {
		double middle = middle_azimuth(camera);

		pose->azimuth = within(middle + remainder(pose->azimuth - middle, 2 * M_PI),
				       limits->azimuth, radians(1));
	}
}

static bool may_pan(const struct camera *camera)
{
	return !camera->options.is_limited || camera->options.limits.pans;
}

static double pixel_size(const struct camera *camera)
{
	return 2 * lens_half_window(camera).y / camera->screen.y;
}

static void pan(struct camera *camera, struct vec2 pixels)
{
	double size = pixel_size(camera);

	if (may_pan(camera))
		slide(camera, -pixels.x * size, pixels.y * size);
}

static void zoom(struct camera *camera, struct vec2 at, double scale)
{
	double before = pixel_size(camera);

	camera->pose.zoom *= scale;
	keep_to_limits(camera, &camera->pose);

	double change = may_pan(camera) ? before - pixel_size(camera) : 0;

	slide(camera, (at.x - camera->screen.x / 2) * change,
	      (camera->screen.y / 2 - at.y) * change);
}

/* Half a turn across the screen; less when magnified, so that the surface keeps to the finger. */
static void orbit(struct camera *camera, struct vec2 pixels)
{
	struct camera_pose *pose = &camera->pose;
	double rate = M_PI / fmin(camera->screen.x, camera->screen.y) / fmax(pose->zoom / 2, 1);
	double cosine = cos(camera->options.roll), sine = sin(camera->options.roll);

	pixels = (struct vec2){ cosine * pixels.x - sine * pixels.y,
				sine * pixels.x + cosine * pixels.y };
	/* A fling must stop at the limit that it meets, and not come round to the other. */
	if (limits_azimuth(camera))
		pose->azimuth = within(pose->azimuth - pixels.x * rate,
				       camera->options.limits.azimuth, radians(1));
	else
		camera_turn(camera, -pixels.x * rate);
	pose->elevation += pixels.y * rate;
	keep_to_limits(camera, pose);
}

static struct camera_pose home(const struct camera *camera)
{
	const struct camera_options *options = &camera->options;
	struct camera_pose pose = { .azimuth = options->azimuth,
				    .elevation = options->elevation,
				    .zoom = options->zoom > 0 ? options->zoom : 1 };

	keep_to_limits(camera, &pose);
	return pose;
}

static bool coast(struct camera *camera, double seconds)
{
	struct vec2 speed = camera->speed;
	double at_rest = REST_SPEED / hypot(speed.x, speed.y);
	double left = fmax(exp(-seconds / COAST_SECONDS), at_rest);
	double travel = COAST_SECONDS * (1 - left);

	camera->pose = camera->motion_start;
	orbit(camera, (struct vec2){ speed.x * travel, speed.y * travel });
	return left > at_rest;
}

static bool fly(struct camera *camera, double seconds)
{
	const struct camera_pose *from = &camera->motion_start;
	struct camera_pose *pose = &camera->pose;
	double t = fmin(seconds / camera->flight_seconds, 1);
	double left = 1 - t * t * (3 - 2 * t);
	double turn = from->azimuth - camera->destination.azimuth;

	*pose = camera->destination;
	pose->azimuth += left * (limits_azimuth(camera) ? turn : remainder(turn, 2 * M_PI));
	pose->elevation += left * (from->elevation - pose->elevation);
	pose->zoom *= pow(from->zoom / pose->zoom, left);
	pose->target =
		vec3_add(pose->target, vec3_scale(vec3_sub(from->target, pose->target), left));
	pose->shift = vec2_scale(from->shift, left);
	return t < 1;
}

/* The angle comes from the whole time, in double precision, so it is as even after months. */
static bool turn_on(struct camera *camera, double seconds)
{
	double angle =
		camera->turn_speed * (seconds + RUN_UP_SECONDS * expm1(-seconds / RUN_UP_SECONDS));
	struct range range = camera->options.limits.azimuth;
	double reach = radians(range.high - range.low) / 2;

	camera->pose = camera->motion_start;
	if (!limits_azimuth(camera)) {
		camera_turn(camera, angle);
		return true;
	}
	if (reach <= 0)
		return false;

	double middle = middle_azimuth(camera);
	double phase = asin(CLAMP((camera->pose.azimuth - middle) / reach, -1, 1));

	camera->pose.azimuth = middle + reach * sin(phase + angle / reach);
	return true;
}

static void start_motion(struct camera *camera, enum camera_motion motion, uint64_t time_us)
{
	camera->motion = motion;
	camera->motion_start_us = time_us;
	camera->motion_start = camera->pose;
}

static void set_options(struct camera *camera, const struct camera_options *options)
{
	struct extent *extent = &camera->options.extent;

	camera->options = *options;
	/* A single point has no size of its own to be framed by. */
	if (extent->radius == 0)
		extent->radius = extent->girth = fmax(vec3_length(extent->box.min), 1);
}

void camera_ride(struct camera *camera, struct mount mount)
{
	struct camera_pose *poses[] = { &camera->pose, &camera->motion_start,
					&camera->destination };
	struct camera_options before = camera->options;

	camera_options_mount(&camera->options, mount);
	for (size_t i = 0; i < ARRAY_LENGTH(poses); i++) {
		poses[i]->azimuth = camera->options.azimuth + (poses[i]->azimuth - before.azimuth);
		poses[i]->elevation =
			camera->options.elevation + (poses[i]->elevation - before.elevation);
		keep_to_limits(camera, poses[i]);
	}
}

void camera_init(struct camera *camera, const struct camera_options *options, int width, int height)
{
	*camera = (struct camera){ 0 };
	set_options(camera, options);
	camera->pose = home(camera);
	camera_resize(camera, width, height);
}

static bool is_home(const struct camera *camera)
{
	const struct camera_pose *pose = &camera->pose, start = home(camera);

	return pose->azimuth == start.azimuth && pose->elevation == start.elevation &&
	       pose->zoom == start.zoom && vec3_length(pose->target) == 0;
}

void camera_reframe(struct camera *camera, const struct camera_options *options)
{
	struct camera_pose *poses[] = { &camera->pose, &camera->motion_start,
					&camera->destination };
	double old_radius = camera->options.extent.radius;
	bool was_home = camera->motion == CAMERA_STILL && is_home(camera);

	set_options(camera, options);

	double growth = camera->options.extent.radius / old_radius;

	for (size_t i = 0; i < ARRAY_LENGTH(poses); i++) {
		poses[i]->target = vec3_scale(poses[i]->target, growth);
		poses[i]->shift = vec2_scale(poses[i]->shift, growth);
		keep_to_limits(camera, poses[i]);
	}
	if (was_home)
		camera->pose = home(camera);
	slide(camera, 0, 0);
}

static void start_flight(struct camera *camera, struct camera_pose to, double seconds,
			 uint64_t time_us)
{
	start_motion(camera, CAMERA_FLYING, time_us);
	camera->destination = to;
	camera->flight_seconds = seconds;
}

void camera_fly_home(struct camera *camera, double seconds, uint64_t time_us)
{
	start_flight(camera, home(camera), seconds, time_us);
}

static struct vec3 home_in_world(const struct camera *camera)
{
	return vec3_add(box_center(&camera->options.extent.box), lens_home_target(camera));
}

void camera_move_home(struct camera *camera, const struct camera_options *options, double seconds)
{
	struct vec3 target = vec3_add(home_in_world(camera), camera->pose.target);
	double height = lens_half_window(camera).y;

	set_options(camera, options);
	camera->pose.target = vec3_sub(target, home_in_world(camera));
	camera->pose.zoom *= lens_half_window(camera).y / height;
	if (seconds > 0 && isnormal(camera->pose.zoom)) {
		camera_fly_home(camera, seconds, NOT_YET);
	} else {
		camera->pose = home(camera);
		camera->motion = CAMERA_STILL;
	}
}

void camera_fly_to(struct camera *camera, struct vec3 point, const struct viewpoint *view,
		   double seconds, uint64_t time_us)
{
	const struct camera_pose *pose = &camera->pose;
	struct camera_pose to = {
		.azimuth = isnan(view->azimuth) ? pose->azimuth : radians(view->azimuth),
		.elevation = isnan(view->elevation) ? pose->elevation : radians(view->elevation),
		.zoom = isnan(view->zoom) ? pose->zoom : view->zoom,
		.target = tether(camera,
				 vec3_sub(vec3_sub(point, box_center(&camera->options.extent.box)),
					  lens_home_target(camera))),
	};

	keep_to_limits(camera, &to);
	start_flight(camera, to, seconds, time_us);
}

void camera_keep_turning(struct camera *camera, double speed, uint64_t time_us)
{
	start_motion(camera, CAMERA_TURNING, time_us);
	camera->turn_speed = speed;
}

void camera_resize(struct camera *camera, int width, int height)
{
	if (camera->screen.x == width && camera->screen.y == height)
		return;
	camera->screen = (struct vec2){ width, height };
	slide(camera, 0, 0);
}

void camera_act(struct camera *camera, const struct action *action)
{
	/* The finger that ends a double tap must not stop the reset. */
	if (action->type != ACTION_RELEASE)
		camera->motion = CAMERA_STILL;
	switch (action->type) {
	case ACTION_ORBIT:
		orbit(camera, action->delta);
		break;
	case ACTION_PAN:
		pan(camera, action->delta);
		break;
	case ACTION_ZOOM:
		zoom(camera, action->at, action->scale);
		break;
	case ACTION_RELEASE:
		if (hypot(action->delta.x, action->delta.y) > REST_SPEED) {
			camera->speed = action->delta;
			start_motion(camera, CAMERA_COASTING, action->time_us);
		}
		break;
	case ACTION_RESET:
		camera_fly_home(camera, RESET_SECONDS, action->time_us);
		break;
	default:
		break;
	}
}

bool camera_advance(struct camera *camera, uint64_t time_us)
{
	static bool (*const motions[])(struct camera * camera, double seconds) = {
		[CAMERA_COASTING] = coast,
		[CAMERA_FLYING] = fly,
		[CAMERA_TURNING] = turn_on,
	};

	if (camera->motion == CAMERA_STILL)
		return false;
	if (camera->motion_start_us == NOT_YET)
		camera->motion_start_us = time_us;

	double seconds = (double)(time_us - MIN(time_us, camera->motion_start_us)) / 1e6;
	bool moving = motions[camera->motion](camera, seconds);

	if (!moving)
		camera->motion = CAMERA_STILL;
	return moving;
}

void camera_turn(struct camera *camera, double angle_radians)
{
	camera->pose.azimuth = remainder(camera->pose.azimuth + angle_radians, 2 * M_PI);
}
