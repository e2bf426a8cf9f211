#include "viewer/check/rig.h"

#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/png.h"
#include "check/thicket.h"
#include "import/images.h"

static bool save(const struct image *picture, const char *path, struct error *error)
{
	return outfile_make_folders(path, error) && png_write(picture, path, error);
}

/* With no picture, this removes one that an earlier run left. */
static void save_evidence(const struct rig *rig, const char *name, enum picture_role role,
			  const struct image *picture)
{
	char *path = alloc_format("%s/%s.%s.png", rig->options->check.failures, name,
				  picture_role_names[role]);
	struct error error;

	if (!picture || !picture->pixels)
		unlink(path);
	else if (!save(picture, path, &error))
		error_report(&error);
	free(path);
}

void rig_conclude(struct rig *rig, const char *name, struct trial *trial, struct finding *finding)
{
	struct result *result = report_add(&rig->report, name);
	bool failed = finding->verdict == VERDICT_FAILED;
	const struct image *pictures[] = {
		[PICTURE_EXPECTED] = trial->strays ? &trial->first : &finding->expected,
		[PICTURE_ACTUAL] = trial->strays ? &trial->stray : &trial->first,
		[PICTURE_DIFFERENCE] = &finding->comparison.chart,
	};

	if (failed)
		result_fail(result, &finding->reason);
	result->verdict = finding->verdict;
	result->different = finding->comparison.different;
	result->wrong = finding->comparison.wrong;
	result->timing = trial_timing(trial);
	result->seconds = finding->seconds;
	for (enum picture_role role = 0; role < PICTURE_ROLE_COUNT; role++) {
		if (rig->options->check.html)
			result_keep_picture(result, role, pictures[role]);
		save_evidence(rig, name, role, failed ? pictures[role] : NULL);
	}
	report_print_result(result, rig->terminal);
	free(finding->comparison.chart.pixels);
	free(finding->expected.pixels);
	trial_finish(trial);
}

static bool find_expected(const struct check_case *check_case, const struct subject *subject,
			  struct image *expected, struct error *error)
{
	if (!check_case->golden)
		return darkroom_draw_reference(subject, expected, error);
	if (access(check_case->golden, F_OK) == 0 || errno != ENOENT)
		return image_load(check_case->golden, expected, error);
	error_set(error, "there is no golden image %s", check_case->golden);
	error_set_remedy(error, "look at the picture, then record it with --update");
	return false;
}

static enum verdict record(const struct check_case *check_case, const struct image *old,
			   const struct image *picture, struct error *error)
{
	if (old->pixels && pictures_are_identical(old, picture))
		return VERDICT_PASSED;
	return save(picture, check_case->golden, error) ? VERDICT_RECORDED : VERDICT_FAILED;
}

static bool draw_frames(const struct rig *rig, struct trial *trial, struct error *error)
{
	while (trial->frames <= (uint64_t)rig->options->frames) {
		if (!trial_draw(trial, rig->darkroom, error))
			return false;
	}
	return true;
}

/* A golden image may come from another driver. The built-in cases are made to need no allowance. */
static bool matches(const struct rig *rig, const struct check_case *check_case,
		    const struct trial *trial, struct finding *finding)
{
	const struct frame frame = subject_frame(&trial->subject);
	struct thicket thicket = { 0 };

	if (check_case->golden && !pictures_are_identical(&finding->expected, &trial->first))
		thicket = thicket_find(&frame);

	bool passes =
		compare_amid(thicket.lengths ? &thicket : NULL, &finding->expected, &trial->first,
			     rig->options->check.tolerance, &finding->comparison, &finding->reason);

	free(thicket.lengths);
	return passes;
}

bool rig_judge(const struct rig *rig, const struct check_case *check_case,
	       const struct trial *trial, struct finding *finding)
{
	struct error *reason = &finding->reason;
	bool has_expected = find_expected(check_case, &trial->subject, &finding->expected, reason);

	return trial_judge(trial, &finding->comparison, reason) && has_expected &&
	       matches(rig, check_case, trial, finding);
}

static enum verdict examine(const struct rig *rig, struct check_case *check_case,
			    struct trial *trial, struct finding *finding)
{
	struct error *reason = &finding->reason;

	if (!case_load(check_case, &trial->subject, reason) || !draw_frames(rig, trial, reason))
		return VERDICT_FAILED;

	bool passes = rig_judge(rig, check_case, trial, finding);

	if (rig->options->check.update && trial_is_sound(trial))
		return record(check_case, &finding->expected, &trial->first, reason);
	return passes ? VERDICT_PASSED : VERDICT_FAILED;
}

bool rig_compare(struct rig *rig, struct error *error)
{
	ARRAY_FOR_EACH (each, &rig->suite.cases) {
		uint64_t start_us = clock_now_us();
		struct finding finding = { 0 };
		struct trial trial = { 0 };

		if (!darkroom_recover(rig->darkroom, error))
			return false;
		finding.verdict = examine(rig, each, &trial, &finding);
		finding.seconds = (double)(clock_now_us() - start_us) / 1e6;
		rig_conclude(rig, each->name, &trial, &finding);
		case_unload(each);
	}
	return true;
}
