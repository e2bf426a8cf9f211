/* The core's matrices and those of PHIGS, whose `order` is 4 in space and 3 in the plane. */
#pragma once

#include <float.h>
#include <math.h>
#include <stddef.h>

#include "base/matrix.h"
#include "phigs.h"

/* `values` is by rows, as in C. A matrix of the plane leaves z alone. */
struct mat4 matrix_from_phigs(const void *values, size_t order);
/* An error, and nothing is written, if a value does not fit a Pfloat. */
Pint matrix_to_phigs(const struct mat4 *matrix, void *values, size_t order);

static inline bool fits_pfloat(double value)
{
	return fabs(value) <= FLT_MAX;
}

/* A point or a vector of two or three Pfloats. In the plane it gets `z`. */
static inline struct vec3 vector_from_phigs(const void *vector, size_t order, double z)
{
	const Pfloat *values = vector;

	return (struct vec3){ values[0], values[1], order == 4 ? values[2] : z };
}

/* Makes `next` take effect after the matrix. */
static inline void matrix_then(struct mat4 *matrix, struct mat4 next)
{
	*matrix = mat4_multiply(&next, matrix);
}
