/* The control socket. It has a thread of its own, which sleeps while no client speaks. */
#pragma once

#include "script/value.h"
#include "script/world.h"
#include "ws/workstation.h"

struct control;

struct control_options {
	const char *path;
	struct workstation *workstation;
	void *context;
	/* With the workstation's lock held. Adds members of a JSON object, with commas between. */
	void (*describe)(void *context, struct writing *out);
	/* On a worker, with no lock. Draws a frame, and reads it unless `picture` is NULL. */
	bool (*draw)(void *context, struct image *picture, struct error *error);
};

/* Clients wait until there is a world. */
struct control *control_open(const struct control_options *options, struct error *error);
/* Accepts NULL. Without the workstation's lock, and before the workstation closes. */
void control_close(struct control *control);

/* These accept a NULL control, may be called with the workstation's lock held, and never wait. */

/*
 * Statements go to this attached world from now on, and clients are told that their changes are
 * gone. It takes its own reference. `scene` is the file's path, or NULL for the demo.
 */
void control_set_world(struct control *control, struct world *world, const char *scene);
/* Whether any client wants taps, so that one is worth picking for. */
bool control_has_listeners(const struct control *control);
/* Tells the clients that asked. The point is in world coordinates. */
void control_report_tap(struct control *control, struct touched touched, struct vec3 point);
