#include "viewer/playing/disposer.h"

#include <malloc.h>

void disposer_add(struct disposer *disposer, struct garbage garbage)
{
	if (garbage.loaded || garbage.layout)
		ARRAY_PUSH(&disposer->waiting, garbage);
}

static void dispose(void *context)
{
	struct disposer *disposer = context;

	ARRAY_FOR_EACH (garbage, &disposer->taken) {
		loaded_slide_destroy(garbage->loaded);
		slide_layout_destroy(garbage->layout);
	}
	ARRAY_FINISH(&disposer->taken);
	/* Otherwise the process keeps the memory of the largest model that it ever showed. */
	malloc_trim(0);
}

void disposer_tend(struct disposer *disposer, struct live_view *live)
{
	size_t kept = 0;

	job_collect(&disposer->job);
	if (disposer->job.is_running)
		return;
	ARRAY_FOR_EACH (garbage, &disposer->waiting) {
		if (live_view_uses(live, garbage->loaded ? (void *)garbage->loaded
							 : (void *)garbage->layout))
			disposer->waiting.items[kept++] = *garbage;
		else
			ARRAY_PUSH(&disposer->taken, *garbage);
	}
	disposer->waiting.count = kept;
	if (disposer->taken.count > 0)
		job_start(&disposer->job, dispose, disposer, false);
}

void disposer_finish(struct disposer *disposer)
{
	ARRAY_APPEND(&disposer->taken, disposer->waiting.items, disposer->waiting.count);
	ARRAY_FINISH(&disposer->waiting);
	dispose(disposer);
}
