/*
 * The display thread's side of a show: it listens to the workstation, and plays one act. The
 * main thread offers it others, which come on between two frames.
 */
#pragma once

#include "control/control.h"
#include "viewer/act.h"
#include "viewer/service.h"

struct appearance {
	struct act *act;
	const struct costume *costume;
	bool is_same_slide;
};

/* What the main thread has to act on. */
struct stage_news {
	int width, height;
	int wish; /* See struct player. */
};

struct stage {
	const struct options *options;
	struct workstation *workstation;
	struct store *empty_store;
	int wake_fd;
	pthread_mutex_t lock; /* The workstation's. It guards all that follows. */

	struct appearance on, offered;
	struct service service;
	struct control *control; /* NULL if there is no socket. */
	struct vec2 grabbed_at;
	struct player player;
	struct stage_news told;
	uint64_t due_us; /* When the main thread is to ask for a frame. */
	uint64_t pinned_revision;
	uint64_t look_us; /* Before this, no time is spent on which pins are covered. */
	uint64_t clip_start_us;
};

/* Adds store, lock and listener to `wanted`. The eventfd is written when there is news. */
void stage_init(struct stage *stage, const struct options *options,
		struct workstation_options wanted, int wake_fd);
/* Closes the workstation. */
void stage_finish(struct stage *stage);

/* The rest are for the main thread, and take the lock themselves. */

/* The stage borrows them for as long as stage_uses() says. */
void stage_offer(struct stage *stage, struct appearance appearance);
bool stage_uses(struct stage *stage, const void *act_or_costume);
/* As a service: the act last offered is yet to be drawn, so a crash now would be put down to it. */
bool stage_is_on_trial(struct stage *stage);
struct stage_news stage_news(struct stage *stage);
/* Asks for a frame if one is due. Returns when to call it again. */
uint64_t stage_tick(struct stage *stage, uint64_t now_us);
