/* Builds the levels of detail of a scene's meshes, in the background. */
#pragma once

#include "scene/draw-list.h"

/* Zeroed, it is idle. */
struct leveller {
	struct levelling *job;
	uint64_t grouping; /* Of the list that it was last given. */
	uint64_t round;	   /* Counts the starts that did something. */
};

/* Starts on the meshes that have no levels, if the scene is large enough. Cheap to repeat. */
void leveller_start(struct leveller *leveller, const struct draw_list *list);
/* Whether the work of that round is over. */
bool leveller_is_past(const struct leveller *leveller, uint64_t round);
/* For a caller that would rather wait than draw without them. */
void leveller_build_now(struct leveller *leveller, const struct draw_list *list);
/* Does not wait: the thread ends by itself after its current step. */
void leveller_finish(struct leveller *leveller);
