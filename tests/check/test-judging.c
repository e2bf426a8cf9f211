/* What passes as noise and what does not, in pictures and in the course of a soak. */
#include <stdlib.h>
#include <string.h>

#include "check/compare.h"
#include "check/drift.h"
#include "support/random.h"
#include "support/test.h"

#define SIDE 96

static struct rgba8 pixels[2][SIDE][SIDE];
static struct error reason;

enum {
	EXPECTED,
	ACTUAL
};

/* A disc on a dark ground, with so many samples each way in a pixel. */
static void paint_disc(int which, double shift, int samples)
{
	for (int i = 0; i < SIDE * SIDE; i++) {
		int x = i % SIDE, y = i / SIDE, inside = 0;

		for (int sample = 0; sample < samples * samples; sample++) {
			int column = sample % samples, row = sample / samples;

			inside += hypot(x + (column + 0.5) / samples - 48 - shift,
					y + (row + 0.5) / samples - 48) < 40;
		}

		uint8_t level = (uint8_t)(30 + 170 * inside / (samples * samples));

		pixels[which][y][x] = (struct rgba8){ level, level, 30, 255 };
	}
}

static void paint_box(int which, int left, int top, int width, int height, struct rgba8 color)
{
	for (int i = 0; i < width * height; i++)
		pixels[which][top + i / width][left + i % width] = color;
}

static int setup(void **state)
{
	(void)state;
	paint_disc(EXPECTED, 0, 4);
	paint_disc(ACTUAL, 0, 4);
	return 0;
}

static bool passes_within(int tolerance)
{
	struct comparison comparison;
	bool passed = compare_pictures(&(struct image){ SIDE, SIDE, pixels[EXPECTED][0] },
				       &(struct image){ SIDE, SIDE, pixels[ACTUAL][0] }, tolerance,
				       &comparison, &reason);

	free(comparison.chart.pixels);
	return passed;
}

static bool passes(void)
{
	return passes_within(COMPARE_USUAL_TOLERANCE);
}

TEST(moved_edges_other_samples_and_rounding_pass)
{
	struct random random = { .seed = 1 };

	paint_disc(ACTUAL, 0.9, 2);
	for (int i = 0; i < SIDE * SIDE; i++)
		pixels[ACTUAL][i / SIDE][i % SIDE].g += (uint8_t)random_below(&random, 4);
	paint_box(EXPECTED, 30, 40, 30, 1, (struct rgba8){ 0, 0, 0, 255 });
	paint_box(ACTUAL, 31, 41, 30, 1, (struct rgba8){ 0, 0, 0, 255 });
	paint_box(ACTUAL, 50, 60, 1, 1, (struct rgba8){ 30, 30, 30, 255 });
	assert_true(passes());
}

TEST(a_part_of_a_few_pixels_fails_whether_lost_or_gained)
{
	static const int sizes[][2] = { { 2, 2 }, { 3, 1 }, { 1, 3 } };

	for (size_t i = 0; i < 2 * ARRAY_LENGTH(sizes); i++) {
		setup(NULL);
		paint_box((int)(i % 2), 50, 50, sizes[i / 2][0], sizes[i / 2][1],
			  (struct rgba8){ 190, 200, 30, 255 });
		assert_false(passes());
	}
}

TEST(a_faint_hairline_by_an_edge_passes_but_a_plain_one_fails)
{
	paint_box(ACTUAL, 44, 12, 8, 1, (struct rgba8){ 160, 160, 30, 255 });
	assert_true(passes());
	paint_box(ACTUAL, 44, 12, 8, 1, (struct rgba8){ 60, 60, 30, 255 });
	assert_false(passes());
	paint_box(ACTUAL, 44, 12, 8, 2, (struct rgba8){ 160, 160, 30, 255 });
	assert_false(passes());
}

TEST(an_edge_that_moves_further_fails)
{
	paint_disc(ACTUAL, 3, 4);
	assert_false(passes());
}

TEST(lost_points_fail)
{
	for (int i = 0; i < 8; i++)
		paint_box(EXPECTED, 30 + 4 * i, 50, 1, 1, (struct rgba8){ 0, 0, 0, 255 });
	assert_false(passes());
	assert_non_null(strstr(reason.message, "8 scattered"));
}

TEST(a_colour_just_past_the_tolerance_fails)
{
	paint_box(ACTUAL, 40, 40, 10, 10, (struct rgba8){ 200, 200, 33, 255 });
	assert_true(passes());
	paint_box(ACTUAL, 40, 40, 10, 10, (struct rgba8){ 200, 200, 34, 255 });
	assert_false(passes());
}

TEST(a_wrong_colour_in_fine_detail_fails)
{
	for (int y = 0; y < SIDE; y += 2) {
		paint_box(EXPECTED, 0, y, SIDE, 1, (struct rgba8){ 255, 255, 255, 255 });
		paint_box(ACTUAL, 0, y, SIDE, 1, (struct rgba8){ 255, 255, 170, 255 });
	}
	assert_false(passes());
}

TEST(a_thin_line_may_be_spread_out_but_keeps_its_strength_and_hue)
{
	static const struct {
		int rows;
		struct rgba8 color;
		bool passes;
	} lines[] = {
		{ 2, { 130, 90, 30, 255 }, true },
		{ 1, { 130, 90, 30, 255 }, false },
		{ 1, { 230, 180, 30, 255 }, false },
	};
	const struct rgba8 ground = { 30, 30, 30, 255 };

	paint_box(EXPECTED, 0, 0, SIDE, 16, ground);
	paint_box(EXPECTED, 20, 2, 50, 1, (struct rgba8){ 230, 150, 30, 255 });
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		paint_box(ACTUAL, 0, 0, SIDE, 16, ground);
		paint_box(ACTUAL, 20, 2, 50, lines[i].rows, lines[i].color);
		assert_int_equal(passes(), lines[i].passes);
	}
}

TEST(with_no_tolerance_one_bit_fails)
{
	assert_true(passes_within(0));
	pixels[ACTUAL][48][8].b ^= 1;
	assert_false(passes_within(0));
}

TEST(lost_antialiasing_fails)
{
	paint_disc(ACTUAL, 0, 1);
	assert_false(passes());
	assert_non_null(strstr(reason.message, "jagged"));
}

/* Frames start at 10 ms, and memory at 100 MB. The warm-up and one stall must not count. */
static bool soak_passes(double seconds, double added_ms, double added_mb)
{
	struct drift drift = { .planned_seconds = seconds };

	for (int frame = 1; frame <= 12000; frame++) {
		double share = frame / 12000.0;
		bool is_warming = share < 0.2;

		drift_note_frame(&drift, (is_warming ? 2 : 10) + added_ms * share +
						 5000 * (frame == 11000));
		if (drift_wants_sample(&drift, share * seconds))
			drift_take_sample(&drift, share * seconds,
					  (is_warming ? 20 : 100) + added_mb * share);
	}
	assert_int_equal(drift.count, DRIFT_MAX_SAMPLES);
	/* The middles of the two quarters are half the soak apart. */
	assert_near(drift_summarise(&drift).late_mb - drift_summarise(&drift).early_mb,
		    added_mb / 2, 0.5);
	return drift_judge(&drift, (struct drift_limits){ 25, 32 }, &reason);
}

TEST(drift_past_a_limit_fails_a_soak_that_is_long_enough_to_tell)
{
	assert_true(soak_passes(3600, 4, 60));
	assert_false(soak_passes(3600, 8, 0));
	assert_non_null(strstr(reason.message, "frames slowed from 13.0"));
	assert_false(soak_passes(3600, 0, 70));
	assert_non_null(strstr(reason.message, "memory grew from 127 to 162 MB"));
	assert_true(soak_passes(30, 8, 70));
}

/* The round that time cuts short gives no sample. */
TEST(a_soak_of_just_a_minute_is_judged)
{
	struct drift drift = { .planned_seconds = 60 };

	for (int second = 1; second < 60; second++) {
		drift_note_frame(&drift, second);
		drift_take_sample(&drift, second, 100);
	}
	assert_false(drift_judge(&drift, (struct drift_limits){ 25, 32 }, &reason));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(moved_edges_other_samples_and_rounding_pass, setup),
		cmocka_unit_test(a_part_of_a_few_pixels_fails_whether_lost_or_gained),
		cmocka_unit_test_setup(a_faint_hairline_by_an_edge_passes_but_a_plain_one_fails,
				       setup),
		cmocka_unit_test_setup(an_edge_that_moves_further_fails, setup),
		cmocka_unit_test_setup(lost_points_fail, setup),
		cmocka_unit_test_setup(a_colour_just_past_the_tolerance_fails, setup),
		cmocka_unit_test_setup(a_wrong_colour_in_fine_detail_fails, setup),
		cmocka_unit_test_setup(a_thin_line_may_be_spread_out_but_keeps_its_strength_and_hue,
				       setup),
		cmocka_unit_test_setup(with_no_tolerance_one_bit_fails, setup),
		cmocka_unit_test_setup(lost_antialiasing_fails, setup),
		cmocka_unit_test(drift_past_a_limit_fails_a_soak_that_is_long_enough_to_tell),
		cmocka_unit_test(a_soak_of_just_a_minute_is_judged),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
