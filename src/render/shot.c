#include "render/shot.h"

bool shot_is_abandoned(const struct shot *shot)
{
	return shot->frame->interruption && shot->frame->interruption->happened;
}

bool shot_poll_interruption(const struct shot *shot)
{
	struct interruption *interruption = shot->frame->interruption;

	if (interruption && !interruption->happened &&
	    interruption->is_wanted(interruption->context))
		interruption->happened = true;
	return shot_is_abandoned(shot);
}

const struct view *shot_view(const struct shot *shot, const struct pass *pass)
{
	return &shot->frame->tables->views[pass->batch->look->view];
}

struct mat4 shot_orientation(const struct shot *shot, const struct pass *pass)
{
	struct mat4 to_world = mat4_translation(pass->batch->origin);

	return mat4_multiply(&shot_view(shot, pass)->orientation, &to_world);
}

struct mat4 shot_projection(const struct shot *shot, const struct pass *pass)
{
	struct mat4 shift =
		mat4_translation((struct vec3){ -2 * shot->offset.x / shot->frame->width,
						-2 * shot->offset.y / shot->frame->height, 0 });

	return mat4_multiply(&shift, &shot_view(shot, pass)->projection);
}

struct mat4 shot_to_window(const struct shot *shot, const struct pass *pass)
{
	double x = shot->frame->width / 2.0, y = shot->frame->height / 2.0;
	struct mat4 viewport = {
		{ { x, 0, 0, x }, { 0, y, 0, y }, { 0, 0, 0.5, 0.5 }, { 0, 0, 0, 1 } }
	};
	struct mat4 orientation = shot_orientation(shot, pass);
	struct mat4 projection = shot_projection(shot, pass);
	struct mat4 to_clip = mat4_multiply(&projection, &orientation);

	return mat4_multiply(&viewport, &to_clip);
}

const struct instance *shot_instances(const struct shot *shot, const struct pass *pass)
{
	return shot->frame->list->instances.items + pass->batch->first_instance;
}

struct mat4 shot_place(const struct shot *shot, const struct pass *pass,
		       const struct mat4 *to_window, size_t instance)
{
	struct mat4 placement = instance_matrix(&shot_instances(shot, pass)[instance]);

	return mat4_multiply(to_window, &placement);
}

/* NaN gives 0. */
static int to_pixel(double value, int limit)
{
	return value > 0 ? (int)MIN(value, limit) : 0;
}

/* The first pixel whose centre is at or past a clip coordinate plus `shift` pixels. */
static int pixel_from(double clip, double shift, int size)
{
	return to_pixel(ceil((clip + 1) * size / 2 + shift - 0.5), size);
}

struct rectangle shot_scissor(const struct shot *shot, const struct pass *pass)
{
	int width = shot->frame->width, height = shot->frame->height;
	struct box box = view_limits(shot_view(shot, pass));
	/* So that a thin line on the boundary shows, whichever way it is rounded. */
	double slack = pass->variant.shape == SHAPE_TRIANGLE ? 0 : 0.51;
	int left = pixel_from(box.min.x, -slack, width),
	    bottom = pixel_from(box.min.y, -slack, height);
	int right = pixel_from(box.max.x, slack, width), top = pixel_from(box.max.y, slack, height);

	return (struct rectangle){ left, bottom, MAX(left, right), MAX(bottom, top) };
}

bool shot_limits_depth(const struct shot *shot)
{
	for (unsigned i = 0; i < VIEW_COUNT; i++) {
		if (shot->passes->views >> i & 1 &&
		    view_limits_depth(&shot->frame->tables->views[i]))
			return true;
	}
	return false;
}

bool shot_is_level(const struct shot *shot, const struct pass *pass,
		   const struct instance *instance)
{
	if (!mesh_is_flat_in_z(pass->batch->mesh))
		return false;

	const struct view *view = shot_view(shot, pass);

	for (int axis = 0; axis < 2; axis++) {
		const float *step = instance->matrix[axis];
		struct vec4 seen = mat4_apply(&view->orientation,
					      (struct vec4){ step[0], step[1], step[2], step[3] });
		struct vec4 clip = mat4_apply(&view->projection, seen);

		if (clip.z != 0 || clip.w != 0)
			return false;
	}
	return true;
}

bool shot_project_box(const struct box *box, const struct mat4 *to_window, struct box *seen)
{
	*seen = box_empty();
	for (int i = 0; i < 8; i++) {
		struct vec3 corner = box_corner(box, i);
		struct vec4 at = mat4_homogeneous(to_window, corner);

		if (!(at.w > 0))
			return false;
		box_add_point(seen, vec3_scale((struct vec3){ at.x, at.y, at.z }, 1 / at.w));
	}
	return true;
}

struct rectangle shot_footprint(const struct shot *shot, const struct pass *pass,
				const struct box *box, const struct mat4 *to_window,
				double *nearest)
{
	int width = shot->frame->width, height = shot->frame->height;
	/* Room for the pen, for any sample's offset and for rounding. */
	double margin = 2 + (pass->variant.shape == SHAPE_TRIANGLE ? 0 : pass->pen.size);
	struct box seen;

	if (!shot_project_box(box, to_window, &seen)) {
		*nearest = -INFINITY;
		return (struct rectangle){ 0, 0, width, height };
	}
	*nearest = seen.min.z;
	return (struct rectangle){ to_pixel(seen.min.x - margin, width),
				   to_pixel(seen.min.y - margin, height),
				   to_pixel(seen.max.x + margin, width),
				   to_pixel(seen.max.y + margin, height) };
}

struct rectangle shot_extent(const struct shot *shot, bool only_peeled)
{
	struct rectangle all = { shot->frame->width, shot->frame->height, 0, 0 };

	ARRAY_FOR_EACH (pass, &shot->passes->all) {
		if (only_peeled && pass->phase != PHASE_PEELED)
			continue;

		struct mat4 to_window = shot_to_window(shot, pass);

		for (size_t i = 0; i < pass->batch->instance_count; i++) {
			struct mat4 matrix = shot_place(shot, pass, &to_window, i);
			double nearest;
			struct rectangle one = shot_footprint(
				shot, pass, &pass->batch->mesh->bounds, &matrix, &nearest);

			if (!rectangle_is_empty(one))
				all = rectangle_join(all, one);
		}
	}
	return rectangle_is_empty(all) ? (struct rectangle){ 0 } : all;
}
