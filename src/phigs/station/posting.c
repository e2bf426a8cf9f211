/* The structures that are posted to a workstation. */
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/station/station.h"

static Pint post(struct station *station, Pint structure, double priority)
{
	if (!(priority >= 0 && priority <= 1))
		return PE_BAD_DISP_PRI;
	store_open(phigs.store, structure);
	workstation_post(station->core, structure, priority);
	station_note_change(station);
	return 0;
}

static Pint unpost(struct station *station, Pint structure)
{
	if (workstation_is_posted(station->core, structure)) {
		workstation_unpost(station->core, structure);
		station_note_change(station);
	}
	return 0;
}

/* Without the pipes, which come last. */
static size_t posting_count(const struct station *station)
{
	return workstation_posting_count(station->core) - station->pipes.count;
}

static Pint unpost_all(struct station *station)
{
	if (posting_count(station) == 0)
		return 0;
	workstation_unpost_all(station->core);
	for (size_t i = 0; i < station->pipes.count; i++)
		workstation_post(station->core, station->pipes.items[i], PIPE_PRIORITY);
	station_note_change(station);
	return 0;
}

bool stations_have_posted(Pint structure)
{
	for (size_t i = 0; station_at(i); i++) {
		if (workstation_is_posted(station_at(i)->core, structure))
			return true;
	}
	return false;
}

void stations_unpost(Pint structure)
{
	for (size_t i = 0; station_at(i); i++)
		unpost(station_at(i), structure);
}

static void change_posting(struct station *station, Pint from, Pint to)
{
	if (!workstation_is_posted(station->core, to))
		post(station, to, workstation_priority(station->core, from));
	unpost(station, from);
}

void stations_change_postings(Pint from, Pint to)
{
	for (size_t i = 0; station_at(i) && from != to; i++) {
		if (workstation_is_posted(station_at(i)->core, from))
			change_posting(station_at(i), from, to);
	}
}

void ppost_struct(Pint ws, Pint structure, Pfloat priority)
{
	STATION_CALL(Pfn_post_struct, ws, post(station, structure, priority));
}

void punpost_struct(Pint ws, Pint structure)
{
	STATION_CALL(Pfn_unpost_struct, ws, unpost(station, structure));
}

void punpost_all_structs(Pint ws)
{
	STATION_CALL(Pfn_unpost_all_structs, ws, unpost_all(station));
}

/* Gathers only the window, because FORTRAN asks for one at a time. */
static Pint answer_postings(const struct station *station, struct list_window window,
			    Pposted_struct_list *list)
{
	Pint error = list ? answer_window(window, posting_count(station), list->postings,
					  &list->num_postings)
			  : PE_NULL_POINTER;

	for (Pint i = 0; !error && i < list->num_postings; i++) {
		int64_t root = workstation_postings(station->core).roots[window.start + i];

		list->postings[i] =
			(Pposted_struct){ (Pint)root,
					  (Pfloat)workstation_priority(station->core, root) };
	}
	return error;
}

void pinq_posted_structs(Pint ws, Pint room, Pint start, Pint *error, Pposted_struct_list *list,
			 Pint *total)
{
	STATION_INQUIRY(error, ws,
			answer_postings(station, (struct list_window){ room, start, total }, list));
}

FORTRAN(pqpost, const Pint *ws, const Pint *n, Pint *error, Pint *total, Pint *structure,
	Pfloat *priority)
{
	Pposted_struct member = { 0 };

	pinq_posted_structs(*ws, FORTRAN_MEMBER(*n), error, &(Pposted_struct_list){ 0, &member },
			    total);
	*structure = member.id;
	*priority = member.disp_pri;
}

static Pint answer_stations(Pint structure, struct list_window window, Pint_list *list)
{
	Pint ids[MAX_OPEN_WORKSTATIONS];
	size_t count = 0;

	if (!store_find(phigs.store, structure))
		return PE_BAD_STRUCT;
	for (size_t i = 0; station_at(i); i++) {
		if (workstation_is_posted(station_at(i)->core, structure))
			ids[count++] = station_at(i)->id;
	}
	return answer_ints(window, ids, count, list);
}

void pinq_wss_posted(Pint structure, Pint room, Pint start, Pint *error, Pint_list *list,
		     Pint *total)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      answer_stations(structure, (struct list_window){ room, start, total }, list));
}
