/* The matrix utilities for FORTRAN, which stores a matrix by columns and has no vectors. */
#include "phigs/fortran/fortran.h"

/* A copy by rows, which lasts to the end of the block. */
#define ROWS3(columns) by_rows(columns, (Pmatrix3){ { 0 } }, 4)
#define ROWS(columns) by_rows(columns, (Pmatrix){ { 0 } }, 3)

static void *by_rows(const Pfloat *columns, void *rows, size_t order)
{
	fortran_transpose(columns, rows, order);
	return rows;
}

/* Defines a routine whose last two parameters are ERRIND and the matrix that `utility` makes. */
#define UTILITY(order, name, parameters, utility, ...)                        \
	FORTRAN(name, UNWRAP parameters, Pint *error, Pfloat *result)         \
	{                                                                     \
		Pfloat rows[order][order];                                    \
                                                                              \
		utility(__VA_ARGS__, error, rows);                            \
		if (*error == 0)                                              \
			fortran_transpose((const void *)rows, result, order); \
	}

#define REAL(name) const Pfloat *name
#define XY(name) REAL(name##_x), REAL(name##_y)
#define XYZ(name) XY(name), REAL(name##_z)
#define PAIR(type, name) (&(type){ *name##_x, *name##_y })
#define TRIPLE(type, name) (&(type){ *name##_x, *name##_y, *name##_z })

UTILITY(4, ptr3, (XYZ(shift)), ptranslate3, TRIPLE(Pvec3, shift))
UTILITY(3, ptr, (XY(shift)), ptranslate, PAIR(Pvec, shift))
UTILITY(4, psc3, (XYZ(scale)), pscale3, TRIPLE(Pvec3, scale))
UTILITY(3, psc, (XY(scale)), pscale, PAIR(Pvec, scale))
UTILITY(4, prox, (REAL(angle)), protate_x, *angle)
UTILITY(4, proy, (REAL(angle)), protate_y, *angle)
UTILITY(4, proz, (REAL(angle)), protate_z, *angle)
UTILITY(3, pro, (REAL(angle)), protate, *angle)
UTILITY(4, pcom3, (REAL(a), REAL(b)), pcompose_matrix3, ROWS3(a), ROWS3(b))
UTILITY(3, pcom, (REAL(a), REAL(b)), pcompose_matrix, ROWS(a), ROWS(b))
UTILITY(4, pbltm3, (XYZ(pivot), XYZ(shift), XYZ(angle), XYZ(scale)), pbuild_tran_matrix3,
	TRIPLE(Ppoint3, pivot), TRIPLE(Pvec3, shift), *angle_x, *angle_y, *angle_z,
	TRIPLE(Pvec3, scale))
UTILITY(3, pbltm, (XY(pivot), XY(shift), REAL(angle), XY(scale)), pbuild_tran_matrix,
	PAIR(Ppoint, pivot), PAIR(Pvec, shift), *angle, PAIR(Pvec, scale))
UTILITY(4, pcotm3, (REAL(base), XYZ(pivot), XYZ(shift), XYZ(angle), XYZ(scale)),
	pcompose_tran_matrix3, ROWS3(base), TRIPLE(Ppoint3, pivot), TRIPLE(Pvec3, shift), *angle_x,
	*angle_y, *angle_z, TRIPLE(Pvec3, scale))
UTILITY(3, pcotm, (REAL(base), XY(pivot), XY(shift), REAL(angle), XY(scale)), pcompose_tran_matrix,
	ROWS(base), PAIR(Ppoint, pivot), PAIR(Pvec, shift), *angle, PAIR(Pvec, scale))
UTILITY(4, pevom3, (XYZ(origin), XYZ(normal), XYZ(up)), peval_view_ori_matrix3,
	TRIPLE(Ppoint3, origin), TRIPLE(Pvec3, normal), TRIPLE(Pvec3, up))
UTILITY(3, pevom, (XY(origin), XY(up)), peval_view_ori_matrix, PAIR(Ppoint, origin), PAIR(Pvec, up))
UTILITY(4, pevmm3,
	(const Plimit *window, const Plimit3 *viewport, const Pproj_type *type, XYZ(eye),
	 REAL(plane), REAL(back), REAL(front)),
	peval_view_map_matrix3,
	&(Pview_map3){ *window, *viewport, *type, *TRIPLE(Ppoint3, eye), *plane, *back, *front })
UTILITY(3, pevmm, (const Plimit *window, const Plimit *viewport), peval_view_map_matrix,
	&(Pview_map){ *window, *viewport })

FORTRAN(ptp3, XYZ(point), REAL(matrix), Pint *error, Pfloat *x, Pfloat *y, Pfloat *z)
{
	Ppoint3 result;

	ptran_point3(TRIPLE(Ppoint3, point), ROWS3(matrix), error, &result);
	if (*error == 0)
		*x = result.x, *y = result.y, *z = result.z;
}

FORTRAN(ptp, XY(point), REAL(matrix), Pint *error, Pfloat *x, Pfloat *y)
{
	Ppoint result;

	ptran_point(PAIR(Ppoint, point), ROWS(matrix), error, &result);
	if (*error == 0)
		*x = result.x, *y = result.y;
}
