/* Views, the workstation transformation and the hidden-surface mode, for FORTRAN. */
#include "phigs/fortran/fortran.h"

FORTRAN(psvwr3, const Pint *ws, const Pint *index, const Pfloat *orientation, const Pfloat *mapping,
	const Plimit3 *limits, const Pclip_ind *sides, const Pclip_ind *back,
	const Pclip_ind *front)
{
	Pview_rep3 view = { .clip_limit = *limits, *sides, *back, *front };

	fortran_transpose(orientation, (Pfloat *)view.ori_matrix, 4);
	fortran_transpose(mapping, (Pfloat *)view.map_matrix, 4);
	pset_view_rep3(*ws, *index, &view);
}

FORTRAN(psvwr, const Pint *ws, const Pint *index, const Pfloat *orientation, const Pfloat *mapping,
	const Plimit *limits, const Pclip_ind *sides)
{
	Pview_rep view = { .clip_limit = *limits, *sides };

	fortran_transpose(orientation, (Pfloat *)view.ori_matrix, 3);
	fortran_transpose(mapping, (Pfloat *)view.map_matrix, 3);
	pset_view_rep(*ws, *index, &view);
}

static void spread_view(const Pview_rep3 *view, Pfloat *orientation, Pfloat *mapping,
			Plimit3 *limits)
{
	fortran_transpose((const Pfloat *)view->ori_matrix, orientation, 4);
	fortran_transpose((const Pfloat *)view->map_matrix, mapping, 4);
	*limits = view->clip_limit;
}

/* `which` is 0 for the current view and 1 for the requested one. */
FORTRAN(pqvwr, const Pint *ws, const Pint *index, const Pint *which, Pint *error, Pupd_st *state,
	Pfloat *orientation, Pfloat *mapping, Plimit3 *limits, Pint *sides, Pint *back, Pint *front)
{
	Pview_rep3 views[2];

	pinq_view_rep(*ws, *index, error, state, &views[0], &views[1]);
	if (!*error && *which != 0 && *which != 1)
		*error = PE_FTN_2000;
	if (*error)
		return;
	spread_view(&views[*which], orientation, mapping, limits);
	SPREAD(&views[*which].xy_clip, sides, back, front);
}

FORTRAN(pqpvwr, const Pint *type, const Pint *index, Pint *error, Pfloat *orientation,
	Pfloat *mapping, Plimit3 *limits, Pint *sides, Pint *back, Pint *front)
{
	Pview_rep3 view = { 0 };

	pinq_pred_view_rep(*type, *index, error, &view);
	spread_view(&view, orientation, mapping, limits);
	SPREAD(&view.xy_clip, sides, back, front);
}
