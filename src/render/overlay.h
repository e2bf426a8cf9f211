/* Draws what lies over the picture: the pixel layer, the progress bar and the pointer. */
#pragma once

#include "render/programs.h"
#include "render/renderer.h"
#include "render/target.h"

/* The driver's copy of a pixel layer. Zeroed, there is none. */
struct layer_copy {
	GLuint texture;
	uint64_t revision;
};

/* Returns whether anything had changed. */
bool layer_copy_update(struct layer_copy *copy, struct pixel_layer *layer);
void layer_copy_finish(struct layer_copy *copy);
/* Blends it, if there is one, into the current framebuffer. */
bool layer_copy_draw(const struct layer_copy *copy, struct programs *programs, struct error *error);

/* Into the current framebuffer, which has this size. */
bool overlay_draw(const struct overlay *overlay, int width, int height, struct programs *programs,
		  struct error *error);
/* Fills the current framebuffer with a finished picture, and with black where it does not reach. */
bool overlay_place(const struct target *picture, struct mounting mounting,
		   struct programs *programs, struct error *error);
