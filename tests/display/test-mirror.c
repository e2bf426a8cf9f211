/* Several displays, and turned ones. */
#include <errno.h>

#include "fake/kiosk.h"

TEST(each_display_has_its_own_mode_and_an_undistorted_picture)
{
	for (int kind = 0; kind < 3; kind++, kiosk_start_afresh()) {
		fake_cards[0].is_legacy = kind == 1;
		fake_cards[0].is_software = kind == 2;
		kiosk_open();
		/* This one needs the CRTC that the first display has. */
		fake_plug(0, 1, 96, 120, 50);
		kiosk_edit();
		fake_run(SECONDS(0.1));
		assert_shows(0, 0, 64, 48);
		assert_shows(0, 1, 96, 120, 0, 64, 48);
		assert_logged("HDMI-A-1, 64x48@60, DP-1, 96x120@50");
		fake_unplug(0, 0);
		fake_run(SECONDS(0.1));
		assert_shows(0, 1, 96, 120);
	}
}

TEST(a_slow_display_neither_holds_the_main_one_back_nor_misses_the_last_picture)
{
	fake_plug(0, 1, 64, 48, 24);
	kiosk_open();
	kiosk.frames_left = 120;
	kiosk_edit();
	fake_run(SECONDS(2));
	assert_int_equal(kiosk.frames_left, 0);
	fake_run(SECONDS(0.1));
	assert_shows(0, 0, 64, 48);
	assert_shows(0, 1, 64, 48);
}

TEST(displays_on_two_cards_are_mirrored_and_the_gpu_draws)
{
	fake_cards[0].is_software = true;
	fake_add_card(1, 1);
	fake_plug(1, 0, 128, 96, 60);
	kiosk_open();
	assert_shows(0, 0, 64, 48);
	assert_shows(1, 0, 128, 96, 0, 64, 48);
	assert_logged("Fake GPU");
	fake_remove_card(1);
	kiosk_edit();
	fake_run(SECONDS(0.1));
	assert_shows(0, 0, 64, 48);
}

TEST(a_card_that_fails_darkens_no_other_and_is_tried_again)
{
	kiosk.options.monitor.interval_us = SECONDS(10);
	fake_cards[0].mode_set_error = EIO;
	fake_add_card(1, 1);
	fake_plug(1, 0, 64, 48, 60);
	kiosk_open();
	fake_run(SECONDS(100));
	assert_shows(1, 0, 64, 48);
	assert_int_equal(fake_tally.log_lines, 1);
	fake_cards[0].mode_set_error = 0;
	fake_run(SECONDS(11));
	assert_shows(0, 0, 64, 48);
}

TEST(a_card_that_cannot_drive_all_its_displays_drives_the_first)
{
	fake_cards[0].max_lit = 1;
	fake_plug(0, 1, 40, 30, 60);
	kiosk_open();
	assert_shows(0, 0, 64, 48);
	assert_logged("DP-1, 40x30@60 refused");
}

TEST(a_built_in_panel_sets_the_size_and_udev_may_tie_touch_to_another)
{
	fake_plug(0, 2, 40, 40, 60);
	kiosk_open();
	assert_shows(0, 2, 40, 40);
	assert_shows(0, 0, 64, 48, 0, 40, 40);
	fake_touch_down(0, (struct vec2){ 0.125, 0.5 });
	fake_run(0);
	assert_vec2(kiosk.actions.of[ACTION_GRAB].at, 5, 20);
	fake_replug_panel("HDMI-A-1");
	fake_touch_down(0, (struct vec2){ 0.125, 0.5 });
	fake_run(0);
	assert_vec2(kiosk.actions.of[ACTION_GRAB].at, 0, 20);
}

static struct vec2 tap(double x, double y)
{
	fake_touch_down(0, (struct vec2){ x, y });
	fake_touch_up(0);
	fake_run(SECONDS(0.5));
	return kiosk.actions.of[ACTION_GRAB].at;
}

/* Turned by a quarter, the picture's top left is at the panel's top right, and so on round. */
static void assert_corners_agree(int degrees)
{
	static const struct vec2 clockwise[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
	struct vec2 size = degrees % 180 ? (struct vec2){ 48, 64 } : (struct vec2){ 64, 48 };

	assert_shows(0, 0, 64, 48, degrees);
	assert_true(kiosk.frame.width == size.x && kiosk.frame.height == size.y);
	for (int i = 0; i < 4; i++) {
		struct vec2 panel = clockwise[(i + degrees / 90) % 4], at = tap(panel.x, panel.y);

		assert_vec2(at, clockwise[i].x * size.x, clockwise[i].y * size.y);
	}
}

TEST(picture_and_touch_turn_together)
{
	for (int turns = 0; turns < 4; turns++, kiosk_start_afresh()) {
		kiosk.options.display.turns = turns;
		fake_cards[0].is_software = turns == 3;
		kiosk_open();
		assert_corners_agree(90 * turns);
	}
}

TEST(a_panel_orientation_turns_both_and_adds_to_the_option)
{
	/* With its left side up, a panel needs the picture's top on its left. */
	static const int degrees[] = { 0, 180, 270, 90 };

	kiosk.options.display.turns = 1;
	kiosk_open();
	for (int orientation = 0; orientation < 4; orientation++) {
		fake_cards[0].monitors[0].orientation = orientation;
		fake_plug(0, 0, 64, 48, 60);
		fake_run(SECONDS(0.1));
		assert_corners_agree((degrees[orientation] + 90) % 360);
	}
}

TEST(calibration_moves_only_touches_and_comes_before_the_rotation)
{
	const double mirrored_and_halved[] = { -1, 0, 1, 0, 0.5, 0 };

	memcpy(kiosk.options.seat.calibration, mirrored_and_halved, sizeof(mirrored_and_halved));
	kiosk.options.display.turns = 1;
	kiosk_open();
	assert_shows(0, 0, 64, 48, 90);

	/* That is 0.75, 0.25 of the panel, and a quarter of each way in the picture. */
	struct vec2 at = tap(0.25, 0.5);

	assert_vec2(at, 12, 16);
}

TEST(a_layer_turns_with_the_picture)
{
	kiosk.options.display.turns = 1;
	kiosk_open();
	workstation_lock(kiosk.workstation);
	workstation_edit_layer(kiosk.workstation, 0, 1)->pixels[2] = (struct rgba8){ 9, 9, 9, 255 };
	workstation_unlock(kiosk.workstation);
	fake_run(SECONDS(0.05));
	assert_int_equal(fake_screen(0, 0)->pixels[2 * 64 + 63].r, 9);
	fake_reset_gpu();
	kiosk_edit();
	fake_run(SECONDS(0.05));
	assert_int_equal(fake_screen(0, 0)->pixels[2 * 64 + 63].r, 9);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(each_display_has_its_own_mode_and_an_undistorted_picture),
		KIOSK_TEST(
			a_slow_display_neither_holds_the_main_one_back_nor_misses_the_last_picture),
		KIOSK_TEST(displays_on_two_cards_are_mirrored_and_the_gpu_draws),
		KIOSK_TEST(a_card_that_fails_darkens_no_other_and_is_tried_again),
		KIOSK_TEST(a_card_that_cannot_drive_all_its_displays_drives_the_first),
		KIOSK_TEST(a_built_in_panel_sets_the_size_and_udev_may_tie_touch_to_another),
		KIOSK_TEST(picture_and_touch_turn_together),
		KIOSK_TEST(a_panel_orientation_turns_both_and_adds_to_the_option),
		KIOSK_TEST(calibration_moves_only_touches_and_comes_before_the_rotation),
		KIOSK_TEST(a_layer_turns_with_the_picture),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
