/* What `vitrine probe` finds on the fake machine. */
#include <errno.h>

#include "fake/kiosk.h"
#include "viewer/survey.h"

static char report[8192];

static void probe(void)
{
	cJSON *survey = survey_machine();

	assert_true(cJSON_PrintPreallocated(survey, report, sizeof(report), false));
	cJSON_Delete(survey);
}

static void assert_reported(const char *text)
{
	if (!strstr(report, text))
		fail_msg("no %s in %s", text, report);
}

TEST(a_free_card_is_listed_with_its_modes_and_left_as_it_was)
{
	fake_cards[0].monitors[0].is_probed = false;
	probe();
	assert_reported("\"atomic\":true,\"held\":false");
	assert_reported("{\"name\":\"HDMI-A-1\",\"connected\":true,\"modes\":[\"64x48@60");
	assert_reported("{\"name\":\"DP-1\",\"connected\":false,\"modes\":[]}");
	assert_reported("\"displays\":1");
	assert_null(strstr(report, "holds the display"));
	assert_int_equal(fake_tally.mode_sets, 0);
}

TEST(another_master_is_reported)
{
	fake_set_other_master(0, true);
	probe();
	assert_reported("\"held\":true");
	assert_reported("holds the display");
}

TEST(each_cause_of_a_black_screen_has_its_own_remedy)
{
	fake_cards[0].has_no_driver = true;
	probe();
	assert_reported("libgl1-mesa-dri");
	assert_reported("\"displays\":0");
	fake_cards[0].has_no_driver = false;
	fake_unplug(0, 0);
	probe();
	assert_reported("no display is connected\",\"remedy\":\"check the cable");
	fake_cards[0].open_error = EACCES;
	probe();
	assert_reported("\\\"video\\\" group");
	assert_null(strstr(report, "there is no card"));
	fake_remove_card(0);
	probe();
	assert_reported("there is no card");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(a_free_card_is_listed_with_its_modes_and_left_as_it_was),
		KIOSK_TEST(another_master_is_reported),
		KIOSK_TEST(each_cause_of_a_black_screen_has_its_own_remedy),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
