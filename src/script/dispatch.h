/* Finds the row for a message, checks its argument and carries it out. */
#pragma once

#include "script/object.h"

#define LIST_MAX_ITEMS 16000000
#define TEXT_MAX_LENGTH 16000000

/* A message by name and sign. A scalar's have no name. */
struct selector {
	struct span name;
	char sign;
};

/* What every class or object takes. */
extern const struct message common_messages[];

static inline bool sign_takes_argument(char sign)
{
	return sign != '?' && sign != '!';
}

/* The signs that may follow the row's name: none, if it has its own. */
const char *message_signs(const struct message *row);
bool class_takes(const struct class *class, struct selector selector);
/* Sets call->message for call->self, or words why not. */
bool message_find(struct call *call, struct selector selector);
/*
 * Borrows `argument`. The caller releases call->answer. `new:` changes call->self. With `clamps`,
 * a number that is out of range is brought into it.
 */
bool message_send(struct call *call, char sign, struct value argument, bool clamps);

/* The caller owns the list. */
struct value instances_of(const struct object *class);

/* The object that a value is or names. It may be a model's part. NULL on failure. */
struct object *resolve_object(struct world *world, struct value value, struct error *error);
/* Gives call->argument the row's kind. The caller releases it. */
bool convert_argument(struct call *call, struct value value, bool checks_range);
/* Such as "a number from 0 to 1". */
void describe_argument(struct writing *out, const struct message *row);
