/* The messages of actors. script/actor-publish.c turns actors into structures. */
#include "script/actor.h"

#include "script/classes.h"
#include "script/geometry.h"
#include "script/orientation.h"

#define MAX_ANCESTORS 100

const struct actor actor_initial = { .scale = { 1, 1, 1 }, .visible = true, .pickable = true };

struct mat4 actor_matrix(const struct actor *actor, struct vec3 origin)
{
	struct mat4 matrix = orientation_matrix(actor->orientation);

	for (int row = 0; row < 3; row++) {
		matrix.m[row][0] *= actor->scale.x;
		matrix.m[row][1] *= actor->scale.y;
		matrix.m[row][2] *= actor->scale.z;
	}

	struct vec3 move =
		vec3_add(actor->position, vec3_sub(origin, mat4_direction(&matrix, origin)));

	matrix.m[0][3] = move.x;
	matrix.m[1][3] = move.y;
	matrix.m[2][3] = move.z;
	return matrix;
}

struct object *actor_property(struct call *call, bool will_change)
{
	struct object *property = value_target(((struct actor *)call->self->state)->property);

	if (property)
		return property;
	if (!will_change || call->self->is_class)
		return world_class(call->world, &property_class);
	property = property_create_for(call->world, call->self, call->error);
	value_assign(&((struct actor *)object_edit(call->world, call->self))->property,
		     value_object(property));
	return property;
}

static struct object *parent_of(const struct object *actor)
{
	return value_target(((const struct actor *)actor->state)->parent);
}

static bool check_ancestry(const struct object *actor, struct error *error)
{
	size_t count = 0;

	for (const struct object *above = parent_of(actor); above; above = parent_of(above)) {
		if (above == actor)
			return FAIL(error, "\"%s\" would be its own ancestor", actor->name);
		if (++count > MAX_ANCESTORS)
			return FAIL(error,
				    "\"%s\" would have more than %d ancestors, which is the limit",
				    actor->name, MAX_ANCESTORS);
	}
	return true;
}

static bool settle(struct call *call)
{
	return check_ancestry(call->self, call->error);
}

static bool check_parent(struct call *call)
{
	size_t checked = 0;

	if (!settle(call))
		return false;
	/* New actors are checked when they settle. An older one may have descendants. */
	if (call->self->born_in == call->world->transaction)
		return true;
	FOR_EACH_INSTANCE (actor, call->world, &actor_class) {
		checked++;
		if (!actor->deleted && !check_ancestry(actor, call->error))
			return false;
	}
	return run_charge(call->world, checked / 64, call->error);
}

bool actor_world_matrix(const struct object *actor, struct mat4 *matrix, struct error *error)
{
	*matrix = mat4_identity();
	if (!check_ancestry(actor, error))
		return false;
	for (; actor; actor = parent_of(actor)) {
		const struct actor *state = actor->state;
		struct mat4 above = actor_matrix(state, state->origin);

		*matrix = mat4_multiply(&above, matrix);
	}
	return true;
}

bool actor_bounds(struct world *world, struct object *actor, struct box *bounds,
		  struct error *error)
{
	struct object *modeller = value_target(((struct actor *)actor->state)->modeller);
	struct mat4 matrix;

	*bounds = box_empty();
	if (!modeller)
		return true;
	if (!object_settle(world, modeller, error) || !actor_world_matrix(actor, &matrix, error))
		return false;
	if (modeller->geometry)
		box_add_placed(bounds, &modeller->geometry->bounds, &matrix);
	return true;
}

struct value bounds_value(const struct box *bounds)
{
	const double numbers[] = { bounds->min.x, bounds->max.x, bounds->min.y,
				   bounds->max.y, bounds->min.z, bounds->max.z };

	return isfinite(box_radius(bounds)) ? value_numbers(numbers, 6) : (struct value){ 0 };
}

static bool give_bounds(struct call *call)
{
	struct box bounds;

	if (!actor_bounds(call->world, call->self, &bounds, call->error))
		return false;
	call->answer = bounds_value(&bounds);
	return true;
}

static bool rotate(struct call *call)
{
	struct actor *actor = object_edit(call->world, call->self);
	int32_t axis = call->message->preset;

	actor->orientation = orientation_turned(actor->orientation,
						(struct vec3){ axis == 0, axis == 1, axis == 2 },
						call->argument.number);
	return true;
}

#define OF(kind, member) MEMBER(kind, struct actor, member)

const struct message actor_messages[] = {
	{ "position", "How far it is moved, after scaling and turning.", OF(VECTOR, position) },
	{ "orientation", "Degrees about x, y and z. It turns about y, then x, then z.",
	  OF(VECTOR, orientation) },
	{ "scale", "Along x, y and z. One number stands for all three.", OF(VECTOR, scale),
	  .spreads = true },
	{ "origin", "The point that it turns and scales about.", OF(VECTOR, origin),
	  .gives = GIVES_ORIGIN },
	{ "rotate_x:", "Turns it about its own x axis, in degrees.", KIND_NUMBER, .run = rotate },
	{ "rotate_y:", "Likewise for y.", KIND_NUMBER, .run = rotate, .preset = 1 },
	{ "rotate_z:", "Likewise for z.", KIND_NUMBER, .run = rotate, .preset = 2 },
	{ "visible", "Whether it is drawn, with all that it carries.", OF(FLAG, visible) },
	{ "on!", "Shows it.", OF(NOTHING, visible), .preset = true },
	{ "off!", "Hides it.", OF(NOTHING, visible), .preset = false },
	{ "pickable", "If not, taps pass through it.", OF(FLAG, pickable) },
	{ "property", "Its look.", OF(OBJECT, property), .role = "property" },
	{ "backface_property", "The look of its back faces, if that differs.",
	  OF(OBJECT, backface_property), .role = "property" },
	{ 0 },
};

static const struct message messages[] = {
	{ "modeller", "Its shape. Actors that share one are drawn together.", OF(OBJECT, modeller),
	  .role = MODELLER },
	{ "parent", "The actor that carries it.", OF(OBJECT, parent), .role = "actor",
	  .run = check_parent },
	{ "bounds?", "Of its shape in the world: (xmin, xmax, ymin, ymax, zmin, zmax).",
	  .run = give_bounds },
	{ 0 },
};

const struct class actor_class = {
	.name = "actor",
	.help = "A shape with a place and a look. It takes every message of a property too, and "
		"passes it to its own, which is made if need be.",
	.messages = messages,
	.shared_messages = actor_messages,
	.state_size = sizeof(struct actor),
	.initial = &actor_initial,
	.delegate = actor_property,
	.delegate_class = &property_class,
	.settle = settle,
	.publish = actor_publish,
	.notes_size = sizeof(struct actor_notes),
	.leaves_users = true,
};
