/*
 * What the elements other than primitives share. Each file here has some rows of the element table,
 * and the routines that make those elements in both languages.
 */
#pragma once

#include "phigs/element.h"
#include "phigs/fortran/fortran.h"

struct rule {
	Pint low, high, error; /* With no error, any value will do. */
};

/* The `details` of a row. */
struct attribute {
	size_t ints, reals;   /* Where their number is fixed. */
	struct rule rules[2]; /* For the first integers. */
	enum element_type target;
	int32_t (*map)(Pint value);
	float (*scale)(Pfloat value);
};

static inline const struct attribute *attribute_of(const struct record *record)
{
	return record_kind(record)->details;
}

static inline struct vec3f vector_at(const Pfloat *reals, size_t dimension)
{
	return (struct vec3f){ reals[0], reals[1], dimension == 3 ? reals[2] : 0 };
}

/* Clearing the whole of a struct element would cost more than all the rest. */
#define EMIT(expansion, element_type, member, ...)                 \
	do {                                                       \
		struct element emitted;                            \
                                                                   \
		emitted.type = element_type;                       \
		emitted.member = __VA_ARGS__;                      \
		(expansion)->emit((expansion)->context, &emitted); \
	} while (0)

/* For an element of a fixed size. Pelem_data has its integers and then its reals. */
Pint attribute_check_fixed(const struct element_kind *kind, const struct fields *fields);
void attribute_unpack_fixed(const struct element_kind *kind, const struct fields *fields,
			    Pstore store, Pelem_data *data);

/* The members of a row. The last arguments are those of its struct attribute. */
/* clang-format off */
#define MEMBERS(TYPE, name, checker, unpacker, role, expander, ...)                             \
	.record = { role, .expand = (expander) }, .type = PELEM_##TYPE, .function = Pfn_##name, \
	.check = (checker), .unpack = (unpacker),                                               \
	.details = &(const struct attribute){ __VA_ARGS__ }
/* clang-format on */

#define FIXED(TYPE, name, expander, ...)                                                   \
	{ MEMBERS(TYPE, name, attribute_check_fixed, attribute_unpack_fixed, RECORD_STATE, \
		  expander, __VA_ARGS__) },
/* For a kind that has its own three functions. */
#define OWN(TYPE, name, kind, ...)                                                      \
	{ MEMBERS(TYPE, name, check_##kind, unpack_##kind, RECORD_STATE, expand_##kind, \
		  __VA_ARGS__) },
/* The rule for an enumeration. */
#define UP_TO(last) 0, last, PE_ENUM_TYPE_INVAL

/* Each of these is a whole public call. */
void attribute_put(Pelem_type type, const void *ints, int64_t int_count, const void *reals,
		   int64_t real_count);
void attribute_put_error(Pelem_type type, Pint error);
