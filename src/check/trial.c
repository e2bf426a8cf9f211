#include "check/trial.h"

#include <inttypes.h>

#include "base/median.h"

bool trial_draw(struct trial *trial, struct darkroom *darkroom, struct error *error)
{
	struct subject bare = trial->subject;
	struct image picture = { 0 };

	bare.decor = NULL;
	if (!darkroom_draw(darkroom, &bare, &picture, error))
		return false;
	if (trial->frames == 0)
		trial->is_blank = picture_is_blank(&picture);
	if (trial->subject.decor)
		decor_paint(trial->subject.decor, &picture, 0);

	double ms = darkroom_last_ms(darkroom);

	if (trial->frames++ == 0) {
		trial->first = picture;
		trial->timing.first_ms = ms;
		return true;
	}
	trial->times[trial->timing.frames++ % TRIAL_TIMES_KEPT] = ms;
	trial->timing.max_ms = MAX(trial->timing.max_ms, ms);
	if (!pictures_are_identical(&trial->first, &picture) && trial->strays++ == 0) {
		trial->stray = picture;
		trial->stray_frame = trial->frames;
	} else {
		free(picture.pixels);
	}
	return true;
}

struct timing trial_timing(struct trial *trial)
{
	struct timing timing = trial->timing;

	if (timing.frames > 0)
		timing.median_ms = median_of(trial->times, MIN(timing.frames, TRIAL_TIMES_KEPT));
	return timing;
}

bool trial_is_sound(const struct trial *trial)
{
	return trial->strays == 0 && !trial->is_blank;
}

bool trial_judge(const struct trial *trial, struct comparison *comparison, struct error *reason)
{
	if (trial->strays > 0) {
		compare_pictures(&trial->first, &trial->stray, COMPARE_EXACTLY, comparison, reason);
		error_prefix(reason,
			     "%" PRIu64 " of %" PRIu64
			     " frames are unlike the first; in frame %" PRIu64 ", ",
			     trial->strays, trial->frames, trial->stray_frame);
		return false;
	}
	return !trial->is_blank || FAIL(reason, "the picture is blank");
}

void trial_finish(struct trial *trial)
{
	free(trial->first.pixels);
	free(trial->stray.pixels);
}
