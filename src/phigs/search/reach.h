/* Whether geometry comes within some distance of a point, for the spatial search. */
#pragma once

#include "scene/state.h"

struct reach {
	struct vec3 center; /* In world coordinates. */
	double radius;
	const struct mat4 *to_world;
	const struct clip_planes *clip; /* NULL for none. */
};

/* One to four corners: a point, a segment, or a flat, convex polygon with its inside. */
bool reach_touches(const struct reach *reach, const struct vec3 *corners, size_t count);
/* It need not be sealed. */
bool reach_touches_mesh(const struct reach *reach, const struct mesh *mesh);
