/* Pattern tables, in both bindings. */
#include "phigs/fortran/fortran.h"
#include "phigs/tables/entries.h"

static Pint check_pattern(const struct entry *entry)
{
	Pint_size size = entry->pattern.size;

	if (size.size_x < 1 || size.size_y < 1)
		return PE_BAD_PAT_DIM;
	if (size.size_x > PATTERN_MAX_SIDE || size.size_y > PATTERN_MAX_SIDE) {
		phigs_explain("a pattern can have up to %d cells a side", PATTERN_MAX_SIDE);
		return PE_MAX_BUN;
	}
	return entry_check_cells(entry, entry->pattern.type);
}

static void publish_pattern(const struct station *station, const struct entry *entry, size_t place)
{
	struct pattern *pattern = &station->tables->patterns[place];

	pattern->width = entry->pattern.size.size_x;
	pattern->height = entry->pattern.size.size_y;
	pattern->is_direct = entry->pattern.type != PINDIRECT;
	for (size_t i = 0; i < entry->cell_count; i++) {
		if (pattern->is_direct)
			pattern->cells[i].color =
				direct_color_bytes(entry->pattern.type, &entry->cells[i]);
		else
			pattern->cells[i].index = entry->cells[i].ind;
	}
}

static const Pcoval checkerboard[] = { { 1 }, { 0 }, { 0 }, { 1 } };
static const struct entry patterns[] = {
	{ 1, .pattern = { { 2, 2 }, PINDIRECT }, checkerboard, ARRAY_LENGTH(checkerboard) },
};

const struct table_info pattern_table = {
	.first_index = 1,
	.low_error = PE_PAT_IND_LT_1,
	.length = PATTERN_COUNT - 1,
	.substitute = 1,
	PREDEFINES(patterns),
	.check = check_pattern,
	.publish = publish_pattern,
};

/* The cells of a pattern, wherever a caller keeps them: each an index, or three components. */
struct grid {
	Pint_size size;
	Pint type;
	char *first;
	size_t cell_step, row_step; /* In bytes. */
};

static size_t cell_size(Pint type)
{
	return type == PINDIRECT ? sizeof(Pint) : sizeof(Prgb);
}

static char *grid_cell(const struct grid *grid, size_t number)
{
	size_t width = (size_t)grid->size.size_x;

	return grid->first + number / width * grid->row_step + number % width * grid->cell_step;
}

static struct grid packed_grid(Pint_size size, Pint type, void *cells, size_t step)
{
	return (struct grid){ size, type, cells, step, step * (size_t)size.size_x };
}

static Pint set_pattern(struct station *station, Pint index, struct grid grid)
{
	Pcoval cells[PATTERN_MAX_SIDE * PATTERN_MAX_SIDE] = { 0 };
	Pint_size size = grid.size;
	struct entry entry = { index, .pattern = { size, grid.type } };

	/* Otherwise the table's own check names the fault. */
	if (grid.first && MIN(size.size_x, size.size_y) > 0 &&
	    MAX(size.size_x, size.size_y) <= PATTERN_MAX_SIDE) {
		entry.cells = cells;
		entry.cell_count = (size_t)size.size_x * (size_t)size.size_y;
	}
	for (size_t i = 0; i < entry.cell_count; i++)
		memcpy(&cells[i], grid_cell(&grid, i), cell_size(grid.type));
	return table_set(station, TABLE_PATTERN, &entry);
}

void pset_pat_rep(Pint ws, Pint index, const Ppat_rep *pattern)
{
	STATION_CALL(Pfn_set_pat_rep, ws,
		     pattern ? set_pattern(station, index,
					   packed_grid(pattern->dims, PINDIRECT,
						       pattern->colr_array, sizeof(Pint)))
			     : PE_NULL_POINTER);
}

void pset_pat_rep_plus(Pint ws, Pint index, const Ppat_rep_plus *pattern)
{
	STATION_CALL(Pfn_set_pat_rep_plus, ws,
		     pattern ? set_pattern(station, index,
					   packed_grid(pattern->dims, pattern->type,
						       pattern->colr_array, sizeof(Pcoval)))
			     : PE_NULL_POINTER);
}

/* FORTRAN gives a part of a larger array, whose rows and columns count from 1. */
static Pint set_pattern_part(struct station *station, Pint index, struct grid whole, Pint column,
			     Pint row, Pint_size size)
{
	struct grid part = whole;

	if (whole.size.size_x < 1 || whole.size.size_y < 1)
		return PE_BAD_PAT_DIM;
	part.size = size;
	if (size.size_x > 0 && size.size_y > 0) {
		if (!fortran_part_fits(column, size.size_x, whole.size.size_x) ||
		    !fortran_part_fits(row, size.size_y, whole.size.size_y))
			return PE_FTN_2004;
		part.first +=
			(size_t)(row - 1) * whole.row_step + (size_t)(column - 1) * whole.cell_step;
	}
	return set_pattern(station, index, part);
}

static struct grid fortran_grid(Pint_size size, Pint type, Pint *indices, Pfloat *components)
{
	return packed_grid(size, type, type == PINDIRECT ? (void *)indices : components,
			   cell_size(type));
}

FORTRAN(pspar, const Pint *ws, const Pint *index, const Pint *columns, const Pint *rows,
	const Pint *column, const Pint *row, const Pint *width, const Pint *height, Pint *indices)
{
	struct grid whole = fortran_grid((Pint_size){ *columns, *rows }, PINDIRECT, indices, NULL);

	STATION_CALL(Pfn_set_pat_rep, *ws,
		     set_pattern_part(station, *index, whole, *column, *row,
				      (Pint_size){ *width, *height }));
}

FORTRAN(pspap, const Pint *ws, const Pint *index, const Pint *columns, const Pint *rows,
	const Pint *column, const Pint *row, const Pint *width, const Pint *height,
	const Pint *type, Pint *indices, const Pint *count, Pfloat *components)
{
	struct grid whole =
		fortran_grid((Pint_size){ *columns, *rows }, *type, indices, components);

	STATION_CALL(Pfn_set_pat_rep_plus, *ws,
		     *type != PINDIRECT && *count != 3
			     ? PE_FTN_2004
			     : set_pattern_part(station, *index, whole, *column, *row,
						(Pint_size){ *width, *height }));
}

/* The caller may know only of indices. */
static Pint get_pattern(struct table_query query, bool takes_colors, struct entry *entry)
{
	Pint error = table_get(query, TABLE_PATTERN, entry);

	return error || takes_colors || entry->pattern.type == PINDIRECT ? error : PE_NOT_INDIRECT;
}

static void copy_cells(struct table_query query, const struct entry *entry, struct grid to)
{
	to.size = entry->pattern.size;
	for (size_t i = 0; i < entry->cell_count; i++) {
		Pcoval cell = entry->cells[i];

		if (to.type == PINDIRECT && query.type == PINQ_REALIZED)
			cell.ind =
				table_realize_index(station_find(query.id), TABLE_COLOR, cell.ind);
		memcpy(grid_cell(&to, i), &cell, cell_size(to.type));
	}
}

/* Gives one form or the other. */
static Pint store_pattern(struct table_query query, Pstore store, Ppat_rep **plain,
			  Ppat_rep_plus **plus)
{
	struct entry entry;
	Pint error = get_pattern(query, !plain, &entry);

	if (!error)
		error = plain || plus ? pstore_begin(store) : PE_NULL_POINTER;
	if (error)
		return error;

	Pint_size size = entry.pattern.size;
	size_t step = plain ? sizeof(Pint) : sizeof(Pcoval);
	void *cells = pstore_alloc(store, entry.cell_count, step);

	copy_cells(query, &entry, packed_grid(size, entry.pattern.type, cells, step));
	if (plain)
		*plain = pstore_copy(store, &(Ppat_rep){ size, cells }, 1, sizeof(**plain));
	else
		*plus = pstore_copy(store, &(Ppat_rep_plus){ size, entry.pattern.type, cells }, 1,
				    sizeof(**plus));
	return 0;
}

void pinq_pat_rep(Pint ws, Pint index, Pinq_type type, Pstore store, Pint *error,
		  Ppat_rep **pattern)
{
	TABLE_INQUIRY(error, store_pattern(AS_SET(ws, index, type), store, pattern, NULL));
}

void pinq_pat_rep_plus(Pint ws, Pint index, Pinq_type type, Pstore store, Pint *error,
		       Ppat_rep_plus **pattern)
{
	TABLE_INQUIRY(error, store_pattern(AS_SET(ws, index, type), store, NULL, pattern));
}

void pinq_pred_pat_rep(Pint ws_type, Pint index, Pstore store, Pint *error, Ppat_rep **pattern)
{
	TABLE_INQUIRY(error, store_pattern(PREDEFINED(ws_type, index), store, pattern, NULL));
}

void pinq_pred_pat_rep_plus(Pint ws_type, Pint index, Pstore store, Pint *error,
			    Ppat_rep_plus **pattern)
{
	TABLE_INQUIRY(error, store_pattern(PREDEFINED(ws_type, index), store, NULL, pattern));
}

/* A FORTRAN caller's arrays. `type` and `components` are NULL in the plain form. */
struct pattern_answer {
	Pint_size room;
	Pint *width, *height, *indices, *type;
	Pfloat *components;
};

static Pint spread_pattern(struct table_query query, struct pattern_answer to)
{
	struct entry entry;
	Pint error = get_pattern(query, to.type, &entry);

	if (error)
		return error;
	*to.width = entry.pattern.size.size_x;
	*to.height = entry.pattern.size.size_y;
	if (to.type)
		*to.type = entry.pattern.type;
	if (*to.width > to.room.size_x || *to.height > to.room.size_y)
		return PE_FTN_2001;
	copy_cells(query, &entry,
		   fortran_grid(to.room, entry.pattern.type, to.indices, to.components));
	return 0;
}

FORTRAN(pqpar, const Pint *ws, const Pint *index, const Pinq_type *type, const Pint *columns,
	const Pint *rows, Pint *error, Pint *width, Pint *height, Pint *indices)
{
	struct pattern_answer to = { { *columns, *rows }, width, height, .indices = indices };

	TABLE_INQUIRY(error, spread_pattern(AS_SET(*ws, *index, *type), to));
}

FORTRAN(pqppar, const Pint *ws_type, const Pint *index, const Pint *columns, const Pint *rows,
	Pint *error, Pint *width, Pint *height, Pint *indices)
{
	struct pattern_answer to = { { *columns, *rows }, width, height, .indices = indices };

	TABLE_INQUIRY(error, spread_pattern(PREDEFINED(*ws_type, *index), to));
}

FORTRAN(pqpap, const Pint *ws, const Pint *index, const Pinq_type *form, const Pint *columns,
	const Pint *rows, Pint *error, Pint *width, Pint *height, Pint *type, Pint *indices,
	Pint *count, Pfloat *components)
{
	struct pattern_answer to = {
		{ *columns, *rows }, width, height, indices, type, components
	};

	*count = 3;
	TABLE_INQUIRY(error, spread_pattern(AS_SET(*ws, *index, *form), to));
}

FORTRAN(pqppap, const Pint *ws_type, const Pint *index, const Pint *columns, const Pint *rows,
	Pint *error, Pint *width, Pint *height, Pint *type, Pint *indices, Pint *count,
	Pfloat *components)
{
	struct pattern_answer to = {
		{ *columns, *rows }, width, height, indices, type, components
	};

	*count = 3;
	TABLE_INQUIRY(error, spread_pattern(PREDEFINED(*ws_type, *index), to));
}
