/*
 * The primitives whose reals are a list of points. A fill area set's integers are the ends of its
 * lists, and a drawing primitive's one integer is its identifier.
 */
#include "phigs/primitives/points.h"
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"

static Pint check_points(const struct element_kind *kind, const struct fields *fields, size_t ints)
{
	bool whole = point_count(kind, fields) * kind->dimensions == fields->real_count;

	return whole && fields->int_count == ints ? 0 : PE_BAD_CONTENT;
}

static Pint points_check(const struct element_kind *kind, const struct fields *fields)
{
	return check_points(kind, fields, 0);
}

static Pint gdp_check(const struct element_kind *kind, const struct fields *fields)
{
	return check_points(kind, fields, 1);
}

static Pint area_set_check(const struct element_kind *kind, const struct fields *fields)
{
	struct reader reader = { .rest = *fields };
	struct ends ends = read_ends(&reader, (Pint)fields->int_count);

	read_reals(&reader, ends_total(ends) * (int64_t)kind->dimensions);
	return reader_end(&reader);
}

static void points_unpack(const struct element_kind *kind, const struct fields *fields,
			  Pstore store, Pelem_data *data)
{
	Pint count = (Pint)point_count(kind, fields);
	void *points = pstore_copy(store, fields->reals, fields->real_count, sizeof(Pfloat));

	if (kind->dimensions == 3)
		data->point_list3 = (Ppoint_list3){ count, points };
	else
		data->point_list = (Ppoint_list){ count, points };
}

static void gdp_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
		       Pelem_data *data)
{
	Pdata record = { fields->char_count,
			 pstore_copy(store, fields->chars, fields->char_count, 1) };
	Pelem_data points;

	points_unpack(kind, fields, store, &points);
	if (kind->dimensions == 3)
		SET_MEMBER(data, gdp3, fields->ints[0], points.point_list3, { .unsupp = record });
	else
		SET_MEMBER(data, gdp, fields->ints[0], points.point_list, { .unsupp = record });
}

static void area_set_unpack(const struct element_kind *kind, const struct fields *fields,
			    Pstore store, Pelem_data *data)
{
	struct ends ends = { fields->ints, (Pint)fields->int_count };
	void *points = pstore_copy(store, fields->reals, fields->real_count, sizeof(Pfloat));
	void *lists = pstore_alloc(store, fields->int_count, sizeof(Ppoint_list3));

	if (kind->dimensions == 3)
		data->point_list_list3 = (Ppoint_list_list3){ ends.count, lists };
	else
		data->point_list_list = (Ppoint_list_list){ ends.count, lists };
	for (Pint i = 0; i < ends.count; i++) {
		Pint start = list_start(ends, i), length = list_length(ends, i);

		if (kind->dimensions == 3)
			((Ppoint_list3 *)lists)[i] =
				(Ppoint_list3){ length, (Ppoint3 *)points + start };
		else
			((Ppoint_list *)lists)[i] =
				(Ppoint_list){ length, (Ppoint *)points + start };
	}
}

static void points_for_fortran(const struct element_kind *kind, const struct fields *fields,
			       struct draft *draft)
{
	size_t count = point_count(kind, fields), dimensions = kind->dimensions;

	if (kind->check != area_set_check)
		draft_int(draft, (Pint)count);
	draft_ints(draft, fields->ints, (int64_t)fields->int_count);
	for (size_t axis = 0; axis < dimensions; axis++) {
		for (size_t i = 0; i < count; i++)
			draft_real(draft, fields->reals[i * dimensions + axis]);
	}
	draft_chars(draft, fields->chars, (int64_t)fields->char_count);
}

#define POINT_LIST RECORD_PRIMITIVE, .for_fortran = points_for_fortran

const struct element_kind point_kinds[] = {
	BOTH_FORMS(POLYLINE, polyline, points, POINT_LIST),
	BOTH_FORMS(POLYMARKER, polymarker, points, POINT_LIST),
	BOTH_FORMS(FILL_AREA, fill_area, points, POINT_LIST),
	BOTH_FORMS(FILL_AREA_SET, fill_area_set, area_set, POINT_LIST),
	BOTH_FORMS(GDP, gdp, gdp, POINT_LIST, .chars = CHARS_LINES),
	{ .check = NULL },
};

/* C. */

static void draft_points(struct draft *draft, Pint count, const void *points, int64_t dimensions)
{
	if (draft_fail(draft, count < 0 ? PE_NUM_PTS_LT_0 : 0))
		draft_reals(draft, points, count * dimensions);
}

/* The two- and three-dimensional forms differ in their types' names, by a 3. */
#define DEFINE_C_FORM(three, dimensions)                                                          \
	static struct draft *begin_list##three(Pelem_type type, const Ppoint_list##three *list)   \
	{                                                                                         \
		struct draft *draft = element_begin(type);                                        \
                                                                                                  \
		if (DRAFT_HAS(draft, list))                                                       \
			draft_points(draft, list->num_points, list->points, dimensions);          \
		return draft;                                                                     \
	}                                                                                         \
                                                                                                  \
	void ppolyline##three(const Ppoint_list##three *points)                                   \
	{                                                                                         \
		element_end(begin_list##three(PELEM_POLYLINE##three, points));                    \
	}                                                                                         \
                                                                                                  \
	void ppolymarker##three(const Ppoint_list##three *points)                                 \
	{                                                                                         \
		element_end(begin_list##three(PELEM_POLYMARKER##three, points));                  \
	}                                                                                         \
                                                                                                  \
	void pfill_area##three(const Ppoint_list##three *points)                                  \
	{                                                                                         \
		element_end(begin_list##three(PELEM_FILL_AREA##three, points));                   \
	}                                                                                         \
                                                                                                  \
	void pfill_area_set##three(const Ppoint_list_list##three *contours)                       \
	{                                                                                         \
		struct draft *draft = element_begin(PELEM_FILL_AREA_SET##three);                  \
		int64_t total = 0;                                                                \
                                                                                                  \
		if (DRAFT_HAS(draft, contours))                                                   \
			draft_can_read(draft, contours->point_lists, contours->num_point_lists);  \
		for (Pint i = 0; !draft->error && i < contours->num_point_lists; i++) {           \
			const Ppoint_list##three *list = &contours->point_lists[i];               \
                                                                                                  \
			draft_points(draft, list->num_points, list->points, dimensions);          \
			draft_end(draft, &total, list->num_points);                               \
		}                                                                                 \
		element_end(draft);                                                               \
	}                                                                                         \
                                                                                                  \
	void pgdp##three(const Ppoint_list##three *points, Pint id, const Pgdp_data##three *data) \
	{                                                                                         \
		end_gdp(begin_list##three(PELEM_GDP##three, points), id,                          \
			data ? &data->unsupp : NULL);                                             \
	}

/* The circles take no data, so a program need not have set any. */
static void end_gdp(struct draft *draft, Pint id, const Pdata *data)
{
	draft_int(draft, id);
	if (id != PGDP_CIRCLE && id != PGDP_DISC && DRAFT_HAS(draft, data))
		draft_chars(draft, data->data, (int64_t)MIN(data->size, INT64_MAX));
	element_end(draft);
}

DEFINE_C_FORM(, 2)
DEFINE_C_FORM(3, 3)

/* FORTRAN. */

static struct draft *begin_columns(Pelem_type type, Pint count, const Pfloat *x, const Pfloat *y,
				   const Pfloat *z)
{
	struct draft *draft = element_begin(type);

	draft_fail(draft, count < 0 ? PE_NUM_PTS_LT_0 : 0);
	draft_columns(draft, count, (const Pfloat *[]){ x, y, z }, element_kind(type)->dimensions);
	return draft;
}

#define DEFINE_FORTRAN_LIST(name, TYPE)                                                        \
	FORTRAN(name##3, const Pint *count, const Pfloat *x, const Pfloat *y, const Pfloat *z) \
	{                                                                                      \
		element_end(begin_columns(PELEM_##TYPE##3, *count, x, y, z));                  \
	}                                                                                      \
                                                                                               \
	FORTRAN(name, const Pint *count, const Pfloat *x, const Pfloat *y)                     \
	{                                                                                      \
		element_end(begin_columns(PELEM_##TYPE, *count, x, y, NULL));                  \
	}

DEFINE_FORTRAN_LIST(ppl, POLYLINE)
DEFINE_FORTRAN_LIST(ppm, POLYMARKER)
DEFINE_FORTRAN_LIST(pfa, FILL_AREA)

static void put_area_set(Pelem_type type, Pint count, const Pint *ends, const Pfloat *const axes[])
{
	struct draft *draft = element_begin(type);

	draft_fail(draft, count < 1 ? PE_FTN_2005 : 0);
	draft_columns(draft, draft_ends(draft, ends, count), axes, element_kind(type)->dimensions);
	element_end(draft);
}

FORTRAN(pfas3, const Pint *count, const Pint *ends, const Pfloat *x, const Pfloat *y,
	const Pfloat *z)
{
	put_area_set(PELEM_FILL_AREA_SET3, *count, ends, (const Pfloat *[]){ x, y, z });
}

FORTRAN(pfas, const Pint *count, const Pint *ends, const Pfloat *x, const Pfloat *y)
{
	put_area_set(PELEM_FILL_AREA_SET, *count, ends, (const Pfloat *[]){ x, y });
}

static void end_fortran_gdp(struct draft *draft, Pint id, Pint line_count, const char *lines)
{
	draft_int(draft, id);
	draft_chars(draft, lines, (int64_t)line_count * DATA_RECORD_LINE);
	element_end(draft);
}

FORTRAN(pgdp3, const Pint *count, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pint *id,
	const Pint *line_count, const char *lines)
{
	end_fortran_gdp(begin_columns(PELEM_GDP3, *count, x, y, z), *id, *line_count, lines);
}

FORTRAN(pgdp, const Pint *count, const Pfloat *x, const Pfloat *y, const Pint *id,
	const Pint *line_count, const char *lines)
{
	end_fortran_gdp(begin_columns(PELEM_GDP, *count, x, y, NULL), *id, *line_count, lines);
}
