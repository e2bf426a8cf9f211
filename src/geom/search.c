#include "geom/search.h"

#include <pthread.h>

/* One mesh at a time, so that the other cores stay free to draw. */
static atomic_flag is_indexing = ATOMIC_FLAG_INIT;

static void *build_index(void *mesh)
{
	mesh_hierarchy(mesh);
	mesh_unref(mesh);
	atomic_flag_clear(&is_indexing);
	return NULL;
}

static void start_indexing(struct mesh *mesh)
{
	pthread_t thread;

	if (atomic_flag_test_and_set(&is_indexing))
		return;
	if (pthread_create(&thread, NULL, build_index, mesh_ref(mesh)) == 0)
		pthread_detach(thread);
	else
		build_index(mesh);
}

/* For each vertex, a bit for each side of the beam that it is beyond. */
static uint8_t *find_sides(const struct mesh *mesh, struct beam beam)
{
	const struct mat4 to_window = *beam.to_window;
	const struct vec3f *positions = mesh->positions;
	size_t count = mesh->vertex_count;
	uint8_t *sides = alloc_array(count, sizeof(*sides));

	for (size_t i = 0; i < count; i++) {
		struct vec4 at = mat4_homogeneous(&to_window, vec3_widen(positions[i]));

		sides[i] = (uint8_t)((at.x < beam.low.x * at.w) | (at.x > beam.high.x * at.w) << 1 |
				     (at.y < beam.low.y * at.w) << 2 |
				     (at.y > beam.high.y * at.w) << 3);
	}
	return sides;
}

void mesh_search(struct mesh *mesh, const struct beam *beam,
		 void (*visit)(void *context, const uint32_t *primitives, uint32_t count),
		 void *context)
{
	if (mesh->hierarchy || mesh->primitive_count <= SEARCH_MAX_AWAITED) {
		bvh_search(mesh_hierarchy(mesh), beam, visit, context);
		return;
	}

	uint8_t *sides = find_sides(mesh, *beam);
	size_t corners = mesh->kind;

	for (uint32_t i = 0; i < mesh->primitive_count; i++) {
		size_t first = i * corners;

		/* The first, middle and last corners are all of them, for each kind. */
		if (!(sides[mesh_index(mesh, first)] &
		      sides[mesh_index(mesh, first + corners / 2)] &
		      sides[mesh_index(mesh, first + corners - 1)]))
			visit(context, &(uint32_t){ i }, 1);
	}
	free(sides);
	start_indexing(mesh);
}
