#include "import/vtk/cells.h"

#include "base/map.h"

#define MAX_FACE_CORNERS 6

enum form {
	FORM_UNKNOWN,
	FORM_EMPTY,
	FORM_POINTS,
	FORM_LINE,
	FORM_POLYGON,
	FORM_STRIP,
	FORM_SOLID,
};

struct shape {
	enum form form;
	size_t corners; /* That it needs. */
	/* Each face's corners as hexadecimal digits. NULL means all. */
	const char *faces;
};

#define SHAPE(form, corners, faces)         \
	{                                   \
		FORM_##form, corners, faces \
	}
#define SEGMENT SHAPE(LINE, 2, "01")
#define TRIANGLE SHAPE(POLYGON, 3, "012")
#define QUAD SHAPE(POLYGON, 4, "0123")
#define TETRA SHAPE(SOLID, 4, "013 123 203 021")
#define HEXAHEDRON SHAPE(SOLID, 8, "0473 1265 0154 3762 0321 4567")
#define WEDGE SHAPE(SOLID, 6, "021 345 0143 1254 2035")
#define PYRAMID SHAPE(SOLID, 5, "0321 014 124 234 304")

/* By VTK's number. Cells of higher order list their corners first, and are drawn by those. */
static const struct shape shapes[] = {
	[0] = SHAPE(EMPTY, 0, NULL),
	[1] = SHAPE(POINTS, 0, NULL),
	[CELL_POINTS] = SHAPE(POINTS, 0, NULL),
	[3] = SHAPE(LINE, 0, NULL),
	[CELL_POLYLINE] = SHAPE(LINE, 0, NULL),
	[5] = SHAPE(POLYGON, 0, NULL),
	[CELL_STRIP] = SHAPE(STRIP, 0, NULL),
	[CELL_POLYGON] = SHAPE(POLYGON, 0, NULL),
	[8] = SHAPE(POLYGON, 4, "0132"),
	[9] = SHAPE(POLYGON, 0, NULL),
	[10] = TETRA,
	[11] = SHAPE(SOLID, 8, "0462 1375 0154 2673 0231 4576"),
	[12] = HEXAHEDRON,
	[13] = WEDGE,
	[14] = PYRAMID,
	[15] = SHAPE(SOLID, 10, "04321 56789 0165 1276 2387 3498 4059"),
	[16] = SHAPE(SOLID, 12, "054321 6789ab 0176 1287 2398 34a9 45ba 506b"),
	[21] = SHAPE(LINE, 3, "021"),
	[22] = TRIANGLE,
	[23] = QUAD,
	[24] = TETRA,
	[25] = HEXAHEDRON,
	[26] = WEDGE,
	[27] = PYRAMID,
	[28] = QUAD,
	[29] = HEXAHEDRON,
	[30] = QUAD,
	[31] = WEDGE,
	[32] = WEDGE,
	[33] = HEXAHEDRON,
	[34] = TRIANGLE,
	[35] = SHAPE(LINE, 4, "0231"),
	[37] = PYRAMID,
	[68] = SEGMENT,
	[69] = TRIANGLE,
	[70] = QUAD,
	[71] = TETRA,
	[72] = HEXAHEDRON,
	[73] = WEDGE,
	[75] = SEGMENT,
	[76] = TRIANGLE,
	[77] = QUAD,
	[78] = TETRA,
	[79] = HEXAHEDRON,
	[80] = WEDGE,
};

struct cell {
	const struct shape *shape;
	const uint32_t *corners;
	size_t count;
};

struct face {
	uint32_t corners[MAX_FACE_CORNERS];
	size_t count;
};

static struct cell cell_at(const struct cells *cells, size_t number)
{
	size_t start = cells_end(cells, number);
	uint32_t type = cells->types ? cells->types[number] : cells->type;
	bool known = type < ARRAY_LENGTH(shapes) && shapes[type].form != FORM_UNKNOWN;

	return (struct cell){ known ? &shapes[type] : NULL, cells->corners + start,
			      cells_end(cells, number + 1) - start };
}

static bool next_face(const struct cell *cell, const char **digits, struct face *face)
{
	const char *at = *digits;

	for (face->count = 0; *at > ' '; at++)
		face->corners[face->count++] =
			cell->corners[*at >= 'a' ? *at - 'a' + 10 : *at - '0'];
	*digits = at + (*at == ' ');
	return face->count > 0;
}

/* The same in any order. Among a billion faces, two may share one, and leave a small hole. */
static uint64_t key_of(const struct face *face)
{
	uint64_t key = 0;

	for (size_t i = 0; i < face->count; i++)
		key += hash_mix(hash_mix(1, face->corners[i]), 1);
	return key;
}

/* Each face cancels its twin, so that those on the outside remain. */
static bool find_outside(const struct cells *cells, struct map *outside, struct error *error)
{
	for (size_t i = 0; cells->types && i < cells->count; i++) {
		struct cell cell = cell_at(cells, i);
		struct face face;

		if (!cell.shape)
			return FAIL(error, "cell %zu has type %u, which is not supported", i,
				    cells->types[i]);
		if (cell.count < cell.shape->corners)
			return FAIL(error, "cell %zu has %zu points, too few for type %u", i,
				    cell.count, cells->types[i]);
		if (cell.shape->form != FORM_SOLID)
			continue;
		for (const char *digits = cell.shape->faces; next_face(&cell, &digits, &face);) {
			uint64_t key = key_of(&face);

			if (map_get(outside, key))
				map_remove(outside, key);
			else
				map_put_index(outside, key, i);
		}
	}
	return true;
}

static void add(struct figure *figure, enum form form, const uint32_t *corners, size_t count,
		const struct rgba8 *color)
{
	enum mesh_kind kind = (enum mesh_kind)MIN(form - FORM_EMPTY, MESH_TRIANGLES);
	struct primitives *primitives = &figure->primitives[kind];
	size_t before = color ? primitives_count(primitives) : 0;

	if (form == FORM_STRIP)
		primitives_add_strip(primitives, corners, count);
	else
		primitives_add(primitives, corners, count);
	if (color)
		figure_color(figure, kind, before, *color);
}

/* Writers disagree on which way round a solid's corners go, so its shape decides. */
static void turn_outwards(struct face *face, const struct cell *cell, const struct vec3f *positions)
{
	struct vec3 start = vec3_widen(positions[face->corners[0]]), normal = { 0 },
		    inwards = { 0 };

	for (size_t i = 2; i < face->count; i++) {
		struct vec3 a = vec3_sub(vec3_widen(positions[face->corners[i - 1]]), start);
		struct vec3 b = vec3_sub(vec3_widen(positions[face->corners[i]]), start);

		normal = vec3_add(normal, vec3_cross(a, b));
	}
	for (size_t i = 0; i < cell->shape->corners; i++)
		inwards =
			vec3_add(inwards, vec3_sub(vec3_widen(positions[cell->corners[i]]), start));
	for (size_t i = 1, j = face->count - 1; i < j && vec3_dot(normal, inwards) > 0; i++, j--) {
		uint32_t corner = face->corners[i];

		face->corners[i] = face->corners[j];
		face->corners[j] = corner;
	}
}

static void add_cell(const struct cell *cell, const struct map *outside, const struct rgba8 *color,
		     struct figure *figure)
{
	enum form form = cell->shape->form;
	const char *digits = cell->shape->faces;
	struct face face;

	if (!digits && form != FORM_EMPTY)
		add(figure, form, cell->corners, cell->count, color);
	while (digits && next_face(cell, &digits, &face)) {
		if (form == FORM_SOLID && !map_get(outside, key_of(&face)))
			continue;
		if (form == FORM_SOLID)
			turn_outwards(&face, cell, figure->vertices.positions.items);
		add(figure, form, face.corners, face.count, color);
	}
}

/* The commonest file has nothing but triangles, whose corners need no copying. */
static bool take_triangles(struct cells *cells, struct primitives *triangles)
{
	if (cells->ends || cells->type != CELL_POLYGON || cells->colors || triangles->corners.items)
		return false;
	triangles->corners.items = cells->corners;
	triangles->corners.count = triangles->corners.capacity = 3 * cells->count;
	cells->corners = NULL;
	return true;
}

bool cells_add(struct cells *cells, struct figure *figure, struct error *error)
{
	if (take_triangles(cells, &figure->primitives[MESH_TRIANGLES]))
		return true;

	struct map outside = { 0 };
	bool ok = find_outside(cells, &outside, error);

	for (size_t i = 0; ok && i < cells->count; i++) {
		struct cell cell = cell_at(cells, i);

		if (cell.shape)
			add_cell(&cell, &outside, cells->colors ? &cells->colors[i] : NULL, figure);
	}
	map_finish(&outside, NULL);
	return ok;
}

void cells_finish(struct cells *cells)
{
	free(cells->ends);
	free(cells->corners);
	free(cells->types);
}

static size_t cells_along(size_t points)
{
	return points > 1 ? points - 1 : points;
}

size_t cells_in_grid(const size_t points[3])
{
	return cells_along(points[0]) * cells_along(points[1]) * cells_along(points[2]);
}

static void add_grid_side(const size_t points[3], uint32_t base, const struct rgba8 *colors,
			  struct figure *figure, int side)
{
	int w = side / 2, u = (w + 2 - side % 2) % 3, v = 3 - u - w;
	const size_t steps[] = { 1, points[0], points[0] * points[1] };
	const size_t cell_steps[] = { 1, cells_along(points[0]),
				      cells_along(points[0]) * cells_along(points[1]) };
	size_t first = base + (side % 2 ? (points[w] - 1) * steps[w] : 0);
	size_t first_cell = side % 2 ? (cells_along(points[w]) - 1) * cell_steps[w] : 0;

	for (size_t j = 0; j + 1 < points[v]; j++) {
		for (size_t i = 0; i + 1 < points[u]; i++) {
			size_t at = first + i * steps[u] + j * steps[v];
			size_t cell = first_cell + i * cell_steps[u] + j * cell_steps[v];
			const uint32_t corners[] = { (uint32_t)at, (uint32_t)(at + steps[u]),
						     (uint32_t)(at + steps[u] + steps[v]),
						     (uint32_t)(at + steps[v]) };

			add(figure, FORM_POLYGON, corners, 4, colors ? &colors[cell] : NULL);
		}
	}
}

void cells_add_grid(const size_t points[3], uint32_t base, const struct rgba8 *colors,
		    struct figure *figure)
{
	size_t count = points[0] * points[1] * points[2];
	bool is_row = count == MAX(points[0], MAX(points[1], points[2]));

	for (uint32_t i = 0; is_row && i + 1 < count; i++)
		add(figure, FORM_LINE, (uint32_t[]){ base + i, base + i + 1 }, 2,
		    colors ? &colors[i] : NULL);
	for (int side = 0; count > 0 && side < 6; side++) {
		if (side % 2 || points[side / 2] > 1)
			add_grid_side(points, base, colors, figure, side);
	}
}
