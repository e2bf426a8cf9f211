/* Gives the corners at one vertex different values, as along the seam of a texture. */
#pragma once

#include "geom/mesh.h"
#include "geom/selection.h"

/* Zeroed, there are none. */
struct seams {
	struct selected_vertex *origins; /* For each vertex: the one it was, and its variant. */
	uint32_t uncut_count;
};

/*
 * Repeats vertices of an unsealed mesh, so that corners that differ in `variants` share none. The
 * mesh has indices, and uses all its vertices. The caller frees the origins.
 */
struct seams mesh_cut_seams(struct mesh *mesh, const uint32_t *variants);
/* As mesh_complete_normals(), and if that computes them all, the seams do not show in them. */
void mesh_complete_normals_across(struct mesh *mesh, const struct seams *seams, bool creases);
