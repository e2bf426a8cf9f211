/* What a script's camera means for the viewer's. */
#pragma once

#include "script/world.h"
#include "viewer/exhibit/camera.h"

/* Makes the script's view the home one. The options must have their extent. */
void script_camera_aim(struct camera_options *options, const struct world_camera *wanted);

/* How far a camera has followed its world. */
struct script_camera {
	uint64_t camera_serial, framing_serial;
};

struct script_camera script_camera_begin(const struct world *world);
/*
 * Before each frame. Changes the home view in `options`, and takes the camera there, if the world
 * has asked for that since the last call. `network` is what is shown.
 */
void script_camera_follow(struct script_camera *followed, const struct world *world,
			  const struct network *network, struct camera_options *options,
			  struct camera *camera);
