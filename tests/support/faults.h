/*
 * Faults to put into the shaders, for tests of tests. This file's glShaderSource() stands in front
 * of the driver's, so the renderer knows nothing of them.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Each use of one name inside a function is replaced, so only renaming it can outdate a fault. */
struct fault {
	const char *name, *replacement;
	const char *specimen; /* A built-in case that must fail. */
	bool needs_finish;    /* Random scenes have no textures or physical materials to show it. */
};

extern const struct fault faults[];
extern const size_t fault_count;

/* For shaders compiled from now on, here or in a child that loads this file. NULL for none. */
void fault_inject(const struct fault *fault);
const struct fault *fault_injected(void);
