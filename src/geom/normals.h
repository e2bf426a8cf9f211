/* Vertex normals for meshes that come with none, or with bad ones. */
#pragma once

#include "geom/mesh.h"

/* Facets that meet at a greater angle than this keep a sharp edge. */
#define NORMALS_CREASE_DEGREES 35

/*
 * Makes the normals of an unsealed mesh fit to draw with. Those it has get unit length. On
 * triangles, those that are absent, zero or not finite are computed, which adds vertices along
 * sharp edges. Lines and points lose their normals if none is usable.
 */
void mesh_complete_normals(struct mesh *mesh);
/* The same, but no edge stays sharp. */
void mesh_smooth_normals(struct mesh *mesh);
/*
 * Turns over each facet whose vertex normals all point out of its back, as it would be lit from
 * behind. A large mesh is left alone if a sample of it shows none. The mesh is unsealed and
 * indexed.
 */
void mesh_wind_by_normals(struct mesh *mesh);
