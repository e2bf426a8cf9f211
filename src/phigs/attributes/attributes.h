/*
 * The elements that are not primitives. Those of one value are listed here, and each gets its row
 * of the element table and its routines in both languages from its line.
 */
#pragma once

#include "phigs/element.h"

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

/*
 * Type, C name, FORTRAN name and the core's element. A colour's integers are its type, its number
 * of components, and its index if it is indirect. Its components are the last reals.
 */
#define FOR_EACH_COLOR_ATTRIBUTE(X)                            \
	X(LINE_COLR, set_line_colr, psplc, LINE_COLOR)         \
	X(MARKER_COLR, set_marker_colr, pspmc, MARKER_COLOR)   \
	X(TEXT_COLR, set_text_colr, pstxc, TEXT_COLOR)         \
	X(INT_COLR, set_int_colr, psic, COLOR)                 \
	X(BACK_INT_COLR, set_back_int_colr, psbic, BACK_COLOR) \
	X(EDGE_COLR, set_edge_colr, psedc, EDGE_COLOR)

/* The reals of reflectance properties: these, perhaps a transparency, then the colour's. */
enum {
	AT_AMBIENT,
	AT_DIFFUSE,
	AT_SPECULAR,
	AT_EXPONENT,
	AT_TRANSPARENCY,
};
