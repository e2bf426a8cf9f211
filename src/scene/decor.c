#include "scene/decor.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/macros.h"

struct sprite sprite_from(struct image image)
{
	static _Atomic uint64_t last_serial;

	return image.pixels ? (struct sprite){ image, ++last_serial } : (struct sprite){ 0 };
}

void sprite_finish(struct sprite *sprite)
{
	free(sprite->image.pixels);
	*sprite = (struct sprite){ 0 };
}

void decor_add(struct decor *decor, struct placement placement)
{
	assert(decor->sprite_count < DECOR_MAX_SPRITES);
	if (placement.sprite->image.pixels && placement.opacity > 0)
		decor->sprites[decor->sprite_count++] = placement;
}

static uint8_t mix(unsigned over, unsigned over_share, unsigned under, unsigned under_share)
{
	return (uint8_t)MIN((over * over_share + under * under_share + 127) / 255, 255);
}

/* `share` is 255 if the upper pixel is premultiplied, and otherwise its alpha. */
static struct rgba8 lay_over(struct rgba8 upper, unsigned share, struct rgba8 lower)
{
	unsigned rest = 255U - upper.a;

	return (struct rgba8){ mix(upper.r, share, lower.r, rest),
			       mix(upper.g, share, lower.g, rest),
			       mix(upper.b, share, lower.b, rest),
			       mix(upper.a, 255, lower.a, rest) };
}

static struct rgba8 *row_of(const struct image *image, int y)
{
	return image->pixels + (size_t)y * (size_t)image->width;
}

static void paint_sprite(const struct placement *placement, const struct image *band, int top)
{
	const struct image *image = &placement->sprite->image;
	int left = placement->left, right = MIN(left + image->width, band->width);
	int bottom = MIN(placement->top + image->height, top + band->height);

	for (int y = MAX(placement->top, top); y < bottom; y++) {
		for (int x = MAX(left, 0); x < right; x++) {
			struct rgba8 pixel = row_of(image, y - placement->top)[x - left];
			struct rgba8 *under = &row_of(band, y - top)[x];

			pixel.a = (uint8_t)((float)pixel.a * placement->opacity);
			*under = lay_over(pixel, pixel.a, *under);
		}
	}
}

void decor_paint(const struct decor *decor, const struct image *band, int top)
{
	for (int y = 0; decor->backdrop && y < band->height; y++) {
		const struct image *backdrop = &decor->backdrop->image;
		struct rgba8 *row = row_of(band, y);

		for (int x = 0; x < band->width; x++)
			row[x] =
				lay_over(row[x], 255,
					 row_of(backdrop,
						(top + y) % backdrop->height)[x % backdrop->width]);
	}
	for (size_t i = 0; i < decor->sprite_count; i++)
		paint_sprite(&decor->sprites[i], band, top);
}
