#include "show/backdrop.h"

#include "base/alloc.h"
#include "base/macros.h"
#include "base/map.h"
#include "overlay/paint.h"

#define STRIP_WIDTH 64

static uint8_t between(uint8_t from, uint8_t to, double share, double noise)
{
	return (uint8_t)(from + (to - from) * share + noise);
}

struct image backdrop_gradient(struct rgba8 top, struct rgba8 bottom, int height)
{
	struct image strip = paint_blank(STRIP_WIDTH, height);

	for (int i = 0; i < STRIP_WIDTH * height; i++) {
		int row = i / STRIP_WIDTH;
		double share = (double)row / MAX(height - 1, 1);
		double noise = (double)(hash_bytes(&i, sizeof(i)) & 0xff) / 256;

		strip.pixels[i] = (struct rgba8){ between(top.r, bottom.r, share, noise),
						  between(top.g, bottom.g, share, noise),
						  between(top.b, bottom.b, share, noise), 255 };
	}
	return strip;
}

/* The source's pixels that count for one of the screen's, along one axis. */
struct span {
	int first, last;
	float center, reach;
};

static struct span span_of(int index, int count, int source_count, double scale)
{
	double center = (index + 0.5 - count / 2.0) * scale + source_count / 2.0 - 0.5;
	double reach = fmax(scale, 1);

	return (struct span){ MAX((int)floor(center - reach) + 1, 0),
			      MIN((int)ceil(center + reach) - 1, source_count - 1), (float)center,
			      (float)reach };
}

static float weight_in(const struct span *span, int index)
{
	return span->reach - fabsf((float)index - span->center);
}

/* A tent filter: it interpolates when enlarging, and averages when reducing. */
static struct rgba8 filter(const struct image *picture, const struct span *across,
			   const struct span *down)
{
	float red = 0, green = 0, blue = 0, total = 0;

	for (int y = down->first; y <= down->last; y++) {
		const struct rgba8 *row = picture->pixels + (size_t)y * (size_t)picture->width;

		for (int x = across->first; x <= across->last; x++) {
			float weight = weight_in(across, x) * weight_in(down, y);
			float opaque = weight * (float)row[x].a;

			red += opaque * (float)row[x].r;
			green += opaque * (float)row[x].g;
			blue += opaque * (float)row[x].b;
			total += weight * 255;
		}
	}
	return (struct rgba8){ (uint8_t)(red / total + 0.5F), (uint8_t)(green / total + 0.5F),
			       (uint8_t)(blue / total + 0.5F), 255 };
}

struct image backdrop_cover(const struct image *picture, int width, int height)
{
	struct image cover = paint_blank(width, height);
	struct span *columns = alloc_array((size_t)width, sizeof(*columns));
	struct rgba8 *pixel = cover.pixels;
	double scale = fmin((double)picture->width / width, (double)picture->height / height);

	for (int x = 0; x < width; x++)
		columns[x] = span_of(x, width, picture->width, scale);
	for (int y = 0; y < height; y++) {
		struct span row = span_of(y, height, picture->height, scale);

		for (int x = 0; x < width; x++)
			*pixel++ = filter(picture, &columns[x], &row);
	}
	free(columns);
	return cover;
}
