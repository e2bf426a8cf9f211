/* Messages and escapes. */
#include "base/log.h"
#include "phigs/fortran/fortran.h"
#include "phigs/station/station.h"

static Pint send_message(const struct station *station, const char *message)
{
	if (!message)
		return PE_NULL_POINTER;
	log_message("workstation %d: %s", station->id, message);
	return 0;
}

void pmessage(Pint ws, const char *message)
{
	STATION_CALL(Pfn_message, ws, send_message(station, message));
}

FORTRAN(pmsg, const Pint *ws, const char *chars, size_t length)
{
	char *message = fortran_string(chars, length);

	pmessage(*ws, message);
	free(message);
}

FORTRAN(pmsgs, const Pint *ws, const Pint *used, const char *chars, size_t length)
{
	pmsg_(ws, chars, fortran_used(*used, length));
}

static Pint set_environment(struct station *station, Pint environment)
{
	if (environment != PCOLR_ENV_INDEXED && environment != PCOLR_ENV_DIRECT)
		return PE_BAD_ESCAPE_DATA;
	station->tables->attributes.indexed_environment = environment == PCOLR_ENV_INDEXED;
	station_note_change(station);
	return 0;
}

void pescape_u250(Pint ws, Pint environment)
{
	STATION_CALL(Pfn_escape, ws, set_environment(station, environment));
}

static Pint refusal_of(Pint function, Pint error)
{
	return function == PUESC_COLR_ENV || function == PUESC_SAVE_PICTURE ? error
									    : PE_ESCAPE_NOT_AVAIL;
}

void pescape(Pint function, const Pescape_in_data *in, Pstore store, Pescape_out_data **out)
{
	(void)store;
	if (out)
		*out = NULL;
	if (in && function == PUESC_COLR_ENV)
		pescape_u250(in->escape_in_u250.ws_id, in->escape_in_u250.environment);
	else if (in && function == PUESC_SAVE_PICTURE && in->escape_in_u251.path)
		STATION_CALL(Pfn_escape, in->escape_in_u251.ws_id,
			     station_save(station, in->escape_in_u251.path));
	else
		PHIGS_CALL(Pfn_escape, NEEDS_OPEN, refusal_of(function, PE_NULL_POINTER));
}

/* The integers are the workstation and any environment. A path is the one string. */
FORTRAN(pesc, const Pint *function, const Pint *line_count, const char *lines, const Pint *room,
	Pint *out_line_count)
{
	struct data_record record = { 0 };
	Pint error = data_record_unpack(lines, *line_count, &record);

	(void)room;
	*out_line_count = 0;
	if (error) {
		PHIGS_CALL(Pfn_escape, NEEDS_OPEN, refusal_of(*function, error));
		return;
	}
	if (*function == PUESC_COLR_ENV && record.int_count == 2)
		pescape_u250(record.ints[0], record.ints[1]);
	else if (*function == PUESC_SAVE_PICTURE && record.int_count == 1 &&
		 record.string_count == 1)
		STATION_CALL(Pfn_escape, record.ints[0], station_save(station, record.strings[0]));
	else
		PHIGS_CALL(Pfn_escape, NEEDS_OPEN, refusal_of(*function, PE_BAD_ESCAPE_DATA));
	data_record_finish(&record);
}
