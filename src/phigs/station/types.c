/* The kinds of workstation, and what the environment makes of them. */
#include "phigs/station/types.h"

#include <stdlib.h>

#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "scene/sampling.h"

#define DEFAULT_SIZE ((Pint_size){ 1024, 1024 })
#define DEFAULT_SAMPLES 4
#define MAX_SIDE 16384
#define FIRST_SPECIFIC_TYPE 1000000

Pint phigs_ws_type_x_tool = PWST_DISPLAY, phigs_ws_type_x_drawable = PWST_DISPLAY;

static const struct station_type types[] = {
	{ .number = PWST_DISPLAY },
	{ PWST_HEADLESS, .headless = true },
	{ PWST_DISPLAY_INDEXED, .starts_indexed = true },
};

static Pint_size display_size;

/* NULL if it is not set or is empty. */
static const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value && value[0] ? value : NULL;
}

const char *station_output_path(void)
{
	return variable("VITRINE_OUTPUT");
}

bool station_type_is_headless(const struct station_type *type)
{
	return type->headless || station_output_path() || variable("VITRINE_SIZE");
}

Pint station_check_display(void)
{
	if (workstation_display_possible())
		return 0;
	phigs_explain("no display is connected; set VITRINE_OUTPUT=out.png to draw to a file");
	return PE_NO_OPEN_WS;
}

static bool parse_size(const char *text, Pint_size *size)
{
	char *end = NULL;
	long width = strtol(text, &end, 10);
	long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;

	if (*end || MIN(width, height) < 1 || MAX(width, height) > MAX_SIDE)
		return false;
	*size = (Pint_size){ (Pint)width, (Pint)height };
	return true;
}

Pint station_type_size(const struct station_type *type, Pint_size *size)
{
	const char *text = variable("VITRINE_SIZE");

	if (type->station) {
		*size = type->station->size;
		return 0;
	}
	*size = station_type_is_headless(type) ? DEFAULT_SIZE : display_size;
	if (text && !parse_size(text, size)) {
		phigs_explain("VITRINE_SIZE is \"%s\", not a size from 1x1 to %dx%d", text,
			      MAX_SIDE, MAX_SIDE);
		return PE_WS_TYPE;
	}
	return size->size_x > 0 ? 0 : PE_WS_TYPE;
}

int station_samples(void)
{
	const char *text = variable("VITRINE_SAMPLES");
	char *end = NULL;

	if (!text)
		return DEFAULT_SAMPLES;

	long samples = strtol(text, &end, 10);

	if (!*end && samples == (int)samples && samples_are_valid((int)samples))
		return (int)samples;
	phigs_explain("VITRINE_SAMPLES is \"%s\", not 1, 2, 4, 8 or 16", text);
	return 0;
}

struct station_type station_type_specific(const struct station_type *generic)
{
	static Pint serial;

	serial = (serial + 1) % (INT_MAX - FIRST_SPECIFIC_TYPE);
	return (struct station_type){ FIRST_SPECIFIC_TYPE + serial,
				      station_type_is_headless(generic), generic->starts_indexed,
				      NULL };
}

void station_note_display_size(Pint_size size)
{
	display_size = size;
}

Pint station_type_lookup(Pint number, const struct station_type **type)
{
	if (!phigs.store)
		return PE_NOT_PHOP;
	for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
		if (types[i].number == number) {
			*type = &types[i];
			return 0;
		}
	}
	for (size_t i = 0; station_at(i); i++) {
		if (station_at(i)->type.number == number) {
			*type = &station_at(i)->type;
			return 0;
		}
	}
	return PE_BAD_WS_TYPE;
}

void pinq_list_avail_ws_types(Pint room, Pint start, Pint *error, Pint_list *list, Pint *total)
{
	struct list_window window = { room, start, total };
	Pint numbers[ARRAY_LENGTH(types)];

	for (size_t i = 0; i < ARRAY_LENGTH(types); i++)
		numbers[i] = types[i].number;
	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_ints(window, numbers, ARRAY_LENGTH(types), list));
}
