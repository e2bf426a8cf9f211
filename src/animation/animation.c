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
	ARRAY_FOR_EACH (allocation, &animation->allocations)
		free(*allocation);
	ARRAY_FINISH(&animation->nodes);
	ARRAY_FINISH(&animation->rest);
	ARRAY_FINISH(&animation->clips);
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

static void sample(struct animation *animation, int clip, double seconds)
{
	size_t count = animation->rest.count;

	if (!animation->values) {
		animation->values = alloc_array(count, sizeof(double));
		animation->shown = alloc_copy(animation->rest.items, count, sizeof(double));
	}
	memcpy(animation->values, animation->rest.items, count * sizeof(double));
	if (clip != CLIP_NONE) {
		ARRAY_FOR_EACH (channel, &animation->clips.items[clip].channels)
			track_sample(&channel->track, seconds,
				     animation->values + channel->first_value);
	}
	ARRAY_FOR_EACH (node, &animation->nodes) {
		if (!node->is_fixed)
			node->local = node_compose(animation->values + node->first_value);
		node->world = node->parent == NO_NODE
				      ? node->local
				      : mat4_multiply(&animation->nodes.items[node->parent].world,
						      &node->local);
	}
}

static bool differs(const struct animation *animation, size_t first, size_t count)
{
	for (size_t i = first; i < first + count; i++) {
		if (animation->values[i] != animation->shown[i])
			return true;
	}
	return false;
}

static void move(struct structure *structure, const struct mat4 *matrix)
{
	struct element_reader reader = structure_read(structure, 0);
	struct element element;

	for (size_t index = 0; element_next(&reader, &element); index++) {
		if (element.type == ELEMENT_LOCAL_TRANSFORM) {
			element.transform.matrix = *matrix;
			structure_replace(structure, index, &element);
			return;
		}
	}
}

bool animation_pose(struct animation *animation, struct store *store, int clip, double seconds)
{
	if (!animation || animation->nodes.count == 0)
		return false;
	sample(animation, clip, seconds);
	if (!differs(animation, 0, animation->rest.count))
		return false;
	ARRAY_FOR_EACH (node, &animation->nodes) {
		struct structure *structure = store_find(store, node->structure);

		if (structure && differs(animation, node->first_value, NODE_WEIGHTS))
			move(structure, &node->local);
	}
	memcpy(animation->shown, animation->values, animation->rest.count * sizeof(double));
	return true;
}
