#include "raycast/surface.h"

#include "raycast/fill.h"
#include "raycast/physical.h"
#include "raycast/skin.h"

/* In pixels: more than the rounding of a corner's place in the window. */
#define BOUNDS_MARGIN 1e-6

struct triangle {
	uint32_t index;
	uint64_t order;
	struct vec3 positions[3]; /* In view coordinates. */
	struct vec4 projected[3];
	double winding; /* Positive if the corners run anticlockwise in the window. */
	double depth_offset;
	bool back;
	const struct paint *paint;

	bool has_colors; /* What follows is found at the first visible hit. */
	struct point corners[3];
	struct vec3 flat_color;
};

/* A corner as seen along a ray, with w in z. The ray passes through x = y = 0. */
static struct vec3 seen_from(struct vec2 ray, struct vec4 projected)
{
	return (struct vec3){ projected.x - ray.x * projected.w, projected.y - ray.y * projected.w,
			      projected.w };
}

/*
 * For the side opposite each corner: z is that corner's weight times a common factor, and x and y
 * are how it changes as the ray moves. Two triangles that share a side get exactly opposite
 * numbers for it, which makes hits watertight.
 */
static void measure_sides(const struct triangle *triangle, struct vec2 ray, struct vec3 sides[3])
{
	struct vec3 a = seen_from(ray, triangle->projected[0]);
	struct vec3 b = seen_from(ray, triangle->projected[1]);
	struct vec3 c = seen_from(ray, triangle->projected[2]);

	sides[0] = vec3_cross(b, c);
	sides[1] = vec3_cross(c, a);
	sides[2] = vec3_cross(a, b);
}

/* A ray exactly on a side counts as a hair to its right, or else below: in just one triangle. */
static bool is_inside(struct vec3 side, double winding)
{
	double distance = side.z;

	if (distance == 0)
		distance = side.x != 0 ? side.x : -side.y;
	return winding > 0 ? distance > 0 : distance < 0;
}

static struct box window_bounds(const struct triangle *triangle)
{
	struct box box = box_empty();

	for (int i = 0; i < 3; i++) {
		if (triangle->projected[i].w <= 0)
			return (struct box){ { -INFINITY, -INFINITY, 0 },
					     { INFINITY, INFINITY, 1 } };
		box_add_point(&box, window_point(triangle->projected[i]));
	}
	return box;
}

/* False if no ray can hit the triangle. */
static bool orient(const struct target *target, struct triangle *triangle)
{
	const struct look *look = target->placement->look;
	const struct vec3 *p = triangle->positions;
	struct vec3 normal = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
	struct vec3 to_eye = lighting_to_eye(&target->camera->lighting, p[0]);
	struct vec3 sides[3], slope = { 0 };

	triangle->back = (vec3_dot(normal, to_eye) < 0) != target->mirrors;
	triangle->paint = triangle->back ? &look->back : &look->front;
	if (triangle->back && coating_hides_backs(target->placement->shape->mesh, look))
		return false;

	measure_sides(triangle, target->rays->origin, sides);
	for (int i = 0; i < 3; i++) {
		triangle->winding += sides[i].z * triangle->projected[i].w;
		slope = vec3_add(slope, vec3_scale(sides[i], triangle->projected[i].z));
	}
	if (triangle->winding == 0)
		return false;
	for (int i = 0; i < 3; i++) {
		struct vec3 inwards = vec3_scale(sides[i], triangle->winding > 0 ? 1 : -1);

		if (rays_all_outside(inwards.z, (struct vec2){ inwards.x, inwards.y }))
			return false;
	}
	slope = vec3_scale(slope, 1 / triangle->winding);
	triangle->depth_offset =
		target_setback(target, triangle->paint, (struct vec2){ slope.x, slope.y });
	return true;
}

static bool find_weights(const struct triangle *triangle, struct vec2 ray, double weights[3])
{
	struct vec3 sides[3];

	measure_sides(triangle, ray, sides);
	for (int i = 0; i < 3; i++) {
		if (!is_inside(sides[i], triangle->winding))
			return false;
	}
	for (int i = 0; i < 3; i++)
		weights[i] = sides[i].z / (sides[0].z + sides[1].z + sides[2].z);
	return true;
}

static void find_colors(const struct target *target, struct triangle *triangle)
{
	triangle->has_colors = true;
	if (triangle->paint->shading == SHADING_FLAT) {
		triangle->flat_color = target_flat_color(target, triangle->index, triangle->back);
		return;
	}
	for (size_t i = 0; i < 3; i++) {
		struct point *corner = &triangle->corners[i];

		*corner = target_vertex(target, triangle->paint, 3 * (size_t)triangle->index + i);
		corner->normal = vec3_scale(corner->normal, triangle->back ? -1 : 1);
		if (triangle->paint->shading == SHADING_PBR)
			corner->color = color_decode(corner->color);
	}
}

static struct vec3 pattern_color(const struct target *target, const struct triangle *triangle,
				 const double weights[3])
{
	const struct shape *shape = target->placement->shape;
	const struct pattern *pattern = tables_pattern(target->tables, triangle->paint->pattern);
	struct vec3 place = { 0 };

	for (size_t i = 0; i < 3; i++)
		place = vec3_add(place,
				 vec3_scale(shape_corner(shape, 3 * (size_t)triangle->index + i),
					    weights[i]));

	int cell = pattern_cell_at(pattern, target->placement->look, place,
				   shape_facet(shape, triangle->index).normal);

	return color_clamp(color_widen(tables_cell_color(target->tables, pattern, cell)));
}

/* For a pattern or a base texture, which gives the intrinsic colour at each pixel. */
static struct vec3 painted_color(const struct spot *spot, const struct triangle *triangle,
				 const double weights[3])
{
	const struct target *target = spot->target;
	struct shader shader = target_shader(target, triangle->paint);
	bool is_flat = triangle->paint->shading == SHADING_FLAT;
	struct point point = is_flat ? target_facet_center(target, triangle->index, triangle->back)
				     : point_mix(triangle->corners, weights, 3);

	point.color = triangle->paint->pattern ? pattern_color(target, triangle, weights)
					       : color_filter(point.color, skin_tint(spot));
	return is_flat ? shade_point(&shader, &point)
		       : shade_pattern(&shader, triangle->corners, weights, point.color);
}

static struct vec3 color_at(const struct spot *spot, struct triangle *triangle,
			    const double weights[3])
{
	struct shader shader = target_shader(spot->target, triangle->paint);

	if (!triangle->has_colors)
		find_colors(spot->target, triangle);
	if (triangle->paint->shading == SHADING_PBR)
		return skin_shade(spot, triangle->paint, triangle->corners);
	if (triangle->paint->pattern || (spot->skin && spot->skin->coating.is_tinted))
		return painted_color(spot, triangle, weights);
	if (triangle->paint->shading == SHADING_FLAT)
		return triangle->flat_color;
	return shade_triangle(&shader, triangle->corners, weights);
}

/* Gives the spot a skin, and the weights that go with one. */
static void locate(struct spot *spot, const struct triangle *triangle, struct vec2 ray)
{
	struct vec3 sides[3];

	measure_sides(triangle, ray, sides);

	struct vec3 sum = vec3_add(vec3_add(sides[0], sides[1]), sides[2]);

	spot->skin = &spot->target->placement->skins[triangle->back];
	for (int i = 0; i < 3; i++) {
		double weight = sides[i].z / sum.z;

		spot->weights[i] = (struct vec3){ (sides[i].x - weight * sum.x) / sum.z,
						  (sides[i].y - weight * sum.y) / sum.z, weight };
	}
}

static void add_hit(const struct target *target, struct triangle *triangle, const struct ray *ray,
		    const double weights[3])
{
	struct vec3 position = { 0 };

	for (int i = 0; i < 3; i++)
		position = vec3_add(position, vec3_scale(triangle->positions[i], weights[i]));

	double depth = window_point(target_project(target, position)).z;
	struct hit hit = {
		.ray = ray->index,
		.depth = MIN(depth + triangle->depth_offset, 1),
		.order = triangle->order,
		.turn = target->turn,
		.opacity = triangle->paint->color.a,
	};

	if (!target_has_in_view(target, ray->index, depth, false) ||
	    !rays_would_see(target->rays, &hit) || !target_keeps(target, position))
		return;

	struct spot spot = { target, .triangle = triangle->index, .back = triangle->back };

	if (target->placement->skins) {
		locate(&spot, triangle, ray->at);
		hit.opacity = skin_opacity(&spot);
		if (!(hit.opacity > 0))
			return;
	}
	hit.color = color_at(&spot, triangle, weights);
	target_add_hit(target, hit, depth);
}

/* Whether a step of one pixel, across or up, can take the ray out of a half-space. */
static bool is_on_rim(const struct target *target, const struct triangle *triangle, struct vec2 ray)
{
	struct vec3 sides[3];

	measure_sides(triangle, ray, sides);
	for (size_t plane = 0; plane < target->placement->look->clip.count; plane++) {
		struct vec3 height = { 0 };

		for (int i = 0; i < 3; i++)
			height = vec3_add(
				height,
				vec3_scale(sides[i],
					   target_height(target, plane, triangle->positions[i])));
		if (fabs(height.z) < fmax(fabs(height.x), fabs(height.y)))
			return true;
	}
	return false;
}

static bool is_painted(const struct target *target, const struct triangle *triangle,
		       const struct ray *ray)
{
	if (triangle->paint->hatch)
		return hatch_covers((enum hatch)triangle->paint->hatch,
				    rays_pixel(target->rays, ray->index));
	return !triangle->paint->rim || is_on_rim(target, triangle, ray->at);
}

void surface_cast(const struct target *target, uint32_t triangle)
{
	struct triangle seen = { .index = triangle };

	for (size_t i = 0; i < 3; i++) {
		seen.positions[i] = target_corner(target, 3 * (size_t)triangle + i);
		seen.projected[i] = target_project(target, seen.positions[i]);
	}

	struct ray ray = target_rays(target, window_bounds(&seen), BOUNDS_MARGIN);

	if (!ray_next(&ray) || !orient(target, &seen) ||
	    (seen.paint->style != STYLE_SURFACE && !seen.paint->rim))
		return;
	seen.order = target_order(
		target, seen.paint->rim ? PASS_RIMS : target_pass(target, seen.back), triangle, 0);
	do {
		double weights[3];

		if (find_weights(&seen, ray.at, weights) && is_painted(target, &seen, &ray))
			add_hit(target, &seen, &ray, weights);
	} while (ray_next(&ray));
}
