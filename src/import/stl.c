/* STL, as text or binary. Its normals are often wrong and never smooth, so they are not read. */
#include <inttypes.h>
#include <string.h>

#include "geom/weld.h"
#include "import/bulk.h"
#include "import/color.h"
#include "import/primitives.h"
#include "import/scalar.h"
#include "import/text.h"
#include "import/vertices.h"

#define COUNT_OFFSET 80
#define HEADER_SIZE 84
#define RECORD_SIZE 50
#define CORNERS_OFFSET 12
#define ATTRIBUTE_OFFSET 48
#define RECORDS_AT_ONCE 1024

/* An attribute is this bit and three channels of five bits. */
#define COLOR_FLAG 0x8000U
#define CHANNEL_MAX 31U

enum nesting {
	OUTSIDE,
	IN_SOLID,
	IN_FACET
};

struct stl {
	struct import *import;
	struct origin origin;
	struct welder welder;
	struct primitives triangles;

	ARRAY(struct vec3) points; /* Corners that are not yet welded. */
	ARRAY(struct vec3f) positions;

	const uint8_t *header;
	ARRAY(uint16_t) attributes; /* Of the triangles, as far as the last that is not 0. */

	enum nesting nesting;
	struct structure *part;
	ARRAY(struct vec3) facet;
};

static void weld_points(struct stl *stl)
{
	size_t count = stl->points.count;

	ARRAY_RESIZE(&stl->positions, count);
	origin_subtract(&stl->origin, stl->points.items, count, stl->positions.items);
	welder_add(&stl->welder, stl->positions.items, count,
		   ARRAY_EXTEND(&stl->triangles.corners, count));
	stl->points.count = 0;
}

static struct rgba8 unpack_color(unsigned attribute, bool red_is_low)
{
	double low = attribute & CHANNEL_MAX, high = attribute >> 10 & CHANNEL_MAX;
	const double rgb[3] = { red_is_low ? low : high, attribute >> 5 & CHANNEL_MAX,
				red_is_low ? high : low };

	return color_scaled(rgb, 255.0 / CHANNEL_MAX);
}

/* MeshLab writes Magics' header and channels, but flags every colour, as VisCAM does. */
static bool flags_vary(const struct stl *stl)
{
	ARRAY_FOR_EACH (attribute, &stl->attributes) {
		if (!(*attribute & COLOR_FLAG))
			return false;
	}
	return memcmp(stl->attributes.items, stl->attributes.items + 1,
		      (stl->attributes.count - 1) * sizeof(uint16_t)) != 0;
}

/*
 * VisCAM flags the triangles that have a colour. Magics has "COLOR=" and a colour in its header,
 * and flags those that have that one. NULL if no triangle has any.
 */
static struct rgba8 *decode_colors(struct stl *stl, size_t count)
{
	static const char marker[] = "COLOR=";
	const uint8_t *magics = memmem(stl->header, COUNT_OFFSET - 3, marker, strlen(marker));
	const uint8_t *rgb = magics ? magics + strlen(marker) : NULL;
	bool all_zero = stl->attributes.count == 0, any = false;

	if (all_zero && !rgb)
		return NULL;
	while (stl->attributes.count < count)
		ARRAY_PUSH(&stl->attributes, 0);

	struct rgba8 *colors = alloc_array(count, sizeof(*colors)), general = COLOR_ABSENT;
	unsigned own_flag = !rgb || all_zero || flags_vary(stl) ? COLOR_FLAG : 0;

	if (rgb && (rgb[0] | rgb[1] | rgb[2] | rgb[3]))
		general = (struct rgba8){ rgb[0], rgb[1], rgb[2], UINT8_MAX };
	for (size_t i = 0; i < count; i++) {
		unsigned attribute = stl->attributes.items[i];

		colors[i] = (attribute & COLOR_FLAG) == own_flag ? unpack_color(attribute, rgb)
								 : general;
		any |= colors[i].a > 0;
	}
	if (any)
		return colors;
	free(colors);
	return NULL;
}

static void end_solid(struct stl *stl)
{
	weld_points(stl);
	if (stl->triangles.corners.count == 0)
		return;

	struct mesh *mesh = primitives_take(&stl->triangles);

	mesh->positions = welder_finish(&stl->welder, &mesh->vertex_count);
	if (stl->header)
		mesh->facet_colors = decode_colors(stl, mesh->primitive_count);
	import_show(stl->import, stl->part, import_adopt(stl->import, mesh), NULL);
}

static void note_attributes(struct stl *stl, const uint8_t *records, size_t count)
{
	size_t before = primitives_count(&stl->triangles);

	for (size_t i = 0; i < count; i++) {
		const uint8_t *bytes = records + i * RECORD_SIZE + ATTRIBUTE_OFFSET;

		if (bytes[0] == 0 && bytes[1] == 0)
			continue;
		while (stl->attributes.count < before + i)
			ARRAY_PUSH(&stl->attributes, 0);
		ARRAY_PUSH(&stl->attributes, (uint16_t)(bytes[0] | bytes[1] << 8));
	}
}

static bool read_records(struct stl *stl, uint64_t offset, size_t count)
{
	struct import *import = stl->import;
	uint8_t bytes[RECORDS_AT_ONCE * RECORD_SIZE];

	if (!source_read(&import->source, offset, bytes, count * RECORD_SIZE, import->error))
		return false;
	ARRAY_RESIZE(&stl->points, 3 * count);
	for (size_t i = 0; i < 9; i++)
		scalars_read((struct scalars){ bytes + CORNERS_OFFSET + i * sizeof(float),
					       RECORD_SIZE, SCALAR_FLOAT32, false },
			     count, (double *)stl->points.items + i, 9);
	for (size_t i = 0; i < 3 * count; i++) {
		if (!is_position(stl->points.items[i]))
			return FAIL_AT_BYTE(&import->source,
					    offset + i / 3 * RECORD_SIZE + CORNERS_OFFSET +
						    i % 3 * sizeof(struct vec3f),
					    import->error, BAD_COORDINATE);
	}
	note_attributes(stl, bytes, count);
	weld_points(stl);
	return true;
}

static bool read_binary(struct stl *stl, const uint8_t *header, uint32_t count)
{
	struct import *import = stl->import;
	const struct source *source = &import->source;

	if (source->size < HEADER_SIZE)
		return FAIL_AT_BYTE(source, source->size, import->error,
				    "the file ends within the header of a binary STL");
	if (count > (source->size - HEADER_SIZE) / RECORD_SIZE)
		return FAIL_AT_BYTE(source, COUNT_OFFSET, import->error,
				    "the header counts %" PRIu32
				    " triangles, but the file has room for %" PRIu64
				    "; it is cut short, or is not STL",
				    count, (source->size - HEADER_SIZE) / RECORD_SIZE);
	if (count > MESH_MAX_COUNT)
		return FAIL_AT_BYTE(source, COUNT_OFFSET, import->error, TOO_MANY("triangles"));

	stl->header = header;
	BULK_RESERVE(&stl->triangles.corners, (size_t)3 * count);
	for (size_t done = 0; done < count; done += RECORDS_AT_ONCE) {
		if (!read_records(stl, HEADER_SIZE + (uint64_t)done * RECORD_SIZE,
				  MIN(RECORDS_AT_ONCE, count - done)) ||
		    !import_progress(import, (double)done / count))
			return false;
	}
	end_solid(stl);
	return true;
}

static bool read_outside(struct stl *stl, struct text *text, struct word keyword)
{
	if (!word_is(keyword, "solid")) {
		text->at = keyword.start;
		return TEXT_EXPECTED(text, "\"solid\", which starts an STL file");
	}

	char *name = word_copy(text_rest(text));

	stl->part = import_add_part(stl->import, stl->import->root, name);
	stl->nesting = IN_SOLID;
	free(name);
	return true;
}

static bool read_in_solid(struct stl *stl, struct text *text, struct word keyword)
{
	if (word_is(keyword, "facet")) {
		stl->nesting = IN_FACET;
	} else if (word_is(keyword, "endsolid") ||
		   (word_is(keyword, "end") && word_is(text_word(text), "solid"))) {
		end_solid(stl);
		stl->nesting = OUTSIDE;
	} else {
		text->at = keyword.start;
		return TEXT_EXPECTED(text, "\"facet\" or \"endsolid\"");
	}
	return true;
}

static bool read_in_facet(struct stl *stl, struct text *text, struct word keyword)
{
	if (word_is(keyword, "vertex"))
		return text_position(text, ARRAY_EXTEND(&stl->facet, 1)) &&
		       (!text_has_word(text) || TEXT_EXPECTED(text, "the end of the line"));
	if (word_is(keyword, "outer") || word_is(keyword, "endloop"))
		return true;
	if (!word_is(keyword, "endfacet")) {
		text->at = keyword.start;
		return TEXT_EXPECTED(text,
				     "\"outer loop\", \"vertex\", \"endloop\" or \"endfacet\"");
	}
	if (stl->facet.count != 3)
		return TEXT_FAIL(text, keyword.start, "the facet has %zu vertices, not 3",
				 stl->facet.count);
	if (stl->triangles.corners.count + stl->points.count >= (size_t)3 * MESH_MAX_COUNT)
		return TEXT_FAIL(text, keyword.start, TOO_MANY("triangles"));
	ARRAY_APPEND(&stl->points, stl->facet.items, 3);
	stl->facet.count = 0;
	stl->nesting = IN_SOLID;
	return true;
}

static bool consume_lines(void *context, struct text *text, int worker)
{
	static bool (*const readers[])(struct stl *, struct text *, struct word) = {
		[OUTSIDE] = read_outside,
		[IN_SOLID] = read_in_solid,
		[IN_FACET] = read_in_facet,
	};
	struct stl *stl = context;

	(void)worker;
	for (; text_next_line(text); text_skip_line(text)) {
		if (!readers[stl->nesting](stl, text, text_word(text)))
			return false;
	}
	weld_points(stl);
	return true;
}

static bool read_text(struct stl *stl)
{
	struct import *import = stl->import;

	if (!text_read(import, &import->source, 0,
		       &(struct text_reader){ .consume = consume_lines, .context = stl }))
		return false;
	return stl->nesting == OUTSIDE ||
	       FAIL_AT_LINE(&import->source, import->source.size, import->error,
			    "the file ends before \"endsolid\"");
}

/* Binary files may start with "solid" too, but their count and their numbers have zero bytes. */
static bool is_text(const uint8_t *start, size_t size, bool count_fits)
{
	bool utf16 = memcmp(start, "\xff\xfes\0", 4) == 0 || memcmp(start, "\xfe\xff\0s", 4) == 0;

	return !count_fits && (utf16 || !memchr(start, 0, size));
}

bool read_stl(struct import *import)
{
	struct stl stl = { .import = import,
			   .triangles.kind = MESH_TRIANGLES,
			   .part = import->root };
	uint8_t start[512] = { 0 };
	size_t size = (size_t)MIN(sizeof(start), import->source.size);

	if (!source_read(&import->source, 0, start, size, import->error))
		return false;

	uint32_t count = little_uint32(start + COUNT_OFFSET), unused;
	bool count_fits = HEADER_SIZE + (uint64_t)count * RECORD_SIZE == import->source.size;
	bool ok = is_text(start, size, count_fits) ? read_text(&stl)
						   : read_binary(&stl, start, count);

	import_set_origin(import->root, stl.origin.at);
	free(welder_finish(&stl.welder, &unused));
	primitives_finish(&stl.triangles);
	ARRAY_FINISH(&stl.points);
	ARRAY_FINISH(&stl.positions);
	ARRAY_FINISH(&stl.facet);
	ARRAY_FINISH(&stl.attributes);
	return ok;
}
