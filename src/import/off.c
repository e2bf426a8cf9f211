/* Geomview's Object File Format: a keyword, the counts, then a line for each vertex and face. */
#include <ctype.h>

#include "import/color.h"
#include "import/figure.h"
#include "import/rows.h"

struct off {
	bool has_texture, has_normals, has_counts;
	size_t vertex_count, face_count, vertices_read, faces_read;
	struct figure figure;
	ARRAY(struct vec3) points; /* Of this block. */
	ARRAY(uint32_t) corners;
};

static bool skip_prefix(struct text *text, const char *prefix)
{
	size_t length = strlen(prefix);
	bool found = word_is((struct word){ text->at, length }, prefix);

	text->at += found ? length : 0;
	return found;
}

/* It is optional. Some writers leave no space between it and the counts. */
static bool read_keyword(struct off *off, struct text *text)
{
	if (!text_next_line(text) || (isdigit((unsigned char)*text->at) && text->at[1] != 'O'))
		return true;

	const char *start = text->at;

	off->has_texture = skip_prefix(text, "st");
	off->has_normals = skip_prefix(text, "n");
	skip_prefix(text, "c");
	off->has_normals |= skip_prefix(text, "n");
	if (!skip_prefix(text, "off") || strncmp(start, "nOFF", 4) == 0) {
		text->at = start;
		return TEXT_EXPECTED(text, "\"OFF\" in three dimensions, or COFF, NOFF or STOFF");
	}
	if (text_has_word(text) && skip_prefix(text, "binary"))
		return TEXT_FAIL(text, start, "binary OFF is not supported");
	return true;
}

static bool take_counts(struct off *off, const struct row *row)
{
	for (size_t i = 0; i < 2; i++) {
		if (i >= row->count || !is_index(row->values[i], MESH_MAX_COUNT + 1))
			return row_expected(row, i, "a count of at most 250 million");
	}
	off->vertex_count = (size_t)row->values[0];
	off->face_count = (size_t)row->values[1];
	off->has_counts = true;
	return true;
}

static bool take_vertex(struct off *off, const struct row *row)
{
	struct vertices *vertices = &off->figure.vertices;
	const double *values = row->values;
	size_t color_at = off->has_normals ? 6 : 3;

	if (!row_position(row, (size_t[]){ 0, 1, 2 }, ARRAY_EXTEND(&off->points, 1)))
		return false;
	if (row->count < color_at)
		return row_expected(row, row->count, "a normal");
	if (off->has_normals)
		ARRAY_PUSH(&vertices->normals,
			   vec3_narrow((struct vec3){ values[3], values[4], values[5] }));
	if (row->count >= color_at + 3 + (off->has_texture ? 2 : 0)) {
		while (vertices->colors.count < off->vertices_read)
			ARRAY_PUSH(&vertices->colors, COLOR_ABSENT);
		ARRAY_PUSH(&vertices->colors, color_guess(&values[color_at]));
	} else if (vertices->colors.count > 0) {
		ARRAY_PUSH(&vertices->colors, COLOR_ABSENT);
	}
	off->vertices_read++;
	return true;
}

static bool take_face(struct off *off, const struct row *row)
{
	if (!is_index(row->values[0], UINT32_MAX))
		return row_expected(row, 0, "the number of a face's corners");

	size_t count = (size_t)row->values[0];
	enum mesh_kind kind = (enum mesh_kind)CLAMP(count, MESH_POINTS, MESH_TRIANGLES);
	struct primitives *primitives = &off->figure.primitives[kind];
	size_t before = primitives->corners.count;

	off->corners.count = 0;
	for (size_t i = 1; i <= count; i++) {
		if (i >= row->count || !is_index(row->values[i], off->vertex_count))
			return row_expected(row, i, "the number of a vertex that the file has");
		ARRAY_PUSH(&off->corners, (uint32_t)row->values[i]);
	}
	primitives_add(primitives, off->corners.items, count);
	if (row->count > count + 3)
		figure_color(&off->figure, kind, before / kind,
			     color_guess(&row->values[count + 1]));
	off->faces_read++;
	return true;
}

/* Some writers list edges after the faces. */
static bool take_row(void *context, const struct row *row)
{
	struct off *off = context;

	if (!off->has_counts)
		return take_counts(off, row);
	if (off->vertices_read < off->vertex_count)
		return take_vertex(off, row);
	return off->faces_read == off->face_count || take_face(off, row);
}

static void flush_points(void *context)
{
	struct off *off = context;

	vertices_add_positions(&off->figure.vertices, off->points.items, off->points.count);
	off->points.count = 0;
}

static bool show(struct off *off, struct import *import)
{
	struct figure *figure = &off->figure;

	if (off->vertices_read < off->vertex_count || off->faces_read < off->face_count)
		return FAIL_AT_LINE(&import->source, import->source.size, import->error,
				    "the file ends after %zu of %zu vertices and %zu of %zu faces",
				    off->vertices_read, off->vertex_count, off->faces_read,
				    off->face_count);
	colors_settle(figure->vertices.colors.items, figure->vertices.colors.count);
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++)
		colors_settle(figure->primitives[kind].colors.items,
			      figure->primitives[kind].colors.count);
	return figure_show(figure, import);
}

bool read_off(struct import *import)
{
	struct off off = { 0 };
	struct text text = { .source = &import->source, .error = import->error };
	struct row_reader reader = { .take = take_row, .flush = flush_points, .context = &off };

	figure_init(&off.figure);

	bool ok = text_load(&text, 0) && read_keyword(&off, &text) &&
		  rows_read(import, text_offset(&text, text.at), &reader) && show(&off, import);

	text_finish(&text);
	figure_finish(&off.figure);
	ARRAY_FINISH(&off.points);
	ARRAY_FINISH(&off.corners);
	return ok;
}
