/* Lays a finished picture between its backdrop and all that lies over it, for a screen or a file.
 */
#pragma once

#include "render/overlay.h"
#include "render/sprites.h"

/* Zeroed, it adds nothing to a picture. */
struct compositor {
	struct sprites sprites;
	struct layer_copy layer;
	struct target composed; /* For a screen of another size or turn, and for reading. */
};

void compositor_finish(struct compositor *compositor);
/* See renderer_take_layer(), renderer_present() and renderer_read(). */
bool compositor_take_layer(struct compositor *compositor, struct pixel_layer *layer);
bool compositor_present(struct compositor *compositor, struct foreground front,
			const struct overlay *overlay, GLuint framebuffer, struct mounting mounting,
			struct programs *programs, struct error *error);
struct image compositor_read(struct compositor *compositor, struct foreground front,
			     struct programs *programs);
