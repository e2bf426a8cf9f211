/*
 * Allocation that never returns NULL: with no memory left the process says so and aborts.
 * Check a count that came from outside against its limit first. Release with free().
 */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#include "base/macros.h"

#define NEVER_NULL __attribute__((returns_nonnull, warn_unused_result))

NEVER_NULL void *alloc_zeroed(size_t count, size_t size);
NEVER_NULL void *alloc_array(size_t count, size_t size);
NEVER_NULL void *alloc_resize(void *memory, size_t count, size_t size);
NEVER_NULL void *alloc_copy(const void *memory, size_t count, size_t size);
NEVER_NULL char *alloc_string(const char *text);
NEVER_NULL PRINTF_LIKE(1, 2) char *alloc_format(const char *format, ...);
