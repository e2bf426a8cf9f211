#include "geom/mesh.h"

#include "base/alloc.h"
#include "geom/bvh.h"
#include "geom/facet.h"
#include "geom/levels.h"

#define PRIMITIVES_PER_LEAF 12

struct mesh *mesh_create(enum mesh_kind kind)
{
	static atomic_uint_least64_t created;
	struct mesh *mesh = alloc_zeroed(1, sizeof(*mesh));

	mesh->serial = atomic_fetch_add(&created, 1) + 1;
	mesh->kind = kind;
	atomic_init(&mesh->references, 1);
	return mesh;
}

#define FOR_EACH_ARRAY(X) \
	FOR_EACH_VERTEX_ARRAY(X) X(indices) X(facet_normals) X(facet_colors) X(triangle_flags)

void mesh_follow_basis(struct mesh *mesh)
{
	const struct mesh *basis = mesh->basis;

#define X(member) mesh->member = basis->member;
	FOR_EACH_ARRAY(X)
#undef X
	mesh->vertex_count = basis->vertex_count;
	mesh->primitive_count = basis->primitive_count;
	mesh->edgeless = basis->edgeless;
	mesh->faceted = basis->faceted;
	mesh->bounds = basis->bounds;
}

struct mesh *mesh_derive(struct mesh *basis)
{
	struct mesh *mesh = mesh_create(basis->kind);

	mesh->basis = mesh_ref(basis);
	mesh_follow_basis(mesh);
	return mesh;
}

void mesh_seal(struct mesh *mesh)
{
	struct vec3f low = { INFINITY, INFINITY, INFINITY };
	struct vec3f high = { -INFINITY, -INFINITY, -INFINITY };

	for (size_t i = 0; i < mesh->vertex_count; i++) {
		struct vec3f p = mesh->positions[i];

		low = (struct vec3f){ MIN(low.x, p.x), MIN(low.y, p.y), MIN(low.z, p.z) };
		high = (struct vec3f){ MAX(high.x, p.x), MAX(high.y, p.y), MAX(high.z, p.z) };
	}
	mesh->bounds = (struct box){ vec3_widen(low), vec3_widen(high) };
}

struct mesh *mesh_ref(struct mesh *mesh)
{
	atomic_fetch_add(&mesh->references, 1);
	return mesh;
}

static struct box primitive_bounds(const void *context, uint32_t primitive)
{
	const struct mesh *mesh = context;
	size_t corners = mesh->kind;
	struct box box = box_empty();

	for (size_t i = 0; i < corners; i++)
		box_add_point(&box, corner_position(mesh, primitive * corners + i));
	return box;
}

static void destroy_hierarchy(struct bvh *hierarchy)
{
	if (hierarchy)
		bvh_finish(hierarchy);
	free(hierarchy);
}

const struct bvh *mesh_hierarchy(struct mesh *mesh)
{
	struct bvh *known = mesh->hierarchy;

	if (known)
		return known;

	struct bvh *built = alloc_array(1, sizeof(*built));

	bvh_build(built, mesh->primitive_count, PRIMITIVES_PER_LEAF, primitive_bounds, mesh);
	/* Another thread may have been quicker. */
	if (!atomic_compare_exchange_strong(&mesh->hierarchy, &known, built))
		destroy_hierarchy(built);
	return mesh->hierarchy;
}

void mesh_unref(struct mesh *mesh)
{
	if (!mesh || atomic_fetch_sub(&mesh->references, 1) > 1)
		return;
	destroy_hierarchy(mesh->hierarchy);
	levels_destroy(mesh->levels);
#define X(member)                                                \
	if (!mesh->basis || mesh->member != mesh->basis->member) \
		free(mesh->member);
	FOR_EACH_ARRAY(X)
#undef X
	mesh_unref(mesh->basis);
	finish_unref(mesh->finish);
	free(mesh);
}
