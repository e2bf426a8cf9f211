/* Legacy VTK, up to version 5.1. This walks from keyword to keyword, and notes where arrays are. */
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>

#include "base/map.h"
#include "import/text.h"
#include "import/uri.h"
#include "import/vtk/cursor.h"
#include "import/vtk/dataset.h"

#define MAX_TUPLES 4000000000U

struct vtk {
	struct import *import;
	struct cursor cursor;
	struct piece *piece;
	bool is_text;
	bool needs_points, needs_axes; /* By the kind of grid. */
	struct numbers latest;	       /* The array that was passed last. */

	/* After POINT_DATA or CELL_DATA. */
	bool in_data, of_cells;
	size_t data_count;
	struct map table_users; /* From the hash of a table's name to an array's number. */
};

struct keyword {
	const char *name;
	bool (*read)(struct vtk *vtk, const struct keyword *keyword);
	int which; /* A list, an axis or a role. */
	size_t width;
};

static bool is(const struct token *token, const char *word)
{
	return word_is((struct word){ token->text, strlen(token->text) }, word);
}

static bool expected(struct vtk *vtk, const struct token *found, const char *what)
{
	struct import *import = vtk->import;
	bool printable = true;

	for (const char *at = found->text; *at; at++)
		printable &= (unsigned char)*at < 0x7f;
	if (!*found->text)
		error_set(import->error, "expected %s, but the file ends", what);
	else if (printable)
		error_set(import->error, "expected %s, but found \"%.40s\"", what, found->text);
	else
		error_set(import->error, "expected %s, but found binary data", what);
	return numbers_blame(import, &(struct numbers){ found->offset, .is_text = vtk->is_text });
}

/* Takes the next word only if it is that one. */
static bool accept(struct vtk *vtk, const char *word)
{
	uint64_t before = vtk->cursor.offset;
	struct token token = cursor_word(&vtk->cursor);

	if (!is(&token, word))
		vtk->cursor.offset = before;
	return is(&token, word);
}

static bool read_count(struct vtk *vtk, size_t *count)
{
	struct token token = cursor_word(&vtk->cursor);
	int64_t value;
	const char *end = decimal_parse_integer(token.text, &value);

	*count = (size_t)value;
	return (end && !*end && value >= 0 && value <= MAX_TUPLES) ||
	       expected(vtk, &token, "a count of at most 4 billion");
}

/* Binary data start on the next line. */
static bool skip_data(struct vtk *vtk, struct numbers *numbers, uint64_t size)
{
	struct cursor *cursor = &vtk->cursor;
	uint64_t count = (uint64_t)numbers->count * numbers->width;

	if (vtk->is_text)
		cursor_skip_space(cursor);
	else
		cursor_skip_line(cursor);
	numbers->offset = cursor->offset;
	numbers->is_text = vtk->is_text;
	numbers->packing.big_endian = true;
	vtk->latest = *numbers;
	if (count <= cursor->source->size * CHAR_BIT &&
	    (vtk->is_text ? cursor_skip_words(cursor, count) == count
			  : (cursor->offset += size) <= cursor->source->size))
		return true;
	return NUMBERS_FAIL(vtk->import, numbers,
			    "the file ends within this array of %" PRIu64 " numbers", count);
}

static bool skip_numbers(struct vtk *vtk, struct numbers *numbers)
{
	return skip_data(vtk, numbers,
			 (uint64_t)numbers->count * numbers->width * scalar_size(numbers->type));
}

/* In binary, the top two bits of a string's first byte say how many bytes its length takes. */
static bool skip_strings(struct cursor *cursor, uint64_t count, bool is_text)
{
	cursor_skip_line(cursor);
	for (int first; count > 0 && (first = cursor_peek(cursor)) != CURSOR_END; count--) {
		uint64_t length = (unsigned)first & 0x3f;

		if (is_text) {
			cursor_skip_line(cursor);
			continue;
		}
		for (int more = (8 >> (first >> 6)) - 1; cursor->offset++, more > 0; more--)
			length = length << 8 | (uint8_t)cursor_peek(cursor);
		cursor->offset += MIN(length, cursor->source->size);
	}
	return count == 0 && cursor->offset <= cursor->source->size;
}

static bool find_type(const struct token *token, enum scalar_type *type)
{
	/* The format stores a vtkIdType in 32 bits. */
	static const char *const names[][3] = {
		[SCALAR_INT8] = { "char", "signed_char", "vtktypeint8" },
		[SCALAR_UINT8] = { "unsigned_char", "vtktypeuint8" },
		[SCALAR_INT16] = { "short", "vtktypeint16" },
		[SCALAR_UINT16] = { "unsigned_short", "vtktypeuint16" },
		[SCALAR_INT32] = { "int", "vtkidtype", "vtktypeint32" },
		[SCALAR_UINT32] = { "unsigned_int", "vtktypeuint32" },
		[SCALAR_INT64] = { "long", "long_long", "vtktypeint64" },
		[SCALAR_UINT64] = { "unsigned_long", "unsigned_long_long", "vtktypeuint64" },
		[SCALAR_FLOAT32] = { "float", "vtktypefloat32" },
		[SCALAR_FLOAT64] = { "double", "vtktypefloat64" },
	};

	for (*type = 0; *type < ARRAY_LENGTH(names); ++*type) {
		for (size_t i = 0; i < ARRAY_LENGTH(*names) && names[*type][i]; i++) {
			if (is(token, names[*type][i]))
				return true;
		}
	}
	return false;
}

/* Names of components, of which some may be empty, and keys. A blank line ends them. */
static void skip_metadata(struct vtk *vtk, size_t width)
{
	if (!accept(vtk, "metadata"))
		return;
	if (accept(vtk, "component_names"))
		skip_strings(&vtk->cursor, width, true);
	else
		cursor_skip_line(&vtk->cursor);
	while (cursor_line_has_more(&vtk->cursor))
		cursor_skip_line(&vtk->cursor);
}

/* The offset stays 0 for strings and bits, which are only passed over. */
static bool skip_array(struct vtk *vtk, const struct token *type, struct numbers *numbers)
{
	uint64_t count = (uint64_t)numbers->count * numbers->width;
	struct numbers bits = { .count = numbers->count, .width = numbers->width };
	bool ok = true;

	if (is(type, "string") || is(type, "utf8_string") || is(type, "variant"))
		ok = skip_strings(&vtk->cursor, count, vtk->is_text || is(type, "variant")) ||
		     expected(vtk, &(struct token){ .offset = vtk->import->source.size },
			      "a string");
	else if (is(type, "bit"))
		ok = skip_data(vtk, &bits, (count + 7) / 8);
	else if (find_type(type, &numbers->type))
		ok = skip_numbers(vtk, numbers);
	else
		ok = expected(vtk, type, "a type, such as \"float\"");
	if (ok)
		skip_metadata(vtk, numbers->width);
	return ok;
}

static bool skip_typed(struct vtk *vtk, struct numbers *numbers, size_t count, size_t width)
{
	struct token type = cursor_word(&vtk->cursor);

	*numbers = (struct numbers){ .count = count, .width = width };
	return skip_array(vtk, &type, numbers) &&
	       (numbers->offset || expected(vtk, &type, "a type of number"));
}

static bool read_points(struct vtk *vtk, const struct keyword *keyword)
{
	struct piece *piece = vtk->piece;
	size_t count;

	return read_count(vtk, &count) &&
	       (keyword->width == 3
			? skip_typed(vtk, &piece->points, count, 3)
			: skip_typed(vtk, &piece->grid.coordinates[keyword->which], count, 1));
}

static bool read_cells(struct vtk *vtk, const struct keyword *keyword)
{
	struct cell_list *list = &vtk->piece->lists[keyword->which];
	size_t count, size;

	if (!read_count(vtk, &count) || !read_count(vtk, &size))
		return false;
	*list = (struct cell_list){ count, .types = list->types,
				    .corners = { .count = size, .width = 1, SCALAR_INT32 } };
	if (!accept(vtk, "offsets"))
		return skip_numbers(vtk, &list->corners);
	list->count -= count > 0;
	if (!skip_typed(vtk, &list->offsets, count, 1))
		return false;

	struct token token = cursor_word(&vtk->cursor);

	return is(&token, "connectivity") ? skip_typed(vtk, &list->corners, size, 1)
					  : expected(vtk, &token, "\"CONNECTIVITY\"");
}

static bool read_cell_types(struct vtk *vtk, const struct keyword *keyword)
{
	struct numbers *types = &vtk->piece->lists[keyword->which].types;

	*types = (struct numbers){ .width = 1, SCALAR_INT32 };
	return read_count(vtk, &types->count) && skip_numbers(vtk, types);
}

static bool read_dimensions(struct vtk *vtk, const struct keyword *keyword)
{
	size_t *points = vtk->piece->grid.points;

	(void)keyword;
	return read_count(vtk, &points[0]) && read_count(vtk, &points[1]) &&
	       read_count(vtk, &points[2]);
}

static bool read_placement(struct vtk *vtk, const struct keyword *keyword)
{
	double *values = keyword->which ? vtk->piece->grid.spacing : vtk->piece->grid.origin;

	for (int i = 0; i < 3; i++) {
		struct token token = cursor_word(&vtk->cursor);
		const char *end = decimal_parse(token.text, &values[i]);

		if (!end || *end || !is_coordinate(values[i]))
			return expected(vtk, &token, "a coordinate within 1e+30");
	}
	return true;
}

static bool read_data_start(struct vtk *vtk, const struct keyword *keyword)
{
	vtk->in_data = true;
	vtk->of_cells = keyword->which;
	return read_count(vtk, &vtk->data_count);
}

/* A name has a space, or any other odd byte, as %XX. */
static struct data_array start_array(struct vtk *vtk, enum array_role role, size_t width)
{
	struct token name = cursor_word(&vtk->cursor);
	struct data_array array = { .numbers = { .count = vtk->data_count, .width = width },
				    .role = role,
				    .of_cells = vtk->of_cells };
	char *decoded = uri_decode_percents(name.text);

	snprintf(array.name, sizeof(array.name), "%s", decoded);
	free(decoded);
	return array;
}

static bool keep_array(struct vtk *vtk, const struct data_array *array)
{
	if (vtk->piece->arrays.count == DATASET_MAX_ARRAYS)
		return NUMBERS_FAIL(vtk->import, &array->numbers,
				    "there are more than %d arrays, which is the limit",
				    DATASET_MAX_ARRAYS);
	if (vtk->in_data && array->numbers.offset && array->numbers.width > 0 &&
	    array->numbers.width <= NUMBERS_MAX_WIDTH)
		ARRAY_PUSH(&vtk->piece->arrays, *array);
	return true;
}

static bool end_array(struct vtk *vtk, struct data_array *array)
{
	struct token type = cursor_word(&vtk->cursor);

	return skip_array(vtk, &type, &array->numbers) && keep_array(vtk, array);
}

static bool read_attribute(struct vtk *vtk, const struct keyword *keyword)
{
	struct data_array array = start_array(vtk, (enum array_role)keyword->which, keyword->width);

	return (keyword->width > 0 || read_count(vtk, &array.numbers.width)) &&
	       end_array(vtk, &array);
}

static uint64_t read_table_name(struct vtk *vtk)
{
	struct token name = cursor_word(&vtk->cursor);

	return hash_bytes(name.text, strlen(name.text));
}

/* Home-made writers often leave out the LOOKUP_TABLE line. */
static bool read_scalars(struct vtk *vtk, const struct keyword *keyword)
{
	struct data_array array = start_array(vtk, ROLE_SCALARS, keyword->width);
	struct token type = cursor_word(&vtk->cursor);

	if (cursor_line_has_more(&vtk->cursor) && isdigit(cursor_peek(&vtk->cursor)) &&
	    !read_count(vtk, &array.numbers.width))
		return false;
	if (accept(vtk, "lookup_table")) {
		uint64_t table = read_table_name(vtk);

		if (!map_get(&vtk->table_users, table))
			map_put_index(&vtk->table_users, table, vtk->piece->arrays.count);
	}
	return skip_array(vtk, &type, &array.numbers) && keep_array(vtk, &array);
}

static bool skip_colors(struct vtk *vtk, struct numbers *numbers)
{
	numbers->type = vtk->is_text ? SCALAR_FLOAT32 : SCALAR_UINT8;
	if (!skip_numbers(vtk, numbers))
		return false;
	skip_metadata(vtk, numbers->width);
	return true;
}

static bool read_colors(struct vtk *vtk, const struct keyword *keyword)
{
	struct data_array array = start_array(vtk, ROLE_COLORS, keyword->width);

	return read_count(vtk, &array.numbers.width) && skip_colors(vtk, &array.numbers) &&
	       keep_array(vtk, &array);
}

static bool read_table(struct vtk *vtk, const struct keyword *keyword)
{
	size_t user = map_get_index(&vtk->table_users, read_table_name(vtk));
	struct numbers table = { .width = keyword->width };

	if (!read_count(vtk, &table.count) || !skip_colors(vtk, &table))
		return false;
	if (user < vtk->piece->arrays.count)
		vtk->piece->arrays.items[user].table = table;
	return true;
}

static bool read_field(struct vtk *vtk, const struct keyword *keyword)
{
	size_t count;

	cursor_word(&vtk->cursor);
	if (!read_count(vtk, &count))
		return false;
	for (; count > 0; count--) {
		struct data_array array = start_array(vtk, ROLE_OTHER, keyword->width);

		if (strcmp(array.name, "NULL_ARRAY") != 0 &&
		    !(read_count(vtk, &array.numbers.width) &&
		      read_count(vtk, &array.numbers.count) && end_array(vtk, &array)))
			return false;
	}
	return true;
}

static bool read_kind(struct vtk *vtk, const struct keyword *keyword)
{
	struct token kind = cursor_word(&vtk->cursor);

	(void)keyword;
	vtk->needs_points = is(&kind, "structured_grid");
	vtk->needs_axes = is(&kind, "rectilinear_grid");
	return vtk->needs_points || vtk->needs_axes || is(&kind, "polydata") ||
	       is(&kind, "unstructured_grid") || is(&kind, "structured_points") ||
	       expected(vtk, &kind, "POLYDATA or a kind of grid");
}

static const struct keyword keywords[] = {
	{ "dataset", read_kind, 0, 0 },
	{ "points", read_points, 0, 3 },
	{ "x_coordinates", read_points, 0, 1 },
	{ "y_coordinates", read_points, 1, 1 },
	{ "z_coordinates", read_points, 2, 1 },
	{ "dimensions", read_dimensions, 0, 0 },
	{ "origin", read_placement, false, 0 },
	{ "spacing", read_placement, true, 0 },
	{ "aspect_ratio", read_placement, true, 0 },
	{ "vertices", read_cells, LIST_VERTICES, 0 },
	{ "lines", read_cells, LIST_LINES, 0 },
	{ "polygons", read_cells, LIST_POLYGONS, 0 },
	{ "triangle_strips", read_cells, LIST_STRIPS, 0 },
	{ "cells", read_cells, LIST_MIXED, 0 },
	{ "cell_types", read_cell_types, LIST_MIXED, 0 },
	{ "point_data", read_data_start, false, 0 },
	{ "cell_data", read_data_start, true, 0 },
	{ "scalars", read_scalars, 0, 1 },
	{ "color_scalars", read_colors, 0, 0 },
	{ "lookup_table", read_table, 0, 4 },
	{ "field", read_field, 0, 0 },
	{ "normals", read_attribute, ROLE_NORMALS, 3 },
	{ "vectors", read_attribute, ROLE_OTHER, 3 },
	{ "tensors", read_attribute, ROLE_OTHER, 9 },
	{ "tensors6", read_attribute, ROLE_OTHER, 6 },
	{ "texture_coordinates", read_attribute, ROLE_IDENTITY, 0 },
	{ "global_ids", read_attribute, ROLE_IDENTITY, 1 },
	{ "pedigree_ids", read_attribute, ROLE_IDENTITY, 1 },
	{ "edge_flags", read_attribute, ROLE_IDENTITY, 1 },
};

static bool read_section(struct vtk *vtk, const struct token *token)
{
	for (size_t i = 0; i < ARRAY_LENGTH(keywords); i++) {
		if (is(token, keywords[i].name))
			return keywords[i].read(vtk, &keywords[i]);
	}
	if (*token->text != '#')
		return expected(vtk, token, "a keyword, such as POINTS");
	cursor_skip_line(&vtk->cursor);
	return true;
}

static const char *take_nothing(void *context, struct tuples tuples)
{
	(void)context;
	(void)tuples;
	return NULL;
}

/* An array of text that is too short swallows the next keyword, and that is the place to name. */
static bool read_sections(struct vtk *vtk)
{
	for (struct token token; *(token = cursor_word(&vtk->cursor)).text;) {
		struct numbers before = vtk->latest;

		if (read_section(vtk, &token))
			continue;
		before.count *= before.width;
		before.width = 1;
		if (vtk->is_text)
			numbers_read(vtk->import, &before, take_nothing, NULL);
		return false;
	}
	return true;
}

/* The version, a title that may be empty or missing, and the encoding. */
static bool read_header(struct vtk *vtk)
{
	struct token token = cursor_word(&vtk->cursor);

	if (strcmp(token.text, "\xef\xbb\xbf") == 0)
		token = cursor_word(&vtk->cursor);
	vtk->is_text = true;
	if (!strchr(token.text, '#') || !(strcasestr(token.text, "vtk") || accept(vtk, "vtk")))
		return expected(vtk, &token, "\"# vtk DataFile Version\"");
	for (int line = 0; line < 2; line++) {
		cursor_skip_line(&vtk->cursor);
		token = cursor_word(&vtk->cursor);
		if ((is(&token, "ascii") || is(&token, "binary")) &&
		    (line > 0 || accept(vtk, "dataset"))) {
			vtk->is_text = is(&token, "ascii");
			return line > 0 || read_kind(vtk, NULL);
		}
	}
	return expected(vtk, &token, "ASCII or BINARY");
}

/* Without its coordinates, a grid would pass for an evenly spaced one. */
static bool check_grid(struct vtk *vtk)
{
	static const char *const names[] = { "X_COORDINATES", "Y_COORDINATES", "Z_COORDINATES" };
	const struct token end = { .offset = vtk->import->source.size };

	for (int axis = 0; vtk->needs_axes && axis < 3; axis++) {
		if (!vtk->piece->grid.coordinates[axis].offset)
			return expected(vtk, &end, names[axis]);
	}
	return !vtk->needs_points || vtk->piece->points.offset || expected(vtk, &end, "POINTS");
}

static bool count_points(struct vtk *vtk)
{
	struct piece *piece = vtk->piece;
	const size_t *grid = piece->grid.points;
	double in_grid = (double)grid[0] * (double)grid[1] * (double)grid[2];

	if (in_grid == 0)
		memset(piece->grid.points, 0, sizeof(piece->grid.points));
	if (in_grid > MESH_MAX_COUNT)
		return NUMBERS_FAIL(vtk->import, &piece->points, TOO_MANY("points"));
	piece->point_count = in_grid > 0 ? (size_t)in_grid : piece->points.count;
	return !piece->points.offset || piece->points.count == piece->point_count ||
	       NUMBERS_FAIL(vtk->import, &piece->points, "there are %zu points for a grid of %zu",
			    piece->points.count, piece->point_count);
}

bool read_vtk(struct import *import)
{
	struct dataset dataset;
	struct vtk vtk = { import, .cursor.source = &import->source };

	dataset_init(&dataset, import);
	ARRAY_PUSH(&dataset.pieces, (struct piece){ .grid.spacing = { 1, 1, 1 } });
	vtk.piece = dataset.pieces.items;

	bool ok = read_header(&vtk) && read_sections(&vtk) && check_grid(&vtk) &&
		  count_points(&vtk) && dataset_show(&dataset);

	map_finish(&vtk.table_users, NULL);
	dataset_finish(&dataset);
	return ok;
}
