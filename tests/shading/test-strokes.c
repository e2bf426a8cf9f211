/* Which pixels lines, markers, outlines and edges cover. */
#include "support/easel.h"

/* Checks a row of pixels from (x, y) rightwards: '#' is white and '.' is black. */
static void expect_row(int x, int y, const char *row)
{
	for (int i = 0; row[i]; i++)
		expect_grey(x + i, y, row[i] == '#');
}

static void add_pen(enum line_type type, float width)
{
	ADD(LINE_TYPE, .integer = (int32_t)type);
	ADD(LINE_WIDTH, .real = width);
}

TEST(a_line_is_as_wide_as_asked)
{
	static const int widths[] = { 1, 3, 7, 41 };

	for (size_t i = 0; i < ARRAY_LENGTH(widths); i++) {
		sketch_begin();
		add_pen(LINE_SOLID, (float)widths[i]);
		add_mesh(MESH(LINES, { 0, -20, 0 }, { 0, 20, 0 }));
		draw();
		for (int x = -25; x <= 25; x++)
			expect_grey(x, 3, 2 * abs(x) < widths[i]);
	}
}

TEST(a_thin_line_has_one_pixel_in_each_column)
{
	add_mesh(MESH(LINES, { -30, -10, 0 }, { 30, 10, 0 }));
	draw();
	for (int x = -28; x <= 28; x++) {
		for (int y = -12; y <= 12; y++)
			expect_grey(x, y, y == lround(x / 3.0));
	}
}

TEST(wide_lines_have_round_ends_and_a_segment_of_no_length_is_a_disc)
{
	add_pen(LINE_SOLID, 15);
	add_light_from(0, 0, 1);
	add_material(material_with(0, 1, 0, 1));
	add_mesh(MESH(LINES, { -50, 0, 0 }, { -20, 0, 0 }, { 20, 0, 0 }, { 20, 0, 0 }));
	draw();
	for (int x = 0; x <= 9; x++) {
		for (int y = -9; y <= 9; y++) {
			expect_grey(x - 20, y, hypot(x, y) < 7.5);
			expect_grey(20 - x, y, hypot(x, y) < 7.5);
		}
	}
}

TEST(a_wide_line_runs_its_colours_from_tip_to_tip)
{
	struct mesh *line = MESH(LINES, { -15, 0, 0 }, { 15, 0, 0 });

	FILL(line, colors, { 0, 0, 0, 255 }, { 255, 255, 255, 255 });
	add_pen(LINE_SOLID, 10);
	add_mesh(line);
	draw();
	expect_grey(-10, 2, 0.25);
	expect_grey(18, 0, 0.95);
}

TEST(a_wide_line_from_behind_the_eye_is_cut_at_the_near_plane)
{
	/* It runs from x = 40 on the screen at the near plane to x = 20 at z = 0. */
	sketch_perspective();
	add_pen(LINE_SOLID, 5);
	add_mesh(MESH(LINES, { 20, 0, 150 }, { 20, 0, 0 }));
	draw();
	expect_row(15, 0, "...#########################...");
	expect_grey(-40, 0, 0);
}

TEST(patterns_are_measured_in_line_widths)
{
	static const struct {
		enum line_type type;
		float width;
		const char *row;
	} cases[] = {
		{ LINE_DASHED, 1, "######....######....###" },
		{ LINE_DOTTED, 1, "#..#..#..#..#..#..#..#." },
		{ LINE_DASH_DOT, 1, "######...#...######...#" },
		{ LINE_DASHED, 3, "##################............###" },
		{ LINE_DOTTED, 3, "###......###......###......###..." },
		{ 99, 1, "#######################" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		sketch_begin();
		add_pen(cases[i].type, cases[i].width);
		add_mesh(MESH(LINES, { -40.4f, 0, 0 }, { 40, 0, 30 }));
		draw();
		expect_row(-39, 0, cases[i].row + 1);
		if (cases[i].width == 3) /* Dashes have square ends. */
			expect_row(-39, 1, cases[i].row + 1);
	}
}

TEST(a_pattern_carries_on_along_a_polyline_and_restarts_with_the_next)
{
	struct mesh *lines = MESH(LINES, { 0.4f, -13, 0 }, { 0.4f, 0, 0 }, { 40, 0, 0 },
				  { 0.4f, 10, 0 }, { 40, 10, 0 });

	lines->primitive_count = 3;
	FILL(lines, indices, 0, 1, 1, 2, 3, 4);
	add_pen(LINE_DASHED, 1);
	add_mesh(lines);
	draw();
	expect_row(1, 0, "###....######....###");
	expect_row(1, 10, "######....######....");
}

TEST(markers_have_their_shapes)
{
	/* The upper right quarter of each, at size 11. */
	static const char *const quarters[][7] = {
		[MARKER_DOT] = { ".......", "###....", "####...", "#####..", "######.", "######.",
				 "######." },
		[MARKER_PLUS] = { ".......", "#......", "#......", "#......", "#......", "#......",
				  "######." },
		[MARKER_ASTERISK] = { ".......", "#......", "#......", "#..#...", "#.#....",
				      "##.....", "######." },
		[MARKER_CIRCLE] = { ".......", "###....", "..##...", "...##..", "....##.",
				    ".....#.", ".....#." },
		[MARKER_CROSS] = { ".......", ".......", ".......", "...#...", "..#....", ".#.....",
				   "#......" },
	};

	for (int type = MARKER_DOT; type <= MARKER_CROSS; type++) {
		sketch_begin();
		ADD(MARKER_TYPE, .integer = type);
		ADD(MARKER_SIZE, .real = 11);
		add_mesh(MESH(POINTS, { 0, 0, 0 }));
		draw();
		for (int x = -6; x <= 6; x++) {
			for (int y = -6; y <= 6; y++)
				expect_grey(x, y, quarters[type][6 - abs(y)][abs(x)] == '#');
		}
	}
}

TEST(the_smallest_dot_is_the_pixel_that_holds_it)
{
	add_mesh(MESH(POINTS, { 3.4f, -2.4f, 0 }));
	draw();
	expect_row(1, -1, ".....");
	expect_row(1, -2, "..#..");
	expect_row(1, -3, ".....");
}

TEST(a_marker_shows_when_its_point_is_just_outside_the_picture)
{
	ADD(MARKER_SIZE, .real = 21);
	add_mesh(MESH(POINTS, { 70, 0, 0 }));
	draw();
	expect_row(58, 0, "..#####");
}

TEST(the_styles_show_a_facets_interior_outline_or_corners)
{
	for (int style = STYLE_EMPTY; style <= STYLE_POINTS; style++) {
		for (int size = 1; size <= 3; size += 2) {
			sketch_begin();
			ADD(STYLE, .integer = style);
			ADD(COLOR, .color = color_rgb(0, 1, 0));
			ADD(MARKER_SIZE, .real = (float)size);
			add_pen(LINE_SOLID, (float)size);
			add_mesh(square(20.2f));
			draw();
			/* The cut between the two triangles passes through the origin. */
			expect_color(0, 0, 0, style == STYLE_SURFACE, 0);
			expect_color(20, 0, 0, style == STYLE_SURFACE || style == STYLE_WIREFRAME,
				     0);
			expect_color(0, 21, 0, style == STYLE_WIREFRAME && size == 3, 0);
			if (style != STYLE_WIREFRAME || size > 1)
				expect_color(-20, 20, 0, style != STYLE_EMPTY, 0);
		}
	}
}

TEST(an_outline_that_a_front_shares_with_a_back_is_the_fronts)
{
	ADD(DISTINGUISH_FACES, .integer = 1);
	ADD(STYLE, .integer = STYLE_WIREFRAME);
	ADD(BACK_STYLE, .integer = STYLE_WIREFRAME);
	ADD(BACK_COLOR, .color = color_rgb(1, 0, 0));
	add_mesh(MESH(TRIANGLES, { -20, 0, 0 }, { 20, 0, 0 }, { 0, 20, 0 }, { -20, 0, 0 },
		      { 20, 0, 0 }, { 20, -20, 0 }));
	draw();
	expect_grey(0, 0, 1);
	expect_color(20, -10, 1, 0, 0);
}

TEST(a_wireframe_is_lit_as_its_face)
{
	for (enum shading method = SHADING_FLAT; method <= SHADING_GOURAUD; method++) {
		struct mesh *mesh = square(20);

		FILL(mesh, normals, { -0.6f, 0, 0.8f }, { 0.6f, 0, 0.8f }, { 0.6f, 0, 0.8f },
		     { -0.6f, 0, 0.8f });
		FILL(mesh, facet_normals, { 0, 0.8f, 0.6f }, { 0, 0.8f, 0.6f });
		sketch_begin();
		add_light_from(0, 0, 1);
		add_material(material_with(0, 0.9f, 0, 1));
		ADD(STYLE, .integer = STYLE_WIREFRAME);
		ADD(SHADING, .integer = (int32_t)method);
		add_mesh(mesh);
		draw();
		expect_grey(0, 20, 0.9 * (method == SHADING_FLAT ? 0.6 : 1));
		expect_grey(20, 0, 0.9 * (method == SHADING_FLAT ? 0.6 : 0.8));
	}
}

TEST(neighbouring_facets_agree_on_the_dashes_of_their_edge)
{
	ADD(STYLE, .integer = STYLE_EMPTY);
	ADD(EDGES_VISIBLE, .integer = 1);
	ADD(EDGE_TYPE, .integer = LINE_DASHED);
	add_mesh(MESH(TRIANGLES, { -20.4f, 0, 0 }, { 24, 0, 0 }, { 0, 30, 0 }, { 24, 0, 0 },
		      { -20.4f, 0, 0 }, { 0, -30, 0 }));
	draw();
	expect_row(-18, 0, "####....######....######....######....");
}

TEST(edges_are_whole_at_every_slope_and_leave_out_the_cuts)
{
	for (int width = 1; width <= 5; width += 4) {
		for (int degrees = -80; degrees <= 80; degrees += 10) {
			/* A shear tilts it both ways and keeps its place on the screen. */
			struct mat4 tilt = mat4_identity();

			tilt.m[2][0] = tan(radians(degrees)) / 4;
			tilt.m[2][1] = tan(radians(degrees)) / -2;
			sketch_begin();
			ADD(EDGES_VISIBLE, .integer = 1);
			ADD(EDGE_WIDTH, .real = (float)width);
			ADD(EDGE_COLOR, .color = color_rgb(1, 0, 0));
			add_matrix(tilt);
			add_mesh(rectangle(-20.3f, -15.3f, 0.3f, 15.3f, 0));
			add_mesh(rectangle(0.3f, -15.3f, 20.3f, 15.3f, 0));
			draw();
			for (int along = -14; along <= 14; along++) {
				for (int aside = -width / 2; aside <= width / 2; aside++) {
					expect_color(aside, along, 1, 0, 0);
					expect_color(along, 15 + aside, 1, 0, 0);
					expect_color(aside - 20, along, 1, 0, 0);
				}
			}
			for (int y = -10; y <= 10; y++)
				expect_grey(10, y, 1);
		}
	}
}

TEST(edges_lie_on_top_of_a_wireframe_of_any_width)
{
	static const struct {
		float wire, edge;
		enum line_type edge_type;
	} cases[] = { { 7, 1, LINE_SOLID }, { 1, 7, LINE_SOLID }, { 1, 7, LINE_DASHED } };

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		sketch_begin();
		ADD(STYLE, .integer = STYLE_WIREFRAME);
		add_pen(LINE_SOLID, cases[i].wire);
		ADD(EDGES_VISIBLE, .integer = 1);
		ADD(EDGE_TYPE, .integer = (int32_t)cases[i].edge_type);
		ADD(EDGE_WIDTH, .real = cases[i].edge);
		ADD(EDGE_COLOR, .color = color_rgb(1, 0, 0));
		add_mesh(MESH(TRIANGLES, { -20, 0, -30 }, { 20, 0, 30 }, { 0, 40, 0 }));
		draw();
		for (int x = -12; x <= 12; x++) {
			expect_color(x, 0, 1, 0, 0);
			expect_color(x, 3, 1, cases[i].wire > 1, cases[i].wire > 1);
		}
	}
}

TEST(edges_are_unlit_and_hidden_by_what_is_in_front)
{
	add_light_from(0, 0, 1);
	add_material(material_with(0, 0.5f, 0, 1));
	add_mesh(rectangle(-5, 10, 5, 30, 1));
	ADD(EDGES_VISIBLE, .integer = 1);
	ADD(EDGE_COLOR, .color = color_rgb(0, 0, 1));
	add_mesh(square(20));
	draw();
	expect_color(10, 20, 0, 0, 1);
	expect_grey(0, 20, 0.5);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		EASEL_TEST(a_line_is_as_wide_as_asked),
		EASEL_TEST(a_thin_line_has_one_pixel_in_each_column),
		EASEL_TEST(wide_lines_have_round_ends_and_a_segment_of_no_length_is_a_disc),
		EASEL_TEST(a_wide_line_runs_its_colours_from_tip_to_tip),
		EASEL_TEST(a_wide_line_from_behind_the_eye_is_cut_at_the_near_plane),
		EASEL_TEST(patterns_are_measured_in_line_widths),
		EASEL_TEST(a_pattern_carries_on_along_a_polyline_and_restarts_with_the_next),
		EASEL_TEST(markers_have_their_shapes),
		EASEL_TEST(the_smallest_dot_is_the_pixel_that_holds_it),
		EASEL_TEST(a_marker_shows_when_its_point_is_just_outside_the_picture),
		EASEL_TEST(the_styles_show_a_facets_interior_outline_or_corners),
		EASEL_TEST(an_outline_that_a_front_shares_with_a_back_is_the_fronts),
		EASEL_TEST(a_wireframe_is_lit_as_its_face),
		EASEL_TEST(neighbouring_facets_agree_on_the_dashes_of_their_edge),
		EASEL_TEST(edges_are_whole_at_every_slope_and_leave_out_the_cuts),
		EASEL_TEST(edges_lie_on_top_of_a_wireframe_of_any_width),
		EASEL_TEST(edges_are_unlit_and_hidden_by_what_is_in_front),
	};

	return EASEL_RUN(tests);
}
