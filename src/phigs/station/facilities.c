/* The description of workstation types for C. They differ only in size and colour environment. */
#include <float.h>

#include "geom/nurbs.h"
#include "geom/text.h"
#include "phigs/aspects.h"
#include "phigs/tables/tables.h"

/* Text of any size is drawn, but PHIGS asks for a range. */
#define MIN_TEXT_HEIGHT 1e-6F
#define MAX_TEXT_HEIGHT 1e6F

/* Nearly every list of choices is a run of numbers. */
struct choices {
	Pint first, last;
};

static const struct choices line_types = { PLINE_SOLID, PLINE_DASH_DOT };
static const struct choices styles = { PSTYLE_HOLLOW, PSTYLE_EMPTY };
static const struct choices hatches = { HATCH_HORIZONTAL, HATCH_DIAGONAL_GRID };
static const struct choices models = { PMODEL_RGB, PMODEL_HLS };
static const struct choices curve_approximations = { PCURV_WS_DEP, PCURV_CHORDAL_DEVIATION_DC };
static const struct choices line_shadings = { PSD_NONE, PSD_COLOUR };
static const struct choices shadings = { PSD_NONE, PSD_NORMAL };
static const struct choices equations = { PREFL_NONE, PREFL_AMB_DIFF_SPEC };
static const struct choices surface_approximations = { PSURF_WS_DEP, PSURF_PLANAR_DEVIATION_DC };
static const struct choices surface_curves = { PSC_NONE, PSC_ISOPARAMETRIC_CURVES };
static const struct choices marker_types = { PMARKER_DOT, PMARKER_CROSS };
static const struct choices light_types = { PLIGHT_AMBIENT, PLIGHT_SPOT };
static const struct choices mapping_methods = { PCOLR_MAP_TRUE, PCOLR_MAP_PSEUDO };
static const struct choices gdps = { PGDP_DISC, PGDP_CIRCLE };
static const struct choices none = { 1, 0 };

static Pint give_choices(struct choices choices, Pint room, Pint start, Pint_list *list,
			 Pint *total)
{
	Pint all[16];
	size_t count = 0;

	for (Pint choice = choices.first; choice <= choices.last; choice++)
		all[count++] = choice;
	return answer_ints((struct list_window){ room, start, total }, all, count, list);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot have them. */
#define ONE_VALUE(name, value_type, ...)                                \
	void pinq_##name(Pint ws_type, Pint *error, value_type *value)  \
	{                                                               \
		TYPE_INQUIRY(error, ws_type, GIVE(value, __VA_ARGS__)); \
	}

#define ONE_LIST(name, ...)                                                                        \
	void pinq_##name(Pint ws_type, Pint room, Pint start, Pint *error, Pint_list *list,        \
			 Pint *total)                                                              \
	{                                                                                          \
		TYPE_INQUIRY(error, ws_type, give_choices(__VA_ARGS__, room, start, list, total)); \
	}

/* A struct with one list in it. The last arguments initialize its other members. */
#define LIST_AND_MORE(name, value_type, member, choices, ...)                                      \
	void pinq_##name(Pint ws_type, Pint room, Pint start, Pint *error, value_type *value,      \
			 Pint *total)                                                              \
	{                                                                                          \
		if (value)                                                                         \
			*value = (value_type){ .member = value->member, __VA_ARGS__ };             \
		TYPE_INQUIRY(                                                                      \
			error, ws_type,                                                            \
			give_choices(choices, room, start, value ? &value->member : NULL, total)); \
	}
/* NOLINTEND(bugprone-macro-parentheses) */

#define WIDTHS \
	.nom_width = NOMINAL_LINE_WIDTH, .min_width = MIN_PEN_SIZE, .max_width = MAX_LINE_WIDTH
#define TABLE_LENGTHS                                                                     \
	line_table.length, marker_table.length, text_table.length, interior_table.length, \
		edge_table.length, pattern_table.length, color_table.length, VIEW_COUNT

ONE_VALUE(ws_cat, Pws_cat, PCAT_OUTIN)
ONE_VALUE(ws_class, Pws_class, PCLASS_RASTER)
ONE_VALUE(view_facs, Pint, PREDEFINED_VIEW_COUNT)
ONE_VALUE(pat_facs, Pint, pattern_table.predefined_count)
ONE_VALUE(dcue_facs, Pint, depth_cue_table.predefined_count)
/* Here and for sizes and colours, 0 means a continuous range. */
ONE_VALUE(num_disp_pris, Pint, 0)
ONE_VALUE(colr_facs, Pcolr_facs,
	  (Pcolr_facs){ 0,
			PAVAIL_COLR,
			color_table.predefined_count,
			{ phigs_primaries[0], phigs_primaries[1], phigs_primaries[2] } })
ONE_VALUE(ws_st_table, Pws_st_tables, (Pws_st_tables){ TABLE_LENGTHS })
ONE_VALUE(ws_st_table_plus, Pws_tables_plus,
	  (Pws_tables_plus){ TABLE_LENGTHS, depth_cue_table.length, light_table.length,
			     mapping_table.length })

_Static_assert(PDYN_IRG == 0, "every change needs the picture to be drawn again");
ONE_VALUE(dyns_ws_attrs, Pdyns_ws_attrs, (Pdyns_ws_attrs){ 0 })
ONE_VALUE(dyns_ws_attrs_plus, Pdyns_ws_attrs_plus, (Pdyns_ws_attrs_plus){ 0 })
ONE_VALUE(dyns_structs, Pdyns_structs, (Pdyns_structs){ 0 })

ONE_LIST(hlhsr_id_facs, (struct choices){ PHIGS_HLHSR_ID_OFF, PHIGS_HLHSR_ID_ON })
ONE_LIST(hlhsr_mode_facs, (struct choices){ PHIGS_HLHSR_MODE_NONE, PHIGS_HLHSR_MODE_ZBUFF })
ONE_LIST(direct_colr_model_facs, models)
ONE_LIST(rendering_colr_model_facs, (struct choices){ PRCM_WS_DEP, PRCM_RGB })
ONE_LIST(list_avail_gdp, gdps)
ONE_LIST(list_avail_gdp3, gdps)
ONE_LIST(list_avail_gse, none)

LIST_AND_MORE(line_facs, Pline_facs, types, line_types, WIDTHS,
	      .num_pred_inds = line_table.predefined_count)
LIST_AND_MORE(edge_facs, Pedge_facs, types, line_types, WIDTHS,
	      .num_pred_inds = edge_table.predefined_count)
LIST_AND_MORE(marker_facs, Pmarker_facs, types, marker_types, .nom_size = NOMINAL_MARKER_SIZE,
	      .min_size = MIN_PEN_SIZE, .max_size = MAX_MARKER_SIZE,
	      .num_pred_inds = marker_table.predefined_count)
LIST_AND_MORE(int_facs, Pint_facs, hatch_styles, hatches, .num_int_styles = 5,
	      .int_styles = { PSTYLE_HOLLOW, PSTYLE_SOLID, PSTYLE_PAT, PSTYLE_HATCH, PSTYLE_EMPTY },
	      .num_pred_inds = interior_table.predefined_count)
LIST_AND_MORE(light_src_facs, Plight_src_facs, types, light_types, .max = light_table.length,
	      .num_pred_inds = light_table.predefined_count)
LIST_AND_MORE(colr_map_facs, Pcolr_map_facs, meths, mapping_methods,
	      .num_pred_inds = mapping_table.predefined_count)

static Pint give_size(const struct station_type *type, Pdisp_space_size3 *solid,
		      Pdisp_space_size *flat)
{
	Pint_size size;
	Pint error = station_type_size(type, &size);
	Pfloat width = (Pfloat)size.size_x, height = (Pfloat)size.size_y;

	if (error)
		return error;
	if (flat)
		return GIVE(flat, (Pdisp_space_size){ PDC_OTHER, { width, height }, size });
	return GIVE(solid, (Pdisp_space_size3){ PDC_OTHER,
						{ width, height, 1 },
						{ size.size_x, size.size_y, 1 << 24 } });
}

void pinq_disp_space_size3(Pint ws_type, Pint *error, Pdisp_space_size3 *size)
{
	TYPE_INQUIRY(error, ws_type, give_size(type, size, NULL));
}

void pinq_disp_space_size(Pint ws_type, Pint *error, Pdisp_space_size *size)
{
	TYPE_INQUIRY(error, ws_type, give_size(type, NULL, size));
}

void pinq_def_disp_upd_st(Pint ws_type, Pint *error, Pdefer_mode *deferral, Pmod_mode *modification)
{
	TYPE_INQUIRY(error, ws_type, GIVE(deferral, PDEFER_ASAP) | GIVE(modification, PMODE_NIVE));
}

static Pint give_fonts(struct list_window window, Ptext_facs *facilities)
{
	Ptext_font_prec pairs[3 * TEXT_FONT_COUNT];

	if (!facilities)
		return PE_NULL_POINTER;
	for (size_t i = 0; i < ARRAY_LENGTH(pairs); i++)
		pairs[i] = (Ptext_font_prec){ text_font_number(i / 3), (Ptext_prec)(i % 3) };
	*facilities = (Ptext_facs){ .font_precs = facilities->font_precs,
				    .min_char_ht = MIN_TEXT_HEIGHT,
				    .max_char_ht = MAX_TEXT_HEIGHT,
				    .min_char_expan = FLT_MIN,
				    .max_char_expan = FLT_MAX,
				    .num_pred_inds = text_table.predefined_count };
	return answer_list(window, pairs, ARRAY_LENGTH(pairs), sizeof(*pairs),
			   facilities->font_precs, &facilities->num_font_precs);
}

void pinq_text_facs(Pint ws_type, Pint room, Pint start, Pint *error, Ptext_facs *facilities,
		    Pint *total)
{
	TYPE_INQUIRY(error, ws_type,
		     give_fonts((struct list_window){ room, start, total }, facilities));
}

void pinq_anno_facs(Pint ws_type, Pint room, Pint start, Pint *error, Pint_list *list, Pint *total,
		    Pint *height_count, Pfloat *min_height, Pfloat *max_height)
{
	const struct choices leads = { PANNO_STYLE_UNCONNECTED, PANNO_STYLE_LEAD_LINE };

	TYPE_INQUIRY(error, ws_type,
		     FIRST_ERROR(GIVE(height_count, 0) | GIVE(min_height, MIN_TEXT_HEIGHT) |
					 GIVE(max_height, MAX_TEXT_HEIGHT),
				 give_choices(leads, room, start, list, total)));
}

void pinq_colr_model_facs(Pint ws_type, Pint room, Pint start, Pint *error, Pint_list *list,
			  Pint *total, Pint *usual)
{
	TYPE_INQUIRY(error, ws_type,
		     FIRST_ERROR(GIVE(usual, PMODEL_RGB),
				 give_choices(models, room, start, list, total)));
}

static Pint give_gdp_attributes(Pint gdp, Pint *count, Pattrs attributes[5])
{
	if (ANY_NULL(count, attributes))
		return PE_NULL_POINTER;
	*count = 0;
	if (gdp == PGDP_CIRCLE)
		attributes[(*count)++] = PATTR_LINE;
	if (gdp == PGDP_DISC) {
		attributes[(*count)++] = PATTR_INT;
		attributes[(*count)++] = PATTR_EDGE;
	}
	return *count > 0 ? 0 : PE_NO_GDP;
}

void pinq_gdp(Pint ws_type, Pint gdp, Pint *error, Pint *count, Pattrs attributes[5])
{
	TYPE_INQUIRY(error, ws_type, give_gdp_attributes(gdp, count, attributes));
}

void pinq_gdp3(Pint ws_type, Pint gdp, Pint *error, Pint *count, Pattrs attributes[5])
{
	pinq_gdp(ws_type, gdp, error, count, attributes);
}

/* How many colours the method can show; for true colour, 0. */
static Pint give_mapping_state(Pint method, Pcolr_map_st *state)
{
	if (method != PCOLR_MAP_TRUE && method != PCOLR_MAP_PSEUDO)
		return PE_BAD_COLRMAP_METHOD;
	return GIVE(state,
		    (Pcolr_map_st){ method == PCOLR_MAP_PSEUDO ? COLOR_MAPPING_MAX_COLORS : 0 });
}

void pinq_colr_map_method_facs(Pint ws_type, Pint method, Pint *error, Pcolr_map_st *state)
{
	TYPE_INQUIRY(error, ws_type, give_mapping_state(method, state));
}

void pinq_colr_map_st(Pint ws, Pint method, Pint *error, Pcolr_map_st *state)
{
	STATION_INQUIRY(error, ws, give_mapping_state(method, state));
}

/* One of several lists in an answer. */
struct part {
	struct choices choices;
	Pint room, start;
	Pint_list *list;
	Pint *total;
};

/* Each list is answered, whatever became of those before it. */
static Pint give_parts(const struct part *parts, size_t count)
{
	Pint error = 0;

	for (const struct part *part = parts; part < parts + count; part++)
		error = FIRST_ERROR(error, give_choices(part->choices, part->room, part->start,
							part->list, part->total));
	return error;
}

void pinq_line_facs_plus(Pint ws_type, Pint type_room, Pint type_start, Pint shading_room,
			 Pint shading_start, Pint *error, Pint *type_total, Pint *shading_total,
			 Pline_facs_plus *facilities)
{
	Pline_facs_plus spare = { 0 }, *to = facilities ? facilities : &spare;
	const struct part parts[] = {
		{ line_types, type_room, type_start, &to->types, type_total },
		{ line_shadings, shading_room, shading_start, &to->shads, shading_total },
	};

	*to = (Pline_facs_plus){ to->types, WIDTHS, .num_pred_inds = line_table.predefined_count,
				 .shads = to->shads };
	TYPE_INQUIRY(error, ws_type,
		     facilities ? give_parts(parts, ARRAY_LENGTH(parts)) : PE_NULL_POINTER);
}

void pinq_int_facs_plus(Pint ws_type, Pint style_room, Pint style_start, Pint hatch_room,
			Pint hatch_start, Pint equation_room, Pint equation_start,
			Pint shading_room, Pint shading_start, Pint *error,
			Pint_facs_plus *facilities, Pint *style_total, Pint *hatch_total,
			Pint *equation_total, Pint *shading_total)
{
	Pint_facs_plus spare = { 0 }, *to = facilities ? facilities : &spare;
	Pint_list style_list = { 0, (Pint *)to->int_styles };
	const struct part parts[] = {
		{ styles, style_room, style_start, &style_list, style_total },
		{ hatches, hatch_room, hatch_start, &to->hatch_styles, hatch_total },
		{ equations, equation_room, equation_start, &to->refl_eqns, equation_total },
		{ shadings, shading_room, shading_start, &to->shad_meths, shading_total },
	};

	TYPE_INQUIRY(error, ws_type,
		     facilities ? give_parts(parts, ARRAY_LENGTH(parts)) : PE_NULL_POINTER);
	to->num_int_styles = style_list.num_ints;
	to->num_pred_inds = interior_table.predefined_count;
}

void pinq_curv_surf_facs(Pint ws_type, Pint curve_room, Pint curve_start, Pint surface_room,
			 Pint surface_start, Pint trim_room, Pint trim_start, Pint kind_room,
			 Pint kind_start, Pint *error, Pcurvsurf_facs *facilities,
			 Pint *curve_total, Pint *surface_total, Pint *trim_total, Pint *kind_total)
{
	Pcurvsurf_facs spare = { 0 }, *to = facilities ? facilities : &spare;
	const struct part parts[] = {
		{ curve_approximations, curve_room, curve_start, &to->cat_types, curve_total },
		{ surface_approximations, surface_room, surface_start, &to->sat_types,
		  surface_total },
		{ curve_approximations, trim_room, trim_start, &to->tcat_types, trim_total },
		{ surface_curves, kind_room, kind_start, &to->psc_types, kind_total },
	};

	to->max_bsp_order = to->max_tc_order = NURBS_MAX_ORDER;
	TYPE_INQUIRY(error, ws_type,
		     facilities ? give_parts(parts, ARRAY_LENGTH(parts)) : PE_NULL_POINTER);
}
