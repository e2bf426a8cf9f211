/* Numbers that change over time, given at keyframes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum interpolation {
	INTERPOLATION_LINEAR,
	INTERPOLATION_STEP,
	INTERPOLATION_CUBIC, /* Each key is an incoming slope, a value and an outgoing slope. */
};

struct track {
	enum interpolation interpolation;
	bool is_turn; /* The values are quaternions. */
	size_t key_count, width;
	const float *times; /* At least one. They never fall. */
	const float *keys;
};

/* Writes `width` numbers. */
void track_sample(const struct track *track, double seconds, double *values);
bool track_varies(const struct track *track);
