/* Something that fades in and out. Zeroed, it is out. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define FADER_US 200000

struct fader {
	bool is_on;
	float from;
	uint64_t since_us;
};

static inline float fader_level(const struct fader *fader, uint64_t time_us)
{
	float change =
		time_us > fader->since_us ? (float)(time_us - fader->since_us) / FADER_US : 0;

	return fader->is_on ? fminf(fader->from + change, 1) : fmaxf(fader->from - change, 0);
}

/* Returns whether it has yet to get there. */
static inline bool fader_aim(struct fader *fader, bool on, bool at_once, uint64_t time_us)
{
	if (at_once || on != fader->is_on)
		*fader = (struct fader){ on, at_once ? (float)on : fader_level(fader, time_us),
					 time_us };
	return fader_level(fader, time_us) != (float)on;
}
