/* Smooth shapes and text, blended into pixels whose alpha is not premultiplied. */
#pragma once

#include <stdbool.h>

#include "base/image.h"
#include "base/vector.h"
#include "overlay/lettering.h"

/* Pixels from the top left. `right` and `bottom` are just outside. */
struct area {
	int left, top, right, bottom;
};

static inline bool area_is_empty(struct area area)
{
	return area.left >= area.right || area.top >= area.bottom;
}

static inline struct area area_of_image(const struct image *image)
{
	return (struct area){ 0, 0, image->width, image->height };
}

static inline struct area area_grown(struct area area, int by)
{
	return (struct area){ area.left - by, area.top - by, area.right + by, area.bottom + by };
}

static inline bool area_contains(struct area area, struct vec2 at)
{
	return at.x >= area.left && at.x < area.right && at.y >= area.top && at.y < area.bottom;
}

struct area area_common(struct area a, struct area b);

/* Transparent. Free its pixels. */
struct image paint_blank(int width, int height);

/* Each of these leaves out what falls outside the image. */
void paint_box(struct image *image, struct area area, double corner_radius, struct rgba8 color);
/* A line with round ends. Of no length, it is a disc. */
void paint_stroke(struct image *image, struct vec2 from, struct vec2 to, double width,
		  struct rgba8 color);
void paint_ring(struct image *image, struct vec2 center, double radius, double width,
		struct rgba8 color);
void paint_lettering(struct image *image, int left, int top, const struct lettering *lettering,
		     struct rgba8 color);
void paint_image(struct image *image, int left, int top, const struct image *source);
