#include "phigs/matrices/matrix.h"

#include <string.h>

/* The plane's third row and column are those of w. */
static size_t axis(size_t index, size_t order)
{
	return index == order - 1 ? 3 : index;
}

struct mat4 matrix_from_phigs(const void *values, size_t order)
{
	struct mat4 matrix = mat4_identity();
	const Pfloat *next = values;

	for (size_t row = 0; row < order; row++) {
		for (size_t column = 0; column < order; column++)
			matrix.m[axis(row, order)][axis(column, order)] = *next++;
	}
	return matrix;
}

Pint matrix_to_phigs(const struct mat4 *matrix, void *values, size_t order)
{
	Pfloat rows[16];

	if (!values)
		return PE_NULL_POINTER;
	for (size_t i = 0; i < order * order; i++) {
		double value = matrix->m[axis(i / order, order)][axis(i % order, order)];

		if (!fits_pfloat(value))
			return PE_NOT_FINITE;
		rows[i] = (Pfloat)value;
	}
	memcpy(values, rows, order * order * sizeof(*rows));
	return 0;
}
