/* What the primitives share. Each kind has its rows of the element table in its own file. */
#pragma once

#include "phigs/primitives/expansion.h"
#include "phigs/primitives/fields.h"

/* Where the reals are a list of points. */
static inline size_t point_count(const struct element_kind *kind, const struct fields *fields)
{
	return kind->dimensions == 3 ? fields->real_count / 3 : fields->real_count / 2;
}

static inline struct vec3 point_at(const Pfloat *reals, size_t index, size_t dimensions)
{
	const Pfloat *p = reals + index * dimensions;

	return (struct vec3){ p[0], p[1], dimensions > 2 ? p[2] : 0 };
}

/* A row, whose functions are NAME_check(), NAME_unpack() and NAME_expand(). */
#define PRIMITIVE(TYPE, function_name, name, its_role, ...)                                   \
	{                                                                                     \
		.type = PELEM_##TYPE, .function = Pfn_##function_name, .check = name##_check, \
		.unpack = name##_unpack, .record.expand = name##_expand,                      \
		.record.role = (its_role), __VA_ARGS__                                        \
	}
#define BOTH_FORMS(TYPE, function_name, ...)                          \
	PRIMITIVE(TYPE, function_name, __VA_ARGS__, .dimensions = 2), \
		PRIMITIVE(TYPE##3, function_name##3, __VA_ARGS__, .dimensions = 3)

/* Fills in a member of Pelem_data, whose types have no names. */
#define SET_MEMBER(out, member, ...) ((out)->member = (__typeof__((out)->member)){ __VA_ARGS__ })
