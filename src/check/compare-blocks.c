#include "check/compare-blocks.h"

#include <stddef.h>

#include "base/macros.h"
#include "base/vector.h"

#define AREA (BLOCK_SIDE * BLOCK_SIDE)
/* Fewer pixels that differ say nothing about hue. */
#define MANY_CHANGES 12

struct block {
	struct vec3 colors[AREA];
};

static void cut_block(struct block *block, const struct image *image, int left, int top)
{
	for (int i = 0; i < AREA; i++) {
		size_t x = (size_t)MIN(left + i % BLOCK_SIDE, image->width - 1);
		size_t y = (size_t)MIN(top + i / BLOCK_SIDE, image->height - 1);
		struct rgba8 pixel = image->pixels[y * (size_t)image->width + x];

		block->colors[i] = (struct vec3){ pixel.r, pixel.g, pixel.b };
	}
}

static double largest_level(struct vec3 color)
{
	return fmax(fabs(color.x), fmax(fabs(color.y), fabs(color.z)));
}

static struct vec3 farthest_from(const struct block *block, struct vec3 start)
{
	struct vec3 farthest = { 0 };

	for (int i = 0; i < AREA; i++) {
		struct vec3 step = vec3_sub(block->colors[i], start);

		if (vec3_dot(step, step) > vec3_dot(farthest, farthest))
			farthest = step;
	}
	return farthest;
}

/* From one of its two most unlike colours to the other. */
static struct vec3 contrast_of(const struct block *block)
{
	struct vec3 first = block->colors[0];

	return farthest_from(block, vec3_add(first, farthest_from(block, first)));
}

static double spread_along(const struct block *block, struct vec3 direction)
{
	double low = INFINITY, high = -INFINITY;

	for (int i = 0; i < AREA; i++) {
		low = fmin(low, vec3_dot(block->colors[i], direction));
		high = fmax(high, vec3_dot(block->colors[i], direction));
	}
	return high - low;
}

/* Drivers draw a thin line fainter or bolder, but only ever mix the colours that are there. */
static bool is_foreign(const struct block *block, struct vec3 change, int tolerance)
{
	struct vec3 axis = vec3_normalize(contrast_of(block));
	struct vec3 aside = vec3_sub(change, vec3_scale(axis, vec3_dot(change, axis)));

	return largest_level(aside) > tolerance + spread_along(block, vec3_normalize(aside));
}

bool block_is_wrong(const struct image *expected, const struct image *actual, int left, int top,
		    int tolerance)
{
	struct block before, after;
	struct vec3 sum = { 0 }, of_changes = { 0 };
	int changes = 0;

	cut_block(&before, expected, left, top);
	cut_block(&after, actual, left, top);
	for (int i = 0; i < AREA; i++) {
		struct vec3 change = vec3_sub(after.colors[i], before.colors[i]);

		sum = vec3_add(sum, change);
		if (largest_level(change) > tolerance) {
			of_changes = vec3_add(of_changes, change);
			changes++;
		}
	}
	if (changes < MANY_CHANGES)
		return false;

	double contrast =
		fmax(largest_level(contrast_of(&before)), largest_level(contrast_of(&after)));
	struct vec3 usual_change = vec3_scale(of_changes, 1.0 / changes);

	/* Enough for an edge to move by a pixel both across and down. */
	return largest_level(sum) > AREA * tolerance + 2 * BLOCK_SIDE * contrast ||
	       (is_foreign(&before, usual_change, tolerance) &&
		is_foreign(&after, usual_change, tolerance));
}
