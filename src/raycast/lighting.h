/* The colour of one point, by the equations of docs/shading.md. All is in view coordinates. */
#pragma once

#include "scene/look.h"

/* What one view sees of the tables. */
struct lighting {
	struct vec4 eye;
	struct light lights[LIGHT_COUNT];
};

struct shader {
	const struct lighting *lighting;
	uint32_t lights; /* Those that are on. */
	const struct paint *paint;
};

/* Colours are red, green and blue in x, y and z. */
struct point {
	struct vec3 position;
	struct vec3 normal; /* Of unit length or zero. */
	struct vec3 color;
};

static inline struct vec3 color_widen(struct rgba color)
{
	return (struct vec3){ color.r, color.g, color.b };
}

static inline struct vec3 color_filter(struct vec3 a, struct vec3 b)
{
	return (struct vec3){ a.x * b.x, a.y * b.y, a.z * b.z };
}

/* To the range from 0 to 1. NaN gives 0. */
struct vec3 color_clamp(struct vec3 color);

void lighting_init(struct lighting *lighting, const struct view *view,
		   const struct light lights[LIGHT_COUNT]);
/* The unit vector from a point to the eye. */
struct vec3 lighting_to_eye(const struct lighting *lighting, struct vec3 position);

/* What is left of a classic positional or spot light that lies `offset` away. */
double light_strength(const struct light *light, struct vec3 offset);

/* The weighted sum of points. Its normal is left as short as it comes out. */
struct point point_mix(const struct point *points, const double *weights, int count);

struct vec3 shade_point(const struct shader *shader, const struct point *point);
/* A point of a triangle, by any method but flat. The corners' normals are on the visible side. */
struct vec3 shade_triangle(const struct shader *shader, const struct point corners[3],
			   const double weights[3]);
/* The same where the intrinsic colour is `color`, and not the corners'. */
struct vec3 shade_pattern(const struct shader *shader, const struct point corners[3],
			  const double weights[3], struct vec3 color);
/* A point of a line or marker that has normals. */
struct vec3 shade_stroke(const struct shader *shader, struct point point);
/* A point of an illuminated line. */
struct vec3 shade_tangent(const struct shader *shader, const struct point *point,
			  struct vec3 tangent);

/* `depth` is in window coordinates. */
struct vec3 shade_depth_cue(const struct depth_cue *cue, struct vec3 color, double depth);
struct vec3 shade_mapping(const struct color_mapping *mapping, struct vec3 color);
