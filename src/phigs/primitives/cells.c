/*
 * Cell arrays. The integers are the columns, the rows, for the PLUS form the colour model, and then
 * any indices. The reals are the corners P, Q and in three dimensions R, then any direct colours.
 */
#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/primitives/primitives.h"

#define MAX_CELLS (1 << 24)

struct cells {
	Pint_size size;
	Pint model;
	size_t count;
	const Pfloat *corners, *components;
	const Pint *indices;
};

static Pint check_size(Pint_size size)
{
	if (size.size_x < 1 || size.size_y < 1)
		return PE_BAD_COLR_DIM;
	return (int64_t)size.size_x * size.size_y > MAX_CELLS ? PE_EL_TOO_LARGE : 0;
}

static size_t corner_reals(const struct element_kind *kind)
{
	return kind->dimensions * kind->dimensions;
}

static Pint parse(const struct element_kind *kind, const struct fields *fields, struct cells *cells)
{
	struct reader reader = { .rest = *fields };

	*cells = (struct cells){ .size.size_x = read_int(&reader) };
	cells->size.size_y = read_int(&reader);
	cells->model = kind->type == PELEM_CELL_ARRAY3_PLUS ? read_int(&reader) : PINDIRECT;
	cells->corners = read_reals(&reader, (int64_t)corner_reals(kind));
	if (check_size(cells->size))
		return check_size(cells->size);
	cells->count = (size_t)cells->size.size_x * (size_t)cells->size.size_y;
	if (cells->model == PINDIRECT)
		cells->indices = read_ints(&reader, (int64_t)cells->count);
	else
		cells->components = read_reals(&reader, 3 * (int64_t)cells->count);
	return check_color_model(cells->model) ? PE_BAD_COLR_MODEL : reader_end(&reader);
}

static Pcoval cell_color(const struct cells *cells, size_t cell)
{
	return cells->indices ? color_value(PINDIRECT, cells->indices + cell, NULL)
			      : color_value(cells->model, NULL, cells->components + 3 * cell);
}

static Pint cells_check(const struct element_kind *kind, const struct fields *fields)
{
	return parse(kind, fields, &(struct cells){ 0 });
}

static void cells_unpack(const struct element_kind *kind, const struct fields *fields, Pstore store,
			 Pelem_data *data)
{
	struct cells cells;

	parse(kind, fields, &cells);
	/* Each of C's three forms starts with the corners. */
	memcpy(data, cells.corners, corner_reals(kind) * sizeof(Pfloat));
	if (kind->type != PELEM_CELL_ARRAY3_PLUS) {
		*(kind->dimensions == 3 ? &data->cell_array3.colr_array
					: &data->cell_array.colr_array) =
			(Ppat_rep){ cells.size,
				    pstore_copy(store, cells.indices, cells.count, sizeof(Pint)) };
		return;
	}

	Pcoval *colors = pstore_alloc(store, cells.count, sizeof(*colors));

	for (size_t i = 0; i < cells.count; i++)
		colors[i] = cell_color(&cells, i);
	data->cell_array_plus.colr_array = (Ppat_rep_plus){ cells.size, cells.model, colors };
}

static void add_grid(struct builder *builder, const struct cells *cells, size_t dimensions)
{
	struct vec3 p = point_at(cells->corners, 0, dimensions);
	struct vec3 across = vec3_sub(point_at(cells->corners, 1, dimensions), p);
	struct vec3 down = { 0, across.y, 0 };

	if (dimensions == 3)
		down = vec3_sub(point_at(cells->corners, 2, 3), p);
	else
		across.y = 0;
	for (Pint row = 0; row <= cells->size.size_y; row++) {
		struct vec3 start = vec3_add(p, vec3_scale(down, (double)row / cells->size.size_y));

		for (Pint column = 0; column <= cells->size.size_x; column++)
			builder_add_vertex(
				builder,
				vec3_add(start,
					 vec3_scale(across, (double)column / cells->size.size_x)));
	}
}

static void cells_expand(const struct record *record, const struct expansion *expansion)
{
	/* The cells' colours show as they are, from both sides. */
	static const struct element plain[] = {
		{ ELEMENT_STYLE, .integer = STYLE_CELLS },
		{ ELEMENT_REFLECTANCE, .integer = REFLECTANCE_NONE },
		{ ELEMENT_DISTINGUISH_FACES, .integer = false },
		{ ELEMENT_CULLING, .integer = CULL_NONE },
		{ ELEMENT_EDGES_VISIBLE, .integer = false },
	};
	struct fields fields = record_fields(record);
	struct builder builder = { .kind = MESH_TRIANGLES };
	struct cells cells;

	if (parse(record_kind(record), &fields, &cells))
		return;
	add_grid(&builder, &cells, record_kind(record)->dimensions);
	for (uint32_t i = 0, columns = (uint32_t)cells.size.size_x; i < cells.count; i++) {
		uint32_t near = i + i / columns, far = near + columns + 1;
		struct rgba8 color = color_to_draw(cells.model, cell_color(&cells, i), expansion);

		builder_add_triangle(&builder, (uint32_t[]){ near, near + 1, far + 1 }, 0);
		builder_add_triangle(&builder, (uint32_t[]){ near, far + 1, far }, 0);
		ARRAY_PUSH(&builder.facet_colors, color);
		ARRAY_PUSH(&builder.facet_colors, color);
	}
	for (size_t i = 0; i < ARRAY_LENGTH(plain); i++)
		emit_aspect(expansion, plain[i]);
	emit_built(expansion, &builder, true);
}

const struct element_kind cell_kinds[] = {
	BOTH_FORMS(CELL_ARRAY, cell_array, cells, RECORD_GENERATED),
	PRIMITIVE(CELL_ARRAY3_PLUS, cell_array3_plus, cells, RECORD_GENERATED, .dimensions = 3),
	{ .check = NULL },
};

/* Returns the number of cells, or 0 if the draft has failed. */
static int64_t draft_frame(struct draft *draft, const void *corners, const Pint_size *size,
			   Pint model)
{
	draft_reals(draft, corners, (int64_t)corner_reals(element_kind(draft->type)));
	if (!DRAFT_HAS(draft, size) || !draft_fail(draft, check_size(*size)))
		return 0;
	draft_ints(draft, size, 2);
	if (draft->type == PELEM_CELL_ARRAY3_PLUS)
		draft_int(draft, model);
	return (int64_t)size->size_x * size->size_y;
}

/* C. */

static void put_cells(Pelem_type type, const void *corners, const Ppat_rep *colors)
{
	struct draft *draft = element_begin(type);

	if (DRAFT_HAS(draft, colors))
		draft_ints(draft, colors->colr_array,
			   draft_frame(draft, corners, &colors->dims, PINDIRECT));
	element_end(draft);
}

void pcell_array3(const Pparal *paral, const Ppat_rep *colr_array)
{
	put_cells(PELEM_CELL_ARRAY3, paral, colr_array);
}

void pcell_array(const Prect *rect, const Ppat_rep *colr_array)
{
	put_cells(PELEM_CELL_ARRAY, rect, colr_array);
}

void pcell_array3_plus(const Pparal *paral, const Pint_size *dim, Pint colr_model,
		       const Pcoval *colrs)
{
	struct draft *draft = element_begin(PELEM_CELL_ARRAY3_PLUS);
	int64_t count = draft_frame(draft, paral, dim, colr_model);

	for (int64_t i = 0; i < count && DRAFT_HAS(draft, colrs); i++)
		draft_color(draft, colr_model, &colrs[i]);
	element_end(draft);
}

/* FORTRAN, which takes part of a larger array. */

struct part {
	Pint_size whole, first, size; /* `first` counts from 1. */
	Pint model, per_color;
	const Pint *indices;
	const Pfloat *components;
};

#define PART_PARAMETERS                                                             \
	const Pint *width, const Pint *height, const Pint *column, const Pint *row, \
		const Pint *columns, const Pint *rows
#define PART_SIZES                              \
	{ *width, *height }, { *column, *row }, \
	{                                       \
		*columns, *rows                 \
	}

static void put_part(Pelem_type type, const Pfloat *corners, struct part part)
{
	struct draft *draft = element_begin(type);
	int64_t count = draft_frame(draft, corners, &part.size, part.model);

	if (count > 0 &&
	    !(fortran_part_fits(part.first.size_x, part.size.size_x, part.whole.size_x) &&
	      fortran_part_fits(part.first.size_y, part.size.size_y, part.whole.size_y)))
		draft_fail(draft, PE_FTN_2004);
	for (int64_t i = 0; i < count && !draft->error; i++) {
		int64_t column = part.first.size_x - 1 + i % part.size.size_x;
		int64_t row = part.first.size_y - 1 + i / part.size.size_x;

		draft_fortran_color(draft, part.model, part.per_color, part.indices,
				    part.components, (size_t)(row * part.whole.size_x + column));
	}
	element_end(draft);
}

FORTRAN(pca3, const Pfloat x[3], const Pfloat y[3], const Pfloat z[3], PART_PARAMETERS,
	const Pint *indices)
{
	Pfloat corners[] = { x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2] };

	put_part(PELEM_CELL_ARRAY3, corners, (struct part){ PART_SIZES, .indices = indices });
}

FORTRAN(pca, const Pfloat *px, const Pfloat *py, const Pfloat *qx, const Pfloat *qy,
	PART_PARAMETERS, const Pint *indices)
{
	put_part(PELEM_CELL_ARRAY, (Pfloat[]){ *px, *py, *qx, *qy },
		 (struct part){ PART_SIZES, .indices = indices });
}

FORTRAN(pca3p, const Pfloat x[3], const Pfloat y[3], const Pfloat z[3], PART_PARAMETERS,
	const Pint *model, const Pint *per_color, const Pint *indices, const Pfloat *components)
{
	Pfloat corners[] = { x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2] };

	put_part(PELEM_CELL_ARRAY3_PLUS, corners,
		 (struct part){ PART_SIZES, *model, *per_color, indices, components });
}
