/* Look and view flags change the pixels as docs/shading.md says. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "support/program.h"

/* Odd, so that one pixel is centred on the model. */
#define SIZE 101
#define MIDDLE 50
#define PLAIN "--orthographic --azimuth 0 --samples 1 --background 0,0,0 "
#define MATERIAL "--color 1,0.5,0 --ambient 0.1 --diffuse 0.6 --specular 0.3 --specular-power 2 "
#define FROM_60_DEGREES "--light ambient --light directional:direction=-0.8660254,0,-0.5 "
#define WHITE "--reflectance off --color 1,1,1 "

#define SQUARE "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"

static struct image picture;

static int setup(void **state)
{
	if (program_setup(state) != 0)
		return -1;
	write_text("square.obj", SQUARE);
	write_text("line.obj", "v -1 0 0\nv 1 0 0\nl 1 2\n");
	write_text("point.obj", "v 3 4 5\np 1\n");
	write_text("red.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
	return 0;
}

static int teardown(void **state)
{
	free(picture.pixels);
	return program_teardown(state);
}

static void load(const struct outcome *outcome)
{
	assert_string_equal(outcome->err, "");
	assert_int_equal(outcome->status, 0);
	free(picture.pixels);
	picture = read_png("out.png");
}

static void render(const char *arguments)
{
	load(program_run("render -o out.png --size %dx%d %s", SIZE, SIZE, arguments));
}

static struct rgba8 pixel(int x, int y)
{
	return picture.pixels[y * picture.width + x];
}

static void assert_pixel(int x, int y, struct vec3 color, double levels)
{
	assert_near(pixel(x, y).r, 255 * color.x, levels);
	assert_near(pixel(x, y).g, 255 * color.y, levels);
	assert_near(pixel(x, y).b, 255 * color.z, levels);
}

/* Through the GPU and through the ray caster. */
static void assert_middle(const char *arguments, double r, double g, double b)
{
	for (int reference = 0; reference < 2; reference++) {
		char all[1024];

		snprintf(all, sizeof(all), PLAIN "%s %s", arguments,
			 reference ? "--reference" : "");
		render(all);
		assert_pixel(MIDDLE, MIDDLE, (struct vec3){ r, g, b }, 1);
	}
}

/* The pixels that differ from the top left one. */
struct coverage {
	int count, left, right, top, bottom;
};

static struct coverage covered(void)
{
	struct coverage found = { 0, picture.width, -1, picture.height, -1 };

	for (int y = 0; y < picture.height; y++) {
		for (int x = 0; x < picture.width; x++) {
			if (memcmp(&picture.pixels[y * picture.width + x], picture.pixels, 3) != 0)
				found = (struct coverage){ found.count + 1, MIN(found.left, x),
							   MAX(found.right, x), MIN(found.top, y),
							   y };
		}
	}
	return found;
}

static int count_covered(const char *arguments)
{
	render(arguments);
	return covered().count;
}

TEST(material_flags_are_the_terms_of_the_equation)
{
	/* N.L and V.R are both 0.5, and N.H squared is 0.75. */
	const double shine = 0.3 * 0.25;
	const double half = 0.3 * 0.75;

#define LIT "square.obj " MATERIAL FROM_60_DEGREES
	assert_middle(LIT, 0.4 + shine, 0.2 + shine, shine);
	assert_middle(LIT "--half-vector", 0.4 + half, 0.2 + half, half);
	assert_middle(LIT "--ambient-color 0,0,1 --specular-color 0,1,0", 0.3, 0.15 + shine, 0.1);
	assert_middle(LIT "--reflectance lambert", 0.4, 0.2, 0);
	assert_middle(LIT "--reflectance ambient", 0.1, 0.05, 0);
	assert_middle(LIT "--reflectance off", 1, 0.5, 0);
	assert_middle(LIT "--reflectance off --opacity 0.25 --background 0,0,1", 0.25, 0.125, 0.75);
}

TEST(each_shading_method_has_its_own_answer_for_a_lamp_above_a_square)
{
	/* N.L is 1 in the middle, and 1 / sqrt(3) at the corners. */
	const struct {
		const char *method;
		double level;
	} cases[] = { { "flat", 1 },  { "gouraud", 1 / sqrt(3) }, { "dot-product", 1 / sqrt(3) },
		      { "phong", 1 }, { "flat-phong", 1 },	  { "fake-phong", 1 } };

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		char arguments[512];
		double level = 0.8 * cases[i].level;

		snprintf(arguments, sizeof(arguments),
			 PLAIN "square.obj --color 1,1,1 --diffuse 0.8 --specular 0 "
			       "--light positional:position=0,0,1 --shading %s",
			 cases[i].method);
		render(arguments);
		assert_pixel(MIDDLE, MIDDLE, (struct vec3){ level, level, level }, 3);
		assert_int_equal(pixel(MIDDLE + 20, MIDDLE).r < pixel(MIDDLE, MIDDLE).r - 10,
				 i >= 3);
	}
}

TEST(lights_have_their_settings)
{
#define MATT "square.obj --color 1,1,1 --ambient 0.2 --diffuse 0.8 --specular 0 "
	assert_middle(MATT "--lights headlight --azimuth 60", 0.6, 0.6, 0.6);
	assert_middle(MATT "--lights none", 0, 0, 0);
	assert_middle(MATT "--lights headlight --azimuth 60 --light ambient:color=1,0,0", 0.8, 0.6,
		      0.6);
	assert_middle(MATT "--azimuth 60 --light directional", 0.8, 0.8, 0.8);
	assert_middle(MATT "--azimuth 60 --light directional:space=view", 0.4, 0.4, 0.4);
	assert_middle(MATT "--light positional:position=0,0,2:attenuation=1,1.5", 0.2, 0.2, 0.2);
#define SPOT MATT "--light spot:position=0,0,2:direction=0.8660254,0,-0.5:concentration=2"
	assert_middle(SPOT ":spread=65", 0.2, 0.2, 0.2);
	assert_middle(SPOT ":spread=55", 0, 0, 0);
	assert_middle(MATT "$(seq 12 | sed 's/.*/--light directional:color=0.05,0,0/')", 0.48, 0,
		      0);
}

TEST(the_back_is_like_the_front_but_for_what_is_set)
{
#define SIDED "square.obj " MATERIAL "--lights headlight --specular 0 --back-color 0,0,1 "
	assert_middle(SIDED, 0.7, 0.35, 0);
	assert_middle(SIDED "--azimuth 180", 0, 0, 0.7);
	assert_middle(SIDED "--azimuth 180 --back-diffuse 0.2 --diffuse 0.9", 0, 0, 0.3);
	assert_middle(SIDED "--azimuth 180 --back-reflectance ambient", 0, 0, 0.1);
	assert_middle(SIDED "--azimuth 180 --back-representation points", 0, 0, 0);
	assert_middle(SIDED "--azimuth 180 --cull back", 0, 0, 0);
	assert_middle(SIDED "--azimuth 180 --cull front", 0, 0, 0.7);
}

TEST(color_replaces_the_files_colors)
{
	assert_middle("red.obj --reflectance off", 1, 0, 0);
	assert_middle("red.obj --reflectance off --color 0,1,0", 0, 1, 0);
}

TEST(lines_are_illuminated_unless_told_otherwise)
{
	double level = 0.1 + 0.6 * pow(0.5, 4.8);

#define LINE "line.obj --line-width 3 " MATERIAL FROM_60_DEGREES "--specular 0 "
	assert_middle(LINE, level, level / 2, 0);
	assert_middle(LINE "--diffuse-power 1", 0.4, 0.2, 0);
	assert_middle(LINE "--lines unlit", 1, 0.5, 0);
}

TEST(the_depth_cue_is_half_way_at_the_models_middle)
{
	assert_middle("square.obj " WHITE "--azimuth 45 --depth-cue --background 0,0,1", 0.5, 0.5,
		      1);
}

TEST(clipping_planes_intersect)
{
	render(PLAIN WHITE "square.obj");

	struct coverage whole = covered();

	render(PLAIN WHITE "square.obj --clip 0,0,0,5,0,0 --clip 0,0.5,0,0,1,0");
	assert_near(covered().left, MIDDLE, 1);
	assert_int_equal(covered().right, whole.right);
	assert_int_equal(covered().top, whole.top);
	assert_near(covered().bottom, (whole.top + MIDDLE) / 2.0, 1);
}

TEST(pens_have_their_width_and_pattern)
{
	double solid = count_covered(PLAIN WHITE "line.obj");

	assert_near(count_covered(PLAIN WHITE "line.obj --line-type dashed"), 0.6 * solid, 12);
	render(PLAIN WHITE "line.obj --line-width 5");
	assert_int_equal(covered().bottom - covered().top + 1, 5);
	assert_near(count_covered(PLAIN WHITE "point.obj --marker-size 40"), M_PI * 20 * 20, 30);
	assert_near(count_covered(PLAIN WHITE "point.obj --marker-size 40 --marker circle"),
		    M_PI * (20 * 20 - 15 * 15), 30);
	assert_int_equal(count_covered(PLAIN WHITE "square.obj --representation points"), 4);
}

TEST(wireframe_and_edges_outline_the_polygon)
{
	int filled = count_covered(PLAIN WHITE "square.obj");

	assert_near(count_covered(PLAIN WHITE "square.obj --representation wireframe"),
		    4 * sqrt(filled), 8);

	int left = covered().left;

	render(PLAIN WHITE "square.obj --edge-color 1,0,0 --edge-width 7");
	assert_pixel(left + 2, MIDDLE, (struct vec3){ 1, 0, 0 }, 0);
	assert_pixel(left + 5, MIDDLE, (struct vec3){ 1, 1, 1 }, 0);
	assert_pixel(MIDDLE, MIDDLE, (struct vec3){ 1, 1, 1 }, 0);
}

static int count_greys(const char *arguments)
{
	int count = 0;

	render(arguments);
	for (int i = 0; i < SIZE * SIZE; i++)
		count += picture.pixels[i].r > 0 && picture.pixels[i].r < 255;
	return count;
}

TEST(pictures_are_antialiased_unless_one_sample_is_asked_for)
{
	assert_true(count_greys(WHITE "red.obj --background 0,0,0") > 50);
	assert_int_equal(count_greys(WHITE "red.obj --background 0,0,0 --samples 1"), 0);
}

TEST(x_is_to_the_right_and_y_is_up)
{
	write_text("corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
	render(PLAIN WHITE "corner.obj");
	assert_int_equal(pixel(MIDDLE - 9, MIDDLE + 9).r, 255);
	assert_int_equal(pixel(MIDDLE + 9, MIDDLE - 9).r, 0);
}

TEST(with_no_options_the_model_is_whole_and_large_on_any_screen)
{
	static const char *const sizes[] = { "160x90", "90x160", "200x40" };

	for (size_t i = 0; i < ARRAY_LENGTH(sizes); i++) {
		load(program_run("render --demo -o out.png --size %s", sizes[i]));

		struct coverage found = covered();

		assert_true(found.left > 0 && found.right < picture.width - 1);
		assert_true(found.top > 0 && found.bottom < picture.height - 1);
		assert_true(found.right - found.left > 0.75 * picture.width ||
			    found.bottom - found.top > 0.75 * picture.height);
	}
}

static void write_ball(const char *name)
{
	FILE *file = fopen(name, "we");

	for (int row = 0; row <= 30; row++) {
		for (int column = 0; column < 60; column++) {
			double ring = sin(radians(6 * row));

			fprintf(file, "v %f %f %f\n", ring * cos(radians(6 * column)),
				cos(radians(6 * row)), ring * sin(radians(6 * column)));
		}
	}
	for (int i = 0; i < 30 * 60; i++) {
		int next = i % 60 == 59 ? i - 59 : i + 1;

		fprintf(file, "f %d %d %d %d\n", i + 1, next + 1, next + 61, i + 61);
	}
	fclose(file);
}

TEST(the_studio_lights_do_not_burn_out_white)
{
	int bright = 0;
	int burnt = 0;

	write_ball("ball.obj");
	render("ball.obj --color 1,1,1");
	for (int i = 0; i < SIZE * SIZE; i++) {
		bright += picture.pixels[i].r > 190;
		burnt += picture.pixels[i].r == 255;
	}
	assert_true(bright > covered().count / 4);
	assert_true(burnt < covered().count / 100);
}

/* A tetrahedron, as OBJ. */
static void write_placed(const char *name, double scale, double offset)
{
	static const double corners[][3] = {
		{ 0, 0, 0 }, { 1, 0.1, 0 }, { 0.3, 1, 0.2 }, { 0.4, 0.3, 1 }
	};
	FILE *file = fopen(name, "we");

	for (size_t i = 0; i < ARRAY_LENGTH(corners); i++)
		fprintf(file, "v %.17g %.17g %.17g\n", corners[i][0] * scale + offset,
			corners[i][1] * scale - offset, corners[i][2] * scale + offset / 2);
	fputs("f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n", file);
	fclose(file);
}

static void assert_drawn_alike(const char *one, const char *other, int azimuth)
{
	const char *flags = "-o out.png --size 101x101 --samples 1 --elevation 20 --azimuth";
	int different = 0;

	load(program_run("render %s %s %d", one, flags, azimuth));
	assert_true(covered().count > 1000);

	struct image first = read_png("out.png");

	load(program_run("render %s %s %d", other, flags, azimuth));
	for (int i = 0; i < SIZE * SIZE; i++)
		different += abs(first.pixels[i].r - picture.pixels[i].r) > 1;
	free(first.pixels);
	assert_in_range(different, 0, 3);
}

TEST(a_tiny_or_a_huge_model_is_not_clipped_in_the_first_frame)
{
	write_placed("plain.obj", 1, 0);
	write_placed("tiny.obj", 1e-6, 0);
	write_placed("huge.obj", 1e9, 0);
	assert_drawn_alike("plain.obj", "tiny.obj", 30);
	assert_drawn_alike("plain.obj", "huge.obj", 30);
}

TEST(a_model_far_from_the_origin_draws_like_one_at_it_from_every_side)
{
	write_placed("plain.obj", 1, 0);
	write_placed("far.obj", 1, 5e6);
	for (int azimuth = 10; azimuth < 360; azimuth += 90)
		assert_drawn_alike("plain.obj", "far.obj", azimuth);
}

TEST(bench_draws_the_protocols_picture)
{
	/* The half diagonal is sqrt(2), and the vertical angle 30 degrees. */
	double half_side = 50.5 * cos(radians(15)) / sqrt(2);
	double level = 0.25 * (0.2 + 0.8) + 0.5;

	load(program_run("bench square.obj --size 151x101 --frames 1 -o out.png"));
	assert_pixel(0, 0, (struct vec3){ 0, 0, 0 }, 0);
	assert_near(covered().right - covered().left + 1, 2 * half_side, 1);
	assert_near(covered().bottom - covered().top + 1, 2 * half_side, 1);
	load(program_run(
		"bench square.obj --size 101x101 --frames 1 -o out.png --color .25,.25,.25"));
	/* With the eye at infinity, the highlight is the same all over a plane. */
	assert_pixel(MIDDLE + 25, MIDDLE + 25, (struct vec3){ level, level, level }, 1);
	load(program_run("bench line.obj --size 101x101 --frames 1 -o out.png --azimuth 60"));
	assert_pixel(MIDDLE, MIDDLE, (struct vec3){ 1, 1, 1 }, 0);
}

TEST(a_polygon_that_is_wound_against_its_normals_looks_like_one_that_is_not)
{
	write_text("backwards.obj",
		   "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 1\nf 4//1 3//1 2//1 1//1\n");
	/* The middle pixel is on the diagonal, which must stay hidden. */
	assert_middle("backwards.obj --lights headlight --color 1,1,1 --ambient 0.1 --diffuse 0.6 "
		      "--specular 0 --cull back --edges --edge-width 3",
		      0.7, 0.7, 0.7);
}

TEST(a_files_material_shows_on_the_back_unless_that_has_a_color)
{
	write_text("green.mtl", "newmtl green\nKd 0 1 0\n");
	write_text("green.obj", "mtllib green.mtl\nusemtl green\n" SQUARE);
	assert_middle("green.obj --azimuth 180 --back-reflectance off", 0, 1, 0);
	assert_middle("green.obj --azimuth 180 --back-reflectance off --back-color 0,0,1", 0, 0, 1);
	assert_middle("red.obj --azimuth 180 --back-reflectance ambient --back-ambient 1 "
		      "--back-ambient-color 0,0,1",
		      0, 0, 1);
}

static void write_gltf(void)
{
	/* Two triangles: -1,-1 1,-1 0,1 at z = 0, and the same at z = -1. */
	write_text("unlit.gltf",
		   "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
		   "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0},"
		   "{\"attributes\":{\"POSITION\":1},\"material\":1}]}],"
		   "\"materials\":[{\"extensions\":{\"KHR_materials_unlit\":{}},"
		   "\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.2,0,1]}},"
		   "{\"doubleSided\":true}],"
		   "\"accessors\":[{\"bufferView\":0,\"componentType\":5120,\"count\":3,\"type\":"
		   "\"VEC3\"},"
		   "{\"bufferView\":0,\"byteOffset\":9,\"componentType\":5120,\"count\":3,\"type\":"
		   "\"VEC3\"}],"
		   "\"bufferViews\":[{\"buffer\":0,\"byteLength\":18}],"
		   "\"buffers\":[{\"byteLength\":18,\"uri\":\"data:;base64,//8AAf8AAAEA////Af//AAH/"
		   "\"}]}");
}

TEST(an_unlit_material_has_its_plain_color_and_leaves_others_lit)
{
	write_gltf();
	assert_middle("unlit.gltf --light ambient --ambient 0.4", 1, 0.2, 0);
	assert_middle("unlit.gltf --light ambient --ambient 0.4 --azimuth 180", 0.4, 0.4, 0.4);
	assert_middle("unlit.gltf --light ambient --ambient 0.4 --color 0,1,0", 0, 0.4, 0);
}

static struct rgba8 middle_of_gltf(const char *flags)
{
	load(program_run("render -o out.png --size %dx%d unlit.gltf --azimuth 180 --shading pbr "
			 "--light directional:direction=0,0,-1:space=view:color=0.3,0.3,0.3 %s",
			 SIZE, SIZE, flags));
	return pixel(MIDDLE, MIDDLE);
}

/* The far triangle has glTF's default material, a rough metal. */
TEST(metallic_and_roughness_replace_those_of_the_file)
{
	write_gltf();

	int own = middle_of_gltf("").g;

	assert_int_equal(middle_of_gltf("--metallic 1 --roughness 1").g, own);
	assert_true(middle_of_gltf("--roughness 0.3").g > own + 50);
	assert_true(middle_of_gltf("--metallic 0").g > own + 20);
}

TEST(a_bad_environment_is_a_failure_and_no_misuse)
{
	const struct outcome *outcome =
		program_run("render square.obj -o out.png --environment line.obj");

	assert_int_equal(outcome->status, 1);
	assert_non_null(strstr(outcome->err, "line.obj: it is not a Radiance picture"));
}

TEST(a_sparse_cloud_has_points_that_can_be_seen)
{
	FILE *dense = fopen("dense.obj", "w");

	assert_non_null(dense);
	for (int i = 0; i < 50001; i++)
		fputs("v 3 4 5\n", dense);
	assert_int_equal(fclose(dense), 0);

	/* 9 pixels' centres lie within a radius of 2, and 4 more on it. */
	render(PLAIN "point.obj");
	assert_in_range(covered().count, 9, 13);
	render(PLAIN "point.obj --marker-size 1");
	assert_int_equal(covered().count, 1);
	render(PLAIN "dense.obj");
	assert_int_equal(covered().count, 1);
	load(program_run("bench point.obj --size 101x101 --frames 1 -o out.png"));
	assert_int_equal(covered().count, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(material_flags_are_the_terms_of_the_equation),
		cmocka_unit_test(each_shading_method_has_its_own_answer_for_a_lamp_above_a_square),
		cmocka_unit_test(lights_have_their_settings),
		cmocka_unit_test(the_back_is_like_the_front_but_for_what_is_set),
		cmocka_unit_test(color_replaces_the_files_colors),
		cmocka_unit_test(lines_are_illuminated_unless_told_otherwise),
		cmocka_unit_test(the_depth_cue_is_half_way_at_the_models_middle),
		cmocka_unit_test(clipping_planes_intersect),
		cmocka_unit_test(pens_have_their_width_and_pattern),
		cmocka_unit_test(wireframe_and_edges_outline_the_polygon),
		cmocka_unit_test(pictures_are_antialiased_unless_one_sample_is_asked_for),
		cmocka_unit_test(x_is_to_the_right_and_y_is_up),
		cmocka_unit_test(with_no_options_the_model_is_whole_and_large_on_any_screen),
		cmocka_unit_test(the_studio_lights_do_not_burn_out_white),
		cmocka_unit_test(a_tiny_or_a_huge_model_is_not_clipped_in_the_first_frame),
		cmocka_unit_test(a_model_far_from_the_origin_draws_like_one_at_it_from_every_side),
		cmocka_unit_test(bench_draws_the_protocols_picture),
		cmocka_unit_test(
			a_polygon_that_is_wound_against_its_normals_looks_like_one_that_is_not),
		cmocka_unit_test(a_files_material_shows_on_the_back_unless_that_has_a_color),
		cmocka_unit_test(an_unlit_material_has_its_plain_color_and_leaves_others_lit),
		cmocka_unit_test(metallic_and_roughness_replace_those_of_the_file),
		cmocka_unit_test(a_bad_environment_is_a_failure_and_no_misuse),
		cmocka_unit_test(a_sparse_cloud_has_points_that_can_be_seen),
	};

	unsetenv("DISPLAY");
	unsetenv("WAYLAND_DISPLAY");
	return cmocka_run_group_tests(tests, setup, teardown);
}
