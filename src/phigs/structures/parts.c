/* A program may look for each part in turn and edit it, so the index outlasts most edits. */
#include "phigs/structures/parts.h"

#include <string.h>

#include "phigs/state.h"
#include "phigs/structures/family.h"

/* A program may go through the parts of several models side by side. */
#define INDEX_COUNT 16

static struct index {
	int64_t root;
	uint64_t revision;
	struct family network;
	ARRAY(uint64_t) outlines; /* Of the members, as they were. */
	struct map places;	  /* By a name's hash: the first member that has it. */
} indices[INDEX_COUNT];		  /* The last used comes first. */

static void forget(struct index *known)
{
	family_finish(&known->network);
	ARRAY_FINISH(&known->outlines);
	map_finish(&known->places, NULL);
}

void parts_forget(void)
{
	for (size_t i = 0; i < INDEX_COUNT; i++)
		forget(&indices[i]);
}

/* The root's own, or else the one that has been unused for longest. */
static struct index *bring_to_front(int64_t root)
{
	size_t place = 0;

	while (place + 1 < INDEX_COUNT && indices[place].root != root)
		place++;

	struct index found = indices[place];

	memmove(indices + 1, indices, place * sizeof(*indices));
	indices[0] = found;
	return indices;
}

static uint64_t hash_name(const char *name)
{
	return name ? hash_bytes(name, strlen(name)) : 0;
}

static const char *part_name(const struct structure *structure)
{
	return structure_is_numbered(structure) ? structure_name(structure) : NULL;
}

/* A hash of all that the index depends on. */
static uint64_t outline_of(const struct structure *structure)
{
	uint64_t hash = hash_name(structure_name(structure));

	FOR_EACH_EXECUTION (execution, structure)
		hash = hash_mix(hash, (uint64_t)structure_id(execution->child));
	return hash;
}

/* Deleting a member changes those that executed it. */
static bool is_current(const struct index *known, int64_t root)
{
	if (known->network.members.count == 0 || known->root != root)
		return false;
	for (const struct structure *changed = store_next_older(phigs.store, NULL);
	     changed && structure_revision(changed) > known->revision;
	     changed = store_next_older(phigs.store, changed)) {
		size_t place = family_place(&known->network, structure_id(changed));

		if (place != NOT_IN_FAMILY && (known->network.members.items[place] != changed ||
					       known->outlines.items[place] != outline_of(changed)))
			return false;
	}
	return true;
}

static void index_network(struct index *known, struct structure *root)
{
	forget(known);
	known->root = structure_id(root);
	family_add(&known->network, root);
	family_extend(&known->network, KIN_DESCENDANTS);
	for (size_t i = 0; i < known->network.members.count; i++) {
		const struct structure *member = known->network.members.items[i];
		uint64_t key = hash_name(part_name(member));

		ARRAY_PUSH(&known->outlines, outline_of(member));
		if (!map_get(&known->places, key))
			map_put_index(&known->places, key, i);
	}
}

const struct structure *parts_find(int64_t root, const char *name)
{
	struct structure *top = store_find(phigs.store, root);

	if (!top)
		return NULL;

	struct index *known = bring_to_front(root);

	if (!is_current(known, root))
		index_network(known, top);
	known->revision = store_revision(phigs.store);
	/* Only if two names share a hash does this take a second step. */
	for (size_t i = map_get_index(&known->places, hash_name(name));
	     i < known->network.members.count; i++) {
		const struct structure *member = known->network.members.items[i];

		if (part_name(member) && strcmp(part_name(member), name) == 0)
			return member;
	}
	return NULL;
}
