/* A mesh made ready for rays, once for all its placements. All is in modelling coordinates. */
#pragma once

#include "geom/bvh.h"
#include "geom/facet.h"

struct facet {
	struct vec3 center;
	struct vec3 normal; /* The geometric one. Zero if the facet has no area. */
	size_t first, end;  /* Its triangles. */
};

struct shape {
	struct mesh *mesh; /* Holds a reference. */
	const struct bvh *primitives;
	uint32_t *facet_indices; /* One for each triangle, or NULL if each is a facet. */
	ARRAY(struct facet) facets;
};

/* Fills in a shape that is zeroed but for its mesh. */
void shape_prepare(struct shape *shape);
void shape_finish(struct shape *shape);

struct facet shape_facet(const struct shape *shape, uint32_t triangle);

static inline struct vec3 shape_corner(const struct shape *shape, size_t corner)
{
	return corner_position(shape->mesh, corner);
}
