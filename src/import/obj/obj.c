/* Wavefront OBJ. Objects are parts of the model, and groups are parts of their object. */
#include <inttypes.h>

#include "base/parallel.h"
#include "import/color.h"
#include "import/obj/block.h"
#include "import/obj/mtl.h"
#include "import/vertices.h"
#include "scene/network.h"

/*
 * A corner with no normal is given its smoothing group in place of one, counted from FIRST_GROUP,
 * so that it shares a vertex only with others of that group. Each flat face is a group by itself.
 */
#define FIRST_GROUP 0x50000000U
#define FIRST_FLAT_FACE 0x80000000U
#define SMOOTHING_UNSAID NO_NORMAL

/* The primitives of one kind and material in one part: a mesh to be. */
struct batch {
	struct structure *part;
	uint32_t material;
	struct primitives primitives;
	/*
	 * Each corner's normal. It stays empty while every corner has the normal of its position's
	 * number or, if `bare`, has none.
	 */
	ARRAY(uint32_t) normals;
	bool bare;
	bool grouped;	     /* Smoothing groups, not angles, say where it is sharp. */
	ARRAY(uint32_t) uvs; /* Each corner's, as far as the last that has one. */
};

struct part {
	struct structure *structure;
	struct map children, batches;
};

struct obj {
	struct import *import;
	struct obj_block *blocks[PARALLEL_MAX_WORKERS];

	struct vertices vertices;
	ARRAY(struct uv) uvs;
	struct obj_reach highest_position, highest_normal;

	struct names names; /* Of objects and groups. Number 0 is the empty name. */
	struct names libraries;
	struct materials materials;
	struct texturing texturing;
	struct names smoothing_groups;
	uint32_t object, group, material, smoothing;
	uint32_t flat_faces;
	bool any_usemtl;

	struct part root;
	ARRAY(struct part *) parts;
	ARRAY(struct batch *) batches;
};

static struct part *find_part(struct obj *obj, struct part *parent, uint32_t name, bool is_object)
{
	uint64_t key = (uint64_t)name << 1 | is_object;
	struct part *part = name == 0 ? parent : map_get(&parent->children, key);

	if (!part) {
		part = alloc_zeroed(1, sizeof(*part));
		part->structure = import_add_part(obj->import, parent->structure,
						  obj->names.texts.items[name]);
		map_put(&parent->children, key, part);
		ARRAY_PUSH(&obj->parts, part);
	}
	return part;
}

static struct batch *current_batch(struct obj *obj, enum mesh_kind kind)
{
	struct part *object = find_part(obj, &obj->root, obj->object, true);
	struct part *part =
		obj->group == obj->object ? object : find_part(obj, object, obj->group, false);
	bool grouped = kind == MESH_TRIANGLES && obj->smoothing != SMOOTHING_UNSAID;
	uint64_t key = (uint64_t)obj->material << 3 | (uint64_t)grouped << 2 | kind;
	struct batch *batch = map_get(&part->batches, key);

	if (!batch) {
		batch = alloc_zeroed(1, sizeof(*batch));
		batch->part = part->structure;
		batch->material = obj->material;
		batch->grouped = grouped;
		batch->primitives.kind = kind;
		map_put(&part->batches, key, batch);
		ARRAY_PUSH(&obj->batches, batch);
	}
	return batch;
}

/* Makes the batch's normals explicit, as far as its corners go. */
static void spell_out_normals(struct batch *batch)
{
	for (size_t i = batch->normals.count; i < batch->primitives.corners.count; i++)
		ARRAY_PUSH(&batch->normals,
			   batch->bare ? NO_NORMAL : batch->primitives.corners.items[i]);
}

static void pad_uvs(struct batch *batch)
{
	while (batch->uvs.count < batch->primitives.corners.count)
		ARRAY_PUSH(&batch->uvs, NO_UV);
}

static void apply_smoothing(struct obj *obj, struct primitives *normals, const struct obj_run *run)
{
	for (size_t i = run->first; i < run->first + run->count; i++) {
		uint32_t group = obj->smoothing, *corners = &normals->corners.items[3 * i];

		if (i >= normals->flags.count ||
		    !(normals->flags.items[i] & TRIANGLE_CONTINUES_FACET))
			obj->flat_faces++;
		if (group == FIRST_FLAT_FACE)
			group |= obj->flat_faces;
		for (size_t corner = 0; corner < 3; corner++)
			corners[corner] = corners[corner] == NO_NORMAL ? group : corners[corner];
	}
}

static bool add_primitives(struct obj *obj, struct obj_block *block, const struct obj_run *run)
{
	enum mesh_kind kind = (enum mesh_kind)run->statement;
	struct batch *batch = current_batch(obj, kind);
	const struct primitives *from = &block->to_positions.primitives[kind];
	const uint32_t *positions = &from->corners.items[run->first * kind];
	const uint32_t *normals =
		&block->to_normals.primitives[kind].corners.items[run->first * kind];
	size_t count = run->count * kind;
	bool implied = batch->normals.count == 0;

	if (batch->grouped)
		apply_smoothing(obj, &block->to_normals.primitives[kind], run);
	if (run->mapped) {
		pad_uvs(batch);
		ARRAY_APPEND(
			&batch->uvs,
			&block->to_uvs.primitives[kind].corners.items[run->first_mapped * kind],
			count);
	}
	if (batch->primitives.corners.count == 0)
		batch->bare = normals[0] == NO_NORMAL;
	for (size_t i = 0; i < count && implied; i++)
		implied = normals[i] == (batch->bare ? NO_NORMAL : positions[i]);
	if (!implied) {
		spell_out_normals(batch);
		ARRAY_APPEND(&batch->normals, normals, count);
	}
	primitives_copy(&batch->primitives, from, run->first, run->count);
	return primitives_count(&batch->primitives) <= MESH_MAX_COUNT;
}

static bool apply_run(struct obj *obj, struct obj_block *block, const struct obj_run *run,
		      struct text *text)
{
	switch (run->statement) {
	case OBJ_OBJECT:
		obj->object = names_number(&obj->names, run->name);
		obj->group = 0;
		return true;
	case OBJ_GROUP:
		obj->group = names_number(&obj->names, run->name);
		return true;
	case OBJ_MATERIAL:
		obj->material = names_number(&obj->materials.names, run->name);
		obj->any_usemtl = true;
		return true;
	case OBJ_SMOOTHING:
		obj->smoothing =
			word_is(run->name, "off") || word_is(run->name, "0")
				? FIRST_FLAT_FACE
				: FIRST_GROUP + names_number(&obj->smoothing_groups, run->name);
		return true;
	case OBJ_LIBRARY:
		names_number(&obj->libraries, run->name);
		return true;
	default:
		if (obj->batches.count >= NETWORK_MAX_EXECUTIONS)
			return TEXT_FAIL(text, text->start,
					 "there are more than %d parts, which is the limit",
					 NETWORK_MAX_EXECUTIONS);
		return add_primitives(obj, block, run) ||
		       TEXT_FAIL(text, text->start, TOO_MANY("primitives in one part"));
	}
}

/* Mends indices that counted back, now that it is known how many things came before. */
static void make_absolute(struct obj_references *references, size_t before)
{
	for (int kind = MESH_POINTS; references->any_relative && kind <= MESH_TRIANGLES; kind++) {
		ARRAY_FOR_EACH (index, &references->primitives[kind].corners) {
			if (*index >= MESH_MAX_COUNT && *index != NO_NORMAL)
				*index = *index + (uint32_t)before - OBJ_RELATIVE;
		}
	}
}

static bool resolve(struct obj_references *references, size_t before, struct obj_reach *highest,
		    struct text *text)
{
	if (references->highest.distance > highest->distance)
		*highest = references->highest;
	if (references->before_block.distance > (int64_t)before)
		return FAIL_AT_LINE(text->source, references->before_block.offset, text->error,
				    "an index is out of range: it counts back past the first");
	make_absolute(references, before);
	return true;
}

static void pad_colors(struct vertices *vertices)
{
	while (vertices->colors.count < vertices->positions.count)
		ARRAY_PUSH(&vertices->colors, COLOR_ABSENT);
}

static bool prepare_block(void *context, struct text *text, int worker)
{
	struct obj *obj = context;

	/* Allocated apart, so that workers share no cache line. */
	if (!obj->blocks[worker])
		obj->blocks[worker] = alloc_zeroed(1, sizeof(struct obj_block));
	return obj_block_parse(obj->blocks[worker], text);
}

static bool consume_block(void *context, struct text *text, int worker)
{
	struct obj *obj = context;
	struct obj_block *block = obj->blocks[worker];
	struct vertices *vertices = &obj->vertices;

	if (vertices->positions.count + block->positions.count > MESH_MAX_COUNT ||
	    vertices->normals.count + block->normals.count > MESH_MAX_COUNT ||
	    obj->uvs.count + block->uvs.count > MESH_MAX_COUNT)
		return TEXT_FAIL(text, text->start, TOO_MANY("vertices"));
	if (!resolve(&block->to_positions, vertices->positions.count, &obj->highest_position,
		     text) ||
	    !resolve(&block->to_normals, vertices->normals.count, &obj->highest_normal, text))
		return false;

	make_absolute(&block->to_uvs, obj->uvs.count);
	ARRAY_APPEND(&obj->uvs, block->uvs.items, block->uvs.count);
	if (block->colors.count > 0)
		pad_colors(vertices);
	ARRAY_APPEND(&vertices->colors, block->colors.items, block->colors.count);
	ARRAY_APPEND(&vertices->normals, block->normals.items, block->normals.count);
	vertices_add_positions(vertices, block->positions.items, block->positions.count);
	ARRAY_FOR_EACH (run, &block->runs) {
		if (!apply_run(obj, block, run, text))
			return false;
	}
	return true;
}

static bool check_reach(const struct obj *obj, struct obj_reach highest, size_t count,
			const char *things)
{
	if (highest.distance <= (int64_t)count)
		return true;
	return FAIL_AT_LINE(&obj->import->source, highest.offset, obj->import->error,
			    "index %" PRId64 " is out of range: there are %zu %s", highest.distance,
			    count, things);
}

static bool load_materials(struct obj *obj)
{
	ARRAY_FOR_EACH (line, &obj->libraries.texts) {
		if (**line && !materials_load(&obj->materials, obj->import, *line))
			return false;
	}
	return true;
}

/* Scanners often write a library of one material, and no "usemtl". */
static const struct mtl_material *material_of(const struct obj *obj, const struct batch *batch)
{
	const struct materials *materials = &obj->materials;
	bool implied =
		batch->uvs.count > 0 && materials->names.texts.count == 2 && !obj->any_usemtl;

	return map_get(&materials->defined, implied ? 1 : batch->material);
}

static bool wears_images(const struct finish *finish)
{
	for (int role = 0; finish && role < TEXTURE_ROLE_COUNT; role++) {
		if (finish->textures[role].bitmap)
			return true;
	}
	return false;
}

static void show_batch(struct obj *obj, struct batch *batch, bool last)
{
	const struct mtl_material *material = material_of(obj, batch);
	struct coat coat = { 0 };
	bool coated = material && mtl_make_coat(material, &obj->texturing,
						batch->uvs.count > 0 && obj->uvs.count > 0, &coat);
	bool mapped = coated && wears_images(coat.finish);

	if (batch->bare && obj->vertices.normals.count > 0)
		spell_out_normals(batch);
	if (mapped)
		pad_uvs(batch);

	struct mesh *mesh = primitives_take(&batch->primitives);

	vertices_fill_mesh(&obj->vertices, mesh, batch->normals.items, last);
	ARRAY_FINISH(&batch->normals);
	if (mapped && material->maps[MTL_DIFFUSE_MAP].name &&
	    coat.finish->textures[TEXTURE_BASE].bitmap)
		texturing_replace_colors(mesh);
	if (mapped)
		texturing_map(obj->import, mesh, batch->uvs.items, obj->uvs.items, obj->uvs.count);
	else
		import_adopt(obj->import, mesh);
	ARRAY_FINISH(&batch->uvs);
	if (batch->grouped)
		import_smooth(obj->import, mesh);
	import_show(obj->import, batch->part, mesh, coated ? &coat : NULL);
	finish_unref(coat.finish);
}

static void show(struct obj *obj)
{
	struct import *import = obj->import;
	struct vertices *vertices = &obj->vertices;

	if (vertices->colors.count > 0)
		pad_colors(vertices);
	colors_settle(vertices->colors.items, vertices->colors.count);
	import_set_origin(import->root, vertices->origin.at);
	for (size_t i = 0; i < obj->batches.count; i++)
		show_batch(obj, obj->batches.items[i], i + 1 == obj->batches.count);
	if (obj->batches.count == 0 && vertices->positions.count > 0)
		import_show(import, import->root,
			    import_adopt(import, vertices_take_cloud(vertices)), NULL);
}

static void finish_part(struct part *part)
{
	map_finish(&part->children, NULL);
	map_finish(&part->batches, NULL);
}

static void finish(struct obj *obj)
{
	for (size_t i = 0; i < ARRAY_LENGTH(obj->blocks); i++) {
		if (obj->blocks[i])
			obj_block_finish(obj->blocks[i]);
		free(obj->blocks[i]);
	}
	ARRAY_FOR_EACH (part, &obj->parts) {
		finish_part(*part);
		free(*part);
	}
	ARRAY_FOR_EACH (batch, &obj->batches) {
		primitives_finish(&(*batch)->primitives);
		ARRAY_FINISH(&(*batch)->normals);
		ARRAY_FINISH(&(*batch)->uvs);
		free(*batch);
	}
	finish_part(&obj->root);
	ARRAY_FINISH(&obj->parts);
	ARRAY_FINISH(&obj->batches);
	vertices_finish(&obj->vertices);
	names_finish(&obj->names);
	names_finish(&obj->libraries);
	names_finish(&obj->smoothing_groups);
	ARRAY_FINISH(&obj->uvs);
	materials_finish(&obj->materials);
	texturing_finish(&obj->texturing);
}

bool read_obj(struct import *import)
{
	const struct word nameless = { "", 0 };
	struct obj obj = { .import = import,
			   .texturing.import = import,
			   .smoothing = SMOOTHING_UNSAID,
			   .root.structure = import->root };

	names_number(&obj.names, nameless);
	names_number(&obj.materials.names, nameless);

	bool ok =
		text_read(import, &import->source, 0,
			  &(struct text_reader){ prepare_block, consume_block, &obj }) &&
		check_reach(&obj, obj.highest_position, obj.vertices.positions.count, "vertices") &&
		(obj.vertices.normals.count == 0 ||
		 check_reach(&obj, obj.highest_normal, obj.vertices.normals.count, "normals")) &&
		(import->options->ignore_colors || load_materials(&obj));

	if (ok)
		show(&obj);
	ok = ok && texturing_decode(&obj.texturing);
	finish(&obj);
	return ok;
}
