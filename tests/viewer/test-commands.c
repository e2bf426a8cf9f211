/* What the program prints, writes and returns. */
#include "support/test.h"

#include <cJSON.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/program.h"
#include "viewer/options/option-table.h"
#include "vitrine.h"

#define SQUARE "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"
/* No test may take over the screen of the machine that it runs on. */
#define NO_DISPLAY "--device no-such-card"

static void assert_has(const char *text, const char *wanted)
{
	if (!strstr(text, wanted))
		fail_msg("\"%s\" is not in: %s", wanted, text);
}

static void assert_one_message(const struct outcome *outcome, int status, const char *wanted)
{
	assert_has(outcome->err, wanted);
	assert_string_equal(strchr(outcome->err, '\n'), "\n");
	assert_string_equal(outcome->out, "");
	assert_int_equal(outcome->status, status);
}

static cJSON *parse_report(const struct outcome *outcome)
{
	cJSON *report = cJSON_ParseWithOpts(outcome->out, NULL, true);

	assert_int_equal(outcome->status, 0);
	assert_non_null(report);
	return report;
}

static double number(const cJSON *object, const char *key)
{
	return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void assert_png_size(const char *path, int width, int height)
{
	struct image image = read_png(path);

	free(image.pixels);
	assert_int_equal(image.width, width);
	assert_int_equal(image.height, height);
}

TEST(the_version_is_the_headers)
{
	assert_string_equal(program_run("--version")->out, "vitrine " VITRINE_VERSION "\n");
}

TEST(help_lists_just_the_options_that_a_command_takes)
{
	for (enum command command = 0; command < COMMAND_COUNT; command++) {
		const struct outcome *outcome =
			program_run("%s --help", command_infos[command].name);

		assert_int_equal(outcome->status, 0);
		assert_string_equal(outcome->err, "");
		for (const struct option_group *group = option_groups; group->title; group++) {
			for (const struct option_info *row = group->options; row->name; row++) {
				char entry[64];

				snprintf(entry, sizeof(entry), "\n  --%s ", row->name);
				assert_int_equal(strstr(outcome->out, entry) != NULL,
						 option_group_applies(group, command));
			}
		}
	}
	assert_has(program_run("bench -h")->out, "a number from 0 to 1000 [50]");
}

TEST(a_wrong_value_gets_the_allowed_range)
{
	static const char *const cases[][2] = {
		{ "--opacity 1.5", "--opacity must be a number from 0 to 1, not \"1.5\"" },
		{ "--ambient=-0.1", "from 0 to 1" },
		{ "--diffuse nan", "from 0 to 1" },
		{ "--specular 0.5x", "from 0 to 1" },
		{ "--specular-power -1", "from 0 to 1000" },
		{ "--back-opacity 2", "--back-opacity must be a number from 0 to 1" },
		{ "--color 255,0,0", "R,G,B, each from 0 to 1" },
		{ "--color 1,0", "R,G,B" },
		{ "--color 1,,0,0", "R,G,B" },
		{ "--background 1,0,0,1", "R,G,B" },
		{ "--shading fong",
		  "flat, gouraud, dot-product, phong, flat-phong, fake-phong or pbr" },
		{ "--samples 3", "1, 2, 4, 8 or 16" },
		{ "--size 0x600", "WxH, each from 1 to 65536" },
		{ "--size 100000x100000", "from 1 to 65536" },
		{ "--size 640.5x480", "WxH" },
		{ "--elevation 91", "from -90 to 90" },
		{ "--line-width 0", "from 1 to 256" },
		{ "--clip 0,0,0,0,0,0", "normal" },
		{ "--clip 0,0,1", "X,Y,Z,NX,NY,NZ" },
		{ "--light sun", "ambient, directional, positional or spot" },
		{ "--light spot:spread=100", "--light spread must be a number from 0 to 90" },
		{ "--light spot:colour=1,1,1", "no setting \"colour\"" },
		{ "--light spot:color", "R,G,B" },
		{ "--light directional:direction=0,0,0", "direction" },
		{ "$(seq 13 | sed 's/.*/--light ambient/')", "at most 12" },
		{ "$(seq 9 | sed 's/.*/--clip 0,0,0,1,0,0/')", "at most 8" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_one_message(program_run("render --demo -o never.png %s", cases[i][0]), 2,
				   cases[i][1]);
	assert_int_not_equal(access("never.png", F_OK), 0);
}

TEST(a_flag_that_would_do_nothing_is_named)
{
	static const char *const cases[][2] = {
		{ "check --list --junit a.xml", "--junit has no effect with --list" },
		{ "check --list --max-growth 1", "--max-growth has no effect without --soak" },
		{ "render --demo --size 8x8 --reference --device 7 -o idle.png",
		  "--device has no effect with --reference" },
		{ "--headless --rotate 90 --version", "--rotate has no effect with --headless" },
		{ "--size 8x8 --version", "--size has no effect on a display" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		const struct outcome *outcome = program_run("%s", cases[i][0]);

		assert_int_equal(outcome->status, 0);
		assert_has(outcome->err, cases[i][1]);
	}
	assert_has(program_run("--headless --socket none --turn-speed 5 absent.obj")->err,
		   "--turn-speed have no effect on one model");
}

TEST(a_wrong_command_line_is_status_2)
{
	static const char *const cases[][2] = {
		{ "info a.obj --frobnicate",
		  "--frobnicate: unknown option; see vitrine info --help" },
		{ "info a.obj -x", "unknown option" },
		{ "info a.obj --js", "unknown option" },
		{ "bench a.obj --back-edges", "unknown option" },
		{ "info a.obj --edges", "no such option" },
		{ "info a.obj --json=yes", "takes no value" },
		{ "info a.obj b.obj", "one file" },
		{ "info a.obj --demo", "--demo" },
		{ "info", "needs a file" },
		{ "render a.obj", "needs -o" },
		{ "render a.obj -o", "needs a value" },
		{ "render a.obj -o a.JPG", "a.JPG: only PNG" },
		{ "render a.obj --turntable --raw -o a.mp4", "a.mp4: only PNG" },
		{ "bench a.obj -o -", "standard output" },
		{ "bench a.obj --frames 0", "a whole number from 1 to 100000" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_one_message(program_run("%s", cases[i][0]), 2, cases[i][1]);
}

TEST(a_bad_file_is_one_message_and_status_1_from_every_command)
{
	static const char *const commands[] = { NO_DISPLAY, "info", "bench", "render -o never.png",
						"render --reference -o never.png" };

	write_text("empty.stl", "");
	write_text("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
		assert_one_message(program_run("%s missing.ply", commands[i]), 1, "missing.ply");
		assert_one_message(program_run("%s empty.stl", commands[i]), 1, "empty.stl");
		assert_one_message(program_run("%s index.obj", commands[i]), 1, "index.obj:4:");
	}
	assert_int_not_equal(access("never.png", F_OK), 0);
	write_text("notes.txt", SQUARE);
	assert_one_message(program_run("info notes.txt"), 1, ".lymb, .vpa");
}

TEST(a_missing_card_is_status_1_unless_there_is_a_fallback)
{
	assert_one_message(program_run(NO_DISPLAY), 1, "no-such-card");

	const struct outcome *outcome = program_run(NO_DISPLAY " --samples 1 --fallback demo.png");

	assert_int_equal(outcome->status, 0);
	assert_has(outcome->err, "demo.png");
	assert_png_size("demo.png", 1920, 1080);
}

TEST(info_counts_what_is_drawn)
{
	write_text("-mixed.obj", "o plate\n" SQUARE "o wire\nv 4 0.5 -3\nl 1 2 5\np 5\n");

	cJSON *report = parse_report(program_run("info --json -- -mixed.obj"));

	assert_near(number(report, "triangles"), 2, 0);
	assert_near(number(report, "line_segments"), 2, 0);
	assert_near(number(report, "points"), 1, 0);
	cJSON_Delete(report);

	const struct outcome *outcome = program_run("info ./-mixed.obj --json");

	assert_has(outcome->out, "\"bounds\":{\"min\":[-1,-1,-3],\"max\":[4,1,0]}");
	assert_has(outcome->out, "\"parts\":[\"plate\",\"wire\"]");
	assert_has(program_run("info ./-mixed.obj")->out, "-1,-1,-3 to 4,1,0\n");
}

TEST(part_names_stay_text)
{
	write_text("names.obj", "o a\"b\\c\033[2J\303\251\351z\n" SQUARE);

	cJSON *report = parse_report(program_run("info names.obj --json"));

	assert_string_equal(
		cJSON_GetStringValue(cJSON_GetArrayItem(cJSON_GetObjectItem(report, "parts"), 0)),
		"a\"b\\c\033[2J\303\251?z");
	cJSON_Delete(report);
	assert_has(program_run("info names.obj")->out, "  a\"b\\c?[2J\303\251?z\n");
}

TEST(bench_prints_the_protocols_report)
{
	for (int moving = 0; moving < 2; moving++) {
		cJSON *report = parse_report(
			program_run("bench --demo --size 64x48 --frames 3 --output first.png %s",
				    moving ? "--moving" : ""));

		assert_true(cJSON_IsString(cJSON_GetObjectItem(report, "renderer")));
		assert_true(number(report, "first_frame_ms") > 0);
		assert_true(number(report, "frame_ms_median") > 0);
		assert_true(number(report, "frame_ms_max") >= number(report, "frame_ms_median"));
		assert_true(number(report, "peak_rss_mb") > 0);
		assert_int_equal(number(report, "preparation_ms") > 0, moving);
		assert_png_size("first.png", 64, 48);
		cJSON_Delete(report);
	}
}

TEST(a_failed_write_is_status_1)
{
	static const char *const cases[][2] = {
		{ "render --demo --size 8x8 -o no/folder.png", "no/folder.png: No such file" },
		{ "render --demo --size 8x8 -o .", "Is a directory" },
		{ "render --demo --size 8x8 -o - >/dev/full", "standard output: No space" },
		{ "bench --demo --size 8x8 -o no/folder.png", "no/folder.png" },
		{ "info --demo >/dev/full", "standard output: No space" },
		{ "--help >/dev/full", "standard output" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_one_message(program_run("%s", cases[i][0]), 1, cases[i][1]);
}

TEST(a_write_that_fails_halfway_leaves_the_old_picture_and_nothing_else)
{
	struct rlimit usual;
	glob_t leftovers;

	assert_int_equal(program_run("render --demo --reference --size 8x6 -o kept.png")->status,
			 0);
	getrlimit(RLIMIT_FSIZE, &usual);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max });

	pid_t pid = program_start("render --demo --reference --size 100x100 -o kept.png");

	setrlimit(RLIMIT_FSIZE, &usual);
	assert_one_message(program_wait(pid), 1, "kept.png: File too large");
	assert_png_size("kept.png", 8, 6);
	assert_int_equal(glob(".??*", 0, NULL, &leftovers), GLOB_NOMATCH);
	globfree(&leftovers);
}

TEST(a_picture_can_go_to_standard_output_or_through_a_link)
{
	struct stat status;

	assert_int_equal(program_run("render --demo --size 9x7 -o - >piped.png")->status, 0);
	assert_png_size("piped.png", 9, 7);
	assert_int_equal(symlink("piped.png", "link.png"), 0);
	assert_int_equal(program_run("render --demo --size 5x4 -o link.png")->status, 0);
	assert_png_size("piped.png", 5, 4);
	assert_int_equal(lstat("link.png", &status), 0);
	assert_true(S_ISLNK(status.st_mode));
}

/* The signal is pending from the start, so it is seen before the load or the display can fail. */
TEST(a_signal_during_loading_is_a_clean_end)
{
	static const int endings[] = { SIGTERM, SIGINT, SIGHUP };

	for (size_t i = 0; i < ARRAY_LENGTH(endings); i++) {
		pid_t pid = fork();
		int status = -1;

		if (pid == 0) {
			sigset_t ending;

			sigemptyset(&ending);
			sigaddset(&ending, endings[i]);
			sigprocmask(SIG_BLOCK, &ending, NULL);
			kill(getpid(), endings[i]);
			execl(program_path(), "vitrine", "--device", "no-such-card", NULL);
			_exit(127);
		}
		assert_int_equal(waitpid(pid, &status, 0), pid);
		assert_int_equal(status, 0);
	}
}

TEST(a_picture_is_drawn_on_the_device_asked_for_or_not_at_all)
{
	write_text("square.obj", SQUARE);
	assert_one_message(program_run("render square.obj -o never.png --device 99"), 1,
			   "there is no device \"99\" to draw with; choose from 0 (");
	assert_int_not_equal(access("never.png", F_OK), 0);

	const struct outcome *refusal = program_run("bench square.obj --device 99");
	const char *label = strstr(refusal->err, " (software)");

	assert_one_message(refusal, 1, " (software)");
	int software =
		(int)strtol(memrchr(refusal->err, ' ', (size_t)(label - refusal->err)), NULL, 10);

	assert_has(program_run("bench square.obj --size 8x8 --device %d", software)->out, "pipe");
}

TEST(a_picture_never_replaces_a_model)
{
	static const char *const slips[] = { "render a.obj -o a.obj", "render -o a.obj b.obj",
					     "bench -o a.obj b.obj",
					     NO_DISPLAY " --fallback a.obj" };

	write_text("a.obj", SQUARE);
	write_text("b.obj", SQUARE);
	for (size_t i = 0; i < ARRAY_LENGTH(slips); i++)
		assert_one_message(program_run("%s", slips[i]), 2, "a.obj: the picture is a PNG");
	assert_int_equal(program_run("info a.obj")->status, 0);
	assert_one_message(program_run("render a.obj -o a.vpa"), 2, "a.vpa: the picture is a PNG");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_version_is_the_headers),
		cmocka_unit_test(help_lists_just_the_options_that_a_command_takes),
		cmocka_unit_test(a_wrong_value_gets_the_allowed_range),
		cmocka_unit_test(a_flag_that_would_do_nothing_is_named),
		cmocka_unit_test(a_wrong_command_line_is_status_2),
		cmocka_unit_test(a_bad_file_is_one_message_and_status_1_from_every_command),
		cmocka_unit_test(a_missing_card_is_status_1_unless_there_is_a_fallback),
		cmocka_unit_test(info_counts_what_is_drawn),
		cmocka_unit_test(part_names_stay_text),
		cmocka_unit_test(bench_prints_the_protocols_report),
		cmocka_unit_test(a_failed_write_is_status_1),
		cmocka_unit_test(
			a_write_that_fails_halfway_leaves_the_old_picture_and_nothing_else),
		cmocka_unit_test(a_picture_can_go_to_standard_output_or_through_a_link),
		cmocka_unit_test(a_signal_during_loading_is_a_clean_end),
		cmocka_unit_test(a_picture_is_drawn_on_the_device_asked_for_or_not_at_all),
		cmocka_unit_test(a_picture_never_replaces_a_model),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
