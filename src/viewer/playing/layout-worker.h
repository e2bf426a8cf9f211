/* Paints the layouts of slides in the background, one at a time. Main thread only. */
#pragma once

#include "base/map.h"
#include "viewer/playing/disposer.h"
#include "viewer/playing/slide-list.h"

/* Set the first three and the job's eventfd, and leave the rest zero. */
struct layout_worker {
	const struct options *options;
	struct slide_list *list;
	struct disposer *disposer;
	uint64_t edition; /* Raise it to put every layout out of date. */

	struct job job;
	/* NULL if that has been dropped meanwhile. The job never touches it. */
	struct loaded_slide *loaded;
	struct slide_layout *layout;
	struct legend legend;
	struct chrome_key key;
	struct map complaints;
};

/* Whether the slide has the right layout. If not, work on one starts if it can; so ask again. */
bool layout_worker_request(struct layout_worker *layout_worker, struct loaded_slide *loaded,
			   const struct programme *programme, const struct slide *slide,
			   struct chrome_key key);
/* Gives a layout that is done to its slide. */
void layout_worker_tend(struct layout_worker *layout_worker);
/* Before a slide is dropped. */
void layout_worker_forget(struct layout_worker *layout_worker, const struct loaded_slide *loaded);
/* Once its job has ended. */
void layout_worker_finish(struct layout_worker *layout_worker);
