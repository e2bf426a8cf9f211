/* Homogeneous transformations of column vectors: in A x B, B acts first. */
#pragma once

#include <stdbool.h>

#include "base/vector.h"

struct mat4 {
	double m[4][4]; /* [row][column], so m[0][3] is the x translation. */
};

struct mat4 mat4_identity(void);
struct mat4 mat4_translation(struct vec3 by);
struct mat4 mat4_scaling(struct vec3 by);
/* Anticlockwise, seen from the tip of `axis`. */
struct mat4 mat4_rotation(struct vec3 axis, double angle_radians);
struct mat4 mat4_multiply(const struct mat4 *a, const struct mat4 *b);
/* False, leaving *inverse alone, if the matrix is singular. */
bool mat4_invert(const struct mat4 *matrix, struct mat4 *inverse);
/* Whether it turns a right hand into a left one. */
bool mat4_mirrors(const struct mat4 *matrix);
/* Carries normals: a positive multiple of the inverse transpose, defined for flattening too. */
struct mat4 mat4_for_normals(const struct mat4 *matrix);

static inline struct vec4 mat4_apply(const struct mat4 *matrix, struct vec4 v)
{
	const double(*m)[4] = matrix->m;

	return (struct vec4){
		m[0][0] * v.x + m[0][1] * v.y + m[0][2] * v.z + m[0][3] * v.w,
		m[1][0] * v.x + m[1][1] * v.y + m[1][2] * v.z + m[1][3] * v.w,
		m[2][0] * v.x + m[2][1] * v.y + m[2][2] * v.z + m[2][3] * v.w,
		m[3][0] * v.x + m[3][1] * v.y + m[3][2] * v.z + m[3][3] * v.w,
	};
}

/* A point, before the division by w. */
static inline struct vec4 mat4_homogeneous(const struct mat4 *matrix, struct vec3 point)
{
	return mat4_apply(matrix, (struct vec4){ point.x, point.y, point.z, 1 });
}

/* Includes the division by w. */
static inline struct vec3 mat4_point(const struct mat4 *matrix, struct vec3 point)
{
	struct vec4 v = mat4_homogeneous(matrix, point);

	return (struct vec3){ v.x / v.w, v.y / v.w, v.z / v.w };
}

static inline struct vec3 mat4_direction(const struct mat4 *matrix, struct vec3 direction)
{
	struct vec4 v =
		mat4_apply(matrix, (struct vec4){ direction.x, direction.y, direction.z, 0 });

	return (struct vec3){ v.x, v.y, v.z };
}
