/* What the transactions of an archive come to. */
#pragma once

#include "phigs/structures/family.h"

struct contents {
	/* A structure that is executed but is not in the archive is here too, empty. */
	struct store *store;
	struct map held;    /* The others, by id. The index is their share of the file, in bytes. */
	uint64_t held_size; /* The sum of those shares. */
	struct map asset_numbers; /* By asset_key(), so that each is written once. */
	size_t asset_count;
};

/* NULL unless the archive holds that numbered structure. */
struct structure *contents_find(const struct contents *contents, int64_t id);
/* Adds all that it holds. */
void contents_list(const struct contents *contents, struct family *family);

/* Notes the numbered members as held, with equal shares of their transaction's size. */
void contents_hold(struct contents *contents, const struct family *family, size_t size);
void contents_drop(struct contents *contents, int64_t id);
void contents_add_asset(struct contents *contents, uint64_t key);
void contents_forget_assets(struct contents *contents);
void contents_finish(struct contents *contents);
