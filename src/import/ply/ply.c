/* PLY. Records of either encoding are decoded into a batch of doubles, and stored from there. */
#include <inttypes.h>

#include "import/color.h"
#include "import/ply/header.h"
#include "import/ply/skin.h"
#include "import/primitives.h"
#include "import/vertices.h"

/* Few enough records to stay in the first-level cache. */
#define BATCH_SIZE 128

struct ply_record {
	double values[PLY_CORNERS];
	size_t corner_count, uv_count; /* The lengths of its lists. */
	uint64_t offset;
};

struct ply {
	struct import *import;
	struct ply_header header;
	const struct ply_element *element; /* NULL after the last. */
	uint64_t records_left;

	struct ply_record batch[BATCH_SIZE];
	size_t batch_count;
	ARRAY(double) batch_corners, batch_uvs;
	ARRAY(uint32_t) polygon;

	ARRAY(uint8_t) window; /* The part of a binary file that is in memory. */
	uint64_t window_offset, offset;

	struct vertices vertices;
	struct primitives faces, edges;
	struct ply_skin skin;
};

static void blame(const struct ply *ply, uint64_t offset, struct error *error)
{
	if (ply->header.encoding == PLY_TEXT)
		source_blame_line(&ply->import->source, offset, error);
	else
		source_blame_byte(&ply->import->source, offset, error);
}

#define PLY_FAIL(ply, offset, error, ...) \
	(error_set(error, __VA_ARGS__), blame(ply, offset, error), false)

static struct vec3 record_vector(const struct ply_record *record, enum ply_role first)
{
	const double *values = &record->values[first];

	return (struct vec3){ values[0], values[1], values[2] };
}

static inline struct rgba8 record_color(const struct ply *ply, const struct ply_record *record)
{
	enum scalar_type type = ply->element->color_type;
	const double *rgb = &record->values[PLY_RED];

	if (type == SCALAR_UINT8 && ply->header.encoding != PLY_TEXT)
		return (struct rgba8){ (uint8_t)rgb[0], (uint8_t)rgb[1], (uint8_t)rgb[2],
				       UINT8_MAX };
	if (scalar_is_real(type))
		return color_guess(rgb);
	return color_scaled(rgb, type == SCALAR_UINT16 ? 255.0 / UINT16_MAX : 1);
}

static bool store_vertices(struct ply *ply, struct error *error)
{
	struct vertices *vertices = &ply->vertices;
	struct vec3 points[BATCH_SIZE];
	size_t count = ply->batch_count;

	for (size_t i = 0; i < count; i++) {
		points[i] = record_vector(&ply->batch[i], PLY_X);
		if (!is_position(points[i]))
			return PLY_FAIL(ply, ply->batch[i].offset, error, BAD_COORDINATE);
	}
	vertices_add_positions(vertices, points, count);

	if (ply_has(ply->element, PLY_NORMAL_X, 3)) {
		struct vec3f *normals = ARRAY_EXTEND(&vertices->normals, count);

		for (size_t i = 0; i < count; i++)
			normals[i] = vec3_narrow(record_vector(&ply->batch[i], PLY_NORMAL_X));
	}
	for (size_t i = 0; ply->skin.worn && ply_has(ply->element, PLY_U, 2) && i < count; i++)
		ARRAY_PUSH(&ply->skin.vertex_uvs, uv_from_upward(ply->batch[i].values[PLY_U],
								 ply->batch[i].values[PLY_V]));
	if (ply_has(ply->element, PLY_RED, 3)) {
		struct rgba8 *colors = ARRAY_EXTEND(&vertices->colors, count);

		for (size_t i = 0; i < count; i++)
			colors[i] = record_color(ply, &ply->batch[i]);
	}
	return true;
}

static inline bool to_indices(const struct ply *ply, const struct ply_record *record,
			      const double *values, size_t count, uint32_t *indices,
			      struct error *error)
{
	double limit = (double)ply->header.vertex_count;

	for (size_t i = 0; i < count; i++) {
		if (!(values[i] >= 0 && values[i] < limit) || (uint32_t)values[i] != values[i])
			return PLY_FAIL(ply, record->offset, error,
					"vertex index %.15g is out of range: there are %" PRIu64
					" vertices",
					values[i], ply->header.vertex_count);
		indices[i] = (uint32_t)values[i];
	}
	return true;
}

static bool store_strips(struct ply *ply, const struct ply_record *record, const double *corners,
			 struct error *error)
{
	ARRAY_RESIZE(&ply->polygon, record->corner_count);
	for (size_t first = 0, end; first < record->corner_count; first = end + 1) {
		for (end = first; end < record->corner_count && corners[end] != -1;)
			end++;
		if (!to_indices(ply, record, &corners[first], end - first, ply->polygon.items,
				error))
			return false;
		primitives_add_strip(&ply->faces, ply->polygon.items, end - first);
	}
	return true;
}

static inline bool store_primitive(struct ply *ply, const struct ply_record *record,
				   const double *corners, struct error *error)
{
	size_t count = record->corner_count;

	if (ply->element->kind == PLY_EDGES)
		return to_indices(ply, record, &record->values[PLY_VERTEX_1], 2,
				  ARRAY_EXTEND(&ply->edges.corners, 2), error);
	if (ply->element->kind == PLY_STRIPS)
		return store_strips(ply, record, corners, error);
	if (count == 3)
		return to_indices(ply, record, corners, 3, ARRAY_EXTEND(&ply->faces.corners, 3),
				  error);

	ARRAY_RESIZE(&ply->polygon, count);
	if (!to_indices(ply, record, corners, count, ply->polygon.items, error))
		return false;
	primitives_add(&ply->faces, ply->polygon.items, count);
	return true;
}

static void color_rest(struct primitives *primitives, struct rgba8 color)
{
	for (size_t count = primitives_count(primitives); primitives->colors.count < count;)
		ARRAY_PUSH(&primitives->colors, color);
}

static void store_skin(struct ply *ply, const struct ply_record *record, const double *uvs)
{
	bool fits = ply->element->kind == PLY_FACES && record->uv_count == 2 * record->corner_count;
	bool numbered = ply_has(ply->element, PLY_TEXTURE_NUMBER, 1);

	ply_skin_add_face(&ply->skin, primitives_count(&ply->faces), uvs,
			  fits ? record->corner_count : 0,
			  numbered ? record->values[PLY_TEXTURE_NUMBER] : 0);
}

static bool store_primitives(struct ply *ply, struct error *error)
{
	struct primitives *primitives = ply->element->kind == PLY_EDGES ? &ply->edges : &ply->faces;
	const double *corners = ply->batch_corners.items, *uvs = ply->batch_uvs.items;
	bool colored = ply_has(ply->element, PLY_RED, 3);

	if (colored)
		color_rest(primitives, COLOR_ABSENT);
	for (size_t i = 0; i < ply->batch_count; corners += ply->batch[i++].corner_count) {
		if (!store_primitive(ply, &ply->batch[i], corners, error))
			return false;
		if (colored)
			color_rest(primitives, record_color(ply, &ply->batch[i]));
		if (ply->skin.worn)
			store_skin(ply, &ply->batch[i], uvs);
		uvs += ply->batch[i].uv_count;
	}
	return primitives_count(primitives) <= MESH_MAX_COUNT ||
	       PLY_FAIL(ply, ply->batch[0].offset, error, TOO_MANY("triangles or edges"));
}

/* Moves to the first element from `next` on that has any records. */
static void start_element(struct ply *ply, size_t next)
{
	while (next < ply->header.elements.count && ply->header.elements.items[next].count == 0)
		next++;
	ply->element = next < ply->header.elements.count ? &ply->header.elements.items[next] : NULL;
	ply->records_left = ply->element ? ply->element->count : 0;
}

/* Counts records that have been decoded, and stores the batch if it is full or the last. */
static bool accept_records(struct ply *ply, size_t count, struct error *error)
{
	enum ply_kind kind = ply->element->kind;

	ply->batch_count += count;
	ply->records_left -= count;
	if (ply->batch_count < BATCH_SIZE && ply->records_left > 0)
		return true;
	if (kind != PLY_OTHER &&
	    !(kind == PLY_VERTICES ? store_vertices(ply, error) : store_primitives(ply, error)))
		return false;
	ply->batch_count = ply->batch_corners.count = ply->batch_uvs.count = 0;
	if (ply->records_left == 0)
		start_element(ply, (size_t)(ply->element - ply->header.elements.items) + 1);
	return true;
}

static bool check_length(const struct ply *ply, double length, uint64_t offset, struct error *error)
{
	if (length >= 0 && length <= MESH_MAX_COUNT && (uint32_t)length == length)
		return true;
	return PLY_FAIL(ply, offset, error, "a list cannot have %.15g items", length);
}

static bool decode_line(struct ply *ply, struct text *text, struct ply_record *record)
{
	record->offset = text_offset(text, text->at);
	record->corner_count = record->uv_count = 0;
	ARRAY_FOR_EACH (property, &ply->element->properties) {
		double value, item;

		if (!text_number(text, &value))
			return false;
		if (property->role < PLY_CORNERS)
			record->values[property->role] = value;
		if (!property->is_list)
			continue;
		if (!check_length(ply, value, record->offset, text->error))
			return false;
		for (size_t i = 0; i < (size_t)value; i++) {
			if (!text_number(text, &item))
				return false;
			if (property->role == PLY_CORNERS) {
				ARRAY_PUSH(&ply->batch_corners, item);
				record->corner_count++;
			} else if (property->role == PLY_CORNER_UVS) {
				ARRAY_PUSH(&ply->batch_uvs, item);
				record->uv_count++;
			}
		}
	}
	return !text_has_word(text) ||
	       TEXT_EXPECTED(text, "no more numbers than the header declares");
}

static bool consume_lines(void *context, struct text *text, int worker)
{
	struct ply *ply = context;

	(void)worker;
	while (text_next_line(text)) {
		if (!ply->element)
			return TEXT_EXPECTED(text, "no more records than the header declares");
		if (!decode_line(ply, text, &ply->batch[ply->batch_count]) ||
		    !accept_records(ply, 1, text->error))
			return false;
	}
	return true;
}

static bool fail_as_short(const struct ply *ply)
{
	return PLY_FAIL(ply, ply->import->source.size, ply->import->error,
			"the file ends after %" PRIu64 " of an element's %" PRIu64 " records",
			ply->element->count - ply->records_left, ply->element->count);
}

static bool read_text(struct ply *ply)
{
	return text_read(ply->import, &ply->import->source, ply->header.size,
			 &(struct text_reader){ .consume = consume_lines, .context = ply }) &&
	       (!ply->element || fail_as_short(ply));
}

/* Brings at least `size` bytes from ply->offset on into the window. */
static bool fetch(struct ply *ply, uint64_t size)
{
	struct import *import = ply->import;
	uint64_t left = import->source.size - ply->offset;

	if (ply->offset + size <= ply->window_offset + ply->window.count)
		return true;
	if (size > left)
		return fail_as_short(ply);
	ARRAY_RESIZE(&ply->window, (size_t)MIN(MAX(2 * size, SOURCE_BLOCK_SIZE), left));
	ply->window_offset = ply->offset;
	return source_read(&import->source, ply->offset, ply->window.items, ply->window.count,
			   import->error) &&
	       import_progress(import, (double)ply->offset / (double)import->source.size);
}

/* One number of the record at ply->offset, and the same of those after it if they are alike. */
static struct scalars column(const struct ply *ply, size_t within, enum scalar_type type,
			     size_t record_size)
{
	return (struct scalars){ ply->window.items + (ply->offset - ply->window_offset) + within,
				 record_size, type, ply->header.encoding == PLY_BIG_ENDIAN };
}

/* Records whose lists have the same lengths can be decoded together, a column at a time. */
struct layout {
	size_t size;
	size_t starts[PLY_MAX_PROPERTIES], lengths[PLY_MAX_PROPERTIES];
};

static bool measure_record(struct ply *ply, struct layout *layout)
{
	uint64_t size = 0;

	for (size_t i = 0; i < ply->element->properties.count; i++) {
		const struct ply_property *property = &ply->element->properties.items[i];
		double length = 1;

		if (property->is_list) {
			if (!fetch(ply, size + scalar_size(property->length_type)))
				return false;
			scalars_read(column(ply, (size_t)size, property->length_type, 0), 1,
				     &length, 1);
			if (!check_length(ply, length, ply->offset + size, ply->import->error))
				return false;
			size += scalar_size(property->length_type);
		}
		layout->starts[i] = (size_t)size;
		layout->lengths[i] = (size_t)length;
		size += (uint64_t)length * scalar_size(property->type);
	}
	layout->size = (size_t)size;
	return fetch(ply, size);
}

static size_t count_alike(const struct ply *ply, const struct layout *layout)
{
	size_t in_window = (size_t)(ply->window_offset + ply->window.count - ply->offset);
	size_t count = MIN(BATCH_SIZE - ply->batch_count, (size_t)ply->records_left);

	count = MIN(count, in_window / MAX(layout->size, 1));
	for (size_t i = 0; i < ply->element->properties.count; i++) {
		const struct ply_property *property = &ply->element->properties.items[i];
		size_t width = scalar_size(property->length_type), alike = 1;

		if (!property->is_list)
			continue;

		const uint8_t *first =
			column(ply, layout->starts[i] - width, SCALAR_UINT8, 0).bytes;

		for (size_t byte = 0; byte < width; byte++, count = alike) {
			for (alike = 1;
			     alike < count && first[alike * layout->size + byte] == first[byte];)
				alike++;
		}
	}
	return count;
}

static void decode_lists(struct scalars from, size_t count, size_t length, double *items)
{
	for (size_t i = 0; i < length; i++, from.bytes += scalar_size(from.type))
		scalars_read(from, count, items + i, length);
}

static void decode_alike(struct ply *ply, const struct layout *layout, size_t count)
{
	struct ply_record *records = &ply->batch[ply->batch_count];
	size_t corner_count = 0, uv_count = 0;

	for (size_t i = 0; i < ply->element->properties.count; i++) {
		const struct ply_property *property = &ply->element->properties.items[i];
		struct scalars from = column(ply, layout->starts[i], property->type, layout->size);

		if (property->role < PLY_CORNERS) {
			scalars_read(from, count, &records->values[property->role],
				     sizeof(*records) / sizeof(double));
		} else if (property->role == PLY_CORNERS) {
			corner_count = layout->lengths[i];
			decode_lists(from, count, corner_count,
				     ARRAY_EXTEND(&ply->batch_corners, count * corner_count));
		} else if (property->role == PLY_CORNER_UVS) {
			uv_count = layout->lengths[i];
			decode_lists(from, count, uv_count,
				     ARRAY_EXTEND(&ply->batch_uvs, count * uv_count));
		}
	}
	for (size_t i = 0; i < count; i++, ply->offset += layout->size) {
		records[i].corner_count = corner_count;
		records[i].uv_count = uv_count;
		records[i].offset = ply->offset;
	}
}

static bool read_binary(struct ply *ply)
{
	struct layout layout = { 0 };

	for (ply->offset = ply->header.size; ply->element;) {
		if (!measure_record(ply, &layout))
			return false;

		size_t count = count_alike(ply, &layout);

		decode_alike(ply, &layout, count);
		if (!accept_records(ply, count, ply->import->error))
			return false;
	}
	return true;
}

/* A segment has no colour but its vertices', so each coloured edge gets two of its own. */
static void color_edges(struct mesh *mesh, const struct rgba8 *colors)
{
	size_t count = (size_t)2 * mesh->primitive_count;
	struct vec3f *positions = alloc_array(count, sizeof(*positions));

	mesh->colors = alloc_resize(mesh->colors, count, sizeof(*mesh->colors));
	for (size_t i = 0; i < count; i++) {
		positions[i] = mesh->positions[mesh->indices[i]];
		mesh->colors[i] = colors[i / 2];
	}
	free(mesh->positions);
	free(mesh->normals);
	free(mesh->indices);
	mesh->positions = positions;
	mesh->normals = NULL;
	mesh->indices = NULL;
	mesh->vertex_count = (uint32_t)count;
}

/* Vertex colours hide face colours, and some programs give every vertex the same as a filler. */
static void drop_filler_colors(struct mesh *mesh)
{
	if (mesh->colors && mesh->facet_colors &&
	    memcmp(mesh->colors, mesh->colors + 1,
		   (mesh->vertex_count - 1) * sizeof(*mesh->colors)) == 0) {
		free(mesh->colors);
		mesh->colors = NULL;
	}
}

static void settle_colors(struct primitives *primitives)
{
	if (primitives->colors.count > 0)
		color_rest(primitives, COLOR_ABSENT);
	colors_settle(primitives->colors.items, primitives->colors.count);
}

static void show_primitives(struct ply *ply, struct primitives *primitives, bool last)
{
	if (primitives->corners.count == 0)
		return;

	struct rgba8 *edge_colors =
		primitives->kind == MESH_LINES ? ARRAY_TAKE(&primitives->colors) : NULL;
	struct mesh *mesh = primitives_take(primitives);

	vertices_fill_mesh(&ply->vertices, mesh, NULL, last);
	if (edge_colors)
		color_edges(mesh, edge_colors);
	free(edge_colors);
	drop_filler_colors(mesh);
	import_show(ply->import, ply->import->root, import_adopt(ply->import, mesh), NULL);
}

static void show(struct ply *ply)
{
	struct import *import = ply->import;
	bool any_faces = ply->faces.corners.count > 0, any_edges = ply->edges.corners.count > 0;

	colors_settle(ply->vertices.colors.items, ply->vertices.colors.count);
	settle_colors(&ply->edges);
	settle_colors(&ply->faces);
	import_set_origin(import->root, ply->vertices.origin.at);
	show_primitives(ply, &ply->edges, !any_faces);
	if (ply->skin.worn)
		ply_skin_show(&ply->skin, &ply->vertices, &ply->faces);
	else
		show_primitives(ply, &ply->faces, true);
	if (!any_faces && !any_edges && ply->vertices.positions.count > 0)
		import_show(import, import->root,
			    import_adopt(import, vertices_take_cloud(&ply->vertices)), NULL);
}

/* Memory that is allocated once fills faster than memory that keeps growing. */
static void reserve(struct ply *ply)
{
	ARRAY_RESERVE(&ply->batch_corners, 1);
	ARRAY_RESERVE(&ply->batch_uvs, 1);
	ARRAY_FOR_EACH (element, &ply->header.elements) {
		size_t count = (size_t)element->count;

		if (element->kind == PLY_FACES)
			ARRAY_RESERVE(&ply->faces.corners, 3 * count);
		if (element->kind != PLY_VERTICES)
			continue;
		ARRAY_RESERVE(&ply->vertices.positions, count);
		ARRAY_RESERVE(&ply->vertices.normals,
			      ply_has(element, PLY_NORMAL_X, 3) ? count : 0);
		ARRAY_RESERVE(&ply->vertices.colors, ply_has(element, PLY_RED, 3) ? count : 0);
	}
}

bool read_ply(struct import *import)
{
	struct ply *ply = alloc_zeroed(1, sizeof(*ply));
	bool ok = ply_header_read(&ply->header, &import->source, import->error);

	ply->import = import;
	ply->faces.kind = MESH_TRIANGLES;
	ply->edges.kind = MESH_LINES;
	if (ok) {
		ply_skin_init(&ply->skin, import, &ply->header);
		reserve(ply);
		start_element(ply, 0);
		ok = ply->header.encoding == PLY_TEXT ? read_text(ply) : read_binary(ply);
	}
	if (ok)
		show(ply);
	ok = ok && texturing_decode(&ply->skin.texturing);

	ply_header_finish(&ply->header);
	vertices_finish(&ply->vertices);
	primitives_finish(&ply->faces);
	primitives_finish(&ply->edges);
	ply_skin_finish(&ply->skin);
	ARRAY_FINISH(&ply->batch_corners);
	ARRAY_FINISH(&ply->batch_uvs);
	ARRAY_FINISH(&ply->polygon);
	ARRAY_FINISH(&ply->window);
	free(ply);
	return ok;
}
