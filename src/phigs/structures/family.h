/*
 * Sets of related structures, and the edits that treat a loaded model's parts as belonging to
 * whatever executes them. Nothing here recurses, so any depth and any cycle is safe.
 */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "css/store.h"

/* Zeroed, it is empty. */
struct family {
	ARRAY(struct structure *) members; /* In the order added. */
	struct map places;
};

enum kinship {
	KIN_DESCENDANTS,
	KIN_PARTS, /* The parts that it executes, and theirs. */
};

#define NOT_IN_FAMILY SIZE_MAX

/* Ignores NULL, and a structure that is a member already. */
void family_add(struct family *family, struct structure *structure);
void family_add_numbered(struct family *family, const struct store *store);
/* Adds that kin of every member. */
void family_extend(struct family *family, enum kinship kinship);
/* The index among the members of the one with that id. */
size_t family_place(const struct family *family, int64_t id);
/* Appends each member's elements to its copy, where executions of members lead to their copies. */
void family_copy_into(const struct family *family, struct structure *const *copies);
void family_finish(struct family *family);

static inline bool family_has(const struct family *family, const struct structure *structure)
{
	return family_place(family, structure_id(structure)) != NOT_IN_FAMILY;
}

static inline bool structure_is_numbered(const struct structure *structure)
{
	return id_is_numbered(structure_id(structure));
}

/* Removes elements of a numbered structure, and deletes the parts that only they executed. */
void structure_discard(struct store *store, struct structure *structure, size_t index,
		       size_t count);
/* Creates the numbered structure, or discards all that it holds. */
struct structure *store_open_empty(struct store *store, int64_t id);
/*
 * Copies a family, with its parts, from another store. A numbered structure replaces the one
 * with its id, and a part gets a new id.
 */
void store_copy_family(struct store *store, const struct family *family);
