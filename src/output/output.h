/*
 * Somewhere to draw: an OpenGL ES 3 context, with a window on a display or with none.
 * The context is current on the thread that created the output; make every call there.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct output;

struct output_options {
	bool headless;
	int width, height; /* Headless only. */
	/* NULL chooses. A device is a node in /dev/dri or, headless, also an EGL device's index. */
	const char *device, *connector, *mode;
};

struct output_info {
	int width, height;
	uint64_t refresh_us; /* Headless: that of a 60 Hz display. */
	int fd;		     /* Call output_dispatch() when it is readable. Headless: -1. */
	int device_index;
	char device[96]; /* The index, and its node or kind. */
};

/* NULL on failure. A display turns black. */
struct output *output_create(const struct output_options *options, struct error *error);
/* Puts back what the display showed before. Accepts NULL. */
void output_destroy(struct output *output);
const struct output_info *output_info(const struct output *output);

/* Not headless, and not while busy: queues what was drawn in the window for the next refresh. */
bool output_show(struct output *output, struct error *error);
/* True from output_show() until output_dispatch() learns that the picture is on the screen. */
bool output_is_busy(const struct output *output);
bool output_dispatch(struct output *output, struct error *error);

/* Whether a display is connected to any card. Opens no device and needs no permission. */
bool output_display_present(void);
