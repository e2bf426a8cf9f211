/* Flat pictures shown with the scene: behind it, over it, and the last scene as it leaves. */
#pragma once

#include <stddef.h>

#include "base/image.h"

#define DECOR_MAX_SPRITES 112

/* Pixels that never change, whose alpha is not premultiplied. Zeroed, it is absent. */
struct sprite {
	struct image image;
	uint64_t serial; /* Never that of another. */
};

struct placement {
	const struct sprite *sprite;
	int left, top;
	float opacity;
};

/* Zeroed, it shows nothing. */
struct decor {
	/* Repeated to fill the screen. It shows where the scene's background is transparent. */
	const struct sprite *backdrop;
	struct placement sprites[DECOR_MAX_SPRITES]; /* From back to front. */
	size_t sprite_count;

	/* When this number changes, what is on show is kept as one picture, which lies on top. */
	uint64_t farewell;
	int farewell_left;
	float farewell_opacity; /* 0 lets it go. */
};

/* Takes over the pixels, which may be NULL. */
struct sprite sprite_from(struct image image);
void sprite_finish(struct sprite *sprite);
/* Leaves out one that is absent or cannot be seen. The decor borrows it. */
void decor_add(struct decor *decor, struct placement placement);
/* As the renderer does it, on a picture's premultiplied rows from `top` down. */
void decor_paint(const struct decor *decor, const struct image *band, int top);
