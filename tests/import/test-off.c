#include "support/imported.h"
#include "support/test.h"

#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"

TEST(every_spelling_of_the_header_gives_the_square)
{
	static const char *const files[] = {
		"OFF\n4 1 0\n" SQUARE "4 0 1 2 3\n",
		"OFF4 1 0\n" SQUARE "4 0 1 2 3",
		"4 1\n" SQUARE "4 0 1 2 3\n0 1\n",
		"\xef\xbb\xbf# A square\r\n\r\noff # Counts follow\r\n4\t1 4\r\n" SQUARE
		"4 0 1 2 3 7\r\n",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
		const struct imported *model = must_import(save_text("a.off", files[i]));

		assert_counts(model, 2, 0, 0);
		assert_near(total_area(model), 1, 0);
		assert_int_equal(model->drawn.items[0].color[0].a, 0);
	}
}

TEST(vertices_have_normals_then_colours_then_texture_coordinates)
{
	const struct imported *model = must_import(save_text(
		"a.off", "STCNOFF\n3 1 0\n0 0 0 0 3 4 255 0 10 255 .5 .5\n"
			 "1 0 0 0 3 4 0 1 0 255 0 0\n0 1 0 0 3 4 0 0 0 255 0 0\n3 0 1 2\n"));

	assert_vec3(model->drawn.items[0].normal[0], 0, 0.6, 0.8);
	assert_rgb8(model->drawn.items[0].color[0], 255, 0, 10);
	assert_rgb8(model->drawn.items[0].color[1], 0, 1, 0);
}

TEST(faces_lines_and_points_have_colours)
{
	const struct imported *model = must_import(
		save_text("a.off", "OFF\n4 4 0\n" SQUARE "3 0 1 2\n4 0 1 2 3 1 0.2 0 1\n"
				   "2 0 2 0 0 255\n1 3 0 1 0\n"));

	assert_counts(model, 3, 1, 1);
	assert_rgb8(model->drawn.items[0].color[0], 0, 255, 0);
	assert_rgb8(model->drawn.items[1].color[1], 0, 0, 255);
	assert_rgb8(model->drawn.items[2].color[0], 204, 204, 204);
	assert_rgb8(model->drawn.items[4].color[0], 255, 51, 0);
}

TEST(with_no_faces_it_is_a_cloud)
{
	assert_counts(must_import(save_text("a.off", "OFF\n4 0 0\n" SQUARE)), 0, 0, 4);
}

TEST(faults_are_named_with_their_place)
{
	static const char *const cases[][2] = {
		{ "ply\n", "a.off:1:1: expected \"OFF\"" },
		{ "4OFF\n1 0 0\n0 0 0 1\n", "a.off:1:1: expected \"OFF\" in three dimensions" },
		{ "OFF BINARY\n", "a.off:1:1: binary OFF is not supported" },
		{ "OFF\n250000001 0 0\n", "a.off:2:1: expected a count of at most 250 million" },
		{ "OFF\n250000000 1 0\n" SQUARE, "a.off:7:1: the file ends after 4 of 250000000" },
		{ "OFF\n1 0 0\n0 1,5 0\n", "a.off:3:3: expected a coordinate" },
		{ "NOFF\n1 0 0\n0 1 0\n", "a.off:3:6: expected a normal" },
		{ "OFF\n4 1 0\n" SQUARE "3 0 1 4\n", "a.off:7:7: expected the number of a vertex" },
		{ "OFF\n4 1 0\n" SQUARE "4 0 1 2\n", "a.off:7:8: expected the number of a vertex" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.off", cases[i][0]), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_spelling_of_the_header_gives_the_square),
		cmocka_unit_test(vertices_have_normals_then_colours_then_texture_coordinates),
		cmocka_unit_test(faces_lines_and_points_have_colours),
		cmocka_unit_test(with_no_faces_it_is_a_cloud),
		cmocka_unit_test(faults_are_named_with_their_place),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
