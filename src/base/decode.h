/* PNG, JPEG, WebP, TIFF, BMP and TGA, told apart by their contents. Safe from any thread. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/image.h"

#define IMAGE_MAX_SIDE 32768
#define IMAGE_MAX_PIXELS ((uint64_t)16384 * 16384)

/* Reads just the width and height, and leaves image->pixels NULL. */
bool image_measure(const void *bytes, size_t size, struct image *image, struct error *error);
bool image_check_limits(const struct image *image, struct error *error);
/* Checks the limits before it allocates. Alpha is not premultiplied. */
bool image_decode(const void *bytes, size_t size, struct image *image, struct error *error);
