/* One step of simplification for each kind of mesh. The vertices are kept, and fewer are used. */
#pragma once

#include "geom/mesh.h"

/* A step that leaves more of the primitives is not worth its memory. */
#define SIMPLIFIED_SHARE 0.7

struct simplification {
	uint32_t *indices; /* The caller frees them. */
	uint32_t primitive_count;
	double error;
};

/* Aims at a fixed share of the triangles. Holes and borders stay as they are. */
struct simplification simplify_triangles(const struct mesh *mesh);
/* Straightens polylines wherever that moves them by less than `error`. */
struct simplification simplify_lines(const struct mesh *mesh, double error);
/* Keeps enough points to cover every pixel, as long as a pixel is wider than `error`. */
struct simplification simplify_points(const struct mesh *mesh, double error);
