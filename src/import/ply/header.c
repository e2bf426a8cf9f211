#include "import/ply/header.h"

#include <inttypes.h>

#include "import/primitives.h"

#define COLOR_ROLES (1U << PLY_RED | 1U << PLY_GREEN | 1U << PLY_BLUE)

struct keyword {
	const char *name;
	int value;
};

static const struct keyword encodings[] = {
	{ "ascii", PLY_TEXT },
	{ "binary_little_endian", PLY_LITTLE_ENDIAN },
	{ "binary_big_endian", PLY_BIG_ENDIAN },
	{ NULL, -1 },
};

static const struct keyword kinds[] = {
	{ "vertex", PLY_VERTICES }, { "face", PLY_FACES }, { "tristrips", PLY_STRIPS },
	{ "edge", PLY_EDGES },	    { NULL, PLY_OTHER },
};

static const struct keyword types[] = {
	{ "char", SCALAR_INT8 },
	{ "int8", SCALAR_INT8 },
	{ "uchar", SCALAR_UINT8 },
	{ "uint8", SCALAR_UINT8 },
	{ "short", SCALAR_INT16 },
	{ "int16", SCALAR_INT16 },
	{ "ushort", SCALAR_UINT16 },
	{ "uint16", SCALAR_UINT16 },
	{ "int", SCALAR_INT32 },
	{ "int32", SCALAR_INT32 },
	{ "uint", SCALAR_UINT32 },
	{ "uint32", SCALAR_UINT32 },
	{ "float", SCALAR_FLOAT32 },
	{ "float32", SCALAR_FLOAT32 },
	{ "double", SCALAR_FLOAT64 },
	{ "float64", SCALAR_FLOAT64 },
	{ NULL, -1 },
};

static const struct keyword roles[] = {
	{ "x", PLY_X },
	{ "y", PLY_Y },
	{ "z", PLY_Z },
	{ "nx", PLY_NORMAL_X },
	{ "ny", PLY_NORMAL_Y },
	{ "nz", PLY_NORMAL_Z },
	{ "normal_x", PLY_NORMAL_X },
	{ "normal_y", PLY_NORMAL_Y },
	{ "normal_z", PLY_NORMAL_Z },
	{ "red", PLY_RED },
	{ "green", PLY_GREEN },
	{ "blue", PLY_BLUE },
	{ "diffuse_red", PLY_RED },
	{ "diffuse_green", PLY_GREEN },
	{ "diffuse_blue", PLY_BLUE },
	{ "vertex1", PLY_VERTEX_1 },
	{ "vertex2", PLY_VERTEX_2 },
	{ "s", PLY_U },
	{ "t", PLY_V },
	{ "u", PLY_U },
	{ "v", PLY_V },
	{ "texture_s", PLY_U },
	{ "texture_t", PLY_V },
	{ "texture_u", PLY_U },
	{ "texture_v", PLY_V },
	{ "texnumber", PLY_TEXTURE_NUMBER },
	{ "texcoord", PLY_CORNER_UVS },
	{ "vertex_indices", PLY_CORNERS },
	{ "vertex_index", PLY_CORNERS },
	{ NULL, PLY_UNUSED },
};

/* The last row, which has no name, gives the value for any other word. */
static int look_up(const struct keyword *table, struct word word)
{
	while (table->name && !word_is(word, table->name))
		table++;
	return table->value;
}

static bool read_keyword(struct text *text, const struct keyword *table, const char *expected,
			 int *value)
{
	struct word word = text_word(text);

	*value = look_up(table, word);
	if (*value >= 0)
		return true;
	text->at = word.start;
	return TEXT_EXPECTED(text, expected);
}

static bool read_type(struct text *text, enum scalar_type *type)
{
	int value;

	if (!read_keyword(text, types, "a type such as uchar, int or float", &value))
		return false;
	*type = (enum scalar_type)value;
	return true;
}

static bool read_element(struct ply_header *header, struct text *text)
{
	struct word name = text_word(text);
	struct ply_element element = { .kind = (enum ply_kind)look_up(kinds, name) };
	int64_t count = 0;
	const char *end = text_has_word(text) ? decimal_parse_integer(text->at, &count) : NULL;

	if (!end || !ends_word(end) || count < 0)
		return TEXT_EXPECTED(text, "a count");
	element.count = (uint64_t)count;
	element.declared_at = text_offset(text, text->at);
	if (element.kind == PLY_VERTICES) {
		if (header->vertex_count > 0)
			return TEXT_FAIL(text, name.start, "the vertices are declared twice");
		header->vertex_count = element.count;
	}
	ARRAY_PUSH(&header->elements, element);
	return true;
}

static bool read_property(struct ply_header *header, struct text *text)
{
	struct word first = text_word(text);
	struct ply_property property = { .is_list = word_is(first, "list") };

	if (header->elements.count == 0)
		return TEXT_FAIL(text, first.start, "a property comes before any element");

	struct ply_element *element = &header->elements.items[header->elements.count - 1];

	if (element->properties.count == PLY_MAX_PROPERTIES)
		return TEXT_FAIL(text, first.start,
				 "the element has more than %d properties, which is the limit",
				 PLY_MAX_PROPERTIES);
	if (!property.is_list)
		text->at = first.start;
	else if (!read_type(text, &property.length_type))
		return false;
	if (!read_type(text, &property.type))
		return false;

	property.role = (enum ply_role)look_up(roles, text_word(text));
	if (property.is_list != (property.role >= PLY_CORNERS) ||
	    ply_has(element, property.role, 1))
		property.role = PLY_UNUSED;
	if (property.role >= PLY_RED && property.role <= PLY_BLUE)
		element->color_type =
			element->color_type == property.type || !(element->roles & COLOR_ROLES)
				? property.type
				: SCALAR_FLOAT64;
	element->roles |= 1U << property.role;
	ARRAY_PUSH(&element->properties, property);
	return true;
}

/* Binary data may start with LF, so a CR takes one only if the header's first line had both. */
static uint64_t body_offset(struct text *text, const char *first_line_end)
{
	text_skip_line(text);

	bool two = text->at[0] == '\r' && text->at[1] == '\n' &&
		   (first_line_end[0] == '\n' || first_line_end[1] == '\n');

	return text_offset(text, text->at + (two ? 2 : 1));
}

static bool read_lines(struct ply_header *header, struct text *text)
{
	int encoding = -1;

	/* A last line that is continued leads past the end. */
	if (!text_next_line(text))
		text->at = text->end;

	const char *start = text->at;

	if (!word_is(text_word(text), "ply")) {
		text->at = start;
		return TEXT_EXPECTED(text, "\"ply\", which starts a PLY file");
	}
	text_skip_line(text);
	for (const char *first_line_end = text->at; text_next_line(text); text_skip_line(text)) {
		struct word keyword = text_word(text);
		bool ok = true;

		if (word_is(keyword, "format")) {
			ok = read_keyword(text, encodings,
					  "ascii, binary_little_endian or binary_big_endian",
					  &encoding);
		} else if (word_is(keyword, "element")) {
			ok = read_element(header, text);
		} else if (word_is(keyword, "property")) {
			ok = read_property(header, text);
		} else if (word_is(keyword, "comment") && word_is(text_word(text), "texturefile")) {
			ARRAY_PUSH(&header->texture_files, word_copy(text_file_name(text)));
		} else if (word_is(keyword, "end_header")) {
			header->encoding = (enum ply_encoding)encoding;
			header->size = body_offset(text, first_line_end);
			return encoding >= 0 ||
			       TEXT_FAIL(text, keyword.start, "the header has no \"format\" line");
		}
		if (!ok)
			return false;
	}
	return TEXT_FAIL(text, text->end, "the header has no \"end_header\" in its first %zu KiB",
			 SOURCE_BLOCK_SIZE >> 10);
}

/* What a record cannot do without, or NULL if it has that. */
static const char *missing_properties(const struct ply_element *element)
{
	switch (element->kind) {
	case PLY_VERTICES:
		return ply_has(element, PLY_X, 3) ? NULL : "the properties x, y and z";
	case PLY_FACES:
	case PLY_STRIPS:
		return ply_has(element, PLY_CORNERS, 1) ? NULL : "the list vertex_indices";
	default:
		return NULL;
	}
}

static uint64_t least_record_size(const struct ply_header *header,
				  const struct ply_element *element)
{
	uint64_t size = 0;

	ARRAY_FOR_EACH (property, &element->properties) {
		enum scalar_type first = property->is_list ? property->length_type : property->type;

		size += header->encoding == PLY_TEXT ? 1 : scalar_size(first);
	}
	return size;
}

static bool check_elements(struct ply_header *header, const struct source *source,
			   struct error *error)
{
	uint64_t room = source->size - header->size;

	ARRAY_FOR_EACH (element, &header->elements) {
		uint64_t size = least_record_size(header, element);
		const char *missing = missing_properties(element);

		if (element->count > 0 && missing)
			return FAIL_AT_LINE(source, element->declared_at, error,
					    "the element lacks %s", missing);
		if (element->kind == PLY_EDGES && !ply_has(element, PLY_VERTEX_1, 2))
			element->kind = PLY_OTHER;
		if (size == 0)
			element->count = 0;
		else if (element->count > room / size)
			return FAIL_AT_LINE(source, element->declared_at, error,
					    "the file is too short for %" PRIu64 " records",
					    element->count);
		if (element->count > MESH_MAX_COUNT)
			return FAIL_AT_LINE(source, element->declared_at, error,
					    TOO_MANY("records"));
		room -= element->count * size;
	}
	return true;
}

bool ply_header_read(struct ply_header *header, const struct source *source, struct error *error)
{
	struct text text = { .source = source, .error = error };
	bool ok = text_load(&text, 0) && read_lines(header, &text) &&
		  check_elements(header, source, error);

	header->source = source;
	text_finish(&text);
	return ok;
}

void ply_blame(const struct ply_header *header, uint64_t offset, struct error *error)
{
	if (header->encoding == PLY_TEXT)
		source_blame_line(header->source, offset, error);
	else
		source_blame_byte(header->source, offset, error);
}

void ply_header_finish(struct ply_header *header)
{
	ARRAY_FOR_EACH (element, &header->elements)
		ARRAY_FINISH(&element->properties);
	ARRAY_FINISH(&header->elements);
	ARRAY_FOR_EACH (name, &header->texture_files)
		free(*name);
	ARRAY_FINISH(&header->texture_files);
}
