/* The files that something was made from, as they were then. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

struct stamp {
	char *path;
	uint64_t state; /* A hash of its identity, size and times, or of a folder's names. */
};

/* Zeroed, it is empty. */
struct stamps {
	ARRAY(struct stamp) all;
	bool are_doubtful; /* They were changing as they were read, so they must be read again. */
};

/* Call it before reading the file. That one is missing is a state too. */
void stamps_add(struct stamps *stamps, const char *path);
struct stamps stamps_copy(const struct stamps *stamps);
/* Whether it exists and is one of them, under any name. */
bool stamps_include(const struct stamps *stamps, const char *path);
bool stamps_are_stale(const struct stamps *stamps);
void stamps_finish(struct stamps *stamps);
