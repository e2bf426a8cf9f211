/* Reading textures and sphere maps, by OpenGL's rules. */
#pragma once

#include "geom/mipmap.h"
#include "scene/environment.h"

/* A place in a texture, and how it changes over one pixel across and one up. */
struct footprint {
	struct vec2 at, across, up;
};

/* Red, green, blue and alpha. If `decodes`, each texel is first turned into linear light. */
struct vec4 pyramid_read(const struct pyramid *pyramid, const struct sampler *sampler,
			 struct footprint footprint, bool decodes);

struct vec3 sphere_map_read(const struct sphere_map *map, struct vec3 direction);
