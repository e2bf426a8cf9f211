/* Cuts polygons into triangles. A polygon of n corners always gives n - 2 of them. */
#pragma once

#include "geom/mesh.h"

/* Positive if a, b, c run anticlockwise. */
static inline double polygon_turn(struct vec2 a, struct vec2 b, struct vec2 c)
{
	return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline bool polygon_sides_cross(const struct vec2 a[2], const struct vec2 b[2])
{
	return polygon_turn(a[0], a[1], b[0]) * polygon_turn(a[0], a[1], b[1]) < 0 &&
	       polygon_turn(b[0], b[1], a[0]) * polygon_turn(b[0], b[1], a[1]) < 0;
}

/* Drops the coordinate nearest to `normal`. What ran anticlockwise about that still does. */
struct vec2 polygon_flatten(struct vec3f p, struct vec3 normal);

/*
 * Writes count - 2 triangles, wound like the polygon, whose corners are entries of `corners`, and a
 * triangle_flag byte for each. The outline may touch itself, as where a slit leads to a hole. If
 * it crosses itself, the triangles may overlap. `count` is at least 3.
 */
void polygon_triangulate(const struct vec3f *positions, const uint32_t *corners, size_t count,
			 uint32_t *triangles, uint8_t *flags);

/* Cuts in the same form, but all from the first corner, which needs no positions. */
void polygon_fan(const uint32_t *corners, size_t count, uint32_t *triangles, uint8_t *flags);

/* In an unsealed mesh whose facets came from polygon_fan(), recuts those that a fan misfills. */
void mesh_recut_fans(struct mesh *mesh);
