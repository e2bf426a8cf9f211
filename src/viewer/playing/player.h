/*
 * A slide as visitors meet it. Times and actions go in; a view, a decor and the wish for another
 * slide come out. It reads no clock and draws nothing.
 */
#pragma once

#include "show/chrome.h"
#include "show/fader.h"
#include "viewer/exhibit/camera.h"

#define PLAYER_NEVER UINT64_MAX
/* A touch that has not moved for this long is taken for dirt on the glass. */
#define PLAYER_STUCK_US 600000000

/* What a finger can be on. From 0 up, it is a hotspot. */
enum {
	TARGET_MODEL = -1,
	TARGET_CARD = -2,
	TARGET_PREVIOUS = -3,
	TARGET_NEXT = -4,
	TARGET_NONE = -5,
};

/* The player borrows these until it is given others. */
struct player_slide {
	const struct programme *programme; /* Its first slide is the one shown. */
	const struct chrome *chrome;
	struct camera_options camera;
	bool is_same_slide; /* A new version of it: the visitor's view is kept. */
};

struct pin {
	/* The caller keeps these two up to date. */
	struct vec3 point;
	bool is_covered;

	struct vec2 at;
	struct area label;
	bool is_label_left;
	struct fader mark_fader, label_fader, card_fader;
};

/* Zeroed, it has no slide and ignores everything. */
struct player {
	struct camera camera;
	struct pin pins[SLIDE_MAX_HOTSPOTS];
	size_t pin_count;
	int wish; /* 1 for the next slide, -1 for the one before, until a new one is set. */

	/* Only the player changes the rest. */
	const struct programme *programme;
	const struct slide *slide;
	const struct chrome *chrome;
	int width, height;
	uint64_t now_us;

	bool is_attended, is_touched, is_fresh;
	bool is_asked; /* The wish is a visitor's. */
	int pressed;   /* The target under a finger that has not moved. */
	int open;      /* A hotspot, or TARGET_NONE. */
	uint64_t touched_us, tapped_chrome_us, shown_us;
	struct fader hint_fader, card_fader;

	uint64_t farewell, farewell_us;
	enum transition transition;
	int direction;
	int farewell_frames; /* It starts after the new slide's first frame, which may be slow. */
};

void player_resize(struct player *player, int width, int height);
void player_set_slide(struct player *player, const struct player_slide *wanted, uint64_t time_us);
/* True if the action ends a tap that no button, card or hotspot took. */
bool player_act(struct player *player, const struct action *action);
/* These two do what a tap on a button or a hotspot does. */
void player_ask(struct player *player, int direction);
void player_open_hotspot(struct player *player, int hotspot, uint64_t time_us);

/* Before each frame: advance, take the view, update the pins, and decorate. */
void player_advance(struct player *player, uint64_t time_us);
struct view player_view(const struct player *player);
/* Returns whether more frames are wanted at once. */
bool player_decorate(struct player *player, struct decor *decor);
/* Otherwise, when the next one is. */
uint64_t player_due_us(const struct player *player);

/* After the screen's size has changed, the chrome is left out until a new one is set. */
static inline bool player_chrome_fits(const struct player *player)
{
	return chrome_fits(player->chrome, player->width, player->height);
}

/* The open hotspot's, if it has one, or else the slide's. */
static inline const struct placard *player_card(const struct player *player)
{
	const struct placard *card =
		player->open >= 0 ? &player->chrome->hotspots[player->open].card : NULL;

	return card && card->sprite.serial ? card : &player->chrome->card;
}

/* In pixels from the top left. */
struct vec2 player_project(const struct player *player, const struct view *view, struct vec3 point);
