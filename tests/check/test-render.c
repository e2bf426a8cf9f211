/* What `vitrine render` offers a pipeline. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check/compare.h"
#include "support/rigged.h"

#define RENDER "render --size 40x30"
#define FRAME_SIZE ((size_t)40 * 30 * 4)

static int setup(void **state)
{
	if (rigged_setup(state) != 0 || mkdir("other", 0777) != 0)
		return -1;
	write_text("a.obj", SQUARE);
	write_text("other/a.obj", SQUARE);
	write_text("b.obj", TRIANGLE);
	write_text("bad.obj", "f 1 2 3\n");
	write_text("bad.lymb", "nonsense here;\n");
	return unsetenv("DISPLAY") | unsetenv("WAYLAND_DISPLAY");
}

static size_t count_files(const char *pattern)
{
	glob_t found;
	size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;

	globfree(&found);
	return count;
}

TEST(the_first_frame_has_the_model_and_two_runs_give_the_same_bytes)
{
	expect_outcome(program_run(RENDER " --demo -o one.png"), 0, "");
	expect_outcome(program_run(RENDER " --demo -o two.png"), 0, "");
	assert_true(files_are_equal("one.png", "two.png"));

	struct image picture = read_png("one.png");

	assert_false(picture_is_blank(&picture));
	free(picture.pixels);
}

TEST(a_thumbnail_does_not_replace_the_texture_of_that_name)
{
	expect_outcome(program_run(RENDER " b.obj -o scan.png"), 0, "");
	expect_outcome(program_run(RENDER " b.obj -o kept.png"), 0, "");
	write_text("scan.mtl", "newmtl skin\nmap_Kd scan.png\n");
	write_text("scan.obj", "mtllib scan.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
			       "f 1/1 2/1 3/1\n");
	expect_outcome(program_run(RENDER " scan.obj -o ./"), 1, "scan.png: the picture must not");
	assert_true(files_are_equal("scan.png", "kept.png"));
}

TEST(a_folder_gives_its_name_to_its_picture)
{
	expect_outcome(program_run(RENDER " other/ -o shows/"), 0, "");
	assert_true(file_exists("shows/other.png"));
}

TEST(a_bad_input_fails_the_run_but_not_the_others)
{
	const struct outcome *outcome =
		program_run(RENDER " a.obj bad.obj b.obj bad.lymb -o 'made/{path}.png'");

	expect_outcome(outcome, 1, "bad.obj:1:");
	expect_outcome(outcome, 1, "bad.lymb");
	expect_outcome(outcome, 1, "2 of 4 inputs failed");
	assert_int_equal(count_files("made/*"), 2);
	expect_outcome(program_run(RENDER " b.obj -o alone.png"), 0, "");
	assert_true(files_are_equal("alone.png", "made/b.obj.png"));
}

TEST(a_failed_write_fails_the_run_but_not_the_others)
{
	assert_int_equal(mkdir("blocked", 0777) | mkdir("blocked/a-0001.png", 0777), 0);

	const struct outcome *outcome = program_run(RENDER " a.obj b.obj --frames 3 -o blocked/");

	expect_outcome(outcome, 1, "blocked/a-0001.png: Is a directory");
	expect_outcome(outcome, 1, "1 of 2 inputs failed");
	assert_false(file_exists("blocked/a-0002.png"));
	assert_int_equal(count_files("blocked/b-000[012].png"), 3);
	assert_int_equal(count_files("blocked/.??*"), 0);
}

TEST(two_pictures_never_share_a_file)
{
	static const char *const cases[][2] = {
		{ "a.obj b.obj -o x.png", "both be written to x.png" },
		{ "a.obj b.obj -o -", "both be written" },
		{ "a.obj b.obj other/a.obj -o x/", "both be written to x/a.png" },
		{ "a.obj -o '{path}'", "must not replace a model" },
		{ "a.obj --raw -o x/", "one stream" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		expect_outcome(program_run(RENDER " %s", cases[i][0]), 2, cases[i][1]);
	assert_int_equal(count_files("x*"), 0);
	expect_outcome(program_run(RENDER " a.obj ./a.obj -o 'y/{path}.png'"), 1,
		       "already holds another picture");
}

TEST(a_turntable_goes_once_round_as_files_or_as_a_stream)
{
	size_t size;

	expect_outcome(
		program_run(RENDER " b.obj --azimuth 10 --turntable --frames 4 -o f%%02d.png"), 0,
		"");
	assert_int_equal(count_files("f0[0-3].png"), 4);
	expect_outcome(program_run(RENDER " b.obj --azimuth 280 -o last.png"), 0, "");
	expect_outcome(
		program_run(RENDER " b.obj --azimuth 10 --turntable --frames 4 --raw -o - >raw"), 0,
		"");

	struct image frame = read_png("f03.png"), last = read_png("last.png");
	const char *stream = file_contents("raw", &size);

	assert_true(pictures_are_identical(&frame, &last));
	assert_false(files_are_equal("f00.png", "f03.png"));
	assert_int_equal(size, 4 * FRAME_SIZE);
	assert_memory_equal(stream + 3 * FRAME_SIZE, frame.pixels, FRAME_SIZE);
	free(frame.pixels);
	free(last.pixels);
	expect_outcome(program_run(RENDER " b.obj --frames 99999 --raw -o /dev/full"), 1,
		       "No space");
}

/* A triangle that slides one unit along x in two seconds. */
#define SLIDER                                                                                    \
	"{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}]," \
	"\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"                      \
	"\"buffers\":[{\"uri\":\"slider.bin\",\"byteLength\":44}],"                               \
	"\"bufferViews\":[{\"buffer\":0,\"byteLength\":44}],\"accessors\":["                      \
	"{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"                \
	"{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"},"                \
	"{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":"        \
	"\"SCALAR\"}],"                                                                           \
	"\"animations\":[{\"samplers\":[{\"input\":2,\"output\":1}],"                             \
	"\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}]}"

TEST(a_clip_is_drawn_frame_by_frame_from_any_time)
{
	static const float numbers[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2 };
	FILE *file = fopen("slider.bin", "we");

	assert_true(file && fwrite(numbers, sizeof(numbers), 1, file) == 1 && fclose(file) == 0);
	write_text("slider.gltf", SLIDER);
	expect_outcome(program_run(RENDER " slider.gltf --fps 2 -o clip.png"), 0, "");
	expect_outcome(program_run(RENDER " slider.gltf --fps 4 --time 1 --frames 3 -o late.png"),
		       0, "");
	assert_int_equal(count_files("clip-*.png"), 4);
	assert_false(files_are_equal("clip-0002.png", "clip-0003.png"));
	assert_true(files_are_equal("clip-0002.png", "late-0000.png"));
	assert_true(files_are_equal("clip-0003.png", "late-0002.png"));
	expect_outcome(program_run(RENDER " a.obj --fps 2 -o still.png"), 1, "needs --frames");
}

TEST(a_transparent_background_is_clear_and_leaves_no_dark_fringe)
{
	for (int reference = 0; reference <= 1; reference++) {
		expect_outcome(program_run(RENDER " b.obj --transparent --reflectance off --color "
						  "1,0.6,0 -o clear.png %s",
					   reference ? "--reference" : ""),
			       0, "");

		struct image picture = read_png("clear.png");
		size_t partly = 0;

		assert_int_equal(picture.pixels[0].a, 0);
		assert_int_equal(picture.pixels[15 * 40 + 20].a, 255);
		for (struct rgba8 *pixel = picture.pixels; pixel < picture.pixels + 1200; pixel++) {
			partly += pixel->a > 0 && pixel->a < 255;
			assert_true(pixel->a == 0 || (pixel->r > 252 && abs(pixel->g - 153) < 4));
		}
		assert_true(partly > 10);
		free(picture.pixels);
	}
}

TEST(a_size_past_the_drivers_limit_is_drawn_in_tiles)
{
	struct comparison comparison;
	struct error reason;

	expect_outcome(program_run("render --demo --size 150x101 -o whole.png"), 0, "");
	mock_set("MOCK_MAX_SIZE", 64);
	expect_outcome(program_run("render --demo --size 150x101 -o tiled.png"), 0, "");
	expect_outcome(program_run("bench --demo --size 150x101"), 1, "too large");
	expect_outcome(program_run("render --demo --size 65537x1 -o never.png"), 2, "1 to 65536");

	struct image whole = read_png("whole.png"), tiled = read_png("tiled.png");

	assert_true(compare_pictures(&whole, &tiled, 1, &comparison, &reason));
	assert_in_range(comparison.different, 0, 30);
	free(comparison.chart.pixels);
	free(whole.pixels);
	free(tiled.pixels);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIGGED_TEST(the_first_frame_has_the_model_and_two_runs_give_the_same_bytes),
		RIGGED_TEST(a_thumbnail_does_not_replace_the_texture_of_that_name),
		RIGGED_TEST(a_folder_gives_its_name_to_its_picture),
		RIGGED_TEST(a_bad_input_fails_the_run_but_not_the_others),
		RIGGED_TEST(a_failed_write_fails_the_run_but_not_the_others),
		RIGGED_TEST(two_pictures_never_share_a_file),
		RIGGED_TEST(a_turntable_goes_once_round_as_files_or_as_a_stream),
		RIGGED_TEST(a_clip_is_drawn_frame_by_frame_from_any_time),
		RIGGED_TEST(a_transparent_background_is_clear_and_leaves_no_dark_fringe),
		RIGGED_TEST(a_size_past_the_drivers_limit_is_drawn_in_tiles),
	};

	return cmocka_run_group_tests(tests, setup, program_teardown);
}
