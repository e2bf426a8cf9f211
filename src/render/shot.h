/* One drawing of the scene. A frame is one shot, or one for each of its samples. */
#pragma once

#include "render/passes.h"
#include "render/renderer.h"

struct shot {
	const struct frame *frame;
	const struct passes *passes;
	struct vec2 offset;		    /* Of the sample from the pixel's centre. */
	const struct rectangle *piled_area; /* Set only while render/piles.c draws in it. */
};

/* Pixels from the lower left, the upper bounds excluded. */
struct rectangle {
	int left, bottom, right, top;
};

static inline bool rectangle_is_empty(struct rectangle area)
{
	return area.left >= area.right || area.bottom >= area.top;
}

static inline size_t rectangle_pixels(struct rectangle area)
{
	return rectangle_is_empty(area)
		       ? 0
		       : (size_t)(area.right - area.left) * (size_t)(area.top - area.bottom);
}

static inline struct rectangle rectangle_join(struct rectangle a, struct rectangle b)
{
	return (struct rectangle){ MIN(a.left, b.left), MIN(a.bottom, b.bottom),
				   MAX(a.right, b.right), MAX(a.top, b.top) };
}

static inline struct rectangle rectangle_meet(struct rectangle a, struct rectangle b)
{
	return (struct rectangle){ MAX(a.left, b.left), MAX(a.bottom, b.bottom),
				   MIN(a.right, b.right), MIN(a.top, b.top) };
}

static inline struct rectangle rectangle_scale(struct rectangle area, int by)
{
	return (struct rectangle){ area.left * by, area.bottom * by, area.right * by,
				   area.top * by };
}

static inline bool rectangle_holds(struct rectangle outer, struct rectangle inner)
{
	return outer.left <= inner.left && outer.bottom <= inner.bottom &&
	       outer.right >= inner.right && outer.top >= inner.top;
}

static inline bool frame_is_coarse(const struct frame *frame)
{
	return frame->tolerance > 0 || frame->max_pixel_size > 1;
}

/* Whether the rest of the frame is to be skipped. */
bool shot_is_abandoned(const struct shot *shot);
/* The same, having asked afresh. */
bool shot_poll_interruption(const struct shot *shot);

const struct view *shot_view(const struct shot *shot, const struct pass *pass);
/* From the batch's instances' coordinates to view coordinates. */
struct mat4 shot_orientation(const struct shot *shot, const struct pass *pass);
/* Shifted, so that the sample falls on the pixel's centre. */
struct mat4 shot_projection(const struct shot *shot, const struct pass *pass);
/* From the instances' coordinates to pixels, with depth from 0 to 1, before the division by w. */
struct mat4 shot_to_window(const struct shot *shot, const struct pass *pass);
const struct instance *shot_instances(const struct shot *shot, const struct pass *pass);
/* From one instance's mesh to pixels, given shot_to_window(). */
struct mat4 shot_place(const struct shot *shot, const struct pass *pass,
		       const struct mat4 *to_window, size_t instance);

/* The pixels that the pass's view lets it draw. */
struct rectangle shot_scissor(const struct shot *shot, const struct pass *pass);
/* Whether some pass's view has a front or back limit of its own. */
bool shot_limits_depth(const struct shot *shot);
/* Whether all of an instance is at one depth, like a drawing, and so needs no setback. */
bool shot_is_level(const struct shot *shot, const struct pass *pass,
		   const struct instance *instance);

/* False if some of the box is behind the eye. */
bool shot_project_box(const struct box *box, const struct mat4 *to_window, struct box *seen);
/* The pixels that the pass may touch inside a box, and its least depth there. */
struct rectangle shot_footprint(const struct shot *shot, const struct pass *pass,
				const struct box *box, const struct mat4 *to_window,
				double *nearest);
/* The pixels that any sample of any pass may touch, or of any peeled one. */
struct rectangle shot_extent(const struct shot *shot, bool only_peeled);
