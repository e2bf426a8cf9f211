#include "render/attributes.h"

/* The locations in scene.vert. Those before these are enum array_kind. */
enum {
	INPUT_SEGMENT_END = 5,	      /* Plus the kind, up to ARRAY_COLORS. */
	INPUT_MODELLING_POSITION = 5, /* Only for a pattern. */
	INPUT_TANGENT = 4, /* Only for a surface with no pattern, which has no use for facings. */
	INPUT_RUN = 8,
	INPUT_MATRIX = 9,
	INPUT_FOR_NORMALS = 13,
	INPUT_COUNT = 16,
};

const struct instance unmoved_instance = {
	{ { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } },
	.for_normals = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
};

struct layout {
	GLint components;
	GLenum type;
	size_t stride;
	GLuint divisor;
};

static void stream(GLuint input, struct location from, size_t skip, struct layout layout)
{
	from.offset += skip;
	glBindBuffer(GL_ARRAY_BUFFER, from.buffer);
	glVertexAttribPointer(input, layout.components, layout.type, layout.type != GL_FLOAT,
			      (GLsizei)layout.stride, location_pointer(from));
	glVertexAttribDivisor(input, layout.divisor);
	glEnableVertexAttribArray(input);
}

static void fix_color(struct vec3f color)
{
	glVertexAttrib3f(ARRAY_COLORS, color.x, color.y, color.z);
	glVertexAttrib3f(INPUT_SEGMENT_END + ARRAY_COLORS, color.x, color.y, color.z);
}

static bool reads_uvs(const struct pass *pass, unsigned set)
{
	for (unsigned role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		if (pass->coating.textures[role] && pass->coating.textures[role]->uv_set == set)
			return true;
	}
	return false;
}

static bool reads(const struct pass *pass, enum array_kind kind)
{
	if (kind == ARRAY_COLORS)
		return pass->color_source == COLOR_FROM_MESH;
	if (kind == ARRAY_NORMALS)
		return pass->variant.method != METHOD_UNLIT && !pass->variant.faceted;
	if (kind == ARRAY_TANGENTS)
		return pass->variant.tangents;
	if (kind >= ARRAY_FIRST_UVS && kind < ARRAY_INDICES)
		return reads_uvs(pass, kind - ARRAY_FIRST_UVS);
	return pass->item->geometry.arrays[kind] != NULL;
}

void attributes_upload(const struct pass *pass, struct stock *stock)
{
	for (unsigned kind = 0; kind < ARRAY_KIND_COUNT; kind++) {
		if (reads(pass, kind))
			stock_locate(stock, pass->item, kind);
	}
}

static void stream_mapping(const struct pass *pass, struct stock *stock)
{
	/* The last takes the place of the centres, which only flat shading needs. */
	static const GLuint inputs[TEXTURE_ROLE_COUNT] = { 5, 6, 7, 8, ARRAY_CENTERS };

	for (unsigned role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		const struct texture *texture = pass->coating.textures[role];

		if (texture)
			stream(inputs[role],
			       stock_locate(stock, pass->item, ARRAY_FIRST_UVS + texture->uv_set),
			       0, (struct layout){ 2, GL_FLOAT, sizeof(struct uv), 0 });
	}
	if (pass->variant.tangents)
		stream(INPUT_TANGENT, stock_locate(stock, pass->item, ARRAY_TANGENTS), 0,
		       (struct layout){ 4, GL_FLOAT, sizeof(struct tangent), 0 });
}

void attributes_stream_geometry(const struct pass *pass, struct stock *stock)
{
	bool ribbon = pass->variant.shape == SHAPE_RIBBON;

	attributes_clear();
	for (unsigned kind = 0; kind < ARRAY_TANGENTS; kind++) {
		if (!reads(pass, kind))
			continue;

		struct location from = stock_locate(stock, pass->item, kind);
		size_t size = array_item_size(kind);
		struct layout layout = {
			.components = kind == ARRAY_COLORS ? 4 : 3,
			.type = kind == ARRAY_COLORS ? GL_UNSIGNED_BYTE : GL_FLOAT,
			.stride = ribbon ? 2 * size : size,
			.divisor = ribbon || pass->variant.shape == SHAPE_SPRITE,
		};

		stream(kind, from, 0, layout);
		if (ribbon && kind <= ARRAY_COLORS)
			stream(INPUT_SEGMENT_END + kind, from, size, layout);
		if (pass->variant.patterned && kind == ARRAY_POSITIONS)
			stream(INPUT_MODELLING_POSITION, from, 0, layout);
	}
	stream_mapping(pass, stock);
	if (pass->color_source == COLOR_FROM_PASS)
		fix_color((struct vec3f){ pass->color.r, pass->color.g, pass->color.b });
	glVertexAttrib1f(INPUT_RUN, 0);
}

void attributes_stream_instances(const struct pass *pass, struct location first)
{
	const struct layout four = { 4, GL_FLOAT, sizeof(struct instance), 1 };
	const struct layout three = { 3, GL_FLOAT, sizeof(struct instance), 1 };

	for (GLuint i = 0; i < 4; i++)
		stream(INPUT_MATRIX + i, first,
		       offsetof(struct instance, matrix) + sizeof(float[4]) * i, four);
	for (GLuint i = 0; i < 3; i++)
		stream(INPUT_FOR_NORMALS + i, first,
		       offsetof(struct instance, for_normals) + sizeof(float[3]) * i, three);
	if (pass->color_source == COLOR_FROM_INSTANCE)
		stream(ARRAY_COLORS, first, offsetof(struct instance, color), three);
}

void attributes_fix_color(const struct pass *pass, const struct instance *instance)
{
	if (pass->color_source == COLOR_FROM_INSTANCE)
		fix_color(instance->color);
}

void attributes_fix_instance(const struct pass *pass, const struct instance *instance)
{
	for (GLuint i = 0; i < 4; i++)
		glVertexAttrib4fv(INPUT_MATRIX + i, instance->matrix[i]);
	for (GLuint i = 0; i < 3; i++)
		glVertexAttrib3fv(INPUT_FOR_NORMALS + i, instance->for_normals[i]);
	attributes_fix_color(pass, instance);
}

void attributes_stream_runs(const float *runs)
{
	stream(INPUT_RUN, (struct location){ 0, (uintptr_t)runs }, 0,
	       (struct layout){ 1, GL_FLOAT, sizeof(*runs), 1 });
}

void attributes_stream_lot(const struct lot *lot)
{
	static const size_t offsets[] = {
		[ARRAY_POSITIONS] = offsetof(struct lot_vertex, position),
		[ARRAY_NORMALS] = offsetof(struct lot_vertex, normal),
		[ARRAY_COLORS] = offsetof(struct lot_vertex, color),
		[ARRAY_CENTERS] = offsetof(struct lot_vertex, center),
		[ARRAY_FACINGS] = offsetof(struct lot_vertex, facing),
		[INPUT_MODELLING_POSITION] = offsetof(struct lot_vertex, modelling_position),
	};
	bool ribbon = lot->pass->variant.shape == SHAPE_RIBBON;
	struct location from = { 0, (uintptr_t)lot->vertices.items };
	struct layout layout = { 3, GL_FLOAT, ribbon ? 2 * lot->stride : lot->stride,
				 ribbon || lot->pass->variant.shape == SHAPE_SPRITE };

	attributes_clear();
	attributes_fix_instance(lot->pass, &unmoved_instance);
	for (GLuint input = 0; input < ARRAY_LENGTH(offsets); input++) {
		if (offsets[input] < lot->stride)
			stream(input, from, offsets[input], layout);
	}
	if (!ribbon)
		return;
	for (GLuint kind = 0; kind <= ARRAY_COLORS; kind++) {
		if (offsets[kind] < lot->stride)
			stream(INPUT_SEGMENT_END + kind, from, lot->stride + offsets[kind], layout);
	}
	layout.components = 1;
	stream(INPUT_RUN, from, offsetof(struct lot_vertex, run), layout);
}

void attributes_clear(void)
{
	for (GLuint input = 0; input < INPUT_COUNT; input++)
		glDisableVertexAttribArray(input);
}
