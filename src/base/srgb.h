/* Between linear light and the levels that a display takes, both from 0 to 1. */
#pragma once

#include <math.h>
#include <stdint.h>

#define SRGB_STEPS 16383

static inline double srgb_encode(double linear)
{
	return linear > 0.0031308 ? 1.055 * pow(linear, 1 / 2.4) - 0.055 : 12.92 * linear;
}

static inline double srgb_decode(double level)
{
	return level > 0.04045 ? pow((level + 0.055) / 1.055, 2.4) : level / 12.92;
}

/* A table for srgb_look_up(), made on first use. */
const uint8_t *srgb_levels(void);

/* Encodes, clamps and rounds, for loops over many colours. */
static inline uint8_t srgb_look_up(const uint8_t *levels, double linear)
{
	return levels[linear > 0 ? (int)((linear < 1 ? linear : 1) * SRGB_STEPS + 0.5) : 0];
}
