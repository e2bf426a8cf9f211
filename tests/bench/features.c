/* The cases behind the C and FORTRAN columns of `make bench PARTS=costs`. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/cases.h"
#include "phigs.h"

#define CURVE_POINTS 8

static void report_drawn(const struct job *job, double start)
{
	job->calls->update();
	time_reading();
	report("ms", now_ms() - start);
}

static double start_drawing(void)
{
	open_scene();
	time_reading();
	return now_ms();
}

static void draw_tiles(const struct job *job, int look)
{
	double start = start_drawing();

	job->calls->add_tiles(&job->count, &look);
	report_drawn(job, start);
}

void case_plain(const struct job *job)
{
	draw_tiles(job, LOOK_PLAIN);
}

void case_shadings(const struct job *job)
{
	draw_tiles(job, LOOK_SHADINGS);
}

void case_pbr(const struct job *job)
{
	draw_tiles(job, LOOK_PBR);
}

void case_edges(const struct job *job)
{
	draw_tiles(job, LOOK_EDGES);
}

void case_translucent(const struct job *job)
{
	require(job->calls != &c_calls, "only FORTRAN has a call for transparency");
	draw_tiles(job, LOOK_TRANSLUCENT);
}

void case_model(const struct job *job)
{
	double start = start_drawing();
	int error = 0;

	job->calls->load(job->file, &(int){ (int)strlen(job->file) }, &error);
	require(error == 0, NULL);
	report_drawn(job, start);
}

void case_text(const struct job *job)
{
	double start = start_drawing();

	job->calls->add_words(&(int){ job->count / WORD_LENGTH });
	report_drawn(job, start);
}

/* Splines of order 4 over a rippled sheet, whose coordinates lie one array after another. */
static void draw_splines(const struct job *job, int across, int up, bool is_surface)
{
	size_t count = (size_t)across * (size_t)up;
	float *xyz = calloc(3 * count, sizeof(*xyz)),
	      *knots = calloc((size_t)across + 4, sizeof(*knots));

	if (!xyz || !knots)
		abort();
	for (size_t i = 0; i < count; i++) {
		size_t row = i / (size_t)across;

		xyz[i] = (float)(i % (size_t)across) / (float)across - 0.5F;
		xyz[count + i] = (float)row / (float)up - 0.5F;
		xyz[2 * count + i] = 0.1F * sinf(20 * xyz[i]) * cosf(20 * xyz[count + i]);
	}
	for (int i = 0; i < across + 4; i++)
		knots[i] = (float)i;

	double start = start_drawing();

	job->calls->add_splines(&across, &up, &(int){ is_surface }, knots, xyz);
	report_drawn(job, start);
	free(xyz);
	free(knots);
}

void case_curves(const struct job *job)
{
	draw_splines(job, CURVE_POINTS, job->count / CURVE_POINTS, false);
}

void case_surface(const struct job *job)
{
	int side = (int)lround(sqrt(job->count));

	draw_splines(job, side, side, true);
}

static double start_with_tiles(const struct job *job)
{
	open_scene();
	job->calls->add_tiles(&job->count, &(int){ LOOK_PLAIN });
	job->calls->update();
	return now_ms();
}

/* As many picks as there are tiles, so that a pick that tries them all shows as growth. */
void case_picks(const struct job *job)
{
	double start = start_with_tiles(job);
	int hits = 0;

	for (int i = 0, depth = 0; i < job->count; i++) {
		job->calls->pick(&(int){ 420 + i % 1080 }, &(int){ i % 1079 }, &depth);
		hits += depth > 0;
	}
	report("ms", now_ms() - start);
	require(hits > job->count / 4, "most picks missed the tiles");
}

void case_archiving(const struct job *job)
{
	unlink(job->file);

	double start = start_with_tiles(job);

	job->calls->use_archive(job->file, &(int){ (int)strlen(job->file) }, &(int){ true });
	report("ms", now_ms() - start);
}

void case_retrieving(const struct job *job)
{
	Pstruct_status status = PSTRUCT_STATUS_NON_EXISTENT;
	Pint error;

	popen_phigs(PDEF_ERR_FILE, PDEF_MEM_SIZE);

	double start = now_ms();

	job->calls->use_archive(job->file, &(int){ (int)strlen(job->file) }, &(int){ false });
	report("ms", now_ms() - start);
	pinq_struct_status(FIRST_PART + job->count - 1, &error, &status);
	require(status == PSTRUCT_STATUS_NOT_EMPTY, "the archive lacks a tile");
}

static void find_every_tile(const struct job *job, void (*search)(int *found))
{
	double start = start_with_tiles(job);
	int found = 0;

	search(&found);
	report("ms", now_ms() - start);
	require(found == job->count, "the search did not find every tile once");
}

void case_element_search(const struct job *job)
{
	find_every_tile(job, job->calls->find_executions);
}

void case_spatial_search(const struct job *job)
{
	find_every_tile(job, job->calls->find_near);
}
