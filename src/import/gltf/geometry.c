/* The vertices and indices of a glTF primitive. */
#include <stdio.h>

#include "base/srgb.h"
#include "import/bulk.h"
#include "import/color.h"
#include "import/gltf/gltf.h"
#include "import/primitives.h"

#define BATCH_SIZE 512
/* Of JOINTS_N and WEIGHTS_N, each of which gives a vertex four influences. */
#define MAX_JOINT_SETS 4
#define SET_WIDTH ((size_t)4)

enum mode {
	POINTS,
	LINES,
	LINE_LOOP,
	LINE_STRIP,
	TRIANGLES,
	TRIANGLE_STRIP,
	TRIANGLE_FAN
};

/* Everything that a mesh is made from. It is compared as bytes, so it has no padding. */
struct recipe {
	double tint[3]; /* Multiplies the vertex colours. */
	uint64_t mode;
	struct gltf_accessor *indices;
	union {
		struct {
			struct gltf_accessor *positions, *normals, *tangents, *colors;
			struct gltf_accessor *uvs[UV_SET_COUNT];
			struct gltf_accessor *joints[MAX_JOINT_SETS], *weights[MAX_JOINT_SETS];
		};
		struct gltf_accessor *attributes[4 + UV_SET_COUNT + 2 * MAX_JOINT_SETS];
	};
	const cJSON *targets;
};

struct made_geometry {
	struct recipe recipe;
	struct gltf_geometry geometry;
	bool made;
};

struct making {
	struct gltf *gltf;
	const cJSON *primitive;
	const struct recipe *recipe;
	struct gltf_geometry *geometry;
	struct mesh *mesh;
	struct gltf_picks picks;
};

static struct gltf_accessor *numbered_attribute(struct gltf *gltf, const cJSON *primitive,
						const char *stem, uint32_t number, size_t width)
{
	char name[32];

	snprintf(name, sizeof(name), "%s_%u", stem, number);
	return gltf_attribute(gltf, primitive, name, width, width);
}

/* Only what the material will use is read. */
static void add_surface(struct gltf *gltf, const cJSON *primitive,
			const struct gltf_material *material, struct recipe *recipe)
{
	if (!gltf->import->options->ignore_colors)
		recipe->colors = gltf_attribute(gltf, primitive, "COLOR_0", 3, 4);
	if (!material)
		return;
	if (recipe->colors)
		memcpy(recipe->tint, material->color, sizeof(recipe->tint));
	if (recipe->normals && material->finish->textures[TEXTURE_NORMAL].bitmap)
		recipe->tangents = gltf_attribute(gltf, primitive, "TANGENT", 3, 4);
	/* Without its sign, the shader's own estimate is better. */
	if (recipe->tangents && recipe->tangents->width < 4)
		recipe->tangents = NULL;
	for (uint32_t set = 0; set < material->texcoord_count; set++)
		recipe->uvs[set] = numbered_attribute(gltf, primitive, "TEXCOORD",
						      material->texcoords[set], 2);
}

static void add_joints(struct gltf *gltf, const cJSON *primitive, struct recipe *recipe)
{
	for (uint32_t set = 0; set < MAX_JOINT_SETS; set++) {
		struct gltf_accessor *joints =
			numbered_attribute(gltf, primitive, "JOINTS", set, SET_WIDTH);

		recipe->weights[set] =
			numbered_attribute(gltf, primitive, "WEIGHTS", set, SET_WIDTH);
		if (!joints || !recipe->weights[set])
			return;
		recipe->joints[set] = joints;
	}
}

static bool check_count(struct gltf *gltf, const cJSON *blamed, const struct recipe *recipe,
			const struct gltf_accessor *attribute)
{
	return !attribute || attribute->count >= recipe->positions->count ||
	       GLTF_FAIL(gltf, blamed, "an attribute has fewer elements than POSITION");
}

static bool check_recipe(struct gltf *gltf, const cJSON *primitive, const struct recipe *recipe)
{
	if (recipe->mode > TRIANGLE_FAN)
		return GLTF_FAIL(gltf, primitive, "\"mode\" must be from 0 to %d", TRIANGLE_FAN);
	if (recipe->indices && scalar_is_real(recipe->indices->scalars.type))
		return GLTF_FAIL(gltf, primitive, "the indices are not integers");
	for (size_t i = 0; i < ARRAY_LENGTH(recipe->attributes); i++)
		check_count(gltf, json_member(primitive, "attributes"), recipe,
			    recipe->attributes[i]);
	return !gltf->json.failed;
}

static bool read_corners(const struct making *making, uint32_t *corners, size_t count)
{
	const struct recipe *recipe = making->recipe;

	if (!recipe->indices) {
		for (size_t i = 0; i < count; i++)
			corners[i] = (uint32_t)i;
		return true;
	}
	if (!gltf_read_integers(making->gltf, recipe->indices, corners))
		return false;

	uint32_t highest = indices_highest(corners, count);

	return count == 0 || highest < recipe->positions->count ||
	       GLTF_FAIL(making->gltf, json_member(making->primitive, "indices"),
			 "index %u is out of range: there are %zu vertices", highest,
			 recipe->positions->count);
}

/* Turns the corners of a strip, loop or fan into those of separate primitives. */
static void unfold(struct primitives *primitives, enum mode mode)
{
	size_t count = primitives->corners.count;
	uint32_t *corners = ARRAY_TAKE(&primitives->corners);

	if (mode == TRIANGLE_STRIP)
		primitives_add_strip(primitives, corners, count);
	else if (mode != TRIANGLE_FAN)
		primitives_add(primitives, corners, count);
	if (mode == LINE_LOOP && count > 1)
		primitives_add(primitives, (const uint32_t[]){ corners[count - 1], corners[0] }, 2);
	for (size_t i = 2; mode == TRIANGLE_FAN && i < count; i++)
		primitives_add(primitives,
			       (const uint32_t[]){ corners[i - 1], corners[i], corners[0] }, 3);
	free(corners);
}

static bool read_primitives(const struct making *making, struct primitives *primitives)
{
	const struct recipe *recipe = making->recipe;
	enum mode mode = (enum mode)recipe->mode;
	bool is_list = mode == POINTS || mode == LINES || mode == TRIANGLES;
	size_t count = recipe->indices ? recipe->indices->count : recipe->positions->count;

	primitives->kind = mode == POINTS     ? MESH_POINTS
			   : mode < TRIANGLES ? MESH_LINES
					      : MESH_TRIANGLES;
	if (!gltf_spend(making->gltf, making->primitive,
			(uint64_t)count * sizeof(uint32_t) * (is_list ? 1 : primitives->kind)))
		return false;
	BULK_RESERVE(&primitives->corners, count);
	if (!read_corners(making, ARRAY_EXTEND(&primitives->corners, count), count))
		return false;
	if (is_list)
		primitives->corners.count -= count % primitives->kind;
	else
		unfold(primitives, mode);
	return true;
}

static bool bends(const struct recipe *recipe)
{
	return recipe->targets || recipe->joints[0];
}

static void subtract_origin(struct origin *origin, struct mesh *mesh)
{
	struct vec3 points[BATCH_SIZE];

	for (size_t first = 0; first < mesh->vertex_count; first += BATCH_SIZE) {
		size_t count = MIN(BATCH_SIZE, mesh->vertex_count - first);

		for (size_t i = 0; i < count; i++)
			points[i] = vec3_widen(mesh->positions[first + i]);
		origin_subtract(origin, points, count, &mesh->positions[first]);
		if (vec3_length(origin->at) == 0)
			return;
	}
}

static bool read_positions(const struct making *making)
{
	struct gltf *gltf = making->gltf;
	struct mesh *mesh = making->mesh;
	bool are_good = true;

	/* Normals too, whether or not the file has them. */
	if (!gltf_spend(gltf, making->primitive, 2 * sizeof(struct vec3f) * mesh->vertex_count))
		return false;
	mesh->positions = bulk_alloc(mesh->vertex_count, sizeof(*mesh->positions));
	if (!gltf_read_floats(gltf, making->recipe->positions, making->picks, 3, mesh->positions))
		return false;
	for (size_t i = 0; i < mesh->vertex_count; i++)
		are_good &= is_position(vec3_widen(mesh->positions[i]));
	if (!are_good)
		return GLTF_FAIL(
			gltf, json_member(json_member(making->primitive, "attributes"), "POSITION"),
			BAD_COORDINATE);
	if (!bends(making->recipe))
		subtract_origin(&making->geometry->origin, mesh);
	return true;
}

/* With no table of sRGB levels, the value is shown as it is. */
static uint8_t shown_level(const uint8_t *levels, double linear)
{
	return levels ? srgb_look_up(levels, linear) : color_byte(linear * UINT8_MAX);
}

static struct rgba8 *read_colors(const struct making *making)
{
	const struct recipe *recipe = making->recipe;
	size_t width = recipe->colors->width;
	float *linear = gltf_finite_floats(making->gltf, recipe->colors, making->picks, width);

	if (!linear)
		return NULL;

	struct rgba8 *colors = alloc_array(making->picks.count, sizeof(*colors));
	const uint8_t *levels = making->gltf->import->options->is_classic ? NULL : srgb_levels();

	for (size_t i = 0; i < making->picks.count; i++) {
		const float *from = linear + i * width;

		colors[i] = (struct rgba8){
			shown_level(levels, from[0] * recipe->tint[0]),
			shown_level(levels, from[1] * recipe->tint[1]),
			shown_level(levels, from[2] * recipe->tint[2]),
			width == 4 ? color_byte(from[3] * (double)UINT8_MAX) : UINT8_MAX,
		};
	}
	free(linear);
	return colors;
}

static bool read_influence_set(const struct making *making, size_t set,
			       struct influence *influences)
{
	struct gltf *gltf = making->gltf;
	struct pliable *pliable = &making->geometry->pliable;
	float *joints =
		gltf_finite_floats(gltf, making->recipe->joints[set], making->picks, SET_WIDTH);
	float *weights =
		gltf_finite_floats(gltf, making->recipe->weights[set], making->picks, SET_WIDTH);

	for (size_t i = 0; joints && weights && i < making->picks.count * SET_WIDTH; i++) {
		/* A vertex with no weights at all follows its first joint. */
		if (weights[i] <= 0 && (set > 0 || i % SET_WIDTH > 0))
			continue;

		uint32_t joint = (uint32_t)CLAMP(joints[i], 0, UINT16_MAX);

		influences[i / SET_WIDTH * pliable->influences_per_vertex + set * SET_WIDTH +
			   i % SET_WIDTH] = (struct influence){ joint, MAX(weights[i], 0) };
	}
	free(joints);
	free(weights);
	return !gltf->json.failed;
}

/* Also finds how many joints a skin must have. */
static void share_weights(struct influence *influences, struct pliable *pliable)
{
	double total = 0;

	for (size_t i = 0; i < pliable->influences_per_vertex; i++)
		total += influences[i].weight;
	for (size_t i = 0; i < pliable->influences_per_vertex; i++) {
		influences[i].weight = (float)(total > 0 ? influences[i].weight / total : i == 0);
		if (influences[i].weight > 0)
			pliable->joints_used = MAX(pliable->joints_used, influences[i].joint + 1);
	}
}

static bool read_influences(const struct making *making)
{
	struct pliable *pliable = &making->geometry->pliable;
	size_t sets = 0, count = making->picks.count;

	while (sets < MAX_JOINT_SETS && making->recipe->joints[sets])
		sets++;
	if (sets == 0)
		return true;

	size_t size = sets * SET_WIDTH * sizeof(struct influence);

	if (!gltf_spend(making->gltf, making->primitive, (uint64_t)count * size))
		return false;

	struct influence *influences = gltf_rig_keep(making->gltf, alloc_zeroed(count, size));

	pliable->influences = influences;
	pliable->influences_per_vertex = sets * SET_WIDTH;
	for (size_t set = 0; set < sets; set++) {
		if (!read_influence_set(making, set, influences))
			return false;
	}
	for (size_t i = 0; i < count; i++)
		share_weights(influences + i * pliable->influences_per_vertex, pliable);
	return true;
}

static const struct vec3f *read_steps(const struct making *making, const cJSON *target,
				      const char *name)
{
	struct gltf *gltf = making->gltf;
	struct gltf_accessor *accessor = gltf_accessor(gltf, json_member(target, name), 3, 4);

	if (!check_count(gltf, target, making->recipe, accessor))
		return NULL;
	return gltf_rig_keep(gltf, gltf_finite_floats(gltf, accessor, making->picks, 3));
}

static bool read_morphs(const struct making *making)
{
	struct pliable *pliable = &making->geometry->pliable;
	const cJSON *targets = making->recipe->targets;

	if (!targets)
		return true;

	struct morph *morphs = gltf_rig_keep(
		making->gltf, alloc_zeroed((size_t)cJSON_GetArraySize(targets), sizeof(*morphs)));

	pliable->morphs = morphs;
	for (const cJSON *target = json_first(targets); target; target = target->next) {
		struct morph *morph = &morphs[pliable->morph_count++];

		morph->positions = read_steps(making, target, "POSITION");
		morph->normals =
			making->mesh->normals ? read_steps(making, target, "NORMAL") : NULL;
		morph->tangents =
			making->mesh->tangents ? read_steps(making, target, "TANGENT") : NULL;
	}
	return !making->gltf->json.failed;
}

static bool read_vertices(struct making *making)
{
	struct gltf *gltf = making->gltf;
	const struct recipe *recipe = making->recipe;
	struct mesh *mesh = making->mesh;
	size_t count = recipe->positions->count;
	size_t corner_count = (size_t)mesh->primitive_count * mesh->kind;

	making->picks = (struct gltf_picks){ NULL, count };
	if (!corners_use_all(mesh->indices, corner_count, count)) {
		selection_renumber(&gltf->selection, count, mesh->indices, NULL, corner_count);
		making->picks =
			(struct gltf_picks){ &gltf->selection, gltf->selection.vertices.count };
	}
	mesh->vertex_count = (uint32_t)making->picks.count;
	if (!read_positions(making))
		return false;
	mesh->normals = gltf_finite_floats(gltf, recipe->normals, making->picks, 3);
	for (size_t i = 0; bends(recipe) && mesh->normals && i < mesh->vertex_count; i++)
		mesh->normals[i] = vec3_narrow(vec3_normalize(vec3_widen(mesh->normals[i])));
	mesh->tangents = gltf_finite_floats(gltf, recipe->tangents, making->picks, 4);
	for (size_t set = 0; set < UV_SET_COUNT; set++)
		mesh->uvs[set] = gltf_finite_floats(gltf, recipe->uvs[set], making->picks, 2);
	mesh->colors = recipe->colors ? read_colors(making) : NULL;
	mesh->faceted = !recipe->normals && mesh->kind == MESH_TRIANGLES;
	return !gltf->json.failed && read_influences(making) && read_morphs(making);
}

static bool make_geometry(struct making *making)
{
	struct primitives primitives = { 0 };
	bool ok = read_primitives(making, &primitives);

	if (!ok || primitives.corners.count == 0) {
		primitives_finish(&primitives);
		return ok;
	}
	making->mesh = making->geometry->pliable.rest = primitives_take(&primitives);
	ARRAY_PUSH(&making->gltf->bases, making->geometry);
	return read_vertices(making);
}

const struct gltf_geometry *gltf_geometry(struct gltf *gltf, const cJSON *primitive,
					  const struct gltf_material *material, bool is_skinned)
{
	const cJSON *targets = json_array(&gltf->json, primitive, "targets");
	struct recipe recipe = { .tint = { 1, 1, 1 },
				 .targets = json_first(targets) ? targets : NULL };

	recipe.mode = json_count(&gltf->json, primitive, "mode", TRIANGLES);
	recipe.positions = gltf_attribute(gltf, primitive, "POSITION", 3, 3);
	if (!recipe.positions)
		return NULL;
	recipe.normals = gltf_attribute(gltf, primitive, "NORMAL", 3, 3);
	recipe.indices = gltf_indices(gltf, primitive);
	add_surface(gltf, primitive, material, &recipe);
	if (is_skinned)
		add_joints(gltf, primitive, &recipe);
	if (!check_recipe(gltf, primitive, &recipe))
		return NULL;
	gltf->geometries.key_size = sizeof(struct recipe);
	gltf->geometries.item_size = sizeof(struct made_geometry);

	struct made_geometry *made = intern(&gltf->geometries, &recipe);

	if (!made->made && !make_geometry(&(struct making){ gltf, primitive, &made->recipe,
							    .geometry = &made->geometry }))
		return NULL;
	made->made = true;
	return made->geometry.pliable.rest ? &made->geometry : NULL;
}
