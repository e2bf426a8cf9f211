/* Draws one subject again and again: each frame is timed, and must be the same as the first. */
#pragma once

#include "check/darkroom.h"
#include "check/report.h"

/* The median is that of the last so many frames. */
#define TRIAL_TIMES_KEPT 1024

/* Zeroed but for its subject, it is ready. */
struct trial {
	struct subject subject;
	struct image first;
	struct image stray; /* The first frame that was not the same, if any. */
	uint64_t frames, strays, stray_frame;
	bool is_blank; /* The first frame was, before its captions and legend were added. */
	struct timing timing;
	double times[TRIAL_TIMES_KEPT];
};

/* Fails only if it cannot be drawn. */
bool trial_draw(struct trial *trial, struct darkroom *darkroom, struct error *error);
struct timing trial_timing(struct trial *trial);
/* Whether it drew something, and no frame has strayed. */
bool trial_is_sound(const struct trial *trial);
/* The same, with the reason. The caller frees the chart. */
bool trial_judge(const struct trial *trial, struct comparison *comparison, struct error *reason);
void trial_finish(struct trial *trial);
