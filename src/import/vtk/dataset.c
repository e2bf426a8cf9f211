#include "import/vtk/dataset.h"

#include "import/bulk.h"
#include "import/colormap.h"
#include "import/vtk/cells.h"

/* A file may hold so many numbers, and so many more for each of its bytes. */
#define FREE_NUMBERS 16000000
#define NUMBERS_PER_BYTE 64

void dataset_init(struct dataset *dataset, struct import *import)
{
	*dataset = (struct dataset){ .import = import };
	figure_init(&dataset->figure);
}

void dataset_finish(struct dataset *dataset)
{
	ARRAY_FOR_EACH (piece, &dataset->pieces)
		ARRAY_FINISH(&piece->arrays);
	ARRAY_FINISH(&dataset->pieces);
	figure_finish(&dataset->figure);
	free(dataset->cell_colors);
}

size_t piece_cell_count(const struct piece *piece)
{
	size_t count = cells_in_grid(piece->grid.points);

	for (int i = 0; i < LIST_COUNT; i++)
		count += piece->lists[i].count;
	return count;
}

bool dataset_claim(struct dataset *dataset, const struct numbers *numbers, uint64_t count)
{
	uint64_t limit = FREE_NUMBERS + NUMBERS_PER_BYTE * dataset->import->source.size;

	dataset->numbers_claimed += count;
	if (dataset->numbers_claimed > limit)
		return NUMBERS_FAIL(dataset->import, numbers,
				    "the data expand past 16 million numbers and %d for each byte "
				    "of the file, which is the limit",
				    NUMBERS_PER_BYTE);

	/* How much is to come is not known, so the file's size stands for it. */
	double claimed = (double)dataset->numbers_claimed;

	return import_progress(dataset->import,
			       claimed / (claimed + (double)dataset->import->source.size / 8));
}

struct placing {
	struct origin *origin;
	struct vec3f *positions;
};

static const char *take_points(void *context, struct tuples tuples)
{
	const struct placing *placing = context;
	const struct vec3 *points = (const struct vec3 *)tuples.values;

	if (!are_coordinates(tuples.values, 3 * tuples.count))
		return "a coordinate in this array is not a finite number within 1e+30";
	origin_subtract(placing->origin, points, tuples.count, placing->positions + tuples.first);
	return NULL;
}

static const char *take_normals(void *context, struct tuples tuples)
{
	const struct vec3 *normals = (const struct vec3 *)tuples.values;

	for (size_t i = 0; i < tuples.count; i++)
		((struct vec3f *)context)[tuples.first + i] = vec3_narrow(normals[i]);
	return NULL;
}

static bool read_axis(struct import *import, const struct piece *piece, int axis, double *values)
{
	const struct numbers *numbers = &piece->grid.coordinates[axis];
	size_t count = piece->grid.points[axis];

	if (numbers->offset && numbers->count != count)
		return NUMBERS_FAIL(import, numbers, "there are %zu coordinates for %zu points",
				    numbers->count, count);
	for (size_t i = 0; i < count; i++)
		values[i] = piece->grid.origin[axis] + (double)i * piece->grid.spacing[axis];
	if (!numbers_read(import, numbers, numbers_take_doubles, values))
		return false;
	return are_coordinates(values, count) || NUMBERS_FAIL(import, numbers, BAD_COORDINATE);
}

static bool place_grid(struct import *import, const struct piece *piece, struct placing placing)
{
	const size_t *points = piece->grid.points;
	double *x = alloc_array(points[0] + points[1] + points[2], sizeof(*x));
	double *y = x + points[0], *z = y + points[1];
	struct vec3 *row = alloc_array(points[0], sizeof(*row));
	bool ok = read_axis(import, piece, 0, x) && read_axis(import, piece, 1, y) &&
		  read_axis(import, piece, 2, z);

	for (size_t j = 0; ok && j < points[1] * points[2]; j++) {
		for (size_t i = 0; i < points[0]; i++)
			row[i] = (struct vec3){ x[i], y[j % points[1]], z[j / points[1]] };
		origin_subtract(placing.origin, row, points[0], placing.positions + j * points[0]);
	}
	free(row);
	free(x);
	return ok;
}

static bool read_points(struct dataset *dataset, const struct piece *piece)
{
	struct vertices *vertices = &dataset->figure.vertices;

	if (piece->point_count == 0)
		return true;
	if (vertices->positions.count + piece->point_count > MESH_MAX_COUNT)
		return NUMBERS_FAIL(dataset->import, &piece->points, TOO_MANY("points"));
	if (!dataset_claim(dataset, &piece->points, 3 * (uint64_t)piece->point_count))
		return false;
	BULK_RESERVE(&vertices->positions, piece->point_count);

	struct placing placing = { &vertices->origin,
				   ARRAY_EXTEND(&vertices->positions, piece->point_count) };

	return piece->points.offset
		       ? numbers_read(dataset->import, &piece->points, take_points, &placing)
		       : place_grid(dataset->import, piece, placing);
}

/* Only if every piece so far has had them. */
static bool read_normals(struct dataset *dataset, const struct piece *piece)
{
	struct vertices *vertices = &dataset->figure.vertices;

	ARRAY_FOR_EACH (array, &piece->arrays) {
		if (array->role == ROLE_NORMALS && !array->of_cells && array->numbers.width == 3 &&
		    array->numbers.count == piece->point_count &&
		    vertices->normals.count + piece->point_count == vertices->positions.count) {
			BULK_RESERVE(&vertices->normals, piece->point_count);
			return numbers_read(dataset->import, &array->numbers, take_normals,
					    ARRAY_EXTEND(&vertices->normals, piece->point_count));
		}
	}
	return true;
}

/* Allocates *indices, unless they are there already. */
static bool read_indices(struct dataset *dataset, struct numbers numbers, size_t count,
			 uint32_t **indices, uint32_t *highest)
{
	numbers.count = count;
	if (!dataset_claim(dataset, &numbers, count))
		return false;
	if (!*indices)
		*indices = bulk_alloc(count, sizeof(**indices));
	return numbers_read_indices(dataset->import, &numbers, *indices, highest);
}

/* `ends` are those of `count` cells. */
static bool are_triangles(const uint32_t *ends, size_t count)
{
	uint32_t difference = 0;

	for (size_t i = 0; i < count; i++)
		difference |= ends[i] ^ (uint32_t)(3 * i + 3);
	return difference == 0 && count <= MESH_MAX_COUNT;
}

static bool read_counted_cells(struct dataset *dataset, const struct cell_list *list,
			       struct cells *cells)
{
	size_t size = list->corners.count, from = 0, to = 0;

	if (list->count > size)
		return NUMBERS_FAIL(dataset->import, &list->corners,
				    "%zu cells do not fit in %zu numbers", list->count, size);
	if (!read_indices(dataset, list->corners, size, &cells->corners, &cells->highest))
		return false;

	uint32_t *corners = cells->corners;

	cells->ends = bulk_alloc(list->count, sizeof(*cells->ends));
	for (size_t i = 0; i < list->count; i++) {
		if (from == size || corners[from] >= size - from)
			return NUMBERS_FAIL(dataset->import, &list->corners,
					    "cell %zu runs past the %zu numbers of its list", i,
					    size);
		for (uint32_t left = corners[from++]; left > 0; left--)
			corners[to++] = corners[from++];
		cells->ends[i] = (uint32_t)to;
	}
	cells->highest = indices_highest(corners, to);
	if (are_triangles(cells->ends, list->count)) {
		free(cells->ends);
		cells->ends = NULL;
	}
	return true;
}

/* Takes the offsets, which are in the corners' place. */
static bool keep_ends(struct dataset *dataset, const struct cell_list *list, struct cells *cells)
{
	size_t count = list->offsets.count;
	uint32_t *offsets = cells->corners;

	for (size_t i = 1; i < count; i++) {
		if (offsets[i] < offsets[i - 1])
			return NUMBERS_FAIL(dataset->import, &list->offsets,
					    "offset %zu is below the one before", i);
	}
	memmove(offsets, offsets + count - list->count, list->count * sizeof(*offsets));
	cells->ends = alloc_resize(offsets, list->count, sizeof(*offsets));
	cells->corners = NULL;
	return true;
}

/* Polygons are mostly triangles, whose offsets say nothing, so corners are read over those. */
static bool read_offset_cells(struct dataset *dataset, const struct cell_list *list,
			      struct cells *cells)
{
	size_t count = list->offsets.count;
	bool are_polygons = cells->type == CELL_POLYGON && count <= MESH_MAX_COUNT;

	if (!dataset_claim(dataset, &list->offsets, count))
		return false;
	cells->corners = bulk_alloc(are_polygons ? 3 * list->count : count, sizeof(uint32_t));
	if (!numbers_read_indices(dataset->import, &list->offsets, cells->corners, &cells->highest))
		return false;
	if (cells->highest > list->corners.count)
		return NUMBERS_FAIL(dataset->import, &list->offsets,
				    "the offsets run past the %zu corners", list->corners.count);
	if (!(are_polygons && are_triangles(cells->corners + count - list->count, list->count)) &&
	    !keep_ends(dataset, list, cells))
		return false;
	return read_indices(dataset, list->corners, cells_end(cells, list->count), &cells->corners,
			    &cells->highest);
}

/* Where a piece's share of the vertices and of the cell colours starts. */
struct bases {
	uint32_t vertex;
	size_t cell;
};

static bool rebase_corners(struct dataset *dataset, const struct cell_list *list,
			   struct cells *cells, uint32_t base, size_t point_count)
{
	size_t count = cells_end(cells, cells->count);

	if (count > 0 && cells->highest >= point_count)
		return NUMBERS_FAIL(dataset->import, &list->corners,
				    "index %u is out of range: there are %zu points",
				    cells->highest, point_count);
	for (size_t i = 0; base > 0 && i < count; i++)
		cells->corners[i] += base;
	return true;
}

static bool add_list(struct dataset *dataset, const struct piece *piece, enum cell_list_kind kind,
		     struct bases bases)
{
	static const enum cell_type types[LIST_COUNT] = { CELL_POINTS, CELL_POLYLINE, CELL_POLYGON,
							  CELL_STRIP };
	const struct cell_list *list = &piece->lists[kind];
	struct cells cells = { list->count, .type = types[kind],
			       .colors = dataset->cell_colors ? dataset->cell_colors + bases.cell
							      : NULL };

	if (kind == LIST_MIXED && list->types.count != list->count)
		return NUMBERS_FAIL(dataset->import, &list->corners,
				    "there are %zu cells, but %zu cell types", list->count,
				    list->types.count);

	bool ok = (list->offsets.offset ? read_offset_cells(dataset, list, &cells)
					: read_counted_cells(dataset, list, &cells)) &&
		  rebase_corners(dataset, list, &cells, bases.vertex, piece->point_count) &&
		  (kind != LIST_MIXED || read_indices(dataset, list->types, list->count,
						      &cells.types, &(uint32_t){ 0 })) &&
		  (cells_add(&cells, &dataset->figure, dataset->import->error) ||
		   numbers_blame(dataset->import, &list->types));

	cells_finish(&cells);
	return ok;
}

static bool add_cells(struct dataset *dataset, const struct piece *piece, struct bases *bases)
{
	cells_add_grid(piece->grid.points, bases->vertex,
		       dataset->cell_colors ? dataset->cell_colors + bases->cell : NULL,
		       &dataset->figure);
	bases->cell += cells_in_grid(piece->grid.points);
	for (enum cell_list_kind kind = 0; kind < LIST_COUNT; kind++) {
		if (piece->lists[kind].count > 0 && !add_list(dataset, piece, kind, *bases))
			return false;
		bases->cell += piece->lists[kind].count;
	}
	bases->vertex += (uint32_t)piece->point_count;
	return true;
}

bool dataset_show(struct dataset *dataset)
{
	struct bases bases = { 0 };

	ARRAY_FOR_EACH (piece, &dataset->pieces) {
		if (!read_points(dataset, piece) || !read_normals(dataset, piece))
			return false;
	}
	if (colormap_is_wanted(dataset->import) && !dataset_color(dataset))
		return false;
	ARRAY_FOR_EACH (piece, &dataset->pieces) {
		if (!add_cells(dataset, piece, &bases))
			return false;
	}
	return figure_show(&dataset->figure, dataset->import);
}
