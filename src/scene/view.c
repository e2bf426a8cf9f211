#include "scene/view.h"

struct mat4 view_perspective(struct vec2 half_size, double near, double far)
{
	return (struct mat4){ {
		{ 1 / half_size.x, 0, 0, 0 },
		{ 0, 1 / half_size.y, 0, 0 },
		{ 0, 0, (far + near) / (near - far), 2 * far * near / (near - far) },
		{ 0, 0, -1, 0 },
	} };
}

struct mat4 view_parallel(struct vec2 half_size, double near, double far)
{
	return (struct mat4){ {
		{ 1 / half_size.x, 0, 0, 0 },
		{ 0, 1 / half_size.y, 0, 0 },
		{ 0, 0, 2 / (near - far), (far + near) / (near - far) },
		{ 0, 0, 0, 1 },
	} };
}

struct vec4 view_eye(const struct view *view)
{
	struct mat4 inverse = mat4_identity();

	mat4_invert(&view->projection, &inverse);

	/* All lines of sight meet in the point that projects to infinity along z. */
	struct vec4 eye = mat4_apply(&inverse, (struct vec4){ 0, 0, -1, 0 });
	double scale = eye.w != 0 ? eye.w : vec3_length((struct vec3){ eye.x, eye.y, eye.z });

	return (struct vec4){ eye.x / scale, eye.y / scale, eye.z / scale, eye.w / scale };
}

static struct vec3 within_picture(struct vec3 point)
{
	return (struct vec3){ fmin(fmax(point.x, -1), 1), fmin(fmax(point.y, -1), 1),
			      fmin(fmax(point.z, -1), 1) };
}

struct box view_limits(const struct view *view)
{
	if (!view->has_clip_box)
		return (struct box){ { -1, -1, -1 }, { 1, 1, 1 } };
	return (struct box){ within_picture(view->clip_box.min),
			     within_picture(view->clip_box.max) };
}

bool view_limits_depth(const struct view *view)
{
	const double whole = 1 - 1e-6; /* A box that was worked out may miss 1 by rounding. */

	return view->has_clip_box &&
	       (view->clip_box.min.z > -whole || view->clip_box.max.z < whole);
}
