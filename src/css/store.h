/*
 * The central structure store: everything that can be shown. It has no lock of its own; a store
 * that a workstation displays is edited between workstation_lock() and workstation_unlock().
 * Element indices count from 0.
 */
#pragma once

#include "css/element.h"
#include "css/marks.h"
#include "css/sequence.h"

struct store;
/* Owned by its store. The pointer lasts until the structure is deleted. */
struct structure;

struct store *store_create(void);
/* Accepts NULL. */
void store_destroy(struct store *store);

/* NULL if there is none. */
struct structure *store_find(const struct store *store, int64_t id);
/* Finds the structure, or creates it empty. */
struct structure *store_open(struct store *store, int64_t id);
/* Creates a structure whose id is in no other store, and beyond any 32-bit id. */
struct structure *store_add(struct store *store);
/* Deletes the structure, if it exists, and every element that executes it. */
void store_delete(struct store *store, int64_t id);
/*
 * Moves every structure of `other` here and destroys it. No id may be in both. A loader fills a
 * store of its own with no lock held, and on failure just destroys that.
 */
void store_absorb(struct store *store, struct store *other);

/* Whether a PHIGS program can name the id. Other structures are parts, made by store_add(). */
static inline bool id_is_numbered(int64_t id)
{
	return id >= INT32_MIN && id <= INT32_MAX;
}

/* The numbered structures, in order of creation; the last takes the place of one deleted. */
size_t store_numbered_count(const struct store *store);
struct structure *store_numbered(const struct store *store, size_t index);

/* Rises with every change. */
uint64_t store_revision(const struct store *store);
/* Structures, from the most recently changed back. Start with NULL; ends with NULL. */
const struct structure *store_next_older(const struct store *store, const struct structure *newer);

int64_t structure_id(const struct structure *structure);
/* The store's revision just after the structure's last change. */
uint64_t structure_revision(const struct structure *structure);
/* The part's name in a model file, or NULL. */
const char *structure_name(const struct structure *structure);
void structure_set_name(struct structure *structure, const char *name);
/* A minor structure, such as a glTF mesh, goes by its caller's name if that has one. */
bool structure_is_minor(const struct structure *structure);
void structure_make_minor(struct structure *structure);
size_t structure_length(const struct structure *structure);

/*
 * These copy the element and take their own reference to its mesh. Executing a structure that
 * does not exist creates it empty. Indices must be in range.
 */
void structure_append(struct structure *structure, const struct element *element);
void structure_insert(struct structure *structure, size_t index, const struct element *element);
void structure_replace(struct structure *structure, size_t index, const struct element *element);
void structure_remove(struct structure *structure, size_t index, size_t count);
/* Replaces the elements of `to` with those of another structure of its store, left empty. */
void structure_move_elements(struct structure *to, struct structure *from);

/* An element that executes a structure. Read only; it lasts as long as the element. */
struct execution {
	struct mark mark;
	struct structure *parent, *child;
	struct execution *next_caller, **link; /* Among those of the same child, in no order. */
};

/* One of the elements that execute the structure, or NULL. */
const struct execution *structure_callers(const struct structure *structure);
/* The structure's first execution of another at index `from` or after, or NULL. */
const struct execution *structure_execution(const struct structure *structure, size_t from);

static inline size_t execution_index(const struct execution *execution)
{
	return mark_index(&execution->mark);
}

#define FOR_EACH_CALLER(caller, structure)                                              \
	for (const struct execution *(caller) = structure_callers(structure); (caller); \
	     (caller) = (caller)->next_caller)

#define FOR_EACH_EXECUTION(execution_, structure)                                      \
	for (const struct execution *(execution_) = structure_execution(structure, 0); \
	     (execution_);                                                             \
	     (execution_) = structure_execution(structure, execution_index(execution_) + 1))

/* Reads elements in order. An edit of the structure ends its use. */
struct element_reader {
	const struct sequence *sequence;
	struct sequence_position position;
};

struct element_reader structure_read(const struct structure *structure, size_t first);
/* The same for a caller that may edit. A run of calls at nearby places does not seek afresh. */
struct element_reader structure_read_nearby(struct structure *structure, size_t first);

/* False at the end. A mesh is borrowed from the structure. */
static inline bool element_next(struct element_reader *reader, struct element *element)
{
	return sequence_read(reader->sequence, &reader->position, element);
}
