/*
 * The named parts of a model. The model's structures stay as they were read: a part that is
 * edited gets a handle, which its callers execute in its place.
 */
#include "script/actor.h"
#include "script/classes.h"
#include "script/geometry.h"

struct sighting {
	struct object *reader;
	struct span name;
};

static bool has_part(const struct object *reader, struct span name)
{
	return reader && !reader->deleted && geometry_find_part(reader->geometry, name) != SIZE_MAX;
}

/* The owner is a reader, or an actor whose modeller is one. */
static struct sighting find_by_owner(const struct world *world, struct span name)
{
	for (size_t dot = 1; dot + 1 < MIN(name.length, NAME_MAX_LENGTH); dot++) {
		if (name.start[dot] != '.')
			continue;

		struct object *owner = object_find(world, (struct span){ name.start, dot });
		struct span rest = { name.start + dot + 1, name.length - dot - 1 };

		if (owner && owner->class == &actor_class)
			owner = value_target(((struct actor *)owner->state)->modeller);
		if (has_part(owner, rest))
			return (struct sighting){ owner, rest };
	}
	return (struct sighting){ NULL, name };
}

static bool find_anywhere(const struct world *world, struct sighting *found, struct error *error)
{
	FOR_EACH_INSTANCE (reader, world, &reader_class) {
		if (!has_part(reader, found->name))
			continue;
		if (found->reader) {
			error_set(error, "both %s and %s have a part named \"%.*s\"",
				  found->reader->name, reader->name, SPAN_SHOWN(found->name));
			error_set_remedy(error, "say which, as in \"%s.%.*s\"", reader->name,
					 SPAN_SHOWN(found->name));
			return false;
		}
		found->reader = reader;
	}
	return true;
}

static struct object *object_for(struct world *world, struct sighting found, struct error *error)
{
	char *name = alloc_format("%s.%.*s", found.reader->name, (int)found.name.length,
				  found.name.start);
	struct object *part = object_find(world, span_of(name));

	if (!part || part->class != &part_class)
		part = object_create(world, &part_class, span_of(name), error);
	free(name);
	if (part && value_target(((struct actor *)part->state)->modeller) != found.reader) {
		struct actor *state = object_edit(world, part);

		value_assign(&state->modeller, value_object(found.reader));
		value_assign(&state->part_name, value_text(found.name.start, found.name.length));
	}
	return part;
}

bool part_find(struct world *world, struct span name, struct object **part, struct error *error)
{
	size_t readers = 0;

	FOR_EACH_INSTANCE (reader, world, &reader_class) {
		readers++;
		if (!object_settle(world, reader, error))
			return false;
	}

	struct sighting found = find_by_owner(world, name);

	if (!run_charge(world, readers / 8, error) ||
	    (!found.reader && !find_anywhere(world, &found, error)))
		return false;
	*part = found.reader ? object_for(world, found, error) : NULL;
	return *part || !found.reader;
}

void parts_offer(const struct world *world, struct suggestion *suggestion, size_t most)
{
	struct span typed = suggestion->typed;
	const char *dot = memchr(typed.start, '.', MIN(typed.length, 64));
	char *owner = alloc_format("%.*s", dot ? (int)(dot + 1 - typed.start) : 0, typed.start);

	if (dot && !object_find(world, (struct span){ owner, strlen(owner) - 1 }))
		*owner = '\0';
	FOR_EACH_INSTANCE (reader, world, &reader_class) {
		const struct geometry *geometry = reader->deleted ? NULL : reader->geometry;

		for (size_t i = 0; geometry && i < geometry->parts.count && most > 0; i++, most--)
			suggestion_offer(suggestion, owner, geometry->parts.items[i].name);
	}
	free(owner);
}

static struct structure *handle_of(struct world *world, struct model_part *part)
{
	if (part->handle)
		return store_find(world->store, part->handle);

	struct structure *handle = store_add(world->store);
	const struct structure *structure = store_find(world->store, part->structure);

	part->handle = structure_id(handle);
	structure_make_minor(handle);
	for (const struct execution *caller; (caller = structure_callers(structure));)
		structure_replace(caller->parent, execution_index(caller),
				  &(struct element){ ELEMENT_EXECUTE, .structure = part->handle });
	return handle;
}

struct vec3 part_origin(const struct object *part, const struct model_part *one)
{
	return part->given & GIVES_ORIGIN ? ((const struct actor *)part->state)->origin
					  : one->pivot;
}

static void publish_one(struct world *world, const struct object *object, struct model_part *part)
{
	struct structure *handle = handle_of(world, part);
	struct element_run run;

	run.count = 0;
	if (!object->deleted)
		actor_emit(&run, world, object, part_origin(object, part), true);
	run_add(&run, &(struct element){ ELEMENT_EXECUTE, .structure = part->structure });
	run_write(&run, handle, structure_length(handle));
}

static void publish(struct world *world, struct object *object)
{
	const struct actor *state = object->state;
	const struct object *reader = value_target(state->modeller);

	if (object->is_class)
		return;
	actor_note_uses(world, object);
	if (!reader || !reader->geometry)
		return;

	struct geometry *geometry = reader->geometry;

	geometry_place(world, geometry);
	for (size_t i = geometry_find_part(geometry, span_of(value_chars(state->part_name)));
	     i != SIZE_MAX; i = geometry->parts.items[i].namesake)
		publish_one(world, object, &geometry->parts.items[i]);
}

static bool refuse_new(struct call *call)
{
	return FAIL(call->error, "parts come from models; send one a message by its name");
}

static const struct message messages[] = {
	{ "bounds?",
	  "In the world, with all that it carries, wherever an actor shows it: (xmin, xmax, ymin, "
	  "ymax, zmin, zmax).",
	  .run = part_give_bounds, .preset = BOUNDS_IN_WORLD },
	{ "file_bounds?",
	  "The same along its parent's axes, as the file or its clip places it. An `origin` is in "
	  "these terms.",
	  .run = part_give_bounds, .preset = BOUNDS_IN_FILE },
	{ "reader", "", MEMBER(OBJECT, struct actor, modeller), .hidden = true },
	{ "part_name", "", MEMBER(TEXT, struct actor, part_name), .hidden = true },
	{ "new:", "", KIND_TEXT, .run = refuse_new, .hidden = true },
	{ 0 },
};

const struct class part_class = {
	.name = "part",
	.help = "A named part of a model, addressed as `wheel`, `\"Left wheel\"` or `car.wheel`, "
		"where `car` is the reader or its actor. It moves along its parent's axes and "
		"about its own origin, and takes every message of a property. `delete!` puts it "
		"back as the file has it.",
	.messages = messages,
	.shared_messages = actor_messages,
	.state_size = sizeof(struct actor),
	.initial = &actor_initial,
	.delegate = actor_property,
	.delegate_class = &property_class,
	.publish = publish,
	.notes_size = sizeof(struct actor_notes),
};
