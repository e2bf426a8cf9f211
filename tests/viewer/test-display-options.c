#include <stdio.h>
#include <string.h>

#include "support/test.h"
#include "viewer/options/display-options.h"

static struct error error;

static bool parse(const char *word, struct workstation_options *result)
{
	char copy[64];
	struct options options;

	snprintf(copy, sizeof(copy), "%s", word);
	if (!options_parse((char *[]){ copy, NULL }, &options, &error))
		return false;
	*result = options_for_display(&options);
	return true;
}

TEST(a_night_is_two_times_of_day)
{
	static const char *const wrong[] = { "",	   "22-7",	  "22:00",
					     "22:00-7:3",  "22:60-7:00",  "24:01-07:00",
					     "7:00-07:00", "0:00-24:00",  "1:00-2:00x",
					     "-1:00-2:00", "122:00-07:00" };
	struct workstation_options result = { 0 };

	assert_true(parse("--sleep-between=22:15-7:30", &result));
	assert_true(result.seat.night.begin == 22 * 60 + 15 &&
		    result.seat.night.end == 7 * 60 + 30);
	assert_true(parse("--sleep-between=09:08-24:00", &result));
	assert_true(result.seat.night.begin == 9 * 60 + 8 && result.seat.night.end == 0);
	for (size_t i = 0; i < ARRAY_LENGTH(wrong); i++) {
		char word[64];

		snprintf(word, sizeof(word), "--sleep-between=%s", wrong[i]);
		assert_false(parse(word, &result));
		assert_non_null(strstr(error.message, "--sleep-between"));
	}
}

TEST(a_kiosk_waits_for_everything_and_a_fallback_for_nothing)
{
	struct workstation_options result = { 0 };

	assert_true(parse("--rotate=270", &result));
	assert_true(result.display.turns == 3 && !result.seat.locked);
	assert_int_equal(result.display.patience, PATIENCE_DISPLAY);
	assert_true(parse("--locked", &result) && result.seat.locked);
	assert_int_equal(result.display.patience, PATIENCE_ENDLESS);
	assert_true(parse("--no-wait", &result));
	assert_int_equal(result.display.patience, PATIENCE_NONE);
	assert_true(parse("--fallback=a.png", &result));
	assert_int_equal(result.display.patience, PATIENCE_NONE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_night_is_two_times_of_day),
		cmocka_unit_test(a_kiosk_waits_for_everything_and_a_fallback_for_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
