/* Stores, checks and gives back curves and surfaces. */
#include "phigs/primitives/splines.h"

#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"

#define MAX_CONTROL_POINTS (1 << 22)
/* FORTRAN numbers the rationalities the other way round. */
#define FORTRAN_RATIONAL 0

static Pint check_counts(Pint order, Pint knots, Pint points)
{
	if (order < 1)
		return PE_ORDER_LT_1;
	if (points < order)
		return PE_CTL_POINTS;
	if (knots != (int64_t)order + points)
		return PE_BAD_ORDER;
	return points > MAX_CONTROL_POINTS ? PE_EL_TOO_LARGE : 0;
}

static Pint check_rationality(Pint rationality)
{
	return rationality == PRATIONAL || rationality == PNON_RATIONAL ? 0 : PE_ENUM_TYPE_INVAL;
}

static Pint read_axis(struct reader *reader, struct nurbs_axis *axis)
{
	const Pint *counts = read_ints(reader, 3);
	Pint error = counts ? check_counts(counts[0], counts[1], counts[2]) : PE_BAD_CONTENT;
	const Pfloat *knots = error ? NULL : read_reals(reader, counts[1]);

	if (!knots)
		return error ? error : PE_BAD_CONTENT;
	for (Pint i = 1; i < counts[1]; i++) {
		if (knots[i] < knots[i - 1])
			return PE_BAD_KNOTS;
	}
	*axis = (struct nurbs_axis){ counts[0], counts[2], knots, knots[counts[0] - 1],
				     knots[counts[2]] };
	return 0;
}

static Pint read_points(struct reader *reader, Pint rationality, struct nurbs *nurbs)
{
	size_t stride = (size_t)nurbs->dimensions + 1;

	if (check_rationality(rationality))
		return PE_ENUM_TYPE_INVAL;
	if ((int64_t)nurbs->u.count * nurbs->v.count > MAX_CONTROL_POINTS)
		return PE_EL_TOO_LARGE;
	nurbs->rational = rationality == PRATIONAL;
	nurbs->points = read_reals(reader, (int64_t)control_reals(nurbs));
	if (!nurbs->points)
		return PE_BAD_CONTENT;
	for (size_t i = stride - 1; nurbs->rational && i < control_reals(nurbs); i += stride) {
		if (nurbs->points[i] <= 0)
			return PE_BAD_WEIGHT;
	}
	return 0;
}

Pint read_curve(struct reader *reader, int dimensions, struct nurbs *curve)
{
	Pint rationality = read_int(reader);
	const Pfloat *limits = read_reals(reader, 2);

	*curve = (struct nurbs){ .dimensions = dimensions };

	Pint error = limits ? read_axis(reader, &curve->u) : PE_BAD_CONTENT;

	if (error)
		return error;
	if (limits[0] < curve->u.min || limits[1] > curve->u.max || limits[0] > limits[1])
		return PE_BAD_PARAM_RANGE;
	curve->u.min = limits[0];
	curve->u.max = limits[1];
	return read_points(reader, rationality, curve);
}

Pint read_surface(struct reader *reader, struct nurbs *surface, Pint *loop_count)
{
	Pint rationality = read_int(reader);

	*surface = (struct nurbs){ .dimensions = 3 };

	Pint error = read_axis(reader, &surface->u);

	if (!error)
		error = read_axis(reader, &surface->v);
	*loop_count = reader->rest.int_count > 0 ? read_int(reader) : 0;
	return error ? error : read_points(reader, rationality, surface);
}

Pint read_trimming(struct reader *reader, struct trimming *trimming)
{
	const Pfloat *value = read_reals(reader, 1);

	trimming->visible = read_int(reader);
	trimming->approximation = (struct approximation){ read_int(reader), value ? *value : 0, 0 };
	return read_curve(reader, 2, &trimming->curve);
}

static Pint curve_check(const struct element_kind *kind, const struct fields *fields)
{
	struct reader reader = { .rest = *fields };
	struct nurbs curve;
	Pint error = read_curve(&reader, 3, &curve);

	(void)kind;
	return error ? error : reader_end(&reader);
}

static Pint surface_check(const struct element_kind *kind, const struct fields *fields)
{
	struct reader reader = { .rest = *fields };
	struct nurbs surface;
	struct trimming trimming;
	Pint loop_count, error = read_surface(&reader, &surface, &loop_count);

	(void)kind;
	reader.overran |= loop_count < 0;
	for (Pint loop = 0; loop < loop_count && !error && !reader.overran; loop++) {
		Pint count = read_int(&reader);

		reader.overran |= count < 0;
		for (Pint i = 0; i < count && !error; i++)
			error = read_trimming(&reader, &trimming);
	}
	return error ? error : reader_end(&reader);
}

static Pfloat_list unpack_knots(Pstore store, const struct nurbs_axis *axis)
{
	Pint count = axis->order + axis->count;

	return (Pfloat_list){ count,
			      pstore_copy(store, axis->knots, (size_t)count, sizeof(Pfloat)) };
}

static void *unpack_points(Pstore store, const struct nurbs *nurbs)
{
	return pstore_copy(store, nurbs->points, control_reals(nurbs), sizeof(Pfloat));
}

static void curve_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
			 Pelem_data *data)
{
	struct nurbs curve;

	(void)kind;
	read_curve(&(struct reader){ .rest = *fields }, 3, &curve);
	SET_MEMBER(data, nurb_curve, curve.u.order, unpack_knots(store, &curve.u), curve.rational,
		   { curve.u.count, { unpack_points(store, &curve) } }, curve.u.min, curve.u.max);
}

static Ptrimcurve unpack_trimming(Pstore store, struct reader *reader)
{
	struct trimming trimming;
	const struct nurbs *curve = &trimming.curve;

	read_trimming(reader, &trimming);
	return (Ptrimcurve){
		.visible = (Pedge_flag)trimming.visible,
		.rationality = curve->rational,
		.order = curve->u.order,
		.approx_type = trimming.approximation.type,
		.approx_val = trimming.approximation.u,
		.knots = unpack_knots(store, &curve->u),
		.tmin = curve->u.min,
		.tmax = curve->u.max,
		.cpts = { curve->u.count, { unpack_points(store, curve) } },
	};
}

static void surface_unpack(const struct element_kind *kind, const struct fields *fields,
			   Pstore store, Pelem_data *data)
{
	struct reader reader = { .rest = *fields };
	struct nurbs surface;
	Pint loop_count;

	(void)kind;
	read_surface(&reader, &surface, &loop_count);

	Ptrimcurve_list *loops = pstore_alloc(store, (size_t)loop_count, sizeof(*loops));

	for (Ptrimcurve_list *loop = loops; loop < loops + loop_count; loop++) {
		loop->num_curves = read_int(&reader);
		loop->curves = pstore_alloc(store, (size_t)loop->num_curves, sizeof(Ptrimcurve));
		for (Pint i = 0; i < loop->num_curves; i++)
			loop->curves[i] = unpack_trimming(store, &reader);
	}
	SET_MEMBER(data, nurb_surf, surface.u.order, surface.v.order, surface.rational,
		   unpack_knots(store, &surface.u), unpack_knots(store, &surface.v),
		   { { surface.u.count, surface.v.count }, { unpack_points(store, &surface) } },
		   loop_count, loops);
}

const struct element_kind spline_kinds[] = {
	PRIMITIVE(NUNI_BSP_CURVE, nuni_bsp_curv, curve, RECORD_GENERATED,
		  .record.follows_view_with = curve_follows_view),
	PRIMITIVE(NUNI_BSP_SURF, nuni_bsp_surf, surface, RECORD_GENERATED,
		  .record.follows_view_with = surface_follows_view),
	{ .check = NULL },
};

/* The counts are checked first, so that a wrong one is not used to read an array. */
static void draft_axis(struct draft *draft, Pint order, Pint knot_count, const Pfloat *knots,
		       Pint points)
{
	draft_fail(draft, check_counts(order, knot_count, points));
	draft_ints(draft, (Pint[]){ order, knot_count, points }, 3);
	draft_reals(draft, knots, knot_count);
}

/* Returns the reals in a point that has these dimensions. */
static int64_t draft_rationality(struct draft *draft, Pint rationality, int64_t dimensions)
{
	draft_fail(draft, check_rationality(rationality));
	draft_int(draft, rationality);
	return dimensions + (rationality == PRATIONAL);
}

/* C. */

void pnuni_bsp_curv(Pint order, const Pfloat_list *knots, Prational rationality,
		    const Ppoint_list34 *points, Pfloat t_min, Pfloat t_max)
{
	struct draft *draft = element_begin(PELEM_NUNI_BSP_CURVE);
	int64_t reals = draft_rationality(draft, (Pint)rationality, 3);

	if (DRAFT_HAS(draft, knots) && DRAFT_HAS(draft, points)) {
		draft_reals(draft, (Pfloat[]){ t_min, t_max }, 2);
		draft_axis(draft, order, knots->num_floats, knots->floats, points->num_points);
		draft_reals(draft, points->points.point3d, reals * points->num_points);
	}
	element_end(draft);
}

static void draft_loop(struct draft *draft, const Ptrimcurve_list *loop)
{
	draft_int(draft, loop->num_curves);
	for (Pint i = 0;
	     draft_can_read(draft, loop->curves, loop->num_curves) && i < loop->num_curves; i++) {
		const Ptrimcurve *curve = &loop->curves[i];

		draft_ints(draft, (Pint[]){ (Pint)curve->visible, curve->approx_type }, 2);

		int64_t reals = draft_rationality(draft, (Pint)curve->rationality, 2);

		draft_reals(draft, (Pfloat[]){ curve->approx_val, curve->tmin, curve->tmax }, 3);
		draft_axis(draft, curve->order, curve->knots.num_floats, curve->knots.floats,
			   curve->cpts.num_points);
		draft_reals(draft, curve->cpts.points.point2d, reals * curve->cpts.num_points);
	}
}

void pnuni_bsp_surf(Pint uorder, Pint vorder, const Pfloat_list *uknots, const Pfloat_list *vknots,
		    Prational rationality, const Ppoint_grid34 *grid, Pint loop_count,
		    const Ptrimcurve_list *loops)
{
	struct draft *draft = element_begin(PELEM_NUNI_BSP_SURF);
	int64_t reals = draft_rationality(draft, (Pint)rationality, 3);

	if (DRAFT_HAS(draft, uknots) && DRAFT_HAS(draft, vknots) && DRAFT_HAS(draft, grid)) {
		Ppcs_dims size = grid->num_points;

		draft_axis(draft, uorder, uknots->num_floats, uknots->floats, size.u_dim);
		draft_axis(draft, vorder, vknots->num_floats, vknots->floats, size.v_dim);
		if (!draft->error)
			draft_reals(draft, grid->points.point3d, reals * size.u_dim * size.v_dim);
	}
	draft_int(draft, loop_count);
	for (Pint i = 0; draft_can_read(draft, loops, loop_count) && i < loop_count; i++)
		draft_loop(draft, &loops[i]);
	element_end(draft);
}

/* FORTRAN. */

static Pint rationality_for_c(Pint rationality)
{
	if (check_rationality(rationality))
		return rationality;
	return rationality == FORTRAN_RATIONAL ? PRATIONAL : PNON_RATIONAL;
}

FORTRAN(pbsc3, const Pint *order, const Pint *knot_count, const Pfloat *knots,
	const Pfloat limits[2], const Pint *rationality, const Pint *count, const Pfloat *x,
	const Pfloat *y, const Pfloat *z, const Pfloat *w)
{
	struct draft *draft = element_begin(PELEM_NUNI_BSP_CURVE);
	int64_t reals = draft_rationality(draft, rationality_for_c(*rationality), 3);

	draft_reals(draft, limits, 2);
	draft_axis(draft, *order, *knot_count, knots, *count);
	draft_columns(draft, *count, (const Pfloat *[]){ x, y, z, w }, (size_t)reals);
	element_end(draft);
}

/* The data record holds the trimming loops just as the element does. */
FORTRAN(pbss3, const Pint *u_order, const Pint *v_order, const Pint *u_knot_count,
	const Pint *v_knot_count, const Pfloat *u_knots, const Pfloat *v_knots,
	const Pint *rationality, const Pint *u_count, const Pint *v_count, const Pfloat *x,
	const Pfloat *y, const Pfloat *z, const Pfloat *w, const Pint *line_count,
	const char *lines)
{
	struct draft *draft = element_begin(PELEM_NUNI_BSP_SURF);
	int64_t reals = draft_rationality(draft, rationality_for_c(*rationality), 3);
	struct data_record loops;

	draft_axis(draft, *u_order, *u_knot_count, u_knots, *u_count);
	draft_axis(draft, *v_order, *v_knot_count, v_knots, *v_count);
	draft_columns(draft, (int64_t)*u_count * *v_count, (const Pfloat *[]){ x, y, z, w },
		      (size_t)reals);
	if (*line_count != 0 && !draft->error &&
	    draft_fail(draft, data_record_unpack(lines, *line_count, &loops))) {
		draft_ints(draft, loops.ints, loops.int_count);
		draft_reals(draft, loops.reals, loops.real_count);
		data_record_finish(&loops);
	}
	element_end(draft);
}
