#include "geom/order.h"

#include "base/alloc.h"
#include "base/macros.h"

#define MIN_POINTS 100000
#define CELL_BITS 5 /* Along each axis. */
#define CELL_COUNT (1U << 3 * CELL_BITS)

/* Puts two zeros after each bit. */
static uint32_t spaced(uint32_t bits)
{
	bits = (bits | bits << 8) & 0x0f00f;
	bits = (bits | bits << 4) & 0xc30c3;
	return (bits | bits << 2) & 0x249249;
}

static uint32_t slice_of(float value, float low, float per_unit)
{
	float slice = (value - low) * per_unit;

	return slice > 0 ? (uint32_t)MIN(slice, (1 << CELL_BITS) - 1) : 0;
}

/* Each point's cell, numbered along Morton's curve. */
static uint32_t *find_cells(const struct mesh *mesh)
{
	uint32_t *cells = alloc_array(mesh->vertex_count, sizeof(*cells));
	struct vec3f low = vec3_narrow(mesh->bounds.min);
	float per_unit = (float)((1 << CELL_BITS) / box_longest_side(&mesh->bounds));

	for (size_t i = 0; i < mesh->vertex_count; i++) {
		struct vec3f at = mesh->positions[i];

		cells[i] = spaced(slice_of(at.x, low.x, per_unit)) |
			   spaced(slice_of(at.y, low.y, per_unit)) << 1 |
			   spaced(slice_of(at.z, low.z, per_unit)) << 2;
	}
	return cells;
}

/* A counting sort: turns each point's cell into its new place. */
static void rank(uint32_t *cells, size_t count)
{
	uint32_t *next = alloc_zeroed(CELL_COUNT + 1, sizeof(*next));

	for (size_t i = 0; i < count; i++)
		next[cells[i] + 1]++;
	for (size_t cell = 0; cell < CELL_COUNT; cell++)
		next[cell + 1] += next[cell];
	for (size_t i = 0; i < count; i++)
		cells[i] = next[cells[i]]++;
	free(next);
}

void mesh_order_points(struct mesh *mesh)
{
	if (mesh->kind != MESH_POINTS || mesh->indices || mesh->vertex_count < MIN_POINTS ||
	    mesh->primitive_count != mesh->vertex_count)
		return;

	uint32_t *places = find_cells(mesh);

	rank(places, mesh->vertex_count);
#define X(array)                                                                                 \
	if (mesh->array) {                                                                       \
		__typeof__(mesh->array) moved = alloc_array(mesh->vertex_count, sizeof(*moved)); \
                                                                                                 \
		for (size_t i = 0; i < mesh->vertex_count; i++)                                  \
			moved[places[i]] = mesh->array[i];                                       \
		free(mesh->array);                                                               \
		mesh->array = moved;                                                             \
	}
	FOR_EACH_VERTEX_ARRAY(X)
#undef X
	free(places);
}
