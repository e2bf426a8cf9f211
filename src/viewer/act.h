/* A slide made ready to show. Making one takes time, and needs no lock and no display. */
#pragma once

#include "show/anchors.h"
#include "show/stamps.h"
#include "viewer/exhibit.h"
#include "viewer/player.h"

/* What surrounds a slide's model on one screen. */
struct costume {
	struct programme programme; /* With just that slide. */
	struct chrome *chrome;
	struct stamps stamps;
	bool is_flawed; /* Its backdrop's image could not be read. */
	struct error flaw;
	uint64_t edition; /* This and the next are for the playlist. */
	bool was_offered;
};

/* The model. */
struct act {
	struct slide slide; /* A NULL model is the demo. */
	struct exhibit exhibit;
	struct scene *scene;
	struct anchors anchors;
	struct stamps stamps;
	struct costume *costume; /* Optional. It goes with the act. */
	bool is_stale;
};

struct act *act_create(const struct slide *slide);
/* Even on failure, the act's stamps say which files were tried. */
bool act_load(struct act *act, const struct options *options, struct progress *progress,
	      struct error *error);
/* Accepts NULL. */
void act_destroy(struct act *act);

struct costume *costume_create(const struct programme *programme, const struct slide *slide,
			       const struct options *options);
void costume_fit(struct costume *costume, const struct legend *legend, struct chrome_key key);
/* Accepts NULL. */
void costume_destroy(struct costume *costume);

struct cue act_cue(const struct act *act, const struct costume *costume);
/* Fills in the tables afresh, all but the views. `act` may be NULL. */
void act_set_tables(const struct act *act, const struct options *options, struct tables *tables);
/* Puts the slide's own background over any other. */
void costume_set_tables(const struct costume *costume, struct tables *tables);
/* Moves the player's pins with the model. With `look`, it also finds which of them are covered. */
void act_update_pins(struct act *act, struct player *player, const struct tables *tables,
		     bool look);
