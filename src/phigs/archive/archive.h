/*
 * An open archive. All that the file holds is checked and read into a store of its own when it
 * opens, and each change goes to the disk first. Use with the lock of PHIGS held. A failure's
 * message names the file, and leaves the archive as it was.
 */
#pragma once

#include "phigs/archive/contents.h"
#include "phigs/archive/journal.h"

struct archive {
	char *name; /* As it was given. */
	struct journal journal;
	struct contents contents;
	uint64_t next_tidy_length;
};

/* With `for_writing`, a missing file is created. A failure leaves nothing to close. */
enum journal_status archive_open(struct archive *archive, const char *name, bool for_writing,
				 struct error *error);
void archive_close(struct archive *archive);

/* Takes numbered structures of another store, and adds their parts to the family. */
bool archive_save(struct archive *archive, struct family *family, struct error *error);
/* Takes structures that the archive holds. */
bool archive_delete(struct archive *archive, const struct family *family, struct error *error);
