/* Simpler copies of a mesh, to stand in for it while the view moves. */
#pragma once

#include "base/array.h"
#include "geom/mesh.h"

/* A mesh with fewer primitives has no levels. */
#define LEVELS_MIN_PRIMITIVES 64

struct level {
	struct mesh *mesh;
	double error; /* About how far it strays from the original, in the mesh's units. */
	double gap;   /* The width of the space inside a typical triangle's outline. */
};

/* From fine to coarse. */
struct levels {
	ARRAY(struct level) all;
};

/*
 * Gives a sealed mesh its levels, unless it has them. Slow. Stops early, leaving it none, once
 * `abandoned` is set.
 */
void mesh_build_levels(struct mesh *mesh, const atomic_bool *abandoned);
/* The coarsest level within both. The mesh itself, if there is none or none is built yet. */
struct mesh *mesh_level(struct mesh *mesh, double error, double gap);
/* Accepts NULL. */
void levels_destroy(struct levels *levels);
