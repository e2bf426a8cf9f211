/* Moving frames: simpler, but with the same outline and no holes. And frames that are given up. */
#include "support/test.h"

#include "geom/facet.h"
#include "geom/levels.h"
#include "geom/order.h"
#include "geom/segment.h"
#include "output/output.h"
#include "render/renderer.h"
#include "support/network.h"
#include "support/random.h"

#define SIDE 1080
#define ROOT 1
#define BALL_RADIUS 0.5

static const atomic_bool never;

struct studio {
	struct output *output;
	struct store *store;
	struct scene *scene;
	struct tables tables;
};

static int open_studio(void **state)
{
	struct studio *studio = *state = alloc_zeroed(1, sizeof(*studio));
	struct error error;

	studio->output = output_create(&(struct output_options){ 0 }, &error);
	studio->store = store_create();
	studio->scene = scene_create();
	tables_init(&studio->tables);
	return !studio->output;
}

static int close_studio(void **state)
{
	struct studio *studio = *state;

	output_destroy(studio->output);
	scene_destroy(studio->scene);
	store_destroy(studio->store);
	free(studio);
	return 0;
}

static struct mesh *make_mesh(enum mesh_kind kind, uint32_t vertex_count)
{
	struct mesh *mesh = mesh_create(kind);

	mesh->primitive_count = mesh->vertex_count = vertex_count;
	mesh->positions = alloc_array(vertex_count, sizeof(*mesh->positions));
	return mesh;
}

/* Open at the poles, and wound outward. */
static struct mesh *make_ball(uint32_t side)
{
	static const uint32_t steps[][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 },
					     { 0, 0 }, { 1, 1 }, { 0, 1 } };
	struct mesh *mesh = make_mesh(MESH_TRIANGLES, side * side);
	size_t corners = 0;

	mesh->normals = alloc_array(mesh->vertex_count, sizeof(*mesh->normals));
	mesh->indices = alloc_array(mesh->vertex_count, sizeof(uint32_t[6]));
	for (uint32_t row = 0; row < side; row++) {
		for (uint32_t column = 0; column < side; column++) {
			double around = 2 * M_PI * column / side,
			       up = 3.1 * row / (side - 1) - 1.55;
			struct vec3 out = { cos(up) * sin(around), sin(up), cos(up) * cos(around) };

			mesh->normals[row * side + column] = vec3_narrow(out);
			mesh->positions[row * side + column] =
				vec3_narrow(vec3_scale(out, BALL_RADIUS));
			for (size_t k = 0; k < 6 && row + 1 < side; k++)
				mesh->indices[corners++] =
					(row + steps[k][1]) * side + (column + steps[k][0]) % side;
		}
	}
	mesh->primitive_count = (uint32_t)(corners / 3);
	mesh_seal(mesh);
	return mesh;
}

static struct mesh *make_cloud(uint32_t count)
{
	struct random random = { .seed = 1 };
	struct mesh *mesh = make_mesh(MESH_POINTS, count);

	mesh->normals = alloc_array(count, sizeof(*mesh->normals));
	for (uint32_t i = 0; i < count; i++) {
		double z = random_between(&random, -1, 1),
		       around = random_between(&random, 0, 2 * M_PI);
		struct vec3 out = { sqrt(1 - z * z) * cos(around), sqrt(1 - z * z) * sin(around),
				    z };

		mesh->normals[i] = vec3_narrow(out);
		mesh->positions[i] =
			vec3_narrow(vec3_scale(vec3_widen(mesh->normals[i]), BALL_RADIUS));
	}
	mesh_seal(mesh);
	return mesh;
}

/* The root is given the attributes, then so many placements of that size on a spiral. */
static void show_styled(struct studio *studio, struct mesh *mesh, int placements, double size,
			const struct element *attributes, size_t attribute_count)
{
	struct error error;

	store_delete(studio->store, ROOT);
	store_delete(studio->store, ROOT + 1);
	add_element(studio->store, ROOT + 1, (struct element){ ELEMENT_MESH, .mesh = mesh });
	for (size_t i = 0; i < attribute_count; i++)
		add_element(studio->store, ROOT, attributes[i]);
	for (int i = 0; i < placements; i++) {
		add_transform(studio->store, ROOT, mat4_scaling((struct vec3){ size, size, size }),
			      COMPOSE_REPLACE);
		add_transform(studio->store, ROOT,
			      mat4_translation((struct vec3){ 0.1 * sqrt(i), 0, 0 }), COMPOSE_POST);
		add_transform(studio->store, ROOT, mat4_rotation((struct vec3){ 0, 0, 1 }, 2.4 * i),
			      COMPOSE_POST);
		add_execute(studio->store, ROOT, ROOT + 1);
	}
	assert_true(scene_update(studio->scene,
				 &(struct network){ studio->store, (int64_t[]){ ROOT }, 1 },
				 &studio->tables, &error));
	mesh_build_levels(mesh, &never);
	mesh_unref(mesh);
}

static void show(struct studio *studio, struct mesh *mesh, int placements)
{
	show_styled(studio, mesh, placements, 1, NULL, 0);
}

static struct image draw(struct studio *studio, struct renderer *renderer, struct frame frame)
{
	struct error error;

	frame.list = scene_draw_list(studio->scene);
	frame.tables = &studio->tables;
	frame.width = frame.height = SIDE;
	frame.samples = 1;
	if (!renderer_draw(renderer, &frame, &error))
		fail_msg("%s", error.message);
	return renderer_read(renderer);
}

static bool are_same(struct image a, struct image b)
{
	return memcmp(a.pixels, b.pixels, sizeof(struct rgba8[SIDE][SIDE])) == 0;
}

/* Against the disc that the ball must be. */
static void assert_is_disc(struct image picture)
{
	double both = 0, either = 0, holes = 0, radius = BALL_RADIUS * SIDE / 2;

	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			double out = hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0);
			bool covered = picture.pixels[y * SIDE + x].g > 0;

			both += covered && out < radius;
			either += covered || out < radius;
			holes += !covered && out < radius - 6;
		}
	}
	assert_true(both / either > 0.98);
	assert_true(holes == 0);
}

static void check_moving_frames(struct studio *studio, bool no_shortcuts)
{
	struct renderer *renderer =
		renderer_create(&(struct renderer_options){ .no_shortcuts = no_shortcuts });
	struct image before = draw(studio, renderer, (struct frame){ 0 });
	struct image moving =
		draw(studio, renderer, (struct frame){ .tolerance = 1, .max_pixel_size = 8 });
	struct image after = draw(studio, renderer, (struct frame){ 0 });

	assert_is_disc(moving);
	assert_false(are_same(before, moving));
	assert_true(are_same(before, after));
	free(before.pixels);
	free(moving.pixels);
	free(after.pixels);
	renderer_destroy(renderer);
}

static void a_sketch_has_doubled_pixels(void **state)
{
	struct renderer *renderer = renderer_create(&(struct renderer_options){ 0 });

	show(*state, make_ball(40), 1);

	struct image sketch = draw(*state, renderer, (struct frame){ .is_sketch = true });
	struct image exact = draw(*state, renderer, (struct frame){ 0 });

	assert_is_disc(sketch);
	for (int i = 0; i < SIDE * SIDE; i++)
		assert_int_equal(sketch.pixels[i].g,
				 sketch.pixels[(i / SIDE & ~1) * SIDE + (i % SIDE & ~1)].g);
	assert_is_disc(exact);
	assert_false(are_same(sketch, exact));
	free(sketch.pixels);
	free(exact.pixels);
	renderer_destroy(renderer);
}

static void a_moving_surface_keeps_its_outline_and_rests_exact(void **state)
{
	struct mesh *ball = make_ball(200);

	show(*state, ball, 1);
	assert_true(mesh_level(ball, 4.0 / SIDE, INFINITY)->primitive_count <
		    ball->primitive_count / 10);
	check_moving_frames(*state, false);
	check_moving_frames(*state, true);
}

struct likeness {
	double overlap;
	size_t differing; /* Pixels, by more than rounding. */
};

/* Of a coarse frame to the exact one that came before it. */
static struct likeness compare_with_exact(struct studio *studio, struct frame coarse)
{
	struct renderer *renderer = renderer_create(&(struct renderer_options){ 0 });
	struct image exact = draw(studio, renderer, (struct frame){ 0 });
	struct image moving = draw(studio, renderer, coarse);
	size_t both = 0, either = 0, differing = 0;

	for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
		int a = exact.pixels[i].g, b = moving.pixels[i].g;

		both += a > 0 && b > 0;
		either += a > 0 || b > 0;
		differing += abs(a - b) > 1;
	}
	free(exact.pixels);
	free(moving.pixels);
	renderer_destroy(renderer);
	assert_true(either > 1000);
	return (struct likeness){ (double)both / (double)either, differing };
}

static void a_moving_cloud_keeps_its_outline(void **state)
{
	struct mesh *cloud = make_cloud(1500000);

	mesh_order_points(cloud);
	for (size_t i = 0; i < cloud->vertex_count; i++)
		assert_true(cloud->positions[i].x == cloud->normals[i].x * (float)BALL_RADIUS);
	show_styled(*state, cloud, 1, 0.6, NULL, 0);

	struct likeness moving =
		compare_with_exact(*state, (struct frame){ .tolerance = 1, .max_pixel_size = 8 });

	assert_true(moving.differing > 0 && moving.overlap > 0.98);
}

static struct mesh *make_helix(uint32_t count, double turn, double rise)
{
	struct mesh *helix = make_mesh(MESH_LINES, count);

	helix->indices = alloc_array(count, sizeof(uint32_t[2]));
	helix->primitive_count = count - 1;
	for (uint32_t i = 0; i < count; i++) {
		helix->positions[i] =
			vec3_narrow((struct vec3){ cos(i * turn), sin(i * turn), i * rise });
		helix->indices[2 * (size_t)i] = i;
		helix->indices[2 * (size_t)i + 1] = i + 1;
	}
	return helix;
}

static void small_parts_and_sparse_lines_keep_their_outline(void **state)
{
	const struct frame coarsest = { .tolerance = 1, .max_pixel_size = 8 };
	struct mesh *helix = make_helix(2000, 0.003, 0);

	show_styled(*state, make_ball(30), 20, 0.05, NULL, 0);
	assert_true(compare_with_exact(*state, coarsest).overlap > 0.98);
	mesh_seal(helix);
	show_styled(*state, helix, 5, 0.5, NULL, 0);
	assert_true(compare_with_exact(*state, coarsest).overlap > 0.98);
}

static void outlines_are_simplified_only_while_they_run_together(void **state)
{
	const struct element styles[] = { { ELEMENT_STYLE, .integer = STYLE_WIREFRAME },
					  { ELEMENT_EDGES_VISIBLE, .integer = true } };
	const struct frame coarse = { .tolerance = 1 };

	for (size_t i = 0; i < ARRAY_LENGTH(styles); i++) {
		show_styled(*state, make_ball(150), 1, 0.08, &styles[i], 1);

		struct likeness dense = compare_with_exact(*state, coarse);

		assert_true(dense.differing > 0 && dense.overlap > 0.98);
		show_styled(*state, make_ball(30), 1, 0.2, &styles[i], 1);
		assert_int_equal(compare_with_exact(*state, coarse).differing, 0);
	}
}

static void parts_that_are_drawn_together_keep_their_places_and_shading(void **state)
{
	struct studio *studio = *state;
	const struct element lit[] = {
		{ ELEMENT_SHADING, .integer = SHADING_PHONG },
		{ ELEMENT_REFLECTANCE, .integer = REFLECTANCE_DIFFUSE },
		{ ELEMENT_LIGHT_STATE, .lights.activate = 1 },
		{ ELEMENT_COLOR, .color = { COLOR_DIRECT, { 0.2F, 0.7F, 1, 1 } } },
	};

	studio->tables.lights[0] =
		(struct light){ LIGHT_DIRECTIONAL, { 1, 1, 1, 1 }, .direction = { 1, 0, -1 } };
	show_styled(studio, make_ball(4), 30, 0.1, lit, ARRAY_LENGTH(lit));
	assert_in_range(compare_with_exact(studio, (struct frame){ .tolerance = 1 }).differing, 0,
			20);
	studio->tables.lights[0] = (struct light){ 0 };
}

TEST(a_surface_level_is_near_the_surface_and_faces_outward)
{
	struct mesh *ball = make_ball(100);

	mesh_build_levels(ball, &never);
	assert_true(ball->levels->all.count >= 4);
	ARRAY_FOR_EACH (level, &ball->levels->all) {
		double sag = 0;

		for (size_t i = 0; i < level->mesh->primitive_count; i++) {
			struct vec3 middle =
				segment_point(corner_position(level->mesh, 3 * i),
					      corner_position(level->mesh, 3 * i + 1), 0.5);
			struct vec3 cross = triangle_cross(level->mesh, i);

			sag += (BALL_RADIUS - vec3_length(middle)) / level->mesh->primitive_count;
			assert_true(vec3_dot(cross, middle) >= 0);
		}
		assert_true(sag < 2 * level->error);
	}
	mesh_unref(ball);
}

TEST(a_line_level_is_within_twice_its_error_and_keeps_a_change_of_colour)
{
	const uint32_t count = 2000, change = 777;
	struct mesh *helix = make_helix(count, 0.01, 1e-3);

	helix->colors = alloc_array(count, sizeof(*helix->colors));
	for (uint32_t i = 0; i < count; i++)
		helix->colors[i] = (struct rgba8){ i < change ? 0 : 255, 0, 0, 255 };
	mesh_seal(helix);
	mesh_build_levels(helix, &never);
	assert_true(helix->levels->all.count >= 4);
	ARRAY_FOR_EACH (level, &helix->levels->all) {
		for (uint32_t i = 0; i < count; i++) {
			double nearest = INFINITY;

			for (size_t k = 0; k < level->mesh->primitive_count; k++)
				nearest = fmin(nearest,
					       distance_to_segment(
						       vec3_widen(helix->positions[i]),
						       corner_position(level->mesh, 2 * k),
						       corner_position(level->mesh, 2 * k + 1)));
			assert_true(nearest <= 2 * level->error);
		}
		for (size_t k = 0; k < level->mesh->primitive_count; k++) {
			uint32_t from = level->mesh->indices[2 * k],
				 to = level->mesh->indices[2 * k + 1];

			if (level->mesh->colors[from].r != level->mesh->colors[to].r)
				assert_true(level->mesh->positions[to].z -
						    level->mesh->positions[from].z <
					    1.5e-3);
		}
	}
	mesh_unref(helix);
}

static void a_close_view_loses_nothing_by_skipping_spans(void **state)
{
	struct studio *studio = *state;
	const struct view usual = studio->tables.views[0];

	/* The ball's near side, where it runs from the equator to 6 degrees north. */
	studio->tables.views[0].projection = mat4_scaling((struct vec3){ 20, 40, 1 });
	studio->tables.views[0].orientation = mat4_translation((struct vec3){ 0, -0.025, 0 });
	show(studio, make_ball(400), 1);
	for (int no_shortcuts = 0; no_shortcuts <= 1; no_shortcuts++) {
		struct renderer *renderer =
			renderer_create(&(struct renderer_options){ .no_shortcuts = no_shortcuts });
		struct image picture = draw(studio, renderer, (struct frame){ 0 });

		for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
			assert_int_equal(picture.pixels[i].g, 255);
		free(picture.pixels);
		renderer_destroy(renderer);
	}
	studio->tables.views[0] = usual;
}

static bool count_down(void *context)
{
	return atomic_fetch_sub((atomic_int *)context, 1) <= 0;
}

static void a_slow_frame_can_be_given_up_and_is_otherwise_the_same(void **state)
{
	show(*state, make_ball(280), 2);
	for (int no_shortcuts = 0; no_shortcuts <= 1; no_shortcuts++) {
		struct renderer *renderer =
			renderer_create(&(struct renderer_options){ .no_shortcuts = no_shortcuts });
		atomic_int soon = 0, late = 1000000;
		struct interruption comes = { count_down, .context = &soon },
				    does_not = { count_down, .context = &late };
		struct image plain = draw(*state, renderer, (struct frame){ 0 });
		struct image broken =
			draw(*state, renderer, (struct frame){ .interruption = &comes });
		struct image whole =
			draw(*state, renderer, (struct frame){ .interruption = &does_not });

		assert_true(comes.happened && !does_not.happened);
		assert_false(are_same(plain, broken));
		assert_true(are_same(plain, whole));
		free(plain.pixels);
		free(broken.pixels);
		free(whole.pixels);
		renderer_destroy(renderer);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_sketch_has_doubled_pixels),
		cmocka_unit_test(a_moving_surface_keeps_its_outline_and_rests_exact),
		cmocka_unit_test(a_moving_cloud_keeps_its_outline),
		cmocka_unit_test(small_parts_and_sparse_lines_keep_their_outline),
		cmocka_unit_test(outlines_are_simplified_only_while_they_run_together),
		cmocka_unit_test(parts_that_are_drawn_together_keep_their_places_and_shading),
		cmocka_unit_test(a_surface_level_is_near_the_surface_and_faces_outward),
		cmocka_unit_test(
			a_line_level_is_within_twice_its_error_and_keeps_a_change_of_colour),
		cmocka_unit_test(a_close_view_loses_nothing_by_skipping_spans),
		cmocka_unit_test(a_slow_frame_can_be_given_up_and_is_otherwise_the_same),
	};

	return cmocka_run_group_tests(tests, open_studio, close_studio);
}
