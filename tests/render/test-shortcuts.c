/* What a software rasterizer is spared must not change one pixel. */
#include "support/test.h"

#include <string.h>

#include "output/output.h"
#include "render/renderer.h"
#include "support/look-at.h"
#include "support/network.h"
#include "support/random.h"

#define WIDTH 211
#define HEIGHT 157
#define ROOT 1
#define PART 2

struct studio {
	struct output *output;
	struct renderer *quick, *plain;
	struct store *store;
	struct scene *scene;
	struct tables tables;
};

static int open_studio(void **state)
{
	struct studio *studio = *state = alloc_zeroed(1, sizeof(*studio));
	struct error error;

	studio->output = output_create(&(struct output_options){ 0 }, &error);
	if (!studio->output)
		return 1;
	studio->quick = renderer_create(&(struct renderer_options){ 0 });
	studio->plain = renderer_create(&(struct renderer_options){ .no_shortcuts = true });
	studio->store = store_create();
	studio->scene = scene_create();
	tables_init(&studio->tables);
	return 0;
}

static int close_studio(void **state)
{
	struct studio *studio = *state;

	renderer_destroy(studio->quick);
	renderer_destroy(studio->plain);
	output_destroy(studio->output);
	scene_destroy(studio->scene);
	store_destroy(studio->store);
	free(studio);
	return 0;
}

/* A rough band round a ball, open at both ends, with a colour of its own at every vertex. */
static struct mesh *make_band(struct random *random, enum mesh_kind kind, uint32_t side)
{
	static const uint32_t steps[][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 },
					     { 0, 0 }, { 1, 1 }, { 0, 1 } };
	struct mesh *mesh = mesh_create(kind);
	size_t corners = 0;

	mesh->vertex_count = side * side;
	mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
	mesh->colors = alloc_array(mesh->vertex_count, sizeof(*mesh->colors));
	mesh->indices = alloc_array(mesh->vertex_count, sizeof(uint32_t[6]));
	for (uint32_t i = 0; side > 0 && i < mesh->vertex_count; i++) {
		uint32_t column = i % side, row = i / side, color = random_below(random, 1 << 24);
		double around = 2 * M_PI * column / side, up = 2.4 * row / side - 1.2;
		struct vec3 at = { cos(up) * sin(around), sin(up), cos(up) * cos(around) };

		mesh->positions[i] = vec3_narrow(vec3_add(at, random_vec3(random, 0, 2.0 / side)));
		mesh->colors[i] = (struct rgba8){ (uint8_t)color, (uint8_t)(color >> 8),
						  (uint8_t)(color >> 16), 255 };
		for (size_t k = 0; k < (kind == MESH_POINTS ? 1 : 6) && row + 1 < side; k++)
			mesh->indices[corners++] =
				(row + steps[k][1]) * side + (column + steps[k][0]) % side;
	}
	mesh->primitive_count = (uint32_t)(corners / kind);
	mesh_seal(mesh);
	return mesh;
}

static void add_random_attribute(struct store *store, struct random *random)
{
	struct element choices[] = {
		{ ELEMENT_CULLING, .integer = (int32_t)random_below(random, 3) },
		{ ELEMENT_EDGES_VISIBLE, .integer = random_one_in(random, 2) },
		{ ELEMENT_STYLE, .integer = (int32_t)(1 + random_below(random, STYLE_PATTERN)) },
		{ ELEMENT_STYLE, .integer = STYLE_HATCH },
		{ ELEMENT_VIEW_INDEX, .integer = random_one_in(random, 2) },
		{ ELEMENT_COLOR,
		  .color = { COLOR_DIRECT, { 1, 1, 1, random_one_in(random, 2) ? 0.9F : 1 } } },
		{ ELEMENT_CLIPPING, .integer = random_one_in(random, 2) },
	};

	add_element(store, ROOT, choices[random_below(random, ARRAY_LENGTH(choices))]);
}

static void build_random_scene(struct store *store, struct random *random)
{
	static const enum mesh_kind kinds[] = { MESH_TRIANGLES, MESH_TRIANGLES, MESH_LINES,
						MESH_POINTS };
	static const uint32_t sides[] = { 6, 30, 140 };

	store_delete(store, ROOT);
	add_element(store, ROOT, (struct element){ ELEMENT_SHADING, .integer = SHADING_GOURAUD });
	add_element(store, ROOT,
		    (struct element){ ELEMENT_CLIP_VOLUME,
				      .clip = { .count = 1, .planes[0].normal.x = 1 } });
	for (int part = PART; part < PART + 3; part++) {
		enum mesh_kind kind = kinds[random_below(random, ARRAY_LENGTH(kinds))];
		struct mesh *mesh =
			make_band(random, kind, sides[random_below(random, ARRAY_LENGTH(sides))]);

		store_delete(store, part);
		add_element(store, part, (struct element){ ELEMENT_MESH, .mesh = mesh });
		mesh_unref(mesh);
	}
	for (int placement = 0; placement < 6; placement++) {
		struct vec3 v = random_vec3(random, -1, 1);
		double size = random_one_in(random, 3) ? 0.2 : 1;

		while (!random_one_in(random, 2))
			add_random_attribute(store, random);
		add_element(store, ROOT,
			    (struct element){ ELEMENT_HIDES_SURFACES,
					      .integer = !random_one_in(random, 6) });
		add_transform(store, ROOT,
			      mat4_scaling((struct vec3){ copysign(size, v.y), size, size }),
			      COMPOSE_REPLACE);
		add_transform(store, ROOT, mat4_rotation(v, 3 * v.x), COMPOSE_POST);
		add_transform(store, ROOT, mat4_translation(vec3_scale(v, 0.8)), COMPOSE_POST);
		add_execute(store, ROOT, PART + random_below(random, 3));
	}
}

/* From far outside the model to deep inside it. */
static struct view random_view(struct random *random)
{
	double distance = random_between(random, 0.3, 6);
	struct vec3 eye = vec3_scale(vec3_normalize(random_vec3(random, -1, 1)), distance);
	struct vec2 window = { 0.4 * WIDTH / HEIGHT, 0.4 };
	double near = MAX(distance - 2, 0.05), far = distance + 1.5;

	return (struct view){
		view_look_at(eye, (struct vec3){ 0 }, (struct vec3){ 0, 1, 0 }),
		.projection = random_one_in(random, 4)
				      ? view_parallel((struct vec2){ window.x * distance,
								     window.y * distance },
						      near, far)
				      : view_perspective(window, near, far),
	};
}

static void add_random_clip_box(struct view *view, struct random *random)
{
	view->has_clip_box = !random_one_in(random, 3);
	view->clip_box =
		(struct box){ random_vec3(random, -1.6, -0.1), random_vec3(random, 0.1, 1.6) };
	view->clip_box.min.z = random_one_in(random, 3) ? random_between(random, -0.5, 0.5) : -1;
	view->clip_box.max.z = 1;
}

static struct image draw(struct studio *studio, struct renderer *renderer, int samples)
{
	struct frame frame = { scene_draw_list(studio->scene), &studio->tables, WIDTH, HEIGHT,
			       .samples = samples };
	struct error error;

	assert_true(scene_update(studio->scene,
				 &(struct network){ studio->store, (int64_t[]){ ROOT }, 1 },
				 &studio->tables, &error));
	if (!renderer_draw(renderer, &frame, &error))
		fail_msg("%s", error.message);
	return renderer_read(renderer);
}

static void the_picture_is_the_same_with_every_shortcut_off(void **state)
{
	const char *asked = getenv("VITRINE_TEST_SEEDS");
	uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 60, covered = 0;
	struct studio *studio = *state;

	for (uint64_t seed = 0; seed < seeds; seed++) {
		struct random random = { .seed = seed };
		size_t differing = 0;

		build_random_scene(studio->store, &random);
		studio->tables.views[0] = studio->tables.views[1] = random_view(&random);
		add_random_clip_box(&studio->tables.views[0], &random);
		add_random_clip_box(&studio->tables.views[1], &random);

		struct image quick = draw(studio, studio->quick, 1),
			     plain = draw(studio, studio->plain, 1);

		for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
			differing += memcmp(&quick.pixels[i], &plain.pixels[i],
					    sizeof(struct rgba8)) != 0;
			covered += plain.pixels[i].g > 0;
		}
		free(quick.pixels);
		free(plain.pixels);
		if (differing > 0)
			fail_msg("seed %u: %zu pixels differ", (unsigned)seed, differing);
	}
	assert_true(covered > seeds * WIDTH * HEIGHT / 8);
}

/* Squares that lean every way, and so cut through one another. */
static void add_sheets(struct store *store, struct random *random, int count, double size,
		       float opacity)
{
	static const struct vec3f corners[] = { { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 },
						{ -1, -1, 0 }, { 1, 1, 0 },  { -1, 1, 0 } };

	for (int i = 0; i < count; i++) {
		struct vec3 lean = random_vec3(random, -0.2, 0.2),
			    rgb = random_vec3(random, 0.2, 1);
		struct mesh *mesh = mesh_create(MESH_TRIANGLES);

		mesh->vertex_count = ARRAY_LENGTH(corners);
		mesh->primitive_count = 2;
		mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
		for (size_t k = 0; k < ARRAY_LENGTH(corners); k++) {
			struct vec3 at = vec3_scale(vec3_widen(corners[k]), size);

			at.z = lean.x * corners[k].x + lean.y * corners[k].y + lean.z;
			mesh->positions[k] = vec3_narrow(at);
		}
		mesh_seal(mesh);
		add_element(
			store, ROOT,
			(struct element){ ELEMENT_COLOR, .color = { COLOR_DIRECT,
								    { (float)rgb.x, (float)rgb.y,
								      (float)rgb.z, opacity } } });
		add_element(store, ROOT, (struct element){ ELEMENT_MESH, .mesh = mesh });
		mesh_unref(mesh);
	}
}

static void deep_transparency_is_the_same_as_when_peeled(void **state)
{
	static const struct {
		int count;
		double size;
		float opacity;
		int samples;
	} cases[] = {
		{ 6, 0.7, 0.3F, 4 },
		{ 300, 0.03, 0.01F, 1 }, /* More layers than count. */
		{ 140, 1, 0.9F, 1 },	 /* More fragments than there is room for at once. */
		{ 140, 1, 0.9F, 1 },	 /* The same, foreseen. */
	};
	struct studio *studio = *state;
	struct random random = { .seed = 1 };

	tables_init(&studio->tables);
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		store_delete(studio->store, ROOT);
		add_element(studio->store, ROOT,
			    (struct element){ ELEMENT_REFLECTANCE, .integer = REFLECTANCE_NONE });
		add_sheets(studio->store, &random, cases[i].count, cases[i].size, cases[i].opacity);

		struct image quick = draw(studio, studio->quick, cases[i].samples);
		struct image plain = draw(studio, studio->plain, cases[i].samples);

		assert_true(plain.pixels[HEIGHT / 2 * WIDTH + WIDTH / 2].g > 30);
		assert_memory_equal(quick.pixels, plain.pixels,
				    sizeof(struct rgba8[HEIGHT][WIDTH]));
		free(quick.pixels);
		free(plain.pixels);
	}
}

/* Red runs from none to half across it, so no mixture of its corners has more red than that. */
static void multisampling_invents_no_colour_on_a_sliver(void **state)
{
	static const struct vec3f corners[] = { { -0.9F, -0.8F, 0 },
						{ 0.9F, 0.7F, 0 },
						{ 0, -0.045F, 0 } };
	static const struct rgba8 colors[] = { { 0, 255, 0, 255 },
					       { 0, 255, 0, 255 },
					       { 128, 255, 0, 255 } };
	struct studio *studio = *state;
	struct mesh *mesh = mesh_create(MESH_TRIANGLES);
	size_t covered = 0;

	mesh->vertex_count = 3;
	mesh->primitive_count = 1;
	mesh->positions = alloc_copy(corners, 3, sizeof(*corners));
	mesh->colors = alloc_copy(colors, 3, sizeof(*colors));
	mesh_seal(mesh);
	tables_init(&studio->tables);
	store_delete(studio->store, ROOT);
	add_element(studio->store, ROOT,
		    (struct element){ ELEMENT_SHADING, .integer = SHADING_GOURAUD });
	add_element(studio->store, ROOT, (struct element){ ELEMENT_MESH, .mesh = mesh });
	mesh_unref(mesh);

	struct image picture = draw(studio, studio->plain, 4);

	for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
		assert_in_range(picture.pixels[i].r, 0, picture.pixels[i].g / 2 + 3);
		covered += picture.pixels[i].g > 0;
	}
	assert_true(covered > 50);
	free(picture.pixels);
}

static void a_small_moving_model_leaves_no_trace(void **state)
{
	struct studio *studio = *state;
	struct random random = { .seed = 1 };
	struct mesh *mesh = make_band(&random, MESH_TRIANGLES, 6);

	tables_init(&studio->tables);
	for (int step = 0; step < 16; step++) {
		struct renderer *fresh = renderer_create(&(struct renderer_options){ 0 });
		int samples = random_one_in(&random, 3) ? 4 : 1;
		float opacity = random_one_in(&random, 4) ? 0.5F : 1;

		store_delete(studio->store, ROOT);
		add_element(studio->store, ROOT,
			    (struct element){ ELEMENT_COLOR,
					      .color = { COLOR_DIRECT, { 1, 1, 1, opacity } } });
		add_transform(studio->store, ROOT, mat4_scaling((struct vec3){ 0.1, 0.1, 0.1 }),
			      COMPOSE_REPLACE);
		add_transform(studio->store, ROOT,
			      mat4_translation(random_vec3(&random, -0.6, 0.6)), COMPOSE_POST);
		add_element(studio->store, ROOT, (struct element){ ELEMENT_MESH, .mesh = mesh });
		studio->tables.background.b = step < 8 ? 0 : 0.5F;

		struct image used = draw(studio, studio->quick, samples),
			     first = draw(studio, fresh, samples);

		assert_memory_equal(used.pixels, first.pixels, sizeof(struct rgba8[HEIGHT][WIDTH]));
		free(used.pixels);
		free(first.pixels);
		renderer_destroy(fresh);
	}
	mesh_unref(mesh);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_picture_is_the_same_with_every_shortcut_off),
		cmocka_unit_test(deep_transparency_is_the_same_as_when_peeled),
		cmocka_unit_test(multisampling_invents_no_colour_on_a_sliver),
		cmocka_unit_test(a_small_moving_model_leaves_no_trace),
	};

	return cmocka_run_group_tests(tests, open_studio, close_studio);
}
