#include "phigs/search/reach.h"

#include "geom/segment.h"

#include <float.h>

/* Each plane adds a corner at most, unless rounding has left the polygon not quite convex. */
#define MAX_CORNERS (4 + 2 * CLIP_MAX_PLANES)
/* A program's numbers are floats, so a point on a slanting line is on it only this nearly. */
#define ROUNDING (4 * FLT_EPSILON)

struct polygon {
	size_t count;
	struct vec3 corners[MAX_CORNERS];
};

static double height_over(struct vec4 plane, struct vec3 point)
{
	return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}

static void clip(struct polygon *polygon, struct vec4 plane)
{
	struct polygon kept = { 0 };

	for (size_t i = 0; i < polygon->count && kept.count + 2 <= MAX_CORNERS; i++) {
		struct vec3 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
		double from = height_over(plane, a), to = height_over(plane, b);

		if (from >= 0)
			kept.corners[kept.count++] = a;
		if ((from >= 0) != (to >= 0))
			kept.corners[kept.count++] = segment_point(a, b, from / (from - to));
	}
	*polygon = kept;
}

/* `normal` is zero for a polygon that has no inside. */
static double distance_to_polygon(struct vec3 point, const struct polygon *polygon,
				  struct vec3 normal)
{
	double nearest = INFINITY;
	bool left_of_some = false, right_of_some = false;

	for (size_t i = 0; i < polygon->count; i++) {
		struct vec3 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
		double side = vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(point, a)), normal);

		nearest = fmin(nearest, distance_to_segment(point, a, b));
		left_of_some |= side > 0;
		right_of_some |= side < 0;
	}
	if (left_of_some && !right_of_some)
		return fabs(vec3_dot(vec3_sub(point, polygon->corners[0]), normal));
	return nearest;
}

/* Zero for a sliver, whose plane is lost in rounding and whose edges are as good. */
static struct vec3 normal_of(const struct polygon *polygon)
{
	if (polygon->count < 3)
		return (struct vec3){ 0 };

	struct vec3 first = vec3_normalize(vec3_sub(polygon->corners[1], polygon->corners[0]));
	struct vec3 second = vec3_normalize(vec3_sub(polygon->corners[2], polygon->corners[0]));
	struct vec3 normal = vec3_cross(first, second);

	return vec3_length(normal) > ROUNDING ? vec3_normalize(normal) : (struct vec3){ 0 };
}

static double slack(const struct reach *reach)
{
	return ROUNDING * (vec3_length(reach->center) + reach->radius);
}

bool reach_touches(const struct reach *reach, const struct vec3 *corners, size_t count)
{
	struct polygon polygon = { .count = count };
	double size = 0;

	for (size_t i = 0; i < count; i++) {
		polygon.corners[i] = mat4_point(reach->to_world, corners[i]);
		size = fmax(size, vec3_length(vec3_sub(polygon.corners[i], polygon.corners[0])));
	}

	struct vec3 normal = normal_of(&polygon);

	for (size_t i = 0; reach->clip && i < reach->clip->count; i++)
		clip(&polygon, reach->clip->planes[i]);
	return isfinite(size) && distance_to_polygon(reach->center, &polygon, normal) <=
					 reach->radius + slack(reach) + ROUNDING * size;
}

static bool is_far_from_box(const struct reach *reach, const struct box *box)
{
	const double *last_row = reach->to_world->m[3];
	struct box placed = box_empty();

	/* In perspective, a box's corners need not bound what it holds. */
	if (last_row[0] != 0 || last_row[1] != 0 || last_row[2] != 0)
		return false;
	box_add_placed(&placed, box, reach->to_world);
	return vec3_length(vec3_sub(box_center(&placed), reach->center)) >
	       box_radius(&placed) * (1 + 2 * ROUNDING) + reach->radius + slack(reach);
}

bool reach_touches_mesh(const struct reach *reach, const struct mesh *mesh)
{
	if (mesh->references > 0 && is_far_from_box(reach, &mesh->bounds))
		return false;
	for (size_t i = 0; i < mesh->primitive_count; i++) {
		struct vec3 corners[MESH_TRIANGLES];

		for (size_t k = 0; k < mesh->kind; k++)
			corners[k] =
				vec3_widen(mesh->positions[mesh_index(mesh, i * mesh->kind + k)]);
		if (reach_touches(reach, corners, mesh->kind))
			return true;
	}
	return false;
}
