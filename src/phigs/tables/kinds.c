/* Each kind of representation: its predefined entries, its errors, and what the core makes of it.
 */
#include <math.h>

#include "geom/text.h"
#include "phigs/aspects.h"
#include "phigs/tables/tables.h"

#define FIRST_ERROR(...)                           \
	first_error((const Pint[]){ __VA_ARGS__ }, \
		    sizeof((const Pint[]){ __VA_ARGS__ }) / sizeof(Pint))

static Pint first_error(const Pint *errors, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (errors[i])
			return errors[i];
	}
	return 0;
}

/* A NaN is in no range. */
static Pint in_range(double value, double low, double high, Pint error)
{
	return value >= low && value <= high ? 0 : error;
}

static Pint all_finite(double sum)
{
	return isfinite(sum) ? 0 : PE_NOT_FINITE;
}

static Pint check_components(const Pgcolr *color, Pint error)
{
	return FIRST_ERROR(in_range(color->val.general.x, 0, 1, error),
			   in_range(color->val.general.y, 0, 1, error),
			   in_range(color->val.general.z, 0, 1, error));
}

static Pint check_color(const Pgcolr *color)
{
	if (color->type == PINDIRECT)
		return color->val.ind < 0 ? PE_COLR_IND_LT_0 : 0;
	return is_color_model(color->type) ? check_components(color, PE_BAD_COLR_RANGE)
					   : PE_BAD_COLR_MODEL;
}

static void realize_color(const struct station *station, Pgcolr *color)
{
	if (color->type == PINDIRECT)
		color->val.ind = table_realize_index(station, TABLE_COLOR, color->val.ind);
}

static struct rgba look_up(const struct station *station, const Pgcolr *color)
{
	if (color->type != PINDIRECT)
		return color_from_gcolr(color).direct;
	return station->tables->attributes
		.colors[table_realize_index(station, TABLE_COLOR, color->val.ind)];
}

static struct aspects *bundle(const struct station *station, enum bundle_kind kind, size_t place)
{
	return &station->tables->attributes.bundles[kind][place];
}

static Pint check_line(const struct entry *entry)
{
	const Pline_bundle_plus *line = &entry->line;

	return FIRST_ERROR(in_range(line->type, PLINE_SOLID, PLINE_DASH_DOT, PE_BAD_LINETYPE),
			   check_color(&line->colr),
			   in_range(line->shad_meth, PSD_NONE, PSD_COLOUR, PE_BAD_LINE_SHADE),
			   all_finite((double)line->width + line->approx_val));
}

static void realize_line(const struct station *station, struct entry *entry)
{
	entry->line.width = aspect_line_width(entry->line.width) / NOMINAL_LINE_WIDTH;
	realize_color(station, &entry->line.colr);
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

	return FIRST_ERROR(in_range(marker->type, PMARKER_DOT, PMARKER_CROSS, PE_BAD_MARKER_TYPE),
			   check_color(&marker->colr), all_finite(marker->size));
}

static void realize_marker(const struct station *station, struct entry *entry)
{
	entry->marker.size = aspect_marker_size(entry->marker.size) / NOMINAL_MARKER_SIZE;
	realize_color(station, &entry->marker.colr);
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

	return FIRST_ERROR(in_range(text->prec, PPREC_STRING, PPREC_STROKE, PE_ENUM_TYPE_INVAL),
			   text_font_exists(text->font) ? 0 : PE_BAD_FONT, check_color(&text->colr),
			   all_finite((double)text->char_expan + text->char_space));
}

static void realize_text(const struct station *station, struct entry *entry)
{
	entry->text.char_expan = fabsf(entry->text.char_expan);
	realize_color(station, &entry->text.colr);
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

	return FIRST_ERROR(in_range(edge->flag, PEDGE_OFF, PEDGE_ON, PE_ENUM_TYPE_INVAL),
			   in_range(edge->type, PLINE_SOLID, PLINE_DASH_DOT, PE_BAD_EDGETYPE),
			   check_color(&edge->colr), all_finite(edge->width));
}

static void realize_edge(const struct station *station, struct entry *entry)
{
	entry->edge.width = aspect_line_width(entry->edge.width) / NOMINAL_LINE_WIDTH;
	realize_color(station, &entry->edge.colr);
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
		in_range(face.style, PSTYLE_HOLLOW, PSTYLE_EMPTY, PE_ENUM_TYPE_INVAL),
		face.style == PSTYLE_PAT && face.style_index < 1 ? PE_PAT_IND_LT_1 : 0,
		check_color(&face.color), check_color(&properties->specular_colr),
		in_range(face.shading, PSD_NONE, PSD_NORMAL, PE_BAD_INT_SHADE),
		in_range(face.reflectance, PREFL_NONE, PREFL_AMB_DIFF_SPEC, PE_BAD_REF_EQN),
		all_finite((double)properties->ambient_coef + properties->diffuse_coef +
			   properties->specular_coef + properties->specular_exp));
}

static Pint check_interior(const struct entry *entry)
{
	const Pint_bundle_plus *interior = &entry->interior;

	return FIRST_ERROR(check_face(face_of(interior, false)),
			   check_face(face_of(interior, true)),
			   all_finite((double)interior->approx_val[0] + interior->approx_val[1]));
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
	realize_color(station, &interior->colr);
	realize_color(station, &interior->back_colr);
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

static Pgcolr cell_color(Pint type, const Pcoval *cell)
{
	const Prgb *direct = &cell->direct.rgb;

	return type == PINDIRECT ? indexed_color(cell->ind)
				 : (Pgcolr){ type, .val.general = { direct->red, direct->green,
								    direct->blue } };
}

static Pint check_cells(const struct entry *entry, Pint type)
{
	Pint error = entry->cells ? 0 : PE_NULL_POINTER;

	for (size_t i = 0; i < entry->cell_count && !error; i++) {
		Pgcolr color = cell_color(type, &entry->cells[i]);

		error = check_color(&color);
	}
	return error;
}

static struct rgba8 cell_bytes(Pint model, const Pcoval *cell)
{
	Pgcolr given = cell_color(model, cell);
	struct rgba color = color_from_gcolr(&given).direct;

	return (struct rgba8){ level_to_byte(color.r), level_to_byte(color.g),
			       level_to_byte(color.b), 255 };
}

static Pint check_pattern(const struct entry *entry)
{
	Pint_size size = entry->pattern.size;

	if (size.size_x < 1 || size.size_y < 1)
		return PE_BAD_PAT_DIM;
	if (size.size_x > PATTERN_MAX_SIDE || size.size_y > PATTERN_MAX_SIDE) {
		phigs_explain("a pattern can have up to %d cells a side", PATTERN_MAX_SIDE);
		return PE_MAX_BUN;
	}
	return check_cells(entry, entry->pattern.type);
}

static void publish_pattern(const struct station *station, const struct entry *entry, size_t place)
{
	struct pattern *pattern = &station->tables->patterns[place];

	pattern->width = entry->pattern.size.size_x;
	pattern->height = entry->pattern.size.size_y;
	pattern->is_direct = entry->pattern.type != PINDIRECT;
	for (size_t i = 0; i < entry->cell_count; i++) {
		if (pattern->is_direct)
			pattern->cells[i].color = cell_bytes(entry->pattern.type, &entry->cells[i]);
		else
			pattern->cells[i].index = entry->cells[i].ind;
	}
}

static Pint check_table_color(const struct entry *entry)
{
	return check_components(&entry->color, PE_BAD_COLR);
}

static void realize_table_color(const struct station *station, struct entry *entry)
{
	struct rgba color = look_up(station, &entry->color);

	entry->color = (Pgcolr){ PMODEL_RGB, .val.general = { color.r, color.g, color.b } };
}

/* Entries come in order, so those that are defined then replace the copies of colour 1. */
static void publish_table_color(const struct station *station, const struct entry *entry,
				size_t place)
{
	struct rgba color = look_up(station, &entry->color);
	size_t end = place == 1 ? COLOR_COUNT : place + 1;

	for (size_t i = place; i < end; i++)
		station->tables->attributes.colors[i] = color;
	if (place == 0)
		station->tables->background = color;
}

static struct vec3 from_point(Ppoint3 point)
{
	return (struct vec3){ point.x, point.y, point.z };
}

static struct vec3 from_vector(Pvec3 vector)
{
	return (struct vec3){ vector.delta_x, vector.delta_y, vector.delta_z };
}

/* What its type does not use keeps values that pass every check. */
static struct light light_shape(const Plight_src_bundle *given)
{
	const Ppos_light_src_rec *point = &given->rec.positional;
	const Pspot_light_src_rec *spot = &given->rec.spot;
	struct light light = { (enum light_type)given->type, .direction.z = -1,
			       .attenuation = { 1, 0 } };

	if (given->type == PLIGHT_DIRECTIONAL)
		light.direction = from_vector(given->rec.directional.dir);
	if (given->type == PLIGHT_POSITIONAL) {
		light.position = from_point(point->pos);
		light.attenuation[0] = point->coef[0];
		light.attenuation[1] = point->coef[1];
	}
	if (given->type == PLIGHT_SPOT)
		light = (struct light){ LIGHT_SPOT,
					.position = from_point(spot->pos),
					.direction = from_vector(spot->dir),
					.attenuation = { spot->coef[0], spot->coef[1] },
					.concentration = spot->exp,
					.spread = spot->angle };
	return light;
}

static Pint check_light(const struct entry *entry)
{
	if (entry->light.type < PLIGHT_AMBIENT || entry->light.type > PLIGHT_SPOT)
		return PE_BAD_LTSRCTYPE;

	struct light light = light_shape(&entry->light);
	double fade = light.attenuation[0] + light.attenuation[1];

	return FIRST_ERROR(check_color(&entry->light.rec.ambient.colr),
			   all_finite(vec3_length(light.position) + vec3_length(light.direction) +
				      fade + light.concentration),
			   in_range(light.spread, 0, (float)M_PI, PE_BAD_LTANGLE),
			   vec3_length(light.direction) > 0 && fade > 0 ? 0 : PE_BAD_DATA);
}

static void realize_light(const struct station *station, struct entry *entry)
{
	realize_color(station, &entry->light.rec.ambient.colr);
}

static void publish_light(const struct station *station, const struct entry *entry, size_t place)
{
	struct light *light = &station->tables->lights[place];

	*light = light_shape(&entry->light);
	light->color = look_up(station, &entry->light.rec.ambient.colr);
}

static Pint check_depth_cue(const struct entry *entry)
{
	const Pdcue_bundle *cue = &entry->depth_cue;

	return FIRST_ERROR(in_range(cue->mode, PSUPPRESSED, PALLOWED, PE_ENUM_TYPE_INVAL),
			   all_finite((double)cue->ref_planes[0] + cue->ref_planes[1]),
			   cue->ref_planes[0] <= cue->ref_planes[1] ? 0 : PE_BAD_REF_PLANES,
			   in_range(cue->scaling[0], 0, 1, PE_BAD_DATA),
			   in_range(cue->scaling[1], 0, 1, PE_BAD_DATA), check_color(&cue->colr));
}

static void realize_depth_cue(const struct station *station, struct entry *entry)
{
	realize_color(station, &entry->depth_cue.colr);
}

static void publish_depth_cue(const struct station *station, const struct entry *entry,
			      size_t place)
{
	const Pdcue_bundle *cue = &entry->depth_cue;

	station->tables->depth_cues[place] = (struct depth_cue){
		.enabled = cue->mode == PALLOWED,
		.back_z = cue->ref_planes[0],
		.front_z = cue->ref_planes[1],
		.back_scale = cue->scaling[0],
		.front_scale = cue->scaling[1],
		.color = look_up(station, &cue->colr),
	};
}

static Pint check_mapping(const struct entry *entry)
{
	const struct mapping *mapping = &entry->mapping;
	double weight = (double)mapping->weights[0] + mapping->weights[1] + mapping->weights[2];

	if (mapping->method != PCOLR_MAP_PSEUDO)
		return mapping->method == PCOLR_MAP_TRUE ? 0 : PE_BAD_COLRMAP_METHOD;
	if (!is_color_model(mapping->model))
		return PE_BAD_COLR_MODEL;
	if (entry->cell_count == 0 || !isfinite(weight) || weight <= 0)
		return PE_BAD_DATA;
	return entry->cell_count > COLOR_MAPPING_MAX_COLORS ? PE_BAD_COLRMAP_RANGE
							    : check_cells(entry, mapping->model);
}

static void publish_mapping(const struct station *station, const struct entry *entry, size_t place)
{
	struct color_mapping *mapping = &station->tables->color_mappings[place];
	const Pfloat *weights = entry->mapping.weights;

	mapping->color_count = (int32_t)entry->cell_count;
	mapping->weights = (struct vec3f){ weights[0], weights[1], weights[2] };
	for (size_t i = 0; i < entry->cell_count; i++)
		mapping->colors[i] = cell_bytes(entry->mapping.model, &entry->cells[i]);
}

/* clang-format off */
#define INDEX(n) { PINDIRECT, .val.ind = (n) }
#define RGB(r, g, b) { PMODEL_RGB, .val.general = { r, g, b } }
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
static const Pcoval checkerboard[] = { { 1 }, { 0 }, { 0 }, { 1 } };
static const struct entry patterns[] = {
	{ 1, .pattern = { { 2, 2 }, PINDIRECT }, checkerboard, ARRAY_LENGTH(checkerboard) },
};
static const struct entry colors[] = {
	{ 0, .color = RGB(0, 0, 0) }, { 1, .color = RGB(1, 1, 1) },
	{ 2, .color = RGB(1, 0, 0) }, { 3, .color = RGB(0, 1, 0) },
	{ 4, .color = RGB(0, 0, 1) }, { 5, .color = RGB(1, 1, 0) },
	{ 6, .color = RGB(0, 1, 1) }, { 7, .color = RGB(1, 0, 1) },
};
static const struct entry lights[] = {
	{ 1, .light = { PLIGHT_AMBIENT, .rec.ambient = { RGB(1, 1, 1) } } },
};
static const struct entry depth_cues[] = {
	{ 0, .depth_cue = { PSUPPRESSED, { 0, 1 }, { 1, 1 }, INDEX(0) } },
	{ 1, .depth_cue = { PALLOWED, { 0, 1 }, { 0, 1 }, INDEX(0) } },
};
static const struct entry mappings[] = { { 0, .mapping.method = PCOLR_MAP_TRUE } };

#define ENTRIES(array) array, ARRAY_LENGTH(array)
#define BUNDLES(array, name) \
	{ 1, 1, PE_BUN_IND_LT_1, PE_BUN_IND_LT_1, BUNDLE_COUNT - 1, 1, ENTRIES(array), \
	  check_##name, realize_##name, publish_##name }

const struct table_info table_infos[TABLE_KIND_COUNT] = {
	[TABLE_INTERIOR] = BUNDLES(interiors, interior),
	[TABLE_EDGE] = BUNDLES(edges, edge),
	[TABLE_LINE] = BUNDLES(lines, line),
	[TABLE_MARKER] = BUNDLES(markers, marker),
	[TABLE_TEXT] = BUNDLES(texts, text),
	[TABLE_PATTERN] = { 1, 1, PE_PAT_IND_LT_1, PE_PAT_IND_LT_1, PATTERN_COUNT - 1, 1,
		ENTRIES(patterns), check_pattern, NULL, publish_pattern },
	[TABLE_COLOR] = { 0, 0, PE_COLR_IND_LT_0, PE_COLR_IND_LT_0, COLOR_COUNT, 1,
		ENTRIES(colors), check_table_color, realize_table_color, publish_table_color },
	[TABLE_LIGHT] = { 1, 1, PE_LTSRC_INDX_LT_1, PE_LTSRC_INDX_LT_1, LIGHT_COUNT - 1, 1,
		ENTRIES(lights), check_light, realize_light, publish_light },
	[TABLE_DEPTH_CUE] = { 0, 1, PE_DCUE_INDX_LT_0, PE_DCUE_INDX_LT_1, DEPTH_CUE_COUNT, 0,
		ENTRIES(depth_cues), check_depth_cue, realize_depth_cue, publish_depth_cue },
	[TABLE_MAPPING] = { 0, 0, PE_COLRMAP_INDX_LT_0, PE_COLRMAP_INDX_LT_0, COLOR_MAPPING_COUNT, 0,
		ENTRIES(mappings), check_mapping, NULL, publish_mapping },
};
/* clang-format on */
