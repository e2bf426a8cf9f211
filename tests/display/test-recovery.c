/* Faults, one at a time, once there is a picture. */
#include <errno.h>
#include <linux/input-event-codes.h>
#include <pthread.h>
#include <unistd.h>

#include "fake/kiosk.h"
#include "phigs.h"

static void edit_and_run(double seconds)
{
	kiosk_edit();
	fake_run(SECONDS(seconds));
}

TEST(a_replugged_display_gets_a_mode_and_the_latest_picture)
{
	kiosk_open();
	fake_unplug(0, 0);
	edit_and_run(5);
	assert_string_equal(kiosk.status, "waiting: no display is connected to /dev/dri/card0; "
					  "connect one and switch it on");
	fake_plug(0, 0, 64, 48, 60);
	fake_run(SECONDS(0.05));
	assert_shows(0, 0, 64, 48);
	assert_int_equal(fake_tally.log_lines, 3);
	assert_int_equal(fake_tally.contexts, 1);
}

TEST(a_replug_too_quick_to_see_and_a_bad_link_get_a_mode_set)
{
	for (int is_legacy = 0; is_legacy < 2; is_legacy++, kiosk_start_afresh()) {
		fake_cards[0].is_legacy = is_legacy;
		kiosk_open();
		fake_plug(0, 0, 64, 48, 60);
		assert_null(fake_screen(0, 0));
		fake_run(0);
		assert_shows(0, 0, 64, 48);
		fake_run(SECONDS(1));
		fake_break_link(0, 0);
		assert_null(fake_screen(0, 0));
		fake_run(0);
		assert_shows(0, 0, 64, 48);
	}
}

TEST(the_picture_follows_a_new_mode_and_its_layer_is_dropped)
{
	kiosk_open();
	workstation_lock(kiosk.workstation);
	workstation_edit_layer(kiosk.workstation, 0, 1)->pixels[0].a = 255;
	workstation_unlock(kiosk.workstation);
	fake_run(SECONDS(0.05));
	assert_false(kiosk_shows(0, 0, (struct sight){ .width = 64, 48 }));
	fake_plug(0, 0, 80, 100, 50);
	fake_run(SECONDS(0.05));
	assert_shows(0, 0, 80, 100);
	assert_true(kiosk.frame.width == 80 && kiosk.frame.height == 100);
}

TEST(a_picture_that_keeps_its_size_is_letterboxed_and_touched_where_it_shows)
{
	kiosk.options.keeps_size = true;
	kiosk_open();
	fake_plug(0, 0, 160, 96, 60);
	fake_run(SECONDS(0.05));
	assert_shows(0, 0, 160, 96, 0, 64, 48);
	assert_true(kiosk.frame.width == 64 && kiosk.frame.height == 48);
	fake_touch_down(0, (struct vec2){ (16 + 32) / 160.0, 0.75 });
	fake_run(0);
	assert_vec2(kiosk.actions.of[ACTION_GRAB].at, 16, 36);
}

TEST(a_display_that_lacks_the_chosen_mode_gets_its_own)
{
	kiosk.options.display.mode = "64x48@30";
	kiosk_open();
	fake_plug(0, 0, 40, 30, 60);
	fake_run(SECONDS(0.05));
	assert_shows(0, 0, 40, 30);
	assert_logged("there is no mode \"64x48@30\"");
}

TEST(a_lost_master_is_said_once_and_regained)
{
	kiosk_open();
	fake_set_other_master(0, true);
	kiosk.frames_left = 5;
	edit_and_run(100);
	assert_int_equal(fake_tally.log_lines, 2);
	assert_logged("another program controls the display");
	assert_int_equal(fake_tally.refused_calls, 1);
	fake_set_other_master(0, false);
	fake_run(SECONDS(1.2));
	assert_shows(0, 0, 64, 48);
}

TEST(faults_that_send_no_event_are_found_at_the_next_heartbeat)
{
	kiosk.options.monitor.interval_us = SECONDS(10);
	kiosk_open();
	fake_set_other_master(0, true);
	fake_set_other_master(0, false);
	fake_run(SECONDS(10.1));
	assert_shows(0, 0, 64, 48);
	fake_reset_gpu();
	fake_run(SECONDS(10.1));
	assert_shows(0, 0, 64, 48);
}

TEST(on_another_terminal_master_and_input_are_given_up)
{
	kiosk_open();
	kiosk.frames_left = 20;
	fake_key(KEY_LEFT, true);
	edit_and_run(0.03);
	fake_switch_terminal(2);
	fake_run(0);
	assert_int_equal(fake_console.active, 2);
	assert_false(fake_is_master(0));

	const struct fake_tally before = fake_tally;

	fake_key(KEY_ESC, true);
	fake_key(KEY_ESC, false);
	fake_run(SECONDS(100));
	assert_int_equal(fake_tally.wake_ups, before.wake_ups);
	fake_plug(0, 0, 40, 30, 60);
	edit_and_run(1);
	assert_int_equal(fake_tally.flips + fake_tally.refused_calls, before.flips);
	fake_switch_terminal(1);
	fake_run(SECONDS(1));
	assert_shows(0, 0, 40, 30);
	assert_int_equal(kiosk.actions.of[ACTION_ORBIT].count, 1);
}

TEST(a_switch_back_and_at_once_away_again_is_answered)
{
	kiosk_open();
	fake_switch_terminal(2);
	for (int i = 0; i < 20; i++) {
		fake_run(0);
		assert_int_equal(fake_console.active, 2);
		fake_switch_terminal(1);
		fake_switch_terminal(2);
	}
}

TEST(one_refused_flip_loses_no_frame)
{
	static const int errors[] = { EBUSY, EINVAL, ENOMEM, EIO };

	kiosk_open();
	for (size_t i = 0; i < ARRAY_LENGTH(errors); i++) {
		fake_cards[0].failing_flips = 1;
		fake_cards[0].flip_error = errors[i];
		edit_and_run(0.05);
		assert_int_equal(fake_cards[0].failing_flips, 0);
		assert_shows(0, 0, 64, 48);
		assert_non_null(strstr(kiosk.status, "with modifiers"));
	}
}

TEST(flips_that_are_always_refused_give_way_to_other_calls)
{
	kiosk_open();
	fake_cards[0].refuses_atomic_flips = true;
	edit_and_run(1);
	assert_shows(0, 0, 64, 48);
	assert_non_null(strstr(kiosk.status, "legacy KMS,"));
	fake_cards[0].refuses_flips = true;
	edit_and_run(1);
	assert_non_null(strstr(kiosk.status, "without flips"));

	long refused = fake_tally.refused_calls;

	edit_and_run(0.05);
	assert_shows(0, 0, 64, 48);
	assert_int_equal(fake_tally.refused_calls, refused);
}

TEST(a_flip_that_never_completes_is_given_up)
{
	kiosk_open();
	fake_cards[0].lost_flips = 1;
	edit_and_run(1);
	edit_and_run(2.1);
	assert_shows(0, 0, 64, 48);
	assert_logged("a frame never reached the screen");
}

TEST(after_a_gpu_reset_everything_is_built_again)
{
	kiosk_open();
	fake_reset_gpu();
	edit_and_run(0.05);
	assert_shows(0, 0, 64, 48);
	assert_int_equal(fake_tally.contexts, 2);
	assert_logged("the GPU was reset");
}

TEST(a_card_is_found_again_under_other_numbers)
{
	for (int is_software = 0; is_software < 2; is_software++, kiosk_start_afresh()) {
		fake_cards[0].is_software = is_software;
		fake_add_card(1, 1);
		fake_plug(1, 0, 40, 30, 60);
		kiosk.options.device = "/dev/dri/card0";
		kiosk.options.display.connector = "HDMI-A-1";
		kiosk_open();
		edit_and_run(0.001);
		fake_remove_card(0);
		edit_and_run(60);
		assert_int_equal(fake_tally.log_lines, 2);
		fake_add_card(0, 2);
		fake_run(SECONDS(0.05));
		assert_shows(0, 0, 64, 48);
		assert_logged("/dev/dri/card2, HDMI-A-3");
		assert_null(fake_screen(1, 0));
	}
}

TEST(a_display_that_keeps_failing_costs_few_wake_ups_and_lines)
{
	kiosk_open();
	fake_cards[0].mode_set_error = EIO;
	fake_break_link(0, 0);
	kiosk.frames_left = 3;
	edit_and_run(100);

	const struct fake_tally before = fake_tally;

	fake_run(SECONDS(3600));
	assert_in_range(fake_tally.wake_ups - before.wake_ups, 1, 120);
	assert_int_equal(fake_tally.held, before.held);
	assert_int_equal(fake_tally.log_lines, 2);
	fake_cards[0].mode_set_error = 0;
	fake_run(SECONDS(31));
	assert_shows(0, 0, 64, 48);
}

TEST(a_flapping_cable_does_not_fill_the_log)
{
	kiosk_open();
	for (int second = 0; second < 600; second += 2) {
		fake_unplug(0, 0);
		fake_run(SECONDS(1));
		fake_plug(0, 0, 64, 48, 60);
		fake_run(SECONDS(1));
	}
	assert_in_range(fake_tally.log_lines, 30, 41);
	assert_shows(0, 0, 64, 48);
}

static void *open_phigs(void *context)
{
	Ppoint corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

	popen_phigs(NULL, PDEF_MEM_SIZE);
	popen_ws(1, NULL, phigs_ws_type_x_tool);
	popen_struct(1);
	pset_int_style(PSTYLE_SOLID);
	pset_int_colr_ind(2);
	pfill_area(&(Ppoint_list){ 4, corners });
	pclose_struct();
	ppost_struct(1, 1, 0);
	return context;
}

/* The unit square is red, and fills the picture's height from its left. */
static void assert_square(int left, int side)
{
	const struct image *screen = fake_screen(0, 0);

	assert_non_null(screen);
	for (int x = 0; x < screen->width; x++) {
		if (abs(x - left - side) > 1)
			assert_int_equal(screen->pixels[screen->height / 2 * screen->width + x].r,
					 x >= left && x < left + side ? 255 : 0);
	}
}

static void *update_thrice(void *done)
{
	for (int i = 0; i < 3; i++) {
		predraw_all_structs(1, PFLAG_ALWAYS);
		++*(atomic_int *)done;
	}
	return NULL;
}

/* While time stands still, one at most gets through. A slow machine can only make that fewer. */
static void assert_updates_are_paced(void)
{
	atomic_int done = 0;
	pthread_t program;

	pthread_create(&program, NULL, update_thrice, &done);
	for (int i = 0; i < 20; i++) {
		usleep(1000);
		fake_run(0);
	}

	int early = done;

	fake_release();
	pthread_join(program, NULL);
	fake_run(0);
	assert_in_range(early, 0, 1);
}

TEST(a_phigs_program_waits_recovers_and_keeps_its_size)
{
	pthread_t program;

	unsetenv("VITRINE_OUTPUT");
	unsetenv("VITRINE_SIZE");
	fake_unplug(0, 0);
	pthread_create(&program, NULL, open_phigs, NULL);
	fake_run(SECONDS(5));
	assert_logged("waiting: no display");
	fake_plug(0, 0, 64, 48, 60);
	fake_release();
	pthread_join(program, NULL);
	fake_run(SECONDS(0.1));
	assert_square(0, 48);

	fake_remove_card(0);
	fake_run(0);
	assert_updates_are_paced();

	fake_add_card(0, 1);
	fake_plug(0, 0, 160, 96, 60);
	fake_run(SECONDS(0.1));
	assert_square(16, 96);
	fake_release();
	pclose_ws(1);
	pclose_phigs();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(a_replugged_display_gets_a_mode_and_the_latest_picture),
		KIOSK_TEST(a_replug_too_quick_to_see_and_a_bad_link_get_a_mode_set),
		KIOSK_TEST(the_picture_follows_a_new_mode_and_its_layer_is_dropped),
		KIOSK_TEST(a_picture_that_keeps_its_size_is_letterboxed_and_touched_where_it_shows),
		KIOSK_TEST(a_display_that_lacks_the_chosen_mode_gets_its_own),
		KIOSK_TEST(a_lost_master_is_said_once_and_regained),
		KIOSK_TEST(faults_that_send_no_event_are_found_at_the_next_heartbeat),
		KIOSK_TEST(on_another_terminal_master_and_input_are_given_up),
		KIOSK_TEST(a_switch_back_and_at_once_away_again_is_answered),
		KIOSK_TEST(one_refused_flip_loses_no_frame),
		KIOSK_TEST(flips_that_are_always_refused_give_way_to_other_calls),
		KIOSK_TEST(a_flip_that_never_completes_is_given_up),
		KIOSK_TEST(after_a_gpu_reset_everything_is_built_again),
		KIOSK_TEST(a_card_is_found_again_under_other_numbers),
		KIOSK_TEST(a_display_that_keeps_failing_costs_few_wake_ups_and_lines),
		KIOSK_TEST(a_flapping_cable_does_not_fill_the_log),
		KIOSK_TEST(a_phigs_program_waits_recovers_and_keeps_its_size),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
