/* Orientations: degrees about x, y and z, of which y acts first, then x, then z. */
#pragma once

#include "base/matrix.h"

struct mat4 orientation_matrix(struct vec3 degrees);
/* Turned further about one of its own axes. */
struct vec3 orientation_turned(struct vec3 degrees, struct vec3 axis, double by_degrees);
/* Part of the way along the shortest turn from one to the other. */
struct vec3 orientation_between(struct vec3 from, struct vec3 to, double fraction);
