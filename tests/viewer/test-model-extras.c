/* A file's scenes, cameras, clips and lights, as the command line shows them. */
#include "support/draft.h"
#include "support/test.h"
#include "viewer/exhibit/camera.h"

#define WHITE "--reflectance off --color 1,1,1 --background 0,0,0 --samples 1"
#define MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}],"

struct patch {
	int left, top, width, height, area;
	struct rgba8 middle;
};

static void draft_square(void)
{
	DRAFT_ACCESSOR('f', "VEC3", -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
}

/* Where the picture is not black. */
static struct patch find_patch(const char *name)
{
	struct image picture = read_png(name);
	int width = picture.width, height = picture.height;
	struct patch patch = { width, height,
			       .middle = picture.pixels[height / 2 * width + width / 2] };
	int right = 0, bottom = 0;

	for (int i = 0; i < width * height; i++) {
		if (picture.pixels[i].r == 0)
			continue;
		patch.left = MIN(patch.left, i % width);
		patch.top = MIN(patch.top, i / width);
		right = MAX(right, i % width + 1);
		bottom = MAX(bottom, i / width + 1);
		patch.area++;
	}
	patch.width = right - patch.left;
	patch.height = bottom - patch.top;
	free(picture.pixels);
	return patch;
}

static struct patch render(int width, int height, const char *options)
{
	const struct outcome *outcome =
		program_run("render a.glb -o out.png --size %dx%d %s", width, height, options);

	assert_string_equal(outcome->err, "");
	return find_patch("out.png");
}

static void assert_patch(struct patch patch, int left, int top, int side)
{
	assert_int_equal(patch.left, left);
	assert_int_equal(patch.top, top);
	assert_int_equal(patch.width, side);
	assert_int_equal(patch.height, side);
}

TEST(through_a_file_camera_a_square_is_square_on_any_screen)
{
	draft_square();
	/* Each sees 8 units of height at the square. */
	draft_save(MESH "'cameras':[{'type':'perspective','name':'Near','perspective':{"
			"'yfov':1.5707963267949,'aspectRatio':1,'znear':0.1}},"
			"{'type':'orthographic','orthographic':{'xmag':2,'ymag':4}}],"
			"'nodes':[{'mesh':0},{'camera':0,'translation':[0,0,4]},"
			"{'camera':1,'translation':[1,0,1],'rotation':[0,0,1,1]}]");
	assert_patch(render(160, 80, WHITE " --camera near"), 70, 30, 20);
	assert_patch(render(80, 160, WHITE " --camera 0"), 30, 70, 20);
	assert_patch(render(80, 160, WHITE " --camera 1"), 20, 40, 40);
}

static struct vec3 on_screen(const struct camera *camera, struct vec3 point)
{
	struct view view = camera_view(camera);

	return mat4_point(&view.projection, mat4_point(&view.orientation, point));
}

TEST(a_drag_from_a_file_camera_follows_the_finger_and_a_reset_returns)
{
	static const struct vec3 ups[] = { { 0, 1, 0 }, { 1, 0, 0 }, { -0.6, -0.8, 0 } };
	const struct vec3 near_side = { 0.5, 0, 1 }, pivot = { 0.5, 0, 0 };

	for (size_t i = 0; i < ARRAY_LENGTH(ups); i++) {
		struct camera_options options = { .extent = extent_of_box(&(struct box){
							  { -1, -1, -1 }, { 1, 1, 1 } }) };
		struct camera camera;

		camera_options_mount(
			&options,
			(struct mount){ { 0.5, 0, 5 }, { 0, 0, -1 }, ups[i], .half_height = 0.5 });
		camera_init(&camera, &options, 400, 400);
		assert_near(on_screen(&camera, vec3_add(pivot, ups[i])).y, 0.4, 1e-9);
		camera_act(&camera, &(struct action){ ACTION_ORBIT, .delta = { 4, 0 } });
		assert_true(on_screen(&camera, near_side).x > 0.01);
		assert_near(on_screen(&camera, near_side).y, 0, 1e-3);
		assert_near(on_screen(&camera, pivot).x, 0, 1e-9);
		camera_act(&camera, &(struct action){ .type = ACTION_RESET });
		camera_advance(&camera, 9000000);
		assert_near(on_screen(&camera, near_side).x, 0, 1e-9);
	}
}

/* The square, or with `node` 1 the camera, goes 8 units along X and along Z in 2 seconds. */
static void save_journey(int node)
{
	draft_square();
	DRAFT_ACCESSOR('f', "SCALAR", 0, 2);
	DRAFT_ACCESSOR('f', "VEC3", 0, 0, 4, 8, 0, 12);
	draft_save(MESH "'cameras':[{'type':'orthographic','orthographic':{'xmag':4,'ymag':4}}],"
			"'nodes':[{'mesh':0},{'camera':0,'name':'Eye'}],"
			"'scenes':[{'name':'All','nodes':[0,1]},{'nodes':[0,0,0]}],"
			"'animations':[{'name':'Go','samplers':[{'input':1,'output':2}],"
			"'channels':[{'sampler':0,'target':{'node':%d,'path':'translation'}}]}]",
		   node);
}

TEST(the_frame_holds_the_whole_clip)
{
	save_journey(0);

	struct patch first = render(120, 120, WHITE " --azimuth 0 --orthographic");
	struct patch last = render(120, 120, WHITE " --azimuth 0 --orthographic --time 2");

	assert_true(first.left > 0 && abs(first.width - first.height) <= 1);
	assert_near(last.width, first.width, 1);
	assert_near(last.left + last.width, 120 - first.left, 1);
	assert_true(render(120, 120, WHITE " --animation none").area > 9 * first.area);
}

TEST(an_animated_camera_is_ridden)
{
	save_journey(1);
	assert_patch(render(80, 80, WHITE " --camera Eye --time 0.5"), 10, 30, 20);
	program_run("render a.glb -o f%%d.png --size 80x80 --camera 0 --frames 2 --fps 2 " WHITE);
	assert_patch(find_patch("f1.png"), 10, 30, 20);
}

TEST(info_lists_what_can_be_chosen_and_so_does_a_wrong_choice)
{
	save_journey(0);
	assert_non_null(strstr(program_run("info a.glb")->out,
			       "animations     1\n  0 Go (2 s)\ncameras        1\n  0 Eye\n"
			       "scenes         2\n  0 All\n  1\n"));
	assert_non_null(strstr(program_run("info a.glb --json")->out,
			       "\"animations\":[{\"name\":\"Go\",\"seconds\":2}]"));
	assert_non_null(strstr(program_run("info a.glb --scene 1")->out, "triangles      6\n"));
	assert_non_null(strstr(program_run("info a.glb --time 1")->out, "3,-1,8 to 5,1,8\n"));
	assert_string_equal(program_run("info a.glb --scene 2")->err,
			    "vitrine: a.glb: there is no scene \"2\"; choose from 0 (All), 1\n");
	assert_string_equal(program_run("info a.glb --animation Run")->err,
			    "vitrine: a.glb: there is no animation \"Run\"; choose from 0 (Go)\n");
	assert_int_equal(program_run("info a.glb --camera x")->status, 1);
}

static struct rgba8 lit_by(double intensity, const char *options)
{
	draft_square();
	draft_save(
		"'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]}],"
		"'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,"
		"'baseColorFactor':[0.2,0.2,0.2,1]}}],"
		"'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional',"
		"'color':[1,0,0],'intensity':%g}]}},"
		"'nodes':[{'mesh':0,'extensions':{'KHR_lights_punctual':{'light':0}}}]",
		intensity);
	return render(15, 15, options).middle;
}

TEST(a_file_lights_its_model_without_glare_unless_classic_lighting_is_asked_for)
{
	struct rgba8 dim = lit_by(1, "--reference"), sunny = lit_by(100000, "--reference");
	struct rgba8 classic = lit_by(1, "--reference --diffuse 0.5 --lights headlight");

	assert_true(dim.r > dim.g + 10);
	assert_true(sunny.r > dim.r + 10 && sunny.r < 240);
	assert_int_equal(classic.r, classic.g);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(through_a_file_camera_a_square_is_square_on_any_screen),
		cmocka_unit_test(a_drag_from_a_file_camera_follows_the_finger_and_a_reset_returns),
		cmocka_unit_test(the_frame_holds_the_whole_clip),
		cmocka_unit_test(an_animated_camera_is_ridden),
		cmocka_unit_test(info_lists_what_can_be_chosen_and_so_does_a_wrong_choice),
		cmocka_unit_test(
			a_file_lights_its_model_without_glare_unless_classic_lighting_is_asked_for),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
