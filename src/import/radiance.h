/* Radiance pictures (.hdr), as panoramas that light a model. */
#pragma once

#include "base/error.h"
#include "scene/environment.h"

#define RADIANCE_MAX_SIDE 32768

struct panorama {
	int width, height;
	struct vec4 *
		sums; /* Of the pixels in each cell, with their count in w. The top row is first. */
};

/* The caller frees the sums, even after a failure. */
bool panorama_load(const char *path, struct panorama *panorama, struct error *error);
/* A radiance_fn whose context is a panorama. Its middle lies straight ahead, behind the model. */
struct vec3 panorama_radiance(const void *context, struct vec3 direction);

/* The caller destroys the result. NULL, with an error that names the file, if it cannot be read. */
struct environment *radiance_load(const char *path, struct error *error);
/* The same for tables, which only borrow it: each path is read once, and kept until exit. */
const struct environment *radiance_keep(const char *path, struct error *error);
