/* A mesh's arrays as one way of drawing needs them. Knows nothing of GL. */
#pragma once

#include "geom/mesh.h"

/* Up to the facings, these are also the arrays' locations in the shader. */
enum array_kind {
	ARRAY_POSITIONS,
	ARRAY_NORMALS,
	ARRAY_COLORS,
	ARRAY_CENTERS,
	ARRAY_FACINGS,
	ARRAY_TANGENTS,
	ARRAY_FIRST_UVS, /* Plus the set. */
	ARRAY_INDICES = ARRAY_FIRST_UVS + UV_SET_COUNT,
	ARRAY_KIND_COUNT,
};

/* The steps from a mesh to its geometry, taken in this order. With none it is used as it is. */
enum recipe {
	/* Each facet gets vertices of its own, with its data where they have none. */
	RECIPE_FACETS = 1 << 0,
	RECIPE_FLAT = 1 << 1,  /* With FACETS: only the facet's data, and its centre. */
	RECIPE_SIDED = 1 << 2, /* With FACETS: its centre and its geometric normal. */
	RECIPE_OUTLINES = 1 << 3,
	RECIPE_CORNERS = 1 << 4,
	RECIPE_UNSHARED = 1 << 5, /* No indices: each primitive has its own vertices. */
	RECIPE_TANGENTS = 1 << 6, /* With UNSHARED: a segment's direction is its normal. */
	RECIPE_STEPPED = 1 << 7,  /* With UNSHARED: a segment has its first vertex's colour. */
	/* With OUTLINES or CORNERS: those of each triangle in turn, even where it shares them. */
	RECIPE_IN_TURN = 1 << 8,
};

struct geometry {
	enum mesh_kind kind;
	uint32_t vertex_count, primitive_count;
	void *arrays[ARRAY_KIND_COUNT]; /* NULL where there is none. */
	unsigned owned;			/* Bit N: array N is not borrowed from the source. */
};

/* The recipe that `recipe` is one step on from. */
unsigned recipe_before(unsigned recipe);
/* `source` was made by recipe_before(recipe), unless recipe is 0. It must outlast the result. */
struct geometry geometry_make(const struct mesh *mesh, unsigned recipe,
			      const struct geometry *source);
void geometry_finish(struct geometry *geometry);

size_t array_item_size(enum array_kind kind);
size_t geometry_array_size(const struct geometry *geometry, enum array_kind kind);

static inline uint32_t geometry_index(const struct geometry *geometry, size_t corner)
{
	const uint32_t *indices = geometry->arrays[ARRAY_INDICES];

	return indices ? indices[corner] : (uint32_t)corner;
}
