#include "scene/pick.h"
#include "scene/traverse.h"
#include "support/finishes.h"
#include "support/random.h"
#include "support/sketch.h"
#include "support/test.h"

#define MISS (-1)

static struct scene *scene;
static struct picker picker;
static struct pick pick;
static const struct name_filter *filter;

static int finish(void **state)
{
	(void)state;
	scene_destroy(scene);
	picker_finish(&picker);
	ARRAY_FINISH(&pick.path);
	scene = NULL;
	picker = (struct picker){ 0 };
	filter = NULL;
	sketch_finish();
	return 0;
}

static void begin(void)
{
	finish(NULL);
	sketch_begin();
	scene = scene_create();
}

static struct network network(void)
{
	static const int64_t root = SKETCH_ROOT;

	return (struct network){ sketch.store, &root, 1 };
}

/* The pick identifier at a place in pixels from the middle, y up. */
static int32_t id_at(double x, double y, double aperture)
{
	const struct network posted = network();
	const struct vec2 size = { SKETCH_WIDTH, SKETCH_HEIGHT };
	const struct pick_query query = { { size.x / 2 + x, size.y / 2 - y }, aperture, filter };
	struct error error;

	assert_true(scene_update(scene, &posted, &sketch.tables, &error));
	picker_pick(&picker, scene, &sketch.tables, size, &query, &pick);
	return pick.path.count > 0 ? pick.path.items[pick.path.count - 1].pick_id : MISS;
}

#define assert_picks(x, y, aperture, id) assert_int_equal(id_at(x, y, aperture), id)

static void add_as(int32_t id, struct mesh *mesh)
{
	ADD(PICK_ID, .integer = id);
	add_mesh(mesh);
}

static struct name_set only(int32_t name)
{
	struct name_set set = { 0 };

	name_set_add(&set, name);
	return set;
}

TEST(the_front_face_wins_and_says_where)
{
	begin();
	assert_picks(0, 0, 3, MISS);
	sketch_perspective();
	add_as(1, rectangle(-10, -10, 10, 10, 20));
	add_as(2, square(30));
	assert_picks(20, 0, 3, 2);
	assert_picks(31, 0, 3, MISS);
	assert_picks(10, -5, 3, 1);
	/* A fifth of the way to the eye. */
	assert_near(pick.point.x, 8, 1e-9);
	assert_near(pick.point.y, -4, 1e-9);
	assert_near(pick.point.z, 20, 1e-9);
	assert_near(pick.depth, (1 / 50.0 - 1 / 80.0) / (1 / 50.0 - 1 / 200.0), 1e-9);
	assert_near(pick.low.x, SKETCH_WIDTH / 2.0 - 12.5, 1e-9);
	assert_near(pick.high.y, SKETCH_HEIGHT / 2.0 + 12.5, 1e-9);
}

TEST(a_back_that_its_finish_hides_is_not_picked)
{
	struct mesh *wall = rectangle(10, -10, -10, 10, 20);

	begin();
	finish_of(wall)->single_sided = true;
	add_as(1, wall);
	add_as(2, square(30));
	assert_picks(0, 0, 0, 1);
	sketch.tables.attributes.initial.front.shading = SHADING_PBR;
	assert_picks(0, 0, 0, 2);
}

TEST(a_pick_goes_through_the_holes_of_a_finish)
{
	/* Behind a texel that is clear, faint or solid. */
	static const int32_t ids[][3] = { [ALPHA_OPAQUE] = { 1, 1, 1 },
					  [ALPHA_MASK] = { 2, 2, 1 },
					  [ALPHA_BLEND] = { 2, 1, 1 } };

	for (enum alpha_mode mode = ALPHA_OPAQUE; mode <= ALPHA_BLEND; mode++) {
		struct mesh *fence = with_uvs(rectangle(-18, -10, 18, 10, 20), 2);

		begin();
		ADD_TEXTURE(fence, BASE, 3, { 9, 9, 9, 0 }, { 9, 9, 9, 100 }, { 9, 9, 9, 255 });
		finish_of(fence)->alpha_mode = mode;
		add_as(1, fence);
		add_as(2, square(30));
		for (int texel = 0; texel < 6; texel++)
			assert_picks(6 * texel - 15, 1, 0, ids[mode][texel % 3]);
	}
}

TEST(a_finish_that_is_clear_throughout_is_all_hole)
{
	for (enum alpha_mode mode = ALPHA_OPAQUE; mode <= ALPHA_BLEND; mode++) {
		for (int tenths = 0; tenths <= 1; tenths++) {
			struct mesh *pane = rectangle(-18, -10, 18, 10, 20);
			bool is_hole = mode == ALPHA_MASK || (mode == ALPHA_BLEND && tenths == 0);

			begin();
			finish_of(pane)->alpha_mode = mode;
			finish_of(pane)->alpha = (float)tenths / 10;
			add_as(1, pane);
			add_as(2, square(30));
			assert_picks(1, 2, 0, is_hole ? 2 : 1);
		}
	}
}

TEST(without_depth_the_last_drawn_wins)
{
	begin();
	add_as(1, rectangle(-10, -10, 10, 10, 20));
	add_as(2, square(10));
	assert_picks(0, 0, 0, 1);
	sketch.tables.attributes.draws_in_order = true;
	assert_picks(0, 0, 0, 2);
}

TEST(the_path_names_each_execution_and_the_very_element)
{
	begin();

	struct structure *root = sketch.open;

	ADD(PICK_ID, .integer = 7);
	ADD(EXECUTE, .structure = 5);
	sketch.open = store_open(sketch.store, 5);
	ADD(PICK_ID, .integer = 8);
	for (int i = 0; i < 4; i++)
		add_mesh(rectangle(10.0F * (float)i, 0, 10.0F * (float)i + 8, 8, 0));
	assert_picks(24, 4, 0, 8);
	assert_int_equal(pick.path.count, 2);
	assert_int_equal(pick.path.items[0].structure, SKETCH_ROOT);
	assert_int_equal(pick.path.items[0].element, 1);
	assert_int_equal(pick.path.items[0].pick_id, 7);
	assert_int_equal(pick.path.items[1].structure, 5);
	assert_int_equal(pick.path.items[1].element, 3);
	assert_near(pick.low.x, SKETCH_WIDTH / 2.0 + 20, 1e-9);
	assert_near(pick.high.x, SKETCH_WIDTH / 2.0 + 28, 1e-9);

	struct element move = { ELEMENT_GLOBAL_TRANSFORM, .matrix = mat4_identity() };

	structure_replace(root, 0, &move);
	assert_picks(24, 4, 0, 8);
	move.matrix = mat4_translation((struct vec3){ 0, -30, 0 });
	structure_replace(root, 0, &move);
	assert_picks(24, 4, 0, MISS);
	assert_picks(24, -26, 0, 8);
}

TEST(strokes_reach_as_far_as_aperture_and_ink)
{
	begin();
	ADD(LINE_WIDTH, .real = 4);
	ADD(MARKER_SIZE, .real = 10);
	add_as(1, MESH(LINES, { -50, 20, 0 }, { 50, 20, 0 }));
	add_as(2, MESH(POINTS, { 0, -20, 0 }));
	assert_picks(0, 24.9, 3, 1);
	assert_picks(0, 25.1, 3, MISS);
	assert_picks(7.9, -20, 3, 2);
	assert_picks(8.1, -20, 3, MISS);
}

TEST(a_line_on_a_sloping_face_shows_only_if_drawn_after_it)
{
	begin();
	add_matrix(mat4_rotation((struct vec3){ 1, 0, 0 }, 1));
	add_as(1, MESH(LINES, { -20, 0, 0 }, { -10, 0, 0 }));
	add_as(2, square(30));
	add_as(3, MESH(LINES, { 10, 0, 0 }, { 20, 0, 0 }));
	add_as(4, MESH(LINES, { -3, 0, -0.1F }, { 3, 0, -0.1F }));
	for (int y = -2; y <= 2; y += 4) {
		assert_picks(-15, y, 3, 2);
		assert_picks(15, y, 3, 3);
		assert_picks(0, y, 3, 2);
	}
}

TEST(triangles_are_hit_by_their_style)
{
	static const struct {
		int32_t style;
		bool edges, inside, side, corner;
	} cases[] = {
		{ STYLE_SURFACE, false, true, true, true },
		{ STYLE_WIREFRAME, false, false, true, true },
		{ STYLE_POINTS, false, false, false, true },
		{ STYLE_EMPTY, false, false, false, false },
		{ STYLE_EMPTY, true, false, true, true },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		begin();
		ADD(STYLE, .integer = cases[i].style);
		ADD(EDGES_VISIBLE, .integer = cases[i].edges);
		add_as(1, square(20));
		assert_picks(0, 0, 2, cases[i].inside ? 1 : MISS); /* On the cut. */
		assert_picks(19, 0, 2, cases[i].side ? 1 : MISS);
		assert_picks(19, 19, 2, cases[i].corner ? 1 : MISS);
	}
}

TEST(filters_and_clip_boxes_leave_primitives_out)
{
	const struct name_filter all_but_2 = { only(1), only(2) };

	begin();
	add_as(1, square(40));
	ADD(ADD_NAMES, .names = only(1));
	add_as(2, square(30));
	ADD(ADD_NAMES, .names = only(2));
	add_as(3, square(20));
	assert_picks(0, 0, 0, 3);
	filter = &all_but_2;
	assert_picks(0, 0, 0, 2);
	assert_picks(35, 0, 0, MISS);
	filter = NULL;
	sketch.tables.attributes.invisibility.include = only(1);
	assert_picks(0, 0, 0, 1);
	sketch.tables.views[0].has_clip_box = true;
	sketch.tables.views[0].clip_box = (struct box){ { 0, 0, -1 }, { 1, 1, 1 } };
	assert_picks(1, 1, 3, 1);
	assert_picks(-1, 1, 3, MISS);
	assert_picks(1, -1, 3, MISS);
}

static struct mesh *scatter(struct random *random, enum mesh_kind kind, uint32_t count)
{
	struct vec3f corners[120];
	struct vec3 middle = { 0 };

	for (uint32_t i = 0; i < count * kind; i++) {
		if (i % kind == 0)
			middle = random_vec3(random, -30, 30);
		corners[i] = vec3_narrow(vec3_add(middle, random_vec3(random, -12, 12)));
	}
	return mesh_of(kind, corners, count * kind);
}

static void place_at_random(struct random *random)
{
	struct vec3 axis = vec3_normalize(random_vec3(random, -1, 1));
	struct mat4 turn = mat4_rotation(axis, random_between(random, 0, 6));
	struct mat4 stretch = mat4_scaling(random_vec3(random, -2, 2));
	struct mat4 shift = mat4_translation(random_vec3(random, -40, 40));
	struct mat4 shape = mat4_multiply(&turn, &stretch);

	add_matrix(mat4_multiply(&shift, &shape));
}

/* The ray caster tests every pixel its own way. Each part's red is its pick identifier. */
TEST(faces_are_picked_where_the_ray_caster_shows_them)
{
	int hits = 0;

	for (uint64_t seed = 0; seed < 12; seed++) {
		struct random random = { .seed = seed };

		begin();
		if (seed % 2)
			sketch_perspective();
		sketch.tables.attributes.draws_in_order = seed % 3 == 2;
		for (int32_t id = 1; id <= 20; id++) {
			struct clip_volume clip = { .count = 1 };

			clip.planes[0].normal = vec3_narrow(random_vec3(&random, -1, 1));
			place_at_random(&random);
			ADD(CLIP_VOLUME, .clip = clip);
			ADD(CLIPPING, .integer = random_one_in(&random, 3));
			ADD(CULLING, .integer = (int32_t)random_below(&random, 3));
			ADD(COLOR, .color = color_rgb((float)id / 255, 0, 0));
			add_as(id, scatter(&random, MESH_TRIANGLES, 40));
		}

		struct image picture = sketch_cast(1);

		for (int i = 0; i < 300; i++) {
			int x = (int)random_below(&random, 121) - 60;
			int y = (int)random_below(&random, 91) - 45;
			int red = pixel_at(&picture, x, y).r;

			assert_picks(x, y, 3, red ? red : MISS);
			hits += red != 0;
		}
		free(picture.pixels);
	}
	assert_in_range(hits, 1000, 3400);
}

struct probe {
	struct vec2 at;
	double reach;
	double nearest_z;
};

/* Walks along every stroke in small steps. */
static void probe_strokes(void *context, const struct traversed_mesh *found)
{
	struct probe *probe = context;
	const struct mesh *mesh = found->mesh;

	for (size_t first = 0; first < mesh->vertex_count; first += mesh->kind) {
		struct vec3 from = mat4_point(found->matrix, vec3_widen(mesh->positions[first]));
		struct vec3 to = mat4_point(found->matrix,
					    vec3_widen(mesh->positions[first + mesh->kind - 1]));
		int steps = 1 + (int)(10 * vec3_length(vec3_sub(to, from)));

		for (int i = 0; i <= steps; i++) {
			struct vec3 p =
				vec3_add(from, vec3_scale(vec3_sub(to, from), (double)i / steps));
			double scale = SKETCH_EYE / (SKETCH_EYE - p.z);

			if (p.z <= 50 && p.z >= -100 &&
			    fabs(p.x * scale - probe->at.x) <= probe->reach &&
			    fabs(p.y * scale - probe->at.y) <= probe->reach)
				probe->nearest_z = fmax(probe->nearest_z, p.z);
		}
	}
}

static double nearest_stroke(struct vec2 at, double reach)
{
	const struct network posted = network();
	struct probe probe = { at, reach, -INFINITY };
	struct error error;

	assert_true(traverse(&posted, &sketch.tables, probe_strokes, &probe, &error));
	return probe.nearest_z;
}

TEST(strokes_are_picked_as_by_brute_force)
{
	int hits = 0;

	for (uint64_t seed = 0; seed < 4; seed++) {
		struct random random = { .seed = seed };

		begin();
		sketch_perspective();
		for (int32_t id = 1; id <= 10; id++) {
			place_at_random(&random);
			add_as(id, scatter(&random, id % 2 ? MESH_LINES : MESH_POINTS, 30));
		}
		for (int i = 0; i < 100; i++) {
			struct vec3 at = random_vec3(&random, -40, 40);
			double z = id_at(at.x, at.y, 2.5) == MISS ? -INFINITY : pick.point.z;

			/* The steps are a tenth of a unit, and under half a pixel. */
			assert_true(z >= nearest_stroke((struct vec2){ at.x, at.y }, 3) - 1e-4);
			assert_true(z <= nearest_stroke((struct vec2){ at.x, at.y }, 3.5) + 0.11);
			hits += isfinite(z);
		}
	}
	assert_in_range(hits, 100, 380);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_front_face_wins_and_says_where),
		cmocka_unit_test(a_back_that_its_finish_hides_is_not_picked),
		cmocka_unit_test(a_pick_goes_through_the_holes_of_a_finish),
		cmocka_unit_test(without_depth_the_last_drawn_wins),
		cmocka_unit_test(the_path_names_each_execution_and_the_very_element),
		cmocka_unit_test(strokes_reach_as_far_as_aperture_and_ink),
		cmocka_unit_test(a_line_on_a_sloping_face_shows_only_if_drawn_after_it),
		cmocka_unit_test(triangles_are_hit_by_their_style),
		cmocka_unit_test(filters_and_clip_boxes_leave_primitives_out),
		cmocka_unit_test(faces_are_picked_where_the_ray_caster_shows_them),
		cmocka_unit_test(strokes_are_picked_as_by_brute_force),
		cmocka_unit_test(a_finish_that_is_clear_throughout_is_all_hole),
	};

	return cmocka_run_group_tests(tests, NULL, finish);
}
