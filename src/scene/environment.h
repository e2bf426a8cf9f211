/*
 * The light that reaches a model from all round, blurred in advance for surfaces of any roughness.
 * Directions are in view coordinates. docs/shading.md defines the maps.
 */
#pragma once

#include <stdint.h>

#include "base/vector.h"

#define ENVIRONMENT_MAX_LEVELS 6

/* Linear radiance over all directions, in a disc. The bottom row comes first. */
struct sphere_map {
	int size;
	struct vec3f *texels;
};

/* It never changes. */
struct environment {
	uint64_t serial;
	int level_count;
	/* Each is half the size of the one before. Roughness rises evenly from 0 to 1. */
	struct sphere_map levels[ENVIRONMENT_MAX_LEVELS];
	struct sphere_map diffuse; /* What a white, matt surface with that normal gives back. */
};

/* Gives the radiance that comes from a direction of unit length. Called from several threads. */
typedef struct vec3 radiance_fn(const void *context, struct vec3 direction);

/* A fine one has twice the detail, and takes several times as long to make. */
enum environment_detail {
	ENVIRONMENT_COARSE,
	ENVIRONMENT_FINE,
};

struct environment *environment_create(radiance_fn *radiance, const void *context,
				       enum environment_detail detail);
/* Accepts NULL. */
void environment_destroy(struct environment *environment);

/* The one given or, for NULL, the built-in studio, which is made on first use and then kept. */
const struct environment *environment_or_studio(const struct environment *environment);
