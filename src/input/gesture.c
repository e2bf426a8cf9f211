#include "input/gesture.h"

#include "base/alloc.h"
#include "base/macros.h"
#include "input/stroke.h"

/* Fractions of the screen's shorter side: panels often misreport their size in millimetres. */
#define FINGER_SLOP 0.015
#define TAP_REACH 0.1

#define MOUSE_SLOP_PIXELS 3
/* Fingers closer than this to their middle are too noisy to zoom by. */
#define MIN_SPREAD_PIXELS 4
/* The finger left over from a pinch is on its way up, unless it stays this long. */
#define STRAGGLER_US 250000
#define WHEEL_ZOOM 1.15

struct finger {
	int slot;
	struct vec2 at;
};

/* Where the fingers are as a whole. */
struct hand {
	struct vec2 middle;
	double spread;
};

/* Fingers and buttons share one stroke, and fingers take it over. */
struct gesture {
	struct action_sink sink;
	struct vec2 screen;
	struct stroke stroke;

	struct finger fingers[GESTURE_MAX_FINGERS];
	int finger_count;
	struct hand hand;	 /* At the last frame, or change of fingers. */
	uint64_t orbit_after_us; /* One finger does nothing before this. */

	struct vec2 pointer;
	bool shows_pointer;
	unsigned buttons; /* A bit for each that is down. */
};

static double shorter_side(const struct gesture *gesture)
{
	return MIN(gesture->screen.x, gesture->screen.y);
}

struct gesture *gesture_create(struct action_sink sink, struct vec2 screen)
{
	struct gesture *gesture = alloc_zeroed(1, sizeof(*gesture));

	gesture->sink = gesture->stroke.sink = sink;
	gesture_resize(gesture, screen, 0);
	return gesture;
}

void gesture_resize(struct gesture *gesture, struct vec2 screen, uint64_t time_us)
{
	while (gesture->finger_count > 0)
		gesture_touch_cancel(gesture, gesture->fingers[0].slot, time_us);
	gesture->screen = screen;
	gesture->stroke.tap_reach = TAP_REACH * shorter_side(gesture);
	gesture->pointer = vec2_scale(screen, 0.5);
}

void gesture_destroy(struct gesture *gesture)
{
	free(gesture);
}

/* In this order, what was under the fingers stays under them. */
static void pan_and_zoom(const struct gesture *gesture, struct vec2 at, struct vec2 delta,
			 double scale, uint64_t time_us)
{
	if (vec2_length(delta) > 0)
		action_send(&gesture->sink,
			    (struct action){ ACTION_PAN, time_us, at, .delta = delta });
	if (scale != 1)
		action_send(&gesture->sink,
			    (struct action){ ACTION_ZOOM, time_us, at, .scale = scale });
}

static struct hand measure_hand(const struct gesture *gesture)
{
	int count = gesture->finger_count;
	struct hand hand = { 0 };

	for (int i = 0; i < count; i++)
		hand.middle =
			vec2_add(hand.middle, vec2_scale(gesture->fingers[i].at, 1.0 / count));
	for (int i = 0; i < count; i++)
		hand.spread += vec2_length(vec2_sub(gesture->fingers[i].at, hand.middle)) / count;
	return hand;
}

static struct finger *find_finger(struct gesture *gesture, int slot)
{
	for (int i = 0; i < gesture->finger_count; i++) {
		if (gesture->fingers[i].slot == slot)
			return &gesture->fingers[i];
	}
	return NULL;
}

void gesture_touch_down(struct gesture *gesture, int slot, struct vec2 at, uint64_t time_us)
{
	if (gesture->finger_count == GESTURE_MAX_FINGERS || find_finger(gesture, slot))
		return;
	if (gesture->buttons) {
		gesture->buttons = 0;
		stroke_interrupt(&gesture->stroke);
		stroke_end(&gesture->stroke, time_us);
	}
	if (gesture->finger_count == 0) {
		gesture->orbit_after_us = 0;
		stroke_begin(&gesture->stroke, at, FINGER_SLOP * shorter_side(gesture), time_us);
	} else {
		stroke_interrupt(&gesture->stroke);
	}
	gesture->fingers[gesture->finger_count++] = (struct finger){ slot, at };
	gesture->hand = measure_hand(gesture);
	gesture->shows_pointer = false;
}

void gesture_touch_move(struct gesture *gesture, int slot, struct vec2 at)
{
	struct finger *finger = find_finger(gesture, slot);

	if (finger)
		finger->at = at;
}

void gesture_touch_frame(struct gesture *gesture, uint64_t time_us)
{
	struct hand before = gesture->hand, now = measure_hand(gesture);
	struct vec2 delta = vec2_sub(now.middle, before.middle);
	bool zooms = MIN(before.spread, now.spread) >= MIN_SPREAD_PIXELS;

	gesture->hand = now;
	if (gesture->finger_count > 1)
		pan_and_zoom(gesture, now.middle, delta, zooms ? now.spread / before.spread : 1,
			     time_us);
	else if (gesture->finger_count == 1 && time_us >= gesture->orbit_after_us)
		stroke_orbit(&gesture->stroke, delta, time_us);
}

void gesture_touch_up(struct gesture *gesture, int slot, uint64_t time_us)
{
	struct finger *finger = find_finger(gesture, slot);

	if (!finger)
		return;
	*finger = gesture->fingers[--gesture->finger_count];
	gesture->hand = measure_hand(gesture);
	gesture->orbit_after_us = time_us + STRAGGLER_US;
	if (gesture->finger_count == 0)
		stroke_end(&gesture->stroke, time_us);
}

void gesture_touch_cancel(struct gesture *gesture, int slot, uint64_t time_us)
{
	if (find_finger(gesture, slot))
		stroke_interrupt(&gesture->stroke);
	gesture_touch_up(gesture, slot, time_us);
}

static struct vec2 on_screen(const struct gesture *gesture, struct vec2 at)
{
	return (struct vec2){ CLAMP(at.x, 0, gesture->screen.x - 1),
			      CLAMP(at.y, 0, gesture->screen.y - 1) };
}

/* The pointer stops at the screen's edge, but a drag carries on. */
void gesture_pointer_move_by(struct gesture *gesture, struct vec2 delta, uint64_t time_us)
{
	/* Some panels echo a touch as a mouse. */
	if (gesture->finger_count > 0)
		return;
	gesture->pointer = on_screen(gesture, vec2_add(gesture->pointer, delta));
	gesture->shows_pointer = true;
	if (gesture->buttons & 1U << GESTURE_BUTTON_PAN)
		pan_and_zoom(gesture, gesture->pointer, delta, 1, time_us);
	else if (gesture->buttons)
		stroke_orbit(&gesture->stroke, delta, time_us);
}

void gesture_pointer_move_to(struct gesture *gesture, struct vec2 at, uint64_t time_us)
{
	gesture_pointer_move_by(gesture, vec2_sub(on_screen(gesture, at), gesture->pointer),
				time_us);
}

void gesture_button(struct gesture *gesture, enum gesture_button button, bool down,
		    uint64_t time_us)
{
	unsigned before = gesture->buttons;

	if (gesture->finger_count > 0)
		return;
	gesture->buttons = down ? before | 1U << button : before & ~(1U << button);
	if (!before && gesture->buttons)
		stroke_begin(&gesture->stroke, gesture->pointer, MOUSE_SLOP_PIXELS, time_us);
	if (down && button == GESTURE_BUTTON_PAN)
		stroke_interrupt(&gesture->stroke);
	if (before && !gesture->buttons)
		stroke_end(&gesture->stroke, time_us);
}

/* A pointer that cannot be seen is no place to zoom about. */
static struct vec2 focus(const struct gesture *gesture)
{
	return gesture->shows_pointer ? gesture->pointer : vec2_scale(gesture->screen, 0.5);
}

void gesture_wheel(struct gesture *gesture, double clicks, uint64_t time_us)
{
	pan_and_zoom(gesture, focus(gesture), (struct vec2){ 0, 0 }, pow(WHEEL_ZOOM, clicks),
		     time_us);
}

void gesture_touchpad(struct gesture *gesture, struct vec2 delta, double scale, uint64_t time_us)
{
	pan_and_zoom(gesture, focus(gesture), delta, scale, time_us);
}

const struct vec2 *gesture_pointer(const struct gesture *gesture)
{
	return gesture->shows_pointer ? &gesture->pointer : NULL;
}
