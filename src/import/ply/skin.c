#include "import/ply/skin.h"

/* The faces that wear one image. */
struct patch {
	struct primitives faces;
	ARRAY(uint32_t) numbers;
};

static bool has_mapped_faces(const struct ply_header *header)
{
	bool faces = false, places = false;

	ARRAY_FOR_EACH (element, &header->elements) {
		faces |= (element->kind == PLY_FACES || element->kind == PLY_STRIPS) &&
			 element->count > 0;
		places |= element->kind == PLY_VERTICES ? ply_has(element, PLY_U, 2)
							: ply_has(element, PLY_CORNER_UVS, 1);
	}
	return faces && places;
}

void ply_skin_init(struct ply_skin *skin, struct import *import, const struct ply_header *header)
{
	skin->texturing.import = import;
	skin->numbers.kind = MESH_TRIANGLES;
	if (import->options->ignore_colors || !has_mapped_faces(header))
		return;
	ARRAY_FOR_EACH (name, &header->texture_files) {
		struct bitmap *image = texturing_load(&skin->texturing, &import->source,
						      (struct texture_names){ *name, NULL });

		ARRAY_PUSH(&skin->images, image);
		skin->worn |= image != NULL;
	}
}

void ply_skin_finish(struct ply_skin *skin)
{
	ARRAY_FINISH(&skin->corner_uvs);
	texturing_finish(&skin->texturing);
	primitives_finish(&skin->numbers);
	ARRAY_FINISH(&skin->images);
	ARRAY_FINISH(&skin->vertex_uvs);
	ARRAY_FINISH(&skin->polygon);
	ARRAY_FINISH(&skin->image_numbers);
}

void ply_skin_add_face(struct ply_skin *skin, size_t total, const double *uvs, size_t count,
		       double image_number)
{
	bool named = image_number >= 0 && image_number < (double)skin->images.count &&
		     (count > 0 || skin->corner_uvs.count == 0);

	ARRAY_RESIZE(&skin->polygon, count);
	for (size_t i = 0; i < count; i++) {
		skin->polygon.items[i] = (uint32_t)skin->corner_uvs.count;
		ARRAY_PUSH(&skin->corner_uvs, uv_from_upward(uvs[2 * i], uvs[2 * i + 1]));
	}
	primitives_add(&skin->numbers, skin->polygon.items, count);
	while (skin->numbers.corners.count < 3 * total)
		ARRAY_PUSH(&skin->numbers.corners, NO_UV);
	while (skin->image_numbers.count < total)
		ARRAY_PUSH(&skin->image_numbers,
			   named ? (uint32_t)image_number : (uint32_t)skin->images.count);
}

static void show_patch(struct ply_skin *skin, struct vertices *vertices, struct patch *patch,
		       struct bitmap *image)
{
	struct import *import = skin->texturing.import;
	bool by_corner = skin->corner_uvs.count > 0;
	const struct uv *uvs = by_corner ? skin->corner_uvs.items : skin->vertex_uvs.items;
	size_t count = by_corner ? skin->corner_uvs.count : skin->vertex_uvs.count;
	struct mesh *mesh = vertices_take_mesh(vertices, &patch->faces, false);

	if (image)
		texturing_show(import, import->root,
			       texturing_map(import, mesh, patch->numbers.items, uvs, count),
			       &(struct texture){ .bitmap = image });
	else
		import_show(import, import->root, import_adopt(import, mesh), NULL);
	ARRAY_FINISH(&patch->numbers);
}

/* Gives a corner the number of the one before it at its vertex, if their places are the same. */
static void merge_places(struct ply_skin *skin, const struct primitives *faces, size_t vertex_count)
{
	const struct uv *uvs = skin->corner_uvs.items;
	uint32_t *latest = alloc_zeroed(vertex_count, sizeof(*latest));

	for (size_t i = 0; i < faces->corners.count; i++) {
		uint32_t *own = &skin->numbers.corners.items[i],
			 *other = &latest[faces->corners.items[i]];

		if (*own == NO_UV)
			continue;
		if (uvs[*own].u == uvs[*other].u && uvs[*own].v == uvs[*other].v)
			*own = *other;
		*other = *own;
	}
	free(latest);
}

void ply_skin_show(struct ply_skin *skin, struct vertices *vertices, const struct primitives *faces)
{
	bool by_corner = skin->corner_uvs.count > 0;
	const uint32_t *numbers = by_corner ? skin->numbers.corners.items : faces->corners.items;

	if (by_corner)
		merge_places(skin, faces, vertices->positions.count);
	ARRAY_PUSH(&skin->images, NULL);

	struct patch *patches = alloc_zeroed(skin->images.count, sizeof(*patches));

	for (size_t i = 0; i < primitives_count(faces); i++) {
		struct patch *patch = &patches[skin->image_numbers.items[i]];

		patch->faces.kind = MESH_TRIANGLES;
		primitives_copy(&patch->faces, faces, i, 1);
		ARRAY_APPEND(&patch->numbers, &numbers[3 * i], (size_t)3);
		if (faces->colors.count > 0)
			ARRAY_PUSH(&patch->faces.colors, faces->colors.items[i]);
	}
	for (size_t i = 0; i < skin->images.count; i++) {
		if (patches[i].numbers.count > 0)
			show_patch(skin, vertices, &patches[i], skin->images.items[i]);
	}
	free(patches);
}
