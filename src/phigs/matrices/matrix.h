/* Between the core's matrices and those of PHIGS, whose `order` is 4 in space and 3 in the plane.
 */
#pragma once

#include <stddef.h>

#include "base/matrix.h"
#include "phigs.h"

/* `values` is by rows, as in C. A matrix of the plane leaves z alone. */
struct mat4 matrix_from_phigs(const void *values, size_t order);
/* An error, and nothing is written, if a value does not fit a Pfloat. */
Pint matrix_to_phigs(const struct mat4 *matrix, void *values, size_t order);
