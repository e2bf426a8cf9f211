/* The five tables of bundles: their errors, their meaning to the core, and predefined entries. */
#include "geom/text.h"
#include "phigs/aspects.h"
#include "phigs/tables/entries.h"

static struct aspects *bundle(const struct station *station, enum bundle_kind kind, size_t place)
{
	return &station->tables->attributes.bundles[kind][place];
}

static Pint check_line(const struct entry *entry)
{
	const Pline_bundle_plus *line = &entry->line;

	return FIRST_ERROR(check_range(line->type, PLINE_SOLID, PLINE_DASH_DOT, PE_BAD_LINETYPE),
			   entry_check_color(&line->colr),
			   check_range(line->shad_meth, PSD_NONE, PSD_COLOUR, PE_BAD_LINE_SHADE),
			   check_finite((double)line->width + line->approx_val));
}

static void realize_line(const struct station *station, struct entry *entry)
{
	entry->line.width = aspect_line_width(entry->line.width) / NOMINAL_LINE_WIDTH;
	entry_realize_color(station, &entry->line.colr);
}

static void publish_line(const struct station *station, const struct entry *entry, size_t place)
{
	const Pline_bundle_plus *line = &entry->line;
	struct aspects *aspects = bundle(station, BUNDLE_LINE, place);

	aspects->line =
		(struct pen_aspects){ aspect_line_type(line->type), aspect_line_width(line->width),
				      color_from_gcolr(&line->colr) };
	aspects->line_shading = aspect_line_shading(line->shad_meth);
	aspects->curve_approximation =
		(struct approximation){ line->approx_type, line->approx_val, line->approx_val };
}

static Pint check_marker(const struct entry *entry)
{
	const Pmarker_bundle_plus *marker = &entry->marker;

	return FIRST_ERROR(
		check_range(marker->type, PMARKER_DOT, PMARKER_CROSS, PE_BAD_MARKER_TYPE),
		entry_check_color(&marker->colr), check_finite(marker->size));
}

static void realize_marker(const struct station *station, struct entry *entry)
{
	entry->marker.size = aspect_marker_size(entry->marker.size) / NOMINAL_MARKER_SIZE;
	entry_realize_color(station, &entry->marker.colr);
}

static void publish_marker(const struct station *station, const struct entry *entry, size_t place)
{
	const Pmarker_bundle_plus *marker = &entry->marker;

	bundle(station, BUNDLE_MARKER, place)->marker =
		(struct pen_aspects){ aspect_marker_type(marker->type),
				      aspect_marker_size(marker->size),
				      color_from_gcolr(&marker->colr) };
}

static Pint check_text(const struct entry *entry)
{
	const Ptext_bundle_plus *text = &entry->text;

	return FIRST_ERROR(check_range(text->prec, PPREC_STRING, PPREC_STROKE, PE_ENUM_TYPE_INVAL),
			   text_font_exists(text->font) ? 0 : PE_BAD_FONT,
			   entry_check_color(&text->colr),
			   check_finite((double)text->char_expan + text->char_space));
}

static void realize_text(const struct station *station, struct entry *entry)
{
	entry->text.char_expan = fabsf(entry->text.char_expan);
	entry_realize_color(station, &entry->text.colr);
}

static void publish_text(const struct station *station, const struct entry *entry, size_t place)
{
	const Ptext_bundle_plus *text = &entry->text;

	bundle(station, BUNDLE_TEXT, place)->text =
		(struct text_aspects){ text->font, (int32_t)text->prec, text->char_expan,
				       text->char_space, color_from_gcolr(&text->colr) };
}

static Pint check_edge(const struct entry *entry)
{
	const Pedge_bundle_plus *edge = &entry->edge;

	return FIRST_ERROR(check_range(edge->flag, PEDGE_OFF, PEDGE_ON, PE_ENUM_TYPE_INVAL),
			   check_range(edge->type, PLINE_SOLID, PLINE_DASH_DOT, PE_BAD_EDGETYPE),
			   entry_check_color(&edge->colr), check_finite(edge->width));
}

static void realize_edge(const struct station *station, struct entry *entry)
{
	entry->edge.width = aspect_line_width(entry->edge.width) / NOMINAL_LINE_WIDTH;
	entry_realize_color(station, &entry->edge.colr);
}

static void publish_edge(const struct station *station, const struct entry *entry, size_t place)
{
	const Pedge_bundle_plus *edge = &entry->edge;
	struct aspects *aspects = bundle(station, BUNDLE_EDGE, place);

	aspects->edges_visible = edge->flag == PEDGE_ON;
	aspects->edge =
		(struct pen_aspects){ aspect_line_type(edge->type), aspect_line_width(edge->width),
				      color_from_gcolr(&edge->colr) };
}

/* An interior bundle has these members for its front, then again for its back. */
struct face {
	Pint_style style;
	Pint style_index;
	Pgcolr color;
	Pint reflectance, shading;
	Prefl_props properties;
};

static struct face face_of(const Pint_bundle_plus *interior, bool back)
{
	struct face face;

	_Static_assert(sizeof(face) == offsetof(Pint_bundle_plus, back_style), "they must agree");
	memcpy(&face, (const char *)interior + (back ? sizeof(face) : 0), sizeof(face));
	return face;
}

static Pint check_face(struct face face)
{
	const Prefl_props *properties = &face.properties;

	return FIRST_ERROR(
		check_range(face.style, PSTYLE_HOLLOW, PSTYLE_EMPTY, PE_ENUM_TYPE_INVAL),
		face.style == PSTYLE_PAT && face.style_index < 1 ? PE_PAT_IND_LT_1 : 0,
		entry_check_color(&face.color), entry_check_color(&properties->specular_colr),
		check_range(face.shading, PSD_NONE, PSD_NORMAL, PE_BAD_INT_SHADE),
		check_range(face.reflectance, PREFL_NONE, PREFL_AMB_DIFF_SPEC, PE_BAD_REF_EQN),
		check_finite((double)properties->ambient_coef + properties->diffuse_coef +
			     properties->specular_coef + properties->specular_exp));
}

static Pint check_interior(const struct entry *entry)
{
	const Pint_bundle_plus *interior = &entry->interior;

	return FIRST_ERROR(check_face(face_of(interior, false)),
			   check_face(face_of(interior, true)),
			   check_finite((double)interior->approx_val[0] + interior->approx_val[1]));
}

static Pint realize_style_index(const struct station *station, Pint_style style, Pint index)
{
	if (style == PSTYLE_PAT)
		return table_realize_index(station, TABLE_PATTERN, index);
	return style == PSTYLE_HATCH && (index < 1 || index > HATCH_DIAGONAL_GRID) ? 1 : index;
}

static void realize_interior(const struct station *station, struct entry *entry)
{
	Pint_bundle_plus *interior = &entry->interior;

	interior->style_ind = realize_style_index(station, interior->style, interior->style_ind);
	interior->back_style_ind =
		realize_style_index(station, interior->back_style, interior->back_style_ind);
	entry_realize_color(station, &interior->colr);
	entry_realize_color(station, &interior->back_colr);
}

static struct face_aspects face_aspects(struct face face)
{
	return (struct face_aspects){
		aspect_style((Pint)face.style),	      face.style_index,
		color_from_gcolr(&face.color),	      aspect_shading(face.shading),
		aspect_reflectance(face.reflectance), aspect_material(&face.properties)
	};
}

static void publish_interior(const struct station *station, const struct entry *entry, size_t place)
{
	const Pint_bundle_plus *interior = &entry->interior;
	struct aspects *aspects = bundle(station, BUNDLE_INTERIOR, place);

	aspects->front = face_aspects(face_of(interior, false));
	aspects->back = face_aspects(face_of(interior, true));
	aspects->surface_approximation =
		(struct approximation){ interior->approx_type, interior->approx_val[0],
					interior->approx_val[1] };
}

/* clang-format off */
#define LINE(type, width) { type, width, INDEX(1), PSD_NONE, PCURV_WS_DEP, 1 }
#define FACE(style, index) style, index, INDEX(1), PREFL_NONE, PSD_NONE, { 1, 1, 1, RGB(1, 1, 1), 1 }
#define INTERIOR(style, index) { FACE(style, index), FACE(style, index), PSURF_WS_DEP, { 1, 1 } }

static const struct entry lines[] = {
	{ 1, .line = LINE(PLINE_SOLID, 1) },
	{ 2, .line = LINE(PLINE_DASH, 1) },
	{ 3, .line = LINE(PLINE_DOT, 1) },
	{ 4, .line = LINE(PLINE_DASH_DOT, 1) },
	{ 5, .line = LINE(PLINE_SOLID, 3) },
};
static const struct entry markers[] = {
	{ 1, .marker = { PMARKER_ASTERISK, 1, INDEX(1) } },
	{ 2, .marker = { PMARKER_PLUS, 1, INDEX(1) } },
	{ 3, .marker = { PMARKER_DOT, 1, INDEX(1) } },
	{ 4, .marker = { PMARKER_CIRCLE, 1, INDEX(1) } },
	{ 5, .marker = { PMARKER_CROSS, 1, INDEX(1) } },
};
static const struct entry texts[] = {
	{ 1, .text = { 1, PPREC_STROKE, 1, 0, INDEX(1) } },
	{ 2, .text = { 2, PPREC_STROKE, 1, 0, INDEX(1) } },
	{ 3, .text = { 1, PPREC_STROKE, 0.7F, 0, INDEX(1) } },
	{ 4, .text = { 1, PPREC_STROKE, 1.4F, 0, INDEX(1) } },
	{ 5, .text = { 1, PPREC_STROKE, 1, 0.4F, INDEX(1) } },
	{ 6, .text = { 2, PPREC_STROKE, 1, 0.4F, INDEX(1) } },
};
static const struct entry edges[] = {
	{ 1, .edge = { PEDGE_OFF, PLINE_SOLID, 1, INDEX(1) } },
	{ 2, .edge = { PEDGE_ON, PLINE_SOLID, 1, INDEX(1) } },
	{ 3, .edge = { PEDGE_ON, PLINE_DASH, 1, INDEX(1) } },
	{ 4, .edge = { PEDGE_ON, PLINE_DOT, 1, INDEX(1) } },
	{ 5, .edge = { PEDGE_ON, PLINE_DASH_DOT, 1, INDEX(1) } },
};
static const struct entry interiors[] = {
	{ 1, .interior = INTERIOR(PSTYLE_HOLLOW, 1) },
	{ 2, .interior = INTERIOR(PSTYLE_SOLID, 1) },
	{ 3, .interior = INTERIOR(PSTYLE_HATCH, HATCH_RISING) },
	{ 4, .interior = INTERIOR(PSTYLE_HATCH, HATCH_GRID) },
	{ 5, .interior = INTERIOR(PSTYLE_PAT, 1) },
};
/* clang-format on */

#define BUNDLE_TABLE(name)                       \
	const struct table_info name##_table = { \
		.first_index = 1,                \
		.low_error = PE_BUN_IND_LT_1,    \
		.length = BUNDLE_COUNT - 1,      \
		.substitute = 1,                 \
		PREDEFINES(name##s),             \
		.check = check_##name,           \
		.realize = realize_##name,       \
		.publish = publish_##name,       \
	}

BUNDLE_TABLE(line);
BUNDLE_TABLE(marker);
BUNDLE_TABLE(text);
BUNDLE_TABLE(edge);
BUNDLE_TABLE(interior);
