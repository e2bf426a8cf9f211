/* Runs a program that cannot be trusted to finish, or to stay small. */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct child {
	int output;	    /* The file that becomes its standard output. */
	uint64_t max_bytes; /* Of memory, and of output. */
	double max_seconds;
	/* Optional. Asked ten times a second. To give up, it sets the error and returns false. */
	bool (*carry_on)(void *context);
	void *context;

	char report[512]; /* The start of what it wrote to its standard error. */
	int signal;	  /* The one that ended it, if that is known. */
};

/*
 * `words` are its path, its arguments and NULL.
 * The limits hold once the program's standard input has ended, so it should wait for that. True if
 * it ran and came to an end, of whatever kind.
 */
bool child_run(struct child *child, const char *const *words, struct error *error);
