/* What a camera sees from its pose: how the model is framed, and the view. For camera.c alone. */
#pragma once

#include "viewer/exhibit/camera.h"

bool lens_is_mounted(const struct camera *camera);
/* The target of the home view, measured from the model's centre. */
struct vec3 lens_home_target(const struct camera *camera);
/* What the screen shows of the plane through the target. */
struct vec2 lens_half_window(const struct camera *camera);
/* In world coordinates. 0 is to the right, 1 up, and 2 toward the eye. */
struct vec3 lens_axis(const struct camera *camera, int which);
