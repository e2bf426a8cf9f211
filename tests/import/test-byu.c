#include "support/imported.h"
#include "support/test.h"

#define SQUARE "0 0 0 1 0 0\n1 1 0 0 1 0\n"

TEST(parts_are_named_and_numbers_may_touch)
{
	const struct imported *model = must_import(
		save_text("a.byu", "    2    4    2    7    0\r\n    1    1    2    2\r\n"
				   " 0.00000E+00 0.00000E+00-0.50000E+01 0.20000D+01 0.00000E+00"
				   "-0.50000E+01\r\n2 1 -5 0 1 -5\r\n1 2 3-4 1\r\n2 -3\r\n"));

	assert_counts(model, 3, 0, 0);
	assert_string_equal(model->parts, "part1()part2()");
	assert_near(total_area(model), 3, 0);
	assert_vec3(model->bounds.max, 2, 1, -5);
}

TEST(a_file_called_g_is_told_from_gcode_by_its_start)
{
	assert_counts(must_import(save_text("a.g", "\n1 4 1 4\n1 1\n" SQUARE "1 2 3 -4\n")), 2, 0,
		      0);
	assert_counts(must_import(save_text("a.g", "; 1 line\nG1 X1\n")), 0, 1, 0);
}

TEST(a_file_of_many_blocks_is_read_in_order)
{
	const int count = 30000;
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "1 %d %d %d\n1 %d\n", 2 * count, count - 1, 4 * count - 4, count - 1);
	for (int i = 0; i < count; i++)
		bytes_print(&bytes, "%d 0 0 %d\n1 0 ", i, i);
	for (int i = 1; i + 2 < 2 * count; i += 2)
		bytes_print(&bytes, "%d %d\n%d -%d ", i, i + 2, i + 3, i + 1);
	assert_near(total_area(must_import(save_bytes("a.byu", &bytes))), count - 1, 0);
}

TEST(faults_are_named_with_their_place)
{
	static const char *const cases[][2] = {
		{ "solid\n", "a.byu:1:1: expected a count" },
		{ "1 250000001 1 3\n", "a.byu:1:3: expected a count of at most 250 million" },
		{ "1 4 1 4\n1 1\n0 0 x\n", "a.byu:3:5: expected a coordinate" },
		{ "1 4 1 4\n1 1\n" SQUARE "1 2 3-5\n",
		  "a.byu:5:6: expected the number of a vertex" },
		{ "1 4 1 4\n1 1\n" SQUARE "0 1 -2\n",
		  "a.byu:5:1: expected the number of a vertex" },
		{ "1 4 1 4\n1 1\n" SQUARE "1 2 3 4\n",
		  "a.byu:6:1: the file ends after 4 of 4 vertices and 0 of 1 polygons" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.byu", cases[i][0]), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(parts_are_named_and_numbers_may_touch),
		cmocka_unit_test(a_file_called_g_is_told_from_gcode_by_its_start),
		cmocka_unit_test(a_file_of_many_blocks_is_read_in_order),
		cmocka_unit_test(faults_are_named_with_their_place),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
