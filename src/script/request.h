/* A statement or group from a client, run against a live world. */
#pragma once

#include "script/geometry.h"

#define REQUEST_MAX_ORDERS 256

/* What is left to do before the answer can be given. */
enum chore {
	CHORE_NONE,
	CHORE_FILL_ORDER, /* The last one. Nothing has changed: serve the request again after. */
	CHORE_DRAW,
	CHORE_SCREENSHOT,
	CHORE_STATUS,
};

/* Zeroed, it is ready for use. */
struct request {
	enum chore chore;
	ARRAY(struct order) orders;
	char *screenshot; /* The file's name. */

	/* These last from one request to the next. */
	bool wants_taps;
	bool has_changed_scene;
};

/* One thread may serve a world, between these two. */
void world_lock(struct world *world);
void world_unlock(struct world *world);

/*
 * Runs the first statement or group of a text that begins at `place`, all of it or none. Unless
 * that leaves a chore, it writes the answer, with no line end, and empties the request.
 */
void world_serve(struct world *world, struct request *request, struct span text,
		 struct text_place place, struct writing *answer);
/* With the workstation's lock too. Writes what has changed to the store. */
void world_publish(struct world *world);
bool world_has_news(const struct world *world);
/* Whether any request has changed its scene. For the thread that serves it. */
bool world_was_changed(const struct world *world);

/* With the world's lock, if there are orders. */
void request_empty(struct request *request);
void write_failure(struct writing *answer, const struct error *error);
