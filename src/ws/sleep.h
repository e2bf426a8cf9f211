/* When a display should be off. Times are passed in, so that tests need no clock. */
#pragma once

#include <time.h>

#include "ws/seat-options.h"

/* How long input keeps a display on at night, unless an idle time is set. */
#define SLEEP_NIGHT_WAKE_US 300000000

/* Set the first two, leave the rest zero, and call sleep_set_time(). */
struct sleep {
	struct night night;
	uint64_t after_us; /* 0 is never. */
	bool has_begun, is_night;
	uint64_t day_began_us, input_us; /* The latter is 0 until there is any. */
};

/*
 * Goes by the wall clock in the local time zone, and returns when that next crosses an end of the
 * night. Call it again then, and whenever the clock is set.
 */
time_t sleep_set_time(struct sleep *sleep, time_t wall, uint64_t now_us);
/* From when the display should be off, if nothing happens; UINT64_MAX if never. */
uint64_t sleep_due_us(const struct sleep *sleep);
