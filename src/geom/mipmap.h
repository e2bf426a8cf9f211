/* An image and its ever smaller copies. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "geom/finish.h"

static inline bool mipmap_is_last(const struct image *image)
{
	return image->width == 1 && image->height == 1;
}

/*
 * Half the size, rounded down, with each pixel the mean of the area that it covers. If `is_srgb`,
 * the mean of red, green and blue is taken in linear light.
 */
struct image mipmap_halve(const struct image *image, bool is_srgb);

/* A bitmap's image, then its mipmaps. */
struct pyramid {
	ARRAY(struct image) levels;
};

/* It borrows the bitmap's pixels. */
struct pyramid *pyramid_create(const struct bitmap *bitmap, bool is_srgb);
void pyramid_destroy(void *pyramid);
