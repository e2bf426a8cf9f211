/* Builds the levels of detail of a scene's meshes, in the background. */
#pragma once

#include "scene/draw-list.h"

/* Zeroed, it is idle. */
struct leveller {
	struct levelling *job;
	uint64_t grouping; /* Of the list that it was last given. */
};

/* Starts on the meshes that have no levels, if the scene is large enough to gain. Cheap to repeat.
 */
void leveller_start(struct leveller *leveller, const struct draw_list *list);
/* For a caller that would rather wait than draw without them. */
void leveller_build_now(struct leveller *leveller, const struct draw_list *list);
/* Does not wait: the thread ends by itself after its current step. */
void leveller_finish(struct leveller *leveller);
