#include "import/ply-skin.h"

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
	free(welder_finish(&skin->corner_uvs, &(uint32_t){ 0 }));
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
		     (count > 0 || skin->corner_uvs.points.count == 0);

	ARRAY_RESIZE(&skin->polygon, count);
	for (size_t i = 0; i < count; i++) {
		struct uv uv = uv_from_upward(uvs[2 * i], uvs[2 * i + 1]);

		welder_add(&skin->corner_uvs, &(struct vec3f){ uv.u, uv.v, 0 }, 1,
			   &skin->polygon.items[i]);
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
	struct mesh *mesh = primitives_take(&patch->faces);

	vertices_fill_mesh(vertices, mesh, NULL, false);
	if (image)
		texturing_show(import, import->root,
			       texturing_map(import, mesh, patch->numbers.items,
					     skin->vertex_uvs.items, skin->vertex_uvs.count),
			       &(struct texture){ .bitmap = image });
	else
		import_show(import, import->root, import_adopt(import, mesh), NULL);
	ARRAY_FINISH(&patch->numbers);
}

/* Where faces give places, those take over from the vertices'. Returns each corner's number. */
static const uint32_t *settle_uvs(struct ply_skin *skin, const struct primitives *faces)
{
	if (skin->corner_uvs.points.count == 0)
		return faces->corners.items;
	skin->vertex_uvs.count = 0;
	ARRAY_FOR_EACH (point, &skin->corner_uvs.points)
		ARRAY_PUSH(&skin->vertex_uvs, (struct uv){ point->x, point->y });
	return skin->numbers.corners.items;
}

void ply_skin_show(struct ply_skin *skin, struct vertices *vertices, const struct primitives *faces)
{
	const uint32_t *numbers = settle_uvs(skin, faces);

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
