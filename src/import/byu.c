/*
 * Movie.BYU: four counts, each part's first and last polygon, the coordinates, then the polygons'
 * corners, counted from 1, with each polygon's last one negative. Lines may break anywhere.
 */
#include <ctype.h>
#include <stdio.h>

#include "import/figure.h"
#include "import/rows.h"

#define MAX_PARTS 1000000

enum count {
	PARTS,
	VERTICES,
	POLYGONS,
	CORNERS,
	COUNT_COUNT
};

struct byu {
	struct import *import;
	size_t counts[COUNT_COUNT];
	size_t counts_read, coordinates_read, polygons_read, parts_shown;
	ARRAY(uint32_t) part_bounds;
	double point[3];
	ARRAY(struct vec3) points; /* Of this block. */
	ARRAY(uint32_t) corners;
	struct figure figure;
};

static void flush_points(void *context)
{
	struct byu *byu = context;

	vertices_add_positions(&byu->figure.vertices, byu->points.items, byu->points.count);
	byu->points.count = 0;
}

static bool show_part(struct byu *byu, bool last)
{
	struct import *import = byu->import;
	char name[32];

	snprintf(name, sizeof(name), "part%zu", ++byu->parts_shown);
	flush_points(byu);
	return figure_show_part(&byu->figure, import,
				byu->counts[PARTS] > 1 ? import_add_part(import, import->root, name)
						       : import->root,
				last);
}

static bool end_polygon(struct byu *byu)
{
	size_t count = byu->corners.count;

	primitives_add(&byu->figure.primitives[MIN(count, MESH_TRIANGLES)], byu->corners.items,
		       count);
	byu->corners.count = 0;
	if (++byu->polygons_read == byu->counts[POLYGONS])
		return show_part(byu, true);
	return byu->parts_shown + 1 >= byu->counts[PARTS] ||
	       byu->polygons_read < byu->part_bounds.items[2 * byu->parts_shown + 1] ||
	       show_part(byu, false);
}

static bool take_corner(struct byu *byu, const struct row *row, size_t column)
{
	double value = row->values[column];

	if (!is_index(fabs(value) - 1, byu->counts[VERTICES]))
		return row_expected(row, column, "the number of a vertex that the file has");
	ARRAY_PUSH(&byu->corners, (uint32_t)fabs(value) - 1);
	return value > 0 || end_polygon(byu);
}

static bool take_coordinate(struct byu *byu, const struct row *row, size_t column)
{
	if (!row_coordinate(row, column, &byu->point[byu->coordinates_read++ % 3]))
		return false;
	if (byu->coordinates_read % 3 == 0)
		ARRAY_PUSH(&byu->points,
			   (struct vec3){ byu->point[0], byu->point[1], byu->point[2] });
	return true;
}

/* What follows the counts on their line is for other programs. */
static bool take_counts(struct byu *byu, const struct row *row)
{
	for (size_t i = 0; i < row->count && byu->counts_read < COUNT_COUNT; i++) {
		if (byu->counts_read == PARTS && !is_index(row->values[i], MAX_PARTS + 1))
			return row_expected(row, i, "a count of at most a million parts");
		if (byu->counts_read != CORNERS && !is_index(row->values[i], MESH_MAX_COUNT + 1))
			return row_expected(row, i, "a count of at most 250 million");
		if (!is_index(row->values[i], UINT32_MAX))
			return row_expected(row, i, "a count");
		byu->counts[byu->counts_read++] = (size_t)row->values[i];
	}
	return true;
}

static bool take_number(struct byu *byu, const struct row *row, size_t column)
{
	if (byu->part_bounds.count < 2 * byu->counts[PARTS]) {
		if (!is_index(row->values[column], UINT32_MAX))
			return row_expected(row, column, "the number of a polygon");
		ARRAY_PUSH(&byu->part_bounds, (uint32_t)row->values[column]);
		return true;
	}
	if (byu->coordinates_read < 3 * byu->counts[VERTICES])
		return take_coordinate(byu, row, column);
	return byu->polygons_read == byu->counts[POLYGONS] || take_corner(byu, row, column);
}

static bool take_row(void *context, const struct row *row)
{
	struct byu *byu = context;

	if (byu->counts_read < COUNT_COUNT)
		return take_counts(byu, row);
	for (size_t i = 0; i < row->count; i++) {
		if (!take_number(byu, row, i))
			return false;
	}
	return true;
}

/* FORTRAN marks the exponent of a double with D. */
static void respell_exponents(const void *context, char *start, const char *end)
{
	(void)context;
	for (char *at = start; (at = memchr(at, 'D', (size_t)(end - at)));)
		*at = 'E';
}

static bool check_end(struct byu *byu)
{
	struct import *import = byu->import;

	if (byu->coordinates_read < 3 * byu->counts[VERTICES] ||
	    byu->polygons_read < byu->counts[POLYGONS])
		return FAIL_AT_LINE(
			&import->source, import->source.size, import->error,
			"the file ends after %zu of %zu vertices and %zu of %zu polygons",
			byu->coordinates_read / 3, byu->counts[VERTICES], byu->polygons_read,
			byu->counts[POLYGONS]);
	if (byu->polygons_read == 0)
		return figure_show(&byu->figure, import);
	import_set_origin(import->root, byu->figure.vertices.origin.at);
	return true;
}

bool read_byu(struct import *import)
{
	struct byu byu = { .import = import };
	struct row_reader reader = { respell_exponents, take_row, flush_points, &byu,
				     ROW_TOUCHING };

	figure_init(&byu.figure);

	bool ok = rows_read(import, 0, &reader) && check_end(&byu);

	figure_finish(&byu.figure);
	ARRAY_FINISH(&byu.part_bounds);
	ARRAY_FINISH(&byu.points);
	ARRAY_FINISH(&byu.corners);
	return ok;
}

bool read_byu_or_gcode(struct import *import)
{
	struct text text = { .source = &import->source, .error = import->error };
	bool loaded = text_load(&text, 0);
	bool is_byu = loaded && text_next_line(&text) && isdigit((unsigned char)*text.at);

	text_finish(&text);
	return loaded && (is_byu ? read_byu(import) : read_gcode(import));
}
