/* What a file says about showing its model: the clip that plays, and its cameras and lights. */
#pragma once

#include "script/world.h"
#include "viewer/exhibit/camera.h"
#include "viewer/options/options.h"

/* Zeroed, it does nothing. */
struct model_extras {
	struct model model; /* It owns the extras until it hands them over, but not the store. */
	struct mat4 to_world;
	int clip, camera;
	struct mount mount; /* Where that camera last was. */
	bool plays, has_camera, is_handed_over;
	uint64_t head_start_us;		 /* How much of the clip had played at the start. */
	size_t first_light, light_count; /* In the light table. */
	double light_scale;
};

/*
 * Takes the model's extras, even if it fails, and poses the model as the options ask.
 * Its lights follow the first `lights_taken` entries of the table.
 */
bool model_extras_init(struct model_extras *extras, const struct model *model,
		       const struct options *options, size_t lights_taken, struct error *error);
void model_extras_finish(struct model_extras *extras);
/* Lets a world in the model's store, which must outlast this, play the clip for its clients. */
void model_extras_hand_over(struct model_extras *extras, struct world *world);

/* Widens a box, and then the extent that was tightened in it, to hold the whole clip. */
void model_extras_widen_box(const struct model_extras *extras, struct box *box);
void model_extras_widen_extent(const struct model_extras *extras, struct extent *extent);
/* Once the extent is known: fits the lights to it, and starts from the file's camera, if chosen. */
void model_extras_frame(struct model_extras *extras, struct camera_options *camera);

/* A light that is fixed to the model is stood upright with it. */
struct light model_extras_turn_light(const struct model_extras *extras, struct light light);
void model_extras_set_lights(const struct model_extras *extras, struct tables *tables);
/* Poses the model, its lights and the camera so long into the clip. True if that plays. */
bool model_extras_play(struct model_extras *extras, uint64_t elapsed_us, struct camera *camera,
		       struct tables *tables);
