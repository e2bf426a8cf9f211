/* Objects that move by themselves: see `advance` in script/class.h. */
#pragma once

#include "script/object.h"

/* Turns frames' times into a player's own. Zeroed, it is at rest, and starts at the next frame. */
struct stopwatch {
	uint64_t frame_us;
};

/* The seconds since the last frame. */
double stopwatch_lap(struct stopwatch *stopwatch, uint64_t time_us);

bool playback_wants_frames(const struct world *world);
/* With the workstation's lock too. One that fails is stopped, and the cause is logged. */
void playback_advance(struct world *world, uint64_t time_us);
