/* Chooses the array that colours a dataset, and applies it. */
#include <strings.h>

#include "import/bulk.h"
#include "import/color.h"
#include "import/colormap.h"
#include "import/vtk/dataset.h"

#define MAX_NAMES_OFFERED 64

/* Where the tuples of one piece's array go. */
struct painting {
	const struct numbers *numbers;
	double *values;
	struct rgba8 *colors;
};

static bool is_direct(const struct data_array *array)
{
	const struct numbers *numbers = &array->numbers;

	return array->role == ROLE_COLORS ||
	       (numbers->type == SCALAR_UINT8 && (numbers->width == 3 || numbers->width == 4));
}

/* Many writers choose nothing. Then colours, or a measured quantity, are likeliest. */
static int merit(const struct data_array *array)
{
	int of_points = !array->of_cells;

	if (array->role == ROLE_SCALARS || array->role == ROLE_COLORS)
		return 5 + of_points;
	if (array->role != ROLE_OTHER)
		return 0;
	if (is_direct(array))
		return 3 + of_points;
	return array->numbers.width == 1 && scalar_is_real(array->numbers.type) ? 1 + of_points : 0;
}

static int likeness(const struct data_array *array, const char *name)
{
	if (strcasecmp(array->name, name) != 0)
		return 0;
	return (strcmp(array->name, name) == 0 ? 3 : 1) + !array->of_cells;
}

static const struct data_array *choose(const struct dataset *dataset, const char *name)
{
	const struct data_array *best = NULL;
	int best_score = 0;

	ARRAY_FOR_EACH (piece, &dataset->pieces) {
		ARRAY_FOR_EACH (array, &piece->arrays) {
			int score = name ? likeness(array, name) : merit(array);

			if (score > best_score && array->numbers.count > 0) {
				best = array;
				best_score = score;
			}
		}
	}
	return best;
}

static bool refuse_name(const struct dataset *dataset)
{
	const char *names[MAX_NAMES_OFFERED];
	size_t count = 0;

	ARRAY_FOR_EACH (piece, &dataset->pieces) {
		for (size_t i = 0; i < piece->arrays.count && count < ARRAY_LENGTH(names); i++)
			names[count++] = piece->arrays.items[i].name;
		if (count > 0)
			break;
	}
	return colormap_refuse_name(dataset->import, names, count);
}

static const char *take_magnitudes(void *context, struct tuples tuples)
{
	const struct painting *painting = context;
	size_t width = painting->numbers->width;

	if (width == 1)
		return numbers_take_doubles(painting->values, tuples);
	for (size_t i = 0; i < tuples.count; i++) {
		const double *tuple = &tuples.values[i * width];
		double sum = 0;

		for (size_t j = 0; j < width; j++)
			sum += tuple[j] * tuple[j];
		painting->values[tuples.first + i] = sqrt(sum);
	}
	return NULL;
}

/* With fewer than three numbers, a colour is a grey. */
static const char *take_colors(void *context, struct tuples tuples)
{
	const struct painting *painting = context;
	size_t width = painting->numbers->width, step = width >= 3;
	double factor = scalar_is_real(painting->numbers->type) ? UINT8_MAX : 1;

	for (size_t i = 0; i < tuples.count; i++) {
		const double *tuple = &tuples.values[i * width];

		painting->colors[tuples.first + i] =
			color_scaled((double[]){ tuple[0], tuple[step], tuple[2 * step] }, factor);
	}
	return NULL;
}

static size_t count_wanted(const struct piece *piece, const struct data_array *chosen)
{
	return chosen->of_cells ? piece_cell_count(piece) : piece->point_count;
}

static const struct data_array *find_in_piece(const struct piece *piece,
					      const struct data_array *chosen)
{
	ARRAY_FOR_EACH (array, &piece->arrays) {
		if (array == chosen)
			return array;
	}
	ARRAY_FOR_EACH (array, &piece->arrays) {
		if (array->of_cells == chosen->of_cells && strcmp(array->name, chosen->name) == 0)
			return array;
	}
	return NULL;
}

/* Fills whichever of the painting's arrays it has, from `first` on. */
static bool read_piece(struct dataset *dataset, const struct piece *piece,
		       const struct data_array *chosen, struct painting all, size_t first)
{
	const struct data_array *array = find_in_piece(piece, chosen);
	size_t count = count_wanted(piece, chosen);

	for (size_t i = first; !array && i < first + count; i++) {
		if (all.colors)
			all.colors[i] = COLORMAP_NO_VALUE;
		if (all.values)
			all.values[i] = NAN;
	}
	if (!array)
		return true;
	if (array->numbers.count != count)
		return NUMBERS_FAIL(dataset->import, &array->numbers,
				    "\"%s\" has %zu values for %zu %s", array->name,
				    array->numbers.count, count,
				    array->of_cells ? "cells" : "points");

	struct painting part = { &array->numbers, all.values ? all.values + first : NULL,
				 all.colors ? all.colors + first : NULL };

	return dataset_claim(dataset, part.numbers, (uint64_t)count * (part.numbers->width - 1)) &&
	       numbers_read(dataset->import, part.numbers,
			    all.colors ? take_colors : take_magnitudes, &part);
}

static bool read_pieces(struct dataset *dataset, const struct data_array *chosen,
			struct painting painting)
{
	size_t first = 0;

	ARRAY_FOR_EACH (piece, &dataset->pieces) {
		if (!read_piece(dataset, piece, chosen, painting, first))
			return false;
		first += count_wanted(piece, chosen);
	}
	return true;
}

static bool read_table(struct import *import, const struct numbers *table)
{
	struct painting painting = { table,
				     .colors = alloc_array(table->count, sizeof(struct rgba8)) };
	size_t count = MIN(table->count, LEGEND_MAX_COLORS);
	bool ok = numbers_read(import, table, take_colors, &painting);

	for (size_t i = 0; ok && i < count; i++)
		import->legend.colors[i] =
			painting.colors[(2 * i + 1) * table->count / (2 * count)];
	import->legend.color_count = (int)count;
	free(painting.colors);
	return ok;
}

/* The caller frees *colors, whatever happens. They stay NULL if they would tell nothing. */
static bool paint(struct dataset *dataset, const struct data_array *chosen, size_t count,
		  struct rgba8 **colors)
{
	if (is_direct(chosen)) {
		*colors = bulk_alloc(count, sizeof(**colors));
		return read_pieces(dataset, chosen, (struct painting){ .colors = *colors });
	}

	double *values = bulk_alloc(count, sizeof(*values));
	bool ok = read_pieces(dataset, chosen, (struct painting){ .values = values }) &&
		  read_table(dataset->import, &chosen->table);

	if (ok)
		*colors = colormap_apply(dataset->import, chosen->name, values, count);
	free(values);
	return ok;
}

bool dataset_color(struct dataset *dataset)
{
	const char *name = dataset->import->options->coloring.scalars;
	const struct data_array *chosen = choose(dataset, name);
	struct vertices *vertices = &dataset->figure.vertices;
	uint64_t count = 0;

	if (!chosen)
		return !name || refuse_name(dataset);
	ARRAY_FOR_EACH (piece, &dataset->pieces)
		count += count_wanted(piece, chosen);
	if (!dataset_claim(dataset, &chosen->numbers, count) ||
	    !paint(dataset, chosen, (size_t)count,
		   chosen->of_cells ? &dataset->cell_colors : &vertices->colors.items))
		return false;
	if (vertices->colors.items)
		vertices->colors.count = vertices->colors.capacity = (size_t)count;
	return true;
}
