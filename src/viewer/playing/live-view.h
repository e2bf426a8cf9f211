/*
 * The display thread's side of a show: it listens to the workstation, and plays one slide. The
 * main thread offers it others, which come on between two frames.
 */
#pragma once

#include "control/control.h"
#include "viewer/playing/loaded-slide.h"
#include "viewer/playing/service.h"

struct offer {
	struct loaded_slide *loaded;
	const struct slide_layout *layout;
	bool is_same_slide;
};

/* What the main thread has to act on. */
struct live_view_news {
	int width, height;
	int wish; /* See struct player. */
};

struct live_view {
	const struct options *options;
	struct workstation *workstation;
	struct store *empty_store;
	int wake_fd;
	pthread_mutex_t lock; /* The workstation's. It guards all that follows. */

	struct offer on, offered;
	struct service service;
	struct control *control; /* NULL if there is no socket. */
	struct vec2 grabbed_at;
	struct player player;
	struct live_view_news told;
	uint64_t due_us; /* When the main thread is to ask for a frame. */
	uint64_t pinned_revision;
	uint64_t look_us; /* Before this, no time is spent on which pins are covered. */
	uint64_t clip_start_us;
};

/* Adds store, lock and listener to `wanted`. The eventfd is written when there is news. */
void live_view_init(struct live_view *live, const struct options *options,
		    struct workstation_options wanted, int wake_fd);
/* Closes the workstation. */
void live_view_finish(struct live_view *live);

/* The rest are for the main thread, and take the lock themselves. */

/* It borrows them for as long as live_view_uses() says. */
void live_view_offer(struct live_view *live, struct offer offer);
bool live_view_uses(struct live_view *live, const void *slide_or_layout);
/* Whether a slide may be loaded before it is needed. A service holds that back at times. */
bool live_view_may_load_ahead(struct live_view *live);
struct live_view_news live_view_news(struct live_view *live);
/* Asks for a frame if one is due. Returns when to call it again. */
uint64_t live_view_tick(struct live_view *live, uint64_t now_us);
