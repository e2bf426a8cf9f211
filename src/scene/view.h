/* Views: from world coordinates to the screen. */
#pragma once

#include "base/box.h"

struct view {
	/* World to view coordinates: a rigid motion. The viewer looks down -Z, with +Y up. */
	struct mat4 orientation;
	/* View to clip coordinates. -1 to 1 fills the picture; z is -1 in front and 1 behind. */
	struct mat4 projection;
	/* If set, only what lies inside the box shows. It is in clip coordinates divided by w. */
	bool has_clip_box;
	struct box clip_box;
};

/* `half_size` is that of the window at unit distance; near and far are distances from the eye. */
struct mat4 view_perspective(struct vec2 half_size, double near, double far);
struct mat4 view_parallel(struct vec2 half_size, double near, double far);
/* All that can show: the clip box if there is one, cut to -1 to 1. A side may be negative. */
struct box view_limits(const struct view *view);
/* Whether the limits cut anything that the near and far planes keep. */
bool view_limits_depth(const struct view *view);
/* In view coordinates: a point with w = 1, or in a parallel view the unit direction to it. */
struct vec4 view_eye(const struct view *view);
