/* Draws the cases in turn, round after round. */
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "viewer/check/rig.h"

#define PROGRESS_SECONDS 60
/* A display would flicker if the picture changed at every refresh. */
#define FRAMES_IN_A_SHOWN_TURN 60

struct entrant {
	struct trial trial;
	struct finding finding;
	bool is_out; /* It cannot be loaded or drawn. */
};

struct soak {
	struct rig *rig;
	struct soak_record *record;
	struct entrant *entrants;
	size_t running;
	uint64_t start_us; /* 0 in the first round. */
};

static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal_number)
{
	(void)signal_number;
	is_interrupted = true;
}

void rig_catch_signals(void)
{
	static const int endings[] = { SIGINT, SIGTERM, SIGHUP };
	const struct sigaction action = { .sa_handler = interrupt,
					  .sa_flags = (int)(SA_RESETHAND | SA_RESTART) };
	struct sigaction before;

	for (size_t i = 0; i < ARRAY_LENGTH(endings); i++) {
		if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
			sigaction(endings[i], &action, NULL);
	}
}

static double resident_mb(void)
{
	FILE *file = fopen("/proc/self/statm", "re");
	char line[128] = "";

	if (!file)
		return 0;

	const char *pages = fgets(line, sizeof(line), file) ? strchr(line, ' ') : NULL;

	fclose(file);
	return pages ? strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20) : 0;
}

static bool draw_entrant(struct soak *soak, struct entrant *entrant, struct error *error)
{
	struct darkroom *darkroom = soak->rig->darkroom;
	struct trial *trial = &entrant->trial;
	uint64_t strays = trial->strays;

	if (trial_draw(trial, darkroom, &entrant->finding.reason)) {
		soak->record->frames++;
		soak->record->differing_frames += trial->strays - strays;
		if (trial->frames > 1)
			drift_note_frame(&soak->record->drift, darkroom_last_ms(darkroom));
		return true;
	}
	entrant->finding.verdict = VERDICT_FAILED;
	if (darkroom_is_lost(darkroom)) {
		soak->record->resets++;
		return darkroom_recover(darkroom, error);
	}
	entrant->is_out = true;
	soak->running--;
	return true;
}

static bool is_over(const struct soak *soak)
{
	return is_interrupted || soak->running == 0 ||
	       soak->record->seconds >= soak->record->drift.planned_seconds;
}

static void note_time(struct soak *soak)
{
	struct soak_record *record = soak->record;
	double before = record->seconds;

	record->seconds = soak->start_us ? (double)(clock_now_us() - soak->start_us) / 1e6 : 0;
	if (floor(record->seconds / PROGRESS_SECONDS) > floor(before / PROGRESS_SECONDS))
		log_message("%.0f of %.0f s: %" PRIu64 " frames, %" PRIu64 " differing, %" PRIu64
			    " GPU resets",
			    record->seconds, record->drift.planned_seconds, record->frames,
			    record->differing_frames, record->resets);
}

static bool draw_round(struct soak *soak, size_t frames_in_turn, struct error *error)
{
	size_t count = soak->rig->suite.cases.count * frames_in_turn, i = 0;

	for (; i < count && !is_over(soak); i++) {
		struct entrant *entrant = &soak->entrants[i / frames_in_turn];

		if (!entrant->is_out && !draw_entrant(soak, entrant, error))
			return false;
		note_time(soak);
	}
	if (i == count && drift_wants_sample(&soak->record->drift, soak->record->seconds))
		drift_take_sample(&soak->record->drift, soak->record->seconds, resident_mb());
	return true;
}

static bool draw_rounds(struct soak *soak, struct error *error)
{
	bool takes_turns = soak->record->is_on_display && soak->running > 1;
	/* The first round compiles shaders and gives the pictures to compare with. */
	bool going = draw_round(soak, 1, error);

	darkroom_forget_vblanks(soak->rig->darkroom);
	soak->start_us = clock_now_us();
	while (going && !is_over(soak))
		going = draw_round(soak, takes_turns ? FRAMES_IN_A_SHOWN_TURN : 1, error);
	soak->record->missed_vblanks = darkroom_missed_vblanks(soak->rig->darkroom);
	return going && (!is_interrupted || FAIL(error, "the soak was interrupted"));
}

/* Only a built-in case is sure to have a picture that it should match. */
static bool judge(const struct rig *rig, const struct check_case *check_case,
		  struct entrant *entrant)
{
	struct finding *finding = &entrant->finding;

	return check_case->options
		       ? trial_judge(&entrant->trial, &finding->comparison, &finding->reason)
		       : rig_judge(rig, check_case, &entrant->trial, finding);
}

static void conclude(struct soak *soak, size_t index)
{
	struct entrant *entrant = &soak->entrants[index];
	const struct check_case *check_case = &soak->rig->suite.cases.items[index];
	struct finding *finding = &entrant->finding;
	bool failed = finding->verdict == VERDICT_FAILED;

	if (entrant->trial.frames == 0 && !failed)
		return;
	if (!failed && !judge(soak->rig, check_case, entrant))
		finding->verdict = VERDICT_FAILED;
	finding->seconds = soak->record->seconds / (double)soak->rig->suite.cases.count;
	rig_conclude(soak->rig, check_case->name, &entrant->trial, finding);
}

bool rig_soak(struct rig *rig, struct error *error)
{
	const struct check_options *check = &rig->options->check;
	size_t count = rig->suite.cases.count;
	struct soak soak = { rig, alloc_zeroed(1, sizeof(*soak.record)),
			     alloc_zeroed(count, sizeof(*soak.entrants)), .running = 0 };

	rig->report.soak = soak.record;
	soak.record->is_on_display = check->on_display;
	soak.record->drift.planned_seconds = check->soak_seconds;
	for (size_t i = 0; i < count; i++) {
		struct entrant *entrant = &soak.entrants[i];

		entrant->is_out = !case_load(&rig->suite.cases.items[i], &entrant->trial.subject,
					     &entrant->finding.reason);
		entrant->finding.verdict = entrant->is_out ? VERDICT_FAILED : VERDICT_PASSED;
		soak.running += !entrant->is_out;
	}

	bool finished = draw_rounds(&soak, error);

	for (size_t i = 0; i < count; i++)
		conclude(&soak, i);
	free(soak.entrants);
	return finished &&
	       drift_judge(&soak.record->drift,
			   (struct drift_limits){ check->max_slowdown, check->max_growth }, error);
}
