/* The inside of a world: its objects, and the transaction that is changing them. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/map.h"
#include "script/class.h"
#include "script/scanner.h"
#include "script/world.h"

#define WORLD_MAX_OBJECTS 1000000
#define SCRIPT_MAX_DEPTH 64
#define NAME_MAX_LENGTH 1024

/* A class in one world. */
struct family {
	struct object *class, *youngest;
	ARRAY(size_t) value_offsets; /* Of the members of the state that are counted. */
};

/* That one object was published using another. It lives in the user's notes. */
struct use {
	struct object *user, *used;
	struct use *next, **link;
};

enum speaker {
	SPEAKER_FILE,
	SPEAKER_SOCKET,
	SPEAKER_ANIMATION,
};

/* The statements that are running. */
struct run {
	enum speaker speaker;
	struct request *request; /* For the socket. */
	size_t steps, step_limit;
	size_t depth;
	size_t offset; /* Of the outermost message, and after a failure of its cause. */
	bool failed_in_action;
	bool has_commanded; /* It has done more than ask. */
};

/* An object as it was before the transaction. */
struct saved {
	struct object *object;
	size_t state; /* An offset into `saved_states`. */
	uint32_t given;
	struct geometry *geometry;
};

struct world {
	atomic_uint references;
	atomic_uint_least64_t missed_time_us; /* Of a frame that found the lock taken. */
	struct aspects aspects;
	struct import_options import;
	size_t max_steps;
	bool keeps_shading;
	char *folder;		  /* Empty, or ends with a slash. */
	struct geometry *adopted; /* From world_add_model(). The host goes on reading its extras. */

	pthread_mutex_t lock; /* Taken before the workstation's. It guards these. */
	ARRAY(struct family) families;
	struct map names, class_names;
	struct run run;
	uint64_t transaction;
	size_t spare_names;
	bool was_changed; /* By a client. */
	ARRAY(struct saved) saved;
	ARRAY(char) saved_states;
	ARRAY(struct object *) unsettled, unpublished;

	/* Guarded by the workstation's lock. */
	struct store *store; /* NULL once detached. */
	int64_t root;
	bool is_attached, is_playing;
	void *host;
	struct world_setting setting;
	uint64_t choice_serial, choice_count; /* The first is 0 while all actors are shown. */
	struct map actor_structures;	      /* From their ids. */
	ARRAY(struct geometry *) placed;      /* The models in the store. This needs both locks. */
};

void objects_init(struct world *world);
void objects_finish(struct world *world);

/* These give NULL if there is none. An instance may have the name of a class. */
struct object *object_find(const struct world *world, struct span name);
struct object *class_find(const struct world *world, struct span name);
/* The world holds the one reference. NULL on failure. */
struct object *object_create(struct world *world, const struct class *class, struct span name,
			     struct error *error);
void object_delete(struct world *world, struct object *object);
void object_unref(struct object *object);
/* Gives an instance its class's state again. */
void object_reset(struct world *world, struct object *object);
/* Lets the class finish any change now, so that what follows from it can be read. */
bool object_settle(struct world *world, struct object *object, struct error *error);

static inline bool object_was_edited(const struct object *object)
{
	return object->saved_in != 0;
}

bool transaction_settle(struct world *world, struct error *error);
void transaction_commit(struct world *world);
void transaction_undo(struct world *world);

/* Counts work against the limit of the statements that are running. */
bool run_charge(struct world *world, size_t steps, struct error *error);
/* Counts a level of nesting likewise. Whoever leaves it lowers `depth`. */
bool run_descend(struct world *world, struct error *error);

/* These need the workstation's lock as well. */

void objects_publish(struct world *world);
void object_republish(struct world *world, struct object *object);
/* Deletes an object for good, from a class's `publish`. */
void object_discard(struct world *world, struct object *object);
/* `used` may be NULL. */
void use_set(struct use *use, struct object *user, struct object *used);
