#include "ws/leveller.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/map.h"
#include "base/parallel.h"
#include "geom/levels.h"

/* Any driver draws fewer in less time than it takes to fill their pixels. */
#define MIN_SCENE_PRIMITIVES 30000
/* Time for a mesh that is replaced in every frame, as a skinned one is, to be dropped. */
#define SETTLING_US 200000
/* Not the least priority: slow frames that follow each other would leave it no time at all. */
#define NICENESS 5

struct levelling {
	ARRAY(struct mesh *) meshes;
	atomic_bool abandoned;
	atomic_int holders; /* The leveller, and the thread until it is done. */
};

static void release(struct levelling *job)
{
	if (atomic_fetch_sub(&job->holders, 1) == 1)
		free(job);
}

static struct levelling *plan(const struct draw_list *list)
{
	struct levelling *job = alloc_zeroed(1, sizeof(*job));
	struct map listed = { 0 };
	size_t primitives = 0;

	ARRAY_FOR_EACH (batch, &list->batches)
		primitives += (size_t)batch->instance_count * batch->mesh->primitive_count;
	ARRAY_FOR_EACH (batch, &list->batches) {
		struct mesh *mesh = batch->mesh;

		if (primitives < MIN_SCENE_PRIMITIVES || mesh->levels ||
		    mesh->primitive_count < LEVELS_MIN_PRIMITIVES || map_get(&listed, mesh->serial))
			continue;
		map_put(&listed, mesh->serial, mesh);
		ARRAY_PUSH(&job->meshes, mesh_ref(mesh));
	}
	map_finish(&listed, NULL);
	return job;
}

static void build_some(void *context, struct parallel_range range)
{
	struct levelling *job = context;

	for (size_t i = range.begin; i < range.end; i++) {
		struct mesh *mesh = job->meshes.items[i];

		if (mesh->references > 1)
			mesh_build_levels(mesh, &job->abandoned);
		mesh_unref(mesh);
	}
}

static void build_all(struct levelling *job)
{
	parallel_for(job->meshes.count, 1, build_some, job);
	ARRAY_FINISH(&job->meshes);
}

static void *run(void *job)
{
	setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + NICENESS);
	usleep(SETTLING_US);
	build_all(job);
	release(job);
	return NULL;
}

bool leveller_is_past(const struct leveller *leveller, uint64_t round)
{
	return leveller->round != round || !leveller->job || leveller->job->holders == 1;
}

void leveller_start(struct leveller *leveller, const struct draw_list *list)
{
	if (leveller->grouping == list->grouping || !leveller_is_past(leveller, leveller->round))
		return;
	leveller_finish(leveller);

	struct levelling *job = leveller->job = plan(list);
	pthread_t thread;

	leveller->grouping = list->grouping;
	leveller->round++;
	job->holders = 2;
	if (job->meshes.count > 0 && pthread_create(&thread, NULL, run, job) == 0) {
		pthread_detach(thread);
		return;
	}
	job->abandoned = true;
	build_all(job);
	release(job);
}

void leveller_build_now(struct leveller *leveller, const struct draw_list *list)
{
	if (leveller->grouping == list->grouping)
		return;

	struct levelling *job = plan(list);

	leveller->grouping = list->grouping;
	build_all(job);
	free(job);
}

void leveller_finish(struct leveller *leveller)
{
	if (leveller->job) {
		leveller->job->abandoned = true;
		release(leveller->job);
	}
	*leveller = (struct leveller){ .round = leveller->round };
}
