/* Finds the primitives of a mesh along a beam, for a caller that must not be kept waiting. */
#pragma once

#include "geom/bvh.h"
#include "geom/mesh.h"

/* A mesh with more primitives is indexed in the background, and searched in full until then. */
#define SEARCH_MAX_AWAITED 8192

/* Visits every primitive of a sealed mesh that the beam may touch, in no fixed order. */
void mesh_search(struct mesh *mesh, const struct beam *beam,
		 void (*visit)(void *context, const uint32_t *primitives, uint32_t count),
		 void *context);
