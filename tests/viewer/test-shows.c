/* Shows that scripts describe, in the viewer and through the commands. */
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/png.h"
#include "support/booth.h"
#include "support/program.h"
#include "support/test.h"

/* A red cube from -0.5 to 0.5, and a small green one to its right. */
#define CUBES                                                                      \
	"cube_modeller new: cube; actor new: big modeller=cube color=(1, 0, 0);\n" \
	"actor new: small modeller=cube color=(0, 1, 0) scale=0.2 position=(1, 0, 0);\n"
#define HANG_SECONDS 120
#define STILL "show turn_speed=0; slide azimuth=0 elevation=0;\n"

static struct booth *booth;
static char museum[PATH_MAX];

static int close_booth(void **state)
{
	(void)state;
	if (booth)
		booth_close(booth);
	booth = NULL;
	return 0;
}

static struct rgba8 pixel_of(struct image picture, int x, int y)
{
	return picture.pixels[y * picture.width + x];
}

static void assert_pixel(struct rgba8 pixel, int red, int green, int blue)
{
	assert_near(pixel.r, red, 1);
	assert_near(pixel.g, green, 1);
	assert_near(pixel.b, blue, 1);
}

static struct image render(const char *arguments)
{
	const struct outcome *outcome = program_run("render %s -o out.png", arguments);

	assert_string_equal(outcome->err, "");
	return read_png("out.png");
}

static void save_pixel(const char *path, struct rgba8 color)
{
	struct error error;

	assert_true(png_write(&(struct image){ 1, 1, &color }, path, &error));
}

static struct rgba8 corner_later(void)
{
	booth_wait(booth, 1);

	struct image picture = booth_picture(booth);
	struct rgba8 corner = picture.pixels[0];

	free(picture.pixels);
	return corner;
}

/* One letter a hotspot: 'o' if it can be seen from that azimuth, and otherwise '-'. */
static const char *pins_from(double azimuth)
{
	static char seen[SLIDE_MAX_HOTSPOTS + 1];
	struct player *player = &booth->live.player;

	player->camera.pose.azimuth = radians(azimuth);
	booth->live.look_us = 0;
	booth_color(booth);
	memset(seen, 0, sizeof(seen));
	for (size_t i = 0; i < player->pin_count; i++)
		seen[i] = player->pins[i].is_covered ? '-' : 'o';
	return seen;
}

TEST(hotspots_are_hidden_behind_the_model)
{
	write_text("pins.lymb", CUBES STILL "slide new: s; hotspot slide=s;\n"
					    "hotspot new: front position=(0.1, 0.2, 0.5);\n"
					    "hotspot new: back position=(0.1, 0.2, -0.5);\n"
					    "hotspot new: on_small part=\"small\";\n");
	booth = booth_open("pins.lymb");
	assert_string_equal(pins_from(0), "o-o");
	assert_string_equal(pins_from(180), "-oo");
	assert_string_equal(pins_from(-80), "o--");
}

TEST(a_hotspot_moves_with_its_part)
{
	static const char move[] = "small rotate_y: 90 position=(1, 0.5, 0);";
	struct error error;

	write_text("moving.lymb",
		   CUBES STILL "slide new: s;\n"
			       "hotspot new: h slide=s part=\"small\" position=(1, 0, 0.1);\n");
	booth = booth_open("moving.lymb");

	const struct vec3 *point = &booth->live.player.pins[0].point;

	assert_near(vec3_length(vec3_sub(*point, (struct vec3){ 1, 0, 0.1 })), 0, 1e-6);
	assert_true(world_run_text(booth->live.on.loaded->exhibit.world, "", move, strlen(move),
				   &error));
	booth_color(booth);
	booth_color(booth);
	assert_near(vec3_length(vec3_sub(*point, (struct vec3){ 1.1, 0.5, 0 })), 0, 1e-6);
}

TEST(a_hotspot_can_be_on_a_part_that_has_no_shape)
{
	write_text("empty.lymb", CUBES STILL
		   "big rotate_y: 90; actor new: mark parent=big position=(-0.5, 0.2, 0);"
		   "slide new: s; hotspot new: h slide=s part=\"mark\";\n");
	booth = booth_open("empty.lymb");
	assert_near(vec3_length(vec3_sub(booth->live.player.pins[0].point,
					 (struct vec3){ 0, 0.2, 0.5 })),
		    0, 1e-6);
	assert_string_equal(pins_from(0), "o");
	assert_string_equal(pins_from(180), "-");
}

TEST(a_slide_stands_its_model_on_any_axis)
{
	write_text("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 4\no sheet\nf 1 2 3\n");
	write_text("up.lymb",
		   "slide new: s model=\"flat.obj\" up=z; hotspot new: h slide=s part=sheet;");
	booth = booth_open("up.lymb");
	assert_near(booth->live.player.pins[0].point.y, 2, 1e-6);
}

TEST(a_script_can_ask_for_the_next_slide)
{
	struct error error;

	write_text("green.obj", square_obj('g'));
	write_text("blue.obj", square_obj('b'));
	write_text("steps.lymb",
		   "slide new: a model=\"green.obj\"; slide new: b model=\"blue.obj\";");
	booth = booth_open("steps.lymb");
	assert_true(world_run_text(booth->live.on.loaded->exhibit.world, "", "show next!;", 11,
				   &error));
	assert_int_equal(booth_color(booth), 'g');
	booth_wait(booth, 0);
	assert_int_equal(booth_color(booth), 'b');
	booth_wait(booth, 0);
	assert_int_equal(booth_color(booth), 'b');
}

TEST(a_folder_follows_its_script_and_keeps_the_last_good_one)
{
	mkdir("hall", 0777);
	write_text("hall/a.obj", square_obj('r'));
	write_text("hall/b.obj", square_obj('g'));
	write_text("hall/b.txt", "From beside it");
	write_text("hall/show.lymb", "slide new: s modle=\"b.obj\";");
	booth = booth_open("hall");
	assert_non_null(strstr(booth->live.player.slide->caption, "hall/show.lymb:1:14"));
	write_text("hall/show.lymb", "slide new: s model=\"b.obj\";");
	booth_wait(booth, 1);
	assert_int_equal(booth_color(booth), 'g');
	assert_string_equal(booth->live.player.slide->title, "From beside it");
	write_text("hall/show.lymb", "slide new: s model=\"a.o");
	booth_wait(booth, 1);
	write_text("hall/show.lymb",
		   "slide new: s model=\"b.obj\"; hotspot new: h slide=s part=\"lid\";");
	booth_wait(booth, 1);
	assert_int_equal(booth_color(booth), 'g');
	assert_int_equal(booth_logged("hall/show.lymb:1"), 2);
	assert_int_equal(booth_logged("no part \"lid\""), 1);
	unlink("hall/show.lymb");
	booth_wait(booth, 1);
	booth_act(booth, (struct action){ .type = ACTION_NEXT });
	assert_int_equal(booth_color(booth), 'r');
}

TEST(a_script_with_no_slides_styles_its_folder)
{
	assert_int_equal(mkdir("styled", 0777), 0);
	write_text("styled/show.lymb", "show hint=\"Touchez\"; slide background=\"#0a14c8\";");
	write_text("styled/green.obj", square_obj('g'));
	booth = booth_open("styled");
	assert_int_equal(booth_color(booth), 'g');
	assert_pixel(corner_later(), 10, 20, 200);
	write_text("styled/red.obj", square_obj('r'));
	booth_wait(booth, 1);

	const struct slide_layout *layout = booth->live.on.layout;

	assert_string_equal(layout->programme.hint, "Touchez");
	assert_string_equal(layout->programme.slides.items->title, "green");
	assert_int_equal(layout->chrome->key.count, 2);
	assert_int_equal(booth_logged(""), 0);
}

TEST(a_scene_reloads_when_a_model_that_it_reads_changes)
{
	write_text("inner.obj", square_obj('r'));
	write_text("outer.lymb", "reader new: r file=\"inner.obj\"; actor new: a modeller=r;");
	booth = booth_open("outer.lymb");
	write_text("inner.obj", "f 1 2 3\n");
	booth_wait(booth, 1);
	assert_int_equal(booth_color(booth), 'r');
	assert_int_equal(booth_logged("inner.obj:1"), 1);
	write_text("inner.obj", square_obj('b'));
	booth_wait(booth, 1);
	assert_int_equal(booth_color(booth), 'b');
}

TEST(a_background_image_reloads_and_a_broken_one_leaves_the_last)
{
	save_pixel("wall.png", (struct rgba8){ 10, 20, 200, 255 });
	write_text("wall.lymb", CUBES "slide new: s background_image=\"wall.png\";");
	booth = booth_open("wall.lymb");
	assert_pixel(corner_later(), 10, 20, 200);
	write_text("wall.png", "\x89PNG");
	assert_pixel(corner_later(), 10, 20, 200);
	assert_int_equal(booth_logged("wall.png"), 1);
	save_pixel("wall.png", (struct rgba8){ 200, 100, 0, 255 });
	assert_pixel(corner_later(), 200, 100, 0);
}

TEST(the_renderer_composes_a_slide_as_render_does_on_the_processor)
{
	write_text("full.lymb", CUBES STILL
		   "slide background=(1, 0, 0) background_bottom=(0, 0, 1);\n"
		   "slide new: one title=\"Two cubes\" caption=\"One is red.\"; slide new: two;\n"
		   "hotspot new: h slide=one part=\"small\" title=\"Small\";\n");

	struct image expected = render("full.lymb --size 301x200 --samples 1");

	booth = booth_open("full.lymb --size 301x200");

	struct image actual = booth_picture(booth);

	assert_pixel(pixel_of(actual, 300, 0), 255, 0, 0);
	assert_pixel(pixel_of(actual, 0, 100), 127, 0, 128);
	assert_true(booth->live.player.pins[0].label_fader.is_on);
	for (int i = 0; i < 301 * 200; i++)
		assert_pixel(actual.pixels[i], expected.pixels[i].r, expected.pixels[i].g,
			     expected.pixels[i].b);
	free(expected.pixels);
	free(actual.pixels);
}

/* From 2 and from 200 away, with a lens that makes the near face half as high as the picture. */
TEST(the_first_frame_from_a_near_or_a_far_camera_shows_the_whole_model)
{
	for (int distance = 2; distance <= 200; distance *= 100) {
		char *script =
			alloc_format(CUBES "renderer new: r background=(0, 0, 0); small off!;\n"
					   "camera new: c position=(0, 0, %d) view_angle=%g;",
				     distance, 2 * atan(1 / (distance - 0.5)) / radians(1));
		int lit = 0;

		write_text("camera.lymb", script);
		booth = booth_open("camera.lymb");

		struct image picture = booth_picture(booth);

		for (int i = 0; i < BOOTH_WIDTH * BOOTH_HEIGHT; i++)
			lit += picture.pixels[i].r > 100;
		assert_int_equal(lit, BOOTH_HEIGHT * BOOTH_HEIGHT / 4);
		free(picture.pixels);
		free(script);
		close_booth(NULL);
	}
}

TEST(a_show_that_cannot_be_drawn_says_why)
{
	static const char *const cases[][3] = {
		{ "slide new: s;\nhotspot new: h position=(0, 0, 0);", "", "bad.lymb:2:" },
		{ "slide new: s; hotspot new: h slide=s;", "", "needs position= or part=" },
		{ "slide new: s transition=\"fde\";", "", "fade" },
		{ "slide new: s zoom_limits=(3, 1);", "", "(low, high)" },
		{ "slide new: s model=\"absent.stl\";", "", "absent.stl: cannot open" },
		{ "slide new: s model=\"bad.lymb\";", "", "it is a show" },
		{ "slide new: s background_image=\"absent.png\";", "", "absent.png: cannot open" },
		{ "slide new: s;", "--slide 2", "no slide 2" },
		{ "slide new: s;", "--hotspot 1", "no hotspot 1" },
		{ "slide new: s; loop new: l end=33 tick_actions=`hotspot new: (\"h\", [l index?]) "
		  "slide=s part=\"a\";' do!;",
		  "", "more than 32 hotspots" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		write_text("bad.lymb", cases[i][0]);

		const struct outcome *outcome = program_run(
			"render bad.lymb --reference --size 8x8 -o out.png %s", cases[i][1]);

		if (outcome->status != 1 || !strstr(outcome->err, cases[i][2]))
			fail_msg("status %d, and no \"%s\" in: %s", outcome->status, cases[i][2],
				 outcome->err);
	}
}

TEST(every_slide_of_the_museum_example_draws)
{
	for (int slide = 1; slide <= 3; slide++) {
		char *arguments =
			alloc_format("%s --size 80x48 --samples 1 --slide %d", museum, slide);

		free(render(arguments).pixels);
		free(arguments);
	}
}

static void assert_ends_on_a_signal(pid_t pid)
{
	kill(pid, SIGTERM);
	assert_int_equal(program_wait(pid)->status, 0);
	alarm(0);
}

TEST(a_mistyped_name_is_not_waited_for)
{
	const struct outcome *outcome = program_run("modle --headless --socket none");

	assert_int_equal(outcome->status, 1);
	assert_non_null(strstr(outcome->err, "modle: cannot open"));
	assert_non_null(strstr(outcome->err, "--help lists the commands"));
}

TEST(a_signal_ends_it_while_it_draws)
{
	alarm(HANG_SECONDS);
	write_text("turning.lymb", CUBES "slide new: a time=0.01; slide new: b time=0.01;");

	pid_t pid = program_start("--headless --size 64x64 --socket turning.sock turning.lymb");

	/* It fails until the viewer listens, and is answered once a frame has been drawn. */
	while (program_run("send --socket turning.sock 'renderer render!;'")->status != 0) {
		assert_int_equal(waitpid(pid, NULL, WNOHANG), 0);
		usleep(10000);
	}
	assert_ends_on_a_signal(pid);
}

/* The script fills a pipe that nobody reads, as a dead disk would hold a reader. */
TEST(a_signal_ends_it_while_a_load_is_stuck)
{
	char *script = alloc_format(
		"loop new: l end=100 tick_actions=`l print: ([l index?], \"%*s\");' do!;", 2000,
		"");

	alarm(HANG_SECONDS);
	write_text("stuck.lymb", script);
	assert_int_equal(mkfifo("log", 0600), 0);

	pid_t pid = program_start("--headless --size 8x8 --socket none stuck.lymb 2>log");
	struct pollfd log = { open("log", O_RDONLY | O_CLOEXEC), POLLIN, 0 };

	assert_int_equal(poll(&log, 1, -1), 1);
	assert_ends_on_a_signal(pid);
	close(log.fd);
	free(script);
}

#define BOOTH_TEST(name) cmocka_unit_test_teardown(name, close_booth)

int main(void)
{
	const struct CMUnitTest tests[] = {
		BOOTH_TEST(hotspots_are_hidden_behind_the_model),
		BOOTH_TEST(a_hotspot_moves_with_its_part),
		BOOTH_TEST(a_hotspot_can_be_on_a_part_that_has_no_shape),
		BOOTH_TEST(a_slide_stands_its_model_on_any_axis),
		BOOTH_TEST(a_script_can_ask_for_the_next_slide),
		BOOTH_TEST(a_folder_follows_its_script_and_keeps_the_last_good_one),
		BOOTH_TEST(a_script_with_no_slides_styles_its_folder),
		BOOTH_TEST(a_scene_reloads_when_a_model_that_it_reads_changes),
		BOOTH_TEST(a_background_image_reloads_and_a_broken_one_leaves_the_last),
		BOOTH_TEST(the_renderer_composes_a_slide_as_render_does_on_the_processor),
		BOOTH_TEST(the_first_frame_from_a_near_or_a_far_camera_shows_the_whole_model),
		BOOTH_TEST(a_show_that_cannot_be_drawn_says_why),
		BOOTH_TEST(every_slide_of_the_museum_example_draws),
		BOOTH_TEST(a_mistyped_name_is_not_waited_for),
		BOOTH_TEST(a_signal_ends_it_while_it_draws),
		BOOTH_TEST(a_signal_ends_it_while_a_load_is_stuck),
	};

	if (!realpath("examples/museum", museum))
		return 1;
	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
