/* A table with a point on each line. Without a header, the numbers show what the columns are. */
#include <inttypes.h>
#include <strings.h>

#include "base/log.h"
#include "import/color.h"
#include "import/colormap.h"
#include "import/figure.h"
#include "import/rows.h"
#include "import/xyz/columns.h"

/* As many rows as this, spread over the file, are looked at to tell colours from normals. */
#define SAMPLE_ROWS 20000

struct xyz {
	struct import *import;
	struct xyz_columns columns;
	ARRAY(struct vec3) points; /* Of this block. */
	/* Each is empty for a coordinate. */
	ARRAY(float) values[XYZ_MAX_COLUMNS];
	struct figure figure;
	uint64_t declared, found; /* The rows of the latest scan, in a file that counts them. */
};

static bool is_in(const size_t triple[3], size_t column)
{
	return triple[0] != XYZ_NO_COLUMN &&
	       (column == triple[0] || column == triple[1] || column == triple[2]);
}

static void tidy(const void *context, char *start, const char *end)
{
	xyz_tidy(((const struct xyz *)context)->columns.style, start, end);
}

static bool is_count(const struct row *row)
{
	return row->count == 1 && is_index(row->values[0], UINT32_MAX);
}

/* A spreadsheet's empty row, or a ray that hit nothing. */
static bool is_no_point(const struct row *row)
{
	return isnan(row->values[0]) &&
	       (is_line_end(row->start[strspn(row->start, "; \t")]) ||
		(row->count >= 3 && isnan(row->values[1]) && isnan(row->values[2]) &&
		 word_is((struct word){ row->start, 3 }, "nan")));
}

/* If the number before did not count its scan, such numbers are only labels. */
static void start_scan(struct xyz *xyz, uint64_t count)
{
	xyz->declared = xyz->declared > 0 && xyz->found == xyz->declared ? count : 0;
	xyz->found = 0;
}

static bool take_row(void *context, const struct row *row)
{
	struct xyz *xyz = context;
	const size_t *position = xyz->columns.triples[XYZ_POSITION];

	if (is_count(row)) {
		start_scan(xyz, (uint64_t)row->values[0]);
		return true;
	}
	xyz->found++;
	if (is_no_point(row))
		return true;
	if (!row_position(row, position, ARRAY_EXTEND(&xyz->points, 1)))
		return false;
	if (row->count > xyz->columns.count ||
	    (row->count < xyz->columns.count &&
	     !(xyz->columns.has_header && row->syntax == ROW_FIELDS)))
		return ROW_FAIL(row, "this line has %zu values, but the first point has %zu",
				row->count, xyz->columns.count);
	if (xyz->figure.vertices.positions.count + xyz->points.count > MESH_MAX_COUNT)
		return ROW_FAIL(row, TOO_MANY("points"));
	for (size_t i = 0; i < xyz->columns.count; i++) {
		if (!is_in(position, i))
			ARRAY_PUSH(&xyz->values[i], i < row->count ? (float)row->values[i] : NAN);
	}
	return true;
}

static void flush_points(void *context)
{
	struct xyz *xyz = context;

	vertices_add_positions(&xyz->figure.vertices, xyz->points.items, xyz->points.count);
	xyz->points.count = 0;
}

static struct vec3 triple_at(const struct xyz *xyz, const size_t triple[3], size_t row)
{
	return (struct vec3){ xyz->values[triple[0]].items[row], xyz->values[triple[1]].items[row],
			      xyz->values[triple[2]].items[row] };
}

static bool is_normal(struct vec3 v)
{
	double length = vec3_length(v);

	return length == 0 || isnan(length) || fabs(length - 1) < 0.02;
}

static bool is_byte_color(struct vec3 v)
{
	return is_index(v.x, 256) && is_index(v.y, 256) && is_index(v.z, 256);
}

static bool is_fraction_color(struct vec3 v)
{
	return MIN(v.x, MIN(v.y, v.z)) >= 0 && MAX(v.x, MAX(v.y, v.z)) <= 1;
}

static bool is_unused(const struct xyz_columns *columns, size_t column)
{
	for (int i = 0; i < XYZ_TRIPLE_COUNT; i++) {
		if (is_in(columns->triples[i], column))
			return false;
	}
	return column < columns->count;
}

/* Whether three unused columns pass the test, and are not all zero. */
static bool all_are(const struct xyz *xyz, size_t first, bool (*test)(struct vec3))
{
	const size_t triple[] = { first, first + 1, first + 2 };
	size_t count = xyz->figure.vertices.positions.count;
	bool any = false;

	if (!is_unused(&xyz->columns, first) || !is_unused(&xyz->columns, first + 2))
		return false;
	for (size_t row = 0; row < count; row += 1 + count / SAMPLE_ROWS) {
		if (!test(triple_at(xyz, triple, row)))
			return false;
		any |= vec3_length(triple_at(xyz, triple, row)) > 0;
	}
	return any;
}

static bool are_colors(const struct xyz *xyz, size_t first)
{
	return all_are(xyz, first, is_byte_color) || all_are(xyz, first, is_fraction_color);
}

static bool is_constant(const struct xyz *xyz, size_t column)
{
	ARRAY_FOR_EACH (value, &xyz->values[column]) {
		if (*value != xyz->values[column].items[0])
			return false;
	}
	return true;
}

static void assign(struct xyz *xyz, enum xyz_triple triple, size_t first, const char *doubt)
{
	for (size_t i = 0; i < 3; i++)
		xyz->columns.triples[triple][i] = first + i;
	if (doubt)
		log_message("%s: columns %zu to %zu are taken as %s; a header row such as "
			    "\"x y z r g b\" or \"x y z nx ny nz\" would settle it",
			    xyz->import->source.path, first + 1, first + 3, doubt);
}

static void guess_normals(struct xyz *xyz)
{
	size_t count = xyz->columns.count;
	/* They come next to the position, after a colour, or last. */
	const size_t places[] = { count - 3, 3, 6, 7 };

	for (size_t i = 0; i < ARRAY_LENGTH(places); i++) {
		if (!all_are(xyz, places[i], is_normal))
			continue;
		assign(xyz, XYZ_NORMAL, places[i],
		       count < 9 && are_colors(xyz, places[i]) ? "normals, but could be colours"
							       : NULL);
		return;
	}
}

/* Of four columns that fit, a constant last one is alpha; otherwise PTS's order is likelier. */
static void guess_colors(struct xyz *xyz)
{
	for (size_t first = 3; first < xyz->columns.count; first++) {
		if (!are_colors(xyz, first))
			continue;
		if (are_colors(xyz, first + 1) && !is_constant(xyz, first + 3))
			assign(xyz, XYZ_COLOR, first + 1,
			       "colours, but those could start a column sooner");
		else
			assign(xyz, XYZ_COLOR, first, NULL);
		return;
	}
}

static void add_normals(struct xyz *xyz, const size_t triple[3])
{
	struct vertices *vertices = &xyz->figure.vertices;

	ARRAY_RESIZE(&vertices->normals, vertices->positions.count);
	for (size_t i = 0; i < vertices->normals.count; i++)
		vertices->normals.items[i] = vec3_narrow(triple_at(xyz, triple, i));
}

static void add_colors(struct xyz *xyz, const size_t triple[3])
{
	struct vertices *vertices = &xyz->figure.vertices;
	float highest = 0;

	for (int i = 0; i < 3; i++) {
		ARRAY_FOR_EACH (value, &xyz->values[triple[i]])
			highest = MAX(*value, highest);
	}

	/* Those from LAS files have 16 bits. */
	double factor = highest > UINT8_MAX ? 1.0 / 257 : 1;

	ARRAY_RESIZE(&vertices->colors, vertices->positions.count);
	for (size_t i = 0; i < vertices->colors.count; i++) {
		struct vec3 rgb = triple_at(xyz, triple, i);

		vertices->colors.items[i] = color_scaled((double[]){ rgb.x, rgb.y, rgb.z },
							 highest < 2 ? UINT8_MAX : factor);
	}
}

static double value_at(const struct xyz *xyz, size_t column, size_t row)
{
	const struct vertices *vertices = &xyz->figure.vertices;
	const size_t *position = xyz->columns.triples[XYZ_POSITION];

	if (!is_in(position, column))
		return xyz->values[column].items[row];

	struct vec3 at = vec3_add(vec3_widen(vertices->positions.items[row]), vertices->origin.at);

	if (column == position[0])
		return at.x;
	return column == position[1] ? at.y : at.z;
}

static void map_column(struct xyz *xyz, size_t column)
{
	size_t count = xyz->figure.vertices.positions.count;
	double *values = alloc_array(count, sizeof(*values));

	for (size_t i = 0; i < count; i++)
		values[i] = value_at(xyz, column, i);
	colormap_vertices(xyz->import, xyz->columns.names[column], values, &xyz->figure.vertices);
	free(values);
}

static bool map_named_column(struct xyz *xyz, const char *name)
{
	const char *names[XYZ_MAX_COLUMNS];

	for (size_t i = 0; i < xyz->columns.count; i++) {
		names[i] = xyz->columns.names[i];
		if (strcasecmp(names[i], name) == 0) {
			map_column(xyz, i);
			return true;
		}
	}
	return colormap_refuse_name(xyz->import, names, xyz->columns.count);
}

static bool color_points(struct xyz *xyz)
{
	const struct xyz_columns *columns = &xyz->columns;
	const char *name = xyz->import->options->coloring.scalars;
	/* What comes before the coordinates only identifies the point. */
	size_t column = columns->triples[XYZ_POSITION][0];

	if (name)
		return map_named_column(xyz, name);
	while (column < columns->count && !is_unused(columns, column))
		column++;
	if (columns->triples[XYZ_COLOR][0] != XYZ_NO_COLUMN)
		add_colors(xyz, columns->triples[XYZ_COLOR]);
	else if (column < columns->count)
		map_column(xyz, column);
	return true;
}

static bool show(struct xyz *xyz)
{
	if (!xyz->columns.has_header) {
		guess_normals(xyz);
		guess_colors(xyz);
	}
	if (xyz->columns.triples[XYZ_NORMAL][0] != XYZ_NO_COLUMN)
		add_normals(xyz, xyz->columns.triples[XYZ_NORMAL]);
	return (!colormap_is_wanted(xyz->import) || color_points(xyz)) &&
	       figure_show(&xyz->figure, xyz->import);
}

static bool read_rows(struct xyz *xyz)
{
	struct import *import = xyz->import;

	xyz->declared = xyz->columns.declared;
	if (!rows_read(import, xyz->columns.offset,
		       &(struct row_reader){ tidy, take_row, flush_points, xyz,
					     xyz_syntax(xyz->columns.style) }))
		return false;
	if (xyz->found >= xyz->declared)
		return true;
	(void)FAIL_AT_LINE(&import->source, import->source.size, import->error,
			   "the file ends after %" PRIu64 " of %" PRIu64 " points", xyz->found,
			   xyz->declared);
	error_set_remedy(import->error,
			 "if it is whole, delete the line that has only the number %" PRIu64,
			 xyz->declared);
	return false;
}

bool read_xyz(struct import *import)
{
	struct xyz xyz = { .import = import };
	struct text text = { .source = &import->source, .error = import->error };

	figure_init(&xyz.figure);

	bool ok = text_load(&text, 0) && xyz_columns_read(&xyz.columns, &text) && read_rows(&xyz) &&
		  show(&xyz);

	text_finish(&text);
	figure_finish(&xyz.figure);
	ARRAY_FINISH(&xyz.points);
	for (size_t i = 0; i < ARRAY_LENGTH(xyz.values); i++)
		ARRAY_FINISH(&xyz.values[i]);
	return ok;
}
