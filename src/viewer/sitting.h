/* A model or a slide, posed for pictures, with no workstation. It may be loaded on any thread. */
#pragma once

#include "check/darkroom.h"
#include "viewer/act.h"

struct sitting {
	struct options options;
	struct act *act;
	struct player player;
	struct tables tables;
	struct decor decor;
};

/* Loads options->file, in its first pose. NULL on failure. */
struct sitting *sitting_create(const struct options *options, struct error *error);
/* Accepts NULL. */
void sitting_destroy(struct sitting *sitting);

/* Carries the camera so far round from its start, and plays so long past --time. */
bool sitting_pose(struct sitting *sitting, double turns, double seconds, struct error *error);
/* The length of the clip that plays, in seconds. 0 if there is none. */
double sitting_clip_seconds(const struct sitting *sitting);
struct subject sitting_subject(const struct sitting *sitting);
