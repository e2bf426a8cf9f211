/* The room that a clip needs. Boxes are carried by nodes, so that no vertex has to be bent. */
#include "animation/rig.h"
#include "base/map.h"
#include "scene/traverse.h"

#define SAMPLES_PER_SECOND 60
#define MIN_SAMPLES 16
/* Samples, times the boxes and the nodes' worth of numbers in each. */
#define WORK_BUDGET 4e5

/* A box in a node's coordinates. */
struct load {
	size_t node;
	struct box box;
};

struct sweep {
	struct animation *animation;
	int clip;
	size_t samples;
	double *least, *most; /* Of each value, throughout the clip. */
	ARRAY(struct load) loads;
};

static void sample_at(const struct sweep *sweep, size_t sample)
{
	rig_sample(sweep->animation, sweep->clip,
		   animation_clip_duration(sweep->animation, sweep->clip) * (double)sample /
			   (double)(sweep->samples - 1));
}

static void find_ranges(struct sweep *sweep)
{
	const struct animation *animation = sweep->animation;
	size_t count = animation->rest.count;

	sample_at(sweep, 0);
	sweep->least = alloc_copy(animation->values, count, sizeof(double));
	sweep->most = alloc_copy(animation->values, count, sizeof(double));
	for (size_t sample = 1; sample < sweep->samples; sample++) {
		sample_at(sweep, sample);
		for (size_t i = 0; i < count; i++) {
			sweep->least[i] = MIN(sweep->least[i], animation->values[i]);
			sweep->most[i] = MAX(sweep->most[i], animation->values[i]);
		}
	}
}

/* Everything beneath a node that has no motion of its own. */
static struct box rigid_bounds(const struct store *store, int64_t id, const struct map *flexible)
{
	const struct structure *structure = store_find(store, id);
	ARRAY(int64_t) parts = { 0 };
	struct measurements measured;
	struct error ignored;

	if (!structure)
		return box_empty();
	FOR_EACH_EXECUTION (execution, structure) {
		if (!map_get(flexible, (uint64_t)structure_id(execution->child)))
			ARRAY_PUSH(&parts, structure_id(execution->child));
	}
	if (parts.count == 0 ||
	    !traverse_measure(&(struct network){ store, parts.items, parts.count }, &measured,
			      &ignored))
		measured.bounds = box_empty();
	ARRAY_FINISH(&parts);
	return measured.bounds;
}

static void add_load(struct sweep *sweep, size_t node, struct box box)
{
	if (!box_is_empty(&box))
		ARRAY_PUSH(&sweep->loads, (struct load){ node, box });
}

static void add_rigid_loads(struct sweep *sweep, const struct store *store)
{
	const struct animation *animation = sweep->animation;
	bool *moves = alloc_zeroed(animation->nodes.count, sizeof(bool));
	struct map flexible = { 0 };

	ARRAY_FOR_EACH (node, &animation->nodes)
		map_put(&flexible, (uint64_t)node->structure, node);
	ARRAY_FOR_EACH (deformer, &animation->deformers)
		map_put(&flexible, (uint64_t)deformer->structure, deformer);
	for (size_t i = 0; i < animation->nodes.count; i++) {
		const struct rig_node *node = &animation->nodes.items[i];

		moves[i] = node->parent != NO_NODE && moves[node->parent];
		for (size_t at = node->first_value; at < node->first_value + NODE_WEIGHTS; at++)
			moves[i] |= sweep->least[at] != sweep->most[at];
		if (moves[i])
			add_load(sweep, i, rigid_bounds(store, node->structure, &flexible));
	}
	map_finish(&flexible, NULL);
	free(moves);
}

/* Wherever the morph weights can take a vertex. */
static struct box vertex_range(const struct sweep *sweep, const struct deformer *deformer,
			       size_t vertex)
{
	const struct pliable *pliable = &deformer->pliable;
	size_t first = sweep->animation->nodes.items[deformer->node].first_value + NODE_WEIGHTS;
	struct vec3 rest = vec3_widen(pliable->rest->positions[vertex]);
	struct box range = { rest, rest };

	for (size_t i = 0; i < pliable->morph_count; i++) {
		if (!pliable->morphs[i].positions)
			continue;

		struct vec3 step = vec3_widen(pliable->morphs[i].positions[vertex]);
		struct box steps = box_empty();

		box_add_point(&steps, vec3_scale(step, sweep->least[first + i]));
		box_add_point(&steps, vec3_scale(step, sweep->most[first + i]));
		range = (struct box){ vec3_add(range.min, steps.min),
				      vec3_add(range.max, steps.max) };
	}
	return range;
}

/* A skinned vertex lies among the places to which its joints would each carry it. */
static void add_pliable_loads(struct sweep *sweep, const struct deformer *deformer)
{
	const struct pliable *pliable = &deformer->pliable;
	const struct skin *skin = &deformer->skin;
	size_t per_vertex = skin->joint_count > 0 ? pliable->influences_per_vertex : 0;
	struct box *boxes = alloc_array(skin->joint_count, sizeof(*boxes)), whole = box_empty();

	for (size_t i = 0; i < skin->joint_count; i++)
		boxes[i] = box_empty();
	for (size_t vertex = 0; vertex < pliable->rest->vertex_count; vertex++) {
		struct box range = vertex_range(sweep, deformer, vertex);

		box_add_box(&whole, &range);
		for (size_t i = vertex * per_vertex; i < (vertex + 1) * per_vertex; i++) {
			if (pliable->influences[i].weight > 0)
				box_add_box(&boxes[pliable->influences[i].joint], &range);
		}
	}
	if (per_vertex == 0)
		add_load(sweep, deformer->node, whole);
	for (size_t i = 0; i < skin->joint_count; i++) {
		struct box unbound = box_empty();

		box_add_placed(&unbound, &boxes[i], &skin->joints[i].unbind);
		add_load(sweep, skin->joints[i].node, unbound);
	}
	free(boxes);
}

static void choose_samples(struct sweep *sweep)
{
	const struct animation *animation = sweep->animation;
	const struct clip *clip = &animation->clips.items[sweep->clip];
	size_t numbers = animation->rest.count;

	ARRAY_FOR_EACH (channel, &clip->channels)
		numbers += channel->track.width;

	double work = 1 + (double)numbers / NODE_WEIGHTS + (double)sweep->loads.count;

	sweep->samples = (size_t)fmax(
		MIN_SAMPLES, fmin(clip->duration * SAMPLES_PER_SECOND + 1, WORK_BUDGET / work));
}

void animation_sweep(struct animation *animation, const struct store *store, int clip,
		     void (*visit)(void *context, struct vec3 point), void *context)
{
	struct sweep sweep = { animation, .clip = clip };

	if (!animation_clip_moves(animation, clip))
		return;
	choose_samples(&sweep);
	find_ranges(&sweep);
	add_rigid_loads(&sweep, store);
	ARRAY_FOR_EACH (deformer, &animation->deformers)
		add_pliable_loads(&sweep, deformer);
	choose_samples(&sweep);
	for (size_t sample = 0; sample < sweep.samples; sample++) {
		sample_at(&sweep, sample);
		ARRAY_FOR_EACH (load, &sweep.loads) {
			for (int i = 0; i < 8; i++)
				visit(context, mat4_point(&animation->nodes.items[load->node].world,
							  box_corner(&load->box, i)));
		}
	}
	free(sweep.least);
	free(sweep.most);
	ARRAY_FINISH(&sweep.loads);
}
