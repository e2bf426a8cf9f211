/* Draws a decor. A sprite is uploaded once; moving or fading it then touches only its own pixels.
 */
#pragma once

#include "render/target.h"
#include "scene/decor.h"

struct quad {
	uint64_t serial;
	GLuint texture;
	int left, top, width, height;
	float opacity;
};

/* The driver's copy of a decor. Zeroed, it shows nothing. */
struct sprites {
	struct quad quads[1 + DECOR_MAX_SPRITES]; /* The backdrop's is first, and may be empty. */
	size_t count;
	uint64_t farewell;
	struct target kept;
	struct quad kept_quad;
};

/* Returns whether anything had changed. `picture` is the last one drawn, for a farewell. */
bool sprites_take(struct sprites *sprites, const struct decor *decor, const struct target *picture,
		  struct programs *programs);
void sprites_finish(struct sprites *sprites);
bool sprites_are_shown(const struct sprites *sprites);
/* Fills the current framebuffer with the picture, whose alpha is premultiplied, and the sprites. */
bool sprites_compose(const struct sprites *sprites, const struct target *picture,
		     struct programs *programs, struct error *error);
