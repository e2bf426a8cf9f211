/*
 * An archive's file: a header, then checksummed transactions, each of which is there whole or not
 * at all. What they say is not known here. docs/archives.md defines the format.
 */
#pragma once

#include <sys/stat.h>

#include "base/error.h"
#include "phigs/archive/bytes.h"

#define JOURNAL_MAGIC "\x89VPA\r\n\x1a\n"
#define JOURNAL_MAGIC_SIZE 8

struct journal {
	char *path; /* With links resolved, and safe from a change of directory. */
	int fd;
	int write_denial; /* Why it was opened only for reading, as an errno; or 0. */
	struct stat as_read;
	uint64_t length;    /* Up to the end of the last whole transaction. 0 with no header. */
	bool claimed;	    /* It is locked for writing. */
	bool has_loose_end; /* Bytes may follow `length`. */
};

enum journal_status {
	JOURNAL_OK,
	JOURNAL_INACCESSIBLE,
	JOURNAL_INVALID,
};

/* Gets each transaction's contents, with their place in the file. False refuses the file. */
typedef bool journal_reader(void *context, struct cursor *contents, uint64_t offset,
			    struct error *error);

/* With `for_writing`, a missing file is created. A failure leaves nothing to finish. */
enum journal_status journal_open(struct journal *journal, const char *path, bool for_writing,
				 journal_reader *reader, void *context, struct error *error);
/* These two wait for the disk. On failure the file says what it said before. */
bool journal_append(struct journal *journal, const byte_array *contents, struct error *error);
/* Puts a file of one transaction in the place of a file that has been appended to. */
bool journal_replace(struct journal *journal, const byte_array *contents, struct error *error);
void journal_finish(struct journal *journal);
