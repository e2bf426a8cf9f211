/* Colours in files that do not say whether they run up to 1 or up to 255. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/image.h"
#include "base/macros.h"

/* Until colors_settle(), alpha says which range the colour seemed to have. */
enum {
	COLOR_UP_TO_255 = 254,
	COLOR_UP_TO_1 = 255,
};

/* For what has no colour, among things that have. */
#define COLOR_ABSENT ((struct rgba8){ 204, 204, 204, 0 })
#define COLOR_WHITE ((struct rgba8){ UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX })

/* Rounds and clamps. NaN gives 0. */
static inline uint8_t color_byte(double up_to_255)
{
	double rounded = up_to_255 > 0 ? up_to_255 + 0.5 : 0;

	return (uint8_t)MIN(rounded, 255);
}

static inline struct rgba8 color_scaled(const double rgb[3], double factor)
{
	return (struct rgba8){ color_byte(rgb[0] * factor), color_byte(rgb[1] * factor),
			       color_byte(rgb[2] * factor), UINT8_MAX };
}

/* `share` is that of `b`. The result is opaque. */
static inline struct rgba8 color_mix(struct rgba8 a, struct rgba8 b, double share)
{
	const double rgb[3] = { a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
				a.b + (b.b - a.b) * share };

	return color_scaled(rgb, 1);
}

struct rgba8 color_guess(const double rgb[3]);
/* If any of the guessed colours ran up to 255, so did those that were too dark to tell. */
void colors_settle(struct rgba8 *colors, size_t count);
