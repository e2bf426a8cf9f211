/* Every keyboard, mouse, touchpad and touch screen on the seat, also those plugged in later. */
#pragma once

#include "base/error.h"
#include "input/action.h"
#include "input/event.h"

struct input;

/* What input needs of the screens. */
struct input_screens {
	void *context;
	/* From fractions of a panel to the picture. `connector` is udev's WL_OUTPUT, or NULL. */
	struct vec2 (*locate)(void *context, const char *connector, struct vec2 fraction);
	void (*switch_terminal)(int number);
};

struct input_options {
	/* Events are sent if their sink has a receiver, and otherwise actions. */
	struct action_sink actions;
	struct raw_sink events;
	struct input_screens screens;
	struct vec2 size;     /* Of the picture. */
	bool locked;	      /* No key quits or switches terminals. */
	bool grabs_keyboards; /* Neither the console nor another program hears them. */
};

struct input *input_create(const struct input_options *options, struct error *error);
/* Call once. It is slow. A device that may not be opened is logged, and no failure. */
bool input_open_devices(struct input *input, struct error *error);
/* Accepts NULL. */
void input_destroy(struct input *input);

int input_fd(const struct input *input);
/* When a held key next repeats; UINT64_MAX if never. */
uint64_t input_due_us(const struct input *input);
/*
 * Sends what has happened, and returns whether a person did any of it. Call when the descriptor is
 * readable or the time is due.
 */
bool input_dispatch(struct input *input);

/* Ends any touch that is under way. Only for actions. */
void input_resize(struct input *input, struct vec2 size);
/* While it is deaf, and then until every finger and key has come up, input sends nothing. */
void input_set_deaf(struct input *input, bool deaf);
/* Closes every device, which releases what is held, or opens them again. */
void input_set_suspended(struct input *input, bool suspended);

/* Where to show the pointer, or NULL. */
const struct vec2 *input_pointer(const struct input *input);
/* True once devices have opened and none was refused, so that a key to quit would be heard. */
bool input_is_heard(const struct input *input);
