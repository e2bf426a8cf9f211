/* General colours, and reflectance properties, which end with one. */
#include "phigs/aspects.h"
#include "phigs/attributes/attributes.h"
#include "phigs/fortran/aspect-records.h"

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

/* How many reals come before the colour's; negative if there is no colour. */
static int64_t reals_before_color(const struct fields *fields)
{
	if (fields->int_count < 2 || fields->int_count != (fields->ints[0] == PINDIRECT ? 3 : 2) ||
	    fields->ints[1] != (is_color_model(fields->ints[0]) ? 3 : 0))
		return -1;
	return (int64_t)fields->real_count - fields->ints[1];
}

static Pgcolr color_of(const struct fields *fields)
{
	return gcolr_from_parts(fields->ints[0], fields->ints + 2,
				fields->reals + reals_before_color(fields));
}

static Pint check_color(const struct element_kind *kind, const struct fields *fields)
{
	(void)kind;
	return reals_before_color(fields) == 0 ? 0 : PE_BAD_CONTENT;
}

static void expand_color(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	Pgcolr color = color_of(&fields);

	EMIT(expansion, attribute_of(record)->target, color, color_from_gcolr(&color));
}

static void unpack_color(const struct element_kind *kind, const struct fields *fields, Pstore store,
			 Pelem_data *data)
{
	(void)kind, (void)store;
	data->colr = color_of(fields);
}

static Prefl_props properties_of(const struct fields *fields)
{
	const Pfloat *reals = fields->reals;

	return (Prefl_props){ reals[AT_AMBIENT], reals[AT_DIFFUSE], reals[AT_SPECULAR],
			      color_of(fields), reals[AT_EXPONENT] };
}

static Pint check_properties(const struct element_kind *kind, const struct fields *fields)
{
	int64_t count = reals_before_color(fields);

	(void)kind;
	return count == AT_TRANSPARENCY || count == AT_TRANSPARENCY + 1 ? 0 : PE_BAD_CONTENT;
}

static void expand_properties(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	Prefl_props properties = properties_of(&fields);
	struct material material = aspect_material(&properties);

	if (reals_before_color(&fields) > AT_TRANSPARENCY)
		material.opacity = 1 - CLAMP(fields.reals[AT_TRANSPARENCY], 0, 1);
	EMIT(expansion, attribute_of(record)->target, material, material);
}

static void unpack_properties(const struct element_kind *kind, const struct fields *fields,
			      Pstore store, Pelem_data *data)
{
	(void)kind, (void)store;
	data->props = properties_of(fields);
}

/* clang-format off */
#define COLOR_ROW(type, name, fortran, aspect) OWN(type, name, color, .target = ELEMENT_##aspect)

const struct element_kind color_kinds[] = {
	FOR_EACH_COLOR_ATTRIBUTE(COLOR_ROW)
	OWN(REFL_PROPS, set_refl_props, properties, .target = ELEMENT_MATERIAL)
	OWN(BACK_REFL_PROPS, set_back_refl_props, properties, .target = ELEMENT_BACK_MATERIAL)
	{ .check = NULL },
};
/* clang-format on */

static void draft_gcolr(struct draft *draft, const Pgcolr *color)
{
	if (!DRAFT_HAS(draft, color))
		return;

	Pint components = is_color_model(color->type) ? 3 : 0;

	draft_ints(draft, (Pint[]){ color->type, components }, 2);
	draft_ints(draft, &color->val.ind, color->type == PINDIRECT);
	draft_reals(draft, &color->val.general, components);
}

static void put_color(Pelem_type type, const Pgcolr *color)
{
	struct draft *draft = element_begin(type);

	draft_gcolr(draft, color);
	element_end(draft);
}

static void put_fortran_color(Pelem_type type, Pint color_type, Pint count, const Pint *index,
			      const Pfloat *components)
{
	if (is_color_model(color_type) && count < 3) {
		attribute_put_error(type, PE_FTN_2004);
		return;
	}

	Pgcolr color = gcolr_from_parts(color_type, index, components);

	put_color(type, &color);
}

#define COLOR_CALLS(type, name, fortran, ...)                                            \
	void p##name(const Pgcolr *color)                                                \
	{                                                                                \
		put_color(PELEM_##type, color);                                          \
	}                                                                                \
	FORTRAN(fortran, const Pint *color_type, const Pint *count, const Pint *index,   \
		const Pfloat *components)                                                \
	{                                                                                \
		put_fortran_color(PELEM_##type, *color_type, *count, index, components); \
	}

FOR_EACH_COLOR_ATTRIBUTE(COLOR_CALLS)

/* `transparency` may be NULL. */
static void put_properties(Pelem_type type, const Prefl_props *properties,
			   const Pfloat *transparency)
{
	struct draft *draft = element_begin(type);

	if (DRAFT_HAS(draft, properties)) {
		draft_reals(draft,
			    (Pfloat[]){ properties->ambient_coef, properties->diffuse_coef,
					properties->specular_coef, properties->specular_exp },
			    AT_TRANSPARENCY);
		draft_reals(draft, transparency, transparency != NULL);
		draft_gcolr(draft, &properties->specular_colr);
	}
	element_end(draft);
}

void pset_refl_props(const Prefl_props *properties)
{
	put_properties(PELEM_REFL_PROPS, properties, NULL);
}

void pset_back_refl_props(const Prefl_props *properties)
{
	put_properties(PELEM_BACK_REFL_PROPS, properties, NULL);
}

#define AREA_PROPERTIES(fortran, type)                                                            \
	FORTRAN(fortran, const Pfloat *ambient, const Pfloat *diffuse, const Pfloat *specular,    \
		const Pint *color_type, const Pint *index, const Pfloat *components,              \
		const Pfloat *exponent, const Pfloat *transparency)                               \
	{                                                                                         \
		Pgcolr color = gcolr_from_parts(*color_type, index, components);                  \
                                                                                                  \
		put_properties(type,                                                              \
			       &(Prefl_props){ *ambient, *diffuse, *specular, color, *exponent }, \
			       transparency);                                                     \
	}

AREA_PROPERTIES(psap, PELEM_REFL_PROPS)
AREA_PROPERTIES(psbap, PELEM_BACK_REFL_PROPS)

static void put_record(Pelem_type type, Pint variant, const char *lines, Pint line_count)
{
	struct reflectance_record given;
	Pint error = reflectance_unpack(variant, lines, line_count, &given);

	if (error)
		attribute_put_error(type, error);
	else
		put_properties(type, &given.properties,
			       given.has_transparency ? &given.transparency : NULL);
}

FORTRAN(psrfp, const Pint *variant, const Pint *line_count, const char *lines)
{
	put_record(PELEM_REFL_PROPS, *variant, lines, *line_count);
}

FORTRAN(psbrfp, const Pint *variant, const Pint *line_count, const char *lines)
{
	put_record(PELEM_BACK_REFL_PROPS, *variant, lines, *line_count);
}
