/* Messages for the person running the program. Safe from any thread. */
#pragma once

#include "base/macros.h"
#include "base/map.h"

/* Writes one line to standard error. Control characters, from a file's name say, become '?'. */
PRINTF_LIKE(1, 2) void log_message(const char *format, ...);
/* Until it passes NULL, this thread notes its lines in `seen` and leaves out repeats. */
void log_skip_repeats(struct map *seen);
