/*
 * The work is cut into jobs, each a run of one instance's primitives. A first round goes from
 * front to back and builds a depth map from the opaque ones, dropping what is hidden already.
 * A second round tests what is left against the finished map.
 */
#include "render/sieve.h"

#include <float.h>

#include "base/parallel.h"
#include "render/sift.h"
#include "render/spans.h"

#define JOB_PRIMITIVES SPAN_PRIMITIVES
#define BLOCK_PRIMITIVES ((size_t)32 * JOB_PRIMITIVES)
/* Far more than rounding can take a depth outside its box. */
#define BOX_DEPTH_MARGIN 1e-3F
/* The jobs need only be roughly in order. */
#define DEPTH_BANDS 1024
#define FETCH_AHEAD ((size_t)8)
#define JOBS_PLACED_TOGETHER 4096

/* What all of a pass's jobs share. */
struct bearing {
	size_t first_job;
	struct mat4 to_window;
	struct mat4 magnitudes; /* Of the steps from the instances' coordinates to clip ones. */
};

struct job {
	const struct pass *pass;
	const struct instance *instance;
	struct rectangle footprint;
	float nearest;
	uint32_t first;
};

/* Where one worker keeps its survivors. Blocks are reused from run to run. */
struct arena {
	ARRAY(uint32_t *) blocks;
	size_t block, used;
	char apart[64]; /* So that no two share a cache line. */
};

struct sieve {
	float snap;
	const struct shot *shot;
	const struct pass *passes;
	struct rectangle reach; /* Outside it, the views let no sifted pass draw. */
	struct depth_map depths;
	ARRAY(struct job) jobs;
	ARRAY(struct sifted) results;	/* One for each job. */
	ARRAY(uint32_t) order;		/* The jobs, from front to back. */
	ARRAY(struct bearing) bearings; /* Of each pass, and one more for the end. */
	struct arena arenas[PARALLEL_MAX_WORKERS];
};

struct sieve *sieve_create(int subpixel_bits)
{
	struct sieve *sieve = alloc_zeroed(1, sizeof(*sieve));

	sieve->snap = ldexpf(0.5F, -subpixel_bits);
	return sieve;
}

void sieve_destroy(struct sieve *sieve)
{
	if (!sieve)
		return;
	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++) {
		ARRAY_FOR_EACH (block, &sieve->arenas[i].blocks)
			free(*block);
		ARRAY_FINISH(&sieve->arenas[i].blocks);
	}
	depth_map_finish(&sieve->depths);
	ARRAY_FINISH(&sieve->jobs);
	ARRAY_FINISH(&sieve->results);
	ARRAY_FINISH(&sieve->order);
	ARRAY_FINISH(&sieve->bearings);
	free(sieve);
}

/* Room for one job's primitives. Add to `used` what is kept of it. */
static uint32_t *arena_room(struct arena *arena)
{
	if (arena->used + JOB_PRIMITIVES > BLOCK_PRIMITIVES) {
		arena->block++;
		arena->used = 0;
	}
	if (arena->block == arena->blocks.count)
		ARRAY_PUSH(&arena->blocks, alloc_array(BLOCK_PRIMITIVES, sizeof(uint32_t)));
	return arena->blocks.items[arena->block] + arena->used;
}

/* Only what is sure to write its depth wherever the map would note it. */
static bool hides_others(const struct sieve *sieve, const struct pass *pass,
			 struct rectangle footprint)
{
	const struct view *view = shot_view(sieve->shot, pass);

	return !pass->variant.peel && !pass->variant.sided && !pass_discards(pass) &&
	       !view_limits_depth(view) &&
	       (!view->has_clip_box || rectangle_holds(shot_scissor(sieve->shot, pass),
						       rectangle_meet(footprint, sieve->reach)));
}

static struct mat4 absolute(struct mat4 matrix)
{
	for (int i = 0; i < 16; i++)
		matrix.m[i / 4][i % 4] = fabs(matrix.m[i / 4][i % 4]);
	return matrix;
}

static const struct bearing *bearing_of(const struct sieve *sieve, const struct pass *pass)
{
	return &sieve->bearings.items[pass - sieve->passes];
}

/* The sizes of the terms that the shader adds up bound how far rounding can take it from us. */
static struct vec4 rounding_bound(const struct sieve *sieve, const struct pass *pass,
				  const struct mat4 *placement)
{
	const struct box *box = &pass->batch->mesh->bounds;
	struct mat4 first_step = absolute(*placement);
	struct vec4 size = { MAX(-box->min.x, box->max.x), MAX(-box->min.y, box->max.y),
			     MAX(-box->min.z, box->max.z), 1 };

	return mat4_apply(&bearing_of(sieve, pass)->magnitudes, mat4_apply(&first_step, size));
}

static struct sifting describe(const struct sieve *sieve, const struct job *job)
{
	const struct shot *shot = sieve->shot;
	const struct pass *pass = job->pass;
	struct mat4 placement = instance_matrix(job->instance);
	struct mat4 matrix = mat4_multiply(&bearing_of(sieve, pass)->to_window, &placement);
	struct vec4 size = rounding_bound(sieve, pass, &placement);
	struct sifting sifting = {
		.geometry = &pass->item->geometry,
		.snap = sieve->snap,
		.slack = (float)(FLT_EPSILON * MAX((size.x + size.w) * shot->frame->width,
						   (size.y + size.w) * shot->frame->height)),
		.depth_slack = (float)(2 * FLT_EPSILON * (size.z + size.w)),
		.winding = pass->batch->mirrored ? -pass->side : pass->side,
		.setback = pass->setback,
	};

	for (int i = 0; i < 16; i++)
		sifting.to_window[i / 4][i % 4] = (float)matrix.m[i / 4][i % 4];
	return sifting;
}

/* A small part is often hidden whole. A large one seldom is, and its box is slow to try. */
static bool is_hidden_whole(const struct sieve *sieve, const struct job *job)
{
	return job->pass->variant.shape == SHAPE_TRIANGLE &&
	       job->pass->item->geometry.primitive_count <= JOB_PRIMITIVES &&
	       depth_map_hides(&sieve->depths, job->footprint, job->nearest - BOX_DEPTH_MARGIN);
}

static void run_job(struct sieve *sieve, size_t index, int worker)
{
	const struct job *job = &sieve->jobs.items[index];
	struct sifted *result = &sieve->results.items[index];
	struct arena *arena = &sieve->arenas[worker];
	bool fresh = !result->primitives;

	if (result->count == 0 ||
	    (sieve->depths.records && !hides_others(sieve, job->pass, job->footprint)))
		return;
	if (fresh && is_hidden_whole(sieve, job)) {
		result->count = 0;
		return;
	}

	struct sifting sifting = describe(sieve, job);

	if (fresh) {
		result->primitives = arena_room(arena);
		for (uint32_t i = 0, first = job->first, count = result->count; i < count; i++)
			result->primitives[i] = first + i;
	}
	result->count = sift(&sifting, &sieve->depths, result->primitives, result->count);
	if (fresh)
		arena->used += (result->count + MAX_LANES - 1) & ~(MAX_LANES - 1U);
}

/* In order of depth, the jobs lie all over memory. GCC drops this unless it is inlined. */
static inline __attribute__((always_inline)) void fetch_ahead(const struct sieve *sieve,
							      const uint32_t *order)
{
	const struct job *job = &sieve->jobs.items[order[FETCH_AHEAD]];

	__builtin_prefetch(&sieve->jobs.items[order[2 * FETCH_AHEAD]]);
	__builtin_prefetch(&sieve->results.items[order[2 * FETCH_AHEAD]]);
	__builtin_prefetch(job->instance->matrix[0]);
	__builtin_prefetch(job->instance->matrix[3]);
}

static void run_first_round(void *context, struct parallel_range range)
{
	struct sieve *sieve = context;

	if (shot_poll_interruption(sieve->shot))
		return;
	for (size_t i = range.begin; i < range.end; i++) {
		if (i + 2 * FETCH_AHEAD < sieve->order.count)
			fetch_ahead(sieve, &sieve->order.items[i]);
		run_job(sieve, sieve->order.items[i], range.worker);
	}
}

static void run_second_round(void *context, struct parallel_range range)
{
	struct sieve *sieve = context;

	if (shot_poll_interruption(sieve->shot))
		return;
	for (size_t i = range.begin; i < range.end; i++)
		run_job(sieve, i, range.worker);
}

static struct rectangle find_reach(const struct shot *shot)
{
	struct rectangle reach = { shot->frame->width, shot->frame->height, 0, 0 };

	ARRAY_FOR_EACH (pass, &shot->passes->all) {
		if (!pass_is_sifted(pass))
			continue;
		if (!shot_view(shot, pass)->has_clip_box)
			return (struct rectangle){ 0, 0, shot->frame->width, shot->frame->height };
		reach = rectangle_join(reach, shot_scissor(shot, pass));
	}
	return reach;
}

static void add_jobs(struct sieve *sieve, const struct pass *pass)
{
	const struct instance *instances = shot_instances(sieve->shot, pass);
	uint32_t total = pass->item->geometry.primitive_count;

	for (uint32_t i = 0; i < pass->batch->instance_count; i++) {
		struct spans spans = spans_of(sieve->shot, pass, i);

		for (uint32_t first = 0; first < total; first += JOB_PRIMITIVES) {
			if (!span_is_in_view(&spans, first))
				continue;
			ARRAY_PUSH(&sieve->jobs,
				   (struct job){ pass, &instances[i], .first = first });
			ARRAY_PUSH(&sieve->results,
				   (struct sifted){ i, MIN(JOB_PRIMITIVES, total - first), NULL });
		}
	}
}

static void place_jobs(void *context, struct parallel_range range)
{
	struct sieve *sieve = context;

	for (size_t i = range.begin; i < range.end; i++) {
		struct job *job = &sieve->jobs.items[i];
		struct sifted *result = &sieve->results.items[i];
		struct mat4 matrix =
			shot_place(sieve->shot, job->pass, &bearing_of(sieve, job->pass)->to_window,
				   result->instance);
		double nearest;

		job->footprint = shot_footprint(sieve->shot, job->pass,
						&job->pass->batch->mesh->bounds, &matrix, &nearest);
		job->nearest = (float)nearest;
		if (rectangle_is_empty(job->footprint))
			result->count = 0;
	}
}

static void plan_jobs(struct sieve *sieve)
{
	const struct shot *shot = sieve->shot;

	sieve->jobs.count = sieve->results.count = sieve->bearings.count = 0;
	ARRAY_FOR_EACH (pass, &shot->passes->all) {
		struct bearing bearing = { .first_job = sieve->jobs.count };

		if (pass_is_sifted(pass)) {
			struct mat4 orientation = absolute(shot_orientation(shot, pass));
			struct mat4 projection = absolute(shot_projection(shot, pass));

			bearing.to_window = shot_to_window(shot, pass);
			bearing.magnitudes = mat4_multiply(&projection, &orientation);
			add_jobs(sieve, pass);
		}
		ARRAY_PUSH(&sieve->bearings, bearing);
	}
	ARRAY_PUSH(&sieve->bearings, (struct bearing){ .first_job = sieve->jobs.count });
	parallel_for(sieve->jobs.count, JOBS_PLACED_TOGETHER, place_jobs, sieve);
}

static size_t band_of(const struct job *job)
{
	return job->nearest > 0 ? (size_t)MIN(job->nearest * DEPTH_BANDS, DEPTH_BANDS - 1) : 0;
}

static void order_jobs(struct sieve *sieve)
{
	uint32_t starts[DEPTH_BANDS + 1] = { 0 };

	ARRAY_RESIZE(&sieve->order, sieve->jobs.count);
	ARRAY_FOR_EACH (job, &sieve->jobs)
		starts[band_of(job) + 1]++;
	for (size_t band = 0; band < DEPTH_BANDS; band++)
		starts[band + 1] += starts[band];
	for (uint32_t i = 0; i < sieve->jobs.count; i++)
		sieve->order.items[starts[band_of(&sieve->jobs.items[i])]++] = i;
}

void sieve_run(struct sieve *sieve, const struct shot *shot)
{
	struct rectangle area = { shot->frame->width, shot->frame->height, 0, 0 };
	size_t primitives = 0;

	sieve->shot = shot;
	sieve->passes = shot->passes->all.items;
	sieve->reach = find_reach(shot);
	plan_jobs(sieve);
	for (size_t i = 0; i < sieve->jobs.count; i++) {
		if (sieve->results.items[i].count > 0)
			area = rectangle_join(area, sieve->jobs.items[i].footprint);
		primitives += sieve->results.items[i].count;
	}
	if (primitives == 0)
		return;
	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
		sieve->arenas[i].block = sieve->arenas[i].used = 0;
	depth_map_reset(&sieve->depths, area);
	order_jobs(sieve);

	size_t grain = MAX(1, sieve->jobs.count * (JOB_PRIMITIVES / 2) / primitives);

	sieve->depths.records = true;
	parallel_for(sieve->jobs.count, grain, run_first_round, sieve);
	sieve->depths.records = false;
	parallel_for(sieve->jobs.count, grain, run_second_round, sieve);
}

const struct sifted *sieve_result(const struct sieve *sieve, const struct pass *pass, size_t *count)
{
	const struct bearing *bearing = bearing_of(sieve, pass);

	*count = bearing[1].first_job - bearing[0].first_job;
	return *count > 0 ? sieve->results.items + bearing->first_job : NULL;
}
