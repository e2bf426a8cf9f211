#include "check/drift.h"

#include "base/median.h"

void drift_note_frame(struct drift *drift, double ms)
{
	drift->open.total_ms += ms;
	drift->open.max_ms = MAX(drift->open.max_ms, ms);
	drift->open.frames++;
}

bool drift_wants_sample(const struct drift *drift, double seconds)
{
	return drift->count < DRIFT_MAX_SAMPLES && drift->open.frames > 0 &&
	       seconds >= drift->planned_seconds * (double)(drift->count + 1) / DRIFT_MAX_SAMPLES;
}

void drift_take_sample(struct drift *drift, double seconds, double resident_mb)
{
	drift->open.seconds = seconds;
	drift->open.resident_mb = resident_mb;
	drift->samples[drift->count++] = drift->open;
	drift->open = (struct drift_sample){ 0 };
}

static void summarise_quarter(const struct drift *drift, size_t quarter, double *ms, double *mb)
{
	size_t first = drift->count * quarter / 4, count = 0;
	double times[DRIFT_MAX_SAMPLES], sizes[DRIFT_MAX_SAMPLES];

	do {
		times[count] = drift_mean_ms(&drift->samples[first + count]);
		sizes[count] = drift->samples[first + count].resident_mb;
	} while (first + ++count < drift->count * (quarter + 1) / 4);
	*ms = median_of(times, count);
	*mb = median_of(sizes, count);
}

struct drift_summary drift_summarise(const struct drift *drift)
{
	struct drift_summary summary = { 0 };

	if (drift->count == 0)
		return summary;
	summarise_quarter(drift, 1, &summary.early_ms, &summary.early_mb);
	summarise_quarter(drift, 3, &summary.late_ms, &summary.late_mb);
	if (summary.early_ms > 0)
		summary.slowdown_percent = 100 * (summary.late_ms / summary.early_ms - 1);
	return summary;
}

bool drift_judge(const struct drift *drift, struct drift_limits limits, struct error *reason)
{
	struct drift_summary summary = drift_summarise(drift);

	if (drift->planned_seconds < DRIFT_JUDGED_FROM_SECONDS)
		return true;
	if (summary.late_mb - summary.early_mb > limits.growth_mb)
		return FAIL(reason, "memory grew from %.0f to %.0f MB", summary.early_mb,
			    summary.late_mb);
	return summary.slowdown_percent <= limits.slowdown_percent ||
	       FAIL(reason, "frames slowed from %.2f to %.2f ms", summary.early_ms,
		    summary.late_ms);
}
