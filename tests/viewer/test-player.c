#include "support/test.h"
#include "viewer/playing/player.h"

#define SECOND_US ((uint64_t)1000000)
#define FRAME_US 20000
#define DAY_US (86400 * SECOND_US)

/* A cube from -1 to 1, with a hotspot on its front. */
static struct {
	struct programme programme;
	struct slide *slide;
	struct chrome *chrome;
	struct player player;
	struct decor decor;
	uint64_t now_us;
} kiosk;

static int set_up(void **state)
{
	struct slide slide;
	struct hotspot hotspot;

	(void)state;
	memset(&kiosk, 0, sizeof(kiosk));
	programme_init(&kiosk.programme);
	kiosk.programme.turn_speed = 0;
	slide_init(&slide);
	slide.title = alloc_string("A cube");
	slide.caption = alloc_string("It has six faces.");
	hotspot_init(&hotspot);
	hotspot.title = alloc_string("The front face");
	hotspot.view = (struct viewpoint){ 40, 10, 2 };
	ARRAY_PUSH(&slide.hotspots, hotspot);
	ARRAY_PUSH(&kiosk.programme.slides, slide);
	kiosk.slide = kiosk.programme.slides.items;
	kiosk.now_us = SECOND_US;
	return 0;
}

static int tear_down(void **state)
{
	(void)state;
	chrome_destroy(kiosk.chrome);
	programme_finish(&kiosk.programme);
	return 0;
}

static struct player_slide slide_of_cube(double half)
{
	struct box box = { { -half, -half, -half }, { half, half, half } };

	return (struct player_slide){ &kiosk.programme, kiosk.chrome,
				      .camera = { extent_of_box(&box), .is_limited = true,
						  .limits = kiosk.slide->limits } };
}

static bool frame(void)
{
	player_advance(&kiosk.player, kiosk.now_us);
	return player_decorate(&kiosk.player, &kiosk.decor);
}

static void open_on(int width, int height)
{
	chrome_destroy(kiosk.chrome);
	kiosk.chrome =
		chrome_create(&kiosk.programme, kiosk.slide, &(struct legend){ 0 },
			      &(struct image){ 0 }, (struct chrome_key){ width, height, 0, 3 });

	struct player_slide wanted = slide_of_cube(1);

	kiosk.player = (struct player){ .pins[0].point = { 0.5, 0, 1 } };
	player_resize(&kiosk.player, width, height);
	player_set_slide(&kiosk.player, &wanted, kiosk.now_us);
	frame();
}

/* Draws the frames that the player asks for, and no others. Returns how many. */
static int wait_seconds(double seconds)
{
	uint64_t end_us = kiosk.now_us + (uint64_t)(seconds * 1e6);
	int frames = 0;

	for (;; frames++) {
		uint64_t next_us = frame() ? kiosk.now_us + FRAME_US : player_due_us(&kiosk.player);

		kiosk.now_us = MIN(next_us, end_us);
		if (next_us > end_us)
			return frames;
	}
}

static bool act(struct action action)
{
	action.time_us = kiosk.now_us;
	return player_act(&kiosk.player, &action);
}

static bool tap(struct vec2 at)
{
	kiosk.now_us += FRAME_US;
	act((struct action){ ACTION_GRAB, .at = at });
	return act((struct action){ ACTION_RELEASE, .at = at });
}

static void drag(double right, double down)
{
	act((struct action){ ACTION_GRAB, .at = { 500, 100 } });
	act((struct action){ ACTION_ORBIT, .delta = { right, down } });
	act((struct action){ .type = ACTION_RELEASE });
}

static struct vec2 middle_of(struct area area)
{
	return (struct vec2){ (area.left + area.right) / 2.0, (area.top + area.bottom) / 2.0 };
}

static const struct placement *placed(const struct sprite *sprite)
{
	for (size_t i = 0; i < kiosk.decor.sprite_count; i++) {
		if (kiosk.decor.sprites[i].sprite == sprite)
			return &kiosk.decor.sprites[i];
	}
	return NULL;
}

static double azimuth(void)
{
	return kiosk.player.camera.pose.azimuth / radians(1);
}

TEST(the_first_frame_has_the_whole_model_clear_of_the_chrome_on_any_screen)
{
	static const int sizes[][2] = {
		{ 800, 480 }, { 480, 800 }, { 3840, 2160 }, { 1920, 480 }, { 600, 600 }
	};
	const struct box cube = { { -1, -1, -1 }, { 1, 1, 1 } };

	for (size_t i = 0; i < ARRAY_LENGTH(sizes); i++) {
		open_on(sizes[i][0], sizes[i][1]);

		struct view view = player_view(&kiosk.player);

		for (int corner = 0; corner < 8; corner++) {
			struct vec3 point = box_corner(&cube, corner);
			struct vec2 at = player_project(&kiosk.player, &view, point);

			assert_true(
				area_contains((struct area){ 0, 0, sizes[i][0], sizes[i][1] }, at));
			assert_false(area_contains(kiosk.chrome->card.area, at));
			assert_false(area_contains(kiosk.chrome->next.plain.area, at));
			assert_near(
				mat4_point(&view.projection, mat4_point(&view.orientation, point))
					.z,
				0, 1);
		}
	}
}

TEST(on_a_turned_screen_the_old_chrome_is_neither_drawn_nor_tapped)
{
	open_on(800, 480);
	player_resize(&kiosk.player, 480, 800);
	frame();

	struct view view = player_view(&kiosk.player);
	struct vec2 center = player_project(&kiosk.player, &view, (struct vec3){ 0, 0, 0 });

	assert_int_equal(kiosk.decor.sprite_count, 0);
	assert_near(vec2_length(vec2_sub(center, (struct vec2){ 240, 400 })), 0, 1e-6);
	assert_true(tap(middle_of(kiosk.chrome->card.area)));
}

TEST(the_next_slide_is_asked_for_on_time_with_no_frames_meanwhile)
{
	open_on(800, 480);
	assert_int_equal(wait_seconds(SHOW_SLIDE_SECONDS - 0.1), 0);
	assert_int_equal(kiosk.player.wish, 0);
	assert_int_equal(wait_seconds(3600), 1);
	assert_int_equal(kiosk.player.wish, 1);
}

TEST(the_slide_stays_while_someone_is_there)
{
	open_on(800, 480);
	wait_seconds(SHOW_SLIDE_SECONDS + 1);
	/* The next model is not ready yet, and a finger comes down and stays. */
	act((struct action){ ACTION_GRAB, .at = { 500, 100 } });
	wait_seconds(300);
	assert_int_equal(kiosk.player.wish, 0);
	act((struct action){ .type = ACTION_RELEASE });
	wait_seconds(SHOW_IDLE_SECONDS + SHOW_SLIDE_SECONDS - 1);
	assert_int_equal(kiosk.player.wish, 0);
	wait_seconds(2);
	assert_int_equal(kiosk.player.wish, 1);
}

TEST(dirt_on_the_glass_does_not_stop_the_show_for_ever)
{
	open_on(800, 480);
	act((struct action){ ACTION_GRAB, .at = { 500, 100 } });
	wait_seconds(900);
	assert_int_equal(kiosk.player.wish, 1);
}

TEST(a_touch_halts_the_turn_where_it_is_and_later_the_view_eases_home)
{
	kiosk.programme.turn_speed = 10;
	kiosk.slide->seconds = 0;
	open_on(800, 480);
	assert_non_null(placed(&kiosk.chrome->hint.sprite));
	wait_seconds(10);

	double halted = azimuth();

	assert_near(halted, 10 * (10 - 1), 0.3); /* It took a second to gather speed. */
	tap((struct vec2){ 790, 10 });
	assert_true(wait_seconds(SHOW_IDLE_SECONDS - 0.01) < 20);
	assert_near(azimuth(), halted, 0);
	assert_null(placed(&kiosk.chrome->hint.sprite));
	for (int i = 0; i < 100; i++) {
		double before = azimuth();

		wait_seconds(0.02);
		assert_near(azimuth(), before, 3);
	}
	assert_near(azimuth(), 0, 0.1);
	assert_non_null(placed(&kiosk.chrome->hint.sprite));
	wait_seconds(3);
	assert_true(azimuth() > 15);
}

TEST(the_turn_is_as_even_after_two_months)
{
	kiosk.programme.turn_speed = 10;
	open_on(800, 480);
	for (int month = 0; month < 2; month++) {
		kiosk.now_us += 30 * DAY_US;
		frame();
		for (int i = 0; i < 100; i++) {
			double before = azimuth();

			kiosk.now_us += FRAME_US;
			frame();
			assert_near(remainder(azimuth() - before, 360), 0.2, 1e-6);
		}
	}
}

TEST(a_tap_on_a_hotspot_opens_it_and_flies_there_and_another_tap_closes_it)
{
	open_on(800, 480);
	assert_false(tap(kiosk.player.pins[0].at));
	wait_seconds(2);
	assert_non_null(placed(&kiosk.chrome->hotspots[0].card.sprite));
	assert_null(placed(&kiosk.chrome->card.sprite));
	assert_near(azimuth(), 40, 1e-9);
	assert_near(kiosk.player.camera.pose.zoom, 2, 1e-9);
	assert_near(
		vec2_length(vec2_sub(kiosk.player.pins[0].at, middle_of(kiosk.chrome->model_area))),
		0, 0.01);
	assert_true(tap((struct vec2){ 790, 10 }));
	wait_seconds(2);
	assert_non_null(placed(&kiosk.chrome->card.sprite));
	assert_near(azimuth(), 0, 1e-9);
}

TEST(a_covered_hotspot_is_neither_seen_nor_tapped)
{
	open_on(800, 480);
	kiosk.player.pins[0].is_covered = true;
	wait_seconds(1);
	assert_null(placed(&kiosk.chrome->pin));
	assert_null(placed(&kiosk.chrome->hotspots[0].label));
	assert_true(tap(kiosk.player.pins[0].at));
}

/* Returns whether the label is shown. */
static bool check_pin(void)
{
	const struct sprite *mark = &kiosk.chrome->pin, *label = &kiosk.chrome->hotspots[0].label;
	const struct placement *at = placed(mark), *words = placed(label);
	struct view view = player_view(&kiosk.player);
	struct vec2 point = player_project(&kiosk.player, &view, kiosk.player.pins[0].point);

	if (at) {
		assert_near(at->left + mark->image.width / 2.0, point.x, 0.5);
		assert_near(at->top + mark->image.height / 2.0, point.y, 0.5);
	}
	if (words) {
		assert_in_range(words->left, 0, 800 - label->image.width);
		assert_in_range(words->top, 0, 480 - label->image.height);
		assert_near(words->top + label->image.height / 2.0, point.y, label->image.height);
	}
	return words != NULL;
}

TEST(at_the_closest_zoom_and_at_each_edge_a_label_is_whole_and_its_pin_on_the_point)
{
	static const struct vec2 edges[] = {
		{ 799, 240 }, { 400, 1 }, { 1, 10 }, { 780, 479 }, { 799, 1 }
	};

	open_on(800, 480);
	kiosk.player.pins[0].point = (struct vec3){ 0, 0, 0 };
	act((struct action){ ACTION_ZOOM, .at = middle_of(kiosk.chrome->model_area),
			     .scale = 1000 });
	wait_seconds(1);
	for (size_t i = 0; i < ARRAY_LENGTH(edges); i++) {
		struct vec2 step = vec2_scale(vec2_sub(edges[i], kiosk.player.pins[0].at), 0.02);

		for (int k = 0; k < 50; k++) {
			act((struct action){ ACTION_PAN, .delta = step });
			wait_seconds(0.02);
			check_pin();
		}
		wait_seconds(1);
		assert_true(check_pin());
	}
}

TEST(buttons_ask_for_slides_and_a_drag_across_one_does_not)
{
	open_on(480, 800);
	act((struct action){ ACTION_GRAB, .at = middle_of(kiosk.chrome->next.plain.area) });
	act((struct action){ ACTION_ORBIT, .delta = { 30, 0 } });
	act((struct action){ .type = ACTION_RELEASE });
	assert_int_equal(kiosk.player.wish, 0);

	double turned = azimuth();

	tap(middle_of(kiosk.chrome->previous.plain.area));
	assert_int_equal(kiosk.player.wish, -1);
	tap(middle_of(kiosk.chrome->next.plain.area));
	act((struct action){ .type = ACTION_RESET }); /* As the input makes of two quick taps. */
	wait_seconds(1);
	assert_int_equal(kiosk.player.wish, 1);
	assert_near(azimuth(), turned, 0);
}

TEST(neither_visitors_nor_the_idle_turn_pass_the_limits)
{
	const struct camera_pose *pose = &kiosk.player.camera.pose;
	double least = 0, most = 0;

	kiosk.slide->limits = (struct camera_limits){ { -30, 50 }, { -5, 20 }, { 0.8, 3 }, false };
	kiosk.programme.turn_speed = 20;
	open_on(800, 480);
	for (int i = 0; i < 300; i++) {
		wait_seconds(0.05);
		least = fmin(least, azimuth());
		most = fmax(most, azimuth());
	}
	assert_near(least, -30, 0.1);
	assert_near(most, 50, 0.1);
	drag(-700, 700);
	act((struct action){ ACTION_ZOOM, .scale = 100 });
	act((struct action){ ACTION_PAN, .delta = { 100, 0 } });
	assert_near(azimuth(), 50, 1e-9);
	assert_near(pose->elevation, radians(20), 1e-9);
	assert_near(pose->zoom, 3, 0);
	assert_near(vec3_length(pose->target), 0, 0);
}

TEST(a_new_version_keeps_the_view_and_a_new_slide_dissolves_from_it)
{
	open_on(800, 480);
	drag(60, 0);

	double turned = azimuth();
	struct player_slide wanted = slide_of_cube(5);

	wanted.is_same_slide = true;
	player_set_slide(&kiosk.player, &wanted, kiosk.now_us);
	frame();
	assert_near(azimuth(), turned, 0);
	assert_near(kiosk.decor.farewell_opacity, 0, 0);
	wanted.is_same_slide = false;
	player_set_slide(&kiosk.player, &wanted, kiosk.now_us);
	frame();
	kiosk.now_us += 5 * SECOND_US; /* The first frame of a large model. */
	frame();
	assert_near(azimuth(), 0, 0);
	assert_near(kiosk.decor.farewell_opacity, 1, 0);
	wait_seconds(0.35);
	assert_near(kiosk.decor.farewell_opacity, 0.5, 0.05);
	wait_seconds(1);
	assert_near(kiosk.decor.farewell_opacity, 0, 0);
}

#define KIOSK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(the_first_frame_has_the_whole_model_clear_of_the_chrome_on_any_screen),
		KIOSK_TEST(on_a_turned_screen_the_old_chrome_is_neither_drawn_nor_tapped),
		KIOSK_TEST(the_next_slide_is_asked_for_on_time_with_no_frames_meanwhile),
		KIOSK_TEST(the_slide_stays_while_someone_is_there),
		KIOSK_TEST(dirt_on_the_glass_does_not_stop_the_show_for_ever),
		KIOSK_TEST(a_touch_halts_the_turn_where_it_is_and_later_the_view_eases_home),
		KIOSK_TEST(the_turn_is_as_even_after_two_months),
		KIOSK_TEST(a_tap_on_a_hotspot_opens_it_and_flies_there_and_another_tap_closes_it),
		KIOSK_TEST(a_covered_hotspot_is_neither_seen_nor_tapped),
		KIOSK_TEST(
			at_the_closest_zoom_and_at_each_edge_a_label_is_whole_and_its_pin_on_the_point),
		KIOSK_TEST(buttons_ask_for_slides_and_a_drag_across_one_does_not),
		KIOSK_TEST(neither_visitors_nor_the_idle_turn_pass_the_limits),
		KIOSK_TEST(a_new_version_keeps_the_view_and_a_new_slide_dissolves_from_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
