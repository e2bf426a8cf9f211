#include "overlay/paint.h"

#include "base/alloc.h"
#include "base/macros.h"

struct area area_common(struct area a, struct area b)
{
	return (struct area){ MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
			      MIN(a.bottom, b.bottom) };
}

struct image paint_blank(int width, int height)
{
	return (struct image){ width, height,
			       alloc_zeroed((size_t)width * (size_t)height, sizeof(struct rgba8)) };
}

static struct rgba8 *pixel_at(const struct image *image, int x, int y)
{
	return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

static void blend(struct rgba8 *pixel, struct rgba8 color, unsigned coverage)
{
	unsigned over = color.a * coverage, under = pixel->a * (255 * 255 - over) / 255;
	unsigned both = over + under;

	if (over == 0)
		return;
	if (under > 0) {
		color.r = (uint8_t)((color.r * over + pixel->r * under + both / 2) / both);
		color.g = (uint8_t)((color.g * over + pixel->g * under + both / 2) / both);
		color.b = (uint8_t)((color.b * over + pixel->b * under + both / 2) / both);
	}
	color.a = (uint8_t)((both + 127) / 255);
	*pixel = color;
}

/* `outside` is the distance from the pixel's centre to the shape, and negative inside it. */
static void blend_shape(struct rgba8 *pixel, struct rgba8 color, double outside)
{
	if (outside < 0.5)
		blend(pixel, color,
		      outside <= -0.5 ? 255 : (unsigned)((0.5 - outside) * 255 + 0.5));
}

#define FOR_EACH_PIXEL(x, y, area)                            \
	for (int(y) = (area).top; (y) < (area).bottom; (y)++) \
		for (int(x) = (area).left; (x) < (area).right; (x)++)

static struct area around(const struct image *image, struct vec2 a, struct vec2 b, double reach)
{
	struct area area = { (int)fmin(a.x, b.x), (int)fmin(a.y, b.y), (int)fmax(a.x, b.x),
			     (int)fmax(a.y, b.y) };

	return area_common(area_grown(area, (int)reach + 2), area_of_image(image));
}

void paint_box(struct image *image, struct area area, double corner_radius, struct rgba8 color)
{
	struct area part = area_common(area, area_of_image(image));
	double radius = MAX(corner_radius, 0.5);

	FOR_EACH_PIXEL (x, y, part) {
		double across = MAX(area.left + radius - x - 0.5, x + 0.5 + radius - area.right);
		double down = MAX(area.top + radius - y - 0.5, y + 0.5 + radius - area.bottom);

		blend_shape(pixel_at(image, x, y), color,
			    across > 0 && down > 0 ? hypot(across, down) - radius : -1);
	}
}

void paint_stroke(struct image *image, struct vec2 from, struct vec2 to, double width,
		  struct rgba8 color)
{
	struct area part = around(image, from, to, width / 2);
	struct vec2 along = vec2_sub(to, from);
	double length_squared = fmax(along.x * along.x + along.y * along.y, 1e-9);

	FOR_EACH_PIXEL (x, y, part) {
		struct vec2 at = vec2_sub((struct vec2){ x + 0.5, y + 0.5 }, from);
		double t = (at.x * along.x + at.y * along.y) / length_squared;

		at = vec2_sub(at, vec2_scale(along, CLAMP(t, 0, 1)));
		blend_shape(pixel_at(image, x, y), color, vec2_length(at) - width / 2);
	}
}

void paint_ring(struct image *image, struct vec2 center, double radius, double width,
		struct rgba8 color)
{
	struct area part = around(image, center, center, radius + width / 2);

	FOR_EACH_PIXEL (x, y, part) {
		blend_shape(pixel_at(image, x, y), color,
			    fabs(hypot(x + 0.5 - center.x, y + 0.5 - center.y) - radius) -
				    width / 2);
	}
}

void paint_lettering(struct image *image, int left, int top, const struct lettering *lettering,
		     struct rgba8 color)
{
	struct area area = { left, top, left + lettering->width, top + lettering->height };
	struct area part = area_common(area, area_of_image(image));

	FOR_EACH_PIXEL (x, y, part) {
		blend(pixel_at(image, x, y), color,
		      lettering->coverage[(y - top) * lettering->width + x - left]);
	}
}

void paint_image(struct image *image, int left, int top, const struct image *source)
{
	struct area area = { left, top, left + source->width, top + source->height };
	struct area part = area_common(area, area_of_image(image));

	FOR_EACH_PIXEL (x, y, part) {
		blend(pixel_at(image, x, y), *pixel_at(source, x - left, y - top), 255);
	}
}
