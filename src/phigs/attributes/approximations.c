/* How finely curves and surfaces are drawn, and which curves are drawn on a surface. */
#include "phigs/answer.h"
#include "phigs/attributes/attributes.h"
#include "phigs/fortran/aspect-records.h"

static void expand_approximation(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);

	EMIT(expansion, attribute_of(record)->target, approximation,
	     (struct approximation){ fields.ints[0], fields.reals[0],
				     fields.reals[fields.real_count - 1] });
}

/*
 * The curves on a surface: their type; then for isoparametric ones the placement and two counts,
 * or for level ones an origin, a direction and the levels.
 */

static bool has_levels(Pint type)
{
	return type == PSC_LEVEL_CURVES_MC || type == PSC_LEVEL_CURVES_WC;
}

static Pint check_curves(const struct element_kind *kind, const struct fields *fields)
{
	const Pint *ints = fields->ints;

	(void)kind;
	if (fields->int_count == 0 ||
	    fields->int_count != (ints[0] == PSC_ISOPARAMETRIC_CURVES ? 4 : 1) ||
	    (has_levels(ints[0]) ? fields->real_count < 6 : fields->real_count > 0))
		return PE_BAD_DATA;
	if (fields->int_count == 4 &&
	    ((ints[1] != PCP_UNIFORM && ints[1] != PCP_NON_UNIFORM) || ints[2] < 0 || ints[3] < 0))
		return PE_BAD_DATA;
	return 0;
}

static void expand_curves(const struct record *record, const struct expansion *expansion)
{
	const Pint *ints = record_fields(record).ints;
	struct isolines isolines = { .type = ints[0] };

	if (isolines.type == PSC_ISOPARAMETRIC_CURVES)
		isolines = (struct isolines){ ints[0], ints[1], ints[2], ints[3] };
	EMIT(expansion, ELEMENT_ISOLINES, isolines, isolines);
}

static void unpack_curves(const struct element_kind *kind, const struct fields *fields,
			  Pstore store, Pelem_data *data)
{
	Ppara_surf_characs *curves = &data->para_surf_characs.data;

	(void)kind;
	data->para_surf_characs.type = fields->ints[0];
	if (fields->ints[0] == PSC_ISOPARAMETRIC_CURVES) {
		memcpy(&curves->psc_3, fields->ints + 1, sizeof(curves->psc_3));
	} else if (has_levels(fields->ints[0])) {
		size_t count = fields->real_count - 6;

		memcpy(&curves->psc_4.origin, fields->reals, sizeof(Ppoint3));
		memcpy(&curves->psc_4.direction, fields->reals + 3, sizeof(Pvec3));
		curves->psc_4.params =
			(Pfloat_list){ (Pint)count, pstore_copy(store, fields->reals + 6, count,
								sizeof(Pfloat)) };
	}
}

/* clang-format off */
const struct element_kind approximation_kinds[] = {
	FIXED(CURVE_APPROX_CRIT, set_curve_approx, expand_approximation, .ints = 1, .reals = 1,
	      .target = ELEMENT_CURVE_APPROXIMATION)
	FIXED(SURF_APPROX_CRIT, set_surf_approx, expand_approximation, .ints = 1, .reals = 2,
	      .target = ELEMENT_SURFACE_APPROXIMATION)
	OWN(PARA_SURF_CHARACS, set_para_surf_characs, curves, .target = ELEMENT_ISOLINES)
	{ .check = NULL },
};
/* clang-format on */

void pset_curve_approx(Pint type, Pfloat value)
{
	attribute_put(PELEM_CURVE_APPROX_CRIT, &type, 1, &value, 1);
}

void pset_surf_approx(Pint type, Pfloat u_value, Pfloat v_value)
{
	attribute_put(PELEM_SURF_APPROX_CRIT, &type, 1, (Pfloat[]){ u_value, v_value }, 2);
}

void pset_para_surf_characs(Pint type, const Ppara_surf_characs *curves)
{
	struct draft *draft = element_begin(PELEM_PARA_SURF_CHARACS);

	draft_int(draft, type);
	if (type == PSC_ISOPARAMETRIC_CURVES && DRAFT_HAS(draft, curves)) {
		draft_ints(draft, &curves->psc_3, 3);
	} else if (has_levels(type) && DRAFT_HAS(draft, curves)) {
		draft_reals(draft, &curves->psc_4.origin, 3);
		draft_reals(draft, &curves->psc_4.direction, 3);
		draft_reals(draft, curves->psc_4.params.floats, curves->psc_4.params.num_floats);
	}
	element_end(draft);
}

static void put_record(Pelem_type type, Pint variant, const char *lines, Pint line_count)
{
	struct draft *draft = element_begin(type);
	struct data_record record;

	draft_fail(draft, data_record_unpack(lines, line_count, &record));
	draft_int(draft, variant);
	if (type == PELEM_PARA_SURF_CHARACS) {
		if (variant == PSC_ISOPARAMETRIC_CURVES)
			draft_ints(draft, record.ints, record.int_count);
		draft_reals(draft, record.reals, record.real_count);
	} else {
		for (Pint i = 0; i < (type == PELEM_SURF_APPROX_CRIT ? 2 : 1); i++)
			draft_real(draft, approximation_value(&record, i, 0));
	}
	data_record_finish(&record);
	element_end(draft);
}

FORTRAN(pscac, const Pint *variant, const Pint *line_count, const char *lines)
{
	put_record(PELEM_CURVE_APPROX_CRIT, *variant, lines, *line_count);
}

FORTRAN(pssac, const Pint *variant, const Pint *line_count, const char *lines)
{
	put_record(PELEM_SURF_APPROX_CRIT, *variant, lines, *line_count);
}

FORTRAN(pspsc, const Pint *variant, const Pint *line_count, const char *lines)
{
	put_record(PELEM_PARA_SURF_CHARACS, *variant, lines, *line_count);
}
