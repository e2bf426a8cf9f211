/* Pipes: elements that are drawn over the posted structures until the next redrawing. */
#include "phigs/station/station.h"

static struct station *piped_station;

static Pint draw_element(const struct element *element)
{
	int64_t id = piped_station->pipes.items[piped_station->pipes.count - 1];

	structure_append(store_open(phigs.store, id), element);
	return 0;
}

static void start_drawing(struct station *station)
{
	int64_t id = structure_id(store_add(phigs.store));

	ARRAY_PUSH(&station->pipes, id);
	workstation_post(station->core, id, PIPE_PRIORITY);
	station_note_change(station);
	piped_station = station;
	phigs.pipe = draw_element;
}

static Pint open_pipe(struct station *station)
{
	if (piped_station || phigs.open_structure)
		return PE_NOT_STCL;
	start_drawing(station);
	return 0;
}

static Pint close_pipe(void)
{
	if (!piped_station)
		return PE_NOT_STOP;
	piped_station = NULL;
	phigs.pipe = NULL;
	return 0;
}

void station_drop_pipes(struct station *station)
{
	if (piped_station == station)
		close_pipe();
	while (station->pipes.count > 0) {
		int64_t id = station->pipes.items[--station->pipes.count];

		workstation_unpost(station->core, id);
		store_delete(phigs.store, id);
	}
	ARRAY_FINISH(&station->pipes);
}

void popen_pipe(Pint ws)
{
	STATION_CALL(Pfn_open_pipe, ws, open_pipe(station));
}

void pclose_pipe(void)
{
	PHIGS_CALL(Pfn_close_pipe, NEEDS_WORKSTATION, close_pipe());
}

/* Only structures can be drawn again, so what came down a pipe is gone. */
static Pint redraw(struct station *station, Pctrl_flag flag)
{
	bool was_piped = piped_station == station;

	if (flag != PFLAG_COND && flag != PFLAG_ALWAYS)
		return PE_ENUM_TYPE_INVAL;
	station_drop_pipes(station);
	if (was_piped)
		start_drawing(station);
	return station_update(station);
}

void predraw_all_structs(Pint ws, Pctrl_flag flag)
{
	STATION_CALL(Pfn_redraw_all_structs, ws, redraw(station, flag));
}
