/*
 * The images of one import, measured as they are added and then decoded side by side. One that is
 * missing or damaged earns a warning, and the model shows without it. Zeroed, the queue is empty.
 */
#pragma once

#include "base/array.h"
#include "geom/finish.h"
#include "import/source.h"

/* Of all one model's images, once decoded. */
#define IMAGES_MAX_BYTES ((uint64_t)4 << 30)

struct images {
	ARRAY(struct queued_image) queue;
	ARRAY(struct bitmap *) held;
};

/*
 * These give *image its size, and images_decode() will give it pixels; it must not move meanwhile.
 * If the data then proves damaged, it becomes one pixel of `blank`. False, after a warning, if
 * there is no image to be had.
 */
bool images_add_file(struct images *images, const struct source *referrer, const char *name,
		     struct rgba8 blank, struct image *image);
/* Takes `bytes`. `place` says where they came from, for the warning. */
bool images_add_bytes(struct images *images, const char *place, uint8_t *bytes, size_t size,
		      struct rgba8 blank, struct image *image);
/* Keeps a queued bitmap until it has been decoded, even if no mesh comes to use it. */
void images_hold(struct images *images, struct bitmap *bitmap);

/* Fails, before it decodes any, if the images are past the limits. */
bool images_decode(struct images *images, struct error *error);
void images_finish(struct images *images);

/* Logs that a texture is left out, and why. */
void images_warn(const struct error *cause);
/* One image by itself. A failure's message names the file. */
bool image_load(const char *path, struct image *image, struct error *error);
