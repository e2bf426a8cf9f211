/* The canvas as a program sees it. tests/overlay has the drawing itself. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "phigs.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/test.h"
#include "vitrine.h"

static struct vitrine_canvas *create(int width, int height)
{
	setenv("VITRINE_OUTPUT", "out.png", 1);
	setenv("VITRINE_SIZE", "8x6", 1);
	return vitrine_canvas_create(width, height);
}

/* Destroys a canvas of 3 by 2, whose file must hold these, with the top row first. */
static void assert_written(struct vitrine_canvas *canvas, const uint32_t expected[6])
{
	assert_true(vitrine_canvas_destroy(canvas));

	struct image image = read_png("out.png");

	assert_int_equal(image.width, 3);
	assert_int_equal(image.height, 2);
	for (int i = 0; i < 6; i++) {
		struct rgba8 pixel = image.pixels[i];

		assert_int_equal(pixel.r << 16 | pixel.g << 8 | pixel.b, expected[i]);
	}
	free(image.pixels);
}

TEST(the_three_colour_forms_reach_the_file_with_the_origin_at_the_lower_left)
{
	struct vitrine_canvas *canvas = create(3, 2);

	vitrine_canvas_show(canvas);
	vitrine_canvas_draw_color(canvas, 0, 0, 0xff123456);
	vitrine_canvas_draw_rgb(canvas, 1, 0, 300, -1, 0x80);
	vitrine_canvas_draw_real(canvas, 2, 0, 0.2F, INFINITY, NAN);
	vitrine_canvas_draw_pixel(canvas, 0, 1);
	vitrine_canvas_set_background_real(canvas, 0, 0, 1);
	vitrine_canvas_erase_pixel(canvas, 1, 1);
	assert_false(vitrine_canvas_wait(canvas, -1));
	assert_written(canvas, (uint32_t[]){ 0xffffff, 0x0000ff, 0, 0x123456, 0xff0080, 0x33ff00 });
}

TEST(nothing_is_seen_before_it_is_shown)
{
	struct vitrine_canvas *canvas = create(3, 2);

	vitrine_canvas_big_x(canvas);
	assert_int_equal(vitrine_canvas_pixel(canvas, 2, 1), 0xffffff);
	assert_written(canvas, (uint32_t[6]){ 0 });
}

TEST(drawing_goes_to_the_window_or_the_buffer)
{
	struct vitrine_canvas *canvas = create(3, 2);

	vitrine_canvas_draw_to_buffer(canvas);
	vitrine_canvas_draw_color(canvas, 2, 1, 9); /* The buffer replaces it. */
	vitrine_canvas_set_buffering(canvas, true);
	vitrine_canvas_draw_color(canvas, 1, 1, 9);
	vitrine_canvas_erase_buffer(canvas);
	vitrine_canvas_set_foreground_rgb(canvas, 0, 0, 3);
	vitrine_canvas_debug_segment(canvas, 0, 0, 2, 0);
	vitrine_canvas_show_buffer(canvas);
	vitrine_canvas_draw_to_window(canvas);
	assert_true(vitrine_canvas_set_pen_mode(canvas, VITRINE_PEN_XOR));
	vitrine_canvas_draw_color(canvas, 1, 0, 6);
	vitrine_canvas_draw_to_buffer(canvas);
	vitrine_canvas_draw_color(canvas, 0, 1, 9);
	vitrine_canvas_show(canvas);
	assert_written(canvas, (uint32_t[]){ 0, 0, 0, 3, 5, 3 });
}

TEST(settings_read_back)
{
	struct vitrine_canvas *canvas = create(0, 0);

	assert_int_equal(vitrine_canvas_width(canvas), 8);
	assert_int_equal(vitrine_canvas_height(canvas), 6);
	vitrine_canvas_set_foreground_real(canvas, 1, 0.2F, 0);
	vitrine_canvas_set_background_rgb(canvas, 1, 2, 3);
	assert_int_equal(vitrine_canvas_foreground(canvas), 0xff3300);
	assert_int_equal(vitrine_canvas_background(canvas), 0x010203);
	assert_false(vitrine_canvas_set_pen_mode(canvas, (enum vitrine_pen_mode)5));
	assert_int_equal(vitrine_canvas_pen_mode(canvas), VITRINE_PEN_COPY);
	vitrine_canvas_erase_window(canvas);
	assert_int_equal(vitrine_canvas_pixel(canvas, 7, 5), 0x010203);
	assert_true(vitrine_canvas_destroy(canvas));
}

TEST(a_bad_size_is_refused_with_its_cause)
{
	assert_null(create(0, 5));
	assert_null(create(-1, -1));
	assert_null(create(INT_MAX, 1));
	assert_non_null(strstr(vitrine_error(), "from 1 to 16384"));
	setenv("VITRINE_SIZE", "large", 1);
	assert_null(vitrine_canvas_create(0, 0));
	assert_non_null(strstr(vitrine_error(), "VITRINE_SIZE is \"large\""));
}

TEST(a_scene_shows_through_what_is_erased)
{
	assert_null(vitrine_canvas_create_over(1));
	setenv("VITRINE_SIZE", "8x6", 1);
	popen_phigs(NULL, 0);
	popen_ws(1, NULL, PWST_HEADLESS);
	pset_colr_rep(1, 0, &(Pcolr_rep){ .rgb = { 0, 1, 0 } });

	struct vitrine_canvas *canvas = vitrine_canvas_create_over(1);

	assert_null(vitrine_canvas_create_over(1));
	vitrine_canvas_show(canvas);
	vitrine_canvas_draw_color(canvas, 7, 0, 0);
	assert_int_equal(seen_at(7, 0), 0);
	assert_int_equal(seen_at(7, 5), 0x00ff00);
	vitrine_canvas_erase_pixel(canvas, 7, 0);
	vitrine_canvas_draw_pixel(canvas, 7, 5);
	assert_int_equal(seen_at(7, 0), 0x00ff00);
	assert_int_equal(seen_at(7, 5), 0xffffff);
	assert_true(vitrine_canvas_destroy(canvas));
	assert_int_equal(seen_at(7, 5), 0x00ff00);

	/* This one outlives its workstation. */
	canvas = vitrine_canvas_create_over(1);
	pclose_ws(1);
	pclose_phigs();
	vitrine_canvas_show(canvas);
	vitrine_canvas_big_x(canvas);
	vitrine_canvas_show_buffer(canvas);
	assert_true(vitrine_canvas_destroy(canvas));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			the_three_colour_forms_reach_the_file_with_the_origin_at_the_lower_left),
		cmocka_unit_test(nothing_is_seen_before_it_is_shown),
		cmocka_unit_test(drawing_goes_to_the_window_or_the_buffer),
		cmocka_unit_test(settings_read_back),
		cmocka_unit_test(a_bad_size_is_refused_with_its_cause),
		cmocka_unit_test(a_scene_shows_through_what_is_erased),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
