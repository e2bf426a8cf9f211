/* What a model file comes to: structures, and what the file says about showing them. */
#pragma once

#include "animation/animation.h"
#include "base/array.h"
#include "base/legend.h"
#include "import/up.h"
#include "scene/tables.h"

struct model_camera {
	char *name;	       /* Empty if it has none. */
	struct vec3 eye;       /* This and the next two are in the coordinates of the root. */
	struct vec3 ahead, up; /* Of unit length, and at right angles. */
	bool parallel;
	double height;	   /* Of the picture: radians, or if parallel, model units. */
	double aspect;	   /* Width over height, or 0 for that of the screen. */
	double near;	   /* Nothing nearer than this shows. */
	size_t node, rank; /* For the reader: where it hangs, and its place in the file. */
};

struct model_light {
	struct light light; /* In the coordinates of the root. */
	size_t node;
};

struct model {
	struct store *store; /* The caller owns it. Named parts are named structures. */
	int64_t root;
	struct legend legend;
	enum up_axis
		up; /* The structures keep the file's coordinates: whoever shows them turns them. */

	bool wants_pbr;
	struct animation *animation; /* NULL if nothing can move. */
	ARRAY(struct model_camera) cameras;
	ARRAY(struct model_light) lights;
	ARRAY(char *) scenes; /* Their names, which may be empty. One scene was loaded. */
};

/* Frees all but the store. The model may be zeroed. */
void model_finish_extras(struct model *model);

/*
 * Poses the structures, which are now in `store`, and moves the cameras and lights with them.
 * False if nothing changed.
 */
bool model_pose(struct model *model, struct store *store, int clip, double seconds);

enum model_list {
	MODEL_CLIPS,
	MODEL_CAMERAS,
	MODEL_SCENES,
	MODEL_LIST_COUNT,
};

int model_count(const struct model *model, enum model_list list);
const char *model_name(const struct model *model, enum model_list list, int index);

/*
 * `wanted` is a name, or a number from 0; for a clip it may also be "none". A failure lists the
 * choices.
 */
bool model_find_clip(const struct model *model, const char *wanted, int *clip, struct error *error);
bool model_find_camera(const struct model *model, const char *wanted, int *camera,
		       struct error *error);
bool model_find_scene(const struct model *model, const char *wanted, int *scene,
		      struct error *error);
