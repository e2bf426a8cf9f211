/* The meshes that specimens are made of. Each is about 2 units across, round the origin, unsealed.
 */
#pragma once

#include "geom/mesh.h"

/* Of quadrilaterals, with normals and UVs; `segments` go round it. */
struct mesh *prop_ball(uint32_t segments);
struct mesh *prop_ring(uint32_t segments);
/* A square that faces +Z. Its UVs run from 0 to 1. */
struct mesh *prop_sheet(uint32_t segments);
/* One polyline, or just its vertices. */
struct mesh *prop_coil(enum mesh_kind kind, uint32_t vertices, bool has_normals);

/* These return the mesh that they change. */
struct mesh *prop_color_vertices(struct mesh *mesh);
struct mesh *prop_color_facets(struct mesh *mesh);
struct mesh *prop_add_tangents(struct mesh *mesh);

/* Four colours in large squares, whose alpha falls from left to right. */
struct bitmap *prop_quilt(void);
/* Black and white at every other texel, so that only mipmaps make it grey. */
struct bitmap *prop_gauze(void);
/* A normal map of smooth hills. */
struct bitmap *prop_hills(void);
