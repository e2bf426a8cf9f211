#include <string.h>

#include "overlay/breaks.h"
#include "overlay/lettering.h"
#include "support/test.h"

#define SIZE 20

static struct lettering set_in(const char *text, int max_width, int max_height)
{
	struct lettering_style style = { SIZE, "DejaVu Sans", .max_width = max_width,
					 .max_height = max_height };
	struct lettering lettering;
	struct error error;

	if (!lettering_init(&lettering, text, &style, &error))
		fail_msg("%s", error.message);
	return lettering;
}

static struct lettering set(const char *text)
{
	return set_in(text, 0, 0);
}

/* These three finish what they are given. */
static bool look_alike(struct lettering a, struct lettering b)
{
	bool same = a.width == b.width && a.height == b.height &&
		    memcmp(a.coverage, b.coverage, (size_t)a.width * (size_t)a.height) == 0;

	lettering_finish(&a);
	lettering_finish(&b);
	return same;
}

static int width_of(struct lettering lettering)
{
	int width = lettering.width;

	lettering_finish(&lettering);
	return width;
}

static int lines_in(struct lettering lettering)
{
	struct lettering one = set("x");
	int lines = lettering.height / one.height;

	lettering_finish(&one);
	lettering_finish(&lettering);
	return lines;
}

static int ink_between(const struct lettering *lettering, int left, int right, int top, int bottom)
{
	int sum = 0;

	for (int y = top; y < bottom; y++) {
		for (int x = left; x < right; x++)
			sum += lettering->coverage[y * lettering->width + x];
	}
	return sum;
}

/* These two force left-to-right order on what is between them. */
#define IN_THIS_ORDER(text) "\u202d" text "\u202c"
#define ALEF "\u05d0"
#define BET "\u05d1"

TEST(hebrew_runs_from_right_to_left_round_a_number_that_does_not)
{
	assert_true(look_alike(set(ALEF BET), set(IN_THIS_ORDER(BET ALEF))));
	assert_false(look_alike(set(ALEF BET), set(IN_THIS_ORDER(ALEF BET))));
	assert_true(look_alike(set(ALEF " 12 " BET), set(IN_THIS_ORDER(BET " 12 " ALEF))));
}

TEST(a_right_to_left_paragraph_keeps_to_the_right)
{
	struct lettering text = set("a long first line\n" ALEF);

	assert_int_equal(ink_between(&text, 0, text.width / 2, text.height / 2, text.height), 0);
	assert_true(ink_between(&text, text.width - SIZE, text.width, text.height / 2,
				text.height) > 0);
	lettering_finish(&text);
}

TEST(arabic_letters_take_their_joined_forms)
{
	/* Three times beh, and its initial, medial and final presentation forms. */
	assert_true(look_alike(set("\u0628\u0628\u0628"), set("\ufe91\ufe92\ufe90")));
}

TEST(what_the_font_lacks_comes_from_another)
{
	/* Missing glyphs would be equal boxes. An ideograph is one em wide. */
	assert_false(look_alike(set("山"), set("水")));
	assert_int_equal(width_of(set("山水")), 2 * SIZE);
}

TEST(lines_wrap_between_words_and_split_only_a_word_that_is_too_long)
{
	int room = width_of(set("bronze age ax"));

	assert_true(look_alike(set_in("bronze age axehead", room, 0), set("bronze age\naxehead")));
	assert_true(look_alike(set_in("mmmmm", width_of(set("mmm")) + 1, 0), set("mmm\nmm")));
	assert_true(look_alike(set_in("山水山。水", 3 * SIZE, 0), set("山水\n山。水")));
	assert_false(may_break_between('-', '5'));
	assert_false(may_break_between(0xa0, 'a'));
}

TEST(text_that_needs_more_room_ends_in_an_ellipsis)
{
	struct lettering cut = set_in("one\ntwo\nthree", 200, 3 * SIZE + 5);

	assert_true(cut.is_cut);
	assert_true(look_alike(cut, set("one\ntwo…")));
}

TEST(text_is_drawn_as_text_whatever_it_holds)
{
	assert_true(look_alike(set("\xef\xbb\xbf"
				   "a\r\nb\rc\n"),
			       set("a\nb\nc")));
	assert_true(look_alike(set("a\033[1m\tb"), set("a [1m b")));
	assert_true(look_alike(set("caf\xe9 \xc3"), set("caf\ufffd \ufffd")));
	assert_true(width_of(set("<b>%s&amp;</b>")) > 7 * SIZE);
	assert_int_equal(width_of(set(" \n ")), 0);
}

TEST(endless_text_is_cut)
{
	static char text[4 * LETTERING_MAX_TEXT];

	memset(text, 'i', sizeof(text) - 1);
	assert_int_equal(lines_in(set_in(text, 100, 10 * SIZE)), 6);
	assert_int_equal(lines_in(set_in("abc", 1, 0)), 3);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(hebrew_runs_from_right_to_left_round_a_number_that_does_not),
		cmocka_unit_test(a_right_to_left_paragraph_keeps_to_the_right),
		cmocka_unit_test(arabic_letters_take_their_joined_forms),
		cmocka_unit_test(what_the_font_lacks_comes_from_another),
		cmocka_unit_test(lines_wrap_between_words_and_split_only_a_word_that_is_too_long),
		cmocka_unit_test(text_that_needs_more_room_ends_in_an_ellipsis),
		cmocka_unit_test(text_is_drawn_as_text_whatever_it_holds),
		cmocka_unit_test(endless_text_is_cut),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
