/* What a transaction says: assets, structures and deletions. */
#pragma once

#include "base/error.h"
#include "phigs/archive/codec.h"
#include "phigs/archive/contents.h"

enum entry_kind {
	ENTRY_MESH = 1,
	ENTRY_STRUCTURE = 2,
	ENTRY_DELETION = 3,
	ENTRY_BITMAP = 4,
	ENTRY_FINISH = 5,
};

/* A reader that does not know an entry of such a kind passes over it. */
#define FIRST_OPTIONAL_ENTRY 0x80000000U

/* One being written. Zeroed, it is empty. */
struct transaction {
	byte_array bytes;
	struct map new_assets; /* By asset_key(). The index is the asset's number in the file. */
	ARRAY(uint64_t) new_keys;
};

/* The family must include its parts. `before` is what the file holds already. */
bool transaction_save(struct transaction *transaction, const struct family *family,
		      const struct contents *before, struct error *error);
void transaction_delete(struct transaction *transaction, const struct family *family);
void transaction_finish(struct transaction *transaction);

/* Applies a file's transactions in turn. Set `contents` and zero the rest. */
struct replay {
	struct contents *contents;
	struct assets assets;
};

/* A journal_reader, whose context is a replay. After a failure the contents are incomplete. */
bool transaction_replay(void *context, struct cursor *cursor, uint64_t offset, struct error *error);
void replay_finish(struct replay *replay);
