/* A slide with its model read. Reading takes time, and needs no lock and no display. */
#pragma once

#include "show/anchors.h"
#include "show/stamps.h"
#include "viewer/exhibit/exhibit.h"
#include "viewer/playing/player.h"
#include "viewer/playing/slide-layout.h"

struct loaded_slide {
	struct slide slide; /* A NULL model is the demo. */
	struct exhibit exhibit;
	struct scene *scene;
	struct groundwork *groundwork; /* Only for a show, and until the slide comes on. */
	struct anchors anchors;
	struct stamps stamps;
	struct slide_layout *layout; /* Optional. It goes with the slide. */
	bool is_stale;
};

struct loaded_slide *loaded_slide_create(const struct slide *slide);
/* Even on failure, the slide's stamps say which files were tried. */
bool loaded_slide_read(struct loaded_slide *loaded, const struct options *options,
		       struct progress *progress, struct error *error);
/* Accepts NULL. */
void loaded_slide_destroy(struct loaded_slide *loaded);

struct player_slide loaded_slide_for_player(const struct loaded_slide *loaded,
					    const struct slide_layout *layout);
/* Fills in the tables afresh, all but the views. `loaded` may be NULL. */
void loaded_slide_set_tables(const struct loaded_slide *loaded, const struct options *options,
			     struct tables *tables);
/* Moves the player's pins with the model. With `look`, it also finds which of them are covered. */
void loaded_slide_update_pins(struct loaded_slide *loaded, struct player *player,
			      const struct tables *tables, bool look);
