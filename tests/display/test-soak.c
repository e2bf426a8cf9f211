/* A soak on a display counts the refreshes that it misses. */

#include "check/specimen.h"
#include "check/trial.h"
#include "fake/kiosk.h"

static struct specimen *specimen;
static struct darkroom *darkroom;
static struct trial trial;
static struct error error;

static int setup(void **state)
{
	kiosk_setup(state);
	fake_release();
	specimen = specimen_create(0, &error);
	trial = (struct trial){ .subject = specimen_subject(specimen) };
	darkroom = darkroom_create(&(struct darkroom_options){ .on_display = true }, &error);
	return darkroom ? 0 : -1;
}

static int teardown(void **state)
{
	trial_finish(&trial);
	darkroom_destroy(darkroom);
	specimen_destroy(specimen);
	return kiosk_teardown(state);
}

static void draw_frames(int count)
{
	while (count-- > 0) {
		if (!trial_draw(&trial, darkroom, &error))
			fail_msg("%s", error.message);
	}
}

TEST(only_the_refreshes_with_no_new_picture_count_as_missed)
{
	draw_frames(10);
	assert_non_null(strstr(darkroom_device(darkroom), "HDMI-A-1"));
	assert_false(picture_is_blank(fake_screen(0, 0)));
	assert_int_equal(darkroom_missed_vblanks(darkroom), 0);
	assert_int_equal(trial.strays, 0);
	/* The queued picture takes the next refresh. Then three pass before another is drawn. */
	fake_stall(SECONDS(4.5 / 60));
	draw_frames(10);
	assert_int_equal(darkroom_missed_vblanks(darkroom), 3);
}

TEST(a_reset_is_noticed_and_the_picture_returns)
{
	draw_frames(3);
	fake_reset_gpu();
	assert_false(trial_draw(&trial, darkroom, &error));
	assert_true(darkroom_is_lost(darkroom));
	assert_true(darkroom_recover(darkroom, &error));
	draw_frames(3);
	assert_int_equal(trial.strays, 0);
	assert_false(picture_is_blank(fake_screen(0, 0)));
}

TEST(losing_the_display_is_a_failure)
{
	draw_frames(3);
	fake_unplug(0, 0);
	for (int frames = 0; trial_draw(&trial, darkroom, &error); frames++)
		assert_true(frames < 100);
	assert_non_null(strstr(error.message, "the display is not showing"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(
			only_the_refreshes_with_no_new_picture_count_as_missed, setup, teardown),
		cmocka_unit_test_setup_teardown(a_reset_is_noticed_and_the_picture_returns, setup,
						teardown),
		cmocka_unit_test_setup_teardown(losing_the_display_is_a_failure, setup, teardown),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
