/*
 * Packed, reference-counted geometry: what a primitive element holds.
 *
 * Create a mesh, give it arrays from base/alloc.h (it owns them), then seal it. A sealed mesh
 * never changes, so any thread may read it and any number of elements may share it.
 */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "base/box.h"
#include "base/image.h"
#include "geom/finish.h"

/* The value is the number of indices that one primitive takes. */
enum mesh_kind {
	MESH_POINTS = 1,
	MESH_LINES = 2,
	MESH_TRIANGLES = 3,
};

/* The most vertices, and the most primitives, in one mesh. */
#define MESH_MAX_COUNT 250000000U

/*
 * One byte a triangle, saying how it lies in its facet: the polygon that it was cut from.
 * The triangles of a facet are consecutive.
 */
enum triangle_flag {
	TRIANGLE_HIDES_EDGE_0 = 1 << 0, /* Edge N, from corner N to the next, is only a cut. */
	TRIANGLE_HIDES_EDGE_1 = 1 << 1,
	TRIANGLE_HIDES_EDGE_2 = 1 << 2,
	TRIANGLE_CONTINUES_FACET = 1 << 3, /* It is in the same facet as the triangle before. */
};

/* The way that u grows. The bitangent is the normal crossed with it, times `sign`. */
struct tangent {
	struct vec3f direction;
	float sign;
};

struct mesh {
	enum mesh_kind kind;

	uint32_t vertex_count;
	struct vec3f *positions; /* Finite. */
	struct vec3f *normals;	 /* Optional. Finite, and of unit length or zero. */
	struct rgba8 *colors;	 /* Optional. Display values. Alpha counts only through a finish. */
	struct uv *uvs[UV_SET_COUNT]; /* Each is optional. Finite. */
	struct tangent *tangents;     /* Optional. Finite. */

	uint32_t primitive_count;
	/*
	 * Each is below vertex_count. NULL means 0, 1, 2, ... A triangle's front is the side from
	 * which its corners run anticlockwise. A segment that starts at the vertex where the one
	 * before it ended continues a polyline.
	 */
	uint32_t *indices;

	/* Optional, for triangles. Each has one entry a triangle, the same throughout a facet. */
	struct vec3f *facet_normals;
	struct rgba8 *facet_colors;
	uint8_t *triangle_flags; /* NULL means 0: each triangle is a facet. */
	bool edgeless;		 /* Its edges are never drawn, as for a PHIGS fill area. */
	bool faceted; /* Physically based shading takes each facet's normal, not its vertices'. */
	struct finish *finish; /* Optional. A reference. */

	struct mesh *basis; /* See mesh_derive(). */

	struct box bounds; /* Of all the vertices. Set by mesh_seal(). */
	uint64_t serial;   /* Unlike its address, never that of another mesh. */
	atomic_uint references;
	struct bvh *_Atomic hierarchy; /* See mesh_hierarchy(). */
	struct levels *_Atomic levels; /* See geom/levels.h. */
};

/* The arrays that have one entry a vertex. */
#define FOR_EACH_VERTEX_ARRAY(X) \
	X(positions) X(normals) X(colors) X(tangents) X(uvs[0]) X(uvs[1]) X(uvs[2]) X(uvs[3])

/* The caller holds the one reference. */
struct mesh *mesh_create(enum mesh_kind kind);
/*
 * A mesh that borrows the arrays of a sealed one, and has no finish. It is sealed already, unless
 * it is given new vertex arrays, which it then owns.
 */
struct mesh *mesh_derive(struct mesh *basis);
/* For one that was derived too soon: call it once the basis is sealed. */
void mesh_follow_basis(struct mesh *mesh);
void mesh_seal(struct mesh *mesh);
struct mesh *mesh_ref(struct mesh *mesh);
/* Accepts NULL. */
void mesh_unref(struct mesh *mesh);
/* An index of a sealed mesh's primitives. The first call builds it, and it goes with the mesh. */
const struct bvh *mesh_hierarchy(struct mesh *mesh);

/* The vertex at a corner; primitive P has the corners from P * kind on. */
static inline uint32_t mesh_index(const struct mesh *mesh, size_t corner)
{
	return mesh->indices ? mesh->indices[corner] : (uint32_t)corner;
}

static inline unsigned mesh_triangle_flags(const struct mesh *mesh, size_t triangle)
{
	return mesh->triangle_flags ? mesh->triangle_flags[triangle] : 0;
}

static inline bool mesh_is_flat_in_z(const struct mesh *mesh)
{
	return mesh->bounds.min.z == mesh->bounds.max.z;
}
