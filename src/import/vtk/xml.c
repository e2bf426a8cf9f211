/* VTK's XML files of polygonal data and of unstructured grids. This notes where the arrays are. */
#include <stdio.h>
#include <strings.h>

#include "import/decimal.h"
#include "import/vtk/cursor.h"
#include "import/vtk/dataset.h"
#include "import/xml.h"

/* Marks an offset that counts from the start of the appended data, until that is known. */
#define APPENDED ((uint64_t)1 << 62)
#define NO_SECTION (-1)

enum section {
	/* First come the lists of cells. */
	SECTION_POINTS = LIST_COUNT,
	SECTION_POINT_DATA,
	SECTION_CELL_DATA,
	SECTION_COUNT,
};

static const char *const section_names[SECTION_COUNT] = {
	"Verts", "Lines", "Polys", "Strips", "Cells", "Points", "PointData", "CellData",
};

/* The attributes by which a section gives arrays their roles. */
static const struct role_info {
	const char *attribute;
	enum array_role role;
} role_infos[] = {
	{ "Scalars", ROLE_SCALARS },	  { "Normals", ROLE_NORMALS },
	{ "TCoords", ROLE_IDENTITY },	  { "GlobalIds", ROLE_IDENTITY },
	{ "PedigreeIds", ROLE_IDENTITY },
};

struct scan {
	struct dataset *dataset;
	struct error *error;
	struct xml *xml;
	struct cursor cursor;
	uint64_t skipped;     /* Bytes that the parser was spared. */
	uint64_t data_offset; /* After the latest tag that holds data. */

	bool has_root;
	struct packing packing;
	struct piece *piece;
	int section;
	struct data_array roles[ARRAY_LENGTH(role_infos)]; /* Only their names. */
	size_t array_count;
	bool has_appended, appended_is_base64;
};

static const char *text_of(const struct xml_tag *tag, const char *name)
{
	const char *text = xml_attribute(tag, name);

	return text ? text : "";
}

/* Leaves the count alone if the tag does not give it. */
static bool read_count(struct scan *scan, const struct xml_tag *tag, const char *name,
		       int64_t limit, size_t *count)
{
	const char *text = text_of(tag, name);
	int64_t value;
	const char *end = decimal_parse_integer(text + strspn(text, " "), &value);

	if (!*text)
		return true;
	if (!end || end[strspn(end, " ")] || value < 0 || value > limit)
		return FAIL(scan->error, "%s must be a count of at most %lld, not \"%.40s\"", name,
			    (long long)limit, text);
	*count = (size_t)value;
	return true;
}

static bool start_root(struct scan *scan, const struct xml_tag *tag)
{
	const char *type = text_of(tag, "type"), *compressor = text_of(tag, "compressor");

	if (strcmp(tag->name, "VTKFile") != 0)
		return FAIL(scan->error, "expected <VTKFile>, but found <%.40s>", tag->name);
	if (strcmp(type, "PolyData") != 0 && strcmp(type, "UnstructuredGrid") != 0)
		return FAIL(scan->error, "the type is \"%.40s\", not PolyData or UnstructuredGrid",
			    type);
	scan->has_root = true;
	scan->packing = (struct packing){
		.base64 = true,
		.big_endian = strcasecmp(text_of(tag, "byte_order"), "BigEndian") == 0,
		.header_word = strcasecmp(text_of(tag, "header_type"), "UInt64") == 0 ? 8 : 4,
	};
	return !*compressor || (scan->packing.codec = codec_load(compressor, scan->error));
}

static bool count_item(struct scan *scan)
{
	return ++scan->array_count <= DATASET_MAX_ARRAYS ||
	       FAIL(scan->error, "there are more than %d pieces and arrays, which is the limit",
		    DATASET_MAX_ARRAYS);
}

static bool start_piece(struct scan *scan, const struct xml_tag *tag)
{
	ARRAY_PUSH(&scan->dataset->pieces, (struct piece){ 0 });
	scan->piece = &scan->dataset->pieces.items[scan->dataset->pieces.count - 1];
	scan->section = NO_SECTION;
	for (int i = 0; i < LIST_COUNT; i++) {
		char name[32];

		snprintf(name, sizeof(name), "NumberOf%s", section_names[i]);
		if (!read_count(scan, tag, name, MESH_MAX_COUNT, &scan->piece->lists[i].count))
			return false;
	}
	return count_item(scan) &&
	       read_count(scan, tag, "NumberOfPoints", MESH_MAX_COUNT, &scan->piece->point_count);
}

static bool end_piece(struct scan *scan)
{
	const struct piece *piece = scan->piece;

	scan->piece = NULL;
	if (piece->point_count > 0 && !piece->points.offset)
		return FAIL(scan->error, "the piece has no array of points");
	for (int i = 0; i < LIST_COUNT; i++) {
		const struct cell_list *list = &piece->lists[i];

		if (list->count > 0 && (!list->corners.offset || !list->offsets.offset))
			return FAIL(scan->error, "<%s> needs the arrays connectivity and offsets",
				    section_names[i]);
	}
	return true;
}

static bool find_type(const char *name, enum scalar_type *type)
{
#define X(name, type, bits) #name,
	static const char *const names[] = { FOR_EACH_SCALAR(X) };
#undef X

	for (*type = 0; *type < ARRAY_LENGTH(names); ++*type) {
		if (strcasecmp(name, names[*type]) == 0)
			return true;
	}
	return false;
}

static bool locate(struct scan *scan, const struct xml_tag *tag, struct numbers *numbers)
{
	const char *format = text_of(tag, "format");
	size_t offset = 0;

	numbers->packing = scan->packing;
	numbers->is_text = strcasecmp(format, "ascii") == 0;
	if (numbers->is_text || strcasecmp(format, "binary") == 0) {
		numbers->offset = scan->data_offset = xml_offset(scan->xml) + scan->skipped;
		return true;
	}
	if (strcasecmp(format, "appended") != 0)
		return FAIL(scan->error, "the format is \"%.40s\", not ascii, binary or appended",
			    format);
	if (!read_count(scan, tag, "offset", (int64_t)MIN(SIZE_MAX, APPENDED / 2), &offset))
		return false;
	numbers->offset = APPENDED + offset;
	return true;
}

static void keep_data(struct scan *scan, const char *name, struct numbers numbers)
{
	struct data_array array = { .numbers = numbers,
				    .role = ROLE_OTHER,
				    .of_cells = scan->section == SECTION_CELL_DATA };

	snprintf(array.name, sizeof(array.name), "%s", name);
	array.numbers.count =
		array.of_cells ? piece_cell_count(scan->piece) : scan->piece->point_count;
	for (size_t i = 0; i < ARRAY_LENGTH(role_infos); i++) {
		if (*name && strcmp(array.name, scan->roles[i].name) == 0)
			array.role = role_infos[i].role;
	}
	if (numbers.width > 0 && numbers.width <= NUMBERS_MAX_WIDTH)
		ARRAY_PUSH(&scan->piece->arrays, array);
}

static void keep_cells(struct cell_list *list, const char *name, struct numbers numbers)
{
	numbers.count = list->count;
	numbers.width = 1;
	if (strcasecmp(name, "offsets") == 0) {
		list->offsets = numbers;
	} else if (strcasecmp(name, "types") == 0) {
		list->types = numbers;
	} else if (strcasecmp(name, "connectivity") == 0) {
		list->corners = numbers;
		list->corners.count = UINT32_MAX; /* Only the offsets tell. */
	}
}

static bool start_array(struct scan *scan, const struct xml_tag *tag)
{
	struct numbers numbers = { .count = scan->piece->point_count, .width = 1 };
	const char *name = text_of(tag, "Name"), *type = text_of(tag, "type");

	if (!find_type(type, &numbers.type))
		return scan->section > SECTION_POINTS ||
		       FAIL(scan->error, "\"%.40s\" is not a type of number", type);
	if (!count_item(scan) || !locate(scan, tag, &numbers) ||
	    !read_count(scan, tag, "NumberOfComponents", INT32_MAX, &numbers.width))
		return false;
	if (scan->section > SECTION_POINTS)
		keep_data(scan, name, numbers);
	else if (scan->section < SECTION_POINTS)
		keep_cells(&scan->piece->lists[scan->section], name, numbers);
	else if (numbers.width == 3 || numbers.count == 0)
		scan->piece->points = numbers;
	else
		return FAIL(scan->error, "points have 3 components, not %zu", numbers.width);
	return true;
}

static int find_section(const char *name)
{
	for (int i = 0; i < SECTION_COUNT; i++) {
		if (strcmp(name, section_names[i]) == 0)
			return i;
	}
	return NO_SECTION;
}

static bool start_element(void *context, const struct xml_tag *tag)
{
	struct scan *scan = context;

	if (!scan->has_root)
		return start_root(scan, tag);
	if (strcmp(tag->name, "Piece") == 0)
		return (!scan->piece || end_piece(scan)) && start_piece(scan, tag);
	if (strcmp(tag->name, "AppendedData") == 0) {
		scan->has_appended = true;
		scan->appended_is_base64 = strcasecmp(text_of(tag, "encoding"), "raw") != 0;
		scan->data_offset = xml_offset(scan->xml) + scan->skipped;
		xml_stop(scan->xml);
		return !scan->piece || end_piece(scan);
	}
	if (scan->piece && scan->section != NO_SECTION)
		return strcmp(tag->name, "DataArray") != 0 || start_array(scan, tag);
	scan->section = find_section(tag->name);
	for (size_t i = 0; i < ARRAY_LENGTH(role_infos); i++)
		snprintf(scan->roles[i].name, sizeof(scan->roles[i].name), "%s",
			 text_of(tag, role_infos[i].attribute));
	return true;
}

static bool end_element(void *context, const char *name)
{
	struct scan *scan = context;

	if (find_section(name) == scan->section)
		scan->section = NO_SECTION;
	return !scan->piece || strcmp(name, "Piece") != 0 || end_piece(scan);
}

/* Feeds the parser a tag at a time, so that it can be spared the data that follow one. */
static bool parse(struct scan *scan, bool spares)
{
	struct cursor *cursor = &scan->cursor;

	while (!xml_has_stopped(scan->xml)) {
		size_t size;
		const uint8_t *bytes = cursor_look_ahead(cursor, &size);
		const uint8_t *end = spares ? memchr(bytes, '>', size) : NULL;

		size = end ? (size_t)(end + 1 - bytes) : size;
		if (!xml_feed(scan->xml, bytes, size, size == 0))
			return false;
		if (size == 0)
			break;
		cursor->offset += size;
		if (spares && !scan->has_appended && cursor->offset == scan->data_offset) {
			cursor_find(cursor, '<');
			scan->skipped += cursor->offset - scan->data_offset;
		}
	}
	return true;
}

/* Makes the offset that of the array's first character or byte. */
static bool resolve(struct scan *scan, struct numbers *numbers)
{
	if (numbers->offset >= APPENDED) {
		numbers->offset = numbers->offset - APPENDED + scan->data_offset;
		numbers->packing.base64 = scan->appended_is_base64;
		return scan->has_appended;
	}
	if (numbers->offset > 0) {
		scan->cursor.offset = numbers->offset;
		cursor_skip_space(&scan->cursor);
		numbers->offset = scan->cursor.offset;
	}
	return true;
}

static bool resolve_all(struct scan *scan)
{
	bool ok = true;

	scan->cursor.offset = scan->data_offset;
	scan->has_appended = scan->has_appended && cursor_find(&scan->cursor, '_');
	scan->data_offset = scan->cursor.offset + 1;
	ARRAY_FOR_EACH (piece, &scan->dataset->pieces) {
		ARRAY_FOR_EACH (array, &piece->arrays)
			ok &= resolve(scan, &array->numbers);
		ok &= resolve(scan, &piece->points);
		for (struct cell_list *list = piece->lists; list < piece->lists + LIST_COUNT;
		     list++)
			ok = ok && resolve(scan, &list->corners) && resolve(scan, &list->offsets) &&
			     resolve(scan, &list->types);
	}
	return ok ||
	       FAIL(scan->error, "%s: the appended data are missing", scan->cursor.source->path);
}

static bool scan_file(struct dataset *dataset, bool spares)
{
	struct import *import = dataset->import;
	struct scan scan = { dataset, import->error, .cursor.source = &import->source,
			     .section = NO_SECTION };
	struct xml_handlers handlers = { start_element, end_element, .context = &scan };

	scan.xml = xml_create(import->source.path, &handlers, import->error);

	/* The parser does not see what follows appended data. */
	bool ok = scan.xml && parse(&scan, spares) && resolve_all(&scan) &&
		  (!scan.has_appended ||
		   source_check_closing(&import->source, "</VTKFile>", import->error));

	xml_destroy(scan.xml);
	return ok;
}

bool read_vtk_xml(struct import *import)
{
	struct dataset dataset;

	dataset_init(&dataset, import);

	bool scanned = scan_file(&dataset, true);
	bool ok = scanned && dataset_show(&dataset);

	/* The parser can name the right line only if it has seen them all. */
	if (!scanned)
		scan_file(&dataset, false);
	dataset_finish(&dataset);
	return ok;
}
