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

/* NULL on failure, with the cause in `message`. */
struct draco_mesh *draco_decode(const uint8_t *bytes, size_t size, struct draco_counts *counts,
				char *message, size_t message_size);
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
