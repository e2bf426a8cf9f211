/* Opening and closing workstations, and the list of those that are open. */
#include "phigs/station/station.h"

#include <time.h>
#include <unistd.h>

#include "base/png.h"
#include "output/console.h"
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/input/devices.h"
#include "phigs/station/types.h"
#include "phigs/tables/tables.h"

#define EXIT_PATIENCE_S 5

static struct station *stations[MAX_OPEN_WORKSTATIONS + 1]; /* Ends with NULL. */

static int callers_out;
static pthread_cond_t all_back = PTHREAD_COND_INITIALIZER;
static pid_t opener;

struct station *station_at(size_t position)
{
	return position < MAX_OPEN_WORKSTATIONS ? stations[position] : NULL;
}

struct station *station_find(Pint id)
{
	struct station **at = stations;

	while (*at && (*at)->id != id)
		at++;
	return *at;
}

Pint station_lookup(Pint id, struct station **station)
{
	*station = station_find(id);
	if (*station)
		return 0;
	return stations[0] ? PE_WS_NOT_OPEN : PE_NOT_WSOP;
}

void stations_step_out(void)
{
	callers_out++;
	pthread_mutex_unlock(&phigs.lock);
}

void stations_step_in(void)
{
	pthread_mutex_lock(&phigs.lock);
	if (--callers_out == 0)
		pthread_cond_broadcast(&all_back);
}

static void wait_for_callers(void)
{
	while (callers_out > 0)
		pthread_cond_wait(&all_back, &phigs.lock);
}

static void on_exit_call(void);

/*
 * Exit handlers run from the last registered back, and a graphics driver registers its own as it
 * first draws. Ours needs the driver, so it is registered again after that.
 */
static void watch_for_exit(void)
{
	opener = getpid();
	atexit(on_exit_call);
}

void stations_note_other_drawing(void)
{
	pthread_mutex_lock(&phigs.lock);
	if (stations[0] && opener == getpid())
		watch_for_exit();
	pthread_mutex_unlock(&phigs.lock);
}

Pint station_read(struct station *station, struct image *picture)
{
	bool is_first = !workstation_renderer_name(station->core)[0];
	struct error cause;

	stations_step_out();

	bool succeeded = workstation_read(station->core, picture, &cause);

	stations_step_in();
	if (is_first)
		watch_for_exit();
	return succeeded ? 0 : phigs_failure(PE_IO_ERROR_FROM_WS, &cause);
}

Pint station_save(struct station *station, const char *path)
{
	struct image picture = { 0 };
	struct error cause;
	Pint error = station_read(station, &picture);

	if (!error && !png_write(&picture, path, &cause))
		error = phigs_failure(PE_IO_ERROR_WRITE, &cause);
	free(picture.pixels);
	return error;
}

/* While one workstation has the name "out.png", number 7 gets "out-7.png". */
static char *choose_picture_path(Pint id)
{
	const char *path = station_output_path();
	bool is_taken = false;

	if (!path)
		return NULL;
	for (struct station **at = stations; *at; at++)
		is_taken |= (*at)->picture_path && strcmp((*at)->picture_path, path) == 0;
	if (!is_taken)
		return alloc_string(path);

	const char *dot = strrchr(path, '.');
	size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);

	return alloc_format("%.*s-%d%s", (int)stem, path, id, path + stem);
}

static Pint start_core(struct station *station)
{
	struct error cause;
	int samples = station_samples();

	if (samples == 0)
		return PE_NO_OPEN_WS;
	station->devices = devices_create();
	station->core = workstation_open(&(struct workstation_options){
		.store = phigs.store,
		.lock = &phigs.lock,
		.headless = station->type.headless,
		.on_demand = true,
		.keeps_size = true,
		.width = station->size.size_x,
		.height = station->size.size_y,
		.samples = samples,
		.input = devices_operator(station->devices),
	});
	stations_step_out();

	bool is_ready =
		workstation_wait_ready(station->core, &cause) &&
		(station->type.headless || workstation_update(station->core, FRAME_EXACT, &cause));

	if (!is_ready)
		workstation_close(station->core);
	stations_step_in();
	if (!is_ready) {
		devices_destroy(station->devices);
		return phigs_failure(PE_NO_OPEN_WS, &cause);
	}

	struct vec2 size = workstation_size(station->core);

	station->size = (Pint_size){ (Pint)size.x, (Pint)size.y };
	if (!station->type.headless)
		station_note_display_size(station->size);
	return 0;
}

static void add(const struct station *started)
{
	struct station *station = alloc_copy(started, 1, sizeof(*station));

	station->type.station = station;
	station->picture_path = choose_picture_path(station->id);
	station->tables = workstation_tables(station->core);
	station->tables->attributes.indexed_environment = station->type.starts_indexed;
	station_init_viewing(station);
	station_init_representations(station);
	devices_attach(station->devices, station);
	station_note_change(station);
	stations[phigs.open_workstations - 1] = station;
	if (opener != getpid() || !station->type.headless)
		watch_for_exit();
}

static Pint check_opening(struct station *station, Pint type)
{
	const struct station_type *generic = NULL;
	Pint error = station_type_lookup(type, &generic);

	if (error)
		return error;
	if (station_find(station->id))
		return PE_DUP_WS_ID;
	if (phigs.open_workstations == MAX_OPEN_WORKSTATIONS)
		return PE_MAX_WS;
	station->type = station_type_specific(generic);
	if (station->type.headless)
		return station_type_size(generic, &station->size) ? PE_NO_OPEN_WS : 0;
	return station_check_display();
}

static Pint open_station(struct station station, Pint type)
{
	wait_for_callers();

	Pint error = check_opening(&station, type);

	if (error)
		return error;
	/* Counted already, so that PHIGS cannot close under it. */
	phigs.open_workstations++;
	error = start_core(&station);
	if (error)
		phigs.open_workstations--;
	else
		add(&station);
	return error;
}

void popen_ws(Pint ws, const void *connection, Pint type)
{
	PHIGS_CALL(Pfn_open_ws, NEEDS_OPEN,
		   open_station((struct station){ ws, .connection = connection }, type));
}

FORTRAN(popwk, const Pint *ws, const Pint *connection, const Pint *type)
{
	PHIGS_CALL(Pfn_open_ws, NEEDS_OPEN,
		   open_station((struct station){ *ws, .connection_number = *connection }, *type));
}

/* Returns the error of writing its last picture; it closes all the same. */
static Pint destroy(struct station *station)
{
	Pint error = station->picture_path ? station_save(station, station->picture_path) : 0;
	struct station **at = stations;

	wait_for_callers();
	while (*at != station)
		at++;
	for (; *at; at++)
		at[0] = at[1];
	station_drop_pipes(station);
	stations_step_out();
	workstation_close(station->core);
	stations_step_in();
	phigs.open_workstations--;
	devices_destroy(station->devices);
	station_finish_representations(station);
	free(station->picture_path);
	free(station);
	return error;
}

static Pint close_station(Pint id)
{
	struct station *station = NULL;

	wait_for_callers();

	Pint error = station_lookup(id, &station);

	if (error)
		return error;
	/* Closing implies an update, but only a file keeps its result. */
	if (station->picture_path)
		error = station_update(station);

	Pint late_error = destroy(station);

	return late_error ? late_error : error;
}

void pclose_ws(Pint ws)
{
	PHIGS_CALL(Pfn_close_ws, NEEDS_NOTHING, close_station(ws));
}

/* For where the error handler cannot be called. */
static void log_failure(Pint error)
{
	if (error)
		perr_log(error, Pfn_close_ws, NULL);
}

void stations_close_all(void)
{
	while (stations[0])
		log_failure(close_station(stations[0]->id));
}

/*
 * A signal's handler may call exit() in the middle of a PHIGS call. Nothing can be drawn then,
 * but the console is still given back.
 */
static void on_exit_call(void)
{
	struct timespec deadline = { .tv_sec = time(NULL) + EXIT_PATIENCE_S };

	if (getpid() != opener)
		return;
	opener = 0;
	if (pthread_mutex_timedlock(&phigs.lock, &deadline) == 0) {
		while (stations[0] && callers_out == 0)
			log_failure(destroy(stations[0]));
		pthread_mutex_unlock(&phigs.lock);
	}
	console_give_back();
}

static Pint answer_open(struct list_window window, Pint_list *list)
{
	Pint ids[MAX_OPEN_WORKSTATIONS];
	size_t count = 0;

	for (; stations[count]; count++)
		ids[count] = stations[count]->id;
	return answer_ints(window, ids, count, list);
}

void pinq_open_wss(Pint room, Pint start, Pint *error, Pint_list *list, Pint *total)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      answer_open((struct list_window){ room, start, total }, list));
}

void pinq_ws_conn_type(Pint ws, Pstore store, Pint *error, void **connection, Pint *type)
{
	(void)store;
	STATION_INQUIRY(error, ws,
			GIVE(connection, (void *)station->connection) |
				GIVE(type, station->type.number));
}

FORTRAN(pqwkc, const Pint *ws, Pint *error, Pint *connection, Pint *type)
{
	STATION_INQUIRY(error, *ws,
			GIVE(connection, station->connection_number) |
				GIVE(type, station->type.number));
}
