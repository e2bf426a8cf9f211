/* Encodes and writes the pictures of `vitrine render`, while the next is being drawn. */
#pragma once

#include "base/map.h"
#include "base/png.h"
#include "base/task.h"
#include "viewer/options/options.h"

/* Some rows of a picture. Alpha is not premultiplied. */
struct delivery {
	char *path;
	struct image band;
	int top;
};

/* Zeroed but for its options, it is ready. */
struct sink {
	const struct options *options;
	struct task task;
	struct delivery delivery;
	struct outfile file;
	struct png_writer *png;
	struct map written; /* The files made so far, by device and inode. */
	bool is_mid_picture, has_failed;
	struct error error;
};

/* Takes over the path and the pixels. Call sink_wait() before the next. */
void sink_put(struct sink *sink, struct delivery delivery);
/* Whether the last delivery was written. */
bool sink_wait(struct sink *sink, struct error *error);
/* Completes a raw stream if that is worth keeping, and drops a picture that is unfinished. */
bool sink_finish(struct sink *sink, bool keeps_stream, struct error *error);
