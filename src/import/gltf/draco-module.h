/* The C face of Draco's decoder, which is C++. It is built as the module vitrine-draco.so. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "import/scalar.h"

struct draco_mesh;

struct draco_counts {
	size_t points, triangles;
};

struct draco_job {
	const uint8_t *bytes;
	size_t size;
	/* Told the size of each part of the result before it is made. False abandons the job. */
	bool (*may_fill)(void *context, uint64_t size);
	void *context;

	struct draco_counts counts;
	char fault[96];
};

/* Sets the counts. NULL on failure, with the cause in `fault`. */
struct draco_mesh *draco_decode(struct draco_job *job);
void draco_destroy(struct draco_mesh *mesh);

/* Writes three for each triangle. */
void draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices);
/* False if no attribute has the id, or its numbers are of no type that we know. */
bool draco_describe(const struct draco_mesh *mesh, uint32_t id, enum scalar_type *type,
		    size_t *width);
/* Writes an element of that type and width for each point. */
void draco_read_attribute(const struct draco_mesh *mesh, uint32_t id, uint8_t *bytes);

#ifdef __cplusplus
}
#endif
