/* What an animation is made of, for the readers that fill one in. It owns all that it points to. */
#pragma once

#include "animation/animation.h"
#include "animation/track.h"
#include "base/array.h"

#define NO_NODE SIZE_MAX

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
	bool is_fixed; /* No track moves it, so `local` is as the file gives it. */
	struct mat4 local, world;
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

struct animation {
	ARRAY(struct rig_node) nodes;
	ARRAY(double) rest; /* The numbers of every node. */
	ARRAY(struct clip) clips;
	ARRAY(void *) allocations;

	/* Private. */
	double *values, *shown;
};

/* Scales, then turns by a quaternion (x, y, z, w) of any length, then moves. */
struct mat4 node_compose(const double values[NODE_WEIGHTS]);
