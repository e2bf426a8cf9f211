/* Finding a display, on cards of every kind. */
#include <errno.h>
#include <linux/kd.h>

#include "fake/kiosk.h"

TEST(the_start_is_logged_in_one_line)
{
	kiosk_open();
	assert_shows(0, 0, 64, 48);
	assert_string_equal(
		fake_tally.log,
		"/dev/dri/card0, HDMI-A-1, 64x48@60, atomic KMS with modifiers, Fake GPU\n");
	assert_string_equal(workstation_status(kiosk.workstation), kiosk.status);
	assert_logged(kiosk.status);
}

TEST(a_first_card_with_no_screen_is_passed_over_and_left_free)
{
	fake_unplug(0, 0);
	fake_add_card(1, 1);
	fake_plug(1, 1, 40, 30, 60);
	kiosk_open();
	assert_shows(1, 1, 40, 30);
	assert_false(fake_is_master(0));
}

TEST(a_gpu_and_a_display_controller_may_be_separate_cards)
{
	fake_cards[0].has_no_displays = true;
	fake_add_card(1, 1);
	fake_plug(1, 0, 40, 30, 60);
	kiosk_open();
	assert_shows(1, 0, 40, 30);
	assert_logged("/dev/dri/card1, HDMI-A-2");
}

TEST(a_gpu_whose_driver_comes_late_takes_over_from_software)
{
	fake_cards[0].is_software = true;
	kiosk_open();
	fake_plug(0, 0, 40, 30, 60);
	fake_run(SECONDS(0.1));
	assert_int_equal(fake_tally.contexts, 1);
	fake_cards[0].is_software = false;
	fake_cards[1].has_no_displays = true;
	fake_add_card(1, 1);
	fake_run(SECONDS(0.1));
	assert_shows(0, 0, 40, 30);
	assert_logged("Fake GPU");
}

TEST(with_no_display_it_waits_says_so_once_and_draws_when_one_comes)
{
	fake_unplug(0, 0);
	kiosk_open();
	fake_run(SECONDS(600));
	assert_int_equal(fake_tally.log_lines, 1);
	assert_logged("waiting: no display is connected to /dev/dri/card0");
	assert_in_range(fake_tally.wake_ups, 1, 40);
	assert_int_equal(fake_console.mode, KD_TEXT);
	fake_plug(0, 0, 64, 48, 60);
	fake_run(SECONDS(0.05));
	assert_shows(0, 0, 64, 48);
}

TEST(a_boot_splash_is_waited_out_and_what_it_left_is_cleared)
{
	fake_set_other_master(0, true);
	kiosk_open();
	fake_run(SECONDS(60));
	assert_int_equal(fake_tally.log_lines, 1);
	assert_logged("/dev/dri/card0: another program controls the display");
	assert_in_range(fake_tally.wake_ups, 1, 70);
	assert_int_equal(fake_tally.refused_calls + fake_tally.contexts, 0);
	assert_int_equal(fake_console.keyboard_mode, K_UNICODE);
	fake_set_other_master(0, false);
	fake_run(SECONDS(1.1));
	assert_shows(0, 0, 64, 48);
}

TEST(without_patience_a_missing_or_busy_display_is_an_error)
{
	kiosk.options.display.patience = PATIENCE_NONE;
	fake_unplug(0, 0);
	assert_refused("no display is connected", "/dev/dri/card0");
	kiosk_start_afresh();
	setenv("VITRINE_NO_WAIT", "1", true);
	fake_set_other_master(0, true);
	assert_refused("another program", "/dev/dri/card0");
}

static void hide_card(bool hidden)
{
	if (hidden)
		fake_remove_card(0);
	else
		fake_add_card(0, 0);
}

static void hide_driver(bool hidden)
{
	fake_cards[0].has_no_driver = hidden;
}

static void forbid_card(bool forbidden)
{
	fake_cards[0].open_error = forbidden ? EACCES : 0;
}

static void refuse_modes(bool refused)
{
	fake_cards[0].mode_set_error = refused ? ERANGE : 0;
}

static const struct {
	void (*set)(bool);
	const char *cause, *remedy;
} faults[] = {
	{ hide_card, "no card", "driver" },
	{ hide_driver, "GBM has no driver", "libgl1-mesa-dri" },
	{ forbid_card, "cannot open /dev/dri/card0", "\"video\" group" },
	{ refuse_modes, "cannot set the mode 64x48@60 on HDMI-A-1", "--mode" },
};

TEST(a_fault_of_the_machine_names_the_failing_step)
{
	for (size_t i = 0; i < ARRAY_LENGTH(faults); i++, kiosk_start_afresh()) {
		faults[i].set(true);
		assert_refused(faults[i].cause, faults[i].remedy);
	}
}

TEST(with_endless_patience_those_are_waited_out_too)
{
	for (size_t i = 0; i < ARRAY_LENGTH(faults); i++, kiosk_start_afresh()) {
		kiosk.options.display.patience = PATIENCE_ENDLESS;
		faults[i].set(true);
		kiosk_open();
		fake_run(SECONDS(100));
		assert_int_equal(fake_tally.log_lines, 1);
		assert_logged(faults[i].cause);
		faults[i].set(false);
		fake_run(SECONDS(31));
		assert_shows(0, 0, 64, 48);
	}
}

TEST(whichever_way_modifiers_fail_the_other_is_taken)
{
	for (enum fake_modifiers way = MODIFIERS_WORK; way <= MODIFIERS_REFUSED_BY_MODE_SET;
	     way++, kiosk_start_afresh()) {
		fake_cards[0].modifiers = way;
		kiosk_open();
		assert_shows(0, 0, 64, 48);
		assert_logged(way <= MODIFIERS_REQUIRED ? "atomic KMS with modifiers,"
							: "atomic KMS,");
	}
}

TEST(a_legacy_card_and_a_software_renderer_show_the_same)
{
	for (int kind = 1; kind < 4; kind++, kiosk_start_afresh()) {
		fake_cards[0].is_legacy = kind & 1;
		fake_cards[0].is_software = kind & 2;
		fake_plug(0, 0, 62, 70, 60);
		kiosk_open();
		assert_shows(0, 0, 62, 70);
		kiosk_edit();
		fake_run(SECONDS(0.05));
		assert_shows(0, 0, 62, 70);
		assert_logged(kind & 1 ? "legacy KMS" : "atomic KMS");
	}
}

static struct rgba8 first_pixel;

static void note_first_pixel(struct frame *frame)
{
	(void)frame;
	first_pixel = fake_screen(0, 0)->pixels[0];
	fake_before_draw = NULL;
}

TEST(the_screen_is_black_until_the_first_picture)
{
	for (int is_software = 0; is_software < 2; is_software++, kiosk_start_afresh()) {
		fake_cards[0].is_software = is_software;
		first_pixel = (struct rgba8){ 0 };
		fake_before_draw = note_first_pixel;
		kiosk_open();
		assert_memory_equal(&first_pixel, (&(struct rgba8){ 0, 0, 0, 255 }),
				    sizeof(first_pixel));
	}
}

TEST(the_order_of_egl_configurations_does_not_matter)
{
	for (int first = 1; first < 50; first += 8, kiosk_start_afresh()) {
		fake_cards[0].first_config = first;
		kiosk_open();
		assert_shows(0, 0, 64, 48);
	}
}

TEST(a_listed_rate_is_set_and_paces_the_frames)
{
	kiosk.options.display.mode = "64x48@30";
	kiosk_open();

	long before = fake_tally.flips;

	kiosk.frames_left = 1000;
	kiosk_edit();
	fake_run(SECONDS(2));
	assert_in_range(fake_tally.flips - before, 60, 61);
}

TEST(wrong_choices_list_the_real_ones)
{
	kiosk.options.display.mode = "64x48@50";
	assert_refused("\"64x48@50\"", "choose from 64x48@60, 64x48@30, 16x12@60");
	kiosk_start_afresh();
	kiosk.options.display.connector = "VGA-1";
	assert_refused("\"VGA-1\"", "choose from HDMI-A-1");
	kiosk_start_afresh();
	kiosk.options.device = "/dev/dri/card7";
	assert_refused("card7", "choose from /dev/dri/card0");
}

TEST(a_named_connector_is_waited_for_and_used_alone)
{
	kiosk.options.display.connector = "dp-1";
	kiosk_open();
	assert_logged("waiting: there is no display on a connector \"dp-1\"");
	fake_plug(0, 1, 40, 30, 60);
	fake_run(SECONDS(0.05));
	assert_shows(0, 1, 40, 30);
	assert_null(fake_screen(0, 0));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(the_start_is_logged_in_one_line),
		KIOSK_TEST(a_first_card_with_no_screen_is_passed_over_and_left_free),
		KIOSK_TEST(a_gpu_and_a_display_controller_may_be_separate_cards),
		KIOSK_TEST(a_gpu_whose_driver_comes_late_takes_over_from_software),
		KIOSK_TEST(with_no_display_it_waits_says_so_once_and_draws_when_one_comes),
		KIOSK_TEST(a_boot_splash_is_waited_out_and_what_it_left_is_cleared),
		KIOSK_TEST(without_patience_a_missing_or_busy_display_is_an_error),
		KIOSK_TEST(a_fault_of_the_machine_names_the_failing_step),
		KIOSK_TEST(with_endless_patience_those_are_waited_out_too),
		KIOSK_TEST(whichever_way_modifiers_fail_the_other_is_taken),
		KIOSK_TEST(a_legacy_card_and_a_software_renderer_show_the_same),
		KIOSK_TEST(the_screen_is_black_until_the_first_picture),
		KIOSK_TEST(the_order_of_egl_configurations_does_not_matter),
		KIOSK_TEST(a_listed_rate_is_set_and_paces_the_frames),
		KIOSK_TEST(wrong_choices_list_the_real_ones),
		KIOSK_TEST(a_named_connector_is_waited_for_and_used_alone),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
