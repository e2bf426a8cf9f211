/* Frees slides and layouts once the live view lets them go. That is slow, so it has a thread. */
#pragma once

#include "base/job.h"
#include "viewer/playing/live-view.h"

struct garbage {
	struct loaded_slide *loaded;
	struct slide_layout *layout;
};

/* Set the job's eventfd, and leave the rest zero. */
struct disposer {
	struct job job;
	ARRAY(struct garbage) waiting, taken;
};

/* One of the two; or neither, which is ignored. */
void disposer_add(struct disposer *disposer, struct garbage garbage);
void disposer_tend(struct disposer *disposer, struct live_view *live);
/* Once its job has ended and the live view is gone. */
void disposer_finish(struct disposer *disposer);
