#include "viewer/sweeper.h"

#include <malloc.h>

void sweeper_add(struct sweeper *sweeper, struct litter litter)
{
	if (litter.act || litter.costume)
		ARRAY_PUSH(&sweeper->waiting, litter);
}

static void sweep(void *context)
{
	struct sweeper *sweeper = context;

	ARRAY_FOR_EACH (litter, &sweeper->taken) {
		act_destroy(litter->act);
		costume_destroy(litter->costume);
	}
	ARRAY_FINISH(&sweeper->taken);
	/* Otherwise the process keeps the memory of the largest model that it ever showed. */
	malloc_trim(0);
}

void sweeper_tend(struct sweeper *sweeper, struct stage *stage)
{
	size_t kept = 0;

	job_collect(&sweeper->job);
	if (sweeper->job.is_running)
		return;
	ARRAY_FOR_EACH (litter, &sweeper->waiting) {
		if (stage_uses(stage, litter->act ? (void *)litter->act : (void *)litter->costume))
			sweeper->waiting.items[kept++] = *litter;
		else
			ARRAY_PUSH(&sweeper->taken, *litter);
	}
	sweeper->waiting.count = kept;
	if (sweeper->taken.count > 0)
		job_start(&sweeper->job, sweep, sweeper, false);
}

void sweeper_finish(struct sweeper *sweeper)
{
	ARRAY_APPEND(&sweeper->taken, sweeper->waiting.items, sweeper->waiting.count);
	ARRAY_FINISH(&sweeper->waiting);
	sweep(sweeper);
}
