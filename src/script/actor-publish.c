/*
 * An actor's structure holds its transformation, its look and its shape, and then executes its
 * children. So moving or recolouring it replaces one element.
 */
#include "script/actor.h"
#include "script/classes.h"
#include "script/geometry.h"

struct structure *actor_structure(struct world *world, struct object *actor)
{
	struct actor_notes *notes = object_notes(actor);

	if (!notes->structure) {
		notes->structure = store_add(world->store);
		structure_set_name(notes->structure, actor->name);
		map_put(&world->actor_structures, (uint64_t)structure_id(notes->structure), actor);
	}
	return notes->structure;
}

/* A property that an actor made for itself goes when only the world and `holders` name it. */
static void drop_if_unused(struct world *world, struct object *property, uint32_t holders)
{
	if (property && property_is_implicit(property) && property->references == 1 + holders)
		object_discard(world, property);
}

void actor_note_uses(struct world *world, struct object *actor)
{
	const struct actor *state = actor->deleted ? &actor_initial : actor->state;
	struct actor_notes *notes = object_notes(actor);

	drop_if_unused(world, notes->property.used, 0);
	if (actor->deleted)
		drop_if_unused(world, value_target(((struct actor *)actor->state)->property), 1);
	use_set(&notes->property, actor, value_target(state->property));
	use_set(&notes->backface_property, actor, value_target(state->backface_property));
	use_set(&notes->modeller, actor, value_target(state->modeller));
	use_set(&notes->parent, actor, value_target(state->parent));
	world->setting.has_moved |= world->is_attached;
}

static void add_holds(struct element_run *run, const struct element_run *look, bool held)
{
	for (size_t i = 0; i < look->count; i++)
		run_add(run,
			&(struct element){ ELEMENT_HOLD, .hold = { look->items[i].type, held } });
}

static void emit_held_look(struct element_run *run, const struct element_run *look)
{
	/* Something further out may hold them already. */
	add_holds(run, look, false);
	for (size_t i = 0; i < look->count; i++)
		run_add(run, &look->items[i]);
	add_holds(run, look, true);
}

static void emit_look(struct element_run *run, const struct world *world, const struct actor *actor)
{
	property_emit(run, world, value_target(actor->property),
		      value_target(actor->backface_property));
}

void actor_emit(struct element_run *run, const struct world *world, const struct object *actor,
		struct vec3 origin, bool holds)
{
	const struct actor *state = actor->state;
	struct element_run look;

	run->count = look.count = 0;
	run_add(run,
		&(struct element){ ELEMENT_LOCAL_TRANSFORM,
				   .transform = { actor_matrix(state, origin), COMPOSE_REPLACE } });
	if (!state->visible)
		run_add(run, &(struct element){ ELEMENT_HIDDEN, .integer = true });
	if (!state->pickable) {
		struct element names = { .type = ELEMENT_ADD_NAMES, .names = { { 0 } } };

		name_set_add(&names.names, NAME_UNPICKABLE);
		run_add(run, &names);
	}
	emit_look(holds ? &look : run, world, state);
	emit_held_look(run, &look);
}

static bool same_element(const struct element *a, const struct element *b)
{
	if (a->type != b->type)
		return false;
	/* These two have padding. */
	if (a->type == ELEMENT_HOLD)
		return a->hold.aspect == b->hold.aspect && a->hold.held == b->hold.held;
	return memcmp((const char *)a + ELEMENT_VALUE_OFFSET,
		      (const char *)b + ELEMENT_VALUE_OFFSET,
		      a->type == ELEMENT_LOCAL_TRANSFORM ? sizeof(struct mat4)
							 : element_infos[a->type].size) == 0;
}

void run_write(const struct element_run *run, struct structure *structure, size_t length)
{
	struct element_reader reader = structure_read(structure, 0);
	size_t shared = MIN(length, run->count);
	bool differs[ARRAY_LENGTH(run->items)];
	struct element old;

	for (size_t i = 0; i < shared; i++)
		differs[i] = !element_next(&reader, &old) || !same_element(&old, &run->items[i]);
	for (size_t i = 0; i < shared; i++) {
		if (differs[i])
			structure_replace(structure, i, &run->items[i]);
	}
	if (length > shared)
		structure_remove(structure, shared, length - shared);
	for (size_t i = shared; i < run->count; i++)
		structure_insert(structure, i, &run->items[i]);
}

static void emit_shape(struct element_run *run, struct world *world, const struct actor *actor,
		       struct geometry *geometry)
{
	struct element_run look;

	for (size_t i = 0; i < ARRAY_LENGTH(geometry->meshes); i++) {
		if (geometry->meshes[i])
			run_add(run,
				&(struct element){ ELEMENT_MESH, .mesh = geometry->meshes[i] });
	}
	if (!geometry->model.root)
		return;
	geometry_place(world, geometry);
	run_add(run, &(struct element){ ELEMENT_EXECUTE, .structure = geometry->model.root });
	/* Its children have looks of their own. */
	look.count = 0;
	emit_look(&look, world, actor);
	add_holds(run, &look, false);
}

/* `above` may be NULL. */
static void hang_from(struct structure *structure, struct structure *above)
{
	const struct execution *caller = structure_callers(structure);

	if (caller && caller->parent == above)
		return;
	if (caller)
		structure_remove(caller->parent, execution_index(caller), 1);
	if (above)
		structure_append(above, &(struct element){ ELEMENT_EXECUTE,
							   .structure = structure_id(structure) });
}

static bool is_chosen(const struct world *world, const struct actor_notes *notes)
{
	return !world->choice_serial || notes->chosen_in == world->choice_serial;
}

static struct structure *carrier_of(struct world *world, const struct actor_notes *notes)
{
	if (notes->parent.used)
		return actor_structure(world, notes->parent.used);
	return is_chosen(world, notes) ? store_find(world->store, world->root) : NULL;
}

void actor_publish(struct world *world, struct object *actor)
{
	const struct actor *state = actor->state;
	struct actor_notes *notes = object_notes(actor);
	struct element_run run;

	if (actor->is_class)
		return;
	actor_note_uses(world, actor);

	struct structure *structure = actor_structure(world, actor);
	struct geometry *geometry = notes->modeller.used ? notes->modeller.used->geometry : NULL;

	if (actor->deleted) {
		map_remove(&world->actor_structures, (uint64_t)structure_id(structure));
		store_delete(world->store, structure_id(structure));
		return;
	}
	actor_emit(&run, world, actor, state->origin, geometry && geometry->model.root);
	if (geometry)
		emit_shape(&run, world, state, geometry);
	run_write(&run, structure, notes->length);
	notes->length = run.count;
	hang_from(structure, carrier_of(world, notes));
}

void actors_choose(struct world *world, struct value listed)
{
	if (!world->choice_serial && listed.type == VALUE_NONE)
		return;
	world->choice_serial = listed.type == VALUE_NONE ? 0 : ++world->choice_count;
	LIST_FOR_EACH (item, listed)
		((struct actor_notes *)object_notes(item->object))->chosen_in =
			world->choice_serial;
	FOR_EACH_INSTANCE (actor, world, &actor_class) {
		const struct actor_notes *notes = object_notes(actor);

		if (!actor->unpublished && !notes->parent.used &&
		    is_chosen(world, notes) != (structure_callers(notes->structure) != NULL))
			object_republish(world, actor);
	}
}
