/*
 * The scripts and shows in version-1 must mean the same in every release. If a change makes this
 * test fail, undo the change, and leave the samples alone. New messages go in a new sample.
 */
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "support/booth.h"
#include "support/imported.h"
#include "support/scripted.h"
#include "support/test.h"

#define SAMPLES SOURCE_FOLDER "/tests/script/version-1"

static char text[8192];

static size_t read_sample(const char *name)
{
	char *path = alloc_format("samples/%s", name);
	FILE *file = fopen(path, "re");

	assert_non_null(file);

	size_t size = fread(text, 1, sizeof(text) - 1, file);

	text[size] = '\0';
	fclose(file);
	free(path);
	return size;
}

static int setup(void **state)
{
	return program_setup(state) || symlink(SAMPLES, "samples") ||
	       symlink(SAMPLES "/lift.gltf", "lift.gltf");
}

static void run_scene(void)
{
	read_sample("scene.lymb");
	run_script(text);
}

TEST(the_samples_are_as_they_were_written)
{
	static const struct {
		const char *name;
		uLong crc;
	} samples[] = {
		{ "folder/1_red_plate.obj", 0x97279f55 },
		{ "folder/2_deep_cup/scan.obj", 0x6b208c2a },
		{ "folder/2_deep_cup.txt", 0x5c5b33da },
		{ "folder/show.lymb", 0x8cf4a3f8 },
		{ "lift.gltf", 0xbb3a5cc7 },
		{ "scene.lymb", 0x18223e1e },
		{ "show/blue.obj", 0xfb33c758 },
		{ "show/blue.txt", 0xbd302e13 },
		{ "show/show.lymb", 0xa1b0612c },
		{ "show/wall.png", 0x9bef67ab },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(samples); i++) {
		size_t size = read_sample(samples[i].name);

		if (crc32(0, (const Bytef *)text, (uInt)size) != samples[i].crc)
			fail_msg("%s has been edited", samples[i].name);
	}
}

TEST(the_scenes_objects_answer_as_they_did)
{
	static const char *const talk[][2] = {
		{ "spare specular?;", "ok 0.25" },
		{ "inside interpolation?;", "ok \"phong\"" },
		{ "inside representation?;", "ok \"wireframe\"" },
		{ "round num_triangles?;", "ok 32" },
		{ "round bounds?;", "ok (-2, 2, -2, 2, -2, 2)" },
		{ "block bounds?;", "ok (0, 1, 0, 2, 0, 3)" },
		{ "tube num_triangles?;", "ok 8" },
		{ "tube bounds?;", "ok (-2, 2, -2, 2, -2, 2)" },
		{ "spike num_triangles?;", "ok 6" },
		{ "sheet num_triangles?;", "ok 18" },
		{ "sheet bounds?;", "ok (-2, 2, -1, 1, 0, 0)" },
		{ "data num_triangles?;", "ok 3" },
		{ "faces num_triangles?;", "ok 1" },
		{ "strip num_triangles?;", "ok 2" },
		{ "file parts?;", "ok (\"car\")" },
		{ "file clips?;", "ok (\"rise\")" },
		{ "car class?;", "ok \"part\"" },
		{ "x?;", "ok 41" },
		{ "by_hand fraction?;", "ok 0.25" },
		{ "alarm end?;", "ok 3" },
		{ "film duration?;", "ok 4" },
		{ "film playing?;", "ok 1" },
		{ "actor instances?;",
		  "ok (base, ball, \"Lift shaft\", box, hidden, unlisted, step1, "
		  "step3, step5, \"caf\xc3\xa9 \\\"a\\\"\\u0009\\\\\")" },
		{ "{ viewer taps_on! taps_off!; show next! previous!; x print: [x name?] }",
		  "ok \"x\"" },
	};

	run_scene();
	for (size_t i = 0; i < ARRAY_LENGTH(talk); i++)
		assert_says(talk[i][0], talk[i][1]);
}

/* In the order of drawing. */
enum {
	BALL,
	STEP_1,
	STEP_3,
	STEP_5,
	CAR,
	BOX,
	SHOWN_COUNT,
};

TEST(the_scene_looks_as_it_did)
{
	run_scene();
	assert_int_equal(scripted.shown.count, SHOWN_COUNT);
	assert_vec3(shown_point(BALL, 2, 0, 0), 11, 4, 0);
	/* A quarter of its rise of 8, and 1 along x, in a file whose z is up. */
	assert_vec3(shown_point(CAR, 0, 0, 0), 1, 0, -2);
	assert_vec3(shown_point(BOX, 1, 2, 3), 3, -2, 1);
	assert_rgba(scripted.shown.items[CAR].look.front.color, 1, 0, 0, 1);

	const struct look *look = &scripted.shown.items[BALL].look;

	assert_rgba(look->front.color, 1, 0.6, 0, 0.5);
	assert_near(look->front.material.ambient, 0.5, 0);
	assert_near(look->front.material.diffuse, 0.75, 0);
	assert_near(look->front.material.specular, 0.25, 0);
	assert_near(look->front.material.specular_power, 40, 0);
	assert_int_equal(look->front.shading, SHADING_GOURAUD);
	assert_true(look->edges_visible && look->edge.size == 3);
	assert_rgba(look->edge_color, 0, 0, 1, 1);
	assert_rgba(look->back.color, 0, 1, 0, 1);
}

TEST(the_scene_is_lit_and_seen_as_it_was)
{
	run_scene();

	const struct world_setting *setting = world_setting(scripted.world);
	const struct world_camera *camera = &setting->camera;

	assert_rgba(setting->background, 0, 0, 1, 1);
	assert_int_equal(setting->light_count, 3);
	assert_true(setting->lights[0].type == LIGHT_POSITIONAL && setting->lights[0].follows_view);
	assert_rgba(setting->lights[0].color, 0.5, 0.25, 0, 1);
	assert_vec3(setting->lights[1].position, 0, -4, 0);
	assert_rgba(setting->lights[2].color, 0.5, 0.5, 0.5, 1);
	assert_true(camera->azimuth == 30 && camera->elevation == 15 && camera->zoom == 3);
	assert_true(camera->view_angle == 45 && camera->orthographic == 1);
	assert_near(camera->distance, 8, 1e-9);
	assert_vec3(camera->focal_point, 0, 0, 1);
	assert_vec3(camera->view_up, 1, 0, 0);
}

TEST(the_scene_moves_as_it_did)
{
	run_scene();
	assert_true(play_frame(0));
	assert_true(play_frame(0.5));
	assert_vec3(shown_point(STEP_1, 0, 0, 0), 12, 0, 0);
	assert_vec3(shown_point(STEP_3, 0, 0, 0), 13, 0, 0);
	/* Halfway from 0 to 2 in 2 seconds, with slopes of 1 and 2, and a quarter of 40 degrees. */
	assert_vec3(shown_point(STEP_5, 1, 0, 0), 11.75, 0, 0);
	assert_says("log?;", "ok 11");
	assert_true(play_frame(2.25));
	assert_says("log?;", "ok 121");
	assert_says("film time?;", "ok 0.5");
}

static const struct slide *next_slide(struct booth *booth, char color)
{
	booth_act(booth, (struct action){ .type = ACTION_NEXT });
	assert_int_equal(booth_color(booth), color);
	assert_int_equal(booth_logged(""), 0);
	return booth->live.on.layout->programme.slides.items;
}

static void check_plate(const struct slide *slide)
{
	const struct camera_limits *limits = &slide->limits;
	const struct hotspot *corner = slide->hotspots.items;

	assert_string_equal(slide->title, "A plate");
	assert_string_equal(slide->caption, "Red.\nSquare.");
	assert_true(slide->seconds == 12 && slide->transition == TRANSITION_CUT &&
		    slide->up == UP_Y);
	assert_true(slide->home.azimuth == 10 && slide->home.elevation == 5 &&
		    slide->home.zoom == 1.5);
	assert_true(slide->backdrop.top.g == 0x20 && slide->backdrop.bottom.b == 255);
	assert_true(limits->azimuth.low == -40 && limits->elevation.high == 70);
	assert_true(limits->zoom.high == 4 && !limits->pans);
	assert_int_equal(slide->hotspots.count, 2);
	assert_string_equal(corner->title, "Corner");
	assert_string_equal(corner->caption, "One of four.");
	assert_vec3(corner->at, 1, -1, 0);
	assert_true(corner->view.azimuth == 20 && corner->view.elevation == 30 &&
		    corner->view.zoom == 2);
	assert_string_equal(slide->hotspots.items[1].part, "face");
}

TEST(the_show_plays_as_it_did)
{
	struct booth *booth = booth_open("samples/show");
	const struct programme *programme = &booth->live.on.layout->programme;

	assert_true(programme->idle_seconds == 45 && programme->turn_speed == 0);
	assert_true(!programme->has_buttons && programme->accent.g == 0x80);
	assert_string_equal(programme->hint, "Touch");
	assert_string_equal(programme->font, "DejaVu Sans");
	check_plate(programme->slides.items);

	const struct slide *slide = next_slide(booth, 'b');

	assert_string_equal(slide->title, "Blue");
	assert_string_equal(slide->caption, "From its text file.");
	assert_true(slide->seconds == 0 && slide->transition == TRANSITION_SLIDE);
	assert_string_equal(slide->backdrop.image, "samples/show/wall.png");
	assert_true(next_slide(booth, 'g')->is_own_scene);
	booth_close(booth);
}

TEST(the_folder_plays_as_it_did)
{
	struct booth *booth = booth_open("samples/folder");
	const struct programme *programme = &booth->live.on.layout->programme;

	assert_string_equal(programme->hint, "");
	assert_string_equal(programme->slides.items->title, "red plate");

	const struct slide *slide = next_slide(booth, 'g');

	assert_string_equal(slide->title, "A cup");
	assert_string_equal(slide->caption, "Of green glass.");
	assert_true(slide->seconds == 7);
	booth_close(booth);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_samples_are_as_they_were_written),
		cmocka_unit_test(the_scenes_objects_answer_as_they_did),
		cmocka_unit_test(the_scene_looks_as_it_did),
		cmocka_unit_test(the_scene_is_lit_and_seen_as_it_was),
		cmocka_unit_test(the_scene_moves_as_it_did),
		cmocka_unit_test(the_show_plays_as_it_did),
		cmocka_unit_test(the_folder_plays_as_it_did),
	};

	return cmocka_run_group_tests(tests, setup, scripted_teardown);
}
