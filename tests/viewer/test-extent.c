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

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(radius_and_girth_shrink_from_the_box_to_the_placed_vertices),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
