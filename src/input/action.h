/* What a person asks of the view, whichever device they used. */
#pragma once

#include <stdint.h>

#include "base/vector.h"

enum action_type {
	ACTION_GRAB,	/* A finger or button went down: any coasting stops. */
	ACTION_ORBIT,	/* Drag the model round by `delta`. */
	ACTION_PAN,	/* Slide it by `delta`. */
	ACTION_ZOOM,	/* Magnify it by `scale`, about `at`. */
	ACTION_RELEASE, /* The last finger or button came up, orbiting at `delta` a second. */
	ACTION_RESET,
	ACTION_NEXT, /* In a playlist. */
	ACTION_PREVIOUS,
	ACTION_QUIT,
};

/* Lengths are in pixels; positions run from the top left. */
struct action {
	enum action_type type;
	uint64_t time_us;
	struct vec2 at, delta;
	double scale;
};

/* Where actions go. */
struct action_sink {
	void *context;
	void (*receive)(void *context, const struct action *action);
};

static inline void action_send(const struct action_sink *sink, struct action action)
{
	sink->receive(sink->context, &action);
}
