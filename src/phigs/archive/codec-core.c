/* The store's own elements, which loaded models bring. */
#include "phigs/archive/codec.h"

#define COLOR "c4f"
#define MATERIAL "3f" COLOR COLOR "3fi"

/*
 * A layout lists the value's members, each after an optional count: i is any integer, n one in
 * the row's range, c a colour index, b a bool, a an aspect, f a float and d a double.
 * Rows are only ever added, at the end: a row's index is its kind, less KIND_FIRST_CORE.
 */
static const struct core_row {
	enum element_type type;
	const char *layout;
	int32_t low, high;
} rows[] = {
	[0] = { ELEMENT_LOCAL_TRANSFORM, "16dn", COMPOSE_PRE, COMPOSE_REPLACE },
	{ ELEMENT_GLOBAL_TRANSFORM, .layout = "16d" },
	{ ELEMENT_ASPECT_SOURCE, .layout = "ab" },
	{ ELEMENT_LIGHT_STATE, .layout = "2i" },
	{ ELEMENT_CLIP_VOLUME, "bn48f", 0, 8 },
	{ ELEMENT_RESTORE_CLIP_VOLUME, .layout = "i" },
	{ ELEMENT_ADD_NAMES, .layout = "32i" },
	{ ELEMENT_REMOVE_NAMES, .layout = "32i" },
	{ ELEMENT_STYLE, "n", STYLE_EMPTY, STYLE_PATTERN },
	{ ELEMENT_STYLE_INDEX, .layout = "i" },
	[10] = { ELEMENT_COLOR, .layout = COLOR },
	{ ELEMENT_SHADING, "n", SHADING_FLAT, SHADING_PBR },
	{ ELEMENT_REFLECTANCE, "n", REFLECTANCE_NONE, REFLECTANCE_SPECULAR },
	{ ELEMENT_MATERIAL, .layout = MATERIAL },
	{ ELEMENT_BACK_STYLE, "n", STYLE_EMPTY, STYLE_PATTERN },
	{ ELEMENT_BACK_STYLE_INDEX, .layout = "i" },
	{ ELEMENT_BACK_COLOR, .layout = COLOR },
	{ ELEMENT_BACK_SHADING, "n", SHADING_FLAT, SHADING_PBR },
	{ ELEMENT_BACK_REFLECTANCE, "n", REFLECTANCE_NONE, REFLECTANCE_SPECULAR },
	{ ELEMENT_BACK_MATERIAL, .layout = MATERIAL },
	[20] = { ELEMENT_DISTINGUISH_FACES, "n", 0, 1 },
	{ ELEMENT_CULLING, "n", CULL_NONE, CULL_FRONT },
	{ ELEMENT_EDGES_VISIBLE, "n", 0, 1 },
	{ ELEMENT_EDGE_TYPE, "n", LINE_SOLID, LINE_DASH_DOT },
	{ ELEMENT_EDGE_WIDTH, .layout = "f" },
	{ ELEMENT_EDGE_COLOR, .layout = COLOR },
	{ ELEMENT_LINE_TYPE, "n", LINE_SOLID, LINE_DASH_DOT },
	{ ELEMENT_LINE_WIDTH, .layout = "f" },
	{ ELEMENT_LINE_COLOR, .layout = COLOR },
	{ ELEMENT_LINE_SHADING, "n", SHADING_FLAT, SHADING_GOURAUD },
	[30] = { ELEMENT_MARKER_TYPE, "n", MARKER_DOT, MARKER_PIXEL },
	{ ELEMENT_MARKER_SIZE, .layout = "f" },
	{ ELEMENT_MARKER_COLOR, .layout = COLOR },
	{ ELEMENT_STROKE_REFLECTANCE, "n", REFLECTANCE_NONE, REFLECTANCE_SPECULAR },
	{ ELEMENT_STROKE_MATERIAL, .layout = MATERIAL },
	{ ELEMENT_INTERIOR_INDEX, .layout = "i" },
	{ ELEMENT_EDGE_INDEX, .layout = "i" },
	{ ELEMENT_LINE_INDEX, .layout = "i" },
	{ ELEMENT_MARKER_INDEX, .layout = "i" },
	{ ELEMENT_TEXT_INDEX, .layout = "i" },
	[40] = { ELEMENT_VIEW_INDEX, .layout = "i" },
	{ ELEMENT_DEPTH_CUE_INDEX, .layout = "i" },
	{ ELEMENT_COLOR_MAPPING_INDEX, .layout = "i" },
	{ ELEMENT_CLIPPING, "n", 0, 1 },
	{ ELEMENT_HIDES_SURFACES, "n", 0, 1 },
	{ ELEMENT_PICK_ID, .layout = "i" },
	{ ELEMENT_PATTERN_SIZE, .layout = "2f" },
	{ ELEMENT_PATTERN_FRAME, .layout = "9f" },
	{ ELEMENT_CURVE_APPROXIMATION, .layout = "i2f" },
	{ ELEMENT_SURFACE_APPROXIMATION, .layout = "i2f" },
	[50] = { ELEMENT_ISOLINES, .layout = "4i" },
	{ ELEMENT_TEXT_FONT, .layout = "i" },
	{ ELEMENT_TEXT_PRECISION, "n", 0, 2 },
	{ ELEMENT_TEXT_EXPANSION, .layout = "f" },
	{ ELEMENT_TEXT_SPACING, .layout = "f" },
	{ ELEMENT_TEXT_COLOR, .layout = COLOR },
	{ ELEMENT_TEXT_HEIGHT, .layout = "f" },
	{ ELEMENT_TEXT_UP, .layout = "2f" },
	{ ELEMENT_TEXT_PATH, "n", 0, 3 },
	{ ELEMENT_TEXT_ALIGNMENT, "2n", 0, 5 },
	[60] = { ELEMENT_ANNOTATION_HEIGHT, .layout = "f" },
	{ ELEMENT_ANNOTATION_UP, .layout = "2f" },
	{ ELEMENT_ANNOTATION_PATH, "n", 0, 3 },
	{ ELEMENT_ANNOTATION_ALIGNMENT, "2n", 0, 5 },
	{ ELEMENT_ANNOTATION_STYLE, .layout = "i" },
	{ ELEMENT_HIDDEN, "n", 0, 1 },
	{ ELEMENT_HOLD, .layout = "ab" },
	{ ELEMENT_METALLIC, .layout = "f" },
	{ ELEMENT_ROUGHNESS, .layout = "f" },
};

/* Steps through a layout. Start with `next` at its beginning, and the rest zeroed. */
struct members {
	const char *next;
	long repeats;
	char letter;
	size_t offset, size; /* In struct element. */
};

static bool next_member(struct members *members)
{
	if (members->repeats == 0) {
		char *end = NULL;

		if (!*members->next)
			return false;
		members->repeats = strtol(members->next, &end, 10);
		members->repeats = MAX(members->repeats, 1);
		members->letter = *end;
		members->next = end + 1;
	}
	members->repeats--;
	members->offset = members->size ? members->offset + members->size : ELEMENT_VALUE_OFFSET;
	members->size = members->letter == 'd' ? 8 : 4;
	return true;
}

uint32_t core_kind(enum element_type type)
{
	for (uint32_t i = 0; i < ARRAY_LENGTH(rows); i++) {
		if (rows[i].type == type)
			return KIND_FIRST_CORE + i;
	}
	return 0;
}

static const struct core_row *row_of(uint32_t kind)
{
	return kind - KIND_FIRST_CORE < ARRAY_LENGTH(rows) ? &rows[kind - KIND_FIRST_CORE] : NULL;
}

/* `bits` are as in the file. */
static bool check_member(const struct core_row *row, char letter, uint64_t bits,
			 struct error *error)
{
	int32_t integer = (int32_t)bits;

	if ((letter == 'f' && (bits >> 23 & 0xff) == 0xff) ||
	    (letter == 'd' && (bits >> 52 & 0x7ff) == 0x7ff))
		return FAIL(error, "a number is not finite");
	if ((letter == 'n' && (integer < row->low || integer > row->high)) ||
	    (letter == 'c' && integer < COLOR_INTRINSIC) || (letter == 'b' && bits > 1) ||
	    (letter == 'a' &&
	     (!row_of((uint32_t)bits) || !element_infos[row_of((uint32_t)bits)->type].is_aspect)))
		return FAIL(error, "the value %d is out of range", integer);
	return true;
}

bool core_write(byte_array *bytes, const struct element *element, struct error *error)
{
	const struct core_row *row = row_of(core_kind(element->type));

	if (!row)
		return FAIL(error, "archives have no form for this element");
	for (struct members member = { .next = row->layout }; next_member(&member);) {
		const char *at = (const char *)element + member.offset;
		uint32_t word;
		uint64_t bits;

		memcpy(&word, at, sizeof(word));
		if (member.letter == 'b')
			word = *(const bool *)at;
		else if (member.letter == 'a')
			word = core_kind(word);
		bits = word;
		if (member.letter == 'd') {
			memcpy(&bits, at, sizeof(bits));
			put_u64(bytes, bits);
		} else {
			put_u32(bytes, word);
		}
		if (!check_member(row, member.letter, bits, error))
			return false;
	}
	return true;
}

bool core_read(uint32_t kind, struct cursor *cursor, struct element *element, struct error *error)
{
	const struct core_row *row = row_of(kind);

	if (!row)
		return FAIL_AS_NEWER(error, "its kind, 0x%x, is unknown", kind);
	memset(element, 0, sizeof(*element));
	element->type = row->type;
	for (struct members member = { .next = row->layout }; next_member(&member);) {
		char *at = (char *)element + member.offset;
		uint64_t bits = member.letter == 'd' ? take_u64(cursor) : take_u32(cursor);
		uint32_t word = (uint32_t)bits;

		if (!cursor->overrun && !check_member(row, member.letter, bits, error))
			return false;
		if (member.letter == 'a' && !cursor->overrun)
			word = row_of(word)->type;
		if (member.letter == 'b')
			*(bool *)at = word;
		else
			memcpy(at, member.letter == 'd' ? (void *)&bits : &word, member.size);
	}
	return true;
}
