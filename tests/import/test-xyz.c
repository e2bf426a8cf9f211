#include "support/imported.h"
#include "support/test.h"

static const struct drawn *first_point(const char *text)
{
	return must_import(save_text("a.xyz", text))->drawn.items;
}

TEST(tables_as_people_save_them_give_the_same_points)
{
	static const char *const files[] = {
		"1.5 2 -3\n4 5.25 6\n",
		"\xef\xbb\xbf 1.5\t2\t-3e0\r\n\r\n4\t5.25\t6",
		"X,Y,Z\n1.5,2,-3\n,,\n4,5.25,6\n",
		",x,y,z\n0,1.5,2,-3\n1,4,5.25,6\n",
		"1.5 2 -3\nnan nan nan\n4 5.25 6\n",
		"1.5, 2, -3\n4, 5.25, 6\n",
		"Site 4, north wall\n\nx;y;z\n1,5;2;-3\n4;5,25;6\n",
		"1,5 2 -3\n4 5,25 6\n",
		"\"x\",\"y\",\"z\"\n\"1,5\",\"2\",\"-3\"\n\"4\",\"5,25\",\"6\"\n",
		"//X Y Z\n2\n1.5 2 -3\n# Second scan\n1\n4 5.25 6\n",
		"Name,Elevation (m),Northing (m),Easting (m)\nA1,-3,2,1.5\nA2,6,5.25,4\n",
		"Name,Code,Note,X,Y,Z\nA1,tree,old,1.5,2,-3\nA2,tree,new,4,5.25,6\n",
		"Point name,X,Y,Z,Note\nNorth gate,1.5,2,-3,\nWell,4,5.25,6,not sure\n",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
		const struct imported *model = must_import(save_text("a.xyz", files[i]));

		assert_counts(model, 0, 0, 2);
		assert_vec3(model->drawn.items[0].at[0], 1.5, 2, -3);
		assert_vec3(model->drawn.items[1].at[0], 4, 5.25, 6);
	}
}

TEST(colours_are_found_in_each_usual_layout)
{
	static const char *const files[] = {
		"0 0 0 255 51 0\n1 1 1 0 0 1\n",
		"0 0 0 1 0.2 0\n1 1 1 .5 .5 .5\n",
		"0 0 0 -1200 255 51 0\n1 1 1 -3 0 0 0\n",
		"0 0 0 255 51 0 255\n1 1 1 9 9 9 255\n",
		"0 0 0 0 -1 0 255 51 0\n",
		"0 0 0 255 51 0 0 -1 0\n",
		"x y z blue green red\n0 0 0 0 13107 65535\n",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		assert_rgb8(first_point(files[i])->color[0], 255, 51, 0);
}

TEST(unit_vectors_are_normals_unless_a_header_says_otherwise)
{
	const struct drawn *point = first_point("0 0 0 0 -0.6 0.8\n");

	assert_vec3(point->normal[0], 0, -0.6, 0.8);
	assert_null(point->mesh->colors);
	assert_rgb8(first_point("x y z r g b\n0 0 0 0 0.6 0.8\n")->color[0], 0, 153, 204);
}

TEST(a_doubtful_guess_is_named)
{
	save_text("a.xyz", "0 0 0 1 0 0\n1 1 1 0 1 0\n");
	assert_non_null(strstr(program_run("info a.xyz")->err, "normals, but could be colours"));
}

TEST(another_column_goes_through_the_colour_map)
{
	const struct imported *model =
		must_import(save_text("a.xyz", "id,x,y,z,Heat\n7,0,0,2,-4\n8,1,1,3,16\n"));

	assert_legend(model, "Heat", -4, 16);
	assert_legend(import_colored("a.xyz", (struct coloring){ .scalars = "Z" }), "z", 2, 3);
}

TEST(a_survey_far_from_the_origin_keeps_its_millimetres)
{
	assert_vec3(first_point("665187.501 5648349.002 241.003\n665180 5648347 240\n")->at[0],
		    665187.501, 5648349.002, 241.003);
}

TEST(a_far_survey_is_drawn_like_its_copy_at_the_origin)
{
	struct bytes near = { 0 }, far = { 0 };

	/* Binary fractions, so that both files hold exactly the same shape. */
	for (int i = 0; i < 200; i++) {
		double x = i * 37 % 101 / 64.0, y = i * 53 % 103 / 64.0, z = i % 17 / 64.0;

		bytes_print(&near, "%f %f %f\n", x, y, z);
		bytes_print(&far, "%f %f %f\n", 665180 + x, 5648340 + y, 240 + z);
	}
	save_bytes("near.xyz", &near);
	save_bytes("far.xyz", &far);
	for (int azimuth = 10; azimuth < 360; azimuth += 130) {
		struct image pictures[2];
		int lit = 0, different = 0;

		for (int i = 0; i < 2; i++) {
			assert_int_equal(
				program_run("render %s.xyz -o a.png --size 96x96 --samples 1 "
					    "--background 0,0,0 --azimuth %d",
					    i ? "far" : "near", azimuth)
					->status,
				0);
			pictures[i] = read_png("a.png");
		}
		for (int i = 0; i < 96 * 96; i++) {
			lit += pictures[0].pixels[i].g > 0;
			different += pictures[0].pixels[i].g != pictures[1].pixels[i].g;
		}
		assert_in_range(lit, 200, 96 * 96);
		assert_in_range(different, 0, lit / 50);
		free(pictures[0].pixels);
		free(pictures[1].pixels);
	}
}

TEST(faults_are_named_with_their_place)
{
	static const char *const cases[][2] = {
		{ "1 2\n3 4\n", "a.xyz: no line near the start has three numbers" },
		{ "1 2 3\n4 5\n", "a.xyz:2:4: expected a coordinate" },
		{ "1 2 3\n4 1e31 6\n", "a.xyz:2:3: expected a coordinate" },
		{ "1,2,3\n4,,6\n", "a.xyz:2:3: expected a coordinate" },
		{ "1,2,3\n4,5,6,5\n",
		  "a.xyz:2:1: this line has 4 values, but the first point has 3" },
		{ "n/a 2 3\n4 5 6\n", "a.xyz:1:1: expected a coordinate" },
		{ "1,2,3\n#N/A,5,6\n",
		  "a.xyz:2:1: expected a coordinate within 1e+30, but found \"#N/A\"" },
		{ "1.5 2 3\n1,234 5 6\n", "a.xyz:2:1: expected a coordinate" },
		{ "1,5 2 3\n4 1,2,5 6\n",
		  "a.xyz:2:3: expected a coordinate within 1e+30, but found \"1,2,5\"" },
		{ "1 2 x\n4 5 6\n", "a.xyz:1:5: expected a coordinate" },
		{ "1\nwater\nO 0 0 0\n", "a.xyz:3:1: expected a number, but found \"O\"" },
	};
	struct bytes wide = { 0 };

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.xyz", cases[i][0]), cases[i][1]);
	for (int i = 0; i < 65; i++)
		bytes_print(&wide, "1 ");
	assert_refused(save_bytes("a.xyz", &wide), "a.xyz:1:1: there are more than 64 columns");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tables_as_people_save_them_give_the_same_points),
		cmocka_unit_test(colours_are_found_in_each_usual_layout),
		cmocka_unit_test(unit_vectors_are_normals_unless_a_header_says_otherwise),
		cmocka_unit_test(a_doubtful_guess_is_named),
		cmocka_unit_test(another_column_goes_through_the_colour_map),
		cmocka_unit_test(a_survey_far_from_the_origin_keeps_its_millimetres),
		cmocka_unit_test(a_far_survey_is_drawn_like_its_copy_at_the_origin),
		cmocka_unit_test(faults_are_named_with_their_place),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
