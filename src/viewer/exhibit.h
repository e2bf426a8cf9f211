/* A model, under a root structure that gives it the look which the options ask for. */
#pragma once

#include "scene/traverse.h"
#include "viewer/camera.h"
#include "viewer/options.h"
#include "viewer/progress.h"
#include "viewer/staging.h"
#include "ws/workstation.h"

struct exhibit {
	struct store *store; /* The caller owns it. */
	int64_t root;
	struct measurements measurements;
	struct camera_options camera;
	struct legend legend;
	struct staging staging;
};

/* Reads the file, or makes the demo. `progress` may be NULL; otherwise others can watch it. */
bool exhibit_load(struct exhibit *exhibit, const struct options *options, struct progress *progress,
		  struct error *error);
/* Frees all that it has, the store too unless that was posted. */
void exhibit_finish(struct exhibit *exhibit);
/* Defines the background, lights and depth cue that the root refers to, but for the staging's. */
void exhibit_set_tables(const struct options *options, struct tables *tables);
/* Fills the view table, so that the camera holds whichever entry an archive's elements select. */
void exhibit_set_view(struct tables *tables, struct view view);
/* With the lock held. Moves the structures to the workstation's store, and posts them. */
void exhibit_post(struct exhibit *exhibit, struct workstation *workstation, struct store *store);

static inline struct network exhibit_network(const struct exhibit *exhibit)
{
	return (struct network){ exhibit->store, &exhibit->root, 1 };
}
