/* Points, segments or triangles on their way into a mesh. Zeroed but for `kind`, there are none. */
#pragma once

#include "base/array.h"
#include "geom/mesh.h"

#define TOO_MANY(things) "there are more than %u " things ", which is the limit", MESH_MAX_COUNT

struct primitives {
	enum mesh_kind kind;
	ARRAY(uint32_t) corners;
	ARRAY(uint8_t) flags;	    /* Ends with the last polygon that had to be cut. */
	ARRAY(struct rgba8) colors; /* One for each primitive, or none. */
};

void primitives_finish(struct primitives *primitives);

static inline size_t primitives_count(const struct primitives *primitives)
{
	return primitives->corners.count / primitives->kind;
}

void primitives_add_any(struct primitives *primitives, const uint32_t *corners, size_t count);

/* Adds points, a polyline or a polygon. One with too few corners adds nothing. */
static inline void primitives_add(struct primitives *primitives, const uint32_t *corners,
				  size_t count)
{
	if (count == 3 && primitives->kind == MESH_TRIANGLES)
		memcpy(ARRAY_EXTEND(&primitives->corners, 3), corners, 3 * sizeof(*corners));
	else
		primitives_add_any(primitives, corners, count);
}

void primitives_add_strip(struct primitives *triangles, const uint32_t *corners, size_t count);
/* Adds `count` of another's primitives, from `first` on, without their colours. */
void primitives_copy(struct primitives *primitives, const struct primitives *from, size_t first,
		     size_t count);

/* Moves them into a new mesh that has no vertices yet. Only triangles keep their colours. */
struct mesh *primitives_take(struct primitives *primitives);
