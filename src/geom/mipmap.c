#include "geom/mipmap.h"

#include <pthread.h>

#include "base/alloc.h"
#include "base/macros.h"
#include "base/parallel.h"
#include "base/srgb.h"

#define PIXELS_PER_TURN 32768

typedef float channels __attribute__((vector_size(4 * sizeof(float))));

/* From bytes to steps of light and back. */
struct curve {
	float steps[256];
	const uint8_t *bytes;
};

static struct curve straight, srgb;

static void make_curves(void)
{
	static uint8_t rounded[SRGB_STEPS + 1];

	for (int byte = 0; byte < 256; byte++) {
		straight.steps[byte] = (float)(byte / 255.0 * SRGB_STEPS);
		srgb.steps[byte] = (float)(srgb_decode(byte / 255.0) * SRGB_STEPS);
	}
	for (int step = 0; step <= SRGB_STEPS; step++)
		rounded[step] = (uint8_t)((step * 255 + SRGB_STEPS / 2) / SRGB_STEPS);
	straight.bytes = rounded;
	srgb.bytes = srgb_levels();
}

struct halving {
	const struct image *from;
	struct image to;
	const struct curve *curve;
};

/* How much of each pixel, from twice `at` on, goes into the one at `at`. Returns how many do. */
static inline size_t shares_of(int size, size_t at, float shares[3])
{
	if (size % 2 == 0) {
		shares[0] = shares[1] = 0.5F;
		return 2;
	}

	int half = size / 2;

	shares[0] = size == 1 ? 1 : ((float)half - (float)at) / (float)size;
	shares[1] = (float)half / (float)size;
	shares[2] = ((float)at + 1) / (float)size;
	return size == 1 ? 1 : 3;
}

static void blend_rows(const struct halving *job, size_t row, channels *blend)
{
	const float *steps = job->curve->steps;
	size_t width = (size_t)job->from->width;
	float shares[3];

	for (size_t i = 0, count = shares_of(job->from->height, row, shares); i < count; i++) {
		const struct rgba8 *pixel = job->from->pixels + (2 * row + i) * width;

		for (size_t x = 0; x < width; x++, pixel++) {
			channels part =
				shares[i] * (channels){ steps[pixel->r], steps[pixel->g],
							steps[pixel->b], straight.steps[pixel->a] };

			blend[x] = i == 0 ? part : blend[x] + part;
		}
	}
}

static void halve_rows(void *context, struct parallel_range range)
{
	const struct halving *job = context;
	const uint8_t *bytes = job->curve->bytes;
	channels *blend = alloc_zeroed((size_t)job->from->width, sizeof(*blend));
	size_t width = (size_t)job->to.width;

	for (size_t row = range.begin; row < range.end; row++) {
		blend_rows(job, row, blend);
		for (size_t x = 0; x < width; x++) {
			channels sum = { 0.5F, 0.5F, 0.5F, 0.5F };
			float shares[3];

			for (size_t i = 0, count = shares_of(job->from->width, x, shares);
			     i < count; i++)
				sum += shares[i] * blend[2 * x + i];
			job->to.pixels[row * width + x] =
				(struct rgba8){ bytes[(int)sum[0]], bytes[(int)sum[1]],
						bytes[(int)sum[2]], straight.bytes[(int)sum[3]] };
		}
	}
	free(blend);
}

struct image mipmap_halve(const struct image *image, bool is_srgb)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int width = MAX(image->width / 2, 1), height = MAX(image->height / 2, 1);
	struct halving job = {
		image,
		{ width, height,
		  alloc_array((size_t)width * (size_t)height, sizeof(struct rgba8)) },
		is_srgb ? &srgb : &straight,
	};

	pthread_once(&once, make_curves);
	parallel_for((size_t)height, (size_t)(PIXELS_PER_TURN / width) + 1, halve_rows, &job);
	return job.to;
}

struct pyramid *pyramid_create(const struct bitmap *bitmap, bool is_srgb)
{
	struct pyramid *pyramid = alloc_zeroed(1, sizeof(*pyramid));
	struct image image = bitmap->image;

	ARRAY_PUSH(&pyramid->levels, image);
	while (!mipmap_is_last(&image)) {
		image = mipmap_halve(&image, is_srgb);
		ARRAY_PUSH(&pyramid->levels, image);
	}
	return pyramid;
}

void pyramid_destroy(void *pyramid)
{
	struct pyramid *own = pyramid;

	for (size_t i = 1; i < own->levels.count; i++)
		free(own->levels.items[i].pixels);
	ARRAY_FINISH(&own->levels);
	free(own);
}
