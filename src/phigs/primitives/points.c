/*
 * The primitives whose reals are a list of points. A fill area set's integers are the ends of its
 * lists, and a drawing primitive's one integer is its identifier.
 */
#include "geom/fill.h"
#include "geom/polygon.h"
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/primitives/primitives.h"

/* Up to this many, a primitive is drawn with no allocation. */
#define FEW_POINTS 32
#define CIRCLE_POINTS 128

static size_t point_count(const struct element_kind *kind, const struct fields *fields)
{
	return dimensions_of(kind) == 3 ? fields->real_count / 3 : fields->real_count / 2;
}

static Pint check_points(const struct element_kind *kind, const struct fields *fields, size_t ints)
{
	bool whole = point_count(kind, fields) * dimensions_of(kind) == fields->real_count;

	return whole && fields->int_count == ints ? 0 : PE_BAD_CONTENT;
}

Pint points_check(const struct element_kind *kind, const struct fields *fields)
{
	return check_points(kind, fields, 0);
}

Pint gdp_check(const struct element_kind *kind, const struct fields *fields)
{
	return check_points(kind, fields, 1);
}

Pint area_set_check(const struct element_kind *kind, const struct fields *fields)
{
	struct reader reader = { .rest = *fields };
	struct ends ends = read_ends(&reader, (Pint)fields->int_count);

	read_reals(&reader, ends_total(ends) * (int64_t)dimensions_of(kind));
	return reader_end(&reader);
}

void points_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
		   Pelem_data *data)
{
	Pint count = (Pint)point_count(kind, fields);
	void *points = pstore_copy(store, fields->reals, fields->real_count, sizeof(Pfloat));

	if (dimensions_of(kind) == 3)
		data->point_list3 = (Ppoint_list3){ count, points };
	else
		data->point_list = (Ppoint_list){ count, points };
}

void gdp_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
		Pelem_data *data)
{
	Pdata record = { fields->char_count,
			 pstore_copy(store, fields->chars, fields->char_count, 1) };
	Pelem_data points;

	points_unpack(kind, fields, store, &points);
	if (dimensions_of(kind) == 3)
		SET_MEMBER(data, gdp3, fields->ints[0], points.point_list3, { .unsupp = record });
	else
		SET_MEMBER(data, gdp, fields->ints[0], points.point_list, { .unsupp = record });
}

void area_set_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
		     Pelem_data *data)
{
	struct ends ends = { fields->ints, (Pint)fields->int_count };
	void *points = pstore_copy(store, fields->reals, fields->real_count, sizeof(Pfloat));
	void *lists = pstore_alloc(store, fields->int_count, sizeof(Ppoint_list3));

	if (dimensions_of(kind) == 3)
		data->point_list_list3 = (Ppoint_list_list3){ ends.count, lists };
	else
		data->point_list_list = (Ppoint_list_list){ ends.count, lists };
	for (Pint i = 0; i < ends.count; i++) {
		Pint start = list_start(ends, i), length = list_length(ends, i);

		if (dimensions_of(kind) == 3)
			((Ppoint_list3 *)lists)[i] =
				(Ppoint_list3){ length, (Ppoint3 *)points + start };
		else
			((Ppoint_list *)lists)[i] =
				(Ppoint_list){ length, (Ppoint *)points + start };
	}
}

void points_for_fortran(const struct element_kind *kind, const struct fields *fields,
			struct draft *draft)
{
	size_t count = point_count(kind, fields), dimensions = dimensions_of(kind);

	if (kind->check != area_set_check)
		draft_int(draft, (Pint)count);
	draft_ints(draft, fields->ints, (int64_t)fields->int_count);
	for (size_t axis = 0; axis < dimensions; axis++) {
		for (size_t i = 0; i < count; i++)
			draft_real(draft, fields->reals[i * dimensions + axis]);
	}
	draft_chars(draft, fields->chars, (int64_t)fields->char_count);
}

static void emit_loops(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
		       struct ends ends, bool edgeless)
{
	struct builder builder = { .kind = MESH_TRIANGLES };
	size_t count = (size_t)ends_total(ends);
	struct fill_corner *corners = alloc_zeroed(count, sizeof(*corners));

	for (size_t i = 0; i < count; i++)
		corners[i].vertex = builder_add_vertex(&builder, point_at(reals, i, dimensions));
	for (Pint i = 0; i < ends.count; i++) {
		if (ends.after[i] > 0)
			corners[ends.after[i] - 1].ends_loop = true;
	}
	fill_loops(&builder, corners, count);
	free(corners);
	emit_built(expansion, &builder, edgeless);
}

/* False if it is not one convex loop of few points. */
static bool emit_fan(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
		     uint32_t count, bool edgeless)
{
	struct vec3f positions[FEW_POINTS];
	uint32_t corners[FEW_POINTS], indices[3 * FEW_POINTS];
	uint8_t flags[FEW_POINTS];

	if (count < 3 || count > FEW_POINTS)
		return false;
	for (uint32_t i = 0; i < count; i++) {
		positions[i] = vec3_narrow(point_at(reals, i, dimensions));
		corners[i] = i;
	}
	if (count > 3) {
		if (!fill_is_convex(positions, count))
			return false;
		polygon_fan(corners, count, indices, flags);
	}

	struct mesh mesh = { MESH_TRIANGLES,
			     count,
			     positions,
			     .primitive_count = count - 2,
			     .indices = count > 3 ? indices : NULL,
			     .triangle_flags = count > 3 ? flags : NULL,
			     .edgeless = edgeless };

	emit_mesh(expansion, &mesh);
	return true;
}

static void emit_area(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
		      struct ends ends, bool edgeless)
{
	if (ends.count != 1 ||
	    !emit_fan(expansion, reals, dimensions, (uint32_t)ends.after[0], edgeless))
		emit_loops(expansion, reals, dimensions, ends, edgeless);
}

/* A polyline, or markers. */
static void emit_strokes(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
			 uint32_t count, enum mesh_kind kind)
{
	struct vec3f few_positions[FEW_POINTS];
	uint32_t few_indices[2 * FEW_POINTS];
	bool many = count > FEW_POINTS;

	if (count < kind)
		return;

	struct mesh mesh = { kind, count, .primitive_count = count + 1 - kind };

	mesh.positions = many ? alloc_array(count, sizeof(struct vec3f)) : few_positions;
	for (uint32_t i = 0; i < count; i++)
		mesh.positions[i] = vec3_narrow(point_at(reals, i, dimensions));
	if (kind == MESH_LINES && count > 2) {
		mesh.indices = many ? alloc_array(count, 2 * sizeof(uint32_t)) : few_indices;
		for (uint32_t i = 0; i < 2 * mesh.primitive_count; i++)
			mesh.indices[i] = (i + 1) / 2;
	}
	emit_mesh(expansion, &mesh);
	if (many) {
		free(mesh.positions);
		free(mesh.indices);
	}
}

void points_expand(const struct record *record, const struct expansion *expansion)
{
	const struct element_kind *kind = record_kind(record);
	struct fields fields = record_fields(record);
	Pint count = (Pint)point_count(kind, &fields);
	bool is_line = kind->type == PELEM_POLYLINE3 || kind->type == PELEM_POLYLINE;

	if (kind->type == PELEM_FILL_AREA3 || kind->type == PELEM_FILL_AREA)
		emit_area(expansion, fields.reals, dimensions_of(kind), (struct ends){ &count, 1 },
			  true);
	else
		emit_strokes(expansion, fields.reals, dimensions_of(kind), (uint32_t)count,
			     is_line ? MESH_LINES : MESH_POINTS);
}

void area_set_expand(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);

	emit_area(expansion, fields.reals, dimensions_of(record_kind(record)),
		  (struct ends){ fields.ints, (Pint)fields.int_count }, false);
}

/* The points are the centre, one on the rim, and in three dimensions another in the plane. */
void gdp_expand(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	size_t dimensions = dimensions_of(record_kind(record));
	Pint id = fields.ints[0];

	if ((id != PGDP_CIRCLE && id != PGDP_DISC) || fields.real_count != dimensions * dimensions)
		return;

	struct vec3 center = point_at(fields.reals, 0, dimensions), normal = { 0, 0, 1 };
	struct vec3 across = vec3_sub(point_at(fields.reals, 1, dimensions), center);
	struct builder rim = { .kind = MESH_LINES };

	if (dimensions == 3)
		normal = vec3_cross(across, vec3_sub(point_at(fields.reals, 2, 3), center));

	struct vec3 up = vec3_cross(vec3_normalize(normal), across);

	for (int i = 0; i <= CIRCLE_POINTS; i++) {
		double angle = 2 * M_PI * (i % CIRCLE_POINTS) / CIRCLE_POINTS;
		struct vec3 out =
			vec3_add(vec3_scale(across, cos(angle)), vec3_scale(up, sin(angle)));

		builder_add_to_polyline(&rim, vec3_add(center, out), i == 0);
	}
	if (id == PGDP_DISC) {
		emit_loops(expansion, (const Pfloat *)rim.positions.items, 3,
			   (struct ends){ &(Pint){ CIRCLE_POINTS }, 1 }, false);
		rim.indices.count = 0;
	}
	emit_built(expansion, &rim, false);
}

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
	draft_columns(draft, count, (const Pfloat *[]){ x, y, z },
		      dimensions_of(&primitive_kinds[type]));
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
	draft_columns(draft, draft_ends(draft, ends, count), axes,
		      dimensions_of(&primitive_kinds[type]));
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
