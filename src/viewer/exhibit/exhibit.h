/* A model, under a root structure that gives it the look which the options ask for. */
#pragma once

#include "scene/traverse.h"
#include "viewer/exhibit/camera.h"
#include "viewer/exhibit/model-extras.h"
#include "viewer/exhibit/progress.h"
#include "viewer/exhibit/script-camera.h"
#include "viewer/options/options.h"
#include "ws/workstation.h"

struct exhibit {
	struct store *store; /* The caller owns it. */
	int64_t root;
	struct measurements measurements;
	struct camera_options camera;
	struct legend legend;
	struct model_extras extras;
	struct world *world; /* For a script, or for any model that the socket may change. */
	struct script_camera script_camera;
	uint64_t head_start_us; /* How much of the script had played at the start. */
};

/* Reads the file, or makes the demo. `progress` may be NULL; otherwise others can watch it. */
bool exhibit_load(struct exhibit *exhibit, const struct options *options, struct progress *progress,
		  struct error *error);
/* Frees all that it has, the store too unless that was posted. */
void exhibit_finish(struct exhibit *exhibit);
/* Defines the background, the depth cue, and the lights that are not the model's own. */
void exhibit_set_tables(const struct exhibit *exhibit, const struct options *options,
			struct tables *tables);
/* Poses it and its lights, background and camera so long after it came on. True if it moves. */
bool exhibit_play(struct exhibit *exhibit, uint64_t elapsed_us, struct camera *camera,
		  struct tables *tables);
/* Fills the view table, so that the camera holds whichever entry an archive's elements select. */
void exhibit_set_view(struct tables *tables, struct view view);
/* With the lock held. Moves the structures to the workstation's store, and posts them. */
void exhibit_post(struct exhibit *exhibit, struct workstation *workstation, struct store *store);

static inline struct network exhibit_network(const struct exhibit *exhibit)
{
	return (struct network){ exhibit->store, &exhibit->root, 1 };
}
