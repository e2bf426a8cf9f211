#include "animation/rig.h"

struct mat4 node_compose(const double values[NODE_WEIGHTS])
{
	const double *move = values + NODE_MOVE, *turn = values + NODE_TURN;
	double x = turn[0], y = turn[1], z = turn[2], w = turn[3];
	double square = x * x + y * y + z * z + w * w, s = square > 0 ? 2 / square : 0;
	struct mat4 matrix = { {
		{ 1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), move[0] },
		{ s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), move[1] },
		{ s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), move[2] },
		{ 0, 0, 0, 1 },
	} };

	for (int row = 0; row < 3; row++) {
		for (int column = 0; column < 3; column++)
			matrix.m[row][column] *= values[NODE_SCALE + column];
	}
	return matrix;
}

void animation_destroy(struct animation *animation)
{
	if (!animation)
		return;
	ARRAY_FOR_EACH (clip, &animation->clips) {
		free(clip->name);
		ARRAY_FINISH(&clip->channels);
	}
	ARRAY_FOR_EACH (deformer, &animation->deformers) {
		mesh_unref(deformer->pliable.rest);
		mesh_unref(deformer->shown);
	}
	ARRAY_FOR_EACH (allocation, &animation->allocations)
		free(*allocation);
	ARRAY_FINISH(&animation->nodes);
	ARRAY_FINISH(&animation->rest);
	ARRAY_FINISH(&animation->clips);
	ARRAY_FINISH(&animation->deformers);
	ARRAY_FINISH(&animation->allocations);
	free(animation->values);
	free(animation->shown);
	free(animation);
}

int animation_clip_count(const struct animation *animation)
{
	return animation ? (int)animation->clips.count : 0;
}

const char *animation_clip_name(const struct animation *animation, int clip)
{
	return clip == CLIP_NONE ? "none" : animation->clips.items[clip].name;
}

double animation_clip_duration(const struct animation *animation, int clip)
{
	return clip == CLIP_NONE ? 0 : animation->clips.items[clip].duration;
}

double animation_loop_time(const struct animation *animation, int clip, uint64_t elapsed_us)
{
	double duration = animation_clip_duration(animation, clip);

	return duration > 0 ? fmod((double)elapsed_us / 1e6, duration) : 0;
}

static bool differ(const double *a, const double *b, size_t first, size_t count)
{
	for (size_t i = first; i < first + count; i++) {
		if (a[i] != b[i])
			return true;
	}
	return false;
}

/* Whether the store shows other values. Before it is first posed, its nodes are at rest. */
static bool is_stale(const struct animation *animation, size_t first, size_t count)
{
	return differ(animation->values,
		      animation->shown ? animation->shown : animation->rest.items, first, count);
}

static void place_node(struct animation *animation, struct rig_node *node)
{
	node->local =
		differ(animation->values, animation->rest.items, node->first_value, NODE_WEIGHTS)
			? node_compose(animation->values + node->first_value)
			: node->at_rest;
	node->world = node->local;
	node->has_moved = is_stale(animation, node->first_value, NODE_WEIGHTS);
	if (node->parent != NO_NODE) {
		const struct rig_node *parent = &animation->nodes.items[node->parent];

		node->world = mat4_multiply(&parent->world, &node->local);
		node->has_moved |= parent->has_moved;
	}
}

void rig_sample(struct animation *animation, int clip, double seconds)
{
	size_t count = animation->rest.count;

	if (!animation->values)
		animation->values = alloc_array(count, sizeof(double));
	memcpy(animation->values, animation->rest.items, count * sizeof(double));
	if (clip != CLIP_NONE) {
		ARRAY_FOR_EACH (channel, &animation->clips.items[clip].channels)
			track_sample(&channel->track, seconds,
				     animation->values + channel->first_value);
	}
	ARRAY_FOR_EACH (node, &animation->nodes)
		place_node(animation, node);
}

/* Replaces the first element of the same type; for a mesh, the first that holds `old`. */
static void replace(struct store *store, int64_t id, const struct element *with,
		    const struct mesh *old)
{
	struct structure *structure = store_find(store, id);

	if (!structure)
		return;

	struct element_reader reader = structure_read(structure, 0);
	struct element element;

	for (size_t index = 0; element_next(&reader, &element); index++) {
		if (element.type == with->type && (!old || element.mesh == old)) {
			structure_replace(structure, index, with);
			return;
		}
	}
}

static bool needs_bending(const struct animation *animation, const struct deformer *deformer)
{
	const struct rig_node *nodes = animation->nodes.items, *node = &nodes[deformer->node];

	for (size_t i = 0; i < deformer->skin.joint_count; i++) {
		if (node->has_moved || nodes[deformer->skin.joints[i].node].has_moved)
			return true;
	}
	return !animation->shown ||
	       is_stale(animation, node->first_value + NODE_WEIGHTS, node->weight_count);
}

static void bend_meshes(struct animation *animation, struct store *store)
{
	ARRAY(struct deformer *) stale = { 0 };

	ARRAY_FOR_EACH (deformer, &animation->deformers) {
		if (needs_bending(animation, deformer))
			ARRAY_PUSH(&stale, deformer);
	}

	struct mesh **meshes = alloc_array(stale.count, sizeof(struct mesh *));

	rig_deform(animation, stale.items, stale.count, meshes);
	for (size_t i = 0; i < stale.count; i++) {
		struct deformer *deformer = stale.items[i];

		replace(store, deformer->structure,
			&(struct element){ ELEMENT_MESH, .mesh = meshes[i] }, deformer->shown);
		mesh_unref(deformer->shown);
		deformer->shown = meshes[i];
	}
	free(meshes);
	ARRAY_FINISH(&stale);
}

bool animation_pose(struct animation *animation, struct store *store, int clip, double seconds)
{
	if (!animation || animation->nodes.count == 0)
		return false;

	size_t count = animation->rest.count;
	uint64_t revision = store_revision(store);

	rig_sample(animation, clip, seconds);
	ARRAY_FOR_EACH (node, &animation->nodes) {
		if (is_stale(animation, node->first_value, NODE_WEIGHTS))
			replace(store, node->structure,
				&(struct element){ ELEMENT_LOCAL_TRANSFORM,
						   .transform = { node->local, COMPOSE_REPLACE } },
				NULL);
	}
	bend_meshes(animation, store);
	free(animation->shown);
	animation->shown = alloc_copy(animation->values, count, sizeof(double));
	return store_revision(store) != revision;
}

bool animation_clip_moves(const struct animation *animation, int clip)
{
	if (clip == CLIP_NONE)
		return false;
	ARRAY_FOR_EACH (channel, &animation->clips.items[clip].channels) {
		if (track_varies(&channel->track))
			return true;
	}
	return false;
}
