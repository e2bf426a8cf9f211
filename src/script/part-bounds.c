/* Measures parts. The store may lag behind the statements, so their moves are read from objects. */
#include "scene/state.h"
#include "script/actor.h"
#include "script/classes.h"
#include "script/geometry.h"

#define ELEMENTS_PER_STEP 16

struct survey {
	const struct store *store;
	const char *name;
	struct map handles; /* By id. */
	struct map moved;   /* By a part's id: its place in `moves`. */
	ARRAY(struct mat4) moves;
	struct box bounds;
	size_t elements;
};

static bool has_name(const struct structure *structure, const char *name)
{
	return structure_name(structure) && strcmp(structure_name(structure), name) == 0;
}

/* A model's depth and size were limited when it was read. */
static void measure(struct survey *survey, int64_t id, struct mat4 above, bool is_inside)
{
	const struct structure *structure = store_find(survey->store, id);
	struct element_reader reader = structure_read(structure, 0);
	size_t move = map_get_index(&survey->moved, (uint64_t)id);
	bool is_handle = map_get(&survey->handles, (uint64_t)id);

	if (move != SIZE_MAX)
		above = mat4_multiply(&above, &survey->moves.items[move]);

	struct transforms now = { .global = above, .local = mat4_identity(), .composite = above };

	is_inside |= has_name(structure, survey->name);
	for (struct element element; element_next(&reader, &element); survey->elements++) {
		if (element.type == ELEMENT_LOCAL_TRANSFORM && !is_handle)
			transforms_apply(&now, &element);
		else if (element.type == ELEMENT_MESH && is_inside)
			box_add_placed(&survey->bounds, &element.mesh->bounds, &now.composite);
		else if (element.type == ELEMENT_EXECUTE)
			measure(survey, element.structure, now.composite, is_inside);
	}
}

static void note_moves(struct survey *survey, const struct object *part,
		       const struct geometry *geometry)
{
	const struct actor *state = part->state;

	for (size_t i = geometry_find_part(geometry, span_of(value_chars(state->part_name)));
	     i != SIZE_MAX; i = geometry->parts.items[i].namesake) {
		const struct model_part *one = &geometry->parts.items[i];

		map_put_index(&survey->moved, (uint64_t)one->structure, survey->moves.count);
		ARRAY_PUSH(&survey->moves, actor_matrix(state, part_origin(part, one)));
	}
}

static bool draws(const struct object *object, const struct object *reader)
{
	return !object->deleted &&
	       value_target(((const struct actor *)object->state)->modeller) == reader;
}

static bool measure_in_world(struct survey *survey, struct call *call, const struct object *reader)
{
	FOR_EACH_INSTANCE (part, call->world, &part_class) {
		if (draws(part, reader))
			note_moves(survey, part, reader->geometry);
		survey->elements++;
	}
	FOR_EACH_INSTANCE (actor, call->world, &actor_class) {
		struct mat4 matrix;

		survey->elements++;
		if (!draws(actor, reader))
			continue;
		if (!actor_world_matrix(actor, &matrix, call->error))
			return false;
		measure(survey, reader->geometry->model.root, matrix, false);
		if (!run_charge(call->world, survey->elements / ELEMENTS_PER_STEP, call->error))
			return false;
		survey->elements = 0;
	}
	return true;
}

static void measure_in_file(struct survey *survey, const struct geometry *geometry)
{
	for (size_t i = geometry_find_part(geometry, span_of(survey->name)); i != SIZE_MAX;
	     i = geometry->parts.items[i].namesake)
		measure(survey, geometry->parts.items[i].structure, mat4_identity(), true);
}

bool part_give_bounds(struct call *call)
{
	const struct actor *state = call->self->state;
	struct object *reader = value_target(state->modeller);

	if (reader && !object_settle(call->world, reader, call->error))
		return false;

	struct geometry *geometry = reader ? reader->geometry : NULL;
	struct survey survey = { .name = value_chars(state->part_name), .bounds = box_empty() };
	bool ok = true;

	if (!geometry || !call->world->store)
		return true;
	survey.store = geometry->model.store ? geometry->model.store : call->world->store;
	ARRAY_FOR_EACH (part, &geometry->parts) {
		if (part->handle)
			map_put(&survey.handles, (uint64_t)part->handle, part);
		survey.elements++;
	}
	if (call->message->preset == BOUNDS_IN_FILE)
		measure_in_file(&survey, geometry);
	else
		ok = measure_in_world(&survey, call, reader);
	call->answer = bounds_value(&survey.bounds);
	map_finish(&survey.handles, NULL);
	map_finish(&survey.moved, NULL);
	ARRAY_FINISH(&survey.moves);
	return ok && run_charge(call->world, survey.elements / ELEMENTS_PER_STEP, call->error);
}
