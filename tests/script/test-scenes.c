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

TEST(one_angle_takes_the_shortest_turn_too)
{
	run_script("scalar new: x; keyframe new: k object=x message=\"=\" spline=o_spline"
		   " t=0 value=350 t=1 value=30; scene new: s cues=k time=0.125;");
	assert_says("x?;", "ok 355");
}

TEST(a_flag_jumps_at_its_keys_whatever_the_spline)
{
	run_script(BALL "keyframe new: k object=ball message=visible t=0 value=1 t=1 value=0"
			" t=2 value=1; scene new: s cues=k;");
	assert_says("{ s time=0.9; ball visible? }", "ok 1");
	assert_says("{ s time=1.9; ball visible? }", "ok 0");
}

TEST(keys_that_are_spelled_differently_make_one_track)
{
	run_script(BALL "keyframe new: k object=ball spline=linear message=scale t=0 value=1"
			" message=\"scale=\" t=1 value=(3, 5, 7); scene new: s cues=k time=0.5;");
	assert_says("ball scale?;", "ok (2, 3, 4)");
}

static void check_clock(const char *play, const char *speed, const char *time)
{
	char *halt = alloc_format("%s=0;", speed), *hurry = alloc_format("%s=2;", speed);

	assert_true(play_frame(0));
	assert_says(play, "ok");
	assert_true(play_frame(0.5));
	assert_says(time, "ok 0.5");
	assert_says(halt, "ok");
	assert_false(play_frame(1));
	assert_says(hurry, "ok");
	assert_true(play_frame(50));
	assert_says(hurry, "ok");
	assert_true(play_frame(50.25));
	assert_says(time, "ok 1");
	free(halt);
	free(hurry);
}

TEST(repeated_orders_lose_no_time_and_no_speed_wants_no_frames)
{
	run_script("scene new: s cues=[cue new: c end=9] start!;");
	check_clock("s continue!;", "s speed", "s time?;");
	save_lift();
	run_script("actor new: a modeller=[reader new: r file=\"lift.gltf\" play!];");
	check_clock("r play!;", "r clip_speed", "r clip_time?;");
}

TEST(an_endless_scene_stops_alone)
{
	run_script("loop new: l end=1e9; cue new: c start=1 start_actions=\"l do!\";"
		   "scene new: bad cues=c start!; scene new: good cues=[cue new: d end=9] start!;");
	assert_true(play_frame(0));
	assert_true(play_frame(2));
	assert_true(play_frame(3));
	assert_says("bad playing?;", "ok 0");
	assert_says("good time?;", "ok 3");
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
		cmocka_unit_test(one_angle_takes_the_shortest_turn_too),
		cmocka_unit_test(a_flag_jumps_at_its_keys_whatever_the_spline),
		cmocka_unit_test(keys_that_are_spelled_differently_make_one_track),
		cmocka_unit_test(repeated_orders_lose_no_time_and_no_speed_wants_no_frames),
		cmocka_unit_test(an_endless_scene_stops_alone),
		cmocka_unit_test(a_scene_whose_actions_fail_stops_and_undoes_that_frame),
		cmocka_unit_test(a_models_clip_plays),
		cmocka_unit_test(a_tap_names_the_node_and_passes_through_what_is_not_pickable),
	};

	return cmocka_run_group_tests(tests, program_setup, scripted_teardown);
}
