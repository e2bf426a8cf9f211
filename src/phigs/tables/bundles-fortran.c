/* The PHIGS PLUS forms of bundles, reflectance and depth cues, for FORTRAN. */
#include "phigs/fortran/aspect-records.h"
#include "phigs/tables/entries.h"

/* NOLINTBEGIN(readability-non-const-parameter): setters and inquiries share their lists. */
/* `UNWRAP list` takes off the parentheses that made the list one argument. */
#define UNWRAP(...) __VA_ARGS__

/* A general colour is four arguments. */
#define COLOR_ARGUMENTS Pint *model, Pint *color_index, Pint *count, Pfloat *components
#define COLOR model, color_index, count, components

/* The two inquiries of a PHIGS PLUS form. `giving` sees `entry` and `room`, and gives an error. */
#define PLUS_INQUIRIES(inquiry, predefined, kind, declared, giving)                                \
	FORTRAN(inquiry, const Pint *ws, const Pint *index, const Pint *room,                      \
		const Pinq_type *form, Pint *error, UNWRAP declared)                               \
	{                                                                                          \
		struct entry entry = { 0 };                                                        \
                                                                                                   \
		TABLE_INQUIRY(error, table_get(AS_SET(*ws, *index, *form), kind, &entry));         \
		*error = *error ? *error : (giving);                                               \
	}                                                                                          \
	FORTRAN(predefined, const Pint *ws_type, const Pint *index, const Pint *room, Pint *error, \
		UNWRAP declared)                                                                   \
	{                                                                                          \
		struct entry entry = { 0 };                                                        \
                                                                                                   \
		TABLE_INQUIRY(error, table_get(PREDEFINED(*ws_type, *index), kind, &entry));       \
		*error = *error ? *error : (giving);                                               \
	}

/* For a struct that ends with its colour. The lists declare, read and name its other members. */
#define PLUS(name, member, kind, setter, inquiry, predefined, declared, read, named)              \
	FORTRAN(setter, const Pint *ws, const Pint *index, UNWRAP declared, COLOR_ARGUMENTS)      \
	{                                                                                         \
		phigs_set_entry(                                                                  \
			Pfn_set_##name, *ws, kind,                                                \
			&(struct entry){ *index,                                                  \
					 .member = { UNWRAP read, entry_gather_color(COLOR) } }); \
	}                                                                                         \
	PLUS_INQUIRIES(inquiry, predefined, kind, (UNWRAP declared, COLOR_ARGUMENTS),             \
		       (SPREAD(&entry.member, UNWRAP named),                                      \
			entry_spread_color(&entry.member.colr, *room, COLOR)))

/* clang-format off */
PLUS(marker_rep_plus, marker, TABLE_MARKER, pspmp, pqpmp, pqppmp, (Pint *type, Pfloat *size),
     (*type, *size), (type, size))
PLUS(text_rep_plus, text, TABLE_TEXT, pstxrp, pqtxp, pqptxp,
     (Pint *font, Ptext_prec *precision, Pfloat *expansion, Pfloat *spacing),
     (*font, *precision, *expansion, *spacing), (font, precision, expansion, spacing))
PLUS(edge_rep_plus, edge, TABLE_EDGE, psedp, pqedp, pqpedp,
     (Pedge_flag *flag, Pint *type, Pfloat *width), (*flag, *type, *width), (flag, type, width))
PLUS(dcue_rep, depth_cue, TABLE_DEPTH_CUE, psdcr, pqdcr, pqpdcr,
     (Pdcue_mode *mode, Pfloat *back, Pfloat *front, Pfloat *back_scale, Pfloat *front_scale),
     (*mode, { *back, *front }, { *back_scale, *front_scale }),
     (mode, back, front, back_scale, front_scale))

PLUS_INQUIRIES(pqip, pqpip, TABLE_INTERIOR,
	       (Pint *style, Pint *style_index, COLOR_ARGUMENTS, Pint *shading),
	       (SPREAD(&entry.interior, style, style_index), *shading = entry.interior.shad_meth,
		entry_spread_color(&entry.interior.colr, *room, COLOR)))
/* clang-format on */

/*
 * FORTRAN's reflectance bundle is a part of the interior bundle that has its index, so setting
 * either keeps the other. Back faces get the same as front ones.
 */
static struct entry interior_so_far(const struct station *station, Pint index)
{
	struct entry entry;

	if (table_get(AS_SET(station->id, index, PINQ_SET), TABLE_INTERIOR, &entry))
		entry = *interior_table.predefined;
	entry.index = index;
	return entry;
}

static Pint set_interior(struct station *station, Pint index, Pint_bundle_plus given)
{
	struct entry entry = interior_so_far(station, index);

	given.refl_eqn = entry.interior.refl_eqn;
	given.refl_props = entry.interior.refl_props;
	given.back_refl_eqn = entry.interior.back_refl_eqn;
	given.back_refl_props = entry.interior.back_refl_props;
	entry.interior = given;
	return table_set(station, TABLE_INTERIOR, &entry);
}

FORTRAN(psip, const Pint *ws, const Pint *index, const Pint_style *style, const Pint *style_index,
	COLOR_ARGUMENTS, const Pint *shading)
{
	STATION_CALL(Pfn_set_int_rep_plus, *ws,
		     set_interior(station, *index,
				  two_sided_interior(*style, *style_index,
						     entry_gather_color(COLOR), *shading)));
}

FORTRAN(psirp, const Pint *ws, const Pint *index, const Pint_style *style, const Pint *style_index,
	COLOR_ARGUMENTS, const Pint *shading)
{
	psip_(ws, index, style, style_index, COLOR, shading);
}

static Pint set_line(struct station *station, struct entry entry, const char *lines,
		     Pint line_count)
{
	struct data_record record;

	if (entry.line.approx_type != PCURV_WS_DEP) {
		Pint error = data_record_unpack(lines, line_count, &record);

		if (error)
			return error;
		entry.line.approx_val = approximation_value(&record, 0, entry.line.approx_val);
		data_record_finish(&record);
	}
	return table_set(station, TABLE_LINE, &entry);
}

FORTRAN(psplp, const Pint *ws, const Pint *index, const Pint *type, const Pfloat *width,
	COLOR_ARGUMENTS, const Pint *shading, const Pint *approximation, const Pint *line_count,
	const char *lines)
{
	struct entry entry = { *index, .line = { *type, *width, entry_gather_color(COLOR), *shading,
						 *approximation, 1 } };

	STATION_CALL(Pfn_set_line_rep_plus, *ws, set_line(station, entry, lines, *line_count));
}
/* NOLINTEND(readability-non-const-parameter) */

#define LINE_ANSWER                                                             \
	Pint *error, Pint *type, Pfloat *width, COLOR_ARGUMENTS, Pint *shading, \
		Pint *approximation, Pint *line_count, char *lines

static void get_line(struct table_query query, Pint color_room, Pint room, LINE_ANSWER)
{
	struct entry entry = { 0 };
	struct data_record record = { .real_count = 1, .reals = &entry.line.approx_val };

	TABLE_INQUIRY(error, table_get(query, TABLE_LINE, &entry));
	if (*error)
		return;
	SPREAD(&entry.line, type, width);
	SPREAD(&entry.line.shad_meth, shading, approximation);
	*error = entry_spread_color(&entry.line.colr, color_room, COLOR);
	if (!*error)
		*error = data_record_pack(&record, room, line_count, lines);
}

FORTRAN(pqplp, const Pint *ws, const Pint *index, const Pint *color_room, const Pinq_type *form,
	const Pint *room, LINE_ANSWER)
{
	get_line(AS_SET(*ws, *index, *form), *color_room, *room, error, type, width, COLOR, shading,
		 approximation, line_count, lines);
}

FORTRAN(pqpplp, const Pint *ws_type, const Pint *index, const Pint *color_room, const Pint *room,
	LINE_ANSWER)
{
	get_line(PREDEFINED(*ws_type, *index), *color_room, *room, error, type, width, COLOR,
		 shading, approximation, line_count, lines);
}

static Pint set_reflectance(struct station *station, Pint index, Pint model, Pint type,
			    const char *lines, Pint line_count)
{
	struct entry entry = interior_so_far(station, index);
	struct reflectance_record given;
	Pint error = reflectance_unpack(type, lines, line_count, &given);

	if (error)
		return error;
	entry.interior.refl_props = entry.interior.back_refl_props = given.properties;
	entry.interior.refl_eqn = entry.interior.back_refl_eqn = model;
	return table_set(station, TABLE_INTERIOR, &entry);
}

FORTRAN(psrfr, const Pint *ws, const Pint *index, const Pint *model, const Pint *type,
	const Pint *line_count, const char *lines)
{
	STATION_CALL(Pfn_set_int_rep_plus, *ws,
		     set_reflectance(station, *index, *model, *type, lines, *line_count));
}

static Pint pack_reflectance(struct table_query query, Pint room, Pint *model, Pint *type,
			     Pint *line_count, char *lines)
{
	struct entry entry;
	Pint error = table_get(query, TABLE_INTERIOR, &entry);

	if (error)
		return error;
	*model = entry.interior.refl_eqn;
	*type = SIMPLE_REFLECTANCE;
	return reflectance_pack(&entry.interior.refl_props, room, line_count, lines);
}

FORTRAN(pqrfr, const Pint *ws, const Pint *index, const Pinq_type *form, const Pint *room,
	Pint *error, Pint *model, Pint *type, Pint *line_count, char *lines)
{
	TABLE_INQUIRY(error, pack_reflectance(AS_SET(*ws, *index, *form), *room, model, type,
					      line_count, lines));
}

FORTRAN(pqprfr, const Pint *ws_type, const Pint *index, const Pint *room, Pint *error, Pint *model,
	Pint *type, Pint *line_count, char *lines)
{
	TABLE_INQUIRY(error, pack_reflectance(PREDEFINED(*ws_type, *index), *room, model, type,
					      line_count, lines));
}
