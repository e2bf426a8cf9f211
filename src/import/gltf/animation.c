/* glTF's animations and skins, and the rig of the nodes that they need. */
#include "import/gltf/gltf.h"

#define MATRIX_WIDTH 16

struct animation *gltf_rig(struct gltf *gltf)
{
	struct model *model = &gltf->import->extras;

	if (!model->animation)
		model->animation = alloc_zeroed(1, sizeof(*model->animation));
	return model->animation;
}

void *gltf_rig_keep(struct gltf *gltf, void *memory)
{
	if (memory)
		ARRAY_PUSH(&gltf_rig(gltf)->allocations, memory);
	return memory;
}

/* Exporters disagree on the list's length, so it is padded or cut. */
static void read_weights(const cJSON *list, double *weights, size_t count)
{
	const cJSON *item = json_first(list);

	for (size_t i = 0; i < count; i++, item = item ? item->next : NULL)
		weights[i] = item && isfinite(cJSON_GetNumberValue(item)) ? item->valuedouble : 0;
}

static size_t add_node(struct gltf *gltf, struct gltf_item *item, size_t parent)
{
	struct animation *rig = gltf_rig(gltf);
	struct gltf_item *mesh = gltf_item(gltf, GLTF_MESHES, json_member(item->json, "mesh"));
	const cJSON *weights = json_array(&gltf->json, item->json, "weights");
	struct rig_node node = { NO_STRUCTURE, parent, rig->rest.count,
				 .weight_count = mesh ? gltf_morph_count(gltf, mesh) : 0 };
	size_t count = NODE_WEIGHTS + node.weight_count;

	if (!gltf_spend(gltf, item->json, sizeof(node) + 3 * count * sizeof(double)))
		return NO_NODE;

	double *values = ARRAY_EXTEND(&rig->rest, count);

	node.at_rest = gltf_node_matrix(gltf, item->json, values);
	if (mesh && !weights)
		weights = json_array(&gltf->json, mesh->json, "weights");
	read_weights(weights, values + NODE_WEIGHTS, node.weight_count);
	if (gltf->json.failed)
		return NO_NODE;
	item->node.is_rigged = true;
	item->node.rig_index = rig->nodes.count;
	ARRAY_PUSH(&rig->nodes, node);
	return item->node.rig_index;
}

static size_t rig_node(struct gltf *gltf, struct gltf_item *node, int depth)
{
	size_t parent = NO_NODE;

	if (node->node.is_rigged)
		return node->node.rig_index;
	if (depth >= NETWORK_MAX_DEPTH)
		(void)GLTF_FAIL(gltf, node->json, GLTF_TOO_DEEP);
	else if (node->node.parent)
		parent = rig_node(gltf, node->node.parent, depth + 1);
	return gltf->json.failed ? NO_NODE : add_node(gltf, node, parent);
}

size_t gltf_rig_node(struct gltf *gltf, struct gltf_item *node)
{
	return rig_node(gltf, node, 0);
}

/* NULL if `accessor` is, or on failure. */
static const float *kept_floats(struct gltf *gltf, struct gltf_accessor *accessor)
{
	if (accessor && !accessor->floats)
		accessor->floats = gltf_rig_keep(
			gltf, gltf_finite_floats(gltf, accessor,
						 (struct gltf_picks){ NULL, accessor->count },
						 accessor->width));
	return accessor ? accessor->floats : NULL;
}

static bool read_skin(struct gltf *gltf, struct gltf_item *item)
{
	const cJSON *list = json_array(&gltf->json, item->json, "joints");
	struct gltf_accessor *accessor = gltf_accessor(
		gltf, json_member(item->json, "inverseBindMatrices"), MATRIX_WIDTH, MATRIX_WIDTH);
	size_t count = (size_t)cJSON_GetArraySize(list);
	const float *columns = kept_floats(gltf, accessor);

	if (accessor && accessor->count < count)
		return GLTF_FAIL(gltf, item->json, "there are fewer matrices than joints");
	if (!gltf_spend(gltf, item->json, count * sizeof(struct joint)))
		return false;

	struct joint *joint = gltf_rig_keep(gltf, alloc_array(count, sizeof(*joint)));

	item->skin = (struct skin){ count, joint };
	for (const cJSON *index = json_first(list); index; index = index->next, joint++) {
		struct gltf_item *node = gltf_item(gltf, GLTF_NODES, index);

		if (!node)
			return false;
		*joint = (struct joint){ gltf_rig_node(gltf, node), mat4_identity() };
		for (int i = 0; columns && i < 12; i++)
			joint->unbind.m[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
		columns = columns ? columns + MATRIX_WIDTH : NULL;
	}
	return !gltf->json.failed;
}

const struct skin *gltf_skin(struct gltf *gltf, const cJSON *index)
{
	struct gltf_item *item = gltf_item(gltf, GLTF_SKINS, index);

	if (!item || (item->state != GLTF_READ && !read_skin(gltf, item)))
		return NULL;
	item->state = GLTF_READ;
	return &item->skin;
}

/* The track's width is known. False too for a track with no keys. */
static bool read_track(struct gltf *gltf, const cJSON *sampler, struct track *track)
{
	static const char *const interpolations[] = { "LINEAR", "STEP", "CUBICSPLINE", NULL };
	struct json *json = &gltf->json;

	track->interpolation = (enum interpolation)json_choice(
		json, sampler, "interpolation", interpolations, INTERPOLATION_LINEAR);
	json_count(json, sampler, "input", JSON_REQUIRED);
	json_count(json, sampler, "output", JSON_REQUIRED);

	struct gltf_accessor *times = gltf_accessor(gltf, json_member(sampler, "input"), 1, 1);
	struct gltf_accessor *keys = gltf_accessor(gltf, json_member(sampler, "output"), 1, 4);

	if (!times || !keys || times->count == 0)
		return false;

	uint64_t needed = (uint64_t)times->count * track->width *
			  (track->interpolation == INTERPOLATION_CUBIC ? 3 : 1);

	if (keys->count * keys->width < needed)
		return GLTF_FAIL(gltf, sampler, "the output is too short for %zu keyframes",
				 times->count);
	if (!gltf_spend(gltf, sampler, needed))
		return false;
	track->key_count = times->count;
	track->times = kept_floats(gltf, times);
	track->keys = kept_floats(gltf, keys);
	return !json->failed;
}

/* False too if the target is not in the scene, or is one that an extension defines. */
static bool read_target(struct gltf *gltf, const cJSON *target, struct channel *channel)
{
	static const char *const paths[] = { "translation", "rotation", "scale", "weights", NULL };
	static const size_t firsts[] = { NODE_MOVE, NODE_TURN, NODE_SCALE, NODE_WEIGHTS };
	struct gltf_item *item = gltf_item(gltf, GLTF_NODES, json_member(target, "node"));

	if (!item || (!item->node.structure && !item->node.is_rigged))
		return false;

	size_t path = json_choice(&gltf->json, target, "path", paths, JSON_REQUIRED);
	size_t index = gltf_rig_node(gltf, item);

	if (gltf->json.failed)
		return false;

	const struct rig_node *node = &gltf_rig(gltf)->nodes.items[index];

	channel->first_value = node->first_value + firsts[path];
	channel->track.is_turn = firsts[path] == NODE_TURN;
	channel->track.width =
		firsts[path] == NODE_WEIGHTS ? node->weight_count : firsts[path + 1] - firsts[path];
	return channel->track.width > 0;
}

static void add_channel(struct gltf *gltf, const cJSON *object, const cJSON *const *samplers,
			size_t sampler_count, struct clip *clip)
{
	struct channel channel = { 0 };
	size_t sampler = 0;

	json_count(&gltf->json, object, "sampler", JSON_REQUIRED);
	if (!json_index(&gltf->json, json_member(object, "sampler"), "samplers", sampler_count,
			&sampler) ||
	    !samplers || !read_target(gltf, json_object(&gltf->json, object, "target"), &channel) ||
	    !read_track(gltf, samplers[sampler], &channel.track))
		return;
	ARRAY_PUSH(&clip->channels, channel);
	clip->duration = fmax(clip->duration, channel.track.times[channel.track.key_count - 1]);
}

static bool add_clip(struct gltf *gltf, const cJSON *object)
{
	struct clip clip = { .name = gltf_name(gltf, object) };
	const cJSON *sampler = json_first(json_array(&gltf->json, object, "samplers"));
	const cJSON *channel = json_first(json_array(&gltf->json, object, "channels"));
	ARRAY(const cJSON *) samplers = { 0 };

	for (; sampler; sampler = sampler->next)
		ARRAY_PUSH(&samplers, sampler);
	for (; channel && gltf_forgive(gltf, "a motion"); channel = channel->next)
		add_channel(gltf, channel, samplers.items, samplers.count, &clip);
	ARRAY_FINISH(&samplers);
	ARRAY_PUSH(&gltf_rig(gltf)->clips, clip);
	return gltf_forgive(gltf, "a motion");
}

bool gltf_read_animations(struct gltf *gltf)
{
	ARRAY_FOR_EACH (item, &gltf->lists[GLTF_ANIMATIONS]) {
		if (!add_clip(gltf, item->json))
			return false;
	}
	ARRAY_FOR_EACH (item, &gltf->lists[GLTF_NODES]) {
		if (item->node.is_rigged && item->node.structure)
			gltf_rig(gltf)->nodes.items[item->node.rig_index].structure =
				structure_id(item->node.structure);
	}
	return true;
}
