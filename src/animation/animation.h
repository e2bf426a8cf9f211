/*
 * Keyframed clips that move a model. Posing is an edit of the store: it replaces matrices, and
 * meshes that are skinned or morphed. Structures are known by id, so they may move to another
 * store or be deleted. Use an animation from one thread at a time.
 */
#pragma once

#include "base/error.h"
#include "css/store.h"

/* In place of a clip: the pose that the file's nodes give. */
#define CLIP_NONE (-1)

struct animation;

/* All of these accept a NULL animation, which has no clips. */
void animation_destroy(struct animation *animation);

int animation_clip_count(const struct animation *animation);
/* Empty if it has none. */
const char *animation_clip_name(const struct animation *animation, int clip);
/* In seconds. */
double animation_clip_duration(const struct animation *animation, int clip);
/* False for a clip that holds one pose, however long it lasts. */
bool animation_clip_moves(const struct animation *animation, int clip);

/* Times outside the clip give its first or last pose. False if nothing had to change. */
bool animation_pose(struct animation *animation, struct store *store, int clip, double seconds);

/* The time within a clip that has been playing in a loop for so long. */
double animation_loop_time(const struct animation *animation, int clip, uint64_t elapsed_us);

/*
 * Visits points, in the coordinates of the model's root, that enclose the moving parts throughout
 * a clip. The store keeps its pose.
 */
void animation_sweep(struct animation *animation, const struct store *store, int clip,
		     void (*visit)(void *context, struct vec3 point), void *context);
