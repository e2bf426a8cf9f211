/*
 * Classes and their messages, as tables, which give dispatch, `help?` and the reference.
 *
 * An object's state is a plain struct. Most rows name a member of it, and need no code: the row
 * "radius" answers `radius=`, `radius+` and `radius?`. A class is an object too, and a new
 * instance starts with a copy of its state. To add a class, list it in script/classes.h.
 */
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "script/value.h"

struct world;

/* What a row holds or takes, and the C type of its member. */
enum kind {
	KIND_NOTHING,
	KIND_NUMBER,  /* double */
	KIND_INTEGER, /* int32_t */
	KIND_FLAG,    /* int32_t */
	KIND_CHOICE,  /* int32_t: an index into `choices`. */
	KIND_PAIR,    /* double[2], the lower first. */
	KIND_VECTOR,  /* struct vec3 */
	KIND_COLOR,   /* struct vec3, each from 0 to 1. */
	/* All the rest are a struct value. */
	KIND_TEXT,
	KIND_PATH, /* A text. One that is relative has had the script's folder put in front. */
	KIND_OBJECT,
	KIND_NUMBERS,
	KIND_TEXTS,
	KIND_OBJECTS,
	KIND_ANY,
};

struct call {
	struct world *world;
	struct object *self;
	const struct message *message;
	struct value argument; /* Borrowed, and of the row's kind. A choice comes as its index. */
	struct value answer;
	struct error *error; /* The place is added later. */
	bool delegated;
};

struct message {
	/* A bare name is a member's. Otherwise it ends with its sign, such as `!`, `:` or `?`. */
	const char *name; /* NULL ends a table. */
	const char *help;
	enum kind kind;
	size_t offset;

	double low, high;		/* For numbers. If they are equal, there is no limit. */
	const char *const *choices;	/* Ends with NULL. A choice that is "" cannot be made. */
	const char *role;		/* For objects: the name or the role of their class. */
	uint32_t gives;			/* Bits that a change sets in the object's `given`. */
	bool (*run)(struct call *call); /* For a member: after it has changed. */
	int32_t preset;			/* With no `run`, "name!" sets an int32_t to this. */
	bool starts_full; /* For objects: until it is set, it stands for all of its role. */
	bool spreads;	  /* For a vector: one number stands for all three. */
	bool hidden; /* A member that no message reaches, listed so that its value is counted. */
};

/* As in { "radius", "Its size.", MEMBER(NUMBER, struct sphere, radius) }. */
#define MEMBER(kind_, type, member) .kind = KIND_##kind_, .offset = offsetof(type, member)

struct class
{
	const char *name, *help;
	const char *role; /* Optional. What it can stand in for. */
	const struct message *messages;
	const struct message *shared_messages; /* Optional: a table that other classes use too. */
	size_t state_size;
	const void *initial; /* The class's first state. NULL means zeroes. */
	bool is_single;	     /* It has no instances, and takes the messages itself. */
	bool is_read_once;   /* Its members count only as the script's file leaves them. */

	/* The rest are optional. */

	/* Gives the object that takes the messages of `delegate_class` for this one. */
	struct object *(*delegate)(struct call *call, bool will_change);
	const struct class *delegate_class;
	/* After an instance has changed, at the end of the statement, group or file. May refuse. */
	bool (*settle)(struct call *call);
	/*
	 * After an instance or the class has changed for good, or been deleted, with the
	 * workstation's lock held. It may keep notes in object_notes(), which are never undone.
	 */
	void (*publish)(struct world *world, struct object *object);
	size_t notes_size;
	/*
	 * For instances that move by themselves, and so want frames. `advance` plays one up to the
	 * next frame, as a statement of its own. If it fails, that is undone and `stop` is called.
	 */
	bool (*is_playing)(const struct object *object);
	bool (*advance)(struct call *call, uint64_t time_us);
	void (*stop)(struct object *object);
	bool leaves_users; /* Those that use it need no publishing when it changes. */
};

struct object {
	const struct class *class;
	const char *name;
	void *state; /* Change it only after object_edit(). */
	uint32_t given;
	bool is_class, deleted;
	struct object *next; /* From the class through its instances, oldest first. */

	/* Private. */
	struct family *family;
	struct object *previous;
	uint32_t references;
	bool unsettled, unpublished;
	uint64_t saved_in, born_in; /* Transactions. */
	size_t changed_at;	    /* An offset in the statement, group or file. */
	struct geometry *geometry;
	struct use *users;
};

/* Ends with NULL. */
extern const struct class *const script_classes[];

/* Gives the state, having saved it in case the statement fails. */
void *object_edit(struct world *world, struct object *object);
void *object_notes(const struct object *object);
/* The class as an object. */
struct object *world_class(const struct world *world, const struct class *class);
/* What was given to world_attach(), or NULL. Only for `publish`. */
void *world_host(const struct world *world);

/* Between statements, or in `publish`, where some may be marked as deleted. */
#define FOR_EACH_INSTANCE(instance, world, class_)                                      \
	for (struct object * (instance) = world_class(world, class_)->next; (instance); \
	     (instance) = (instance)->next)
