/* How the sides of an outline meet each other. */
#pragma once

#include "geom/polygon.h"

struct side {
	struct vec2 ends[2];
};

struct meetings {
	size_t crossings;
	size_t contacts; /* Crossings too, and each side's with the next. */
};

/* It stops counting soon after `max_crossings`, and leaves the sides in disorder. */
struct meetings sides_count_meetings(struct side *sides, size_t count, size_t max_crossings);
