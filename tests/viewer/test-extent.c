#include "support/test.h"

#include "base/alloc.h"
#include "scene/traverse.h"
#include "viewer/exhibit/extent.h"

TEST(radius_and_girth_shrink_from_the_box_to_the_placed_vertices)
{
	static const struct vec3f tips[] = { { 1, 0, 0 },  { -1, 0, 0 }, { 0, 3, 0 },
					     { 0, -3, 0 }, { 0, 0, 2 },	 { 0, 0, -2 } };
	struct store *store = store_create();
	struct structure *root = store_open(store, 1);
	struct mesh *mesh = mesh_create(MESH_POINTS);
	struct network network = { store, (int64_t[]){ 1 }, 1 };
	struct measurements measured;
	struct error error;

	mesh->vertex_count = mesh->primitive_count = ARRAY_LENGTH(tips);
	mesh->positions = alloc_copy(tips, ARRAY_LENGTH(tips), sizeof(*tips));
	mesh_seal(mesh);
	structure_append(
		root, &(struct element){ ELEMENT_GLOBAL_TRANSFORM,
					 .matrix = mat4_translation((struct vec3){ 1e7, 5, 5 }) });
	structure_append(root, &(struct element){ ELEMENT_MESH, .mesh = mesh });
	mesh_unref(mesh);
	assert_true(traverse_measure(&network, &measured, &error));

	struct extent extent = extent_of_box(&measured.bounds);

	assert_near(extent.radius, sqrt(1 + 9 + 4), 1e-9);
	assert_near(extent.girth, sqrt(1 + 4), 1e-9);
	assert_true(extent_tighten(&extent, &network, &error));
	assert_near(extent.radius, 3, 1e-9);
	assert_near(extent.girth, 2, 1e-9);
	store_destroy(store);
}

TEST(only_a_far_point_at_the_origin_or_an_unused_vertex_is_left_out_of_the_frame)
{
	static const struct {
		enum mesh_kind kind;
		uint32_t count, primitives;
		float stray_x, rest_x;
		bool is_dropped;
	} cases[] = {
		{ MESH_POINTS, 201, 201, 0, 1e6F, true },
		{ MESH_POINTS, 201, 201, 0, 1e4F, false },   /* The rest can be seen. */
		{ MESH_POINTS, 201, 201, 100, 1e6F, false }, /* It is not at the origin. */
		{ MESH_POINTS, 50, 50, 0, 1e6F, false },
		{ MESH_LINES, 202, 101, 0, 1e6F, false },
		{ MESH_LINES, 201, 100, 100, 1e6F, true },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct store *store = store_create();
		struct mesh *mesh = mesh_create(cases[i].kind);

		mesh->vertex_count = cases[i].count;
		mesh->primitive_count = cases[i].primitives;
		mesh->positions = alloc_zeroed(cases[i].count, sizeof(*mesh->positions));
		for (uint32_t j = 0; j < cases[i].count; j++)
			mesh->positions[j].x = cases[i].rest_x + (float)j;
		mesh->positions[cases[i].count - 1].x = cases[i].stray_x;
		mesh_seal(mesh);
		structure_append(store_open(store, 1),
				 &(struct element){ ELEMENT_MESH, .mesh = mesh });

		struct box box = mesh->bounds;

		assert_int_equal(
			extent_drop_strays(&box, &(struct network){ store, (int64_t[]){ 1 }, 1 }),
			cases[i].is_dropped);
		assert_near(box.min.x, cases[i].is_dropped ? cases[i].rest_x : cases[i].stray_x, 0);
		assert_near(box.max.x, cases[i].rest_x + (double)cases[i].count - 2, 0);
		mesh_unref(mesh);
		store_destroy(store);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(radius_and_girth_shrink_from_the_box_to_the_placed_vertices),
		cmocka_unit_test(
			only_a_far_point_at_the_origin_or_an_unused_vertex_is_left_out_of_the_frame),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
