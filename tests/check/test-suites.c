/* A user's suite: its golden images, its shards and its reports. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/alloc.h"
#include "import/xml.h"
#include "support/rigged.h"

#define CHECK "check --allow-software --frames 1"
#define SMALL CHECK " --size 96x72"
#define BUNDLE CHECK " bundle.obj --size 160x120 --samples 1"
/* With no effect on the bounds, so that losing the triangle does not move the camera. */
#define PLATE                                                                                      \
	"v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 0 1\nv 0.2 0 0.9\nv 0 0.2 0.9\nf 1 2 3 4\np " \
	"5\n"
#define AWKWARD "<b>&amp; \"it's\".obj"

static char stored[PATH_MAX];

static void make_folder(const char *path)
{
	assert_int_equal(mkdir(path, 0777), 0);
}

TEST(a_missing_golden_image_fails_until_it_is_recorded)
{
	make_folder("parts");
	make_folder("parts/old");
	write_text("parts/a.obj", SQUARE);
	write_text("parts/old/a.obj", TRIANGLE);
	write_text("parts/.hidden.obj", "not a model");
	write_text("parts/notes.txt", "not a model");
	expect_outcome(program_run(SMALL " parts"), 1, "no golden image parts/golden/a.obj.png");
	assert_false(file_exists("parts/golden"));
	assert_true(file_exists("check-failures/old/a.obj.actual.png"));

	expect_outcome(program_run(SMALL " parts/ --update"), 0, "2 recorded");
	expect_outcome(program_run(SMALL " parts"), 0, "2 passed, 0 failed");
	assert_false(file_exists("check-failures/old/a.obj.actual.png"));
	expect_outcome(program_run(SMALL " parts/a.obj --update"), 0, "1 passed, 0 failed");
	expect_outcome(program_run("render parts/old/a.obj --size 96x72 -o same.png"), 0, "");
	assert_true(files_are_equal("same.png", "parts/golden/old/a.obj.png"));
}

TEST(a_missing_part_or_a_wrong_colour_fails_and_leaves_a_difference_picture)
{
	write_text("part.obj", PLATE "f 5 6 7\n");
	expect_outcome(program_run(SMALL " part.obj --update"), 0, "1 recorded");
	expect_outcome(program_run(SMALL " part.obj --azimuth 25.3 --elevation 18"), 0, "1 passed");
	expect_outcome(program_run(SMALL " part.obj --diffuse 0.75"), 1, "pixels are wrong");
	expect_outcome(program_run(CHECK " part.obj"), 1, "is 640x480, and the expected one 96x72");
	write_text("part.obj", PLATE);
	expect_outcome(program_run(SMALL " part.obj --failures out"), 1, "pixels are wrong");

	struct image chart = read_png("out/part.obj.difference.png");
	size_t red = 0;

	for (int i = 0; i < chart.width * chart.height; i++)
		red += chart.pixels[i].r == 255 && chart.pixels[i].g == 0;
	assert_in_range(red, 3, 30);
	free(chart.pixels);
	assert_true(files_are_equal("out/part.obj.expected.png", "golden/part.obj.png"));
}

/* 40 arcs, a pixel or so apart, and two points that hold the bounds. */
static void write_bundle(int first_missing, int missing)
{
	FILE *file = fopen("bundle.obj", "we");

	fputs("v -1.5 0 -1.5\nv 1.5 1.6 1.5\np 1 2\n", file);
	for (int line = 0; line < 40; line++) {
		if (line >= first_missing && line < first_missing + missing)
			continue;
		for (int step = 0; step < 100; step++)
			fprintf(file, "v %g %g %g\n%s", cos(step / 30.0) * (1 + line / 99.0),
				line / 25.0, sin(step / 30.0) * (1 + line / 99.0),
				step ? "l -2 -1\n" : "");
	}
	assert_int_equal(fclose(file), 0);
}

TEST(dense_lines_pass_on_another_driver_but_not_with_a_part_or_a_colour_wrong)
{
	write_bundle(0, 0);
	setenv("GALLIUM_DRIVER", "softpipe", 1);
	expect_outcome(program_run(BUNDLE " --update"), 0, "softpipe");
	unsetenv("GALLIUM_DRIVER");
	expect_outcome(program_run(BUNDLE), 0, "llvmpipe");
	expect_outcome(program_run(BUNDLE " --color 0.91,0.9,0.7"), 1, "pixels are wrong");
	write_bundle(15, 6);
	expect_outcome(program_run(BUNDLE), 1, "pixels are wrong");
}

/* A format may gain a new sample beside this one. The sum shows that this one is as it was. */
TEST(a_suite_that_an_earlier_version_recorded_still_passes)
{
	static const char *const files[] = { "views.suite",
					     "ball.lymb",
					     "parts/old wedge.obj",
					     "golden/ball.lymb.png",
					     "golden/parts/old wedge.obj.png",
					     "golden/views.suite/plain.png",
					     "golden/views.suite/cut open.png",
					     "golden/views.suite/metal.png" };
	uLong sum = 0;

	for (size_t i = 0, size; i < ARRAY_LENGTH(files); i++) {
		char *path = alloc_format("%s/%s", stored, files[i]);
		const char *bytes = file_contents(path, &size);

		sum = crc32_z(sum, (const Bytef *)bytes, size);
		free(path);
	}
	assert_int_equal(sum, 0xcef46eb5);
	expect_outcome(program_run(CHECK " '%s/views.suite'", stored), 0, "3 passed");
	expect_outcome(program_run(CHECK " '%s' --size 64x48", stored), 0, "2 passed");
}

TEST(update_records_nothing_blank_unsteady_or_broken)
{
	write_text("kept.obj", SQUARE);
	make_folder("kept");
	write_text("kept/kept.obj.png", "damaged");
	expect_outcome(program_run(SMALL " kept.obj --golden kept"), 1, "kept/kept.obj.png: ");
	expect_outcome(program_run(SMALL " kept.obj --golden kept --update --opacity 0"), 1,
		       "blank");
	mock_set("MOCK_STRAY_AT", 1);
	expect_outcome(program_run(SMALL " kept.obj --golden kept --update"), 1,
		       "unlike the first");
	write_text("kept.obj", "f 1 2 3\n");
	expect_outcome(program_run(SMALL " kept.obj --golden kept --update"), 1, "kept.obj:1:");
	assert_string_equal(file_contents("kept/kept.obj.png", NULL), "damaged");
}

TEST(a_caption_does_not_hide_a_blank_picture)
{
	make_folder("room");
	write_text("room/mute.obj", SQUARE);
	write_text("room/mute.txt", "A title\n");
	write_text("room.suite", "first room --slide 1 --size 96x72 --opacity 0\n");
	expect_outcome(program_run(CHECK " room.suite --update"), 1, "the picture is blank");
}

TEST(a_list_gives_each_case_its_own_flags)
{
	make_folder("lists");
	write_text("lists/my part.obj", SQUARE);
	write_text("lists/views.suite",
		   "\xEF\xBB\xBF# Two views.\r\n\r\n"
		   "red 'my part.obj' --size 9x7 --color 1,0,0 # plain\r\n"
		   "\t\"from above\"  my\" \"part.obj --size=12x8 --elevation 60");
	expect_outcome(program_run(CHECK " lists/views.suite --update"), 0, "2 recorded");

	struct image red = read_png("lists/golden/views.suite/red.png");
	struct rgba8 middle = red.pixels[3 * 9 + 4];

	assert_true(red.width == 9 && middle.r > middle.g + 100);
	free(red.pixels);
	assert_true(file_exists("lists/golden/views.suite/from above.png"));
}

TEST(lists_share_no_golden_image_and_find_their_files_from_anywhere)
{
	make_folder("two");
	write_text("two/a.obj", SQUARE);
	write_text("two/one.suite", "front a.obj --size 9x7\rback a.obj --size 9x7\r");
	write_text("two/lit.suite", "front a.obj --environment sky.hdr\n");
	expect_outcome(program_run(CHECK " two/one.suite --update --golden mali"), 0, "2 recorded");
	assert_true(file_exists("mali/one.suite/front.png"));
	expect_outcome(program_run(CHECK " two/lit.suite"), 1, "two/sky.hdr: cannot open");
}

TEST(a_bad_list_is_refused_with_its_line)
{
	static const char *const cases[][2] = {
		{ "a a.obj\nA b.obj\n", "would share a golden image" },
		{ "\n../a a.obj\n", "bad.suite:2:1: the name" },
		{ "a.obj\n", "has no FILE" },
		{ "a 'a.obj\n", "bad.suite:1:3: this quote is not closed" },
		{ "a a.obj --opacity 2\n", "bad.suite:1:1: --opacity must be" },
		{ "a a.obj --device 1\n", "takes only --size" },
		{ "a a.obj --update\n", "takes only --size" },
		{ "a a.obj\r\n\rb ''\r", "bad.suite:3:1: a line is NAME FILE" },
		{ "# a a.obj\n", "no model or script" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		write_text("bad.suite", cases[i][0]);
		expect_outcome(program_run(CHECK " bad.suite"), 1, cases[i][1]);
	}
}

TEST(running_nothing_is_never_a_pass)
{
	static const struct {
		const char *arguments;
		int status;
		const char *message;
	} cases[] = {
		{ "mistyped --shard 2/2", 1, "mistyped: No such file" },
		{ "empty", 1, "no model or script" },
		{ "--filter nothing", 1, "no case matches" },
		{ "--filter phong --shard 2/2", 1, "shard 2/2 is empty" },
		{ "--shard 0/2", 2, "I from 1 to N" },
		{ "--shard 3/2", 2, "I from 1 to N" },
		{ "--soak 5x", 2, "such as 90s" },
		{ "--soak 0", 2, "such as 90s" },
		{ "--update", 2, "SUITE" },
		{ "--shading flat", 2, "its own size, look and view" },
		{ "--html /dev/null/page.html", 1, "Not a directory" },
		{ "--html pump.glb", 2, "must not replace pump.glb" },
		{ "--junit views.suite", 2, "must not replace views.suite" },
		{ "--junit both --html both", 2, "one place" },
		{ "--json --junit -", 2, "one place" },
	};

	make_folder("empty");
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		expect_outcome(program_run(CHECK " %s", cases[i].arguments), cases[i].status,
			       cases[i].message);
}

TEST(shards_take_turns_in_the_order_of_the_names)
{
	static const char *const shares[] = { "a.obj\nD.obj\n", "B.obj\ne.obj\n", "c.obj\n" };

	make_folder("many");
	for (const char *name = "eBaDc"; *name; name++)
		write_text((char[]){ 'm', 'a', 'n', 'y', '/', *name, '.', 'o', 'b', 'j', 0 }, "");
	for (size_t i = 0; i < ARRAY_LENGTH(shares); i++)
		assert_string_equal(program_run("check many --list --shard %zu/3", i + 1)->out,
				    shares[i]);
	assert_string_equal(program_run("check many --list --json --filter 'a*'")->out,
			    "{\"cases\":[{\"name\":\"a.obj\"}]}\n");
}

static bool note_case(void *context, const struct xml_tag *tag)
{
	char *names = context;

	if (strcmp(tag->name, "testcase") == 0 || strcmp(tag->name, "failure") == 0)
		snprintf(names + strlen(names), 64, "%s|",
			 xml_attribute(tag, "name") ? xml_attribute(tag, "name") : tag->name);
	return true;
}

TEST(names_stay_text_in_every_report)
{
	char names[512] = "";
	struct error error;
	size_t size;

	make_folder("odd");
	write_text("odd/" AWKWARD, SQUARE);
	write_text("odd/z\xFF\033\xC3\xA9.obj", SQUARE);
	mock_set("MOCK_GPUS", true);

	const cJSON *report = outcome_json(
		program_run(SMALL " odd --json --junit new/odd.xml --html new/odd.html"));
	const cJSON *cases = cJSON_GetObjectItem(report, "cases");

	assert_string_equal(text_in(cJSON_GetArrayItem(cases, 0), "name"), AWKWARD);
	assert_string_equal(text_in(cJSON_GetArrayItem(cases, 1), "name"), "z??\xC3\xA9.obj");

	struct xml *xml = xml_create("odd.xml",
				     &(struct xml_handlers){ note_case, .context = names }, &error);
	const char *text = file_contents("new/odd.xml", &size);

	assert_true(xml && xml_feed(xml, text, size, true));
	xml_destroy(xml);
	assert_string_equal(names, AWKWARD "|failure|z??\xC3\xA9.obj|failure|");

	text = file_contents("new/odd.html", NULL);
	assert_non_null(strstr(text, "&#60;b&#62;&#38;amp; &#34;it&#39;s&#34;.obj"));
	assert_true(!strstr(text, "<b>&") && !strstr(text, "<mock>"));
	/* The signature of a PNG. */
	assert_non_null(strstr(text, "src=\"data:image/png;base64,iVBORw0KGgo"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIGGED_TEST(a_missing_golden_image_fails_until_it_is_recorded),
		RIGGED_TEST(a_missing_part_or_a_wrong_colour_fails_and_leaves_a_difference_picture),
		RIGGED_TEST(
			dense_lines_pass_on_another_driver_but_not_with_a_part_or_a_colour_wrong),
		RIGGED_TEST(a_suite_that_an_earlier_version_recorded_still_passes),
		RIGGED_TEST(update_records_nothing_blank_unsteady_or_broken),
		RIGGED_TEST(a_caption_does_not_hide_a_blank_picture),
		RIGGED_TEST(a_list_gives_each_case_its_own_flags),
		RIGGED_TEST(lists_share_no_golden_image_and_find_their_files_from_anywhere),
		RIGGED_TEST(a_bad_list_is_refused_with_its_line),
		RIGGED_TEST(running_nothing_is_never_a_pass),
		RIGGED_TEST(shards_take_turns_in_the_order_of_the_names),
		RIGGED_TEST(names_stay_text_in_every_report),
	};

	if (!realpath("tests/check/stored", stored))
		return 1;
	return cmocka_run_group_tests(tests, rigged_setup, program_teardown);
}
