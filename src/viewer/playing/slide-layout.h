/* What surrounds a slide's model on one screen: its words, buttons and backdrop, as pictures. */
#pragma once

#include "scene/tables.h"
#include "show/chrome.h"
#include "show/stamps.h"
#include "viewer/options/options.h"

struct slide_layout {
	struct programme programme; /* With just that slide. */
	struct chrome *chrome;
	struct stamps stamps;
	struct stamps
		sources; /* The model and the files that its words came from, if they are known. */
	bool is_flawed;	 /* It lacks its backdrop's image, or that and its words. */
	struct error flaw;
	uint64_t edition; /* This and the next are for the playlist. */
	bool was_offered;
};

struct slide_layout *slide_layout_create(const struct programme *programme,
					 const struct slide *slide, const struct options *options);
void slide_layout_paint(struct slide_layout *layout, const struct legend *legend,
			struct chrome_key key);
/* Accepts NULL. */
void slide_layout_destroy(struct slide_layout *layout);

/* Puts the slide's own background over any other. */
void slide_layout_set_tables(const struct slide_layout *layout, struct tables *tables);
