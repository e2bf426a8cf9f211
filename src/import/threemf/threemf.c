/* 3MF. An object is a structure, executed once for each item or component that places it. */
#include "import/threemf/threemf.h"

#include <inttypes.h>

#define RELATIONSHIPS "_rels/.rels"
#define USUAL_ROOT "3D/3dmodel.model"
#define MAX_DEPTH 256

static void finish_object(struct threemf_object *object)
{
	ARRAY_FOR_EACH (component, &object->components)
		free(component->path);
	ARRAY_FOR_EACH (volume, &object->volumes)
		free(volume->name);
	ARRAY_FINISH(&object->components);
	ARRAY_FINISH(&object->volumes);
	ARRAY_FINISH(&object->points);
	ARRAY_FINISH(&object->corners);
	ARRAY_FINISH(&object->beams);
	ARRAY_FINISH(&object->properties);
	ARRAY_FINISH(&object->paints);
	free(object->name);
}

static void destroy_object(void *object)
{
	finish_object(object);
	free(object);
}

static void destroy_part(void *value)
{
	struct threemf_part *part = value;

	map_finish(&part->objects, destroy_object);
	finish_object(&part->build);
	free(part);
}

/* NULL on failure. */
static struct threemf_part *load_part(struct threemf *threemf, const char *path)
{
	uint64_t key = (uint64_t)package_find(threemf->package, path);
	struct threemf_part *part = map_get(&threemf->parts, key);

	if (part)
		return part;
	part = alloc_zeroed(1, sizeof(*part));
	map_put(&threemf->parts, key, part);
	return threemf_parse(threemf, path, part) ? part : NULL;
}

static bool refuse(struct threemf *threemf, const struct threemf_reference *reference,
		   const char *fault)
{
	char *place = package_place(threemf->package, reference->path);

	error_set(threemf->import->error, "%s: object %" PRIu32 " %s", place, reference->id, fault);
	free(place);
	return false;
}

static bool place_components(struct threemf *threemf, struct threemf_object *owner,
			     double millimetres, int depth);

/* Gives an object its structure. */
static bool realize(struct threemf *threemf, struct threemf_object *object, double millimetres,
		    int depth)
{
	object->structure = import_add_part(threemf->import, NULL, object->name);
	object->is_being_placed = true;

	bool ok = object->points.count > 0
			  ? threemf_show(threemf, object)
			  : place_components(threemf, object, millimetres, depth + 1);

	object->is_being_placed = false;
	return ok;
}

/* Slicers list an object's volumes in the order of its components. */
static const struct threemf_volume *volume_of(const struct threemf_object *owner, size_t component)
{
	static const struct threemf_volume unsaid;

	return owner->volumes.count == owner->components.count ? &owner->volumes.items[component]
							       : &unsaid;
}

static bool place_component(struct threemf *threemf, struct threemf_object *owner, size_t component,
			    double millimetres, int depth)
{
	const struct threemf_reference *reference = &owner->components.items[component];
	const struct threemf_volume *volume = volume_of(owner, component);
	struct threemf_part *part = load_part(threemf, reference->path);
	struct threemf_object *object = part ? map_get(&part->objects, reference->id) : NULL;

	if (!object)
		return part && refuse(threemf, reference, "is placed, but is not there");
	if (object->is_being_placed)
		return refuse(threemf, reference, "is a component of itself");
	if (depth == MAX_DEPTH)
		return refuse(threemf, reference,
			      "lies more than 256 components deep, which is the limit");
	if (!object->filament)
		object->filament = volume->filament ? volume->filament : owner->filament;
	if (!object->name && volume->name && owner->components.count > 1)
		object->name = alloc_string(volume->name);
	if (!object->structure && !realize(threemf, object, part->millimetres, depth))
		return false;

	double ratio = part->millimetres / millimetres;
	struct mat4 scaling = mat4_scaling((struct vec3){ ratio, ratio, ratio });
	struct structure *place = import_add_part(threemf->import, owner->structure, NULL);

	import_transform(place, mat4_multiply(&reference->matrix, &scaling));
	import_execute(place, object->structure);
	return true;
}

static bool place_components(struct threemf *threemf, struct threemf_object *owner,
			     double millimetres, int depth)
{
	for (size_t i = 0; i < owner->components.count; i++) {
		if (!volume_of(owner, i)->is_tool &&
		    !place_component(threemf, owner, i, millimetres, depth))
			return false;
	}
	return true;
}

static bool note_root(void *context, const struct xml_tag *tag)
{
	const char *type = xml_attribute(tag, "Type"), *target = xml_attribute(tag, "Target");
	const char *kind = type ? strrchr(type, '/') : NULL;
	char **path = context;

	if (!*path && target && kind && strcmp(kind, "/3dmodel") == 0)
		*path = alloc_string(target);
	return true;
}

/* NULL on failure. */
static struct threemf_part *load_root(struct threemf *threemf)
{
	char *path = NULL;
	bool ok = package_find(threemf->package, RELATIONSHIPS) < 0 ||
		  package_parse(threemf->package, RELATIONSHIPS,
				&(struct xml_handlers){ note_root, .context = &path });
	struct threemf_part *root = ok ? load_part(threemf, path ? path : USUAL_ROOT) : NULL;

	free(path);
	return root;
}

static bool read_package(struct threemf *threemf)
{
	struct threemf_part *root = load_root(threemf);

	if (!root || !threemf_read_settings(threemf, root))
		return false;

	double unit = root->millimetres;

	root->build.structure = threemf->import->root;
	import_transform(root->build.structure, mat4_scaling((struct vec3){ unit, unit, unit }));
	return place_components(threemf, &root->build, unit, 0) && threemf_decode_skins(threemf);
}

bool read_3mf(struct import *import)
{
	struct threemf threemf = { import, .package = package_open(import) };

	if (!threemf.package)
		return false;
	import->trusts_winding = true;

	bool ok = read_package(&threemf);

	package_close(threemf.package);
	map_finish(&threemf.parts, destroy_part);
	ARRAY_FOR_EACH (skin, &threemf.skins) {
		free(skin->path);
		bitmap_unref(skin->bitmap);
	}
	ARRAY_FINISH(&threemf.skins);
	ARRAY_FINISH(&threemf.properties);
	ARRAY_FINISH(&threemf.uvs);
	ARRAY_FINISH(&threemf.filaments);
	return ok;
}
