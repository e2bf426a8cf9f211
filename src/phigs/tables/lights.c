/* Tables of light sources, and their data records in FORTRAN. bundles-c.c has the C functions. */
#include "phigs/fortran/fortran.h"
#include "phigs/tables/entries.h"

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

	return FIRST_ERROR(entry_check_color(&entry->light.rec.ambient.colr),
			   check_finite(vec3_length(light.position) + vec3_length(light.direction) +
					fade + light.concentration),
			   check_range(light.spread, 0, (float)M_PI, PE_BAD_LTANGLE),
			   vec3_length(light.direction) > 0 && fade > 0 ? 0 : PE_BAD_DATA);
}

static void realize_light(const struct station *station, struct entry *entry)
{
	entry_realize_color(station, &entry->light.rec.ambient.colr);
}

static void publish_light(const struct station *station, const struct entry *entry, size_t place)
{
	struct light *light = &station->tables->lights[place];

	*light = light_shape(&entry->light);
	light->color = entry_look_up_color(station, &entry->light.rec.ambient.colr);
}

static const struct entry lights[] = {
	{ 1, .light = { PLIGHT_AMBIENT, .rec.ambient = { RGB(1, 1, 1) } } },
};

const struct table_info light_table = {
	.first_index = 1,
	.low_error = PE_LTSRC_INDX_LT_1,
	.length = LIGHT_COUNT - 1,
	.substitute = 1,
	PREDEFINES(lights),
	.check = check_light,
	.realize = realize_light,
	.publish = publish_light,
};

/*
 * A light's record has two integers: the colour's type, and its index or its number of components.
 * The reals are those that follow the colour in C, this many of them, and then the components.
 */
static const Pint light_reals[] = {
	[PLIGHT_DIRECTIONAL] = 3, [PLIGHT_POSITIONAL] = 5, [PLIGHT_SPOT] = 10
};

static Pint gather_light(const struct data_record *record, Plight_src_bundle *light)
{
	Pint shape = light_reals[light->type], count = record->real_count - shape;

	if (record->int_count < 2 || count < 0)
		return PE_BAD_DATA;
	if (shape > 0)
		memcpy((char *)&light->rec + sizeof(Pgcolr), record->reals,
		       (size_t)shape * sizeof(Pfloat));
	light->rec.ambient.colr = entry_gather_color(&record->ints[0], &record->ints[1], &count,
						     count > 0 ? record->reals + shape : NULL);
	return 0;
}

static Pint set_light(struct station *station, struct entry entry, const char *lines,
		      Pint line_count)
{
	if (entry.light.type < PLIGHT_AMBIENT || entry.light.type > PLIGHT_SPOT)
		return PE_BAD_LTSRCTYPE;

	struct data_record record;
	Pint error = data_record_unpack(lines, line_count, &record);

	if (error)
		return error;
	error = gather_light(&record, &entry.light);
	data_record_finish(&record);
	return error ? error : table_set(station, TABLE_LIGHT, &entry);
}

FORTRAN(pslsr, const Pint *ws, const Pint *index, const Pint *type, const Pint *line_count,
	const char *lines)
{
	STATION_CALL(Pfn_set_light_src_rep, *ws,
		     set_light(station, (struct entry){ *index, .light.type = *type }, lines,
			       *line_count));
}

static Pint pack_light(struct table_query query, Pint room, Pint *type, Pint *line_count,
		       char *lines)
{
	struct entry entry;
	Pint error = table_get(query, TABLE_LIGHT, &entry);

	if (error)
		return error;

	Pint shape = light_reals[entry.light.type], ints[2], count = 0;
	Pfloat reals[13];

	*type = entry.light.type;
	memcpy(reals, (const char *)&entry.light.rec + sizeof(Pgcolr),
	       (size_t)shape * sizeof(Pfloat));
	entry_spread_color(&entry.light.rec.ambient.colr, 3, &ints[0], &ints[1], &count,
			   reals + shape);
	ints[1] += count;
	return data_record_pack(
		&(struct data_record){ 2, shape + count, .ints = ints, .reals = reals }, room,
		line_count, lines);
}

FORTRAN(pqlsr, const Pint *ws, const Pint *index, const Pinq_type *form, const Pint *room,
	Pint *error, Pint *type, Pint *line_count, char *lines)
{
	TABLE_INQUIRY(error,
		      pack_light(AS_SET(*ws, *index, *form), *room, type, line_count, lines));
}

FORTRAN(pqplsr, const Pint *ws_type, const Pint *index, const Pint *room, Pint *error, Pint *type,
	Pint *line_count, char *lines)
{
	TABLE_INQUIRY(error,
		      pack_light(PREDEFINED(*ws_type, *index), *room, type, line_count, lines));
}
