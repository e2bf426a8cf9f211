/* What messages take and give. Texts and lists never change, and are shared by counting. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/array.h"

/* No number is larger. */
#define NUMBER_MAX 1e30

enum value_type {
	VALUE_NONE,
	VALUE_NUMBER,
	VALUE_TEXT,
	VALUE_OBJECT,
	VALUE_LIST,
};

/* Zeroed, it is none. */
struct value {
	enum value_type type;
	uint32_t count; /* A list's items, or a text's bytes. */
	union {
		double number;
		struct shared_text *text;
		struct object *object;
		struct shared_list *list;
	};
};

static inline struct value value_number(double number)
{
	return (struct value){ VALUE_NUMBER, .number = number };
}

/* The caller owns what these return. */
struct value value_text(const char *text, size_t length);
struct value value_string(const char *text);
struct value value_numbers(const double *numbers, size_t count);
/* NULL gives none. */
struct value value_object(struct object *object);
struct value value_share(struct value value);
void value_release(struct value *value);
/* Takes `value`, and releases what was there. */
void value_assign(struct value *to, struct value value);

/* NULL unless it is a text. */
const char *value_chars(struct value value);
/* NULL unless it is an object that has not been deleted. */
struct object *value_target(struct value value);

/* Whether it is an object that has been deleted. */
bool value_is_gone(struct value value);

/* NULL for an empty list, or none. */
const struct value *list_items(struct value list);
/* Takes `item`. None counts as an empty list. Others who share the list see no change. */
void list_append(struct value *list, struct value item);

#define LIST_FOR_EACH(item, list)                           \
	for (const struct value *(item) = list_items(list); \
	     (item) && (item) < list_items(list) + (list).count; (item)++)

#define WRITING_MAX ((size_t)8 << 20)

/* Text being put together. It does not end with a zero. */
struct writing {
	char *items;
	size_t count, capacity;
};

PRINTF_LIKE(2, 3) void write_format(struct writing *out, const char *format, ...);
/* In quotes and on one line, so that both this language and JSON read it back. */
void write_quoted(struct writing *out, const char *text);
/* Likewise without the quotes, for people to read. */
void write_in_line(struct writing *out, const char *text);
/* As it would be typed, on one line. A list is cut short once `out` is past WRITING_MAX. */
void write_value(struct writing *out, struct value value);
