/* Turns keys into actions, and repeats the one that is held. Times are passed in. */
#pragma once

#include <stdbool.h>

#include "input/action.h"

#define KEYS_REPEAT_DELAY_US 300000
#define KEYS_REPEAT_INTERVAL_US 33000

/* Set the first three, and leave the rest zero. */
struct keys {
	struct action_sink sink;
	struct vec2 screen; /* Its size in pixels. */
	bool cannot_quit;
	int shifts, controls;	    /* How many are down. */
	const struct binding *held; /* The last key pressed, while it is down. */
	uint64_t repeat_us;
};

/* `code` is evdev's. Presses and releases of one code must alternate. */
void keys_press(struct keys *keys, uint32_t code, uint64_t time_us);
void keys_release(struct keys *keys, uint32_t code, uint64_t time_us);
/* When keys_repeat() next has work; UINT64_MAX if never. */
uint64_t keys_due_us(const struct keys *keys);
/* Repeats once at most, so that a late call does not make the model leap. */
void keys_repeat(struct keys *keys, uint64_t now_us);
