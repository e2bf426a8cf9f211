#include "support/test.h"
#include "ws/pace.h"

#define REFRESH_US 16000

static void draw_exact(struct pace *pace, uint64_t duration_us)
{
	pace_note_drawn(pace, GRADE_EXACT, 1000, 1000 + duration_us);
}

/* Returns how many of the frames were late. */
static int drag(struct pace *pace, const uint64_t costs_us[GRADE_COUNT], double load, int frames)
{
	int late = 0;

	for (int i = 0; i < frames; i++) {
		uint64_t cost_us = (uint64_t)((double)costs_us[pace->grade] * load);

		late += cost_us > REFRESH_US;
		pace_note_drawn(pace, pace->grade, 0, cost_us);
	}
	return late;
}

TEST(only_repeated_misses_make_motion_coarse)
{
	struct pace pace = { .refresh_us = REFRESH_US };

	draw_exact(&pace, 900000);
	assert_int_equal(pace.grade, GRADE_EXACT);
	draw_exact(&pace, REFRESH_US);
	draw_exact(&pace, REFRESH_US + 1);
	assert_int_equal(pace.grade, GRADE_EXACT);
	draw_exact(&pace, REFRESH_US + 1);
	assert_int_equal(pace.grade, GRADE_ONE_SAMPLE);
}

TEST(motion_settles_on_the_finest_grade_that_is_on_time)
{
	static const uint64_t costs_us[GRADE_COUNT] = { 280000, 70000, 30000, 12000, 6000, 5000 };
	struct pace pace = { .refresh_us = REFRESH_US };

	assert_in_range(drag(&pace, costs_us, 1, 20), 2, 4);
	assert_int_equal(pace.grade, GRADE_COARSE_LEVELS);
	assert_int_equal(drag(&pace, costs_us, 1, 1000), 0);

	assert_int_equal(drag(&pace, costs_us, 2, 1000), 2);
	assert_int_equal(pace.grade, GRADE_HALF_SIZE);
	assert_int_equal(drag(&pace, costs_us, 0.04, 30), 0);
	assert_int_equal(pace.grade, GRADE_EXACT);
}

TEST(a_fast_exact_frame_at_rest_ends_coarse_motion)
{
	struct pace pace = { .refresh_us = REFRESH_US };

	draw_exact(&pace, 50000);
	draw_exact(&pace, 50000);
	draw_exact(&pace, 50000);
	assert_int_not_equal(pace.grade, GRADE_EXACT);
	draw_exact(&pace, 5000);
	assert_int_equal(pace.grade, GRADE_EXACT);
}

TEST(a_coarse_picture_is_made_exact_at_rest_and_then_nothing_is_due)
{
	struct pace pace = { .refresh_us = REFRESH_US };

	pace_note_drawn(&pace, GRADE_ONE_SAMPLE, 0, 500000);
	assert_int_equal(pace_due_us(&pace, false), 500000 + PACE_REST_US);
	assert_false(pace_wants_exact(&pace, 499999 + PACE_REST_US));
	assert_true(pace_wants_exact(&pace, 500000 + PACE_REST_US));
	draw_exact(&pace, 50000);
	assert_int_equal(pace_due_us(&pace, false), PACE_NEVER);
}

TEST(frames_neither_spin_nor_wait_past_a_refresh)
{
	struct pace pace = { .refresh_us = REFRESH_US };

	pace_note_start(&pace, 100000);
	assert_in_range(pace_due_us(&pace, true), 100000 + REFRESH_US / 4,
			100000 + REFRESH_US - 2000);
}

TEST(traversal_waits_for_a_stream_of_edits_to_pause_but_not_for_ever)
{
	struct pace pace = { .refresh_us = REFRESH_US };

	assert_false(pace_yields_to_edits(&pace, 1, 1000));
	pace_note_traversed(&pace, 1, 1000, 101000);
	assert_true(pace_yields_to_edits(&pace, 2, 110000));
	assert_false(pace_yields_to_edits(&pace, 2, 120000));
	assert_true(pace_yields_to_edits(&pace, 3, 1000000));
	assert_false(pace_yields_to_edits(&pace, 4, 1001000));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_repeated_misses_make_motion_coarse),
		cmocka_unit_test(motion_settles_on_the_finest_grade_that_is_on_time),
		cmocka_unit_test(a_fast_exact_frame_at_rest_ends_coarse_motion),
		cmocka_unit_test(a_coarse_picture_is_made_exact_at_rest_and_then_nothing_is_due),
		cmocka_unit_test(frames_neither_spin_nor_wait_past_a_refresh),
		cmocka_unit_test(traversal_waits_for_a_stream_of_edits_to_pause_but_not_for_ever),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
