#include <stdlib.h>
#include <sys/resource.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/median.h"
#include "viewer/commands.h"
#include "viewer/headless.h"
#include "viewer/json.h"

#define SETTLING_FRAMES 8

struct timings {
	double first_frame_ms, preparation_ms, median_ms, max_ms;
};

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
