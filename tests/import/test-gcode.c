#include "support/imported.h"
#include "support/test.h"

static const struct imported *run(const char *text)
{
	return must_import(save_text("a.gcode", text));
}

static double path_length(const struct imported *path)
{
	double length = 0;

	ARRAY_FOR_EACH (segment, &path->drawn)
		length += vec3_length(vec3_sub(segment->at[1], segment->at[0]));
	return length;
}

TEST(every_dialect_prints_the_same_corner)
{
	static const char *const programs[] = {
		"G0 X5 Y5 Z1\nG1 X15 E1\nG1 Y25 E2\nG1 E1\nG1 X0 Y0\nG1 E2\n",
		"\xef\xbb\xbfg0x5y5z1\r\ng1x15e1\r\n\r\ng01 y 25.e+2",
		"N1 G0 X5 Y5 Z1*33\nN2 G1 X15 (to (the) right) E1*7\nN3 Y25 E2 ; X99\n",
		"M83\nG90\nG0 X5 Y5 Z1\nG1 X15 E1\nG1 Y25 E1\nG1 X3 E-1\n",
		"G91\nG0 X5 Y5 Z1\nG1 X10 E1\nG1 Y20 E1\nG90\nM82\nG1 X0 E2\n",
		"G0 X5 Y5 Z1\nG92 X0 Y100\nG1 X10 E9\nG92 E0\nG1 Y120 E1\n",
		"G0 X5 Y5 Z1\nG20 G91\nG1 X.39370079 E1\nG21\nG1 Y20 E1\n",
		"PRINT_START BED=6\nM117 5% [#1]\nG0 X5 Y5 Z1\nG1 X15 E1\nG1 Y25 E2\nG1 Y{depth}",
		"G0 Y9\nG28 W\nG91\nG0 X5 Y5 Z1\nM92 X80\nG10 P0 X1\nG1 X10 E1\nT1\nG1 Y20 E1\n",
		/* With no extruder, what is cut. */
		"%\nO100 (a)\nG17 G40 G54 G0 X5 Y5 Z1 S900 M3\nG1 X15 F200 M8\nY25\nG0 Z9\nM30\n%",
		"G1 X5 Y5 Z1 S0\nX15 S255\nY25\nX0 S0\n",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(programs); i++) {
		const struct imported *path = run(programs[i]);

		assert_counts(path, 0, 2, 0);
		assert_vec3(path->drawn.items[0].at[0], 5, 5, 1);
		assert_vec3(path->drawn.items[0].at[1], 15, 5, 1);
		assert_vec3(path->drawn.items[1].at[1], 15, 25, 1);
		assert_null(path->drawn.items[0].mesh->normals);
	}
}

TEST(arcs_go_the_right_way_round_in_each_plane)
{
	const double r = 10 / sqrt(2);
	const struct {
		const char *program;
		double turns;
		struct vec3 middle;
	} arcs[] = {
		{ "G0 X10\nG3 X0 Y10 I-10\n", 0.25, { r, r, 0 } },
		{ "G0 X10\nG2 X0 Y10 I-10 J0\n", 0.75, { -r, -r, 0 } },
		{ "G0 X10\nG3 X0 Y10 R10\n", 0.25, { r, r, 0 } },
		{ "G0 X10\nG2 X0 Y10 R-10\n", 0.75, { -r, -r, 0 } },
		{ "G0 X10\nG2 X-10 R9.999\n", 0.5, { 0, -10, 0 } },
		{ "G0 X10\nG90.1 G3 X0 Y10 I0 J0\n", 0.25, { r, r, 0 } },
		{ "G0 X10\nG91 G3 X-10 Y10 I-10\n", 0.25, { r, r, 0 } },
		{ "G0 X10\nG2 I-10\n", 1, { -10, 0, 0 } },
		{ "G0 Z10\nG18 G3 X10 Z0 K-10\n", 0.25, { r, 0, r } },
		{ "G0 Y10\nG19 G3 Y0 Z10 J-10\n", 0.25, { 0, r, r } },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(arcs); i++) {
		const struct imported *path = run(arcs[i].program);
		struct vec3 middle = arcs[i].middle;

		assert_near(path_length(path), 20 * M_PI * arcs[i].turns, 0.03);
		assert_vec3(path->drawn.items[path->drawn.count / 2].at[0], middle.x, middle.y,
			    middle.z);
	}
}

TEST(a_helix_rises_evenly_over_its_turns)
{
	const struct imported *path = run("G0 X10\nG3 Z30 I-10 P3\n");

	assert_near(path_length(path), hypot(60 * M_PI, 30), 0.1);
	assert_vec3(path->drawn.items[path->drawn.count / 3].at[0], 10, 0, 10);
}

TEST(a_drilling_cycle_cuts_each_hole)
{
	const struct imported *path = run("G0 Z9\nG81 X1 Y1 Z-3 R2\nX4\nG80\nX9\n");

	assert_counts(path, 0, 2, 0);
	assert_vec3(path->drawn.items[1].at[0], 4, 1, 2);
	assert_vec3(path->drawn.items[1].at[1], 4, 1, -3);
}

TEST(subprograms_and_repeats_cut_the_same_stairs_in_every_dialect)
{
	static const char *const programs[] = {
		"%\nO1 (main)\nG91 G1\nM98 P100 L3\nM30\nO0100\nX2\nY1\nM99\n%\n",
		"G91G1\r\nm98p30100(thrice);\r\nM2\r\no100\r\nX2\r\nY1M99",
		"O100\nX2\nY1\nM99\nO1\nG91 G1\nM98 P100 L2\nM98 P100 L0\nM98 P100\nM30\n",
		"G91 G1\nM98 P10100 L3\nM99\nO10100\nX2 M98 P7\nM99\nO7\nY1\nM99\nO8\nZ9\nM99\n",
		"N5 G91 G1\nM97 P20 L3\nM30\nN10 Z9\nN20 X2\nN30 Y1\nM99\n",
		("o<a step> sub\nX2\nY1\no<a step> return\nZ9\no<a step> endsub\nG91 G1\n"
		 "o1 repeat [3]\nO<AStep> CALL\no2 repeat [0]\nZ9\no2 endrepeat\no1 endrepeat\n"),
		"M98 P5\nG52 X2 Y1\nM98 P5\nG52 X4 Y2\nM98 P5\nM30\nO5\nG0 X0 Y0\nG1 X2\nY1\nM99\n",
		/* Two programs use one line number. */
		("O1\nG91 G1\nM97 P10 L3\nM30\nN10 X2\nM98 P2\nM99\n"
		 "O2\nM97 P10\nM99\nN10 Y1\nM99\n"),
		/* Nothing calls these. */
		"G91 G1 X2\nY1\nX2\nY1\nX2\nY1\nM30\nO2\nZ9\nM99\n",
		"o1 sub\nG1 Z9\no1 endsub\nG91 G1 X2\nY1\nX2\nY1\nX2\nY1\nM2\n",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(programs); i++) {
		const struct imported *path = run(programs[i]);

		assert_counts(path, 0, 6, 0);
		for (size_t step = 0; step < 3; step++) {
			double y = (double)step;

			assert_vec3(path->drawn.items[2 * step].at[1], 2 * y + 2, y, 0);
			assert_vec3(path->drawn.items[2 * step + 1].at[1], 2 * y + 2, y + 1, 0);
		}
	}
}

TEST(a_subprogram_is_found_many_blocks_after_its_call)
{
	struct bytes program = { 0 };

	bytes_print(&program, "G91 G1 X1\n");
	for (int i = 0; i < 20000; i++)
		bytes_print(&program, i == 10000 ? "M98 P1 L2\n" : "F100 (filler)\n");
	bytes_print(&program, "M30\nO1\nY3\nM99\n");
	assert_near(path_length(must_import(save_bytes("long.nc", &program))), 7, 1e-6);
}

TEST(what_the_picture_lacks_is_named_with_its_place)
{
	static const char *const cases[][2] = {
		{ "G1 X1\nM98 P7\n", "a.gcode:2:1: this subprogram is not in the file" },
		{ "G1 X1\nM98 P\"a.g\"\n", "a.gcode:2:1: a call by name" },
		{ "G1 X1\nG68 R45\n", "a.gcode:2:1: the path is drawn without its rotation" },
		{ "G1 X1 E1\nM98 P0:/wipe.g\nM30 old.g\nM99 X0\n", NULL },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		save_text("a.gcode", cases[i][0]);

		const struct outcome *outcome = program_run("info a.gcode");

		assert_int_equal(outcome->status, 0);
		if (cases[i][1])
			assert_non_null(strstr(outcome->err, cases[i][1]));
		else
			assert_string_equal(outcome->err, "");
	}
}

TEST(colours_show_height_or_what_is_asked_for)
{
	const struct imported *path = run("G0 Z1\nG1 X1 F600\nG1 Z3 F1200\n");

	assert_legend(path, "Height, mm", 1, 3);
	path = import_colored("a.gcode", (struct coloring){ .scalars = "feed" });
	assert_legend(path, "Feed, mm/min", 600, 1200);
	assert_memory_equal(&path->drawn.items[1].color[0], &path->model.legend.colors[255], 4);
	assert_int_equal(run("G1 X1\n")->model.legend.color_count, 0);
}

TEST(faults_are_named_with_their_place)
{
	static const char *const cases[][2] = {
		{ "; nothing\nM104 S200\n", "a.gcode: there is no geometry" },
		{ "GCDE\1", "a.gcode: binary G-code is not supported" },
		{ "G1 X1\nG1 X1,5\n", "a.gcode:2:6: expected a letter and a number" },
		{ "G1 X#1\n", "a.gcode:1:5: parameters and expressions are not supported" },
		{ "G1 X1\nG2 X2\n", "a.gcode:2:1: the arc has neither a centre" },
		{ "G2 I1 P1001\n", "a.gcode:1:1: the arc has more than 1000 turns" },
		{ "o1 if [1]\n", "a.gcode:1:4: parameters and expressions" },
		{ "o1 repeat [2*2]\n", "a.gcode:1:13: parameters and expressions" },
		{ "M98 P1\nM2\nO1\nM98 P1\nM99\n",
		  "a.gcode:4:1: calls and repeats go more than 32" },
		{ "M98 P1 L999999999\nM2\nO1\nM99\n",
		  "a.gcode:3:1: calls and repeats come to more" },
		{ "M98 P1\nM2\nO1\nG1 X1\n", "a.gcode:3:1: the file ends before this subprogram" },
		{ "M98 P1\nM2\nO1\nG2 X1\nM99\n", "a.gcode:4:1: the arc has neither" },
		{ "G1 X99999999999999999999999\n", "a.gcode:1:4: the number is beyond" },
	};
	struct bytes coil = { 0 };

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.gcode", cases[i][0]), cases[i][1]);
	for (int i = 0; i < 1000; i++)
		bytes_print(&coil, "G2I1P1000\n");
	assert_refused(save_bytes("coil.nc", &coil),
		       "coil.nc:29:1: the path has more than 2080000");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_dialect_prints_the_same_corner),
		cmocka_unit_test(arcs_go_the_right_way_round_in_each_plane),
		cmocka_unit_test(a_helix_rises_evenly_over_its_turns),
		cmocka_unit_test(a_drilling_cycle_cuts_each_hole),
		cmocka_unit_test(subprograms_and_repeats_cut_the_same_stairs_in_every_dialect),
		cmocka_unit_test(a_subprogram_is_found_many_blocks_after_its_call),
		cmocka_unit_test(what_the_picture_lacks_is_named_with_its_place),
		cmocka_unit_test(colours_show_height_or_what_is_asked_for),
		cmocka_unit_test(faults_are_named_with_their_place),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
