/*
 * Tells a copy that was cut short from a smaller model, in formats that have no mark at their
 * end. Many whole files lack a last line end, so a file is judged by its earlier versions.
 */
#pragma once

#include "base/error.h"
#include "base/map.h"
#include "show/stamps.h"

/* Zeroed, it knows no files. */
struct endings {
	struct map files;
};

/*
 * For files that have just been read. Fails if one stops in the middle of a line where its last
 * good version did not, unless it has now come twice at that size.
 */
bool endings_check(struct endings *endings, const struct stamps *stamps, struct error *error);
void endings_finish(struct endings *endings);
