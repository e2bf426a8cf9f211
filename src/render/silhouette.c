#include "render/silhouette.h"

/* A little under 2%, since what follows is only a rule of thumb. */
#define MOST_CHANGED 0.017
/* The pixels that change along each pixel of outline, for each pixel of error. Measured. */
#define CHANGE_PER_ERROR 0.2
/* Reading a picture takes time, and an animated model is a new scene in every frame. */
#define RESPITE_FRAMES 120

void silhouette_note_drawn(struct silhouette *silhouette, const struct frame *frame)
{
	silhouette->respite -= silhouette->respite > 0;
	silhouette->is_due =
		frame && (!frame_is_coarse(frame) ||
			  (frame->list->grouping != silhouette->grouping && !silhouette->respite));
	if (silhouette->is_due)
		silhouette->grouping = frame->list->grouping;
}

static bool differ(struct rgba8 a, struct rgba8 b)
{
	return memcmp(&a, &b, sizeof(a)) != 0;
}

/* Each end of a run of pixels, across or up, is a pixel of outline. Each run has two. */
static double raggedness_of(const struct rgba8 *pixels, size_t width, size_t height,
			    struct rgba8 background)
{
	size_t area = 0, runs = 0;

	for (size_t y = 0; y < height; y++) {
		const struct rgba8 *row = pixels + y * width;

		for (size_t x = 0; x < width; x++) {
			if (!differ(row[x], background))
				continue;
			area++;
			runs += x > 0 && !differ(row[x - 1], background);
			runs += y > 0 && !differ((row - width)[x], background);
		}
	}
	return 2 * (double)runs / (double)MAX(area, 1);
}

void silhouette_measure(struct silhouette *silhouette, const struct target *picture,
			struct rectangle area, struct rgba background)
{
	if (!silhouette->is_due || rectangle_is_empty(area))
		return;

	struct rgba8 *pixels = alloc_array(rectangle_pixels(area), sizeof(*pixels));

	target_bind(picture, 0);
	target_read(area, pixels);
	silhouette->raggedness =
		raggedness_of(pixels, (size_t)(area.right - area.left),
			      (size_t)(area.top - area.bottom), target_clear_bytes(background));
	silhouette->respite = RESPITE_FRAMES;
	free(pixels);
}

double silhouette_leeway(const struct silhouette *silhouette)
{
	return silhouette->raggedness > 0 ? MOST_CHANGED / CHANGE_PER_ERROR / silhouette->raggedness
					  : INFINITY;
}
