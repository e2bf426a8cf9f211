#include "script/object.h"

#include "script/dispatch.h"
#include "script/geometry.h"

static size_t aligned(size_t size)
{
	return (size + 15) / 16 * 16;
}

static uint64_t name_key(const char *name)
{
	return hash_bytes(name, strlen(name));
}

static void share_state(const struct family *family, const void *state)
{
	ARRAY_FOR_EACH (offset, &family->value_offsets)
		value_share(*(const struct value *)((const char *)state + *offset));
}

static void release_state(const struct family *family, void *state)
{
	ARRAY_FOR_EACH (offset, &family->value_offsets)
		value_release((struct value *)((char *)state + *offset));
}

static struct object *allocate(struct map *names, struct family *family, const struct class *class,
			       struct span name)
{
	size_t to_state = aligned(sizeof(struct object));
	size_t to_name = to_state + aligned(class->state_size) + class->notes_size;
	struct object *object = alloc_zeroed(1, to_name + name.length + 1);

	object->class = class;
	object->family = family;
	object->references = 1;
	object->state = (char *)object + to_state;
	object->name = memcpy((char *)object + to_name, name.start, name.length);
	map_put(names, name_key(object->name), object);
	return object;
}

void *object_notes(const struct object *object)
{
	return (char *)object->state + aligned(object->class->state_size);
}

void object_unref(struct object *object)
{
	if (--object->references == 0)
		free(object);
}

/* Leaves only a husk, for any values that still name it. */
static void dismantle(struct object *object)
{
	object->deleted = true;
	release_state(object->family, object->state);
	geometry_unref(object->geometry);
	object->geometry = NULL;
	if (object->previous)
		object->previous->next = object->next;
	if (object->next)
		object->next->previous = object->previous;
	else
		object->family->youngest = object->previous;
	object_unref(object);
}

static void note_values(struct family *family, const struct message *table)
{
	for (const struct message *row = table; row && row->name; row++) {
		bool known = row->kind < KIND_TEXT || !*message_signs(row);

		ARRAY_FOR_EACH (offset, &family->value_offsets)
			known = known || *offset == row->offset;
		if (!known)
			ARRAY_PUSH(&family->value_offsets, row->offset);
	}
}

void objects_init(struct world *world)
{
	size_t count = 0;

	while (script_classes[count])
		count++;
	ARRAY_RESIZE(&world->families, count);
	for (size_t i = 0; i < count; i++) {
		const struct class *class = script_classes[i];
		struct family *family = &world->families.items[i];

		*family = (struct family){ 0 };
		family->class = family->youngest =
			allocate(&world->class_names, family, class, span_of(class->name));
		family->class->is_class = true;
		if (class->initial)
			memcpy(family->class->state, class->initial, class->state_size);
		note_values(family, class->messages);
		note_values(family, class->shared_messages);
	}
	world->transaction = 1;
}

void objects_finish(struct world *world)
{
	ARRAY_FOR_EACH (family, &world->families) {
		for (struct object *object = family->youngest, *older; object; object = older) {
			older = object->previous;
			dismantle(object);
		}
		ARRAY_FINISH(&family->value_offsets);
	}
	ARRAY_FINISH(&world->families);
	map_finish(&world->names, NULL);
	map_finish(&world->class_names, NULL);
	ARRAY_FINISH(&world->saved);
	ARRAY_FINISH(&world->saved_states);
	ARRAY_FINISH(&world->unsettled);
	ARRAY_FINISH(&world->unpublished);
}

struct object *world_class(const struct world *world, const struct class *class)
{
	size_t index = 0;

	while (script_classes[index] != class)
		index++;
	return world->families.items[index].class;
}

static struct object *find_in(const struct map *names, struct span name)
{
	struct object *object = map_get(names, hash_bytes(name.start, name.length));

	return object && span_is(name, object->name) ? object : NULL;
}

struct object *object_find(const struct world *world, struct span name)
{
	return find_in(&world->names, name);
}

struct object *class_find(const struct world *world, struct span name)
{
	return find_in(&world->class_names, name);
}

static bool check_name(const struct world *world, struct span name, struct error *error)
{
	const struct object *owner = map_get(&world->names, hash_bytes(name.start, name.length));

	if (name.length == 0 || name.length > NAME_MAX_LENGTH || span_is(name, "none"))
		return FAIL(error, "a name has from 1 to %d bytes, and is not \"none\"",
			    NAME_MAX_LENGTH);
	if (owner)
		return FAIL(error, "the name \"%.*s\" is taken by an earlier %s", SPAN_SHOWN(name),
			    owner->class->name);
	return world->names.count < WORLD_MAX_OBJECTS ||
	       FAIL(error, "there are %d objects, which is the limit", WORLD_MAX_OBJECTS);
}

struct object *object_create(struct world *world, const struct class *class, struct span name,
			     struct error *error)
{
	if (!check_name(world, name, error))
		return NULL;

	struct family *family = world_class(world, class)->family;
	struct object *object = allocate(&world->names, family, class, name);

	object->previous = family->youngest;
	family->youngest = family->youngest->next = object;
	object->born_in = world->transaction;
	object_reset(world, object);
	return object;
}

void object_reset(struct world *world, struct object *object)
{
	const struct object *class = object->family->class;

	release_state(object->family, object_edit(world, object));
	memcpy(object->state, class->state, object->class->state_size);
	share_state(object->family, object->state);
	object->given = class->given;
}

static void mark_deleted(struct world *world, struct object *object)
{
	object->deleted = true;
	map_remove(&world->names, name_key(object->name));
}

void object_delete(struct world *world, struct object *object)
{
	object_edit(world, object);
	mark_deleted(world, object);
}

static void save(struct world *world, struct object *object)
{
	size_t size = object->class->state_size;

	object->saved_in = world->transaction;
	ARRAY_PUSH(&world->saved, (struct saved){ object, world->saved_states.count, object->given,
						  geometry_ref(object->geometry) });
	memcpy(ARRAY_EXTEND(&world->saved_states, aligned(size)), object->state, size);
	share_state(object->family, object->state);
}

void *object_edit(struct world *world, struct object *object)
{
	if (object->saved_in != world->transaction)
		save(world, object);
	if (object->class->settle && !object->is_class && !object->unsettled) {
		object->unsettled = true;
		ARRAY_PUSH(&world->unsettled, object);
	}
	object->changed_at = world->run.offset;
	return object->state;
}

bool object_settle(struct world *world, struct object *object, struct error *error)
{
	struct call call = { world, object, .error = error };

	if (!object->unsettled || object->deleted)
		return true;

	bool settled = object->class->settle(&call);

	object->unsettled = false;
	return settled;
}

bool transaction_settle(struct world *world, struct error *error)
{
	/* The list may grow. */
	for (size_t i = 0; i < world->unsettled.count; i++) {
		world->run.offset = world->unsettled.items[i]->changed_at;
		if (!object_settle(world, world->unsettled.items[i], error))
			return false;
	}
	world->unsettled.count = 0;
	return true;
}

static void end_transaction(struct world *world)
{
	world->saved.count = world->saved_states.count = 0;
	world->transaction++;
}

void transaction_commit(struct world *world)
{
	ARRAY_FOR_EACH (saved, &world->saved) {
		release_state(saved->object->family, world->saved_states.items + saved->state);
		geometry_unref(saved->geometry);
		object_republish(world, saved->object);
	}
	end_transaction(world);
}

static void restore(struct world *world, const struct saved *saved)
{
	struct object *object = saved->object;

	release_state(object->family, object->state);
	memcpy(object->state, world->saved_states.items + saved->state, object->class->state_size);
	geometry_unref(object->geometry);
	object->geometry = saved->geometry;
	object->given = saved->given;
	if (object->born_in == world->transaction) {
		mark_deleted(world, object);
		dismantle(object);
	} else if (object->deleted) {
		object->deleted = false;
		map_put(&world->names, name_key(object->name), object);
	}
}

void transaction_undo(struct world *world)
{
	ARRAY_FOR_EACH (object, &world->unsettled)
		(*object)->unsettled = false;
	world->unsettled.count = 0;
	/* Backwards, since a name may have passed from one object to another. */
	for (size_t i = world->saved.count; i > 0; i--)
		restore(world, &world->saved.items[i - 1]);
	end_transaction(world);
}

bool run_charge(struct world *world, size_t steps, struct error *error)
{
	world->run.steps += steps;
	return world->run.steps <= world->run.step_limit ||
	       FAIL(error, "this takes more than %zu steps, which is the limit",
		    world->run.step_limit);
}

bool run_descend(struct world *world, struct error *error)
{
	return ++world->run.depth <= SCRIPT_MAX_DEPTH ||
	       FAIL(error, "brackets and actions nest more than %d deep, which is the limit",
		    SCRIPT_MAX_DEPTH);
}

void object_republish(struct world *world, struct object *object)
{
	if (!object->unpublished)
		ARRAY_PUSH(&world->unpublished, object);
	object->unpublished = true;
}

void object_discard(struct world *world, struct object *object)
{
	if (object->deleted)
		return;
	mark_deleted(world, object);
	object_republish(world, object);
}

void use_set(struct use *use, struct object *user, struct object *used)
{
	if (use->used == used)
		return;
	if (use->used) {
		*use->link = use->next;
		if (use->next)
			use->next->link = use->link;
	}
	*use = (struct use){ user, used, NULL, NULL };
	if (!used)
		return;
	use->next = used->users;
	use->link = &used->users;
	if (use->next)
		use->next->link = &use->next;
	used->users = use;
}

void objects_publish(struct world *world)
{
	ARRAY(struct object *) deleted = { 0 };

	/* The list grows as users join it. */
	for (size_t i = 0; i < world->unpublished.count; i++) {
		struct object *object = world->unpublished.items[i];

		if (object->class->publish)
			object->class->publish(world, object);
		if (object->deleted)
			ARRAY_PUSH(&deleted, object);
		else
			object->unpublished = false;
		if (object->deleted || !object->class->leaves_users) {
			for (struct use *use = object->users; use; use = use->next)
				object_republish(world, use->user);
		}
	}
	world->unpublished.count = 0;
	ARRAY_FOR_EACH (object, &deleted)
		dismantle(*object);
	ARRAY_FINISH(&deleted);
}
