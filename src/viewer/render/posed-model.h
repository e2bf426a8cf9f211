/* A model or a slide, posed for pictures, with no workstation. It may be loaded on any thread. */
#pragma once

#include "check/darkroom.h"
#include "viewer/playing/loaded-slide.h"

struct posed_model {
	struct options options;
	struct loaded_slide *loaded;
	struct player player;
	struct tables tables;
	struct decor decor;
};

/* Loads options->file, in its first pose. NULL on failure. */
struct posed_model *posed_model_create(const struct options *options, struct error *error);
/* Accepts NULL. */
void posed_model_destroy(struct posed_model *posed);

/* Carries the camera so far round from its start, and plays so long past --time. */
bool posed_model_pose(struct posed_model *posed, double turns, double seconds, struct error *error);
/* The length of the clip that plays, in seconds. 0 if there is none. */
double posed_model_clip_seconds(const struct posed_model *posed);
struct subject posed_model_subject(const struct posed_model *posed);
