#include "geom/search.h"
#include "support/test.h"

#define SIDE 100

/* One in each cell of a grid, reaching half way across it. */
static struct mesh *grid_of(enum mesh_kind kind)
{
	struct mesh *mesh = mesh_create(kind);

	mesh->primitive_count = SIDE * SIDE;
	mesh->vertex_count = SIDE * SIDE * kind;
	mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
	for (uint32_t i = 0; i < mesh->vertex_count; i++) {
		uint32_t column = i / kind % SIDE, row = i / kind / SIDE, corner = i % kind;

		mesh->positions[i] = (struct vec3f){ (float)column + (corner == 1 ? 0.5F : 0),
						     (float)row + (corner == 2 ? 0.5F : 0), 0.5F };
	}
	mesh_seal(mesh);
	return mesh;
}

static void note(void *found, const uint32_t *primitives, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		((bool *)found)[primitives[i]] = true;
}

TEST(a_large_mesh_is_searched_before_and_after_it_has_an_index)
{
	/* In the grid's own units, it runs from 20.25, 30.25 to 23.25, 32.25. */
	const struct mat4 halve = {
		{ { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 2 } }
	};
	const struct beam beam = { &halve, { 10.125, 15.125 }, { 11.625, 16.125 }, &(double){ 1 } };

	assert_true(SIDE * SIDE > SEARCH_MAX_AWAITED);
	for (enum mesh_kind kind = MESH_POINTS; kind <= MESH_TRIANGLES; kind++) {
		struct mesh *mesh = grid_of(kind);
		bool before[SIDE * SIDE] = { 0 }, after[SIDE * SIDE] = { 0 };
		int left = kind == MESH_POINTS ? 21 : 20, bottom = kind == MESH_TRIANGLES ? 30 : 31;

		mesh_search(mesh, &beam, note, before);
		mesh_hierarchy(mesh);
		mesh_search(mesh, &beam, note, after);
		for (int i = 0; i < SIDE * SIDE; i++) {
			int column = i % SIDE, row = i / SIDE;

			assert_int_equal(before[i], column >= left && column <= 23 &&
							    row >= bottom && row <= 32);
			assert_true(after[i] || !before[i]);
		}
		mesh_unref(mesh);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_large_mesh_is_searched_before_and_after_it_has_an_index),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
