/* Colour tables, and the model that their colours are given in, in both bindings. */
#include "phigs/fortran/fortran.h"
#include "phigs/tables/entries.h"

static Pint check_color(const struct entry *entry)
{
	return entry_check_components(&entry->color, PE_BAD_COLR);
}

static void realize_color(const struct station *station, struct entry *entry)
{
	struct rgba color = entry_look_up_color(station, &entry->color);

	entry->color = (Pgcolr){ PMODEL_RGB, .val.general = { color.r, color.g, color.b } };
}

/* Entries come in order, so those that are defined then replace the copies of colour 1. */
static void publish_color(const struct station *station, const struct entry *entry, size_t place)
{
	struct rgba color = entry_look_up_color(station, &entry->color);
	size_t end = place == 1 ? COLOR_COUNT : place + 1;

	for (size_t i = place; i < end; i++)
		station->tables->attributes.colors[i] = color;
	if (place == 0)
		station->tables->background = color;
}

static const struct entry colors[] = {
	{ 0, .color = RGB(0, 0, 0) }, { 1, .color = RGB(1, 1, 1) }, { 2, .color = RGB(1, 0, 0) },
	{ 3, .color = RGB(0, 1, 0) }, { 4, .color = RGB(0, 0, 1) }, { 5, .color = RGB(1, 1, 0) },
	{ 6, .color = RGB(0, 1, 1) }, { 7, .color = RGB(1, 0, 1) },
};

const struct table_info color_table = {
	.first_index = 0,
	.low_error = PE_COLR_IND_LT_0,
	.length = COLOR_COUNT,
	.substitute = 1,
	PREDEFINES(colors),
	.check = check_color,
	.realize = realize_color,
	.publish = publish_color,
};

static Pint set_model(struct station *station, Pint model)
{
	if (!is_color_model(model))
		return PE_BAD_COLR_MODEL;
	station->color_model = model;
	return 0;
}

void pset_colr_model(Pint ws, Pint model)
{
	STATION_CALL(Pfn_set_colr_model, ws, set_model(station, model));
}

void pinq_colr_model(Pint ws, Pint *error, Pint *model)
{
	STATION_INQUIRY(error, ws, GIVE(model, station->color_model));
}

static Pint set_color(struct station *station, Pint index, const Pfloat *components)
{
	if (!components)
		return PE_NULL_POINTER;

	struct entry entry = { index, .color.type = station->color_model };

	memcpy(&entry.color.val.general, components, sizeof(entry.color.val.general));
	return table_set(station, TABLE_COLOR, &entry);
}

void pset_colr_rep(Pint ws, Pint index, const Pcolr_rep *color)
{
	STATION_CALL(Pfn_set_colr_rep, ws, set_color(station, index, (const Pfloat *)color));
}

FORTRAN(pscr, const Pint *ws, const Pint *index, const Pint *count, const Pfloat *components)
{
	STATION_CALL(Pfn_set_colr_rep, *ws,
		     *count < 3 ? PE_FTN_2004 : set_color(station, *index, components));
}

static Pint get_color(struct table_query query, Pint room, Pfloat *components)
{
	struct entry entry;
	Pint error = table_get(query, TABLE_COLOR, &entry);

	if (error)
		return error;
	if (!components)
		return PE_NULL_POINTER;
	if (room < 3)
		return room < 0 ? PE_FTN_2004 : PE_FTN_2001;

	Pint model = query.is_predefined ? PMODEL_RGB : station_find(query.id)->color_model;

	if (entry.color.type == model)
		memcpy(components, &entry.color.val.general, sizeof(entry.color.val.general));
	else
		rgba_to_model(color_from_gcolr(&entry.color).direct, model, components);
	return 0;
}

void pinq_colr_rep(Pint ws, Pint index, Pinq_type type, Pint *error, Pcolr_rep *color)
{
	TABLE_INQUIRY(error, get_color(AS_SET(ws, index, type), 3, (Pfloat *)color));
}

FORTRAN(pqcr, const Pint *ws, const Pint *index, const Pint *room, const Pinq_type *type,
	Pint *error, Pint *count, Pfloat *components)
{
	*count = 3;
	TABLE_INQUIRY(error, get_color(AS_SET(*ws, *index, *type), *room, components));
}

void pinq_pred_colr_rep(Pint ws_type, Pint index, Pint *error, Pcolr_rep *color)
{
	TABLE_INQUIRY(error, get_color(PREDEFINED(ws_type, index), 3, (Pfloat *)color));
}

FORTRAN(pqpcr, const Pint *ws_type, const Pint *index, const Pint *room, Pint *error, Pint *count,
	Pfloat *components)
{
	*count = 3;
	TABLE_INQUIRY(error, get_color(PREDEFINED(*ws_type, *index), *room, components));
}
