/* The slides that there are to choose from, and which of them cannot be shown at present. */
#pragma once

#include "show/watch.h"
#include "viewer/bill.h"

#define NO_SLIDE SIZE_MAX

/* A slide is left out until one of these files changes. */
struct setback {
	struct slide slide;
	struct stamps stamps;
};

struct repertoire {
	struct watch *watch;
	struct programme programme;
	struct stamps stamps; /* Of the last attempt to read a programme. */
	ARRAY(struct setback) setbacks;
};

void repertoire_init(struct repertoire *repertoire);
void repertoire_finish(struct repertoire *repertoire);

/* Takes the bill's programme. Returns where the slide that was at `position` now is. */
size_t repertoire_replace(struct repertoire *repertoire, struct bill *bill, size_t position);
void repertoire_set_back(struct repertoire *repertoire, const struct slide *slide,
			 const struct stamps *stamps);
/* After files have changed: forgives what they excuse. Call it between watch_begin() and _end(). */
void repertoire_review(struct repertoire *repertoire);

/* Watches the files from now on. False if they changed while they were read, or are changing. */
bool repertoire_trusts(struct repertoire *repertoire, const struct stamps *stamps);
/* Watches them too. Whether they have changed, and are whole again. */
bool repertoire_has_news_of(struct repertoire *repertoire, const struct stamps *stamps);

bool repertoire_can_load(const struct repertoire *repertoire, const struct slide *slide);
/* The first slide that can be loaded, from `position` on and round the end; or NO_SLIDE. */
size_t repertoire_seek(const struct repertoire *repertoire, size_t position, int direction);
/* The slide's place among those not known to be bad. */
struct chrome_key repertoire_number(const struct repertoire *repertoire, size_t position);
