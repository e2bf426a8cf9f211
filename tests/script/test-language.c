/* The grammar, its errors and its limits. */
#include <stdio.h>

#include "script/reference.h"
#include "script/scanner.h"
#include "support/imported.h"
#include "support/scripted.h"
#include "support/test.h"

#define BALL "sphere_modeller new: round; actor new: ball modeller=round;\n"

static void assert_holds(const char *text, const char *part)
{
	if (!strstr(text, part))
		fail_msg("\"%s\" lacks \"%s\"", text, part);
}

TEST(messages_run_from_left_to_right)
{
	run_script("scalar new: x = 1 + 2 * 4;");
	assert_says("x?;", "ok 12");
	assert_says("x - 2 / -4 ?;", "ok -2.5");
	assert_says("x = .2 + 1e1 + +1. ?;", "ok 11.2");
}

TEST(brackets_give_their_answer_anywhere)
{
	run_script(BALL "light new: lamp focal_point=(1, 2, 3); scalar new: n = 7;");
	assert_says("ball position=[lamp focal_point?] position?;", "ok (1, 2, 3)");
	assert_says("ball position+([n ?], 0, [n + 1 ?]) position?;", "ok (8, 2, 11)");
	assert_says("actor new: [ball name?];",
		    "error 1:7: the name \"ball\" is taken by an earlier actor");
	assert_says("actor new: (\"bolt\", [n ?]) modeller=[cube_modeller new: box] modeller?;",
		    "ok box");
	assert_says("[ball modeller?] radius?;", "ok 1");
	assert_says("actor instances?;", "ok (ball, bolt8)");
}

TEST(strings_keep_what_they_hold_and_answers_stay_on_one_line)
{
	run_script(BALL);
	assert_says("ball print: \"a;b -- /* } \\\"q\\\" \\\\ \\u00e9 c:\\d\";",
		    "ok \"a;b -- /* } \\\"q\\\" \\\\ \xc3\xa9 c:\\\\d\"");
	assert_says("ball print: `a `nested' \"one\"';", "ok \"a `nested' \\\"one\\\"\"");
	assert_says("ball print: \"1\r\n2\x1b\xe2\x80\xa8\";", "ok \"1\\n2\\u001b\\u2028\"");
	assert_says("\"no\nsuch\" on!;",
		    "error 1:1: there is no object named \"no\\nsuch\"; the nearest is \"round\"");
	assert_says("actor new: \"two words\" name?;", "ok \"two words\"");
}

TEST(lists_are_added_to_and_taken_from)
{
	run_script(BALL
		   "actor new: b modeller=round; actor new: c modeller=round; renderer new: r;");
	assert_int_equal(scripted.shown.count, 3);
	assert_says("r actors=ball actors+(b, c,) actors- b actors?;", "ok (ball, c)");
	assert_int_equal(scripted.shown.count, 2);
	assert_says("c delete!;", "ok");
	assert_says("r actors?;", "ok (ball)");
	assert_says("r actors=none;", "ok");
	assert_int_equal(scripted.shown.count, 2);
	assert_says("r actors- ball actors?;", "ok (b)");
	assert_says("{ light new: key; light new: fill; r lights- key lights? }", "ok (fill)");
}

TEST(untidy_scripts_mean_the_same)
{
	static const char *const scripts[] = {
		"sphere_modeller new: s resolution=2;\nactor new: a modeller=s "
		"position=(1,.5,-2);\n",
		"\xef\xbb\xbfsphere_modeller new: s resolution=2;\r\n\r\nactor new: "
		"a\r\n\tmodeller=s position=(1,.5,-2);",
		"-- one\rsphere_modeller new:s resolution= 2.0 ;;\r! it's two\ractor new: a "
		"modeller = s # three\r"
		"position=( +1 , 5E-1 , -2. , );\r",
		"/* a ; \" */ sphere_modeller\xc2\xa0new: s /**/ resolution=02;\n\n\n{ actor new: "
		"\"a\" modeller=s\n"
		"position=(1,0.50,-2e0) }  \n-- the end",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(scripts); i++) {
		run_script(scripts[i]);
		assert_int_equal(scripted.triangles, 32);
		assert_vec3(shown_point(0, 0, 0, 0), 1, 0.5, -2);
	}
}

TEST(an_error_gives_place_cause_and_nearest_name)
{
	static const char *const cases[][2] = {
		{ BALL "ball colour=(1,0,0);",
		  "2:6: actor has no message \"colour=\"; the nearest is \"color=\"" },
		{ BALL "ball of!;", "2:6: actor has no message \"of!\"; the nearest is \"off!\"" },
		{ "actor new: hat; actor new: \"hot-end\";\nhot-end on!;",
		  "2:1: there is no object named \"hot\"; the nearest is \"hot-end\"" },
		{ BALL "\r\n\r  bal on!;",
		  "4:3: there is no object named \"bal\"; the nearest is \"ball\"" },
		{ "\xef\xbb\xbf"
		  "Actor new: a;",
		  "1:1: there is no object named \"Actor\"; the nearest is \"actor\"" },
		{ BALL "/* \xc3\xa9 */ ball phong;",
		  "2:14: actor has no message \"phong\"; the nearest is \"phong!\"" },
		{ BALL "ball modeller=ruond;",
		  "2:6: there is no modeller named \"ruond\"; the nearest is \"round\"" },
		{ BALL "ball modeller=ball;",
		  "2:6: modeller takes a modeller, not the actor ball" },
		{ BALL "ball color=(255,0,0);",
		  "2:6: color takes (r, g, b) from 0 to 1, not (255, 0, 0)" },
		{ BALL "ball position=(1 2 3);", "2:18: expected \",\" or \")\", not \"2\"" },
		{ BALL "ball ambient=0,5;", "2:15: expected a message or \";\", not \",\"" },
		{ BALL "ball on!\nball off!;",
		  "3:1: actor has no message \"ball\"; is a \";\" missing before it?" },
		{ BALL "ball on!", "2:9: expected a message or \";\", but the text ends" },
		{ BALL "round radius=1e999;",
		  "2:14: this number is beyond 1e+30, which is the limit" },
		{ BALL "round radius=2mm;",
		  "2:14: this is not a number; write it like 12, -0.5 or 1e-3" },
		{ BALL "round resolution=2.5;",
		  "2:7: resolution takes a whole number from 1 to 1000, not 2.5" },
		{ BALL "ball print: \"open;", "2:13: this string has no closing \"" },
		{ BALL "/* open", "2:1: this comment has no closing */" },
		{ BALL "ball print: \"caf\xe9\";",
		  "2:17: this is not UTF-8 text; save it as UTF-8" },
		{ "\xff\xfe"
		  "a",
		  "1:1: this is not UTF-8 text; save it as UTF-8" },
		{ BALL "ball print: \xe2\x80\x9cx\xe2\x80\x9d;",
		  "2:13: expected a value; strings go in straight double quotes" },
		{ "viewer screenshot: \"a.png\";",
		  "1:8: only a client of the socket can send screenshot:" },
		{ "display_data new: d points=(0,0,0);\nd polygons=(3,1,1,2);\nactor new: a;",
		  "2:3: item 4 of polygons is 2, but the points are numbered from 1 to 1" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		const char *failure = script_failure(cases[i][0]);

		assert_memory_equal(failure, "test.lymb:", 10);
		assert_string_equal(failure + 10, cases[i][1]);
	}
}

TEST(a_name_means_the_same_whether_or_not_a_class_has_it)
{
	save_text("lamp.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no light\nf 1 2 3\n");
	run_script("reader new: scene file=\"lamp.obj\"; actor new: slide modeller=scene;"
		   "slide position=(1, 2, 3); light color=(1, 0, 0);");
	assert_vec3(shown_point(0, 0, 0, 0), 1, 2, 3);
	assert_rgba(scripted.shown.items[0].look.front.color, 1, 0, 0, 1);
	assert_says("light intensity=0.5 class?;", "ok \"light\"");
	assert_says("light new: key color?;", "ok (1, 1, 1)");
	assert_says("slide class?;", "ok \"actor\"");
	assert_says("{ slide delete!; slide class? }", "ok \"slide\"");
}

TEST(a_setting_that_would_do_nothing_is_refused)
{
	run_script(BALL "show idle_time=5; slide new: s;");
	assert_holds(say("s title=\"New\";"), "title= cannot change while the show runs");
	assert_holds(say("show idle_time=9;"), "idle_time= cannot change");
	assert_says("show idle_time?;", "ok 5");
}

TEST(a_failed_statement_or_group_changes_nothing)
{
	run_script(BALL "renderer new: r actors=ball; property new: p;");

	uint64_t revision = store_revision(scripted.store);

	assert_holds(say("ball position=(1,2,3) color=(1,0,0) wrong!;"), "error 1:37:");
	assert_holds(say("{ round resolution=8 num_triangles?; ball delete!; actor new: ball; r "
			 "actors+ball;"
			 "  property ambient=0; p delete!; x? }"),
		     "no object named \"x\"");
	assert_int_equal(store_revision(scripted.store), revision);
	assert_says("ball print: ([ball position?], [ball property?], [round num_triangles?], [r "
		    "actors?],"
		    " [property ambient?], [property instances?]);",
		    "ok (0, 0, 0, none, 8, ball, 1, p)");
}

TEST(loops_repeat_and_can_be_broken)
{
	run_script("cube_modeller new: box; scalar new: x;\n"
		   "loop new: i start=0.1 end=0.3 step=0.1\n"
		   "  tick_actions=`actor new: (\"b\", [x + 1 ?]) modeller=box position=([i "
		   "index?], 0, 0)' do!;");
	assert_says("actor instances?;", "ok (b1, b2, b3)");
	assert_vec3(shown_point(2, 0, 0, 0), 0.3, 0, 0);
	assert_says(
		"actions new: act tick_actions=(\"x = 1\", \"act break!; x + 1\", \"x = 9\") do!;",
		"ok");
	assert_says("x?;", "ok 2");
}

TEST(endless_work_is_refused)
{
	char deep[256] = "scalar print: ";

	memset(deep + strlen(deep), '(', 200);
	assert_holds(script_failure(deep), "nest more than 64 deep");
	assert_holds(script_failure("actions new: a tick_actions=\"a do!\" do!;"),
		     "nest more than 64 deep");
	assert_holds(script_failure("loop new: l end=1e30 do!;"), "steps, which is the limit");
	assert_holds(
		script_failure("display_data new: d points=1;"
			       "loop new: l end=99 tick_actions=\"d points+[d points?]\" do!;"),
		"steps, which is the limit");
	run_script(BALL "actor new: child parent=ball;");
	assert_holds(say("loop new: l end=1e9 tick_actions=\"ball position+(1,0,0)\" do!;"),
		     "more than 500");
	assert_says("ball position?;", "ok (0, 0, 0)");
	assert_holds(say("ball parent=child;"), "its own ancestor");
}

TEST(an_answer_past_the_limit_fails_its_statement)
{
	char *script = alloc_format("actions new: a tick_actions=\"%1000000s\";", "");

	run_script(script);
	free(script);
	assert_holds(say("loop new: l end=10 tick_actions=`a tick_actions+[a tick_actions?]' do!"
			 " print: [a tick_actions?];"),
		     "the answer is longer than 8 MiB");
	assert_says("loop instances?;", "ok ()");
}

TEST(statements_are_found_however_the_text_is_cut)
{
	static const char *const pieces[] = {
		"a b=\"x;\\\";\";",
		" /* ; */ c -- ;\n d!;",
		"\n! it's ; \n{ e `;`}'' ; { f; } }",
		";;\xc2\xa0g- 1;",
	};
	char whole[256] = "", text[256] = "";
	struct framer framer = { 0 };
	size_t start = 0, found = 0;

	for (size_t i = 0; i < ARRAY_LENGTH(pieces); i++)
		snprintf(whole + strlen(whole), sizeof(whole) - strlen(whole), "%s", pieces[i]);
	for (size_t length = 1; length <= strlen(whole); length++) {
		text[length - 1] = whole[length - 1];

		size_t framed = frame_statement(&framer, text + start, length - start);

		if (framed > 0) {
			assert_int_equal(framed, strlen(pieces[found++]));
			start += framed;
			framer = (struct framer){ 0 };
		}
	}
	assert_int_equal(found, ARRAY_LENGTH(pieces));
}

TEST(help_comes_from_the_table)
{
	run_script(BALL);
	assert_holds(say("round help?;"), "\\n  resolution[=+?] a whole number from 1 to 1000 -- ");
}

/* With VITRINE_REWRITE_DOCS set, it brings the page up to date. */
TEST(the_reference_is_current)
{
	static const char opening[] =
		"# Messages\n\nThis page is made from the tables in `src/script` by "
		"`make reference`.\n[language.md](language.md) explains the language. "
		"`name[=+?]` stands for `name=`, `name+` and `name?`.\n\n## Classes\n";
	struct writing expected = { 0 };
	static char page[65536];

	write_format(&expected, "%s", opening);
	write_reference(&expected);
	ARRAY_PUSH(&expected, '\0');
	if (getenv("VITRINE_REWRITE_DOCS"))
		write_text(SOURCE_FOLDER "/docs/messages.md", expected.items);

	FILE *file = fopen(SOURCE_FOLDER "/docs/messages.md", "re");

	assert_non_null(file);
	page[fread(page, 1, sizeof(page) - 1, file)] = '\0';
	fclose(file);
	if (strcmp(page, expected.items) != 0)
		fail_msg("docs/messages.md is out of date: run make reference");
	ARRAY_FINISH(&expected);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(messages_run_from_left_to_right),
		cmocka_unit_test(brackets_give_their_answer_anywhere),
		cmocka_unit_test(strings_keep_what_they_hold_and_answers_stay_on_one_line),
		cmocka_unit_test(lists_are_added_to_and_taken_from),
		cmocka_unit_test(untidy_scripts_mean_the_same),
		cmocka_unit_test(an_error_gives_place_cause_and_nearest_name),
		cmocka_unit_test(a_name_means_the_same_whether_or_not_a_class_has_it),
		cmocka_unit_test(a_setting_that_would_do_nothing_is_refused),
		cmocka_unit_test(a_failed_statement_or_group_changes_nothing),
		cmocka_unit_test(loops_repeat_and_can_be_broken),
		cmocka_unit_test(endless_work_is_refused),
		cmocka_unit_test(an_answer_past_the_limit_fails_its_statement),
		cmocka_unit_test(statements_are_found_however_the_text_is_cut),
		cmocka_unit_test(help_comes_from_the_table),
		cmocka_unit_test(the_reference_is_current),
	};

	return cmocka_run_group_tests(tests, program_setup, scripted_teardown);
}
