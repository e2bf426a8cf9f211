/* When a display draws, and how finely. Times are passed in, so that tests need no clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PACE_NEVER UINT64_MAX
/* A view that has not moved for this long is at rest. */
#define PACE_REST_US 150000

/* What a moving frame gives up. Each grade gives up all that those before it do. */
enum grade {
	GRADE_EXACT,
	GRADE_ONE_SAMPLE,
	GRADE_FINE_LEVELS,
	GRADE_COARSE_LEVELS,
	GRADE_HALF_SIZE,
	GRADE_LEAST_SIZE,
	GRADE_COUNT,
};

/* Set the refresh time, and leave the rest zero. */
struct pace {
	uint64_t refresh_us;
	uint64_t next_start_us; /* No frame starts sooner. */
	uint64_t rest_us;	/* When a coarse picture is to be made exact. 0 if it is exact. */
	uint64_t patience_us;	/* Until when a stream of edits is left to flow. */
	uint64_t seen_revision;

	enum grade grade;	     /* Of the next moving frame. */
	bool is_new_grade;	     /* So its first frame may pay for uploads. */
	int misses;		     /* How many frames in a row it has made late. */
	double cost_us[GRADE_COUNT]; /* What a frame would take now. 0 if that is not known. */
};

/* Whether the picture is coarse although the view rests. */
bool pace_wants_exact(const struct pace *pace, uint64_t now_us);
/* When the next frame is due, given whether there may be something new to show. */
uint64_t pace_due_us(const struct pace *pace, bool has_news);

/*
 * Whether to skip this frame's traversal. It holds up whoever is editing, so it takes a tenth of
 * the time at most for as long as the store's revision keeps changing.
 */
bool pace_yields_to_edits(struct pace *pace, uint64_t revision, uint64_t now_us);

void pace_note_traversed(struct pace *pace, uint64_t revision, uint64_t start_us, uint64_t end_us);
void pace_note_start(struct pace *pace, uint64_t now_us);
/* Chooses the grade of the next moving frame. */
void pace_note_drawn(struct pace *pace, enum grade grade, uint64_t start_us, uint64_t end_us);
