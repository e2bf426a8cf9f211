/* A point of a surface that has a finish, or is shaded physically. */
#pragma once

#include "base/map.h"
#include "raycast/target.h"
#include "raycast/texture.h"
#include "scene/coating.h"

/* One side of one mesh under one look, ready for rays. */
struct skin {
	struct coating coating;
	const struct pyramid *pyramids[TEXTURE_ROLE_COUNT];
};

/* `pyramids` is shared by all skins. Finish it with pyramid_destroy(). */
void skin_init(struct skin *skin, const struct mesh *mesh, const struct look *look,
	       const struct paint *paint, struct map *pyramids);

/* Where a ray meets a triangle. */
struct spot {
	const struct target *target;
	const struct skin *skin;
	uint32_t triangle;
	bool back;
	/* For each corner: z is its weight, and x and y how that changes a pixel across and up. */
	struct vec3 weights[3];
};

/* 0 where a mask cuts the surface away. */
double skin_opacity(const struct spot *spot);
/* What the base texture multiplies the intrinsic colour by. */
struct vec3 skin_tint(const struct spot *spot);
/* For physically based shading. The corners' normals are on the side that is seen. */
struct vec3 skin_shade(const struct spot *spot, const struct paint *paint,
		       const struct point corners[3]);
