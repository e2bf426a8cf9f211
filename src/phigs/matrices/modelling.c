/* The utilities that make and apply modelling matrices, in double precision. */
#include <string.h>

#include "phigs/matrices/matrix.h"
#include "phigs/state.h"

/* Scaling, then turning about x, y and z, both round the pivot; then a shift. */
struct motion {
	const void *pivot, *shift, *scale;
	struct vec3 angles;
	const void *base; /* The result is base x motion. NULL is the identity. */
	bool needs_base;
};

static const Pfloat zeros[3], ones[3] = { 1, 1, 1 };

static Pint build(struct motion motion, void *result, size_t order)
{
	if (ANY_NULL(motion.pivot, motion.shift, motion.scale) ||
	    (motion.needs_base && !motion.base))
		return PE_NULL_POINTER;

	struct vec3 pivot = vector_from_phigs(motion.pivot, order, 0);
	struct mat4 matrix = mat4_translation(vec3_scale(pivot, -1));

	matrix_then(&matrix, mat4_scaling(vector_from_phigs(motion.scale, order, 1)));
	if (motion.angles.x != 0)
		matrix_then(&matrix, mat4_rotation((struct vec3){ 1, 0, 0 }, motion.angles.x));
	if (motion.angles.y != 0)
		matrix_then(&matrix, mat4_rotation((struct vec3){ 0, 1, 0 }, motion.angles.y));
	if (motion.angles.z != 0)
		matrix_then(&matrix, mat4_rotation((struct vec3){ 0, 0, 1 }, motion.angles.z));
	matrix_then(&matrix,
		    mat4_translation(vec3_add(pivot, vector_from_phigs(motion.shift, order, 0))));
	if (motion.base)
		matrix_then(&matrix, matrix_from_phigs(motion.base, order));
	return matrix_to_phigs(&matrix, result, order);
}

#define BUILD(order, ...)                \
	PHIGS_INQUIRY(error, NEEDS_OPEN, \
		      build((struct motion){ .pivot = __VA_ARGS__ }, result, order))

void ptranslate3(const Pvec3 *shift, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, shift, ones);
}

void ptranslate(const Pvec *shift, Pint *error, Pmatrix result)
{
	BUILD(3, zeros, shift, ones);
}

void pscale3(const Pvec3 *scale, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, scale);
}

void pscale(const Pvec *scale, Pint *error, Pmatrix result)
{
	BUILD(3, zeros, zeros, scale);
}

void protate_x(Pfloat angle, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, ones, { angle, 0, 0 });
}

void protate_y(Pfloat angle, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, ones, { 0, angle, 0 });
}

void protate_z(Pfloat angle, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, ones, { 0, 0, angle });
}

void protate(Pfloat angle, Pint *error, Pmatrix result)
{
	BUILD(3, zeros, zeros, ones, { 0, 0, angle });
}

void pbuild_tran_matrix3(const Ppoint3 *pivot, const Pvec3 *shift, Pfloat x_angle, Pfloat y_angle,
			 Pfloat z_angle, const Pvec3 *scale, Pint *error, Pmatrix3 result)
{
	BUILD(4, pivot, shift, scale, { x_angle, y_angle, z_angle });
}

void pbuild_tran_matrix(const Ppoint *pivot, const Pvec *shift, Pfloat angle, const Pvec *scale,
			Pint *error, Pmatrix result)
{
	BUILD(3, pivot, shift, scale, { 0, 0, angle });
}

void pcompose_tran_matrix3(Pmatrix3 base, const Ppoint3 *pivot, const Pvec3 *shift, Pfloat x_angle,
			   Pfloat y_angle, Pfloat z_angle, const Pvec3 *scale, Pint *error,
			   Pmatrix3 result)
{
	BUILD(4, pivot, shift, scale, { x_angle, y_angle, z_angle }, base, true);
}

void pcompose_tran_matrix(Pmatrix base, const Ppoint *pivot, const Pvec *shift, Pfloat angle,
			  const Pvec *scale, Pint *error, Pmatrix result)
{
	BUILD(3, pivot, shift, scale, { 0, 0, angle }, base, true);
}

static Pint compose(const void *a, const void *b, void *result, size_t order)
{
	if (ANY_NULL(a, b))
		return PE_NULL_POINTER;

	struct mat4 matrix = matrix_from_phigs(b, order);

	matrix_then(&matrix, matrix_from_phigs(a, order));
	return matrix_to_phigs(&matrix, result, order);
}

void pcompose_matrix3(Pmatrix3 a, Pmatrix3 b, Pint *error, Pmatrix3 result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, compose(a, b, result, 4));
}

void pcompose_matrix(Pmatrix a, Pmatrix b, Pint *error, Pmatrix result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, compose(a, b, result, 3));
}

static Pint transform(const void *point, const void *values, void *result, size_t order)
{
	if (ANY_NULL(point, values, result))
		return PE_NULL_POINTER;

	struct mat4 matrix = matrix_from_phigs(values, order);
	struct vec3 moved = mat4_point(&matrix, vector_from_phigs(point, order, 0));

	if (!fits_pfloat(moved.x) || !fits_pfloat(moved.y) || !fits_pfloat(moved.z))
		return PE_ARITHMETIC_ERROR;
	memcpy(result, (Pfloat[]){ (Pfloat)moved.x, (Pfloat)moved.y, (Pfloat)moved.z },
	       (order - 1) * sizeof(Pfloat));
	return 0;
}

void ptran_point3(const Ppoint3 *point, Pmatrix3 matrix, Pint *error, Ppoint3 *result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, transform(point, matrix, result, 4));
}

void ptran_point(const Ppoint *point, Pmatrix matrix, Pint *error, Ppoint *result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, transform(point, matrix, result, 3));
}
