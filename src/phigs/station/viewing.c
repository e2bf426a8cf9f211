/* From the views and the workstation transformation of PHIGS to the core's matrices. */
#include "phigs/matrices/matrix.h"
#include "phigs/station/station.h"

/* In normalized coordinates. Flat pictures lie on the back plane, and must not round off it. */
#define DEPTH_MARGIN (1.0 / 8192)

/* The window keeps its shape, and goes in the viewport's lower left. */
struct mat4 viewing_to_device(const struct viewing *viewing)
{
	const Plimit3 *from = &viewing->window, *to = &viewing->viewport;
	double scale = MIN(((double)to->x_max - to->x_min) / ((double)from->x_max - from->x_min),
			   ((double)to->y_max - to->y_min) / ((double)from->y_max - from->y_min));
	double depth = (double)from->z_max - from->z_min;
	double z_scale = depth > 0 ? (to->z_max - to->z_min) / depth : 0;

	return (struct mat4){ {
		{ scale, 0, 0, to->x_min - scale * from->x_min },
		{ 0, scale, 0, to->y_min - scale * from->y_min },
		{ 0, 0, z_scale, to->z_min - z_scale * from->z_min },
		{ 0, 0, 0, 1 },
	} };
}

/* Depth in the viewport changes no picture, so the whole depth buffer is always used. */
static struct mat4 to_clip_coordinates(const struct station *station)
{
	struct mat4 to_device = viewing_to_device(&station->requested);
	struct mat4 to_clip = { { { 2.0 / station->size.size_x, 0, 0, -1 },
				  { 0, 2.0 / station->size.size_y, 0, -1 },
				  { 0, 0, 0, 0 },
				  { 0, 0, 0, 1 } } };
	struct mat4 whole = mat4_multiply(&to_clip, &to_device);

	whole.m[2][3] = 1 / (1 + 2 * DEPTH_MARGIN);
	whole.m[2][2] = -2 * whole.m[2][3];
	return whole;
}

static bool is_rigid(const struct mat4 *matrix)
{
	const double(*m)[4] = matrix->m;
	double error = fabs(m[3][0]) + fabs(m[3][1]) + fabs(m[3][2]) + fabs(m[3][3] - 1);

	for (size_t i = 0; i < 3; i++) {
		for (size_t j = 0; j < 3; j++)
			error += fabs(m[i][0] * m[j][0] + m[i][1] * m[j][1] + m[i][2] * m[j][2] -
				      (i == j));
	}
	return error < 1e-4 && !mat4_mirrors(matrix);
}

/* The window always clips. */
static struct box clip_box(const Pview_rep3 *view, const Plimit3 *window,
			   const struct mat4 *to_clip)
{
	const Plimit3 *sides = view->xy_clip == PIND_CLIP ? &view->clip_limit : window;
	const Plimit3 *back = view->back_clip == PIND_CLIP ? &view->clip_limit : window;
	const Plimit3 *front = view->front_clip == PIND_CLIP ? &view->clip_limit : window;
	struct vec3 low = { MAX(sides->x_min, window->x_min), MAX(sides->y_min, window->y_min),
			    MIN(front->z_max, window->z_max) + DEPTH_MARGIN };
	struct vec3 high = { MIN(sides->x_max, window->x_max), MIN(sides->y_max, window->y_max),
			     MAX(back->z_min, window->z_min) - DEPTH_MARGIN };
	struct box box = { mat4_point(to_clip, low), mat4_point(to_clip, high) };

	/* Exactly, so that the renderer sees that it need not clip in depth. */
	if (low.z > 1)
		box.min.z = -1;
	if (high.z < 0)
		box.max.z = 1;
	return box;
}

void station_publish_view(const struct station *station, Pint index)
{
	const Pview_rep3 *given = &station->requested.views[index];
	const struct mat4 *to_clip = &station->tables->workstation_transform;
	struct view *view = &station->tables->views[index];
	struct mat4 mapping = matrix_from_phigs(given->map_matrix, 4);

	view->orientation = matrix_from_phigs(given->ori_matrix, 4);
	/* Lighting is worked out in view coordinates, which must keep angles and distances. */
	if (!is_rigid(&view->orientation)) {
		mapping = mat4_multiply(&mapping, &view->orientation);
		view->orientation = mat4_identity();
	}
	view->projection = mat4_multiply(to_clip, &mapping);
	view->has_clip_box = true;
	view->clip_box = clip_box(given, &station->requested.window, to_clip);
}

void station_publish_transformation(const struct station *station)
{
	station->tables->workstation_transform = to_clip_coordinates(station);
	for (Pint i = 0; i < VIEW_COUNT; i++)
		station_publish_view(station, i);
}
