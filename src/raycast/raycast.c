#include "raycast/raycast.h"

#include "base/parallel.h"
#include "raycast/lighting.h"
#include "raycast/stage.h"
#include "scene/sampling.h"

#define TILES_PER_TURN 4

struct job {
	const struct raycast_request *request;
	const struct stage *stage;
	struct image *image;
};

static size_t tiles_over(int pixels)
{
	return (size_t)(pixels + TILE_SIZE - 1) / TILE_SIZE;
}

static struct rgba8 to_pixel(struct film sum, int samples)
{
	struct vec3 levels = vec3_scale(color_clamp(vec3_scale(sum.color, 1.0 / samples)), 255);

	return (struct rgba8){ (uint8_t)lround(levels.x), (uint8_t)lround(levels.y),
			       (uint8_t)lround(levels.z),
			       level_to_byte((float)(sum.opacity / samples)) };
}

static void draw_tile(const struct job *job, struct rays *rays, int left, int bottom)
{
	const struct image *image = job->image;
	int columns = MIN(TILE_SIZE, image->width - left);
	int rows = MIN(TILE_SIZE, image->height - bottom);
	int samples = job->request->samples;
	struct rgba given = job->request->tables->background;
	struct film background = { color_clamp(vec3_scale(color_widen(given), given.a)), given.a };
	struct film sums[TILE_RAYS] = { 0 };

	for (int sample = 0; sample < samples; sample++) {
		struct vec2 offset = sample_offset(samples, sample);

		rays_aim(rays, (struct vec2){ left + 0.5 + offset.x, bottom + 0.5 + offset.y },
			 columns, rows);
		stage_cast(job->stage, rays);
		rays_blend(rays, background, sums);
	}
	for (int row = 0; row < rows; row++) {
		size_t from_top = (size_t)(image->height - 1 - bottom - row);
		struct rgba8 *pixels = image->pixels + from_top * (size_t)image->width + left;

		for (int column = 0; column < columns; column++)
			pixels[column] = to_pixel(sums[row * TILE_SIZE + column], samples);
	}
}

static void draw_tiles(void *context, struct parallel_range range)
{
	const struct job *job = context;
	size_t across = tiles_over(job->image->width);
	struct rays rays = { 0 };

	for (size_t tile = range.begin; tile < range.end; tile++)
		draw_tile(job, &rays, (int)(tile % across) * TILE_SIZE,
			  (int)(tile / across) * TILE_SIZE);
	rays_finish(&rays);
}

bool raycast(const struct raycast_request *request, struct image *image, struct error *error)
{
	int width = request->width, height = request->height;

	if (MIN(width, height) < 1 || MAX(width, height) > RAYCAST_MAX_SIZE)
		return FAIL(error, "cannot ray cast %dx%d pixels: each side must be from 1 to %d",
			    width, height, RAYCAST_MAX_SIZE);
	if (!samples_are_valid(request->samples))
		return FAIL(error, "cannot ray cast %d samples a pixel: use 1, 2, 4, 8 or 16",
			    request->samples);

	struct stage *stage = stage_create(request, error);

	if (!stage)
		return false;
	*image =
		(struct image){ width, height,
				alloc_array((size_t)width * (size_t)height, sizeof(struct rgba8)) };
	parallel_for(tiles_over(width) * tiles_over(height), TILES_PER_TURN, draw_tiles,
		     &(struct job){ request, stage, image });
	stage_destroy(stage);
	return true;
}
