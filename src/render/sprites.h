/* Draws a decor. A sprite is uploaded once, and moving or fading it touches only its pixels. */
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
	struct target wall; /* The backdrop at full size: a copy costs far less than a shader. */
	uint64_t wall_serial;
	uint64_t farewell;
	struct target kept;
	struct quad kept_quad;
};

/* A picture whose alpha is premultiplied. Outside `soiled` it is all background. */
struct foreground {
	const struct target *picture;
	struct rectangle soiled;
};

/* Returns whether anything had changed. `front` is the last one drawn, for a farewell. */
bool sprites_take(struct sprites *sprites, const struct decor *decor, struct foreground front,
		  struct programs *programs);
void sprites_finish(struct sprites *sprites);
bool sprites_are_shown(const struct sprites *sprites);
/* Fills the current framebuffer with the backdrop, the picture and the sprites. */
bool sprites_compose(struct sprites *sprites, struct foreground front, struct programs *programs,
		     struct error *error);
