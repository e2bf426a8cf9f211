/* What each kind of output implements. */
#pragma once

#include "output/output.h"

struct output_backend {
	void (*destroy)(struct output *output);
};

/* The first member of each backend's own state. */
struct output {
	const struct output_backend *backend;
	struct output_info info;
};

struct output *headless_create(const struct output_options *options, struct error *error);
