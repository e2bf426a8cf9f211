/* The C binding of the tables whose entries are plain values: bundles, lights and depth cues. */
#include "phigs/tables/tables.h"

/* Entries have the PHIGS PLUS forms. These convert from and to the forms with a colour index. */

static Pline_bundle_plus line_plus(const Pline_bundle *line)
{
	return (Pline_bundle_plus){ line->type, line->width,  indexed_color(line->colr_ind),
				    PSD_NONE,	PCURV_WS_DEP, 1 };
}

static Pline_bundle line_plain(const Pline_bundle_plus *line)
{
	return (Pline_bundle){ line->type, line->width, line->colr.val.ind };
}

static Pmarker_bundle_plus marker_plus(const Pmarker_bundle *marker)
{
	return (Pmarker_bundle_plus){ marker->type, marker->size, indexed_color(marker->colr_ind) };
}

static Pmarker_bundle marker_plain(const Pmarker_bundle_plus *marker)
{
	return (Pmarker_bundle){ marker->type, marker->size, marker->colr.val.ind };
}

static Ptext_bundle_plus text_plus(const Ptext_bundle *text)
{
	return (Ptext_bundle_plus){ text->font, text->prec, text->char_expan, text->char_space,
				    indexed_color(text->colr_ind) };
}

static Ptext_bundle text_plain(const Ptext_bundle_plus *text)
{
	return (Ptext_bundle){ text->font, text->prec, text->char_expan, text->char_space,
			       text->colr.val.ind };
}

static Pedge_bundle_plus edge_plus(const Pedge_bundle *edge)
{
	return (Pedge_bundle_plus){ edge->flag, edge->type, edge->width,
				    indexed_color(edge->colr_ind) };
}

static Pedge_bundle edge_plain(const Pedge_bundle_plus *edge)
{
	return (Pedge_bundle){ edge->flag, edge->type, edge->width, edge->colr.val.ind };
}

Pint_bundle_plus two_sided_interior(Pint_style style, Pint style_index, Pgcolr color, Pint shading)
{
	Pint_bundle_plus interior = interior_table.predefined->interior;

	interior.style = interior.back_style = style;
	interior.style_ind = interior.back_style_ind = style_index;
	interior.colr = interior.back_colr = color;
	interior.shad_meth = interior.back_shad_meth = shading;
	return interior;
}

static Pint_bundle_plus interior_plus(const Pint_bundle *interior)
{
	return two_sided_interior(interior->style, interior->style_ind,
				  indexed_color(interior->colr_ind), PSD_NONE);
}

static Pint_bundle interior_plain(const Pint_bundle_plus *interior)
{
	return (Pint_bundle){ interior->style, interior->style_ind, interior->colr.val.ind };
}

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot have them. */

/* Defines pset_NAME(), pinq_NAME() and pinq_pred_NAME(), given how values go in and come out. */
#define REPRESENTATION(name, type, kind, going_in, coming_out)                          \
	void pset_##name(Pint ws, Pint index, const type *value)                        \
	{                                                                               \
		phigs_set_entry(Pfn_set_##name, ws, kind,                               \
				value ? &(struct entry){ index, going_in } : NULL);     \
	}                                                                               \
	static Pint get_##name(struct table_query query, type *value)                   \
	{                                                                               \
		struct entry entry;                                                     \
		Pint error = table_get(query, kind, &entry);                            \
                                                                                        \
		return error ? error : (coming_out);                                    \
	}                                                                               \
	void pinq_##name(Pint ws, Pint index, Pinq_type form, Pint *error, type *value) \
	{                                                                               \
		TABLE_INQUIRY(error, get_##name(AS_SET(ws, index, form), value));       \
	}                                                                               \
	void pinq_pred_##name(Pint ws_type, Pint index, Pint *error, type *value)       \
	{                                                                               \
		TABLE_INQUIRY(error, get_##name(PREDEFINED(ws_type, index), value));    \
	}

#define WHOLE(name, type, kind, member) \
	REPRESENTATION(name, type, kind, .member = *value, GIVE(value, entry.member))

#define BUNDLE(name, kind, member)                                                         \
	WHOLE(name##_rep_plus, P##name##_bundle_plus, kind, member)                        \
	REPRESENTATION(name##_rep, P##name##_bundle, kind, .member = member##_plus(value), \
		       entry.member.colr.type == PINDIRECT                                 \
			       ? GIVE(value, member##_plain(&entry.member))                \
			       : PE_NOT_INDIRECT)

/* NOLINTEND(bugprone-macro-parentheses) */

BUNDLE(line, TABLE_LINE, line)
BUNDLE(marker, TABLE_MARKER, marker)
BUNDLE(text, TABLE_TEXT, text)
BUNDLE(int, TABLE_INTERIOR, interior)
BUNDLE(edge, TABLE_EDGE, edge)
WHOLE(light_src_rep, Plight_src_bundle, TABLE_LIGHT, light)
WHOLE(dcue_rep, Pdcue_bundle, TABLE_DEPTH_CUE, depth_cue)
