/* The compressions of VTK's XML files. Each one's library is loaded when first needed. */
#pragma once

#include <stddef.h>

#include "base/error.h"

struct codec {
	const char *name; /* As a file gives it. */
	struct library *library;
	/* False unless it gives exactly `size` bytes. Safe from any thread. */
	bool (*expand)(const void *packed, size_t packed_size, void *bytes, size_t size);
};

/* NULL on failure. */
const struct codec *codec_load(const char *name, struct error *error);
