/* The description of workstation types for FORTRAN. */
#include <string.h>

#include "phigs/fortran/fortran.h"

/* Lines, edges and markers. */
#define PEN(name, c_name, first)                                                               \
	FORTRAN(name, const Pint *type, const Pint *n, Pint *error, Pint *total, Pint *member, \
		Pint *size_count, Pfloat *nominal, Pfloat *smallest, Pfloat *largest,          \
		Pint *predefined)                                                              \
	{                                                                                      \
		P##c_name answer = { .types.ints = member };                                   \
                                                                                               \
		pinq_##c_name(*type, FORTRAN_MEMBER(*n), error, &answer, total);               \
		SPREAD(&answer.first, size_count, nominal, smallest, largest, predefined);     \
	}

PEN(pqplf, line_facs, num_widths)
PEN(pqedf, edge_facs, num_widths)
PEN(pqpmf, marker_facs, num_sizes)

FORTRAN(pqwslp, const Pint *type, Pint *error, Pint *depth_cues, Pint *lights, Pint *mappings)
{
	Pws_tables_plus answer = { 0 };

	pinq_ws_st_table_plus(*type, error, &answer);
	SPREAD(&answer.dcue_rep, depth_cues, lights, mappings);
}

FORTRAN(pqtxf, const Pint *type, const Pint *n, Pint *error, Pint *total, Pint *font,
	Pint *precision, Pint *height_count, Pfloat *min_height, Pfloat *max_height,
	Pint *expansion_count, Pfloat *min_expansion, Pfloat *max_expansion, Pint *predefined)
{
	Ptext_font_prec member = { 0 };
	Ptext_facs answer = { .font_precs = &member };

	pinq_text_facs(*type, FORTRAN_MEMBER(*n), error, &answer, total);
	SPREAD(&member, font, precision);
	SPREAD(&answer.num_char_hts, height_count, min_height, max_height, expansion_count,
	       min_expansion, max_expansion, predefined);
}

FORTRAN(pqifp, const Pint *type, const Pint *style_n, const Pint *hatch_n, const Pint *shading_n,
	Pint *error, Pint *style_total, Pint_style *style, Pint *hatch_total, Pint *hatch,
	Pint *shading_total, Pint *shading, Pint *predefined)
{
	Pint_facs_plus answer = { .int_styles = style,
				  .hatch_styles.ints = hatch,
				  .shad_meths.ints = shading };
	Pint unused = 0;

	pinq_int_facs_plus(*type, FORTRAN_MEMBER(*style_n), FORTRAN_MEMBER(*hatch_n), 0, 0,
			   FORTRAN_MEMBER(*shading_n), error, &answer, style_total, hatch_total,
			   &unused, shading_total);
	*predefined = answer.num_pred_inds;
}

FORTRAN(pqif, const Pint *type, const Pint *style_n, const Pint *hatch_n, Pint *error,
	Pint *style_total, Pint_style *style, Pint *hatch_total, Pint *hatch, Pint *predefined)
{
	Pint zero = 0, unused = 0;

	pqifp_(type, style_n, hatch_n, &zero, error, style_total, style, hatch_total, hatch,
	       &unused, NULL, predefined);
}

FORTRAN(pqplfp, const Pint *type, const Pint *type_n, const Pint *shading_n, Pint *error,
	Pint *type_total, Pint *line_type, Pint *width_count, Pfloat *nominal, Pfloat *thinnest,
	Pfloat *thickest, Pint *shading_total, Pint *shading, Pint *predefined)
{
	Pline_facs_plus answer = { .types.ints = line_type, .shads.ints = shading };

	pinq_line_facs_plus(*type, FORTRAN_MEMBER(*type_n), FORTRAN_MEMBER(*shading_n), error,
			    type_total, shading_total, &answer);
	SPREAD(&answer.num_widths, width_count, nominal, thinnest, thickest, predefined);
}

FORTRAN(pqcf, const Pint *type, Pint *error, Pint *count, Pint *has_color, Pint *predefined,
	Pfloat primaries[9])
{
	Pcolr_facs answer = { 0 };

	pinq_colr_facs(*type, error, &answer);
	SPREAD(&answer, count, has_color, predefined);
	memcpy(primaries, answer.prim_colrs, sizeof(answer.prim_colrs));
}

FORTRAN(pqlsf, const Pint *type, const Pint *n, Pint *error, Pint *total, Pint *light_type,
	Pint *most, Pint *predefined)
{
	Plight_src_facs answer = { .types.ints = light_type };

	pinq_light_src_facs(*type, FORTRAN_MEMBER(*n), error, &answer, total);
	SPREAD(&answer.max, most, predefined);
}

FORTRAN(pqcmf, const Pint *type, const Pint *n, Pint *error, Pint *total, Pint *method,
	Pint *predefined)
{
	Pcolr_map_facs answer = { .meths.ints = method };

	pinq_colr_map_facs(*type, FORTRAN_MEMBER(*n), error, &answer, total);
	*predefined = answer.num_pred_inds;
}

/* The record's one integer is the number of colours. */
#define MAPPING_STATE(name, c_name)                                                             \
	FORTRAN(name, const Pint *id, const Pint *method, const Pint *room, Pint *error,        \
		Pint *line_count, char *lines)                                                  \
	{                                                                                       \
		Pcolr_map_st answer = { 0 };                                                    \
		const struct data_record record = { 1, .ints = &answer.int_data };              \
                                                                                                \
		pinq_##c_name(*id, *method, error, &answer);                                    \
		*error = *error ? *error : data_record_pack(&record, *room, line_count, lines); \
	}

MAPPING_STATE(pqcms, colr_map_st)
MAPPING_STATE(pqcmmf, colr_map_method_facs)

/* Parts of one inquiry in C. Only the list whose member is asked for writes to `member`. */
#define SPLINES(name, curve_n, surface_n, list)                                                   \
	FORTRAN(name, const Pint *type, const Pint *n, Pint *error, Pint *order, Pint *total,     \
		Pint *member)                                                                     \
	{                                                                                         \
		Pcurvsurf_facs answer = { .cat_types.ints = member, .sat_types.ints = member };   \
		Pint totals[4] = { 0 };                                                           \
                                                                                                  \
		pinq_curv_surf_facs(*type, FORTRAN_MEMBER(curve_n), FORTRAN_MEMBER(surface_n), 0, \
				    0, 0, 0, error, &answer, &totals[0], &totals[1], &totals[2],  \
				    &totals[3]);                                                  \
		*order = answer.max_bsp_order;                                                    \
		*total = totals[list];                                                            \
	}

SPLINES(pqcvf, *n, 0, 0)
SPLINES(pqbssf, 0, *n, 1)
