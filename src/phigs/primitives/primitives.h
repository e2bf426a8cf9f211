/* The parts of the primitives' rows in the element table. */
#pragma once

#include "phigs/primitives/expansion.h"
#include "phigs/primitives/fields.h"

/* The `details` of a row that has forms in two dimensions and in three. */
struct primitive_form {
	size_t dimensions;
};

static inline size_t dimensions_of(const struct element_kind *kind)
{
	return ((const struct primitive_form *)kind->details)->dimensions;
}

/* Where the reals are a list of points. */
static inline size_t point_count(const struct element_kind *kind, const struct fields *fields)
{
	return dimensions_of(kind) == 3 ? fields->real_count / 3 : fields->real_count / 2;
}

static inline struct vec3 point_at(const Pfloat *reals, size_t index, size_t dimensions)
{
	const Pfloat *p = reals + index * dimensions;

	return (struct vec3){ p[0], p[1], dimensions > 2 ? p[2] : 0 };
}

#define DECLARE_PRIMITIVE(name)                                                          \
	Pint name##_check(const struct element_kind *kind, const struct fields *fields); \
	void name##_unpack(const struct element_kind *kind, const struct fields *fields, \
			   Pstore store, Pelem_data *data);                              \
	void name##_expand(const struct record *record, const struct expansion *expansion)

DECLARE_PRIMITIVE(points); /* Polylines, polymarkers and fill areas. */
DECLARE_PRIMITIVE(area_set);
DECLARE_PRIMITIVE(gdp);
DECLARE_PRIMITIVE(text);
DECLARE_PRIMITIVE(annotation);
DECLARE_PRIMITIVE(cells);
DECLARE_PRIMITIVE(data); /* The primitives with data. */
DECLARE_PRIMITIVE(curve);
DECLARE_PRIMITIVE(surface);

/* Fills in a member of Pelem_data, whose types have no names. */
#define SET_MEMBER(out, member, ...) ((out)->member = (__typeof__((out)->member)){ __VA_ARGS__ })

/* For all whose reals are a list of points. */
void points_for_fortran(const struct element_kind *kind, const struct fields *fields,
			struct draft *draft);
bool data_needs_surroundings(const struct fields *fields);
bool curve_follows_view(const struct aspects *aspects);
bool surface_follows_view(const struct aspects *aspects);
