/* An open model file. It is read, never mapped, so a writer that shortens it cannot crash us. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* How much to read at a time: little enough to be decoded while it is still in the cache. */
#define SOURCE_BLOCK_SIZE ((size_t)256 << 10)

/* Is told of each file that is about to be opened. Zeroed, nobody is. */
struct watcher {
	void (*opened)(void *context, const char *path);
	void *context;
};

struct source {
	char *path;
	int fd;
	uint64_t size;
	uint64_t identity;	/* The same for every path to one file. */
	struct watcher watcher; /* Of the files that this one refers to as well. */
};

/* Refuses anything but a regular file. */
bool source_open(struct source *source, const char *path, struct error *error);
bool source_open_watched(struct source *source, const char *path, struct watcher watcher,
			 struct error *error);
/* Opens a file that `referrer` names, or failing that, one that lies near under a like name. */
bool source_open_beside(struct source *source, const struct source *referrer, const char *name,
			struct error *error);
void source_close(struct source *source);

/* Reads exactly `size` bytes. Safe from several threads. */
bool source_read(const struct source *source, uint64_t offset, void *bytes, size_t size,
		 struct error *error);

/* The first `size` bytes, which the caller frees. NULL on failure. */
uint8_t *source_read_start(const struct source *source, size_t size, struct error *error);

/* Fails unless `word`, in any letter case, stands near the end of the file. */
bool source_check_closing(const struct source *source, const char *word, struct error *error);

/* These put the place of a byte in front of the error's message. */
void source_blame_byte(const struct source *source, uint64_t offset, struct error *error);
/* Lines are counted here, by reading the file again, so that parsers need not count them. */
void source_blame_line(const struct source *source, uint64_t offset, struct error *error);

#define FAIL_AT_BYTE(source, offset, error, ...) \
	(error_set(error, __VA_ARGS__), source_blame_byte(source, offset, error), false)
#define FAIL_AT_LINE(source, offset, error, ...) \
	(error_set(error, __VA_ARGS__), source_blame_line(source, offset, error), false)
