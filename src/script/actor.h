/* What actors and the parts of models have in common. */
#pragma once

#include "script/property.h"

enum {
	GIVES_ORIGIN = 1
};

struct actor {
	struct vec3 position, origin, orientation, scale;
	struct value property, backface_property;
	struct value modeller; /* For a part, its reader. */
	struct value parent;
	struct value part_name;
	int32_t visible, pickable;
};

struct actor_notes {
	struct use property, backface_property, modeller, parent;
	struct structure *structure;
	size_t length;	    /* Of the run at the structure's start. */
	uint64_t chosen_in; /* The last list of the renderer's that had it. */
};

extern const struct actor actor_initial;
extern const struct message actor_messages[];

enum {
	BOUNDS_IN_WORLD,
	BOUNDS_IN_FILE
};

struct model_part;

struct object *actor_property(struct call *call, bool will_change);
struct mat4 actor_matrix(const struct actor *actor, struct vec3 origin);
/* With those of its ancestors. */
bool actor_world_matrix(const struct object *actor, struct mat4 *matrix, struct error *error);

/* The point that one of the model's parts by that name turns about. */
struct vec3 part_origin(const struct object *part, const struct model_part *one);
/* The message's preset says which bounds. */
bool part_give_bounds(struct call *call);

/* These are for publishing. */

void actor_publish(struct world *world, struct object *actor);
struct structure *actor_structure(struct world *world, struct object *actor);
void actor_note_uses(struct world *world, struct object *actor);
/* Starts a run with the transformation and the look. If it `holds`, a file cannot change that. */
void actor_emit(struct element_run *run, const struct world *world, const struct object *actor,
		struct vec3 origin, bool holds);
/* Replaces the first `length` elements, touching only those that differ. */
void run_write(const struct element_run *run, struct structure *structure, size_t length);
