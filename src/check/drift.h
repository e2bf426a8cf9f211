/* The course of a soak, kept in constant memory, and what it comes to. It reads no clock. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define DRIFT_MAX_SAMPLES 120
/* In a shorter soak, clocks and caches are still settling. */
#define DRIFT_JUDGED_FROM_SECONDS 60

struct drift_sample {
	double seconds; /* At its end. */
	double total_ms, max_ms;
	uint64_t frames;
	double resident_mb;
};

/* Zeroed but for the duration, it is empty. */
struct drift {
	double planned_seconds;
	struct drift_sample samples[DRIFT_MAX_SAMPLES], open;
	size_t count;
};

/* From the second quarter of the samples to the last: the first is for warming up. */
struct drift_summary {
	double early_ms, late_ms, slowdown_percent;
	double early_mb, late_mb;
};

struct drift_limits {
	double slowdown_percent, growth_mb;
};

void drift_note_frame(struct drift *drift, double ms);
/* Ask between rounds, so that every sample holds the same mix of pictures. */
bool drift_wants_sample(const struct drift *drift, double seconds);
void drift_take_sample(struct drift *drift, double seconds, double resident_mb);

struct drift_summary drift_summarise(const struct drift *drift);
bool drift_judge(const struct drift *drift, struct drift_limits limits, struct error *reason);

static inline double drift_mean_ms(const struct drift_sample *sample)
{
	return sample->total_ms / (double)sample->frames;
}
