/* How far a load has come. A quick one shows nothing. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "show/stamps.h"

struct progress {
	uint64_t next_us;
	bool on_terminal;
	atomic_int percent; /* For any thread to read. Negative while there is nothing to show. */
	atomic_bool is_abandoned; /* For any thread to set. The load then fails soon. */
	struct stamps *stamps;	  /* Optional: where to note the files that are read. */
};

void progress_init(struct progress *progress);
/* For struct import_options. Draws a bar on standard error, if that is a terminal. */
bool progress_report(void *context, double fraction);
/* For the same. */
void progress_note_file(void *context, const char *path);
/* Takes the bar away. */
void progress_finish(struct progress *progress);
