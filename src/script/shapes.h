/* The meshes of the simple modellers: unsealed, centred, and upright along y. */
#pragma once

#include "geom/mesh.h"

/* An octahedron whose faces are cut in four, one time fewer than `resolution`. */
struct mesh *shape_sphere(double radius, int resolution);
/* A cylinder, or a cone if `top_radius` is 0. */
struct mesh *shape_drum(double radius, double top_radius, double height, uint32_t sides,
			bool capped);
/* Corner N is at the high end of x if bit 0 of N is set, of y for bit 1 and of z for bit 2. */
struct mesh *shape_hexahedron(const struct vec3 corners[8]);
/* In the xy plane, facing +z, with `cells` squares along each side. */
struct mesh *shape_plane(double width, double height, uint32_t cells);
