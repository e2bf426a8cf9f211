#include "support/test.h"

#include "support/random.h"
#include "viewer/exhibit/camera.h"

#define WIDTH 800
#define HEIGHT 600
#define SECOND 1000000ULL

static const struct box brick = { { 1, 2, 3 }, { 5, 4, 4 } };

static struct camera camera_for(struct box box, bool orthographic, int width, int height)
{
	struct camera camera;

	camera_init(&camera,
		    &(struct camera_options){ .extent = extent_of_box(&box),
					      .orthographic = orthographic },
		    width, height);
	return camera;
}

/* Pixels from the top left, and z from -1 to 1 between the clipping planes. */
static struct vec3 on_screen(const struct camera *camera, struct vec3 point)
{
	struct view view = camera_view(camera);
	struct vec3 at = mat4_point(&view.projection, mat4_point(&view.orientation, point));

	return (struct vec3){ (at.x + 1) / 2 * camera->screen.x, (1 - at.y) / 2 * camera->screen.y,
			      at.z };
}

static double apart(struct vec3 a, struct vec3 b)
{
	return hypot(a.x - b.x, a.y - b.y);
}

static void act(struct camera *camera, enum action_type type, double x, double y)
{
	camera_act(camera, &(struct action){ type, SECOND, .delta = { x, y } });
}

static void zoom(struct camera *camera, struct vec3 at, double scale)
{
	camera_act(camera, &(struct action){ ACTION_ZOOM, SECOND, { at.x, at.y }, .scale = scale });
}

/* The angle from +Z toward +X of the direction to the eye. */
static double azimuth(const struct camera *camera)
{
	struct view view = camera_view(camera);

	return atan2(view.orientation.m[2][0], view.orientation.m[2][2]);
}

TEST(the_fixed_lens_is_the_benchmarks_camera)
{
	struct camera camera;
	double distance = sqrt(4 * 4 + 2 * 2 + 1) / 2 / sin(radians(15));
	double focal = HEIGHT / 2.0 / tan(radians(15));

	camera_init(&camera, &(struct camera_options){ extent_of_box(&brick), .fixed_lens = true },
		    WIDTH, HEIGHT);

	struct vec3 corner = on_screen(&camera, brick.max);

	assert_near(corner.x, WIDTH / 2.0 + focal * 2 / (distance - 0.5), 1e-9);
	assert_near(corner.y, HEIGHT / 2.0 - focal * 1 / (distance - 0.5), 1e-9);
}

TEST(azimuth_moves_the_eye_toward_x_and_elevation_toward_y)
{
	struct camera camera;
	struct mat4 to_world;

	camera_init(&camera,
		    &(struct camera_options){ extent_of_box(&brick), radians(90), radians(30),
					      .fixed_lens = true },
		    WIDTH, HEIGHT);

	struct view view = camera_view(&camera);

	assert_true(mat4_invert(&view.orientation, &to_world));

	struct vec3 eye = mat4_point(&to_world, (struct vec3){ 0, 0, 0 });
	struct vec3 way = vec3_normalize(vec3_sub(eye, box_center(&brick)));

	assert_near(way.x, sqrt(3) / 2, 1e-12);
	assert_near(way.y, 0.5, 1e-12);
	assert_near(way.z, 0, 1e-12);
}

static void assert_framed_all_round(struct box box, bool orthographic, int width, int height)
{
	struct camera camera = camera_for(box, orthographic, width, height);
	double reach = 0;

	for (int degrees = 0; degrees < 360; degrees += 5) {
		for (int i = 0; i < 8; i++) {
			struct vec3 at = on_screen(&camera, box_corner(&box, i));

			assert_near(at.x, width / 2.0, width / 2.0);
			assert_near(at.y, height / 2.0, height / 2.0);
			reach = fmax(reach,
				     fmax(fabs(2 * at.x / width - 1), fabs(2 * at.y / height - 1)));
		}
		camera_turn(&camera, radians(5));
	}
	assert_true(reach > 0.8);
}

TEST(a_turning_model_fills_wide_and_upright_screens_without_leaving_them)
{
	const struct box boxes[] = { brick,
				     { { 0, 0, 0 }, { 1, 9, 1 } },
				     { { 0, 0, 0 }, { 1, 1, 1 } },
				     { { 0, 0, 0 }, { 3, 1, 0 } } };

	for (size_t i = 0; i < ARRAY_LENGTH(boxes); i++) {
		for (int orthographic = 0; orthographic < 2; orthographic++) {
			assert_framed_all_round(boxes[i], orthographic, 1920, 1080);
			assert_framed_all_round(boxes[i], orthographic, 1080, 1920);
		}
	}
}

TEST(the_near_side_follows_an_orbiting_finger)
{
	struct camera camera = camera_for(brick, false, WIDTH, HEIGHT);
	struct vec3 front = { 3, 3, 4 };

	act(&camera, ACTION_ORBIT, HEIGHT / 6.0, 50);
	assert_true(on_screen(&camera, front).x > WIDTH / 2.0 + 1);
	assert_true(on_screen(&camera, front).y > HEIGHT / 2.0 + 1);
	assert_near(azimuth(&camera), radians(-30), 1e-12);
	assert_false(camera_advance(&camera, 2 * SECOND));
}

TEST(orbiting_stops_at_the_pole)
{
	struct camera camera = camera_for(brick, false, WIDTH, HEIGHT);

	act(&camera, ACTION_ORBIT, 0, 100000);
	assert_near(camera_view(&camera).orientation.m[2][1], 1, 1e-12);
}

TEST(points_at_every_depth_follow_a_pan)
{
	for (int i = 0; i < 16; i++) {
		struct camera camera = camera_for(brick, i >= 8, WIDTH, HEIGHT);

		act(&camera, ACTION_ORBIT, 70, 40);

		struct vec3 before = on_screen(&camera, box_corner(&brick, i % 8));

		act(&camera, ACTION_PAN, 60, -45);

		struct vec3 after = on_screen(&camera, box_corner(&brick, i % 8));

		assert_near(after.x - before.x, 60, 1e-9);
		assert_near(after.y - before.y, -45, 1e-9);
	}
}

TEST(zoom_magnifies_about_the_point_touched)
{
	for (int orthographic = 0; orthographic < 2; orthographic++) {
		struct camera camera = camera_for(brick, orthographic, WIDTH, HEIGHT);
		struct vec3 touched = { 4, 3.5, 4 };
		struct vec3 at = on_screen(&camera, touched);
		double span = apart(at, on_screen(&camera, brick.min));

		for (int i = 0; i < 4; i++)
			zoom(&camera, at, 2);
		assert_near(apart(on_screen(&camera, touched), at), 0, 1e-9);
		assert_near(apart(at, on_screen(&camera, brick.min)), 16 * span, 1e-6);
	}
}

TEST(zoom_is_limited_both_ways)
{
	struct camera camera = camera_for(brick, false, WIDTH, HEIGHT);
	struct vec3 middle = { WIDTH / 2.0, HEIGHT / 2.0, 0 };
	double span = apart(middle, on_screen(&camera, brick.max));

	zoom(&camera, middle, 1e300);
	assert_near(apart(middle, on_screen(&camera, brick.max)), CAMERA_MAX_ZOOM * span, 1e-6);
	zoom(&camera, middle, 0);
	assert_near(apart(middle, on_screen(&camera, brick.max)), CAMERA_MIN_ZOOM * span, 1e-6);
}

TEST(a_flick_coasts_alike_at_any_frame_rate_and_comes_to_rest)
{
	struct camera smooth = camera_for(brick, false, WIDTH, HEIGHT);
	uint64_t now = SECOND;
	double last_step = INFINITY;

	act(&smooth, ACTION_RELEASE, -900, 0);

	struct camera jerky = smooth;

	for (bool moving = true; moving && now < 10 * SECOND;) {
		double before = azimuth(&smooth);

		now += 16667;
		moving = camera_advance(&smooth, now);

		double step = azimuth(&smooth) - before;

		assert_true(step > 0 && step < last_step);
		last_step = step;
	}
	assert_in_range(now, 2 * SECOND, 4 * SECOND);
	assert_false(camera_advance(&jerky, 100 * SECOND));
	assert_near(azimuth(&jerky), azimuth(&smooth), 1e-12);
}

TEST(coasting_starts_at_the_fingers_speed)
{
	struct camera flicked = camera_for(brick, false, WIDTH, HEIGHT);
	struct camera dragged = flicked;

	act(&flicked, ACTION_RELEASE, 1000, 0);
	/* A frame may be stamped a little before the release. */
	assert_true(camera_advance(&flicked, SECOND - 5));
	assert_near(azimuth(&flicked), 0, 0);
	assert_true(camera_advance(&flicked, SECOND + 1000));
	act(&dragged, ACTION_ORBIT, 1, 0);
	assert_near(azimuth(&flicked) / azimuth(&dragged), 1, 0.01);
}

TEST(a_touch_stops_the_model_where_it_is)
{
	struct camera camera = camera_for(brick, false, WIDTH, HEIGHT);

	act(&camera, ACTION_RELEASE, 1000, 0);
	camera_advance(&camera, SECOND + 100000);

	double caught = azimuth(&camera);

	act(&camera, ACTION_GRAB, 0, 0);
	act(&camera, ACTION_RELEASE, 0, 0);
	assert_false(camera_advance(&camera, 2 * SECOND));
	assert_near(azimuth(&camera), caught, 0);
}

TEST(a_reset_eases_home_the_short_way)
{
	struct camera camera = camera_for(brick, false, WIDTH, HEIGHT);
	struct vec3 home = on_screen(&camera, brick.max);

	act(&camera, ACTION_ORBIT, -HEIGHT * (4 + 1 / 6.0), 80);
	act(&camera, ACTION_PAN, 50, 20);
	zoom(&camera, home, 3);

	struct vec3 away = on_screen(&camera, brick.max);

	act(&camera, ACTION_RESET, 0, 0);
	act(&camera, ACTION_RELEASE, 0, 0);
	assert_true(camera_advance(&camera, SECOND + 5000));
	assert_near(apart(on_screen(&camera, brick.max), away), 0, 1);
	assert_true(camera_advance(&camera, SECOND + 250000));
	assert_near(azimuth(&camera), radians(15), radians(10));
	assert_false(camera_advance(&camera, 2 * SECOND));
	assert_near(apart(on_screen(&camera, brick.max), home), 0, 1e-9);
}

static void act_at_random(struct camera *camera, struct random *random, uint64_t now)
{
	struct vec3 at = random_vec3(random, 0, HEIGHT);
	struct vec3 delta = random_vec3(random, -2000, 2000);
	struct action action = { .time_us = now,
				 .at = { at.x, at.y },
				 .delta = { delta.x, delta.y } };

	action.type = (enum action_type)random_below(random, ACTION_QUIT);
	action.scale = exp(random_between(random, -3, 3));
	camera_act(camera, &action);
	camera_advance(camera, now + random_below(random, SECOND / 2));
	if (random_one_in(random, 20))
		camera_resize(camera, random_one_in(random, 2) ? 300 : 1200, HEIGHT);
}

static void assert_seen_and_unclipped(const struct camera *camera, const struct box *box)
{
	struct vec3 target = vec3_add(box_center(box), camera->pose.target);
	struct vec3 nearest = { CLAMP(target.x, box->min.x, box->max.x),
				CLAMP(target.y, box->min.y, box->max.y),
				CLAMP(target.z, box->min.z, box->max.z) };
	struct vec3 at = on_screen(camera, nearest);

	assert_near(at.x, camera->screen.x / 2, camera->screen.x / 2);
	assert_near(at.y, camera->screen.y / 2, camera->screen.y / 2);
	for (int i = 0; i < 8; i++)
		assert_near(on_screen(camera, box_corner(box, i)).z, 0, 1);
}

TEST(no_sequence_of_actions_loses_or_clips_the_model)
{
	const struct box boxes[] = {
		brick,
		{ { -1, -1, 0 }, { 1, 1, 0 } },
		{ { 0, 0, 0 }, { 100, 0, 0 } },
		{ { 7, 7, 7 }, { 7, 7, 7 } },
		{ { 0, 0, 0 }, { 0, 0, 0 } },
		{ { 4e6, 5e6, 300 }, { 4e6 + 2, 5e6 + 1, 301 } },
		{ { 0, 0, 0 }, { 1e-9, 2e-9, 1e-9 } },
	};

	for (size_t seed = 0; seed < 2 * ARRAY_LENGTH(boxes); seed++) {
		struct random random = { seed, 0 };
		struct camera camera = camera_for(boxes[seed / 2], seed % 2, WIDTH, HEIGHT);

		for (uint64_t step = 0; step < 5000; step++) {
			act_at_random(&camera, &random, step * SECOND);
			assert_seen_and_unclipped(&camera, &boxes[seed / 2]);
		}
	}
}

TEST(the_clipping_planes_hug_the_model)
{
	struct camera camera = camera_for(brick, false, WIDTH, HEIGHT);

	assert_near(on_screen(&camera, brick.max).z, -0.95, 0.05);
	assert_near(on_screen(&camera, brick.min).z, 0.95, 0.05);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_fixed_lens_is_the_benchmarks_camera),
		cmocka_unit_test(azimuth_moves_the_eye_toward_x_and_elevation_toward_y),
		cmocka_unit_test(
			a_turning_model_fills_wide_and_upright_screens_without_leaving_them),
		cmocka_unit_test(the_near_side_follows_an_orbiting_finger),
		cmocka_unit_test(orbiting_stops_at_the_pole),
		cmocka_unit_test(points_at_every_depth_follow_a_pan),
		cmocka_unit_test(zoom_magnifies_about_the_point_touched),
		cmocka_unit_test(zoom_is_limited_both_ways),
		cmocka_unit_test(a_flick_coasts_alike_at_any_frame_rate_and_comes_to_rest),
		cmocka_unit_test(coasting_starts_at_the_fingers_speed),
		cmocka_unit_test(a_touch_stops_the_model_where_it_is),
		cmocka_unit_test(a_reset_eases_home_the_short_way),
		cmocka_unit_test(no_sequence_of_actions_loses_or_clips_the_model),
		cmocka_unit_test(the_clipping_planes_hug_the_model),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
