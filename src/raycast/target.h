/* One placed mesh as a bundle of rays meets it: what surfaces and strokes have in common. */
#pragma once

#include "raycast/lighting.h"
#include "raycast/rays.h"
#include "raycast/shape.h"

/* A view, for a picture of one size. */
struct camera {
	struct mat4 to_view, to_world;
	struct mat4 to_window; /* From view coordinates, before the division by w. */
	struct box limits;     /* The clip box, in the window. */
	struct lighting lighting;
};

struct placement {
	struct mat4 matrix; /* Modelling to world coordinates. */
	const struct shape *shape;
	const struct look *look;
	const struct skin *skins; /* The front's and the back's, or NULL if both are plain. */
	/* For broken lines: the pixels of its polyline that come before each segment. */
	double *lengths_before;
};

struct target {
	const struct placement *placement;
	uint32_t order; /* The placement's, in the traversal. */
	enum turn turn;
	const struct tables *tables;
	const struct camera *camera;
	const struct depth_cue *depth_cue;    /* NULL for none. */
	struct mat4 to_view, normals_to_view; /* From modelling coordinates. */
	struct mat4 to_window;
	bool mirrors;
	struct rays *rays;
};

/* A mesh's parts, in the order in which they are drawn. */
enum pass {
	PASS_DISTINGUISHED_BACK,
	PASS_INTERIOR,
	PASS_RIMS,
	PASS_EDGES,
};

static inline enum pass target_pass(const struct target *target, bool back)
{
	return back && !target->placement->look->back_is_front ? PASS_DISTINGUISHED_BACK
							       : PASS_INTERIOR;
}

/* For struct hit. `side` tells apart the three strokes of a triangle. */
uint64_t target_order(const struct target *target, enum pass pass, uint32_t primitive,
		      unsigned side);

/* The rays within `margin` pixels of a box in the window that can reach what is in it. */
static inline struct ray target_rays(const struct target *target, struct box box, double margin)
{
	if (target->turn != TURN_BY_DEPTH)
		box.min.z = -INFINITY;
	return rays_within(target->rays, &box, margin);
}

/* A corner of a primitive, in view coordinates. */
static inline struct vec3 target_corner(const struct target *target, size_t corner)
{
	return mat4_point(&target->to_view, shape_corner(target->placement->shape, corner));
}

static inline struct vec4 target_project(const struct target *target, struct vec3 position)
{
	return mat4_homogeneous(&target->camera->to_window, position);
}

static inline struct vec3 window_point(struct vec4 projected)
{
	return vec3_scale((struct vec3){ projected.x, projected.y, projected.z }, 1 / projected.w);
}

struct shader target_shader(const struct target *target, const struct paint *paint);

/* A corner with its normal and colour, each from the vertex, else the facet, else what is left. */
struct point target_vertex(const struct target *target, const struct paint *paint, size_t corner);
/* A triangle's facet as the flat method lights it. */
struct point target_facet_center(const struct target *target, uint32_t triangle, bool back);
/* The one colour that the flat method gives a triangle's facet. */
struct vec3 target_flat_color(const struct target *target, uint32_t triangle, bool back);
/* Whether the eye is behind the plane of a triangle's facet. */
bool target_sees_back(const struct target *target, uint32_t triangle);

/* The depth added to make way for edges, given the change in depth a pixel across and up. */
double target_setback(const struct target *target, const struct paint *paint, struct vec2 slope);
/* Whether the view shows what a ray meets at this depth. A stroke is given a little slack. */
bool target_has_in_view(const struct target *target, int ray, double depth, bool is_stroke);
/* How far a point in view coordinates is inside one of the half-spaces. */
double target_height(const struct target *target, size_t plane, struct vec3 position);
/* Whether the modelling clipping volume keeps a point, given in view coordinates. */
bool target_keeps(const struct target *target, struct vec3 position);
/* Records a hit, after cueing its colour for `true_depth` and mapping it. */
void target_add_hit(const struct target *target, struct hit hit, double true_depth);
