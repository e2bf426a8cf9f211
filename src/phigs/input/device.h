/*
 * The logical input devices of one workstation, and what the operator's actions do to them.
 * No clock is read. Positions are in pixels from the top left. Use with the lock held.
 */
#pragma once

#include "phigs/input/ink.h"
#include "phigs/input/queue.h"
#include "phigs/station/station.h"

struct device {
	struct devices *owner;
	struct device_id id;
	Pop_mode mode;
	Pecho_switch echo;
	struct setup setup;
	struct name_filter filter;

	/* What follows has a meaning while it is active. */
	struct measure measure;
	size_t caret;	/* Where the next point or character goes. */
	struct vec2 at; /* Where it points. */
	double depth;	/* In device coordinates. */
	struct area picked;
	bool is_held, is_steered_by_keys, is_complete, has_fired;
};

struct devices {
	struct station *station;
	ARRAY(struct device) all;
	bool is_deaf; /* There is no operator: it is headless, or its display has failed. */

	struct device *requested;
	struct device *focus;	/* It is offered keys first. */
	struct device *grabbed; /* The menu, slider or string in which a button went down. */
	bool shows_keyboard, keyboard_is_shifted;

	bool echo_is_stale;
	struct ink ink;
};

static inline bool device_is_active(const struct device *device)
{
	return device->mode != POP_REQ || device->owner->requested == device;
}

static inline bool device_is_shown(const struct device *device)
{
	return device_is_active(device) && device->echo == PSWITCH_ECHO;
}

/* Whether it follows the pointer everywhere. The others are worked within their echo areas. */
static inline bool device_points(const struct device *device)
{
	return device->id.class == PIN_LOC || device->id.class == PIN_STROKE ||
	       device->id.class == PIN_PICK;
}

/* The measure becomes the initial value. */
void device_restart(struct device *device);
/* After a change to whether it is active or echoes. */
void device_renew(struct device *device);
/* Ends a request by clearing `requested`; a break leaves the status PIN_STATUS_NONE. */
void devices_receive(struct devices *devices, const struct raw_event *event, struct queue *queue);
/* Rubs out the last echoes, and draws the present ones. */
void devices_echo(struct devices *devices);

/* Each class's own part, in pointing.c and widgets.c. A key or wheel is used, or false. */
struct behaviour {
	void (*follow)(struct device *device); /* It is now `at` another place. */
	bool (*key)(struct device *device, const struct raw_event *event);
	bool (*wheel)(struct device *device, double clicks);
};

extern const struct behaviour locator_behaviour, stroke_behaviour, pick_behaviour;
extern const struct behaviour valuator_behaviour, choice_behaviour, string_behaviour;

/* x and y are pixels, and z is the depth in device coordinates. */
struct vec3 world_to_screen(const struct station *station, Pint view, struct vec3 point);
