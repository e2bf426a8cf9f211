/* The vertices of a file, from which its meshes take those they use. Zeroed, there are none. */
#pragma once

#include "geom/mesh.h"
#include "geom/selection.h"
#include "import/primitives.h"

#define MAX_COORDINATE 1e30
#define BAD_COORDINATE "a coordinate is not a finite number within %g", MAX_COORDINATE

/* The variant of a corner that has no normal. */
#define NO_NORMAL UINT32_MAX

static inline bool is_coordinate(double value)
{
	return fabs(value) <= MAX_COORDINATE;
}

static inline bool is_position(struct vec3 p)
{
	return is_coordinate(p.x) && is_coordinate(p.y) && is_coordinate(p.z);
}

bool are_coordinates(const double *values, size_t count);

/*
 * What positions are measured from, so that floats can hold a model that lies far away. The first
 * points decide: if the whole model is far for its size, then so are they.
 */
struct origin {
	struct vec3 at;
	bool chosen;
};

void origin_subtract(struct origin *origin, const struct vec3 *points, size_t count,
		     struct vec3f *positions);

struct vertices {
	struct origin origin;
	ARRAY(struct vec3f) positions;
	ARRAY(struct vec3f) normals;
	ARRAY(struct rgba8) colors; /* One for each position, or none. Alpha 0 means no colour. */
	struct selection selection;
};

void vertices_finish(struct vertices *vertices);
void vertices_add_positions(struct vertices *vertices, const struct vec3 *points, size_t count);

/*
 * Gives a mesh the vertices that its indices name, and renumbers those. `normals` has the number of
 * each corner's normal; if it is NULL, each vertex has the normal of its own number, if any. For
 * the `last` mesh the arrays may be moved, not copied.
 */
void vertices_fill_mesh(struct vertices *vertices, struct mesh *mesh, const uint32_t *normals,
			bool last);
/* Moves primitives, with their colours, into a new mesh, and fills that. */
struct mesh *vertices_take_mesh(struct vertices *vertices, struct primitives *primitives,
				bool last);
/* Moves all the vertices into a new mesh of points. */
struct mesh *vertices_take_cloud(struct vertices *vertices);
