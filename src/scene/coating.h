/* What counts of a mesh's finish, on one side of its surface and under one look. */
#pragma once

#include "scene/look.h"

struct coating {
	const struct finish *finish; /* A plain one if the mesh has none. */
	/* NULL where there is none, the mesh lacks its UVs, or the shading has no use for it. */
	const struct texture *textures[TEXTURE_ROLE_COUNT];
	bool is_linear; /* The shading is physically based. */
	bool is_tinted; /* The base texture's colour counts. */
	bool is_glossy; /* Then `roughness` is 1 less the glossiness, and `metallic` is not used. */
	float metallic, roughness;

	/* Opaque, unless the alpha of the base texture or of the vertices varies it. */
	enum alpha_mode alpha_mode;
	bool texture_alpha, vertex_alpha;
	float opacity; /* Applies throughout. */
};

/* `paint` is one of the look's. What is not a surface, or is patterned, has a plain coating. */
struct coating coating_resolve(const struct mesh *mesh, const struct look *look,
			       const struct paint *paint);
/*
 * What the alpha mode makes of the vertices' alphas and the texture's, from 0 to 1. `weights` says
 * where in the triangle.
 */
double coating_coverage(const struct coating *coating, const struct mesh *mesh, uint32_t triangle,
			const double weights[3], double texture_alpha);
/* Whether that is 0, going by the nearest texel. */
bool coating_has_hole(const struct coating *coating, const struct mesh *mesh, uint32_t triangle,
		      const double weights[3]);
/* Whether the finish leaves out backs that the look would show. */
bool coating_hides_backs(const struct mesh *mesh, const struct look *look);

/* Whether a texture's red, green and blue are display values. */
static inline bool coating_is_srgb(const struct coating *coating, enum texture_role role)
{
	return role == TEXTURE_BASE || role == TEXTURE_EMISSIVE ||
	       (role == TEXTURE_ROUGHNESS && coating->is_glossy);
}
