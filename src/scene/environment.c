/*
 * A sphere map's texels all cover the same solid angle, so blocks of them are easily summed into
 * patches. A blurred texel takes the light near its own direction from small patches, and the
 * rest from ever larger ones. Unlike random samples, that can neither miss the sun nor speckle.
 */
#include "scene/environment.h"

#include <stdatomic.h>

#include "base/alloc.h"
#include "base/macros.h"
#include "base/parallel.h"

#define COARSE_SIZE 128
#define LEAST_SIZE 8
#define DIFFUSE_SIZE 32
#define TEXELS_PER_TURN 1024
/* The most that OpenGL's shared-exponent format holds. */
#define MAX_RADIANCE 65408
/* A patch is taken whole if the square of its distance is this many times its variance. */
#define FAR_ENOUGH 16

struct patch {
	struct vec3f toward; /* Where its light comes from, on average. */
	float variance;	     /* Of the directions in it, in square radians. */
	struct vec3f light;  /* The sum over its texels. */
	float texels;
	struct vec3f moment, middle; /* Sums of directions: weighted by brightness, and not. */
};

struct job {
	radiance_fn *radiance;
	const void *context;
	int size, samples;
	/* Each tier has half the size of the one before. A patch's four parts lie together. */
	struct patch *tiers[ENVIRONMENT_MAX_LEVELS];
	int top;

	struct sphere_map *map; /* The one being made. */
	float alpha_squared;
};

/* `x` and `y` count texels. Outside the disc, all is straight behind. */
static struct vec3 direction_at(double x, double y, int size)
{
	struct vec2 at = { 2 * x / size - 1, 2 * y / size - 1 };
	double square = MIN(at.x * at.x + at.y * at.y, 1), scale = 2 * sqrt(1 - square);

	return (struct vec3){ at.x * scale, at.y * scale, 1 - 2 * square };
}

/* The bits of x and y in turn. */
static size_t patch_index(int x, int y)
{
	size_t index = 0;

	for (int bit = 0; (x | y) >> bit; bit++)
		index |= (size_t)((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
	return index;
}

/* NaN gives 0. */
static float storable(double radiance)
{
	return radiance > 0 ? (float)MIN(radiance, MAX_RADIANCE) : 0;
}

static struct vec3f sample_texel(const struct job *job, int x, int y)
{
	struct vec3 sum = { 0 };
	int n = job->samples;

	for (int row = 0; row < n; row++) {
		for (int column = 0; column < n; column++)
			sum = vec3_add(sum,
				       job->radiance(job->context,
						     direction_at(x + (column + 0.5) / n,
								  y + (row + 0.5) / n, job->size)));
	}
	sum = vec3_scale(sum, 1.0 / (n * n));
	return (struct vec3f){ storable(sum.x), storable(sum.y), storable(sum.z) };
}

static void sample_rows(void *context, struct parallel_range range)
{
	const struct job *job = context;

	for (int y = (int)range.begin; y < (int)range.end; y++) {
		for (int x = 0; x < job->size; x++) {
			struct vec3 way = direction_at(x + 0.5, y + 0.5, job->size);
			struct vec3f light = sample_texel(job, x, y);
			/* Darkness has a direction too. */
			double brightness = light.x + light.y + light.z + 1e-6;

			job->map->texels[y * job->size + x] = light;
			if (way.z > -1)
				job->tiers[0][patch_index(x, y)] =
					(struct patch){ vec3_narrow(way),
							0,
							light,
							1,
							vec3_narrow(vec3_scale(way, brightness)),
							vec3_narrow(way) };
		}
	}
}

static inline void add_scaled(struct vec3f *sum, struct vec3f v, float factor)
{
	*sum = (struct vec3f){ sum->x + v.x * factor, sum->y + v.y * factor,
			       sum->z + v.z * factor };
}

static struct patch merge(const struct patch parts[4])
{
	struct patch whole = { 0 };

	for (int i = 0; i < 4; i++) {
		add_scaled(&whole.light, parts[i].light, 1);
		add_scaled(&whole.moment, parts[i].moment, 1);
		add_scaled(&whole.middle, parts[i].middle, 1);
		whole.texels += parts[i].texels;
	}
	whole.toward = vec3_narrow(vec3_normalize(vec3_widen(whole.moment)));
	if (whole.texels > 0)
		whole.variance =
			2 - 2 * (float)vec3_length(vec3_widen(whole.middle)) / whole.texels;
	return whole;
}

static size_t patch_count(const struct job *job, int tier)
{
	return (size_t)job->size * (size_t)job->size >> 2 * tier;
}

static void build_tiers(struct job *job)
{
	for (int tier = 1; tier <= job->top; tier++) {
		job->tiers[tier] = alloc_array(patch_count(job, tier), sizeof(struct patch));
		for (size_t i = 0; i < patch_count(job, tier); i++)
			job->tiers[tier][i] = merge(&job->tiers[tier - 1][4 * i]);
	}
}

struct gathering {
	struct vec3f axis, light;
	float weight;
};

/* Weighs `count` patches by GGX, for a surface that faces along the axis and is seen from there. */
static void gather(const struct job *job, struct gathering *sum, int tier, size_t first,
		   size_t count)
{
	for (size_t i = first; i < first + count; i++) {
		const struct patch *patch = &job->tiers[tier][i];
		float cosine = patch->toward.x * sum->axis.x + patch->toward.y * sum->axis.y +
			       patch->toward.z * sum->axis.z;

		if (cosine <= 0)
			continue;

		/* A quarter of the square of the distance, but no less than that of the lobe's
		 * width. */
		float spread = job->alpha_squared + (1 - job->alpha_squared) * (1 - cosine) / 2;

		if (tier > 0 && FAR_ENOUGH * patch->variance > 4 * spread) {
			gather(job, sum, tier - 1, 4 * i, 4);
			continue;
		}

		float weight = cosine / (spread * spread);

		add_scaled(&sum->light, patch->light, weight);
		sum->weight += weight * patch->texels;
	}
}

static void blur_rows(void *context, struct parallel_range range)
{
	const struct job *job = context;
	int size = job->map->size;

	for (int y = (int)range.begin; y < (int)range.end; y++) {
		for (int x = 0; x < size; x++) {
			struct gathering sum = { .axis = vec3_narrow(
							 direction_at(x + 0.5, y + 0.5, size)) };
			struct vec3f *texel = &job->map->texels[y * size + x];

			if (sum.axis.z == -1 && x > 0 &&
			    direction_at(x - 0.5, y + 0.5, size).z == -1) {
				*texel = texel[-1];
				continue;
			}
			gather(job, &sum, job->top, 0, patch_count(job, job->top));
			add_scaled(texel, sum.light, 1 / sum.weight);
		}
	}
}

static void make_map(struct job *job, struct sphere_map *map, int size, double roughness)
{
	*map = (struct sphere_map){ size, alloc_zeroed((size_t)size * (size_t)size,
						       sizeof(*map->texels)) };
	job->map = map;
	job->alpha_squared = (float)pow(roughness, 4);
	parallel_for((size_t)size, (size_t)(TEXELS_PER_TURN / size),
		     roughness > 0 ? blur_rows : sample_rows, job);
}

struct environment *environment_create(radiance_fn *radiance, const void *context,
				       enum environment_detail detail)
{
	static atomic_uint_least64_t created;
	struct environment *environment = alloc_zeroed(1, sizeof(*environment));
	int scale = detail == ENVIRONMENT_FINE ? 2 : 1;
	struct job job = { radiance, context, COARSE_SIZE * scale, .samples = scale };

	while (job.size >> job.top > LEAST_SIZE)
		job.top++;
	environment->serial = atomic_fetch_add(&created, 1) + 1;
	environment->level_count = job.top + 1;
	job.tiers[0] = alloc_zeroed(patch_count(&job, 0), sizeof(struct patch));
	make_map(&job, &environment->levels[0], job.size, 0);
	build_tiers(&job);
	for (int level = 1; level <= job.top; level++)
		make_map(&job, &environment->levels[level], job.size >> level,
			 (double)level / job.top);
	/* At the greatest roughness, GGX weighs by the cosine alone. */
	make_map(&job, &environment->diffuse, DIFFUSE_SIZE, 1);
	for (int tier = 0; tier <= job.top; tier++)
		free(job.tiers[tier]);
	return environment;
}

void environment_destroy(struct environment *environment)
{
	if (!environment)
		return;
	for (int level = 0; level < environment->level_count; level++)
		free(environment->levels[level].texels);
	free(environment->diffuse.texels);
	free(environment);
}
