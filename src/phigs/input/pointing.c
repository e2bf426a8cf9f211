/* Locators, strokes and picks: the devices that take a place on the screen into the picture. */
#include <xkbcommon/xkbcommon-keysyms.h>

#include "phigs/input/device.h"
#include "phigs/matrices/matrix.h"

/* In pixels. */
#define KEY_STEP 8
#define LEAST_STROKE_STEP 3
/* Of the depth of device coordinates. */
#define WHEEL_STEP 0.02
/* How far rounding may leave a point outside its view. */
#define VIEW_SLACK 1e-6

static struct mat4 world_to_projection(const struct viewing *viewing, Pint view)
{
	struct mat4 orientation = matrix_from_phigs(viewing->views[view].ori_matrix, 4);
	struct mat4 mapping = matrix_from_phigs(viewing->views[view].map_matrix, 4);

	return mat4_multiply(&mapping, &orientation);
}

/* NaN gives `low`. */
static double limit(double value, double low, double high)
{
	return fmin(fmax(value, low), high);
}

struct vec3 world_to_screen(const struct station *station, Pint view, struct vec3 point)
{
	const struct viewing *viewing = &station->current;
	struct mat4 to_projection = world_to_projection(viewing, view);
	struct mat4 to_device = viewing_to_device(viewing);
	Pint_size size = station->size;

	point = mat4_point(&to_device, mat4_point(&to_projection, point));
	return (struct vec3){ limit(point.x, 0, size.size_x),
			      limit(size.size_y - point.y, 0, size.size_y), limit(point.z, 0, 1) };
}

/* A place outside the workstation window counts as on its edge. */
static struct vec3 projected_position(const struct device *device)
{
	const struct station *station = device->owner->station;
	const struct viewing *viewing = &station->current;
	const Plimit3 *window = &viewing->window;
	struct mat4 to_device = viewing_to_device(viewing);
	struct vec3 at = { device->at.x, station->size.size_y - device->at.y, device->depth };

	/* It only scales and shifts. It may flatten z, and so have no inverse. */
	return (struct vec3){
		limit((at.x - to_device.m[0][3]) / to_device.m[0][0], window->x_min, window->x_max),
		limit((at.y - to_device.m[1][3]) / to_device.m[1][1], window->y_min, window->y_max),
		limit((at.z - to_device.m[2][3]) / to_device.m[2][2], window->z_min, window->z_max),
	};
}

/* Depth plays no part, since the operator cannot see it. */
static bool holds(const Plimit3 *limits, const struct vec3 *points, size_t count)
{
	for (const struct vec3 *point = points; point < points + count; point++) {
		if (!(point->x >= limits->x_min - VIEW_SLACK &&
		      point->x <= limits->x_max + VIEW_SLACK &&
		      point->y >= limits->y_min - VIEW_SLACK &&
		      point->y <= limits->y_max + VIEW_SLACK))
			return false;
	}
	return true;
}

/*
 * Takes projected points to the world coordinates of the first view that holds them all, and
 * returns that view. View 0 is the identity, and serves when no other does.
 */
static Pint unproject(const struct station *station, struct vec3 *points, size_t count)
{
	const struct viewing *viewing = &station->current;

	for (size_t rank = 0; rank < VIEW_COUNT; rank++) {
		Pint view = station->view_order[rank];
		const Plimit3 *limits = &viewing->views[view].clip_limit;
		struct mat4 to_projection = world_to_projection(viewing, view), to_world;

		if (!holds(limits, points, count) || !mat4_invert(&to_projection, &to_world))
			continue;
		for (size_t i = 0; i < count; i++) {
			points[i].z = limit(points[i].z, limits->z_min, limits->z_max);
			points[i] = mat4_point(&to_world, points[i]);
		}
		return view;
	}
	return 0;
}

static bool steer(struct device *device, const struct raw_event *event,
		  void (*follow)(struct device *))
{
	Pint_size size = device->owner->station->size;
	double step = event->shift ? 1 : KEY_STEP;
	int right = (event->keysym == XKB_KEY_Right) - (event->keysym == XKB_KEY_Left);
	int down = (event->keysym == XKB_KEY_Down) - (event->keysym == XKB_KEY_Up);

	if (!right && !down)
		return false;
	device->at.x = limit(device->at.x + right * step, 0, size.size_x);
	device->at.y = limit(device->at.y + down * step, 0, size.size_y);
	device->is_steered_by_keys = true;
	follow(device);
	return true;
}

static void locator_follow(struct device *device)
{
	device->measure.position = projected_position(device);
	device->measure.view = unproject(device->owner->station, &device->measure.position, 1);
}

static bool locator_key(struct device *device, const struct raw_event *event)
{
	return steer(device, event, locator_follow);
}

static bool change_depth(struct device *device, double clicks)
{
	device->depth = limit(device->depth - clicks * WHEEL_STEP, 0, 1);
	if (device->id.class == PIN_LOC)
		locator_follow(device);
	return true;
}

const struct behaviour locator_behaviour = { locator_follow, locator_key, change_depth };

static bool is_far_enough(const struct device *device, struct vec3 last, struct vec3 next)
{
	const Pstroke_data3 *data = &device->setup.data.stroke;
	struct vec3 step = vec3_sub(next, last);

	return (data->x_interval == 0 && data->y_interval == 0 && data->z_interval == 0) ||
	       (data->x_interval > 0 && fabs(step.x) >= data->x_interval) ||
	       (data->y_interval > 0 && fabs(step.y) >= data->y_interval) ||
	       (data->z_interval > 0 && fabs(step.z) >= data->z_interval);
}

/* The new point may take the whole stroke into another view. */
static void add_point(struct device *device, bool always)
{
	const struct station *station = device->owner->station;
	struct measure *measure = &device->measure;
	struct mat4 to_projection = world_to_projection(&station->current, measure->view);
	size_t kept = device->caret;

	if (kept >= (size_t)device->setup.data.stroke.in_buf_size)
		return;

	struct vec3 *points = alloc_array(kept + 1, sizeof(*points));

	for (size_t i = 0; i < kept; i++)
		points[i] = mat4_point(&to_projection, measure->points.items[i]);
	points[kept] = projected_position(device);

	Pint view = unproject(station, points, kept + 1);

	if (always || kept == 0 || is_far_enough(device, points[kept - 1], points[kept])) {
		measure->view = view;
		measure->points.count = 0;
		ARRAY_APPEND(&measure->points, points, kept + 1);
		device->caret++;
	}
	free(points);
}

/* A finished stroke stays to be sampled until the next begins. */
static void begin_if_complete(struct device *device)
{
	struct device before = *device;

	if (!device->is_complete)
		return;
	device_restart(device);
	device->at = before.at;
	device->is_held = before.is_held;
}

static void stroke_follow(struct device *device)
{
	const struct measure *measure = &device->measure;

	if (!device->is_held)
		return;
	begin_if_complete(device);
	if (device->caret > 0) {
		struct vec3 last = world_to_screen(device->owner->station, measure->view,
						   measure->points.items[device->caret - 1]);

		if (hypot(last.x - device->at.x, last.y - device->at.y) < LEAST_STROKE_STEP)
			return;
	}
	add_point(device, false);
}

static bool stroke_key(struct device *device, const struct raw_event *event)
{
	if (event->keysym == XKB_KEY_space) {
		begin_if_complete(device);
		add_point(device, true);
	} else if (event->keysym == XKB_KEY_BackSpace && device->caret > 0) {
		device->measure.points.count = --device->caret;
	} else {
		return steer(device, event, stroke_follow);
	}
	return true;
}

const struct behaviour stroke_behaviour = { stroke_follow, stroke_key, change_depth };

static void pick_follow(struct device *device)
{
	const struct station *station = device->owner->station;
	const struct pick_query query = { device->at, echo_unit(station->size) / 4,
					  &device->filter };
	struct measure *measure = &device->measure;
	struct pick pick = { 0 };
	size_t depth = 0;

	workstation_pick_shown(station->core, &query, &pick);
	/* The parts of a loaded model, and what came down a pipe, have no PHIGS identifiers. */
	while (depth < pick.path.count &&
	       pick.path.items[depth].structure == (Pint)pick.path.items[depth].structure)
		depth++;
	measure->path.count = 0;
	for (size_t i = 0; i < depth; i++) {
		const struct path_step *step =
			&pick.path.items[device->setup.order == PORDER_TOP_FIRST ? i
										 : depth - 1 - i];

		ARRAY_PUSH(&measure->path, (Ppick_path_elem){ (Pint)step->structure, step->pick_id,
							      (Pint)step->element + 1 });
	}
	measure->status = depth > 0 ? PIN_STATUS_OK : PIN_STATUS_NO_IN;
	device->picked = depth > 0 ? (struct area){ pick.low, pick.high } : (struct area){ 0 };
	ARRAY_FINISH(&pick.path);
}

static bool pick_key(struct device *device, const struct raw_event *event)
{
	return steer(device, event, pick_follow);
}

const struct behaviour pick_behaviour = { pick_follow, pick_key, NULL };
