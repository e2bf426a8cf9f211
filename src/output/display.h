/*
 * Every connected display, showing one picture, and the OpenGL ES context that draws it. Make all
 * calls on one thread, where the context is current.
 *
 * There is one way to recover. Whatever happens, the state becomes WAITING; the next dispatch then
 * drops what has died, looks at the machine afresh, builds what is missing and sets every mode.
 * If that fails it is tried again at the next hot-plug, or after a delay that doubles.
 */
#pragma once

#include <poll.h>
#include <stddef.h>

#include "base/error.h"
#include "geom/mounting.h"
#include "output/display-options.h"

#define DISPLAY_MAX_FDS 17

struct display;

enum display_state {
	DISPLAY_WAITING,
	DISPLAY_ON,
	DISPLAY_ASLEEP,
	DISPLAY_AWAY, /* Another virtual terminal has the screen. */
};

struct display_info {
	enum display_state state;
	bool has_context, is_software;
	/* Of the main display (a built-in panel, or else the first), upright. 0 until then. */
	int width, height;
	uint64_t refresh_us;
	uint32_t vblank; /* Its count of refreshes when the last picture reached it. */
};

struct display_listener {
	void *context;
	/* The GL context is about to go: free what was made in it. Never called during a frame. */
	void (*losing_context)(void *context);
	void (*status_changed)(void *context, const char *line);
	/* Draws the picture into a GL framebuffer. */
	bool (*paint)(void *context, unsigned framebuffer, struct mounting mounting,
		      struct error *error);
};

/* Opens nothing until the first dispatch, which is due at once. `device` may be NULL. */
struct display *display_create(const char *device, const struct display_options *options,
			       struct display_listener listener);
/* Puts back what the displays showed before. Accepts NULL. */
void display_destroy(struct display *display);
const struct display_info *display_info(const struct display *display);

/* Fills in what to poll, and returns how many. */
size_t display_fds(const struct display *display, struct pollfd fds[DISPLAY_MAX_FDS]);
/* When to dispatch although none is readable; UINT64_MAX if never. */
uint64_t display_due_us(const struct display *display);
/* Takes those back, polled. Fails only before the first picture, for what is not worth a wait. */
bool display_dispatch(struct display *display, const struct pollfd *fds, struct error *error);

/* Whether the main display has yet to show the last picture. */
bool display_is_busy(const struct display *display);
void display_note_new_picture(struct display *display);
/* Paints and flips each screen that is free and lacks the picture. Fails only if painting does. */
bool display_show(struct display *display, struct error *error);
/* Looks for faults that send no event. False if there is one; it is then being mended. */
bool display_audit(struct display *display);
/* The same, for now and then: it also tries again to light a card that stayed dark. */
void display_check_up(struct display *display);

void display_set_asleep(struct display *display, bool asleep);
/* Gives the cards up at once, or takes them back. */
void display_set_away(struct display *display, bool away);
/* How the picture lies on the named connector's display, or else on the main one. */
struct mounting display_mounting(const struct display *display, const char *connector);
