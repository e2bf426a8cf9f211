#include "support/imported.h"
#include "support/test.h"

#define HEAD "# vtk DataFile Version 3.0\ntitle\nASCII\n"
#define POINTS "POINTS 4 float\n0 0 0 1 0 0 1 1 0 0 1 0\n"
#define SQUARE HEAD "DATASET POLYDATA\n" POINTS "POLYGONS 1 5\n4 0 1 2 3\n"
#define GRID HEAD "DATASET UNSTRUCTURED_GRID\n"
#define OWN_TABLE                                                   \
	"POINT_DATA 4\nSCALARS s int\nLOOKUP_TABLE mine\n0 1 2 3\n" \
	"LOOKUP_TABLE mine 2\n1 0 0 1\n0 0 1 1\n"
#define HEAT "POINT_DATA 4\nSCALARS heat float\nLOOKUP_TABLE default\n10 20 30 nan\n"

static const struct imported *read_text(const char *text)
{
	return must_import(save_text("a.vtk", text));
}

static void assert_mapped(const struct imported *model, struct rgba8 color, int index)
{
	assert_memory_equal(&color, &model->model.legend.colors[index], sizeof(color));
}

/* It is positive only if the faces are closed and face outwards. */
static double volume(const struct imported *model)
{
	double sum = 0;

	ARRAY_FOR_EACH (drawn, &model->drawn)
		sum += vec3_dot(drawn->at[0], vec3_cross(drawn->at[1], drawn->at[2])) / 6;
	return sum;
}

TEST(cell_scalars_run_through_vertices_lines_polygons_and_strips)
{
	const struct imported *model =
		read_text(HEAD "DATASET POLYDATA\n" POINTS
			       "TRIANGLE_STRIPS 1 5\n4 0 1 3 2\nLINES 1 4\n3 0 1 2\n"
			       "POLYGONS 1 4\n3 0 1 2\nVERTICES 1 2\n1 3\n"
			       "CELL_DATA 4\nSCALARS my%20id int 1\n0 1 2 4\n");
	static const int indices[] = { 0, 64, 64, 128, 255, 255 };

	assert_counts(model, 3, 2, 1);
	assert_legend(model, "my id", 0, 4);
	for (size_t i = 0; i < ARRAY_LENGTH(indices); i++)
		assert_mapped(model, model->drawn.items[i].color[0], indices[i]);
	assert_vec3(model->drawn.items[5].normal[0], 0, 0, 1);
}

TEST(untidy_text_reads_the_same)
{
	const struct imported *model = read_text(
		"\xef\xbb\xbf# vtk DataFile Version 5.1\r\n\r\nascii\r\n\r\ndataset polydata\r\n"
		"FIELD FieldData 2\r\nnotes 1 2 string\r\nPOINTS%201\r\n\r\nTIME 1 1 "
		"double\r\n0.5\r\n"
		"points 4 double 0 0 0\t1. 0 0 1e0 +1 0 0 1 "
		"0\r\nMETADATA\r\nCOMPONENT_NAMES\r\n\r\ny"
		"\r\n\r\nINFORMATION 0\r\n\r\npolygons 2 4\r\nOFFSETS vtktypeint64\r\n0 4\r\n"
		"CONNECTIVITY vtktypeint64\r\n0 1 2 3");

	assert_counts(model, 2, 0, 0);
	assert_near(total_area(model), 1, 0);
}

TEST(binary_has_either_layout_of_cells_and_needs_no_line_end_after_data)
{
	for (int i = 0; i < 4; i++) {
		struct bytes bytes = { .big_endian = true };
		const char *end = i & 1 ? "\n" : "";

		bytes_print(&bytes,
			    "# vtk DataFile Version 5.1\nBINARY\nBINARY\nDATASET POLYDATA\n"
			    "FIELD f 2\ns 1 1 string\n\xc2\n\n%sb 1 9 bit\n\n\n%s"
			    "POINTS 3 double\n",
			    end, end);
		BYTES_PUT(&bytes, 'd', 0, 0, 0, 1, 0, 0, 5600000.001, 2, 0);
		bytes_print(&bytes, "%sLINES %s\n", end, i & 2 ? "2 3\nOFFSETS vtkIdType" : "1 4");
		if (i & 2) {
			BYTES_PUT(&bytes, 'i', 0, 3);
			bytes_print(&bytes, "%sCONNECTIVITY short\n", end);
			BYTES_PUT(&bytes, 'h', 0, 1, 2);
		} else {
			BYTES_PUT(&bytes, 'i', 3, 0, 1, 2);
		}
		bytes_print(&bytes, "%sPOINT_DATA 3\nCOLOR_SCALARS c 3\n", end);
		BYTES_PUT(&bytes, 'b', 10, 32, 13, 4, 5, 6, 7, 8, 9);

		const struct imported *model = must_import(save_bytes("a.vtk", &bytes));

		assert_counts(model, 0, 2, 0);
		assert_vec3(model->drawn.items[1].at[0], 1, 0, 0);
		assert_rgb8(model->drawn.items[0].color[0], 10, 32, 13);
	}
}

TEST(scalars_and_their_range_can_be_chosen)
{
	const struct imported *model =
		read_text(SQUARE HEAT "VECTORS flow float\n0 0 0 3 4 0 0 0 1 0 0 1\n");
	struct error error;

	assert_legend(model, "heat", 10, 30);
	assert_mapped(model, model->drawn.items[0].color[1], 128);
	assert_rgb8(model->drawn.items[1].color[2], 128, 128, 128);
	model = import_colored("a.vtk", (struct coloring){ .range = { 15, 25 } });
	assert_legend(model, "heat", 15, 25);
	assert_mapped(model, model->drawn.items[0].color[0], 0);
	assert_mapped(model, model->drawn.items[0].color[2], 255);
	assert_legend(import_colored("a.vtk", (struct coloring){ .scalars = "flow" }), "flow", 0,
		      5);
	model = import_colored("a.vtk", (struct coloring){ .scalars = "none" });
	assert_null(model->drawn.items[0].mesh->colors);
	assert_int_equal(model->model.legend.color_count, 0);
	assert_null(
		try_import("a.vtk", &(struct import_options){ .coloring.scalars = "p" }, &error));
	assert_string_equal(error.message, "a.vtk: there are no scalars called \"p\"");
	assert_string_equal(error.remedy, "choose from none, heat, flow");
}

/* CIE L*, which the map was not made with. */
static double lightness(struct rgba8 color)
{
	double luminance = 0.2126 * pow((color.r / 255.0 + 0.055) / 1.055, 2.4) +
			   0.7152 * pow((color.g / 255.0 + 0.055) / 1.055, 2.4) +
			   0.0722 * pow((color.b / 255.0 + 0.055) / 1.055, 2.4);

	return 116 * cbrt(luminance) - 16;
}

TEST(the_colour_map_grows_lighter_in_even_steps)
{
	const struct rgba8 *colors = read_text(SQUARE HEAT)->model.legend.colors;

	for (int i = 0; i + 17 < LEGEND_MAX_COLORS; i += 17)
		assert_near(lightness(colors[i + 17]) - lightness(colors[i]), 3.4, 1);
}

TEST(a_files_own_lookup_table_is_used)
{
	const struct imported *model = read_text(SQUARE OWN_TABLE);

	assert_int_equal(model->model.legend.color_count, 2);
	assert_rgb8(model->drawn.items[0].color[1], 255, 0, 0);
	assert_rgb8(model->drawn.items[0].color[2], 0, 0, 255);
}

static bool shows_pure_red(const char *command)
{
	assert_int_equal(program_run("%s a.vtk --output a.png --size 240x160 --reflectance ambient "
				     "--ambient 0.5",
				     command)
				 ->status,
			 0);

	struct image picture = read_png("a.png");
	bool found = false;

	for (int i = 0; i < picture.width * picture.height; i++)
		found |= picture.pixels[i].r == 255 && picture.pixels[i].g == 0;
	free(picture.pixels);
	return found;
}

/* The model is at half brightness, so only the legend can have the table's own red. */
TEST(the_legend_is_in_a_render_but_not_in_a_benchmark)
{
	save_text("a.vtk", SQUARE OWN_TABLE);
	assert_true(shows_pure_red("render"));
	assert_true(shows_pure_red("render --reference"));
	assert_false(shows_pure_red("render --scalars none"));
	assert_false(shows_pure_red("bench --frames 1"));
	assert_int_equal(program_run("render a.vtk -o a.png --range 2,1")->status, 2);
}

TEST(normals_are_kept_for_faces_but_not_for_lines)
{
	const struct imported *model =
		read_text(SQUARE "LINES 1 3\n2 0 2\nPOINT_DATA 4\n"
				 "NORMALS n float\n0 3 4 0 3 4 0 3 4 0 3 4\n");

	assert_null(model->drawn.items[0].mesh->normals);
	assert_vec3(model->drawn.items[1].normal[0], 0, 0.6, 0.8);
}

TEST(solid_cells_show_only_their_outside_whichever_way_they_wind)
{
	const struct imported *model = read_text(
		GRID "POINTS 12 float\n0 0 0 1 0 0 1 1 0 0 1 0 0 0 1 1 0 1 1 1 1 0 1 1\n"
		     ".5 .5 2 2 0 0 2 0 1 1 0 -1\nCELLS 4 27\n8 0 1 2 3 4 5 6 7\n5 4 5 6 7 8\n"
		     "6 1 9 2 5 10 6\n4 1 9 2 11\nCELL_TYPES 4\n12 14 13 10\n");

	assert_counts(model, 20, 0, 0);
	assert_near(volume(model), 1 + 1 / 3.0 + 1 / 2.0 + 1 / 6.0, 1e-6);
}

TEST(grids_show_their_sides)
{
	const struct imported *model =
		read_text(HEAD "DATASET STRUCTURED_POINTS\nDIMENSIONS 3 2 2\nORIGIN 1 1 1\n"
			       "SPACING 1 2 3\nCELL_DATA 2\nSCALARS s float\n0 1\n");

	assert_near(volume(model), 12, 1e-6);
	ARRAY_FOR_EACH (drawn, &model->drawn)
		assert_mapped(model, drawn->color[0],
			      drawn->at[0].x + drawn->at[1].x + drawn->at[2].x > 6 ? 255 : 0);
	model = read_text(HEAD "DATASET RECTILINEAR_GRID\nDIMENSIONS 3 1 2\nX_COORDINATES 3 int\n"
			       "0 1 5\nY_COORDINATES 1 int\n7\nZ_COORDINATES 2 int\n0 2\n");
	assert_near(total_area(model), 10, 0);
	assert_counts(read_text(HEAD "DATASET STRUCTURED_GRID\nDIMENSIONS 1 4 1\n" POINTS), 0, 3,
		      0);
}

TEST(text_of_many_batches_keeps_its_order)
{
	const int count = 60000;
	struct bytes bytes = { 0 };

	bytes_print(&bytes, HEAD "DATASET POLYDATA\nPOINTS %d float\n", count);
	for (int i = 0; i < count; i++)
		bytes_print(&bytes, "%d 0.5 %d%s", i, -i, i % 7 ? " " : "  \r\n");
	bytes_print(&bytes, "LINES 1 %d\n%d", count + 1, count);
	for (int i = 0; i < count; i++)
		bytes_print(&bytes, " %d", i);

	const struct imported *model = must_import(save_bytes("a.vtk", &bytes));

	assert_counts(model, 0, (size_t)count - 1, 0);
	for (int i = 0; i + 1 < count; i++)
		assert_vec3(model->drawn.items[i].at[0], i, 0.5, -i);
}

TEST(offsets_give_triangles_or_any_mix_of_polygons)
{
	static const struct {
		const char *offsets, *corners;
		double area;
	} cases[] = {
		{ "0 3 6", "0 1 2 0 2 3", 1 },
		{ "0 4 6", "0 1 2 3 0 1", 1 },
		{ "0 3 6", "0 1 2 0 0 3", 0.5 },
		{ "0 0 3", "0 1 2 9 9 9", 0.5 },
	};

	for (size_t i = 0; i < 2 * ARRAY_LENGTH(cases); i++) {
		struct bytes bytes = { 0 };

		bytes_print(&bytes,
			    HEAD "DATASET POLYDATA\n" POINTS
				 "POLYGONS 3 6\nOFFSETS int\n%s\nCONNECTIVITY int\n%s\n%s",
			    cases[i / 2].offsets, cases[i / 2].corners,
			    i % 2 ? "CELL_DATA 2\nSCALARS s int\n1 2\n" : "");
		assert_near(total_area(must_import(save_bytes("a.vtk", &bytes))), cases[i / 2].area,
			    0);
	}
}

TEST(a_binary_index_is_never_cut_down_to_a_good_one)
{
	static const double high_words[] = { 1, -1, 0x1p31 };

	for (size_t i = 0; i < ARRAY_LENGTH(high_words); i++) {
		struct bytes bytes = { .big_endian = true };

		bytes_print(&bytes, "# vtk\n\nBINARY\nDATASET POLYDATA\nPOINTS 1 "
				    "char\nabc\nVERTICES 2 1\nOFFSETS char\n");
		BYTES_PUT(&bytes, 'b', 0, 1);
		bytes_print(&bytes, "\nCONNECTIVITY long\n");
		BYTES_PUT(&bytes, 'i', high_words[i], 0);
		assert_refused(save_bytes("a.vtk", &bytes),
			       "a.vtk: byte 96: an index in this array");
	}
}

TEST(faults_are_named_with_their_place)
{
	static const char *const cases[][2] = {
		{ "solid\n", "a.vtk:1:1: expected \"# vtk DataFile Version\"" },
		{ HEAD "DATASET TABLE\n", "a.vtk:4:9: expected POLYDATA or a kind of grid" },
		{ GRID "POINTS 1 real\n0 0 0\n", "a.vtk:5:10: expected a type" },
		{ GRID "POINTS 1 float\n0 1,5 0\n", "a.vtk:6:3: expected a number" },
		{ GRID "POINTS 1 float\n0 inf 0\n",
		  "a.vtk:6:1: a coordinate in this array is not" },
		{ GRID "POINTS 200000000 float\n0 0 0\n", "a.vtk:6:1: the file ends within" },
		{ GRID "POINTS 1 float\n0 0\nCELLS 1 2\n1 0\n",
		  "a.vtk:7:1: expected a number, but found \"CELLS\"" },
		{ SQUARE "LINES 1 3\n2 0 4\n", "a.vtk:10:1: index 4 is out of range" },
		{ SQUARE "LINES 1 3\n2 0 -1\n", "a.vtk:10:1: an index in this array is negative" },
		{ SQUARE "LINES 1 3\n3 0 1\n", "a.vtk:10:1: cell 0 runs past" },
		{ SQUARE "LINES 3 2\nOFFSETS int\n0 2 1\nCONNECTIVITY int\n0 1\n",
		  "a.vtk:11:1: offset 2 is below" },
		{ SQUARE "POINT_DATA 2\nSCALARS s int\n1 2\n",
		  "a.vtk:11:1: \"s\" has 2 values for 4" },
		{ GRID POINTS "CELLS 1 2\n1 0\nCELL_TYPES 1\n42\n",
		  "a.vtk:10:1: cell 0 has type 42" },
		{ GRID POINTS "CELLS 1 2\n1 0\nCELL_TYPES 1\n10\n",
		  "a.vtk:10:1: cell 0 has 1 points" },
		{ HEAD "DATASET STRUCTURED_POINTS\nDIMENSIONS 600 600 600\n",
		  "a.vtk: byte 0: the data expand past" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_text("a.vtk", cases[i][0]), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cell_scalars_run_through_vertices_lines_polygons_and_strips),
		cmocka_unit_test(untidy_text_reads_the_same),
		cmocka_unit_test(
			binary_has_either_layout_of_cells_and_needs_no_line_end_after_data),
		cmocka_unit_test(scalars_and_their_range_can_be_chosen),
		cmocka_unit_test(the_colour_map_grows_lighter_in_even_steps),
		cmocka_unit_test(a_files_own_lookup_table_is_used),
		cmocka_unit_test(the_legend_is_in_a_render_but_not_in_a_benchmark),
		cmocka_unit_test(normals_are_kept_for_faces_but_not_for_lines),
		cmocka_unit_test(solid_cells_show_only_their_outside_whichever_way_they_wind),
		cmocka_unit_test(grids_show_their_sides),
		cmocka_unit_test(text_of_many_batches_keeps_its_order),
		cmocka_unit_test(offsets_give_triangles_or_any_mix_of_polygons),
		cmocka_unit_test(a_binary_index_is_never_cut_down_to_a_good_one),
		cmocka_unit_test(faults_are_named_with_their_place),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
