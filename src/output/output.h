/*
 * Somewhere to draw: an OpenGL ES 3 context, with no window.
 * The context is current on the thread that created the output; make every call there.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct output;

struct output_options {
	const char *device; /* A node in /dev/dri, an index or part of a name. NULL chooses. */
};

struct output_info {
	uint64_t refresh_us; /* That of a 60 Hz display. */
	int device_index;
	char device[96]; /* The index, and its node or kind. */
};

/* NULL on failure. */
struct output *output_create(const struct output_options *options, struct error *error);
/* Accepts NULL. */
void output_destroy(struct output *output);
const struct output_info *output_info(const struct output *output);
