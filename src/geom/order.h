#pragma once

#include "geom/mesh.h"

/*
 * Puts neighbours next to each other in a large cloud, sealed but not yet shared. Scanners and
 * filters leave points scattered, and a rasterizer then spends most of its time waiting for memory.
 */
void mesh_order_points(struct mesh *mesh);
