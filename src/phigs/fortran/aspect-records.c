#include "phigs/fortran/aspect-records.h"

#include <string.h>

#include "phigs/color.h"

/* Ambient, diffuse, specular and the exponent. Any transparency and the components follow. */
#define COEFFICIENTS 4

static Pint read_reflectance(const struct data_record *record,
			     struct reflectance_record *reflectance)
{
	const Pint *ints = record->ints;
	const Pfloat *reals = record->reals;

	if (record->int_count < 2 || (ints[0] == PINDIRECT && record->int_count < 3))
		return PE_BAD_DATA;

	Pint components = ints[0] == PINDIRECT ? 0 : ints[1];

	if (components < (is_color_model(ints[0]) ? 3 : 0) ||
	    components > record->real_count - COEFFICIENTS)
		return PE_BAD_DATA;

	Pint before = record->real_count - components;
	Pgcolr color = gcolr_from_parts(ints[0], ints + 2, reals + before);

	*reflectance = (struct reflectance_record){
		{ reals[0], reals[1], reals[2], color, reals[3] },
		before > COEFFICIENTS,
		reals[before - 1],
	};
	return before > COEFFICIENTS + 1 ? PE_BAD_DATA : 0;
}

Pint reflectance_unpack(Pint type, const char *lines, Pint line_count,
			struct reflectance_record *reflectance)
{
	struct data_record record;
	Pint error = data_record_unpack(lines, line_count, &record);

	if (!error)
		error = type == SIMPLE_REFLECTANCE ? read_reflectance(&record, reflectance)
						   : PE_BAD_DATA;
	data_record_finish(&record);
	return error;
}

Pint reflectance_pack(const Prefl_props *properties, Pint room, Pint *line_count, char *lines)
{
	const Pgcolr *color = &properties->specular_colr;
	Pint components = color->type == PINDIRECT ? 0 : 3;
	Pint ints[] = { color->type, components, color->val.ind };
	Pfloat reals[COEFFICIENTS + 3] = { properties->ambient_coef, properties->diffuse_coef,
					   properties->specular_coef, properties->specular_exp };
	struct data_record record = { components ? 2 : 3, COEFFICIENTS + components, .ints = ints,
				      .reals = reals };

	memcpy(reals + COEFFICIENTS, &color->val.general, sizeof(color->val.general));
	return data_record_pack(&record, room, line_count, lines);
}

Pfloat approximation_value(const struct data_record *record, Pint index, Pfloat otherwise)
{
	if (record->int_count > 0)
		return (Pfloat)record->ints[MIN(index, record->int_count - 1)];
	return record->real_count > 0 ? record->reals[MIN(index, record->real_count - 1)]
				      : otherwise;
}
