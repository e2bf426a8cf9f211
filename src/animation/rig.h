/* What an animation is made of, for the readers that fill one in. It owns all that it points to. */
#pragma once

#include "animation/animation.h"
#include "animation/track.h"
#include "base/array.h"

#define NO_NODE SIZE_MAX
/* For a joint that is not in the scene. */
#define NO_STRUCTURE INT64_MIN

/* Where a node's numbers lie, from its first. Morph weights come last. */
enum {
	NODE_MOVE = 0,
	NODE_TURN = 3,
	NODE_SCALE = 7,
	NODE_WEIGHTS = 10,
};

/* Something that moves, or leads to something that does. */
struct rig_node {
	int64_t structure; /* Its first local transformation is the one that is replaced. */
	size_t parent;	   /* An earlier node, or NO_NODE. */
	size_t first_value, weight_count;
	struct mat4 at_rest; /* A file may give this in place of the numbers. */

	struct mat4 local, world; /* Set by rig_sample(), like the next. */
	bool has_moved;		  /* In the world, since the store was last posed. */
};

struct channel {
	struct track track;
	size_t first_value;
};

struct clip {
	char *name;
	double duration;
	ARRAY(struct channel) channels;
};

struct joint {
	size_t node;
	struct mat4 unbind; /* From the mesh's coordinates to the joint's. */
};

struct skin {
	size_t joint_count;
	const struct joint *joints;
};

/* A vertex's weights are not negative, and add up to 1. */
struct influence {
	uint32_t joint;
	float weight;
};

/* What a weight of 1 adds to each vertex. Any may be NULL. */
struct morph {
	const struct vec3f *positions, *normals, *tangents;
};

/* A mesh, and the ways in which it can be bent. Any number of nodes may show it. */
struct pliable {
	struct mesh *rest; /* Sealed. */
	size_t influences_per_vertex, joints_used;
	const struct influence *influences;
	size_t morph_count;
	const struct morph *morphs;
};

/* A pliable mesh at one node. It is bent in that node's coordinates. */
struct deformer {
	struct pliable pliable;
	size_t node;
	struct skin skin; /* With no joints if there is none. */
	int64_t structure;
	struct mesh *shown; /* The structure's mesh that is replaced. At first, the one at rest. */
};

struct animation {
	ARRAY(struct rig_node) nodes;
	ARRAY(double) rest; /* The numbers of every node. */
	ARRAY(struct clip) clips;
	ARRAY(struct deformer) deformers; /* Each holds references to its two meshes. */
	ARRAY(void *) allocations;

	double *values; /* Set by rig_sample(). */
	double *shown;	/* The values when the store was last posed. NULL before that. */
};

/* Scales, then turns by a quaternion (x, y, z, w) of any length, then moves. */
struct mat4 node_compose(const double values[NODE_WEIGHTS]);

/* Works out the values and the nodes' matrices, and leaves the store alone. */
void rig_sample(struct animation *animation, int clip, double seconds);

/* Bends each mesh for its deformer, as last sampled. The caller gets a reference to each. */
void rig_deform(const struct animation *animation, struct deformer *const *deformers, size_t count,
		struct mesh **meshes);

static inline const double *node_weights(const struct animation *animation, size_t node)
{
	return animation->values + animation->nodes.items[node].first_value + NODE_WEIGHTS;
}
