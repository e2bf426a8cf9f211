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

/* The two directions are means, and so are short of unit length by as much as they spread. */
struct patch {
	struct vec3f middle, toward; /* The second is weighted by brightness. */
	struct vec3f light;	     /* The sum over its texels. */
	float texels, brightness;
	float variance; /* Of its directions, in square radians. */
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
			float brightness = light.x + light.y + light.z + 1e-6F;

			job->map->texels[y * job->size + x] = light;
			if (way.z > -1)
				job->tiers[0][patch_index(x, y)] = (struct patch){
					vec3_narrow(way), vec3_narrow(way), light, 1, brightness, 0
				};
		}
	}
}

static inline void add_scaled(struct vec3f *sum, struct vec3f v, float factor)
{
	*sum = (struct vec3f){ sum->x + v.x * factor, sum->y + v.y * factor,
			       sum->z + v.z * factor };
}

static inline float dot(struct vec3f a, struct vec3f b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct patch merge(const struct patch parts[4])
{
	struct patch whole = { 0 };

	for (int i = 0; i < 4; i++) {
		add_scaled(&whole.light, parts[i].light, 1);
		whole.texels += parts[i].texels;
		whole.brightness += parts[i].brightness;
	}
	for (int i = 0; i < 4 && whole.texels > 0; i++) {
		add_scaled(&whole.middle, parts[i].middle, parts[i].texels / whole.texels);
		add_scaled(&whole.toward, parts[i].toward, parts[i].brightness / whole.brightness);
	}
	whole.variance = 1 - dot(whole.middle, whole.middle);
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

/* A square of four texels is blurred at once, as they need much the same patches. */
typedef float four __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t four_masks __attribute__((vector_size(sizeof(four))));

struct gathering {
	four x, y, z; /* Their axes. */
	four red, green, blue, weight;
};

static inline four cosines_with(const struct gathering *sum, struct vec3f way)
{
	return sum->x * way.x + sum->y * way.y + sum->z * way.z;
}

/* A quarter of the square of the distance from the axis, or of the lobe's width if that is more. */
static inline four spread_at(const struct job *job, four cosine)
{
	return (1 + job->alpha_squared) / 2 - (1 - job->alpha_squared) / 2 * cosine;
}

/* GGX, for a surface that faces along the axis and is seen from there. */
static inline four weight_at(const struct job *job, four cosine)
{
	four spread = spread_at(job, cosine);

	return (four)((four_masks)cosine & (cosine > 0)) / (spread * spread);
}

static void gather(const struct job *job, struct gathering *sum, int tier, size_t first,
		   size_t count)
{
	for (size_t i = first; i < first + count; i++) {
		const struct patch *patch = &job->tiers[tier][i];

		if (patch->texels == 0)
			continue;

		four cosine = cosines_with(sum, patch->middle);
		four_masks is_near = spread_at(job, cosine) < FAR_ENOUGH / 4.0F * patch->variance;

		if (tier > 0 && (is_near[0] | is_near[1] | is_near[2] | is_near[3])) {
			gather(job, sum, tier - 1, 4 * i, 4);
			continue;
		}

		four weight = weight_at(job, cosines_with(sum, patch->toward));

		sum->red += weight * patch->light.x;
		sum->green += weight * patch->light.y;
		sum->blue += weight * patch->light.z;
		sum->weight += weight_at(job, cosine) * patch->texels;
	}
}

/* Each item of the range is two rows. */
static void blur_rows(void *context, struct parallel_range range)
{
	const struct job *job = context;
	int size = job->map->size;

	for (int y = 2 * (int)range.begin; y < 2 * (int)range.end; y += 2) {
		for (int x = 0; x < size; x += 2) {
			struct gathering sum = { 0 };

			for (int i = 0; i < 4; i++) {
				struct vec3f axis = vec3_narrow(
					direction_at(x + (i & 1) + 0.5, y + (i >> 1) + 0.5, size));

				sum.x[i] = axis.x;
				sum.y[i] = axis.y;
				sum.z[i] = axis.z;
			}
			gather(job, &sum, job->top, 0, patch_count(job, job->top));
			for (int i = 0; i < 4; i++)
				add_scaled(&job->map->texels[(y + i / 2) * size + x + i % 2],
					   (struct vec3f){ sum.red[i], sum.green[i], sum.blue[i] },
					   1 / sum.weight[i]);
		}
	}
}

static void make_map(struct job *job, struct sphere_map *map, int size, double roughness)
{
	size_t rows = (size_t)size, grain = TEXELS_PER_TURN / rows;

	*map = (struct sphere_map){ size, alloc_zeroed(rows * rows, sizeof(*map->texels)) };
	job->map = map;
	job->alpha_squared = (float)pow(roughness, 4);
	if (roughness > 0)
		parallel_for(rows / 2, grain / 2, blur_rows, job);
	else
		parallel_for(rows, grain, sample_rows, job);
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
