#include "import/obj/block.h"

#include "import/color.h"
#include "import/vertices.h"

static void reset_references(struct obj_references *references)
{
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++) {
		struct primitives *primitives = &references->primitives[kind];

		primitives->kind = kind;
		primitives->corners.count = primitives->flags.count = 0;
	}
	references->highest = references->before_block = (struct obj_reach){ 0 };
	references->any_relative = false;
}

static void finish_references(struct obj_references *references)
{
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++)
		primitives_finish(&references->primitives[kind]);
	ARRAY_FINISH(&references->line);
}

void obj_block_finish(struct obj_block *block)
{
	ARRAY_FINISH(&block->positions);
	ARRAY_FINISH(&block->colors);
	ARRAY_FINISH(&block->normals);
	ARRAY_FINISH(&block->uvs);
	finish_references(&block->to_uvs);
	finish_references(&block->to_positions);
	finish_references(&block->to_normals);
	ARRAY_FINISH(&block->runs);
}

/* After the position come a weight, which only curves use, or a colour, perhaps with alpha. */
static bool parse_vertex(struct obj_block *block, struct text *text)
{
	double extras[4];
	size_t count = 0;

	if (!text_position(text, ARRAY_EXTEND(&block->positions, 1)))
		return false;
	while (count < ARRAY_LENGTH(extras) && text_has_word(text)) {
		if (!text_number(text, &extras[count++]))
			return false;
	}
	if (count == 2)
		return TEXT_EXPECTED(text, "the third number of a colour");
	if (count >= 3) {
		while (block->colors.count + 1 < block->positions.count)
			ARRAY_PUSH(&block->colors, COLOR_ABSENT);
		ARRAY_PUSH(&block->colors, color_guess(extras));
	}
	return true;
}

static bool parse_normal(struct obj_block *block, struct text *text)
{
	struct vec3 normal;

	if (!text_number(text, &normal.x) || !text_number(text, &normal.y) ||
	    !text_number(text, &normal.z))
		return false;
	ARRAY_PUSH(&block->normals, vec3_narrow(normal));
	return true;
}

/* Exporters write all kinds of NaN for places that nothing uses, so none is an error. */
static void parse_uv(struct obj_block *block, struct text *text)
{
	double place[2] = { 0, 0 };

	for (size_t i = 0; text_has_word(text); i++) {
		const char *end = i < 2 ? decimal_parse(text->at, &place[i]) : NULL;

		text->at = end ? end : text->at;
		if (!ends_word(text->at))
			text_word(text);
	}
	ARRAY_PUSH(&block->uvs, uv_from_upward(place[0], place[1]));
}

static void pad_uvs(struct obj_references *uvs, size_t count)
{
	while (uvs->line.count < count)
		ARRAY_PUSH(&uvs->line, NO_UV);
}

/* `known` is how many such things the block has had. False if no file could have the index. */
static inline bool add_reference(struct obj_references *references, int64_t index, size_t known,
				 uint64_t offset)
{
	if (index == 0 || index > MESH_MAX_COUNT || index < -(int64_t)MESH_MAX_COUNT)
		return false;
	if (index > 0) {
		if (index > references->highest.distance)
			references->highest = (struct obj_reach){ index, offset };
		ARRAY_PUSH(&references->line, (uint32_t)(index - 1));
		return true;
	}
	index += (int64_t)known;
	if (-index > references->before_block.distance)
		references->before_block = (struct obj_reach){ -index, offset };
	references->any_relative = true;
	ARRAY_PUSH(&references->line, (uint32_t)(OBJ_RELATIVE + index));
	return true;
}

/* POSITION, POSITION/TEXTURE, POSITION//NORMAL or POSITION/TEXTURE/NORMAL. */
static inline bool parse_corner(struct obj_block *block, struct text *text)
{
	uint64_t offset = text_offset(text, text->at);
	int64_t position, texture = 0, normal = 0;
	const char *at = decimal_parse_integer(text->at, &position);

	if (at && *at == '/' && *++at != '/' && !ends_word(at))
		at = decimal_parse_integer(at, &texture);
	if (at && *at == '/' && !ends_word(++at))
		at = decimal_parse_integer(at, &normal);
	if (!at || !ends_word(at))
		return TEXT_EXPECTED(text, "a vertex's index");

	if (texture != 0) {
		pad_uvs(&block->to_uvs, block->to_positions.line.count);
		add_reference(&block->to_uvs, texture, block->uvs.count, offset);
	}
	if (normal == 0)
		ARRAY_PUSH(&block->to_normals.line, NO_NORMAL);
	if (!add_reference(&block->to_positions, position, block->positions.count, offset) ||
	    (normal != 0 &&
	     !add_reference(&block->to_normals, normal, block->normals.count, offset)))
		return TEXT_FAIL(text, text->at, "an index is out of range%s",
				 position == 0 ? ": they count from 1" : "");
	text->at = at;
	return true;
}

static struct obj_run *current_run(struct obj_block *block, enum mesh_kind kind, bool mapped)
{
	struct obj_run *last =
		block->runs.count > 0 ? &block->runs.items[block->runs.count - 1] : NULL;

	if (last && last->statement == (enum obj_statement)kind && last->mapped == mapped)
		return last;
	last = ARRAY_EXTEND(&block->runs, 1);
	*last = (struct obj_run){
		.statement = (enum obj_statement)kind,
		.first = primitives_count(&block->to_positions.primitives[kind]),
		.mapped = mapped,
		.first_mapped = primitives_count(&block->to_uvs.primitives[kind]),
	};
	return last;
}

static bool parse_primitive(struct obj_block *block, struct text *text, enum mesh_kind kind)
{
	struct obj_references *positions = &block->to_positions, *normals = &block->to_normals;

	positions->line.count = normals->line.count = block->to_uvs.line.count = 0;
	while (text_has_word(text)) {
		if (!parse_corner(block, text))
			return false;
	}

	size_t count = positions->line.count;

	/* Some programs write collapsed faces, but an unfinished last line means a cut file. */
	if (count < kind)
		return text->at < text->end || TEXT_EXPECTED(text, "a vertex's index");

	bool mapped = kind == MESH_TRIANGLES && block->to_uvs.line.count > 0;

	current_run(block, kind, mapped)->count += count + 1 - kind;
	if (mapped) {
		pad_uvs(&block->to_uvs, count);
		primitives_add(&block->to_uvs.primitives[kind], block->to_uvs.line.items, count);
	}
	primitives_add(&positions->primitives[kind], positions->line.items, count);
	primitives_add(&normals->primitives[kind], normals->line.items, count);
	return true;
}

/* Anything else in a keyword's place may be a damaged vertex, whose loss shifts every index. */
static bool could_be_keyword(struct word word)
{
	return word_is(word, "curv2") ||
	       strspn(word.start, "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ") ==
		       word.length;
}

static bool parse_other(struct obj_block *block, struct text *text, struct word keyword)
{
	static const char *const keywords[] = {
		[OBJ_OBJECT] = "o",    [OBJ_GROUP] = "g",	 [OBJ_MATERIAL] = "usemtl",
		[OBJ_SMOOTHING] = "s", [OBJ_LIBRARY] = "mtllib",
	};

	for (enum obj_statement statement = OBJ_OBJECT; statement <= OBJ_LIBRARY; statement++) {
		if (word_is(keyword, keywords[statement])) {
			ARRAY_PUSH(&block->runs,
				   (struct obj_run){ .statement = statement,
						     .name = statement == OBJ_SMOOTHING
								     ? text_word(text)
								     : text_rest(text) });
			return true;
		}
	}
	if (!could_be_keyword(keyword)) {
		text->at = keyword.start;
		return TEXT_EXPECTED(text, "an OBJ keyword such as \"v\" or \"f\"");
	}
	while (text_word(text).length > 0)
		continue;
	return true;
}

static bool parse_statement(struct obj_block *block, struct text *text)
{
	struct word keyword = text_word(text);

	if (word_is(keyword, "v"))
		return parse_vertex(block, text);
	if (word_is(keyword, "f"))
		return parse_primitive(block, text, MESH_TRIANGLES);
	if (word_is(keyword, "vn"))
		return parse_normal(block, text);
	if (word_is(keyword, "vt")) {
		parse_uv(block, text);
		return true;
	}
	if (word_is(keyword, "l"))
		return parse_primitive(block, text, MESH_LINES);
	if (word_is(keyword, "p"))
		return parse_primitive(block, text, MESH_POINTS);
	return parse_other(block, text, keyword);
}

bool obj_block_parse(struct obj_block *block, struct text *text)
{
	block->positions.count = block->colors.count = block->normals.count = 0;
	block->uvs.count = block->runs.count = 0;
	reset_references(&block->to_uvs);
	reset_references(&block->to_positions);
	reset_references(&block->to_normals);
	for (; text_next_line(text); text_skip_line(text)) {
		if (!parse_statement(block, text))
			return false;
	}
	return true;
}
