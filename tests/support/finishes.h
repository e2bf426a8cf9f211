/* Short ways to give a mesh a finish and textures. */
#pragma once

#include "geom/mesh.h"

/* The mesh's own, which is made if it has none. */
struct finish *finish_of(struct mesh *mesh);
/* For a rectangle(): UV set 0 runs from 0 at its top left to `extent` at its bottom right. */
struct mesh *with_uvs(struct mesh *mesh, float extent);
/* The pixels are copied, top row first. */
struct texture *add_texture(struct mesh *mesh, enum texture_role role, int width, int height,
			    const struct rgba8 *pixels);

/* For example: ADD_TEXTURE(mesh, BASE, 2, { 255, 0, 0, 255 }, { 0, 0, 255, 255 }). */
#define ADD_TEXTURE(mesh, role, width, ...)                                                       \
	add_texture(mesh, TEXTURE_##role, width,                                                  \
		    (int)(sizeof((const struct rgba8[]){ __VA_ARGS__ }) / sizeof(struct rgba8)) / \
			    (width),                                                              \
		    (const struct rgba8[]){ __VA_ARGS__ })
