/* Keys, fingers, the console, sleep and idleness. */
#include <linux/input-event-codes.h>
#include <linux/kd.h>
#include <poll.h>

#include "fake/kiosk.h"

/* Central Europe's. In 2025 its clocks went on at 01:00 UTC on 30 March, and back on 26 October. */
#define ZONE "CET-1CEST,M3.5.0,M10.5.0/3"
#define HOURS(count) SECONDS((count)*3600)

static void type(uint32_t first, uint32_t second, uint32_t third)
{
	const uint32_t codes[] = { first, second, third };

	for (int i = 0; i < 6; i++) {
		if (codes[i % 3])
			fake_key(codes[i % 3], i < 3);
	}
	fake_run(SECONDS(0.1));
}

static bool has_stopped(void)
{
	struct pollfd stopped = { workstation_stopped_fd(kiosk.workstation), .events = POLLIN };

	return poll(&stopped, 1, kiosk.actions.of[ACTION_QUIT].count ? -1 : 0) == 1;
}

static void drag(void)
{
	fake_touch_down(0, (struct vec2){ 0.2, 0.5 });
	fake_run(SECONDS(0.05));
	fake_touch_move(0, (struct vec2){ 0.6, 0.5 });
	fake_run(SECONDS(0.05));
}

TEST(by_hand_a_chord_switches_terminals_and_escape_quits)
{
	kiosk_open();
	assert_true(fake_console.mode == KD_GRAPHICS && fake_console.keyboard_mode == K_OFF);
	assert_false(fake_console.is_keyboard_grabbed);
	type(KEY_LEFTALT, KEY_F3, 0);
	assert_int_equal(fake_console.active, 1);
	type(KEY_LEFTCTRL, KEY_LEFTALT, KEY_F11);
	assert_int_equal(fake_console.active, 11);
	fake_switch_terminal(1);
	fake_run(SECONDS(0.1));
	assert_shows(0, 0, 64, 48);
	type(KEY_ESC, 0, 0);
	assert_true(has_stopped());
}

TEST(locked_no_key_quits_or_switches_but_root_can_switch)
{
	kiosk.options.seat.locked = true;
	kiosk_open();
	assert_true(fake_console.is_keyboard_grabbed && fake_console.keyboard_mode == K_OFF);
	for (uint32_t code = KEY_ESC; code <= KEY_COMPOSE; code++) {
		type(code, 0, 0);
		type(KEY_LEFTCTRL, KEY_RIGHTALT, code);
		assert_false(has_stopped());
		assert_int_equal(fake_console.active, 1);
	}
	assert_true(kiosk.actions.of[ACTION_ORBIT].count > 0);
	fake_switch_terminal(2);
	fake_run(0);
	assert_true(fake_console.active == 2 && !fake_console.is_keyboard_grabbed);
	fake_switch_terminal(1);
	fake_run(SECONDS(0.1));
	assert_true(fake_console.is_keyboard_grabbed);
	assert_shows(0, 0, 64, 48);
}

TEST(a_console_that_cannot_be_muted_hears_no_keys_either)
{
	fake_console.is_forbidden = true;
	kiosk_open();
	assert_shows(0, 0, 64, 48);
	assert_true(fake_console.is_keyboard_grabbed);
	type(KEY_ESC, 0, 0);
	assert_true(has_stopped());
	assert_false(fake_console.is_keyboard_grabbed);
}

TEST(a_panel_pulled_out_in_mid_drag_neither_flings_nor_sticks)
{
	kiosk_open();
	drag();
	fake_replug_panel(NULL);
	fake_run(SECONDS(0.01));
	assert_int_equal(kiosk.actions.of[ACTION_RELEASE].count, 1);
	assert_vec2(kiosk.actions.of[ACTION_RELEASE].delta, 0, 0);
	drag();
	assert_vec2(kiosk.actions.of[ACTION_ORBIT].delta, 2 * 0.4 * 64, 0);
	assert_shows(0, 0, 64, 48);
}

TEST(a_new_mode_in_mid_drag_does_not_make_the_model_leap)
{
	kiosk_open();
	drag();
	fake_plug(0, 0, 128, 96, 60);
	fake_run(SECONDS(0.05));
	fake_touch_move(0, (struct vec2){ 0.61, 0.5 });
	fake_run(SECONDS(0.05));
	assert_vec2(kiosk.actions.of[ACTION_ORBIT].delta, 0.4 * 64, 0);
}

TEST(a_knob_that_is_no_wheel_is_logged_as_unused)
{
	fake_has_knob = true;
	kiosk_open();
	assert_logged("\"/dev/input/knob\" is not used");
	assert_int_equal(fake_tally.log_lines, 2);
}

TEST(an_idle_minute_has_no_flips_and_wakes_only_for_the_watchdog)
{
	for (long beats = 0; beats <= 4; beats += 4, kiosk_start_afresh()) {
		kiosk.options.monitor.interval_us = beats ? SECONDS(15) : 0;
		kiosk.options.seat =
			(struct seat_options){ .sleep_after_s = 600, .night = { 600, 660 } };
		kiosk_open();

		const struct fake_tally before = fake_tally;

		kiosk.beats = 0;
		fake_run(SECONDS(60));
		assert_int_equal(fake_tally.flips + fake_tally.mode_sets,
				 before.flips + before.mode_sets);
		assert_int_equal(fake_tally.wake_ups - before.wake_ups, beats);
		assert_int_equal(kiosk.beats, beats);
	}
}

TEST(the_watchdog_is_fed_while_there_is_no_display)
{
	kiosk.options.monitor.interval_us = SECONDS(15);
	fake_unplug(0, 0);
	kiosk_open();
	fake_run(SECONDS(60));
	assert_int_equal(kiosk.beats, 5);
}

/* With a flip under way that is the one after it, and otherwise the very next. */
TEST(input_is_on_screen_by_the_next_flip_that_can_carry_it)
{
	const uint64_t refresh_us = 1000000 / 60;

	kiosk_open();
	for (uint64_t offset_us = 500; offset_us < 2 * refresh_us; offset_us += 1000) {
		for (uint64_t lead_us = 500; lead_us < refresh_us; lead_us += 5000) {
			fake_run(fake_next_vblank_us(0, 0) + 2 * refresh_us - lead_us -
				 fake_now_us());
			kiosk_edit();
			fake_run(offset_us);
			fake_key(KEY_LEFT, true);
			fake_key(KEY_LEFT, false);
			fake_run(fake_next_vblank_us(0, 0) - fake_now_us() +
				 (offset_us < lead_us ? refresh_us : 0));
			assert_shows(0, 0, 64, 48);
		}
	}
	assert_int_equal(kiosk.actions.of[ACTION_ORBIT].count, 33 * 4);
}

TEST(an_idle_display_sleeps_and_the_touch_that_wakes_it_does_nothing)
{
	kiosk.options.seat.sleep_after_s = 60;
	kiosk_open();
	fake_run(SECONDS(50));
	type(KEY_X, 0, 0);
	kiosk.frames_left = 3;
	kiosk_edit();
	fake_run(SECONDS(59));
	assert_shows(0, 0, 64, 48);
	fake_run(SECONDS(1));
	assert_null(fake_screen(0, 0));

	/* As a monitor does when it goes into standby. */
	fake_plug(0, 0, 64, 48, 60);
	kiosk_edit();
	fake_run(SECONDS(1));

	long wake_ups = fake_tally.wake_ups;

	fake_run(HOURS(5));
	assert_null(fake_screen(0, 0));
	assert_int_equal(fake_tally.wake_ups, wake_ups);
	drag();
	assert_shows(0, 0, 64, 48);
	fake_touch_down(1, (struct vec2){ 0.1, 0.1 });
	fake_touch_up(0);
	fake_touch_move(1, (struct vec2){ 0.9, 0.9 });
	fake_touch_up(1);
	fake_run(SECONDS(0.1));
	assert_memory_equal(&kiosk.actions, &(struct actions){ 0 }, sizeof(kiosk.actions));
	drag();
	assert_int_equal(kiosk.actions.of[ACTION_ORBIT].count, 1);
}

TEST(escape_only_wakes_a_sleeping_display)
{
	kiosk.options.seat.sleep_after_s = 1;
	kiosk_open();
	fake_run(SECONDS(2));
	type(KEY_ESC, 0, 0);
	assert_false(has_stopped());
	assert_shows(0, 0, 64, 48);
}

static void set_utc(int month, int day, int hour)
{
	struct tm date = { .tm_year = 125, .tm_mon = month - 1, .tm_mday = day, .tm_hour = hour };

	setenv("TZ", ZONE, true);
	fake_set_wall_clock(timegm(&date));
}

/* It stays as it is for that long, to within a second, and then changes. */
static void assert_lasts(bool is_on, double hours)
{
	uint64_t end_us = fake_now_us() / HOURS(0.25) * HOURS(0.25) + HOURS(hours);

	fake_run(SECONDS(1));
	assert_int_equal(fake_screen(0, 0) != NULL, is_on);
	fake_run(end_us - SECONDS(1) - fake_now_us());
	assert_int_equal(fake_screen(0, 0) != NULL, is_on);
	fake_run(SECONDS(2));
	assert_int_equal(fake_screen(0, 0) != NULL, !is_on);
}

static void open_at(int month, int day, int hour, struct night night)
{
	fake_set_uptime(HOURS(1));
	set_utc(month, day, hour);
	kiosk.options.seat.night = night;
	kiosk_open();
}

TEST(nights_keep_to_the_wall_clock_across_daylight_saving)
{
	const struct night night = { 22 * 60, 7 * 60 + 30 };

	open_at(3, 29, 20, night);
	assert_lasts(true, 1);
	assert_lasts(false, 8.5);
	assert_lasts(true, 14.5);
	kiosk_start_afresh();
	open_at(10, 25, 20, night);
	assert_lasts(false, 10.5);
	assert_shows(0, 0, 64, 48);
	kiosk_start_afresh();
	/* That night there is no 02:30. */
	open_at(3, 29, 23, (struct night){ 60, 2 * 60 + 30 });
	assert_lasts(true, 1);
	assert_lasts(false, 1);
}

TEST(setting_the_clock_is_followed_at_once_and_a_touch_wakes_the_night_for_a_while)
{
	open_at(1, 10, 11, (struct night){ 22 * 60, 7 * 60 });
	set_utc(1, 9, 23);
	fake_run(SECONDS(1));
	assert_null(fake_screen(0, 0));
	type(KEY_X, 0, 0);
	fake_run(SECONDS(299));
	assert_shows(0, 0, 64, 48);
	fake_run(SECONDS(2));
	assert_null(fake_screen(0, 0));
	set_utc(1, 9, 11);
	fake_run(SECONDS(1));
	assert_shows(0, 0, 64, 48);
}

TEST(the_morning_wakes_a_display_for_one_idle_time)
{
	kiosk.options.seat.sleep_after_s = 1800;
	open_at(1, 10, 4, (struct night){ 22 * 60, 7 * 60 });
	assert_lasts(false, 2);
	assert_lasts(true, 0.5);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(by_hand_a_chord_switches_terminals_and_escape_quits),
		KIOSK_TEST(locked_no_key_quits_or_switches_but_root_can_switch),
		KIOSK_TEST(a_console_that_cannot_be_muted_hears_no_keys_either),
		KIOSK_TEST(a_panel_pulled_out_in_mid_drag_neither_flings_nor_sticks),
		KIOSK_TEST(a_new_mode_in_mid_drag_does_not_make_the_model_leap),
		KIOSK_TEST(a_knob_that_is_no_wheel_is_logged_as_unused),
		KIOSK_TEST(an_idle_minute_has_no_flips_and_wakes_only_for_the_watchdog),
		KIOSK_TEST(the_watchdog_is_fed_while_there_is_no_display),
		KIOSK_TEST(input_is_on_screen_by_the_next_flip_that_can_carry_it),
		KIOSK_TEST(an_idle_display_sleeps_and_the_touch_that_wakes_it_does_nothing),
		KIOSK_TEST(escape_only_wakes_a_sleeping_display),
		KIOSK_TEST(nights_keep_to_the_wall_clock_across_daylight_saving),
		KIOSK_TEST(
			setting_the_clock_is_followed_at_once_and_a_touch_wakes_the_night_for_a_while),
		KIOSK_TEST(the_morning_wakes_a_display_for_one_idle_time),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
