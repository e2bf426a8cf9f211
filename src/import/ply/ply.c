/* PLY: what its records mean. */
#include <inttypes.h>

#include "import/bulk.h"
#include "import/color.h"
#include "import/ply/records.h"
#include "import/ply/skin.h"
#include "import/primitives.h"
#include "import/vertices.h"

struct ply {
	struct import *import;
	struct ply_header header;
	const struct ply_batch *batch; /* The one that is being stored. */
	ARRAY(uint32_t) polygon;

	struct vertices vertices;
	struct primitives faces, edges;
	struct ply_skin skin;
};

static struct vec3 record_vector(const struct ply_record *record, enum ply_role first)
{
	const double *values = &record->values[first];

	return (struct vec3){ values[0], values[1], values[2] };
}

static inline struct rgba8 record_color(const struct ply *ply, const struct ply_record *record)
{
	enum scalar_type type = ply->batch->element->color_type;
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
	const struct ply_element *element = ply->batch->element;
	const struct ply_record *records = ply->batch->records;
	struct vec3 points[PLY_BATCH_SIZE];
	size_t count = ply->batch->count;

	for (size_t i = 0; i < count; i++) {
		points[i] = record_vector(&records[i], PLY_X);
		if (!is_position(points[i]))
			return PLY_FAIL(&ply->header, records[i].offset, error, BAD_COORDINATE);
	}
	vertices_add_positions(vertices, points, count);

	if (ply_has(element, PLY_NORMAL_X, 3)) {
		struct vec3f *normals = ARRAY_EXTEND(&vertices->normals, count);

		for (size_t i = 0; i < count; i++)
			normals[i] = vec3_narrow(record_vector(&records[i], PLY_NORMAL_X));
	}
	for (size_t i = 0; ply->skin.worn && ply_has(element, PLY_U, 2) && i < count; i++)
		ARRAY_PUSH(&ply->skin.vertex_uvs,
			   uv_from_upward(records[i].values[PLY_U], records[i].values[PLY_V]));
	if (ply_has(element, PLY_RED, 3)) {
		struct rgba8 *colors = ARRAY_EXTEND(&vertices->colors, count);

		for (size_t i = 0; i < count; i++)
			colors[i] = record_color(ply, &records[i]);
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
			return PLY_FAIL(&ply->header, record->offset, error,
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

	if (ply->batch->element->kind == PLY_EDGES)
		return to_indices(ply, record, &record->values[PLY_VERTEX_1], 2,
				  ARRAY_EXTEND(&ply->edges.corners, 2), error);
	if (ply->batch->element->kind == PLY_STRIPS)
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
	bool fits = ply->batch->element->kind == PLY_FACES &&
		    record->uv_count == 2 * record->corner_count;
	bool numbered = ply_has(ply->batch->element, PLY_TEXTURE_NUMBER, 1);

	ply_skin_add_face(&ply->skin, primitives_count(&ply->faces), uvs,
			  fits ? record->corner_count : 0,
			  numbered ? record->values[PLY_TEXTURE_NUMBER] : 0);
}

static bool store_primitives(struct ply *ply, struct error *error)
{
	const struct ply_batch *batch = ply->batch;
	struct primitives *primitives =
		batch->element->kind == PLY_EDGES ? &ply->edges : &ply->faces;
	const double *corners = batch->corners.items, *uvs = batch->uvs.items;
	bool colored = ply_has(batch->element, PLY_RED, 3);

	if (colored)
		color_rest(primitives, COLOR_ABSENT);
	for (const struct ply_record *record = batch->records;
	     record < batch->records + batch->count; record++) {
		if (!store_primitive(ply, record, corners, error))
			return false;
		if (colored)
			color_rest(primitives, record_color(ply, record));
		if (ply->skin.worn)
			store_skin(ply, record, uvs);
		corners += record->corner_count;
		uvs += record->uv_count;
	}
	return primitives_count(primitives) <= MESH_MAX_COUNT ||
	       PLY_FAIL(&ply->header, batch->records[0].offset, error,
			TOO_MANY("triangles or edges"));
}

static bool store_batch(void *context, const struct ply_batch *batch, struct error *error)
{
	struct ply *ply = context;

	ply->batch = batch;
	return batch->element->kind == PLY_VERTICES ? store_vertices(ply, error)
						    : store_primitives(ply, error);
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

	struct mesh *mesh = vertices_take_mesh(&ply->vertices, primitives, last);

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
	ARRAY_FOR_EACH (element, &ply->header.elements) {
		size_t count = (size_t)element->count;

		if (element->kind == PLY_FACES)
			BULK_RESERVE(&ply->faces.corners, 3 * count);
		if (element->kind != PLY_VERTICES)
			continue;
		BULK_RESERVE(&ply->vertices.positions, count);
		BULK_RESERVE(&ply->vertices.normals, ply_has(element, PLY_NORMAL_X, 3) ? count : 0);
		BULK_RESERVE(&ply->vertices.colors, ply_has(element, PLY_RED, 3) ? count : 0);
	}
}

bool read_ply(struct import *import)
{
	struct ply ply = { import, .faces.kind = MESH_TRIANGLES, .edges.kind = MESH_LINES };
	bool ok = ply_header_read(&ply.header, &import->source, import->error);

	if (ok) {
		ply_skin_init(&ply.skin, import, &ply.header);
		reserve(&ply);
		ok = ply_records_read(import, &ply.header, (struct ply_sink){ store_batch, &ply });
	}
	if (ok)
		show(&ply);
	ok = ok && texturing_decode(&ply.skin.texturing);

	ply_header_finish(&ply.header);
	vertices_finish(&ply.vertices);
	primitives_finish(&ply.faces);
	primitives_finish(&ply.edges);
	ply_skin_finish(&ply.skin);
	ARRAY_FINISH(&ply.polygon);
	return ok;
}
