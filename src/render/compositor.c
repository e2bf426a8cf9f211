#include "render/compositor.h"

#include <string.h>

void compositor_finish(struct compositor *compositor)
{
	sprites_finish(&compositor->sprites);
	layer_copy_finish(&compositor->layer);
	target_finish(&compositor->composed);
}

bool compositor_take_layer(struct compositor *compositor, struct pixel_layer *layer)
{
	if (!layer->image.pixels && compositor->layer.texture)
		target_finish(&compositor->composed);
	return layer_copy_update(&compositor->layer, layer);
}

/* Into the current framebuffer. */
static bool compose(struct compositor *compositor, struct foreground front,
		    const struct overlay *overlay, struct programs *programs, struct error *error)
{
	struct rectangle area = target_area(front.picture);

	glViewport(0, 0, area.right, area.top);
	glDisable(GL_SCISSOR_TEST);
	if (!sprites_are_shown(&compositor->sprites))
		target_copy(front.picture, area, GL_COLOR_BUFFER_BIT);
	else if (!sprites_compose(&compositor->sprites, front, programs, error))
		return false;
	return layer_copy_draw(&compositor->layer, programs, error) &&
	       overlay_draw(overlay, area.right, area.top, programs, error);
}

/* The picture itself if there is nothing to add, and NULL on failure. */
static const struct target *compose_apart(struct compositor *compositor, struct foreground front,
					  const struct overlay *overlay, struct programs *programs,
					  struct error *error)
{
	struct target_format format = front.picture->format;

	if (!compositor->layer.texture && !sprites_are_shown(&compositor->sprites) &&
	    !overlay->has_pointer && !overlay->has_progress)
		return front.picture;
	format.has_depth = false;
	if (!target_prepare(&compositor->composed, format, error))
		return NULL;
	target_bind(&compositor->composed, 0);
	return compose(compositor, front, overlay, programs, error) ? &compositor->composed : NULL;
}

bool compositor_present(struct compositor *compositor, struct foreground front,
			const struct overlay *overlay, GLuint framebuffer, struct mounting mounting,
			struct programs *programs, struct error *error)
{
	if (mounting.turns == 0 && mounting.width == front.picture->format.width &&
	    mounting.height == front.picture->format.height) {
		glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
		return compose(compositor, front, overlay, programs, error);
	}

	const struct target *source = compose_apart(compositor, front, overlay, programs, error);

	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	return source && overlay_place(source, mounting, programs, error);
}

static void reverse_rows(struct image *image)
{
	size_t width = (size_t)image->width, row_size = width * sizeof(*image->pixels);
	struct rgba8 *spare = alloc_array(1, row_size);

	for (size_t row = 0; row < (size_t)image->height / 2; row++) {
		struct rgba8 *upper = image->pixels + row * width;
		struct rgba8 *lower = image->pixels + ((size_t)image->height - 1 - row) * width;

		memcpy(spare, upper, row_size);
		memcpy(upper, lower, row_size);
		memcpy(lower, spare, row_size);
	}
	free(spare);
}

/* The picture alone, with a report, if the driver cannot add the rest. */
struct image compositor_read(struct compositor *compositor, struct foreground front,
			     struct programs *programs)
{
	struct rectangle area = target_area(front.picture);
	struct image image = { area.right, area.top,
			       alloc_array(rectangle_pixels(area), sizeof(*image.pixels)) };
	struct error error;
	const struct target *source =
		compose_apart(compositor, front, &(struct overlay){ 0 }, programs, &error);

	if (!source)
		error_report(&error);
	target_bind(source ? source : front.picture, 0);
	target_read(area, image.pixels);
	reverse_rows(&image);
	return image;
}
