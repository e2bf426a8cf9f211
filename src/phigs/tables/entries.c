#include "phigs/tables/entries.h"

Pint entry_check_components(const Pgcolr *color, Pint error)
{
	return FIRST_ERROR(check_range(color->val.general.x, 0, 1, error),
			   check_range(color->val.general.y, 0, 1, error),
			   check_range(color->val.general.z, 0, 1, error));
}

Pint entry_check_color(const Pgcolr *color)
{
	if (color->type == PINDIRECT)
		return color->val.ind < 0 ? PE_COLR_IND_LT_0 : 0;
	return is_color_model(color->type) ? entry_check_components(color, PE_BAD_COLR_RANGE)
					   : PE_BAD_COLR_MODEL;
}

void entry_realize_color(const struct station *station, Pgcolr *color)
{
	if (color->type == PINDIRECT)
		color->val.ind = table_realize_index(station, TABLE_COLOR, color->val.ind);
}

struct rgba entry_look_up_color(const struct station *station, const Pgcolr *color)
{
	if (color->type != PINDIRECT)
		return color_from_gcolr(color).direct;
	return station->tables->attributes
		.colors[table_realize_index(station, TABLE_COLOR, color->val.ind)];
}

static Pgcolr cell_color(Pint type, const Pcoval *cell)
{
	const Prgb *direct = &cell->direct.rgb;

	return type == PINDIRECT ? indexed_color(cell->ind)
				 : (Pgcolr){ type, .val.general = { direct->red, direct->green,
								    direct->blue } };
}

Pint entry_check_cells(const struct entry *entry, Pint type)
{
	Pint error = entry->cells ? 0 : PE_NULL_POINTER;

	for (size_t i = 0; i < entry->cell_count && !error; i++) {
		Pgcolr color = cell_color(type, &entry->cells[i]);

		error = entry_check_color(&color);
	}
	return error;
}

Pgcolr entry_gather_color(const Pint *model, const Pint *color_index, const Pint *count,
			  const Pfloat *components)
{
	static const Pfloat out_of_range[3] = { -1 };

	return gcolr_from_parts(*model, color_index,
				*model != PINDIRECT && *count < 3 ? out_of_range : components);
}

Pint entry_spread_color(const Pgcolr *color, Pint room, Pint *model, Pint *color_index, Pint *count,
			Pfloat *components)
{
	*model = color->type;
	*color_index = *model == PINDIRECT ? color->val.ind : 0;
	*count = *model == PINDIRECT ? 0 : 3;
	if (*count > room)
		return PE_FTN_2001;
	if (*count > 0)
		memcpy(components, &color->val.general, sizeof(color->val.general));
	return 0;
}
