#include <stdlib.h>
#include <sys/resource.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/median.h"
#include "base/png.h"
#include "viewer/commands.h"
#include "viewer/exhibit/exhibit.h"
#include "viewer/json.h"

#define SETTLING_FRAMES 8

/* An exhibit on a workstation that has no display. */
struct headless {
	struct store *store;
	struct workstation *workstation;
	struct camera camera;
};

struct timings {
	double first_frame_ms, preparation_ms, median_ms, max_ms;
};

/* Opens the output and loads the model, both at once. Finish it even on failure. */
static bool headless_init(struct headless *headless, const struct options *options,
			  struct error *error)
{
	struct exhibit exhibit;

	headless->store = store_create();
	headless->workstation = workstation_open(&(struct workstation_options){
		.store = headless->store,
		.headless = true,
		.device = options->device,
		.width = options->size.width,
		.height = options->size.height,
		.samples = options->samples,
	});
	if (!exhibit_load(&exhibit, options, NULL, error))
		return false;
	camera_init(&headless->camera, &exhibit.camera, options->size.width, options->size.height);

	struct tables *tables = workstation_lock(headless->workstation);

	exhibit_set_tables(&exhibit, options, tables);
	exhibit_play(&exhibit, 0, &headless->camera, tables);
	exhibit_post(&exhibit, headless->workstation, headless->store);
	workstation_unlock(headless->workstation);
	exhibit_finish(&exhibit);
	return workstation_wait_ready(headless->workstation, error);
}

static void headless_finish(struct headless *headless)
{
	workstation_close(headless->workstation);
	store_destroy(headless->store);
}

/* Waits until the frame is complete. */
static bool headless_draw(struct headless *headless, enum frame_quality quality,
			  struct error *error)
{
	struct tables *tables = workstation_lock(headless->workstation);

	exhibit_set_view(tables, camera_view(&headless->camera));
	workstation_unlock(headless->workstation);
	return workstation_update(headless->workstation, quality, error);
}

static bool headless_save(struct headless *headless, const char *path, struct error *error)
{
	struct image picture = { 0 };
	bool saved = workstation_read(headless->workstation, &picture, error) &&
		     png_write(&picture, path, error);

	free(picture.pixels);
	return saved;
}

static double ms_since(uint64_t start_us)
{
	return (double)(clock_now_us() - start_us) / 1000;
}

static bool time_frame(struct headless *headless, enum frame_quality quality, double *ms,
		       struct error *error)
{
	uint64_t start_us = clock_now_us();
	bool drawn = headless_draw(headless, quality, error);

	*ms = ms_since(start_us);
	return drawn;
}

/* The first moving frame waits for the levels of detail, and the next few find their grade. */
static bool prepare_to_move(struct headless *headless, struct timings *timings, struct error *error)
{
	bool drawn = time_frame(headless, FRAME_MOVING, &timings->preparation_ms, error);

	for (int i = 0; drawn && i < SETTLING_FRAMES; i++)
		drawn = headless_draw(headless, FRAME_MOVING, error);
	return drawn;
}

static bool time_turn(struct headless *headless, const struct options *options,
		      struct timings *timings, struct error *error)
{
	enum frame_quality quality = options->moving ? FRAME_MOVING : FRAME_EXACT;
	size_t count = (size_t)options->frames;
	double *ms = alloc_zeroed(count, sizeof(*ms));
	bool drawn = true;

	for (size_t i = 0; drawn && i < count; i++) {
		camera_turn(&headless->camera, 2 * M_PI / options->frames);
		drawn = time_frame(headless, quality, &ms[i], error);
	}
	timings->median_ms = median_of(ms, count);
	timings->max_ms = ms[count - 1];
	free(ms);
	return drawn;
}

static bool report(const char *renderer, const struct timings *timings, bool moving,
		   struct error *error)
{
	cJSON *object = cJSON_CreateObject();
	struct rusage usage = { 0 };

	getrusage(RUSAGE_SELF, &usage);
	cJSON_AddStringToObject(object, "renderer", renderer);
	cJSON_AddNumberToObject(object, "first_frame_ms", timings->first_frame_ms);
	if (moving)
		cJSON_AddNumberToObject(object, "preparation_ms", timings->preparation_ms);
	cJSON_AddNumberToObject(object, "frame_ms_median", round(timings->median_ms * 1e3) / 1e3);
	cJSON_AddNumberToObject(object, "frame_ms_max", timings->max_ms);
	cJSON_AddNumberToObject(object, "peak_rss_mb", round((double)usage.ru_maxrss / 1024));
	return json_print(object, error);
}

bool command_bench(const struct options *options, uint64_t start_us, struct error *error)
{
	struct headless headless;
	struct timings timings = { 0 };
	bool done = headless_init(&headless, options, error) &&
		    headless_draw(&headless, FRAME_EXACT, error);

	timings.first_frame_ms = ms_since(start_us);
	done = done && (!options->moving || prepare_to_move(&headless, &timings, error)) &&
	       (!options->output || headless_save(&headless, options->output, error)) &&
	       time_turn(&headless, options, &timings, error) &&
	       report(workstation_renderer_name(headless.workstation), &timings, options->moving,
		      error);
	headless_finish(&headless);
	return done;
}
