/* Fine detail hides a wrong colour from each pixel, but noise cancels out over a block. */
#pragma once

#include <stdbool.h>

#include "base/image.h"

#define BLOCK_SIDE 16

/* The pictures are of one size. The last row and column stand in for what lies past them. */
bool block_is_wrong(const struct image *expected, const struct image *actual, int left, int top,
		    int tolerance);
