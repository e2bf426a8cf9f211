#include <sys/stat.h>

#include "support/imported.h"
#include "support/test.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static const struct imported *import_obj(const char *text)
{
	return must_import(save_text("a.obj", text));
}

TEST(faces_lines_and_points_use_only_their_vertices)
{
	const struct imported *model = import_obj(
		"f 1 2 3\n" SQUARE "v 9 9 9\nl 1 2 3 4\np 1 2\nf 1/1 2/1 3/1 4/1\nf 1 2\n");

	assert_counts(model, 3, 3, 2);
	assert_vec3(model->bounds.max, 1, 1, 0);
	assert_int_equal(model->drawn.items[0].flags, 0);
	assert_int_equal(model->drawn.items[1].flags, TRIANGLE_HIDES_EDGE_2);
	assert_int_equal(model->drawn.items[2].flags,
			 TRIANGLE_HIDES_EDGE_0 | TRIANGLE_CONTINUES_FACET);
	assert_counts(import_obj(SQUARE), 0, 0, 4);
}

TEST(a_concave_polygon_is_filled_exactly)
{
	const struct imported *model =
		import_obj("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");

	assert_counts(model, 4, 0, 0);
	assert_near(total_area(model), 3, 0);
}

TEST(each_corner_has_its_own_normal_or_a_computed_one)
{
	const struct imported *model =
		import_obj(SQUARE "vn 2 0 0\nvn 0 1 0\nvn 0 0 -1\nvn 0 -1 0\n"
				  "f 1//1 2//2 3//3\nf 1/7/2 3//-1 4\ng bare\nf 1 2 3 4\n");

	assert_vec3(model->drawn.items[0].normal[0], 0, 0, 1);
	assert_vec3(model->drawn.items[2].normal[0], 1, 0, 0);
	assert_vec3(model->drawn.items[2].normal[2], 0, 0, -1);
	assert_vec3(model->drawn.items[3].normal[0], 0, 1, 0);
	assert_vec3(model->drawn.items[3].normal[1], 0, -1, 0);
	assert_vec3(model->drawn.items[3].normal[2], 0, 0, 1);
}

TEST(objects_hold_groups_and_a_repeated_name_is_one_part)
{
	assert_string_equal(import_obj(SQUARE
				       "g loose\np 1\no car\ng front wheel\np 1\ng door\np 2\n"
				       "g front wheel\np 3\ng empty\no bus\ng bus\np 4\n")
				    ->parts,
			    "loose()car(front wheel()door())bus()");
}

TEST(vertex_colours_may_run_to_1_or_255)
{
	const struct imported *model =
		import_obj("v 0 0 0 1 0.2 0\nv 1 0 0 0 0 1 0.5\nv 2 0 0 1\nl 1 2\np 3\n");

	assert_rgb8(model->drawn.items[0].color[0], 255, 51, 0);
	assert_rgb8(model->drawn.items[0].color[1], 0, 0, 255);
	assert_null(model->drawn.items[1].mesh->colors);
	model = import_obj("v 0 0 0 0 0 1\nv 1 0 0 255 51 0\nl 1 2\n");
	assert_rgb8(model->drawn.items[0].color[0], 0, 0, 1);
	assert_rgb8(model->drawn.items[0].color[1], 255, 51, 0);
}

TEST(materials_colour_their_own_primitives_only)
{
	save_text("a.mtl", "newmtl dark red\r\nKd 0.5 0 0\r\nd 0.25\r\nTr 1\r\nnewmtl glass\nKd "
			   "0.5\nTr 0.25\nnewmtl bare\nd 1\n");

	const struct imported *model = import_obj(
		"mtllib a.mtl\n" SQUARE "usemtl dark red\nf 1 2 3\nl 1 2\n"
		"usemtl glass\np 1\nusemtl bare\nf 1 2 3\ng child\nusemtl unknown\nf 1 2 3\n");

	assert_counts(model, 3, 1, 1);
	assert_rgba(model->drawn.items[0].attribute, 0, 0, 0, 0);
	assert_rgba(model->drawn.items[1].attribute, 0, 0, 0, 0);
	assert_rgba(model->drawn.items[2].attribute, 0.5, 0, 0, 0.25);
	assert_rgba(model->drawn.items[3].attribute, 0.5, 0, 0, 0.25);
	assert_rgba(model->drawn.items[4].attribute, 0.5, 0.5, 0.5, 0.75);
}

TEST(libraries_are_found_beside_the_model_however_they_are_written)
{
	static const char *const lines[] = { "two words.mtl", "\"two words.mtl\"", ".\\one.mtl",
					     "absent.mtl one.mtl" };

	assert_int_equal(mkdir("sub", 0700), 0);
	save_text("sub/one.mtl", "newmtl m\nKd 0 1 0\n");
	save_text("sub/two words.mtl", "newmtl m\nKd 0 1 0\n");
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		struct bytes bytes = { 0 };

		bytes_print(&bytes, SQUARE "usemtl m\np 1\nmtllib %s\n", lines[i]);
		assert_rgba(must_import(save_bytes("sub/a.obj", &bytes))->drawn.items[0].attribute,
			    0, 1, 0, 1);
	}
}

TEST(a_library_that_is_missing_or_a_pipe_leaves_the_model_uncoloured)
{
	assert_int_equal(mkfifo("pipe.mtl", 0600), 0);
	assert_rgba(import_obj("mtllib pipe.mtl\nmtllib absent.mtl\nusemtl m\n" SQUARE "p 1\n")
			    ->drawn.items[0]
			    .attribute,
		    0, 0, 0, 0);
}

TEST(untidy_text_reads_the_same)
{
	const struct imported *model = import_obj(
		"\xef\xbb\xbf# from C:\\models\\\r\nV 0 0 0\r\n\r\n\tv\t+1.  0 -0 # one\r"
		"v 1E0 \\\r\n .1e1\\ \n0\nvt 0 \\\n0\ns off\nF 1// 2/ \\\n3 \\");

	assert_counts(model, 1, 0, 0);
	assert_near(total_area(model), 0.5, 0);
}

/* Long enough for every kind of line to meet the end of a block. */
static struct bytes long_file(int triangles)
{
	struct bytes bytes = { 0 };

	for (int i = 0; i < triangles; i++)
		bytes_print(&bytes,
			    "v %d 0 0\r\nv %d 1 \\\r\n0\r\nv %d 0 1\r\nvn 1 %d 0\r\nf -3//-1 "
			    "\\\r\n%d//%d \\\r\n-1//-1\r\n",
			    i, i, i, i % 2, 3 * i + 2, i + 1);
	return bytes;
}

TEST(relative_indices_and_joined_lines_cross_blocks)
{
	struct bytes bytes = long_file(30000);
	const struct imported *model = must_import(save_bytes("a.obj", &bytes));

	assert_counts(model, 30000, 0, 0);
	for (int i = 0; i < 30000; i++) {
		for (int corner = 0; corner < 3; corner++) {
			assert_vec3(model->drawn.items[i].at[corner], i, corner == 1, corner == 2);
			assert_near(model->drawn.items[i].normal[corner].y, i % 2 * M_SQRT1_2,
				    1e-6);
		}
	}
}

TEST(a_line_may_be_longer_than_a_block)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, SQUARE "l");
	for (int i = 0; i < 100000; i++)
		bytes_print(&bytes, " 1 2 3");
	bytes_print(&bytes, "\np 1\n");
	assert_counts(must_import(save_bytes("a.obj", &bytes)), 0, 299999, 1);
}

TEST(the_first_fault_of_a_long_file_is_the_one_reported)
{
	struct bytes bytes = long_file(10000);

	for (int i = 0; i < 100000; i++)
		bytes_print(&bytes, "v 0 0 x\n");
	assert_refused(save_bytes("a.obj", &bytes), "a.obj:80001:7: expected a number");
}

TEST(a_far_model_keeps_its_millimetres)
{
	const struct imported *model =
		import_obj("v 5600000.001 -300000.002 7\nv 5600010.004 -300000 7\nl 1 2\n");

	assert_vec3(model->drawn.items[0].at[0], 5600000.001, -300000.002, 7);
	assert_vec3(model->drawn.items[0].at[1], 5600010.004, -300000, 7);
}

TEST(bad_text_names_line_and_column)
{
	static const char *const cases[][2] = {
		{ "# nothing\n", "a.obj: there is no geometry" },
		{ "<html>\n", "a.obj:1:1: expected an OBJ keyword" },
		{ "v1 2 3\n", "a.obj:1:1: expected an OBJ keyword" },
		{ "\xff\xfev", "a.obj:1:1: the text is in UTF-16" },
		{ "v 1 2\nv 1 2 3\n", "a.obj:1:6: expected a number, but the line ends" },
		{ "v 1 2 NaN\n", "a.obj:1:7: a coordinate is not a finite" },
		{ "v 1 2 1e39\n", "a.obj:1:7: a coordinate is not a finite" },
		{ "v 1 2 -1.#IND\n", "a.obj:1:7: expected a number, but found \"-1.#IND\"" },
		{ "v 1 2 3 1 1\n", "a.obj:1:12: expected the third number of a colour" },
		{ SQUARE "f 1 2", "a.obj:5:6: expected a vertex's index, but the file ends" },
		{ SQUARE "f 1 2 3.5\n", "a.obj:5:7: expected a vertex's index, but found" },
		{ SQUARE "f 1 2 0\n", "a.obj:5:7: an index is out of range: they count from 1" },
		{ SQUARE "f 1 5 2\n", "a.obj:5:5: index 5 is out of range: there are 4 vertices" },
		{ SQUARE "f 1 2 4294967297\n", "a.obj:5:7: an index is out of range" },
		{ SQUARE "f -5 1 2\nv 0 0 0\n",
		  "a.obj:5:3: an index is out of range: it counts back" },
		{ SQUARE "vn 0 0 1\nl 1//1 2//2\n",
		  "a.obj:6:8: index 2 is out of range: there are 1 normals" },
		{ SQUARE "mtllib bad.mtl\n", "bad.mtl:2:4: expected a number" },
	};

	save_text("bad.mtl", "newmtl m\nKd red\n");
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.obj", cases[i][0]), cases[i][1]);
}

TEST(a_placeholder_at_the_origin_does_not_cost_a_far_model_its_precision)
{
	const struct imported *model = import_obj(
		"v 0 0 0\nv 500000.001 4000000.002 0\nv 500001.003 4000001.004 0\nl 2 3\n");

	assert_near(model->drawn.items[0].at[0].x, 500000.001, 1e-6);
	assert_near(model->drawn.items[0].at[0].y, 4000000.002, 1e-6);
}

TEST(exporters_fillers_do_not_make_a_model_invisible_or_black)
{
	save_text("a.mtl", "newmtl solid\nKd 1 0 0\nTr 1.000\nnewmtl image\nKd 0 0 0\nmap_Kd "
			   "a.png\nnewmtl black\nKd 0 0 0\n");

	const struct imported *model =
		import_obj("mtllib a.mtl\n" SQUARE
			   "usemtl solid\np 1\nusemtl image\np 2\nusemtl black\np 3\n");

	assert_counts(model, 0, 0, 3);
	assert_rgba(model->drawn.items[0].attribute, 1, 0, 0, 1);
	assert_rgba(model->drawn.items[1].attribute, 1, 1, 1, 1);
	assert_rgba(model->drawn.items[2].attribute, 0, 0, 0, 1);
}

TEST(a_stray_first_vertex_does_not_either)
{
	const struct imported *model =
		import_obj("v 9e8 1 -7\nv 500000.001 4000000.002 0\nv 500001.003 4000001.004 0\nv "
			   "500002 4000000 1\nv 500001 4000002 1\nl 2 3\n");

	assert_vec3(model->drawn.items[0].at[0], 500000.001, 4000000.002, 0);
}

#define FOLD "v 0 0 0\nv 0 1 0\nv -1 0 0\nv 0 0 -1\nv 1 0 0.1\n"

TEST(smoothing_groups_overrule_the_angle)
{
	assert_vec3(import_obj(FOLD "f 1 2 3\nf 2 1 4\n")->drawn.items[0].normal[0], 0, 0, 1);
	assert_vec3(import_obj(FOLD "s 1\nf 1 2 3\nf 2 1 4\n")->drawn.items[0].normal[0], M_SQRT1_2,
		    0, M_SQRT1_2);
	assert_vec3(import_obj(FOLD "s 1\nf 1 2 3\ns 2\nf 2 1 5\n")->drawn.items[0].normal[0], 0, 0,
		    1);
	assert_vec3(import_obj(FOLD "s off\nf 1 2 3\nf 2 1 5\n")->drawn.items[0].normal[0], 0, 0,
		    1);
	assert_vec3(import_obj(FOLD "vn 0 1 0\ns 1\nf 1//1 2//1 3//1\n")->drawn.items[0].normal[0],
		    0, 1, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(faces_lines_and_points_use_only_their_vertices),
		cmocka_unit_test(a_concave_polygon_is_filled_exactly),
		cmocka_unit_test(each_corner_has_its_own_normal_or_a_computed_one),
		cmocka_unit_test(objects_hold_groups_and_a_repeated_name_is_one_part),
		cmocka_unit_test(vertex_colours_may_run_to_1_or_255),
		cmocka_unit_test(materials_colour_their_own_primitives_only),
		cmocka_unit_test(libraries_are_found_beside_the_model_however_they_are_written),
		cmocka_unit_test(a_library_that_is_missing_or_a_pipe_leaves_the_model_uncoloured),
		cmocka_unit_test(untidy_text_reads_the_same),
		cmocka_unit_test(relative_indices_and_joined_lines_cross_blocks),
		cmocka_unit_test(a_line_may_be_longer_than_a_block),
		cmocka_unit_test(the_first_fault_of_a_long_file_is_the_one_reported),
		cmocka_unit_test(a_far_model_keeps_its_millimetres),
		cmocka_unit_test(bad_text_names_line_and_column),
		cmocka_unit_test(
			a_placeholder_at_the_origin_does_not_cost_a_far_model_its_precision),
		cmocka_unit_test(exporters_fillers_do_not_make_a_model_invisible_or_black),
		cmocka_unit_test(a_stray_first_vertex_does_not_either),
		cmocka_unit_test(smoothing_groups_overrule_the_angle),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
