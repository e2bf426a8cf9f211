/* Finds and takes the cards and displays that the options ask for, or says why it cannot. */
#pragma once

#include "output/display-options.h"
#include "output/mirror.h"

#define MAX_CARDS 16

enum obstacle {
	OBSTACLE_NONE,
	OBSTACLE_NO_DISPLAY,
	OBSTACLE_OTHER_MASTER,
	OBSTACLE_FAULT, /* Of the machine, its drivers or the options. */
};

/* Set the first three, and leave the rest zero. */
struct search {
	const char *device;
	struct display_options options;
	bool is_lenient; /* A missing mode, or a new card that is in use, is no obstacle. */

	ARRAY(struct mirror *) mirrors; /* The cards that have been taken. The caller drops them. */
	/* What the options' names stood for: a card may come back with other numbers. */
	drmDevice *named_card, *connector_card;
	size_t connector_index;
	bool has_reported_mode;
};

/* Takes any new card that has a display, and sets the routes that each mirror wants. */
enum obstacle search_run(struct search *search, struct error *error);
void search_finish(struct search *search);
