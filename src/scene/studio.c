/* The built-in environment: a room with soft boxes, all grey so that a model keeps its colours. */
#include <pthread.h>

#include "base/macros.h"
#include "scene/environment.h"

#define FLOOR 0.3
#define CEILING 0.56
/* The width of a box's blurred border, which keeps its outline smooth in a mirror. */
#define BORDER 0.09

static const struct soft_box {
	struct vec3 toward;
	struct vec2 half_size; /* At unit distance. */
	double radiance;
} boxes[] = {
	{ { -0.55, 0.55, 0.63 }, { 0.34, 0.26 }, 5.6 }, /* The key. */
	{ { 0.8, 0.05, 0.6 }, { 0.16, 0.5 }, 2.8 },	/* The fill. */
	{ { 0.25, 0.95, -0.15 }, { 0.45, 0.2 }, 2.4 },
	{ { 0.75, 0.3, -0.6 }, { 0.12, 0.45 }, 4 }, /* These two light the rims. */
	{ { -0.9, 0.05, -0.4 }, { 0.14, 0.4 }, 3 },
};

struct box_axes {
	struct vec3 toward, across, up;
};

static double smooth_step(double x)
{
	double t = CLAMP(x + 0.5, 0, 1);

	return t * t * (3 - 2 * t);
}

static struct vec3 studio_radiance(const void *context, struct vec3 direction)
{
	const struct box_axes *axes = context;
	double sum = FLOOR + (CEILING - FLOOR) * smooth_step(direction.y * 1.2 + 0.1);

	for (size_t i = 0; i < ARRAY_LENGTH(boxes); i++) {
		double depth = vec3_dot(direction, axes[i].toward);

		if (depth < 0.75)
			continue;

		double x = fabs(vec3_dot(direction, axes[i].across)) / depth;
		double y = fabs(vec3_dot(direction, axes[i].up)) / depth;

		sum += boxes[i].radiance * smooth_step((boxes[i].half_size.x - x) / BORDER) *
		       smooth_step((boxes[i].half_size.y - y) / BORDER);
	}
	return (struct vec3){ sum, sum, sum };
}

static struct environment *studio;

static void make_studio(void)
{
	struct box_axes axes[ARRAY_LENGTH(boxes)];

	for (size_t i = 0; i < ARRAY_LENGTH(boxes); i++) {
		struct vec3 toward = vec3_normalize(boxes[i].toward);
		struct vec3 across = vec3_normalize(vec3_cross((struct vec3){ 0, 1, 0 }, toward));

		axes[i] = (struct box_axes){ toward, across, vec3_cross(toward, across) };
	}
	studio = environment_create(studio_radiance, axes, ENVIRONMENT_COARSE);
}

const struct environment *environment_or_studio(const struct environment *environment)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	if (environment)
		return environment;
	pthread_once(&once, make_studio);
	return studio;
}
