/* What a script's camera means for the viewer's. */
#pragma once

#include "script/world.h"
#include "viewer/camera.h"

/* Makes the script's view the home one. The options must have their extent. */
void direction_aim(struct camera_options *options, const struct world_camera *wanted);

/* How far a camera has followed its world. */
struct direction {
	uint64_t camera_serial, framing_serial;
};

struct direction direction_begin(const struct world *world);
/*
 * Before each frame. Changes the home view in `options`, and takes the camera there, if the world
 * has asked for that since the last call. `network` is what is shown.
 */
void direction_follow(struct direction *direction, const struct world *world,
		      const struct network *network, struct camera_options *options,
		      struct camera *camera);
