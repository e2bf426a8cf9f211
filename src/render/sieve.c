/*
 * The work is cut into jobs, each a run of one instance's primitives. A first round goes from
 * front to back and builds a depth map from the opaque ones, dropping what is hidden already.
 * A second round tests what is left against the finished map.
 */
#include "render/sieve.h"

#include <float.h>

#include "base/parallel.h"
#include "render/sift.h"

#define JOB_PRIMITIVES 8192
#define BLOCK_PRIMITIVES ((size_t)32 * JOB_PRIMITIVES)
/* Far more than rounding can take a depth outside its box. */
#define BOX_DEPTH_MARGIN 1e-3F

struct job {
	const struct pass *pass;
	struct rectangle footprint;
	float nearest;
	bool hides_others;
	uint32_t first;
	struct sifting sifting; /* Filled in by the first round to take the job. */
};

struct job_order {
	float nearest;
	uint32_t job;
};

/* Where one worker keeps its survivors. Blocks are reused from run to run. */
struct arena {
	ARRAY(uint32_t *) blocks;
	size_t block, used;
};

struct sieve {
	float snap;
	const struct shot *shot;
	const struct pass *passes;
	struct rectangle reach; /* Outside it, the views let no sifted pass draw. */
	struct depth_map depths;
	ARRAY(struct job) jobs;
	ARRAY(struct sifted) results; /* One for each job. */
	ARRAY(struct job_order) order;
	ARRAY(size_t) first_jobs; /* Of each pass, and one more for the end. */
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
	ARRAY_FINISH(&sieve->first_jobs);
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

static void add_jobs(struct sieve *sieve, const struct pass *pass)
{
	struct mat4 to_window = shot_to_window(sieve->shot, pass);
	uint32_t total = pass->item->geometry.primitive_count;

	for (uint32_t i = 0; i < pass->batch->instance_count; i++) {
		struct mat4 placement = instance_matrix(&shot_instances(sieve->shot, pass)[i]);
		struct mat4 matrix = mat4_multiply(&to_window, &placement);
		double nearest;
		struct rectangle footprint = shot_footprint(sieve->shot, pass, &matrix, &nearest);

		for (uint32_t first = 0; first < total && !rectangle_is_empty(footprint);
		     first += JOB_PRIMITIVES) {
			struct job job = { pass, footprint, (float)nearest,
					   hides_others(sieve, pass, footprint), .first = first };

			ARRAY_PUSH(&sieve->order,
				   (struct job_order){ job.nearest, (uint32_t)sieve->jobs.count });
			ARRAY_PUSH(&sieve->jobs, job);
			ARRAY_PUSH(&sieve->results,
				   (struct sifted){ i, MIN(JOB_PRIMITIVES, total - first), NULL });
		}
	}
}

static int compare_order(const void *a, const void *b)
{
	const struct job_order *left = a, *right = b;

	if (left->nearest != right->nearest)
		return left->nearest < right->nearest ? -1 : 1;
	return left->job < right->job ? -1 : 1;
}

static struct mat4 absolute(struct mat4 matrix)
{
	for (int i = 0; i < 16; i++)
		matrix.m[i / 4][i % 4] = fabs(matrix.m[i / 4][i % 4]);
	return matrix;
}

/* The sizes of the terms that the shader adds up bound how far rounding can take it from us. */
static struct vec4 rounding_bound(const struct shot *shot, const struct pass *pass,
				  const struct mat4 *placement)
{
	const struct box *box = &pass->batch->mesh->bounds;
	struct mat4 steps[] = { *placement, shot_orientation(shot, pass),
				shot_projection(shot, pass) };
	struct vec4 size = { MAX(-box->min.x, box->max.x), MAX(-box->min.y, box->max.y),
			     MAX(-box->min.z, box->max.z), 1 };

	for (size_t i = 0; i < ARRAY_LENGTH(steps); i++) {
		struct mat4 step = absolute(steps[i]);

		size = mat4_apply(&step, size);
	}
	return size;
}

static struct sifting describe(const struct sieve *sieve, const struct pass *pass,
			       uint32_t instance)
{
	const struct shot *shot = sieve->shot;
	struct mat4 placement = instance_matrix(&shot_instances(shot, pass)[instance]);
	struct mat4 to_window = shot_to_window(shot, pass);
	struct mat4 matrix = mat4_multiply(&to_window, &placement);
	struct vec4 size = rounding_bound(shot, pass, &placement);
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

static void start_job(const struct sieve *sieve, struct job *job, struct sifted *result,
		      struct arena *arena)
{
	job->sifting = describe(sieve, job->pass, result->instance);
	/* A small part is often hidden whole. A large one seldom is, and its box is slow to try. */
	if (job->pass->variant.shape == SHAPE_TRIANGLE &&
	    job->sifting.geometry->primitive_count <= JOB_PRIMITIVES) {
		job->sifting.box = job->footprint;
		job->sifting.box_depth = job->nearest - BOX_DEPTH_MARGIN;
	}
	result->primitives = arena_room(arena);
	for (uint32_t i = 0, first = job->first, count = result->count; i < count; i++)
		result->primitives[i] = first + i;
}

static void run_job(struct sieve *sieve, size_t index, int worker)
{
	struct job *job = &sieve->jobs.items[index];
	struct sifted *result = &sieve->results.items[index];
	struct arena *arena = &sieve->arenas[worker];
	bool fresh = !result->primitives;

	if (result->count == 0 || (sieve->depths.records && !job->hides_others))
		return;
	if (fresh)
		start_job(sieve, job, result, arena);
	result->count = sift(&job->sifting, &sieve->depths, result->primitives, result->count);
	if (fresh)
		arena->used += (result->count + MAX_LANES - 1) & ~(MAX_LANES - 1U);
}

static void run_first_round(void *context, struct parallel_range range)
{
	struct sieve *sieve = context;

	if (shot_poll_interruption(sieve->shot))
		return;
	for (size_t i = range.begin; i < range.end; i++)
		run_job(sieve, sieve->order.items[i].job, range.worker);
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

static void plan_jobs(struct sieve *sieve)
{
	sieve->jobs.count = sieve->results.count = sieve->order.count = sieve->first_jobs.count = 0;
	ARRAY_FOR_EACH (pass, &sieve->shot->passes->all) {
		ARRAY_PUSH(&sieve->first_jobs, sieve->jobs.count);
		if (pass_is_sifted(pass))
			add_jobs(sieve, pass);
	}
	ARRAY_PUSH(&sieve->first_jobs, sieve->jobs.count);
}

void sieve_run(struct sieve *sieve, const struct shot *shot)
{
	struct rectangle area = { shot->frame->width, shot->frame->height, 0, 0 };
	size_t primitives = 0;

	sieve->shot = shot;
	sieve->passes = shot->passes->all.items;
	sieve->reach = find_reach(shot);
	plan_jobs(sieve);
	if (sieve->jobs.count == 0)
		return;
	for (size_t i = 0; i < sieve->jobs.count; i++) {
		area = rectangle_join(area, sieve->jobs.items[i].footprint);
		primitives += sieve->results.items[i].count;
	}
	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
		sieve->arenas[i].block = sieve->arenas[i].used = 0;
	depth_map_reset(&sieve->depths, area);
	qsort(sieve->order.items, sieve->order.count, sizeof(*sieve->order.items), compare_order);

	size_t grain = MAX(1, sieve->jobs.count * (JOB_PRIMITIVES / 2) / primitives);

	sieve->depths.records = true;
	parallel_for(sieve->jobs.count, grain, run_first_round, sieve);
	sieve->depths.records = false;
	parallel_for(sieve->jobs.count, grain, run_second_round, sieve);
}

const struct sifted *sieve_result(const struct sieve *sieve, const struct pass *pass, size_t *count)
{
	const size_t *first = &sieve->first_jobs.items[pass - sieve->passes];

	*count = first[1] - first[0];
	return *count > 0 ? sieve->results.items + first[0] : NULL;
}
