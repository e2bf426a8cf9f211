/* A file being written. It replaces the old one whole, or not at all. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Zeroed, it is closed. */
struct outfile {
	FILE *stream;
	char *name;	   /* For messages. */
	char *destination; /* NULL if it is written in place. */
	char *temporary;
	bool is_unnamed; /* Until it is committed, so that a killed process leaves nothing. */
};

/* The path "-" means standard output; that, a pipe or a device is simply written to. */
bool outfile_open(struct outfile *file, const char *path, struct error *error);
bool outfile_write(struct outfile *file, const void *bytes, size_t size, struct error *error);
/* Closes it, whatever the result. Fails if any write to the stream has. */
bool outfile_commit(struct outfile *file, struct error *error);
/* Closes it, if it is open, and leaves the old file. */
void outfile_abandon(struct outfile *file);

/* Makes those folders on the way to a file that do not exist. */
bool outfile_make_folders(const char *path, struct error *error);
