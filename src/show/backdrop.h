/* What lies behind the model. The caller frees the pixels, which are opaque. */
#pragma once

#include "base/image.h"

/* A narrow strip, to be repeated across the screen. It is dithered, so that it shows no bands. */
struct image backdrop_gradient(struct rgba8 top, struct rgba8 bottom, int height);
/* The middle of the picture, scaled to fill the screen. Black shows through it. */
struct image backdrop_cover(const struct image *picture, int width, int height);
