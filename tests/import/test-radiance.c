/* Radiance panoramas, and the environments made from them. */
#include "import/radiance.h"
#include "raycast/texture.h"
#include "support/imported.h"
#include "support/test.h"

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

static struct environment *must_load(const char *name)
{
	struct error error;
	struct environment *environment = radiance_load(name, &error);

	if (!environment)
		fail_msg("%s", error.message);
	return environment;
}

static void assert_light(const struct sphere_map *map, struct vec3 from, double r, double g,
			 double b)
{
	struct vec3 light = sphere_map_read(map, vec3_normalize(from));

	assert_near(light.x, r, 0.02);
	assert_near(light.y, g, 0.02);
	assert_near(light.z, b, 0.02);
}

/* 8 by 4: red is 2 in the first two rows, and green is 1 in the first four columns. */
static const char *save_quarters(const char *header, bool in_runs)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "%s", header);
	for (int row = 0; row < 4; row++) {
		int red = row < 2 ? 128 : 0;

		if (in_runs)
			BYTES_PUT(&bytes, 'b', 2, 2, 0, 8, 136, red, 4, 64, 64, 64, 64, 132, 0, 136,
				  16, 136, 130);
		for (int column = 0; !in_runs && column < 8; column++)
			BYTES_PUT(&bytes, 'b', red, column < 4 ? 64 : 0, 16, 130);
	}
	return save_bytes("quarters.hdr", &bytes);
}

TEST(the_middle_of_a_panorama_is_ahead_however_it_is_stored)
{
	static const struct {
		const char *header;
		bool in_runs;
		struct vec3 first_corner;
	} forms[] = {
		{ HEADER "-Y 4 +X 8\n", true, { -1, 1, 0 } },
		{ "#?RGBE\r\n# A remark\r\n\r\n-Y 4 +X 8\r\n", false, { -1, 1, 0 } },
		{ HEADER "+Y 4 -X 8\n", true, { 1, -1, 0 } },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(forms); i++) {
		struct environment *environment =
			must_load(save_quarters(forms[i].header, forms[i].in_runs));

		assert_light(&environment->levels[0], forms[i].first_corner, 2, 1, 0.25);
		assert_light(&environment->levels[0], vec3_scale(forms[i].first_corner, -1), 0, 0,
			     0.25);
		/* Half of what a surface that faces the eye sees is in each half. */
		assert_light(&environment->diffuse, (struct vec3){ 0, 0, 1 }, 1, 0.5, 0.25);
		environment_destroy(environment);
	}
}

TEST(a_sun_of_one_pixel_keeps_its_light)
{
	enum {
		WIDTH = 1024,
		HEIGHT = 512,
		SUN_X = 128,
		SUN_Y = 170
	};
	struct bytes bytes = { 0 };
	double polar = M_PI * (SUN_Y + 0.5) / HEIGHT,
	       longitude = 2 * M_PI * ((SUN_X + 0.5) / WIDTH - 0.5);
	struct vec3 sun = { sin(polar) * sin(longitude), cos(polar), -sin(polar) * cos(longitude) };
	double lux = 32768 * sin(polar) * (2 * M_PI / WIDTH) * (M_PI / HEIGHT);

	bytes_print(&bytes, HEADER "-Y %d +X %d\n", HEIGHT, WIDTH);

	uint8_t *pixels = memset(ARRAY_EXTEND(&bytes.data, (size_t)4 * WIDTH * HEIGHT), 0,
				 (size_t)4 * WIDTH * HEIGHT);

	memcpy(&pixels[(size_t)4 * (SUN_Y * WIDTH + SUN_X)], (uint8_t[]){ 128, 0, 0, 144 }, 4);

	struct environment *environment = must_load(save_bytes("sun.hdr", &bytes));

	/* Resampling may gain or lose a tenth of so small a light. */
	assert_near(sphere_map_read(&environment->diffuse, sun).x * M_PI / lux, 1, 0.1);
	assert_near(sphere_map_read(&environment->diffuse, (struct vec3){ 0, 1, 0 }).x * M_PI / lux,
		    sun.y, 0.05);
	assert_light(&environment->diffuse, (struct vec3){ 1, 0, 0 }, 0, 0, 0);
	environment_destroy(environment);
}

TEST(a_bad_file_is_refused_with_its_place_and_cause)
{
	static const char *const cases[][2] = {
		{ "\x89PNG", "bad.hdr: it is not a Radiance picture" },
		{ "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n",
		  "byte 34: only the format 32-bit_rle_rgbe" },
		{ HEADER "+X 8 -Y 4\n", "the size is not in the form" },
		{ HEADER "-Y 0 +X 4\n", "the size is not in the form" },
		{ HEADER "-Y 4 +X 99999999999\n", "more than 32768 pixels, which is the limit" },
		{ HEADER "-Y 32768 +X 32768\nabcd", "byte 57: the picture is cut short" },
		{ HEADER "-Y 1 +X 257\n\2\2\1\2", "a row's width is not the picture's" },
		{ HEADER "-Y 1 +X 257\n\2\2\1\1\xff\1\xff\1\xff\1",
		  "a run of pixels does not fit its row" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct error error;

		assert_null(radiance_load(save_text("bad.hdr", cases[i][0]), &error));
		assert_memory_equal(error.message, "bad.hdr: ", 9);
		if (!strstr(error.message, cases[i][1]))
			fail_msg("%s", error.message);
	}
}

TEST(the_command_line_lights_any_model_with_a_panorama)
{
	save_quarters(HEADER "-Y 4 +X 8\n", true);
	save_text("sheet.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
	assert_int_equal(program_run("render sheet.obj -o a.png --size 9x9 --azimuth 0 --reference "
				     "--color 1,1,1 "
				     "--environment quarters.hdr --exposure 0.5 --roughness 1")
				 ->status,
			 0);

	struct image image = read_png("a.png");
	struct rgba8 middle = image.pixels[4 * 9 + 4];

	/* Half of 1, 0.5 and 0.25, less the tone mapping's 0.04. */
	assert_near(middle.r, 180.6, 2);
	assert_near(middle.g, 126.4, 2);
	assert_near(middle.b, 82.3, 2);
	free(image.pixels);
	assert_non_null(strstr(program_run("render sheet.obj -o a.png --environment none.hdr")->err,
			       "none.hdr"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_middle_of_a_panorama_is_ahead_however_it_is_stored),
		cmocka_unit_test(a_sun_of_one_pixel_keeps_its_light),
		cmocka_unit_test(a_bad_file_is_refused_with_its_place_and_cause),
		cmocka_unit_test(the_command_line_lights_any_model_with_a_panorama),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
