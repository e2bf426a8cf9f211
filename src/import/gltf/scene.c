/* glTF's scenes and nodes. Each node is a structure that starts with its transformation. */
#include "import/gltf/gltf.h"

static const double unchanged[NODE_WEIGHTS] = { 0, 0, 0, 0, 0, 0, 1, 1, 1, 1 };

static const struct placement_part {
	const char *member, *attribute;
	size_t first, width;
} placement_parts[] = {
	{ "translation", "TRANSLATION", NODE_MOVE, 3 },
	{ "rotation", "ROTATION", NODE_TURN, 4 },
	{ "scale", "SCALE", NODE_SCALE, 3 },
};
#define PART_COUNT ARRAY_LENGTH(placement_parts)

static bool set_transform(struct gltf *gltf, const cJSON *blamed, struct structure *part,
			  struct mat4 matrix)
{
	for (int i = 0; i < 12; i++) {
		if (!isfinite(matrix.m[i / 4][i % 4]))
			return GLTF_FAIL(gltf, blamed, "a transformation is not finite");
	}
	import_transform(part, matrix);
	return true;
}

struct mat4 gltf_node_matrix(struct gltf *gltf, const cJSON *node, double values[NODE_WEIGHTS])
{
	double columns[16];
	struct mat4 matrix = mat4_identity();

	memcpy(values, unchanged, sizeof(unchanged));
	if (json_numbers(&gltf->json, node, "matrix", columns, 16)) {
		for (int i = 0; i < 12; i++)
			matrix.m[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
		return matrix;
	}
	for (const struct placement_part *part = placement_parts;
	     part < placement_parts + PART_COUNT; part++)
		json_numbers(&gltf->json, node, part->member, values + part->first, part->width);
	return node_compose(values);
}

/* Gives the number of instances, and leaves NULL for what they do not have. */
static size_t read_instances(struct gltf *gltf, const cJSON *attributes, float *arrays[PART_COUNT])
{
	size_t count = SIZE_MAX;

	for (size_t i = 0; i < PART_COUNT; i++) {
		size_t width = placement_parts[i].width;
		struct gltf_accessor *accessor = gltf_accessor(
			gltf, json_member(attributes, placement_parts[i].attribute), width, width);

		if (!accessor)
			continue;
		if (count != SIZE_MAX && accessor->count != count)
			return GLTF_FAIL(gltf, attributes, "the attributes differ in their counts");
		count = accessor->count;
		arrays[i] = gltf_finite_floats(gltf, accessor, (struct gltf_picks){ NULL, count },
					       width);
	}
	count = count == SIZE_MAX ? 1 : count;
	gltf->instance_count += count;
	if (gltf->instance_count > NETWORK_MAX_EXECUTIONS)
		return GLTF_FAIL(gltf, attributes,
				 "there are more than %d instances, which is the limit",
				 NETWORK_MAX_EXECUTIONS);
	return count;
}

static struct mat4 instance_matrix(float *const arrays[PART_COUNT], size_t instance)
{
	double values[NODE_WEIGHTS];

	memcpy(values, unchanged, sizeof(unchanged));
	for (size_t i = 0; i < PART_COUNT; i++) {
		const struct placement_part *part = &placement_parts[i];

		for (size_t column = 0; arrays[i] && column < part->width; column++)
			values[part->first + column] = arrays[i][instance * part->width + column];
	}
	return node_compose(values);
}

static void add_instances(struct gltf *gltf, const cJSON *attributes, struct structure *part,
			  const struct structure *mesh)
{
	float *arrays[PART_COUNT] = { 0 };
	size_t count = read_instances(gltf, attributes, arrays);

	for (size_t i = 0; i < count && !gltf->json.failed; i++) {
		set_transform(gltf, attributes, part, instance_matrix(arrays, i));
		import_execute(part, mesh);
	}
	for (size_t i = 0; i < PART_COUNT; i++)
		free(arrays[i]);
}

/* Makes the node's structure, with all but its children. */
static bool start_node(struct gltf *gltf, struct gltf_item *node)
{
	struct json *json = &gltf->json;
	const cJSON *instances = json_object(
		json, gltf_extension(gltf, node->json, "EXT_mesh_gpu_instancing"), "attributes");
	const struct structure *mesh = gltf_node_mesh(gltf, node);
	struct structure *part =
		import_add_part(gltf->import, NULL, json_string(json, node->json, "name"));
	double values[NODE_WEIGHTS];

	node->node.structure = part;
	if (!set_transform(gltf, node->json, part, gltf_node_matrix(gltf, node->json, values)))
		return false;
	if (mesh && instances)
		add_instances(gltf, instances, import_add_part(gltf->import, part, NULL), mesh);
	else if (mesh)
		import_execute(part, mesh);
	return !json->failed && gltf_read_studio(gltf, node);
}

static bool add_nodes(struct gltf *gltf, const cJSON *indices, struct structure *parent, int depth);

static bool read_node(struct gltf *gltf, struct gltf_item *node, int depth)
{
	if (node->state == GLTF_READ)
		return true;
	if (node->state == GLTF_READING)
		return GLTF_FAIL(gltf, node->json,
				 "the nodes form a cycle: this one lies beneath itself");
	if (depth >= NETWORK_MAX_DEPTH)
		return GLTF_FAIL(gltf, node->json, GLTF_TOO_DEEP);

	node->state = GLTF_READING;
	if (!start_node(gltf, node) ||
	    !add_nodes(gltf, json_array(&gltf->json, node->json, "children"), node->node.structure,
		       depth + 1))
		return false;
	node->state = GLTF_READ;
	return true;
}

static bool add_nodes(struct gltf *gltf, const cJSON *indices, struct structure *parent, int depth)
{
	for (const cJSON *index = json_first(indices); index; index = index->next) {
		struct gltf_item *node = gltf_item(gltf, GLTF_NODES, index);

		if (!node || !read_node(gltf, node, depth))
			return false;
		import_execute(parent, node->node.structure);
	}
	return !gltf->json.failed;
}

/* A file without scenes is a library of nodes, or else of meshes, and all are shown. */
static bool add_library(struct gltf *gltf)
{
	ARRAY_FOR_EACH (node, &gltf->lists[GLTF_NODES]) {
		if (!read_node(gltf, node, 0))
			return false;
	}
	ARRAY_FOR_EACH (node, &gltf->lists[GLTF_NODES]) {
		if (!node->node.parent)
			import_execute(gltf->import->root, node->node.structure);
	}
	for (size_t i = 0; gltf->lists[GLTF_NODES].count == 0 && i < gltf->lists[GLTF_MESHES].count;
	     i++) {
		const struct structure *mesh = gltf_mesh(gltf, &gltf->lists[GLTF_MESHES].items[i]);

		if (!mesh)
			return false;
		import_execute(gltf->import->root, mesh);
	}
	return true;
}

/* A skin may name a joint before the scene has reached it. */
static bool find_parents(struct gltf *gltf)
{
	ARRAY_FOR_EACH (node, &gltf->lists[GLTF_NODES]) {
		const cJSON *index = json_first(json_array(&gltf->json, node->json, "children"));

		for (; index; index = index->next) {
			struct gltf_item *child = gltf_item(gltf, GLTF_NODES, index);

			if (child && !child->node.parent)
				child->node.parent = node;
		}
	}
	return !gltf->json.failed;
}

/* NULL if there are none, or on failure. */
static const struct gltf_item *choose_scene(struct gltf *gltf)
{
	struct import *import = gltf->import;
	const cJSON *index = json_member(gltf->json.root, "scene");
	int chosen = 0;

	if (index && !import->options->scene)
		return gltf_item(gltf, GLTF_SCENES, index);
	if (import->options->scene &&
	    !model_find_scene(&import->extras, import->options->scene, &chosen, import->error))
		json_blame(&gltf->json, gltf->json.root);
	return gltf->lists[GLTF_SCENES].count > 0 && !gltf->json.failed
		       ? &gltf->lists[GLTF_SCENES].items[chosen]
		       : NULL;
}

bool gltf_read_scene(struct gltf *gltf)
{
	ARRAY_FOR_EACH (scene, &gltf->lists[GLTF_SCENES])
		ARRAY_PUSH(&gltf->import->extras.scenes, gltf_name(gltf, scene->json));
	if (!find_parents(gltf))
		return false;

	const struct gltf_item *scene = choose_scene(gltf);

	if (!scene)
		return !gltf->json.failed && add_library(gltf);
	return add_nodes(gltf, json_array(&gltf->json, scene->json, "nodes"), gltf->import->root,
			 0);
}
