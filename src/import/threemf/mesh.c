/* Makes the triangles of a 3MF object into meshes: one for each skin, and for each opacity. */
#include "import/color.h"
#include "import/primitives.h"
#include "import/threemf/threemf.h"

/* Triangles that can share a mesh. */
struct patch {
	uint32_t skin;
	uint8_t opacity; /* 0 if they have no colour. */
	struct primitives triangles;
	ARRAY(uint32_t) properties;
};

struct shape {
	struct threemf *threemf;
	const struct threemf_object *object;
	struct vertices vertices;
	struct map patch_numbers;
	ARRAY(struct patch) patches;
};

static bool seek_skin(struct threemf *threemf, struct threemf_skin *skin)
{
	struct import *import = threemf->import;
	char *place = package_place(threemf->package, skin->path);
	bool present = package_find(threemf->package, skin->path) >= 0;
	size_t size;
	uint8_t *bytes = package_read(threemf->package, skin->path, &size);

	skin->sought = true;
	if (!present)
		images_warn(import->error);
	if (bytes)
		skin->bitmap = bitmap_create();
	if (bytes && !images_add_bytes(&import->images, place, bytes, size, skin->ground,
				       &skin->bitmap->image)) {
		bitmap_unref(skin->bitmap);
		skin->bitmap = NULL;
	}
	free(place);
	return bytes || !present;
}

bool threemf_decode_skins(struct threemf *threemf)
{
	struct import *import = threemf->import;

	if (!images_decode(&import->images, import->error))
		return false;
	images_finish(&import->images);
	ARRAY_FOR_EACH (skin, &threemf->skins) {
		const struct image *image =
			skin->bitmap ? &skin->bitmap->image : &(struct image){ 0 };

		for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
			if (image->pixels[i].a < UINT8_MAX)
				image->pixels[i] = color_mix(skin->ground, image->pixels[i],
							     image->pixels[i].a / 255.0);
		}
	}
	return true;
}

static struct patch *patch_for(struct shape *shape, uint32_t number)
{
	struct patch patch = { .triangles.kind = MESH_TRIANGLES };

	if (number != NO_PROPERTY) {
		struct threemf_property property = shape->threemf->properties.items[number];

		patch.skin = property.skin;
		/* Some programs write an alpha of 0 for none. */
		patch.opacity =
			property.is_material && property.color.a > 0 ? property.color.a : UINT8_MAX;
	}

	uint64_t key = (uint64_t)patch.skin << 8 | patch.opacity;

	if (!map_get(&shape->patch_numbers, key)) {
		map_put_index(&shape->patch_numbers, key, shape->patches.count);
		ARRAY_PUSH(&shape->patches, patch);
	}
	return &shape->patches.items[map_get_index(&shape->patch_numbers, key)];
}

static struct rgba8 painted_color(const struct shape *shape, size_t triangle, struct rgba8 bare)
{
	const struct threemf_object *object = shape->object;
	size_t filament = triangle < object->paints.count ? object->paints.items[triangle] : 0;

	return filament > 0 && filament <= shape->threemf->filaments.count
		       ? shape->threemf->filaments.items[filament - 1]
		       : bare;
}

/* `filament` is the colour of their own, or NULL. */
static void sort_triangles(struct shape *shape, size_t first, size_t end,
			   const struct rgba8 *filament)
{
	const struct threemf_object *object = shape->object;
	size_t known =
		shape->threemf->import->options->ignore_colors ? 0 : object->properties.count;

	for (size_t corner = 3 * first; corner < 3 * end; corner += 3) {
		struct patch *patch = patch_for(
			shape, corner < known ? object->properties.items[corner] : NO_PROPERTY);

		primitives_add(&patch->triangles, &object->corners.items[corner], 3);
		if (patch->opacity > 0)
			ARRAY_APPEND(&patch->properties, &object->properties.items[corner],
				     (size_t)3);
		else if (filament && object->paints.count > first)
			ARRAY_PUSH(&patch->triangles.colors,
				   painted_color(shape, corner / 3, *filament));
	}
}

static struct coat coat_of(struct rgba8 color, uint8_t opacity)
{
	return (struct coat){ .color = { (float)color.r / 255, (float)color.g / 255,
					 (float)color.b / 255, (float)opacity / 255 } };
}

static void show_colored(struct shape *shape, struct structure *part, struct mesh *mesh,
			 struct patch *patch)
{
	const struct threemf_property *properties = shape->threemf->properties.items;
	struct import *import = shape->threemf->import;
	uint32_t *colors = patch->properties.items;
	struct coat coat = coat_of(properties[colors[0]].color, patch->opacity);
	struct seams seams = { 0 };

	/* Many properties may have one colour, and corners of one colour can share a vertex. */
	ARRAY_FOR_EACH (number, &patch->properties)
		memcpy(number, &properties[*number].color, sizeof(*number));
	if (memcmp(colors, colors + 1, (patch->properties.count - 1) * sizeof(*colors)) != 0) {
		seams = mesh_cut_seams(mesh, colors);
		mesh->colors = alloc_array(mesh->vertex_count, sizeof(*mesh->colors));
		for (size_t i = 0; i < mesh->vertex_count; i++)
			memcpy(&mesh->colors[i], &seams.origins[i].variant, sizeof(*colors));
	}
	import_show(import, part, import_adopt_cut(import, mesh, seams), &coat);
}

static bool show_patch(struct shape *shape, struct structure *part, struct patch *patch,
		       const struct coat *otherwise)
{
	struct threemf *threemf = shape->threemf;
	struct import *import = threemf->import;
	struct threemf_skin *skin = patch->skin ? &threemf->skins.items[patch->skin - 1] : NULL;

	if (skin && !skin->sought && !seek_skin(threemf, skin))
		return false;

	struct mesh *mesh = vertices_take_mesh(&shape->vertices, &patch->triangles, false);

	if (skin && skin->bitmap)
		texturing_show(
			import, part,
			texturing_map(import, mesh, patch->properties.items, threemf->uvs.items,
				      threemf->uvs.count),
			&(struct texture){ .bitmap = skin->bitmap, .sampler = skin->sampler });
	else if (patch->opacity > 0)
		show_colored(shape, part, mesh, patch);
	else
		import_show(import, part, import_adopt(import, mesh), otherwise);
	return true;
}

static bool show_triangles(struct shape *shape, struct structure *part, size_t first, size_t end,
			   uint32_t filament)
{
	const struct threemf *threemf = shape->threemf;
	size_t spool = MAX(filament ? filament : shape->object->filament, 1) - 1;
	bool loaded = spool < threemf->filaments.count, ok = true;
	struct coat coat =
		loaded ? coat_of(threemf->filaments.items[spool], UINT8_MAX) : (struct coat){ 0 };

	sort_triangles(shape, first, end, loaded ? &threemf->filaments.items[spool] : NULL);
	ARRAY_FOR_EACH (patch, &shape->patches) {
		ok = ok && show_patch(shape, part, patch, loaded ? &coat : NULL);
		primitives_finish(&patch->triangles);
		ARRAY_FINISH(&patch->properties);
	}
	ARRAY_FINISH(&shape->patches);
	map_finish(&shape->patch_numbers, NULL);
	return ok;
}

/* Whether the slicer's volumes take up the triangles exactly, one after another. */
static bool volumes_fit(const struct threemf_object *object)
{
	size_t next = 0;

	ARRAY_FOR_EACH (volume, &object->volumes) {
		if (volume->first != next || volume->last < volume->first)
			return false;
		next = (size_t)volume->last + 1;
	}
	return next == object->corners.count / 3;
}

static bool show_volumes(struct shape *shape)
{
	const struct threemf_object *object = shape->object;

	if (!volumes_fit(object))
		return show_triangles(shape, object->structure, 0, object->corners.count / 3, 0);
	ARRAY_FOR_EACH (volume, &object->volumes) {
		if (volume->is_tool)
			continue;

		struct structure *part =
			import_add_part(shape->threemf->import, object->structure,
					object->volumes.count > 1 ? volume->name : NULL);

		if (!show_triangles(shape, part, volume->first, (size_t)volume->last + 1,
				    volume->filament))
			return false;
	}
	return true;
}

static void show_beams(struct shape *shape)
{
	struct import *import = shape->threemf->import;
	struct primitives beams = { .kind = MESH_LINES };

	ARRAY_APPEND(&beams.corners, shape->object->beams.items, shape->object->beams.count);

	struct mesh *mesh = vertices_take_mesh(&shape->vertices, &beams, false);

	import_show(import, shape->object->structure, import_adopt(import, mesh), NULL);
}

bool threemf_show(struct threemf *threemf, struct threemf_object *object)
{
	struct shape shape = { threemf, .object = object };

	vertices_add_positions(&shape.vertices, object->points.items, object->points.count);
	ARRAY_FINISH(&object->points);
	import_set_origin(object->structure, shape.vertices.origin.at);
	if (object->beams.count > 0)
		show_beams(&shape);

	bool ok = show_volumes(&shape);

	vertices_finish(&shape.vertices);
	return ok;
}
