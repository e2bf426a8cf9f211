#pragma once

#include "base/matrix.h"

/* A view's orientation. `up` must not lie along the line of sight. */
static inline struct mat4 view_look_at(struct vec3 eye, struct vec3 target, struct vec3 up)
{
	struct vec3 z = vec3_normalize(vec3_sub(eye, target));
	struct vec3 x = vec3_normalize(vec3_cross(up, z));
	struct vec3 y = vec3_cross(z, x);

	return (struct mat4){ {
		{ x.x, x.y, x.z, -vec3_dot(x, eye) },
		{ y.x, y.y, y.z, -vec3_dot(y, eye) },
		{ z.x, z.y, z.z, -vec3_dot(z, eye) },
		{ 0, 0, 0, 1 },
	} };
}
