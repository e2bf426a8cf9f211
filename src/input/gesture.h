/*
 * Turns touches, mice and touchpads into actions. Positions are in pixels from the top left.
 * Times are passed in, so that tests need no clock.
 */
#pragma once

#include <stdbool.h>

#include "input/action.h"

/* Fingers beyond this many are ignored. */
#define GESTURE_MAX_FINGERS 10

struct gesture;

enum gesture_button {
	GESTURE_BUTTON_ORBIT,
	GESTURE_BUTTON_PAN,
};

struct gesture *gesture_create(struct action_sink sink, struct vec2 screen);
/* Accepts NULL. */
void gesture_destroy(struct gesture *gesture);
/* Cancels any touch: where it began has no meaning on another screen. */
void gesture_resize(struct gesture *gesture, struct vec2 screen, uint64_t time_us);

/* A slot names one finger while it is down. */
void gesture_touch_down(struct gesture *gesture, int slot, struct vec2 at, uint64_t time_us);
void gesture_touch_move(struct gesture *gesture, int slot, struct vec2 at);
/* Closes one sample of all fingers. Their moves count only now. */
void gesture_touch_frame(struct gesture *gesture, uint64_t time_us);
void gesture_touch_up(struct gesture *gesture, int slot, uint64_t time_us);
/* Like a lift, but never a tap or a fling. */
void gesture_touch_cancel(struct gesture *gesture, int slot, uint64_t time_us);

void gesture_pointer_move_by(struct gesture *gesture, struct vec2 delta, uint64_t time_us);
void gesture_pointer_move_to(struct gesture *gesture, struct vec2 at, uint64_t time_us);
void gesture_button(struct gesture *gesture, enum gesture_button button, bool down,
		    uint64_t time_us);
/* Clicks away from the user are positive, and magnify. */
void gesture_wheel(struct gesture *gesture, double clicks, uint64_t time_us);
/* Two fingers on a touchpad have slid by `delta` and spread by the factor `scale`. */
void gesture_touchpad(struct gesture *gesture, struct vec2 delta, double scale, uint64_t time_us);

/* Where to show the pointer; NULL until a mouse moves, and again after a touch. */
const struct vec2 *gesture_pointer(const struct gesture *gesture);
