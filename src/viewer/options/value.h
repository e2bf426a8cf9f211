/* The values that options take: how each kind is read, checked and described. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each says what it is stored as. */
enum value_kind {
	VALUE_SWITCH,  /* int32_t, set to 1 */
	VALUE_TEXT,    /* const char *, borrowed */
	VALUE_CHOICE,  /* int32_t */
	VALUE_INTEGER, /* int32_t */
	VALUE_SIZE,    /* int32_t[2] */
	VALUE_FLOAT,   /* float */
	VALUE_DOUBLES, /* double[count] */
	VALUE_COLOR,   /* struct color */
};

struct choice {
	const char *name;
	int32_t value;
};

struct value_type {
	enum value_kind kind;
	const char *placeholder;
	size_t count; /* Of numbers, each of which is from `low` to `high`. */
	double low, high;
	const struct choice *choices; /* Ends with a NULL name. */
};

struct phrase {
	char text[128];
};

/* False, leaving *value alone, if the text is not one that value_describe() allows. */
bool value_parse(const struct value_type *type, const char *text, void *value);
/* Such as "a number from 0 to 1". Empty for a switch or a text. */
struct phrase value_describe(const struct value_type *type);
/* As a user would type it. Empty if it cannot be typed. */
struct phrase value_format(const struct value_type *type, const void *value);
