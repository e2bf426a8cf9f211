#include "import/primitives.h"

#include <string.h>

#include "geom/polygon.h"

void primitives_finish(struct primitives *primitives)
{
	ARRAY_FINISH(&primitives->corners);
	ARRAY_FINISH(&primitives->flags);
	ARRAY_FINISH(&primitives->colors);
}

/* Gives every triangle so far its flags. */
static void pad_flags(struct primitives *triangles)
{
	size_t missing = primitives_count(triangles) - triangles->flags.count;

	memset(ARRAY_EXTEND(&triangles->flags, missing), 0, missing);
}

void primitives_add_any(struct primitives *primitives, const uint32_t *corners, size_t count)
{
	size_t width = primitives->kind;

	if (width == MESH_TRIANGLES && count > 3) {
		pad_flags(primitives);
		polygon_fan(corners, count, ARRAY_EXTEND(&primitives->corners, 3 * (count - 2)),
			    ARRAY_EXTEND(&primitives->flags, count - 2));
		return;
	}
	if (width != MESH_LINES && count >= width)
		ARRAY_APPEND(&primitives->corners, corners, count);
	for (size_t i = 1; width == MESH_LINES && i < count; i++)
		ARRAY_APPEND(&primitives->corners, &corners[i - 1], (size_t)2);
}

void primitives_add_strip(struct primitives *triangles, const uint32_t *corners, size_t count)
{
	for (size_t i = 0; i + 2 < count; i++) {
		const uint32_t triangle[] = { corners[i], corners[i + 1 + i % 2],
					      corners[i + 2 - i % 2] };

		primitives_add(triangles, triangle, 3);
	}
}

void primitives_copy(struct primitives *primitives, const struct primitives *from, size_t first,
		     size_t count)
{
	if (first < from->flags.count) {
		pad_flags(primitives);
		ARRAY_APPEND(&primitives->flags, &from->flags.items[first],
			     MIN(count, from->flags.count - first));
	}
	ARRAY_APPEND(&primitives->corners, &from->corners.items[first * from->kind],
		     count * from->kind);
}

struct mesh *primitives_take(struct primitives *primitives)
{
	struct mesh *mesh = mesh_create(primitives->kind);

	if (primitives->flags.count > 0)
		pad_flags(primitives);
	mesh->primitive_count = (uint32_t)primitives_count(primitives);
	mesh->indices = ARRAY_TAKE(&primitives->corners);
	mesh->triangle_flags = ARRAY_TAKE(&primitives->flags);
	if (mesh->kind == MESH_TRIANGLES)
		mesh->facet_colors = ARRAY_TAKE(&primitives->colors);
	primitives_finish(primitives);
	return mesh;
}
