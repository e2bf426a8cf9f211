/* Physically based shading of one point, by the equations of docs/shading.md. */
#pragma once

#include "raycast/lighting.h"

/* Colours are in linear light. */
struct matter {
	struct vec3 position, normal;
	struct vec3 diffuse, specular, emitted;
	double roughness, occlusion;
};

/* Gives a display value. */
struct vec3 shade_matter(const struct shader *shader, const struct tables *tables,
			 const struct matter *matter);

/* Between display values and linear light. Both clamp first. */
struct vec3 color_decode(struct vec3 color);
struct vec3 color_encode(struct vec3 light);
