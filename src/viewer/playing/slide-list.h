/* The slides that there are to choose from, and which of them cannot be shown at present. */
#pragma once

#include "show/watch.h"
#include "viewer/playing/content.h"

#define NO_SLIDE SIZE_MAX

/* A slide is left out until one of these files changes. */
struct skipped_slide {
	struct slide slide;
	struct stamps stamps;
};

struct slide_list {
	struct watch *watch;
	struct programme programme;
	struct stamps stamps; /* Of the last attempt to read a programme. */
	ARRAY(struct skipped_slide) skipped;
};

void slide_list_init(struct slide_list *list);
void slide_list_finish(struct slide_list *list);

/* Takes the content's programme. Returns where the slide that was at `position` now is. */
size_t slide_list_replace(struct slide_list *list, struct content *content, size_t position);
void slide_list_skip(struct slide_list *list, const struct slide *slide,
		     const struct stamps *stamps);
/* After files have changed: forgives what they excuse. Call it between watch_begin() and _end(). */
void slide_list_review(struct slide_list *list);

/* Watches the files from now on. False if they changed while they were read, or are changing. */
bool slide_list_trusts(struct slide_list *list, const struct stamps *stamps);
/* Watches them too. Whether they have changed, and are whole again. */
bool slide_list_has_news_of(struct slide_list *list, const struct stamps *stamps);

bool slide_list_can_load(const struct slide_list *list, const struct slide *slide);
/* The first slide that can be loaded, from `position` on and round the end; or NO_SLIDE. */
size_t slide_list_seek(const struct slide_list *list, size_t position, int direction);
/* The slide's place among those not known to be bad. */
struct chrome_key slide_list_number(const struct slide_list *list, size_t position);
