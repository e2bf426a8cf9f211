/* Cues, keyframes and clips against a clock. */
#include "support/imported.h"
#include "support/lift.h"
#include "support/scripted.h"
#include "support/test.h"

#define BALL "sphere_modeller new: round; actor new: ball modeller=round;\n"

TEST(a_cues_times_follow_each_other)
{
	run_script("cue new: c start=1 end=4;");
	assert_says("c duration?;", "ok 3");
	assert_says("c duration+2 end?;", "ok 6");
	assert_says("c start=2 duration?;", "ok 4");
}

TEST(a_cue_starts_ticks_and_ends_even_between_two_frames)
{
	run_script(BALL "scalar new: log;"
			"cue new: c start=1 end=3 start_actions=\"log * 10 + 1\" end_actions=\"log "
			"* 10 + 3\""
			"  tick_actions=`log * 10 + 2; ball position=([c fraction?], 0, 0)';"
			"scene new: s cues=c start!;");
	assert_true(play_frame(0));
	assert_true(play_frame(1.5));
	assert_vec3(shown_point(0, 0, 0, 0), 0.25, 0, 0);
	assert_false(play_frame(9));
	assert_vec3(shown_point(0, 0, 0, 0), 1, 0, 0);
	assert_says("{ log?; }", "ok 1223");
	assert_says("{ log = 0; s start! }", "ok");
	assert_true(play_frame(20));
	assert_false(play_frame(30));
	assert_says("log?;", "ok 123");
}

TEST(keyframes_pass_through_their_keys)
{
	run_script(
		BALL
		"keyframe new: k object=ball message=position spline=linear\n"
		"  t=2 value=(9,9,9) t=0 value=(0,0,0) t=2 value=(4,0,0) t=3 value=(1,1,1) t- 3\n"
		"  message=\"transparency=\" spline=k_spline t=0 value=0 t=1 value=0.25 t=2 "
		"value=1 generate!;"
		"scene new: s cues=[k cues?] repeat=1 start!;");
	assert_says("ball transparency?;", "ok 0");
	assert_true(play_frame(0));
	assert_true(play_frame(2.5));
	assert_vec3(shown_point(0, 0, 0, 0), 1, 0, 0);
	/* Hermite's curve halfway: the mean of the ends, and an eighth of the slopes' difference.
	 */
	assert_says("ball transparency?;", "ok 0.09375");
	assert_says("s stop! time=1 duration?;", "ok 2");
	assert_says("ball transparency?;", "ok 0.25");
	assert_false(play_frame(3));
	assert_vec3(shown_point(0, 0, 0, 0), 2, 0, 0);
}

TEST(orientations_take_the_shortest_turn)
{
	run_script(BALL "keyframe new: k object=ball message=orientation spline=o_spline\n"
			"  t=0 value=(0,0,350) t=1 value=(0,0,30); scene new: s cues=k time=0.5;");
	assert_says("ball orientation?;", "ok (0, 0, 10)");
}

TEST(a_scene_whose_actions_fail_stops_and_undoes_that_frame)
{
	run_script(BALL "cue new: c start=1 end=9 tick_actions=(\"ball position=(1,1,1)\", \"ball "
			"wrong!\");"
			"scene new: s cues=c start!;");
	assert_true(play_frame(0));
	assert_false(play_frame(2));
	assert_vec3(shown_point(0, 0, 0, 0), 0, 0, 0);
}

TEST(a_models_clip_plays)
{
	save_lift();
	run_script("reader new: r file=\"lift.gltf\" clip=rise repeat=0 play!; actor new: a "
		   "modeller=r;"
		   "car position=(1,0,0);");
	assert_says("r clips?;", "ok (\"rise\")");
	assert_true(play_frame(0));
	assert_true(play_frame(0.5));
	assert_vec3(shown_point(0, 0, 0, 0), 1, 2, 0);
	assert_false(play_frame(7));
	assert_vec3(shown_point(0, 0, 0, 0), 1, 8, 0);
	assert_non_null(strstr(say("r clip=fall;"), "rise"));
}

static struct touched tap_the_middle(void)
{
	static struct tables tables;
	struct scene *scene = scene_create();
	int64_t root = world_root(scripted.world);
	struct picker picker = { 0 };
	struct pick pick = { 0 };

	tables_init(&tables);
	assert_true(scene_update(scene, &(struct network){ scripted.store, &root, 1 }, &tables,
				 &scripted.error));
	picker_pick(&picker, scene, &tables, (struct vec2){ 100, 100 },
		    &(struct pick_query){ { 55, 45 }, 1, world_pick_filter() }, &pick);

	struct touched touched = world_identify(scripted.world, &pick);

	ARRAY_FINISH(&pick.path);
	picker_finish(&picker);
	scene_destroy(scene);
	return touched;
}

TEST(a_tap_names_the_node_and_passes_through_what_is_not_pickable)
{
	save_lift();
	run_script("actor new: lift modeller=[reader new: r file=\"lift.gltf\"]; Cube.001 "
		   "color=(1,0,0);"
		   "actor new: guard modeller=[plane_modeller new: pane] position=(0,0,0.5);");
	assert_string_equal(tap_the_middle().part, "guard");
	assert_says("guard pickable=no;", "ok");
	assert_string_equal(tap_the_middle().part, "car");
	assert_string_equal(tap_the_middle().actor, "lift");
	assert_says("car off!;", "ok");
	assert_null(tap_the_middle().actor);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_cues_times_follow_each_other),
		cmocka_unit_test(a_cue_starts_ticks_and_ends_even_between_two_frames),
		cmocka_unit_test(keyframes_pass_through_their_keys),
		cmocka_unit_test(orientations_take_the_shortest_turn),
		cmocka_unit_test(a_scene_whose_actions_fail_stops_and_undoes_that_frame),
		cmocka_unit_test(a_models_clip_plays),
		cmocka_unit_test(a_tap_names_the_node_and_passes_through_what_is_not_pickable),
	};

	return cmocka_run_group_tests(tests, program_setup, scripted_teardown);
}
