#include "css/store.h"

#include <assert.h>

#include "base/map.h"

struct structure {
	struct store *store;
	int64_t id;
	char *name;
	bool is_minor;
	struct sequence elements;
	struct mark *executions; /* Its own, so that one is found without reading the rest. */
	struct execution *callers;
	size_t numbered_index;
	uint64_t revision;
	struct structure *newer, *older;
};

struct store {
	struct map structures;
	ARRAY(struct structure *) numbered;
	uint64_t revision;
	/* In order of change, so that each observer finds its news without a journal. */
	struct structure *newest;
};

static void unlink_structure(struct structure *structure)
{
	if (structure->store->newest == structure)
		structure->store->newest = structure->older;
	if (structure->newer)
		structure->newer->older = structure->older;
	if (structure->older)
		structure->older->newer = structure->newer;
	structure->newer = structure->older = NULL;
}

static void mark_changed(struct structure *structure)
{
	struct store *store = structure->store;

	unlink_structure(structure);
	structure->older = store->newest;
	if (store->newest)
		store->newest->newer = structure;
	store->newest = structure;
	structure->revision = ++store->revision;
}

static void adopt(struct store *store, struct structure *structure)
{
	assert(!store_find(store, structure->id));
	structure->store = store;
	structure->newer = structure->older = NULL;
	map_put(&store->structures, (uint64_t)structure->id, structure);
	if (id_is_numbered(structure->id)) {
		structure->numbered_index = store->numbered.count;
		ARRAY_PUSH(&store->numbered, structure);
	}
	mark_changed(structure);
}

static void add_execution(struct structure *parent, size_t index, struct structure *child)
{
	struct execution *execution = alloc_array(1, sizeof(*execution));

	*execution = (struct execution){ .parent = parent, child, child->callers, &child->callers };
	if (child->callers)
		child->callers->link = &execution->next_caller;
	child->callers = execution;
	marks_add(&parent->executions, &execution->mark, index);
}

static void remove_execution(struct structure *parent, size_t index)
{
	struct execution *execution = (struct execution *)marks_find(parent->executions, index);

	*execution->link = execution->next_caller;
	if (execution->next_caller)
		execution->next_caller->link = execution->link;
	marks_remove(&parent->executions, &execution->mark);
	free(execution);
}

static void free_executions(struct mark *mark)
{
	if (!mark)
		return;
	free_executions(mark->below[0]);
	free_executions(mark->below[1]);
	free(mark);
}

static void destroy_structure(void *data)
{
	struct structure *structure = data;
	struct element_reader reader = structure_read(structure, 0);

	for (struct element element; element_next(&reader, &element);) {
		if (element.type == ELEMENT_MESH)
			mesh_unref(element.mesh);
	}
	sequence_finish(&structure->elements);
	free_executions(structure->executions);
	free(structure->name);
	free(structure);
}

struct store *store_create(void)
{
	return alloc_zeroed(1, sizeof(struct store));
}

void store_destroy(struct store *store)
{
	if (!store)
		return;
	map_finish(&store->structures, destroy_structure);
	ARRAY_FINISH(&store->numbered);
	free(store);
}

struct structure *store_find(const struct store *store, int64_t id)
{
	return map_get(&store->structures, (uint64_t)id);
}

struct structure *store_open(struct store *store, int64_t id)
{
	struct structure *structure = store_find(store, id);

	if (!structure) {
		structure = alloc_zeroed(1, sizeof(*structure));
		structure->id = id;
		adopt(store, structure);
	}
	return structure;
}

struct structure *store_add(struct store *store)
{
	static atomic_int_least64_t next_id = (int64_t)1 << 32;

	return store_open(store, atomic_fetch_add(&next_id, 1));
}

void store_delete(struct store *store, int64_t id)
{
	struct structure *structure = store_find(store, id);

	if (!structure)
		return;
	structure_remove(structure, 0, structure_length(structure));
	while (structure->callers)
		structure_remove(structure->callers->parent, execution_index(structure->callers),
				 1);
	if (id_is_numbered(id)) {
		struct structure *last = store->numbered.items[--store->numbered.count];

		last->numbered_index = structure->numbered_index;
		store->numbered.items[last->numbered_index] = last;
	}
	unlink_structure(structure);
	map_remove(&store->structures, (uint64_t)id);
	destroy_structure(structure);
}

void store_absorb(struct store *store, struct store *other)
{
	for (struct structure *structure = other->newest, *older; structure; structure = older) {
		older = structure->older;
		adopt(store, structure);
	}
	map_finish(&other->structures, NULL);
	ARRAY_FINISH(&other->numbered);
	free(other);
}

size_t store_numbered_count(const struct store *store)
{
	return store->numbered.count;
}

struct structure *store_numbered(const struct store *store, size_t index)
{
	return store->numbered.items[index];
}

uint64_t store_revision(const struct store *store)
{
	return store->revision;
}

const struct structure *store_next_older(const struct store *store, const struct structure *newer)
{
	return newer ? newer->older : store->newest;
}

int64_t structure_id(const struct structure *structure)
{
	return structure->id;
}

uint64_t structure_revision(const struct structure *structure)
{
	return structure->revision;
}

const char *structure_name(const struct structure *structure)
{
	return structure->name;
}

void structure_set_name(struct structure *structure, const char *name)
{
	char *copy = name ? alloc_string(name) : NULL;

	free(structure->name);
	structure->name = copy;
}

bool structure_is_minor(const struct structure *structure)
{
	return structure->is_minor;
}

void structure_make_minor(struct structure *structure)
{
	structure->is_minor = true;
}

size_t structure_length(const struct structure *structure)
{
	return structure->elements.count;
}

void structure_append(struct structure *structure, const struct element *element)
{
	structure_insert(structure, structure_length(structure), element);
}

void structure_insert(struct structure *structure, size_t index, const struct element *element)
{
	static atomic_uint records;
	struct element numbered;

	marks_shift(structure->executions, index, 1);
	if (element->type == ELEMENT_MESH) {
		mesh_ref(element->mesh);
	} else if (element->type == ELEMENT_EXECUTE) {
		add_execution(structure, index, store_open(structure->store, element->structure));
	} else if (element->type == ELEMENT_RECORD) {
		numbered.type = ELEMENT_RECORD;
		numbered.record = element->record;
		numbered.record.serial = atomic_fetch_add(&records, 1);
		element = &numbered;
	}
	sequence_insert(&structure->elements, index, element);
	mark_changed(structure);
}

void structure_replace(struct structure *structure, size_t index, const struct element *element)
{
	/* In this order the new element may borrow the old one's mesh. */
	structure_insert(structure, index, element);
	structure_remove(structure, index + 1, 1);
}

void structure_remove(struct structure *structure, size_t index, size_t count)
{
	for (struct element removed; count > 0; count--) {
		sequence_remove(&structure->elements, index, &removed);
		if (removed.type == ELEMENT_MESH)
			mesh_unref(removed.mesh);
		else if (removed.type == ELEMENT_EXECUTE)
			remove_execution(structure, index);
		marks_shift(structure->executions, index, -1);
	}
	mark_changed(structure);
}

void structure_move_elements(struct structure *to, struct structure *from)
{
	assert(to != from && to->store == from->store);
	structure_remove(to, 0, structure_length(to));
	sequence_finish(&to->elements);
	to->elements = from->elements;
	to->executions = from->executions;
	from->elements = (struct sequence){ 0 };
	from->executions = NULL;
	for (struct mark *mark = marks_find(to->executions, 0); mark;
	     mark = marks_find(to->executions, mark_index(mark) + 1))
		((struct execution *)mark)->parent = to;
	mark_changed(from);
}

const struct execution *structure_callers(const struct structure *structure)
{
	return structure->callers;
}

const struct execution *structure_execution(const struct structure *structure, size_t from)
{
	return (const struct execution *)marks_find(structure->executions, from);
}

struct element_reader structure_read(const struct structure *structure, size_t first)
{
	return (struct element_reader){ &structure->elements,
					sequence_seek(&structure->elements, first) };
}

struct element_reader structure_read_nearby(struct structure *structure, size_t first)
{
	sequence_focus(&structure->elements, first);
	return structure_read(structure, first);
}
