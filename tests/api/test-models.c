/* Model files and packed meshes, seen through a picture of 100 by 100 that shows the unit cube. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/png.h"
#include "phigs.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/test.h"
#include "vitrine.h"

#define SCENE 1
#define MODEL 10

/* gfortran's view of the FORTRAN forms. */
void vitrine_load_model_(const char *path, const int *root, const int *flags, int *error,
			 int *structure_count, float *min, float *max, size_t length);
void vitrine_find_part_(const int *root, const char *name, int *error, int *part, size_t length);
void vitrine_part_name_(const int *structure, char *name, size_t length);
void vitrine_add_mesh_(const int *primitive, const int *vertex_count, const float *positions,
		       const int *has_normals, const float *normals, const int *has_colors,
		       const float *colors, const int *index_count, const int *indices, int *error);
void vitrine_pick_(const int *workstation, const int *x, const int *y, const int *room, int *error,
		   int *depth, int *path, float *point);
void vitrine_read_picture_(const int *workstation, const int *columns, const int *rows, int *error,
			   int *width, int *height, int *pixels);
void vitrine_error_(char *text, size_t length);

/* Two nodes, at x = 0 and x = 0.5, share the triangle (0, 0), (0.25, 0), (0, 0.25). */
static const char pair[] =
	"{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],\"nodes\":["
	"{\"name\":\"left\",\"mesh\":0},{\"name\":\"right\",\"mesh\":0,\"translation\":[0.5,0,0.5]}"
	"],"
	"\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
	"\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,1,0,1]}}],"
	"\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
	"\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
	"\"uri\":"
	"\"data:application/"
	"octet-stream;base64,AAAAAAAAAAAAAAAAAACAPgAAAAAAAAAAAAAAAAAAgD4AAAAA\"}]}";

static const float square[] = { 0, 0, 0.5F, 0.5F, 0, 0.5F, 0.5F, 0.5F, 0.5F, 0, 0.5F, 0.5F };

static int open_scene(void **state)
{
	(void)state;
	write_text("pair.gltf", pair);
	unsetenv("VITRINE_OUTPUT");
	setenv("VITRINE_SIZE", "100x100", 1);
	popen_phigs(NULL, 0);
	popen_ws(1, NULL, PWST_HEADLESS);
	popen_struct(SCENE);
	pset_int_style(PSTYLE_SOLID);
	pset_int_shad_meth(PSD_COLOUR);
	pexec_struct(MODEL);
	pclose_struct();
	ppost_struct(1, SCENE, 0);
	return 0;
}

static int close_scene(void **state)
{
	(void)state;
	pemergency_close_phigs();
	return 0;
}

#define assert_fails(call, cause)                                 \
	do {                                                      \
		assert_false(call);                               \
		if (!strstr(vitrine_error(), cause))              \
			fail_msg("it says: %s", vitrine_error()); \
	} while (0)

TEST(a_model_has_its_bounds_colours_and_names)
{
	struct vitrine_model model;

	assert_true(vitrine_load_model("pair.gltf", MODEL, 0, &model));
	assert_int_equal(model.structure_count, 3);
	assert_memory_equal(model.min, ((float[]){ 0, 0, 0 }), sizeof(model.min));
	assert_memory_equal(model.max, ((float[]){ 0.75F, 0.25F, 0.5F }), sizeof(model.max));
	assert_string_equal(vitrine_part_name(MODEL + 1), "left");
	assert_null(vitrine_part_name(SCENE));
	assert_null(vitrine_part_name(MODEL + 3));
	assert_int_equal(seen_at(55, 5), 0x00ff00);
	assert_int_equal(seen_at(55, 94), 0);
}

TEST(a_model_shows_its_texture_in_the_classic_and_the_physical_way)
{
	struct rgba8 orange[] = { { 255, 128, 0, 255 } };
	struct error error;

	assert_true(png_write(&(struct image){ 1, 1, orange }, "skin.png", &error));
	write_text("skin.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n");
	write_text(
		"skin.obj",
		"mtllib skin.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
	assert_true(vitrine_load_model("skin.obj", MODEL, 0, NULL));
	assert_int_equal(seen_at(5, 5), 0xff8000);
	popen_struct(SCENE);
	pset_elem_ptr(2);
	pset_int_shad_meth(VITRINE_SHADING_PBR);
	pset_refl_eqn(PREFL_AMB_DIFF_SPEC);
	pclose_struct();
	/* With no light in the table, the classic methods would give black. */
	assert_in_range(seen_at(5, 5) >> 16, 200, 254);
	assert_in_range(seen_at(5, 5) >> 8 & 0xff, 100, 140);
}

TEST(a_named_part_is_moved_recoloured_and_picked_alone)
{
	struct vitrine_pick pick;
	Pmatrix3 up;
	Pint error, part = 0;

	assert_true(vitrine_load_model("pair.gltf", MODEL, VITRINE_IGNORE_COLORS, NULL));
	assert_true(vitrine_find_part(SCENE, "right", &part));
	ptranslate3(&(Pvec3){ 0, 0.5F, 0 }, &error, up);
	popen_struct(part);
	pset_elem_ptr(0);
	pset_local_tran3(up, PTYPE_REPLACE);
	pset_int_colr_ind(2);
	pset_pick_id(7);
	pclose_struct();
	assert_int_equal(seen_at(55, 55), 0xff0000);
	assert_int_equal(seen_at(55, 5), 0);
	assert_int_equal(seen_at(5, 5), 0xffffff);

	assert_true(vitrine_pick(1, 55, 55, &pick));
	assert_int_equal(pick.depth, 3);
	assert_int_equal(pick.path[0].structure, SCENE);
	assert_int_equal(pick.path[0].element, 3);
	assert_int_equal(pick.path[2].structure, part);
	assert_int_equal(pick.path[2].pick_id, 7);
	assert_near(pick.point[1], 0.555, 1e-4);
	assert_near(pick.point[2], 0.5, 1e-4);
	assert_true(vitrine_pick(1, 55, 5, &pick));
	assert_int_equal(pick.depth, 0);
	assert_true(vitrine_pick(1, INT_MAX, INT_MIN, &pick));
	assert_int_equal(pick.depth, 0);
}

TEST(finding_a_part_follows_edits_of_the_network)
{
	int first = 0, second = 0, part = 0;

	assert_true(vitrine_load_model("pair.gltf", MODEL, 0, NULL));
	assert_true(vitrine_load_model("pair.gltf", 100, 0, NULL));
	assert_true(vitrine_find_part(100, "left", &second));
	assert_true(vitrine_find_part(SCENE, "left", &first));
	assert_in_range(first, MODEL, 99);
	assert_in_range(second, 100, 200);
	popen_struct(SCENE);
	pexec_struct(second);
	pclose_struct();
	assert_true(vitrine_find_part(SCENE, "left", &part));
	assert_int_equal(part, second); /* It is nearer to the root. */
	pdel_struct(second);
	assert_true(vitrine_find_part(SCENE, "left", &part));
	assert_int_equal(part, first);
	pchange_struct_id_refs(first, 500);
	assert_true(vitrine_find_part(SCENE, "left", &part));
	assert_int_equal(part, 500);
	pdel_struct(SCENE);
	assert_false(vitrine_find_part(SCENE, "left", &part));
	pempty_struct(SCENE);
	assert_false(vitrine_find_part(SCENE, "left", &part));
}

TEST(parts_are_found_under_many_roots_in_turn)
{
	int part = 0;

	for (int root = 100; root <= 2000; root += 100)
		assert_true(vitrine_load_model("pair.gltf", root, 0, NULL));
	for (int last = 200; last <= 2000; last += 100) {
		for (int root = 100; root <= last; root += 100) {
			assert_true(vitrine_find_part(root, "left", &part));
			assert_in_range(part, root, root + 99);
		}
	}
	assert_true(vitrine_find_part(1900, "left", &part));
	assert_true(vitrine_find_part(2000, "left", &(int){ 0 }));
	pdel_struct(part);
	assert_true(vitrine_find_part(2000, "left", &part));
	assert_false(vitrine_find_part(1900, "left", &part));
}

TEST(a_path_reaches_a_named_part_beneath_an_unnamed_one)
{
	FILE *file = fopen("nested.gltf", "w");
	Pelem_ref_list_list *paths;
	Pstore store;
	Pint error, part = 0;

	assert_non_null(file);
	fprintf(file,
		"{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],\"nodes\":["
		"{\"mesh\":0},{\"children\":[2]},{\"name\":\"door\",\"mesh\":0}],%s",
		strstr(pair, "\"meshes\""));
	fclose(file);
	assert_true(vitrine_load_model("nested.gltf", MODEL, 0, NULL));
	assert_true(vitrine_find_part(MODEL, "door", &part));
	pcreate_store(&error, &store);
	pinq_paths_ances(part, PORDER_TOP_FIRST, 0, store, &error, &paths);
	assert_int_equal(error, 0);
	assert_int_equal(paths->num_elem_ref_lists, 1);
	assert_int_equal(paths->elem_ref_lists[0].num_elem_refs, 4);
	assert_int_equal(paths->elem_ref_lists[0].elem_refs[0].struct_id, SCENE);
	pdel_store(store);
}

TEST(a_load_that_fails_says_why_and_changes_nothing)
{
	Pstruct_status status;
	Pint error;

	write_text("bad.obj", "v 0 0 0\nf 1 2 3\n");
	assert_fails(vitrine_load_model("bad.obj", MODEL, 0, NULL), "bad.obj:2");
	assert_fails(vitrine_load_model("pair.txt", MODEL, 0, NULL), "pair.txt");
	assert_fails(vitrine_load_model("pair.gltf", MODEL, 2, NULL), "flags");
	assert_fails(vitrine_load_model("pair.gltf", INT_MAX, 0, NULL), "not 3 structure");
	assert_fails(vitrine_load_model("pair.gltf", -1, 0, NULL), "1 is not empty");
	assert_false(vitrine_load_model(NULL, MODEL, 0, NULL));
	pinq_struct_status(-1, &error, &status);
	assert_int_equal(status, PSTRUCT_STATUS_NON_EXISTENT);
	assert_fails(vitrine_find_part(SCENE, "left", &error), "no part named \"left\"");
	assert_false(vitrine_find_part(SCENE, NULL, &error));
	assert_fails(vitrine_pick(2, 0, 0, &(struct vitrine_pick){ 0 }), "not open");
	assert_false(vitrine_pick(1, 0, 0, NULL));
	assert_false(vitrine_read_picture(1, NULL));
}

TEST(a_mesh_is_one_element_under_the_edit_mode)
{
	struct vitrine_mesh mesh = { VITRINE_TRIANGLES, 4, square, .index_count = 6,
				     .indices = (uint32_t[]){ 0, 1, 2, 0, 2, 3 } };

	assert_fails(vitrine_add_mesh(&mesh), "no structure is open");
	popen_struct(MODEL);
	assert_true(vitrine_add_mesh(&mesh));
	assert_int_equal(seen_at(5, 40), 0xffffff);

	mesh.index_count = 3;
	mesh.colors = (float[]){ 0, 0.2F, 2, 0, 0.2F, 2, 0, 0.2F, 2, 1, 1, 1 };
	pset_edit_mode(PEDIT_REPLACE);
	assert_true(vitrine_add_mesh(&mesh));
	assert_int_equal(seen_at(5, 40), 0);
	assert_int_equal(seen_at(40, 5), 0x0033ff);
}

TEST(a_bad_mesh_is_refused)
{
	const float infinite[] = { 0, 0, 0, 0, INFINITY, 0 };
	const struct {
		struct vitrine_mesh mesh;
		const char *cause;
	} cases[] = {
		{ { 0, 4, .positions = square }, "0 is not a kind" },
		{ { VITRINE_POINTS, 0, .positions = square }, "from 1 to" },
		{ { VITRINE_POINTS, SIZE_MAX, .positions = square }, "from 1 to" },
		{ { VITRINE_POINTS, 1, .positions = NULL }, "positions are NULL" },
		{ { VITRINE_POINTS, 1, square, .index_count = 1 }, "indices are NULL" },
		{ { VITRINE_TRIANGLES, 4, .positions = square }, "multiple of 3" },
		{ { VITRINE_LINES, 2, square, NULL, NULL, 2, (uint32_t[]){ 0, 2 } },
		  "index 1 is 2" },
		{ { VITRINE_LINES, 2, .positions = infinite }, "position of vertex 1" },
		{ { VITRINE_LINES, 2, square, .normals = infinite }, "normal of vertex 1" },
		{ { VITRINE_LINES, 2, square, .colors = infinite }, "colour of vertex 1" },
	};
	Pint error, length;

	popen_struct(MODEL);
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_fails(vitrine_add_mesh(&cases[i].mesh), cases[i].cause);
	assert_fails(vitrine_add_mesh(NULL), "NULL");
	pinq_elem_ptr(&error, &length);
	assert_int_equal(length, 0);
}

TEST(the_environment_can_turn_antialiasing_off)
{
	/* Its long side runs through the middle of pixel (10, 10), and a hair beyond. */
	const float corners[] = { 0, 0, 0.5F, 0.2105F, 0, 0.5F, 0, 0.2105F, 0.5F };

	popen_struct(MODEL);
	assert_true(vitrine_add_mesh(
		&(struct vitrine_mesh){ VITRINE_TRIANGLES, 3, .positions = corners }));
	assert_in_range(seen_at(10, 10) & 0xff, 60, 195);
	pclose_ws(1);
	setenv("VITRINE_SAMPLES", "1", 1);
	popen_ws(1, NULL, PWST_HEADLESS);
	ppost_struct(1, SCENE, 0);
	assert_int_equal(seen_at(10, 10), 0xffffff);

	setenv("VITRINE_SAMPLES", "3", 1);
	pset_err_hand_mode(PERR_OFF);
	popen_ws(2, NULL, PWST_HEADLESS);
	unsetenv("VITRINE_SAMPLES");
	assert_fails(vitrine_pick(2, 0, 0, &(struct vitrine_pick){ 0 }), "not open");
}

#define REF(value) (&(int){ value })

TEST(fortran_pads_its_strings_and_counts_from_one)
{
	static int pixels[100][101];
	int error, count, part, depth, width, height, path[4] = { 0 };
	float min[3], max[3], point[3];
	char text[8];

	vitrine_load_model_("pair.gltf  x", REF(MODEL), REF(0), &error, &count, min, max, 11);
	assert_int_equal(error, 0);
	assert_near(max[0], 0.75, 0);
	vitrine_find_part_(REF(MODEL), "left ", &error, &part, 5);
	vitrine_part_name_(&part, text, sizeof(text));
	assert_memory_equal(text, "left    ", sizeof(text));

	popen_struct(SCENE);
	for (int first = 0; first < 2; first++) {
		vitrine_add_mesh_(REF(3), REF(4), square, REF(0), NULL, REF(0), NULL, REF(3),
				  (int[]){ first, 3, 4 }, &error);
		assert_int_equal(error, !first);
	}
	vitrine_error_(text, sizeof(text));
	assert_memory_equal(text, "index 1 ", sizeof(text));
	vitrine_pick_(REF(1), REF(55), REF(5), REF(1), &error, &depth, path, point);
	assert_int_equal(depth, 3);
	assert_memory_equal(path, ((int[]){ SCENE, 0, 3, 0 }), sizeof(path));

	vitrine_read_picture_(REF(1), REF(101), REF(99), &error, &width, &height, pixels[0]);
	assert_int_equal(error, 1);
	assert_int_equal(height, 100);
	vitrine_read_picture_(REF(1), REF(101), REF(100), &error, &width, &height, pixels[0]);
	assert_int_equal(pixels[45][5], 0xffffff);
	assert_int_equal(pixels[5][55], 0x00ff00);
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCENE_TEST(a_model_has_its_bounds_colours_and_names),
		SCENE_TEST(a_model_shows_its_texture_in_the_classic_and_the_physical_way),
		SCENE_TEST(a_named_part_is_moved_recoloured_and_picked_alone),
		SCENE_TEST(finding_a_part_follows_edits_of_the_network),
		SCENE_TEST(parts_are_found_under_many_roots_in_turn),
		SCENE_TEST(a_path_reaches_a_named_part_beneath_an_unnamed_one),
		SCENE_TEST(a_load_that_fails_says_why_and_changes_nothing),
		SCENE_TEST(a_mesh_is_one_element_under_the_edit_mode),
		SCENE_TEST(a_bad_mesh_is_refused),
		SCENE_TEST(the_environment_can_turn_antialiasing_off),
		SCENE_TEST(fortran_pads_its_strings_and_counts_from_one),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
