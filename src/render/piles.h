/*
 * Transparency for a software rasterizer, whose buffers are our own memory. The translucent passes
 * are drawn once, and each fragment is put on its pixel's pile. All cores then sort and blend the
 * piles. The picture is the peeler's, bit for bit. Needs OpenGL ES 3.1.
 */
#pragma once

#include "render/painter.h"
#include "render/target.h"

/* Zeroed, it holds nothing yet. */
struct piles {
	GLuint tops, fragments;
	size_t pixel_room, fragment_room;
	size_t room_used; /* By the last shot, in all its parts. */
	ARRAY(struct rgba8) pixels;
};

bool piles_are_possible(void);
void piles_finish(struct piles *piles);
/* Adds the translucent passes inside `area` to the bound target, which has the opaque ones. */
bool piles_draw(struct piles *piles, struct painter *painter, const struct shot *shot,
		const struct target *target, int layer, struct rectangle area, struct error *error);
