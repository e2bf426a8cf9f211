/*
 * The attributes of a few plain values. Those of one value, or of a pair, are listed here, and each
 * gets its row of the element table and its routines in both languages from its line.
 */
#include <math.h>

#include "phigs/aspects.h"
#include "phigs/attributes/attributes.h"

/* Type, C name, FORTRAN name, C type, the rule for its value, and its meaning to the core. */
#define FOR_EACH_INTEGER_ATTRIBUTE(X)                                                              \
	X(LINE_IND, set_line_ind, pspli, Pint, BUNDLE_INDEX, SETS(LINE_INDEX))                     \
	X(MARKER_IND, set_marker_ind, pspmi, Pint, BUNDLE_INDEX, SETS(MARKER_INDEX))               \
	X(TEXT_IND, set_text_ind, pstxi, Pint, BUNDLE_INDEX, SETS(TEXT_INDEX))                     \
	X(INT_IND, set_int_ind, psii, Pint, BUNDLE_INDEX, SETS(INTERIOR_INDEX))                    \
	X(EDGE_IND, set_edge_ind, psedi, Pint, BUNDLE_INDEX, SETS(EDGE_INDEX))                     \
	X(LINETYPE, set_linetype, psln, Pint, ANY, MAPS(LINE_TYPE, aspect_line_type))              \
	X(MARKER_TYPE, set_marker_type, psmk, Pint, ANY, MAPS(MARKER_TYPE, aspect_marker_type))    \
	X(TEXT_FONT, set_text_font, pstxfn, Pint, ANY, SETS(TEXT_FONT))                            \
	X(TEXT_PREC, set_text_prec, pstxpr, Ptext_prec, UP_TO(PPREC_STROKE), SETS(TEXT_PRECISION)) \
	X(TEXT_PATH, set_text_path, pstxp, Ptext_path, UP_TO(PPATH_DOWN), SETS(TEXT_PATH))         \
	X(ANNO_PATH, set_anno_path, psatp, Ptext_path, UP_TO(PPATH_DOWN), SETS(ANNOTATION_PATH))   \
	X(ANNO_STYLE, set_anno_style, psans, Pint, ANY, SETS(ANNOTATION_STYLE))                    \
	X(INT_STYLE, set_int_style, psis, Pint_style, UP_TO(PSTYLE_EMPTY),                         \
	  MAPS(STYLE, aspect_style))                                                               \
	X(BACK_INT_STYLE, set_back_int_style, psbis, Pint_style, UP_TO(PSTYLE_EMPTY),              \
	  MAPS(BACK_STYLE, aspect_style))                                                          \
	X(INT_STYLE_IND, set_int_style_ind, psisi, Pint, ANY, SETS(STYLE_INDEX))                   \
	X(BACK_INT_STYLE_IND, set_back_int_style_ind, psbisi, Pint, ANY, SETS(BACK_STYLE_INDEX))   \
	X(EDGE_FLAG, set_edge_flag, psedfg, Pedge_flag, UP_TO(PEDGE_ON), SETS(EDGES_VISIBLE))      \
	X(EDGETYPE, set_edgetype, psedt, Pint, ANY, MAPS(EDGE_TYPE, aspect_line_type))             \
	X(LINE_COLR_IND, set_line_colr_ind, psplci, Pint, COLOR_INDEX, PAINTS(LINE_COLOR))         \
	X(MARKER_COLR_IND, set_marker_colr_ind, pspmci, Pint, COLOR_INDEX, PAINTS(MARKER_COLOR))   \
	X(TEXT_COLR_IND, set_text_colr_ind, pstxci, Pint, COLOR_INDEX, PAINTS(TEXT_COLOR))         \
	X(INT_COLR_IND, set_int_colr_ind, psici, Pint, COLOR_INDEX, PAINTS(COLOR))                 \
	X(EDGE_COLR_IND, set_edge_colr_ind, psedci, Pint, COLOR_INDEX, PAINTS(EDGE_COLOR))         \
	X(HLHSR_ID, set_hlhsr_id, pshrid, Pint, ANY, MAPS(HIDES_SURFACES, is_nonzero))             \
	X(MODEL_CLIP_IND, set_model_clip_ind, psmcli, Pclip_ind, UP_TO(PIND_CLIP), SETS(CLIPPING)) \
	X(VIEW_IND, set_view_ind, psvwi, Pint, INDEX(PE_VIEW_IND_LT_0), SETS(VIEW_INDEX))          \
	X(PICK_ID, set_pick_id, pspkid, Pint, ANY, SETS(PICK_ID))                                  \
	X(LABEL, label, plb, Pint, ANY, NOTHING)                                                   \
	X(LINE_SHAD_METH, set_line_shad_meth, psplsm, Pint, ANY,                                   \
	  MAPS(LINE_SHADING, aspect_line_shading))                                                 \
	X(INT_SHAD_METH, set_int_shad_meth, psism, Pint, ANY, MAPS(SHADING, aspect_shading))       \
	X(BACK_INT_SHAD_METH, set_back_int_shad_meth, psbism, Pint, ANY,                           \
	  MAPS(BACK_SHADING, aspect_shading))                                                      \
	X(INT_REFL_EQN, set_refl_eqn, psrfm, Pint, ANY, MAPS(REFLECTANCE, aspect_reflectance))     \
	X(BACK_INT_REFL_EQN, set_back_refl_eqn, psbrfm, Pint, ANY,                                 \
	  MAPS(BACK_REFLECTANCE, aspect_reflectance))                                              \
	X(FACE_DISTING_MODE, set_face_disting_mode, psfdm, Pdisting_mode, UP_TO(PDISTING_YES),     \
	  SETS(DISTINGUISH_FACES))                                                                 \
	X(FACE_CULL_MODE, set_face_cull_mode, psfcm, Pcull_mode, UP_TO(PCULL_FRONTFACE),           \
	  SETS(CULLING))                                                                           \
	X(DCUE_IND, set_dcue_ind, psdci, Pint, INDEX(PE_DCUE_INDX_LT_0), SETS(DEPTH_CUE_INDEX))    \
	X(COLR_MAP_IND, set_colr_map_ind, pscmi, Pint, INDEX(PE_COLRMAP_INDX_LT_0),                \
	  SETS(COLOR_MAPPING_INDEX))                                                               \
	X(RENDERING_COLR_MODEL, set_rendering_colr_model, psrcm, Pint, ANY, NOTHING)

/* Type, C name, FORTRAN name, the core's element, and the function that gives its value. */
#define FOR_EACH_REAL_ATTRIBUTE(X)                                               \
	X(LINEWIDTH, set_linewidth, pslwsc, LINE_WIDTH, aspect_line_width)       \
	X(EDGEWIDTH, set_edgewidth, psewsc, EDGE_WIDTH, aspect_line_width)       \
	X(MARKER_SIZE, set_marker_size, psmksc, MARKER_SIZE, aspect_marker_size) \
	X(CHAR_EXPAN, set_char_expan, pschxp, TEXT_EXPANSION, fabsf)             \
	X(CHAR_SPACE, set_char_space, pschsp, TEXT_SPACING, NULL)                \
	X(CHAR_HT, set_char_ht, pschh, TEXT_HEIGHT, fabsf)                       \
	X(ANNO_CHAR_HT, set_anno_char_ht, psatch, ANNOTATION_HEIGHT, fabsf)

/* Type, C name, FORTRAN name, C type, the core's element, and how it expands. */
#define FOR_EACH_PAIR_ATTRIBUTE(X)                                                        \
	X(CHAR_UP_VEC, set_char_up_vec, pschup, Pvec, TEXT_UP, expand_up)                 \
	X(ANNO_CHAR_UP_VEC, set_anno_char_up_vec, psatcu, Pvec, ANNOTATION_UP, expand_up) \
	X(PAT_SIZE, set_pat_size, pspa, Pfloat_size, PATTERN_SIZE, expand_pattern_size)   \
	X(PAT_REF_POINT, set_pat_ref_point, psparf, Ppoint, PATTERN_FRAME, expand_pattern_frame)

static int32_t is_nonzero(Pint value)
{
	return value != 0;
}

static void expand_integer(const struct record *record, const struct expansion *expansion)
{
	const struct attribute *attribute = attribute_of(record);
	Pint value = record_fields(record).ints[0];

	EMIT(expansion, attribute->target, integer, attribute->map ? attribute->map(value) : value);
}

static void expand_real(const struct record *record, const struct expansion *expansion)
{
	const struct attribute *attribute = attribute_of(record);
	Pfloat value = record_fields(record).reals[0];

	EMIT(expansion, attribute->target, real,
	     attribute->scale ? attribute->scale(value) : value);
}

static void expand_color_index(const struct record *record, const struct expansion *expansion)
{
	EMIT(expansion, attribute_of(record)->target, color,
	     color_from_index(record_fields(record).ints[0]));
}

static void expand_up(const struct record *record, const struct expansion *expansion)
{
	const Pfloat *up = record_fields(record).reals;

	EMIT(expansion, attribute_of(record)->target, pair,
	     (struct pair){ up[0], up[0] == 0 && up[1] == 0 ? 1 : up[1] });
}

static void expand_alignment(const struct record *record, const struct expansion *expansion)
{
	const Pint *ints = record_fields(record).ints;

	EMIT(expansion, attribute_of(record)->target, alignment,
	     (struct alignment){ ints[0], ints[1] });
}

static void expand_pattern_size(const struct record *record, const struct expansion *expansion)
{
	const Pfloat *size = record_fields(record).reals;

	if (size[0] != 0 && size[1] != 0)
		EMIT(expansion, ELEMENT_PATTERN_SIZE, pair,
		     (struct pair){ fabsf(size[0]), fabsf(size[1]) });
}

static void expand_pattern_frame(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	bool has_vectors = fields.real_count > 2;
	struct pattern_frame frame = { vector_at(fields.reals, has_vectors ? 3 : 2),
				       { 1, 0, 0 },
				       { 0, 1, 0 } };

	if (has_vectors) {
		frame.across = vector_at(fields.reals + 3, 3);
		frame.up = vector_at(fields.reals + 6, 3);
	}
	if (vec3_length(vec3_cross(vec3_widen(frame.across), vec3_widen(frame.up))) > 0)
		EMIT(expansion, ELEMENT_PATTERN_FRAME, pattern_frame, frame);
}

static void expand_source(const struct record *record, const struct expansion *expansion)
{
	static const enum element_type aspects[] = {
		[PASPECT_LINETYPE] = ELEMENT_LINE_TYPE,
		[PASPECT_LINEWIDTH] = ELEMENT_LINE_WIDTH,
		[PASPECT_LINE_COLR_IND] = ELEMENT_LINE_COLOR,
		[PASPECT_MARKER_TYPE] = ELEMENT_MARKER_TYPE,
		[PASPECT_MARKER_SIZE] = ELEMENT_MARKER_SIZE,
		[PASPECT_MARKER_COLR_IND] = ELEMENT_MARKER_COLOR,
		[PASPECT_TEXT_FONT] = ELEMENT_TEXT_FONT,
		[PASPECT_TEXT_PREC] = ELEMENT_TEXT_PRECISION,
		[PASPECT_CHAR_EXPAN] = ELEMENT_TEXT_EXPANSION,
		[PASPECT_CHAR_SPACE] = ELEMENT_TEXT_SPACING,
		[PASPECT_TEXT_COLR_IND] = ELEMENT_TEXT_COLOR,
		[PASPECT_INT_STYLE] = ELEMENT_STYLE,
		[PASPECT_INT_STYLE_IND] = ELEMENT_STYLE_INDEX,
		[PASPECT_INT_COLR_IND] = ELEMENT_COLOR,
		[PASPECT_EDGE_FLAG] = ELEMENT_EDGES_VISIBLE,
		[PASPECT_EDGETYPE] = ELEMENT_EDGE_TYPE,
		[PASPECT_EDGEWIDTH] = ELEMENT_EDGE_WIDTH,
		[PASPECT_EDGE_COLR_IND] = ELEMENT_EDGE_COLOR,
		[PASPECT_LINE_SHAD_METH] = ELEMENT_LINE_SHADING,
		[PASPECT_INT_SHAD_METH] = ELEMENT_SHADING,
		[PASPECT_REFL_PROPS] = ELEMENT_MATERIAL,
		[PASPECT_INT_REFL_EQN] = ELEMENT_REFLECTANCE,
		[PASPECT_BACK_INT_STYLE] = ELEMENT_BACK_STYLE,
		[PASPECT_BACK_INT_STYLE_IND] = ELEMENT_BACK_STYLE_INDEX,
		[PASPECT_BACK_INT_COLR] = ELEMENT_BACK_COLOR,
		[PASPECT_BACK_INT_SHAD_METH] = ELEMENT_BACK_SHADING,
		[PASPECT_BACK_REFL_PROPS] = ELEMENT_BACK_MATERIAL,
		[PASPECT_BACK_INT_REFL_EQN] = ELEMENT_BACK_REFLECTANCE,
		[PASPECT_CURVE_APPROX_CRIT] = ELEMENT_CURVE_APPROXIMATION,
		[PASPECT_SURF_APPROX_CRIT] = ELEMENT_SURFACE_APPROXIMATION,
	};
	const Pint *ints = record_fields(record).ints;

	EMIT(expansion, ELEMENT_ASPECT_SOURCE, source,
	     (struct aspect_source){ aspects[ints[0]], ints[1] == PASF_BUNDLED });
}

/* clang-format off */
#define ANY 0
#define INDEX(error) 0, INT_MAX, error
#define COLOR_INDEX INDEX(PE_COLR_IND_LT_0)
#define BUNDLE_INDEX 1, INT_MAX, PE_BUN_IND_LT_1

/* A meaning is a role and an expander, then members of a struct attribute. */
#define SETS(aspect) RECORD_STATE, expand_integer, .target = ELEMENT_##aspect
#define MAPS(aspect, mapping) SETS(aspect), .map = (mapping)
#define PAINTS(aspect) RECORD_STATE, expand_color_index, .target = ELEMENT_##aspect
#define NOTHING RECORD_REMARK, NULL, .map = NULL

#define INTEGER_ROW(type, name, fortran, c_type, rule, meaning) \
	EXPANDED_ROW(type, name, meaning, .ints = 1, .rules = { { rule } })
#define EXPANDED_ROW(type, name, ...) \
	{ MEMBERS(type, name, attribute_check_fixed, attribute_unpack_fixed, __VA_ARGS__) },
#define REAL_ROW(type, name, fortran, aspect, scaling) \
	FIXED(type, name, expand_real, .reals = 1, .target = ELEMENT_##aspect, .scale = (scaling))
#define PAIR_ROW(type, name, fortran, c_type, aspect, expand) \
	FIXED(type, name, expand, .reals = 2, .target = ELEMENT_##aspect)

#define ALIGNMENT .ints = 2, .rules = { { UP_TO(PHOR_RIGHT) }, { UP_TO(PVERT_BOTTOM) } }

const struct element_kind value_kinds[] = {
	FOR_EACH_INTEGER_ATTRIBUTE(INTEGER_ROW)
	FOR_EACH_REAL_ATTRIBUTE(REAL_ROW)
	FOR_EACH_PAIR_ATTRIBUTE(PAIR_ROW)
	FIXED(TEXT_ALIGN, set_text_align, expand_alignment, ALIGNMENT,
	      .target = ELEMENT_TEXT_ALIGNMENT)
	FIXED(ANNO_ALIGN, set_anno_align, expand_alignment, ALIGNMENT,
	      .target = ELEMENT_ANNOTATION_ALIGNMENT)
	FIXED(PAT_REF_POINT_VECS, set_pat_ref_point_vecs, expand_pattern_frame, .reals = 9)
	FIXED(INDIV_ASF, set_indiv_asf, expand_source, .ints = 2,
	      .rules = { { UP_TO(PASPECT_SURF_APPROX_CRIT) }, { UP_TO(PASF_INDIV) } })
	{ .check = NULL },
};
/* clang-format on */

#define INTEGER_CALLS(type, name, fortran, c_type, ...)          \
	void p##name(c_type value)                               \
	{                                                        \
		attribute_put(PELEM_##type, &value, 1, NULL, 0); \
	}                                                        \
	FORTRAN(fortran, const Pint *value)                      \
	{                                                        \
		attribute_put(PELEM_##type, value, 1, NULL, 0);  \
	}

#define REAL_CALLS(type, name, fortran, ...)                     \
	void p##name(Pfloat value)                               \
	{                                                        \
		attribute_put(PELEM_##type, NULL, 0, &value, 1); \
	}                                                        \
	FORTRAN(fortran, const Pfloat *value)                    \
	{                                                        \
		attribute_put(PELEM_##type, NULL, 0, value, 1);  \
	}

#define PAIR_CALLS(type, name, fortran, c_type, ...)                           \
	void p##name(const c_type *pair)                                       \
	{                                                                      \
		attribute_put(PELEM_##type, NULL, 0, pair, 2);                 \
	}                                                                      \
	FORTRAN(fortran, const Pfloat *x, const Pfloat *y)                     \
	{                                                                      \
		attribute_put(PELEM_##type, NULL, 0, (Pfloat[]){ *x, *y }, 2); \
	}

FOR_EACH_INTEGER_ATTRIBUTE(INTEGER_CALLS)
FOR_EACH_REAL_ATTRIBUTE(REAL_CALLS)
FOR_EACH_PAIR_ATTRIBUTE(PAIR_CALLS)
/* It has no row, being an element of the store's own. */
INTEGER_CALLS(EXEC_STRUCT, exec_struct, pexst, Pint, )

void pset_text_align(const Ptext_align *alignment)
{
	attribute_put(PELEM_TEXT_ALIGN, alignment, 2, NULL, 0);
}

void pset_anno_align(const Ptext_align *alignment)
{
	attribute_put(PELEM_ANNO_ALIGN, alignment, 2, NULL, 0);
}

void pset_indiv_asf(Paspect aspect, Pasf source)
{
	attribute_put(PELEM_INDIV_ASF, (Pint[]){ (Pint)aspect, (Pint)source }, 2, NULL, 0);
}

void pset_pat_ref_point_vecs(const Ppoint3 *point, const Pvec3 vectors[2])
{
	struct draft *draft = element_begin(PELEM_PAT_REF_POINT_VECS);

	draft_reals(draft, point, 3);
	draft_reals(draft, vectors, 6);
	element_end(draft);
}

FORTRAN(psprpv, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat dx[2],
	const Pfloat dy[2], const Pfloat dz[2])
{
	pset_pat_ref_point_vecs(&(Ppoint3){ *x, *y, *z },
				(Pvec3[]){ { dx[0], dy[0], dz[0] }, { dx[1], dy[1], dz[1] } });
}
