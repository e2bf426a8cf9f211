#include "raycast/texture.h"

#include <pthread.h>

#include "base/srgb.h"

static double decoded[256];

static void decode_bytes(void)
{
	for (int byte = 0; byte < 256; byte++)
		decoded[byte] = srgb_decode(byte / 255.0);
}

static struct vec4 blend(struct vec4 a, struct vec4 b, double t)
{
	return (struct vec4){ a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t,
			      a.w + (b.w - a.w) * t };
}

typedef struct vec4 texel_fn(const void *source, double column, double row);

/* `at` counts texels from the corner. */
static inline struct vec4 filter(texel_fn *texel, const void *source, struct vec2 at)
{
	double column = floor(at.x - 0.5), row = floor(at.y - 0.5), t = at.x - 0.5 - column;

	return blend(blend(texel(source, column, row), texel(source, column + 1, row), t),
		     blend(texel(source, column, row + 1), texel(source, column + 1, row + 1), t),
		     at.y - 0.5 - row);
}

struct reading {
	const struct image *image;
	const struct sampler *sampler;
	bool decodes;
};

static struct vec4 image_texel(const void *source, double column, double row)
{
	const struct reading *reading = source;
	const struct image *image = reading->image;
	struct rgba8 pixel =
		image->pixels[texel_wrap(row, image->height, reading->sampler->wrap_v) *
				      (size_t)image->width +
			      texel_wrap(column, image->width, reading->sampler->wrap_u)];

	if (reading->decodes)
		return (struct vec4){ decoded[pixel.r], decoded[pixel.g], decoded[pixel.b],
				      pixel.a / 255.0 };
	return (struct vec4){ pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0, pixel.a / 255.0 };
}

static struct vec2 in_texels(const struct image *image, struct vec2 uv)
{
	return (struct vec2){ uv.x * image->width, uv.y * image->height };
}

static struct vec4 read_level(struct reading reading, size_t level, enum filter kind,
			      struct vec2 uv)
{
	reading.image += level;

	struct vec2 at = in_texels(reading.image, uv);

	return kind == FILTER_NEAREST ? image_texel(&reading, floor(at.x), floor(at.y))
				      : filter(image_texel, &reading, at);
}

struct vec4 pyramid_read(const struct pyramid *pyramid, const struct sampler *sampler,
			 struct footprint footprint, bool decodes)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct reading reading = { pyramid->levels.items, sampler, decodes };
	double level = log2(fmax(vec2_length(in_texels(reading.image, footprint.across)),
				 vec2_length(in_texels(reading.image, footprint.up))));

	pthread_once(&once, decode_bytes);
	if (!(level > 0))
		return read_level(reading, 0, sampler->magnify, footprint.at);
	level = sampler->mipmap == FILTER_NONE ? 0 : MIN(level, (double)pyramid->levels.count - 1);
	if (sampler->mipmap == FILTER_NEAREST)
		level = round(level);
	return blend(read_level(reading, (size_t)floor(level), sampler->minify, footprint.at),
		     read_level(reading, (size_t)ceil(level), sampler->minify, footprint.at),
		     level - floor(level));
}

static struct vec4 sphere_texel(const void *source, double column, double row)
{
	const struct sphere_map *map = source;
	struct vec3f texel =
		map->texels[texel_wrap(row, map->size, WRAP_CLAMP) * (size_t)map->size +
			    texel_wrap(column, map->size, WRAP_CLAMP)];

	return (struct vec4){ texel.x, texel.y, texel.z, 1 };
}

struct vec3 sphere_map_read(const struct sphere_map *map, struct vec3 direction)
{
	double scale = 1 / sqrt(fmax(8 * (1 + direction.z), 1e-6));
	struct vec2 at = { 0.5 + direction.x * scale, 0.5 + direction.y * scale };
	struct vec4 light = filter(sphere_texel, map, vec2_scale(at, map->size));

	return (struct vec3){ light.x, light.y, light.z };
}
