#include "ws/pace.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"

/* One slow frame proves little: it may have uploaded a model or compiled a shader. */
#define MISSES_FOR_COARSER 2
/* The share of a refresh that a finer grade must be expected to fit, lest two take turns. */
#define HEADROOM 0.8

bool pace_wants_exact(const struct pace *pace, uint64_t now_us)
{
	return pace->rest_us && now_us >= pace->rest_us;
}

uint64_t pace_due_us(const struct pace *pace, bool has_news)
{
	if (has_news)
		return pace->next_start_us;
	return pace->rest_us ? MAX(pace->rest_us, pace->next_start_us) : PACE_NEVER;
}

bool pace_yields_to_edits(struct pace *pace, uint64_t revision, uint64_t now_us)
{
	bool is_flowing = revision != pace->seen_revision;

	pace->seen_revision = revision;
	return is_flowing && now_us < pace->patience_us;
}

void pace_note_traversed(struct pace *pace, uint64_t revision, uint64_t start_us, uint64_t end_us)
{
	pace->seen_revision = revision;
	pace->patience_us = end_us + 9 * (end_us - start_us);
}

/*
 * Flips do not pace a driver that has no vertical blank, nor a frame with nothing to flip. The
 * gap is under a whole refresh so that it never holds back a display that does pace us.
 */
void pace_note_start(struct pace *pace, uint64_t now_us)
{
	pace->next_start_us = now_us + pace->refresh_us / 2;
}

static void set_grade(struct pace *pace, int grade)
{
	enum grade next = (enum grade)MIN(grade, GRADE_COUNT - 1);

	if (next == pace->grade)
		return;
	pace->grade = next;
	pace->misses = 0;
	pace->is_new_grade = true;
}

/* What makes this grade cheaper or dearer, such as a zoom, does the same to the others. */
static void learn_cost(struct pace *pace, double cost_us)
{
	double before = pace->cost_us[pace->grade];

	for (int grade = 0; grade < GRADE_COUNT && before > 0; grade++)
		pace->cost_us[grade] *= cost_us / before;
	pace->cost_us[pace->grade] = cost_us;
}

static void judge_grade(struct pace *pace, double cost_us)
{
	double refresh_us = (double)pace->refresh_us;
	bool is_first = pace->is_new_grade;

	pace->is_new_grade = false;
	pace->misses = cost_us > refresh_us ? MIN(pace->misses + 1, MISSES_FOR_COARSER) : 0;
	if (is_first)
		return;
	learn_cost(pace, cost_us);
	if (pace->misses == MISSES_FOR_COARSER)
		set_grade(pace, (int)pace->grade + 1 + (int)log2(cost_us / refresh_us));
	else if (pace->grade > GRADE_EXACT &&
		 MAX(cost_us, pace->cost_us[pace->grade - 1]) < HEADROOM * refresh_us)
		set_grade(pace, (int)pace->grade - 1);
}

void pace_note_drawn(struct pace *pace, enum grade grade, uint64_t start_us, uint64_t end_us)
{
	pace->rest_us = grade == GRADE_EXACT ? 0 : end_us + PACE_REST_US;
	if (grade == pace->grade) {
		judge_grade(pace, (double)MAX(end_us - start_us, 1));
	} else if (grade == GRADE_EXACT && end_us - start_us <= pace->refresh_us) {
		set_grade(pace, GRADE_EXACT);
		memset(pace->cost_us, 0, sizeof(pace->cost_us));
	}
}
