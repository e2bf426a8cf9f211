/* What is particular to the ray caster. tests/shading checks its pictures. */
#include <string.h>

#include "geom/bvh.h"
#include "raycast/raycast.h"
#include "support/random.h"
#include "support/sketch.h"
#include "support/test.h"

#define GRID 24
#define BOXES 3000

/* Covers the picture. Its vertices lie on the centres of pixels, so many rays meet edges. */
static struct mesh *crumpled_sheet(struct random *random, bool perspective)
{
	struct vec3f grid[GRID + 1][GRID + 1], corners[GRID][GRID][6];

	for (int y = 0; y <= GRID; y++) {
		for (int x = 0; x <= GRID; x++) {
			double z = 12.5 * random_below(random, 4),
			       scale = perspective ? 1 - z / SKETCH_EYE : 1;
			int across = 6 * (x - GRID / 2) + (int)random_below(random, 3);
			int up = 6 * (y - GRID / 2) + (int)random_below(random, 3);

			grid[y][x] = vec3_narrow((struct vec3){ across * scale, up * scale, z });
		}
	}
	for (int y = 0; y < GRID; y++) {
		for (int x = 0; x < GRID; x++) {
			/* The two triangles of a cell face opposite ways. */
			const struct vec3f cell[] = { grid[y][x],	  grid[y][x + 1],
						      grid[y + 1][x + 1], grid[y][x],
						      grid[y + 1][x],	  grid[y + 1][x + 1] };

			memcpy(corners[y][x], cell, sizeof(cell));
		}
	}
	return mesh_of(MESH_TRIANGLES, corners[0][0], 6 * GRID * GRID);
}

TEST(every_ray_meets_a_sheet_exactly_once)
{
	for (uint64_t seed = 0; seed < 20; seed++) {
		sketch_begin();
		if (seed % 2)
			sketch_perspective();
		/* With edges, each triangle has its own depth, so a second hit would blend. */
		ADD(EDGES_VISIBLE, .integer = 1);
		ADD(EDGE_COLOR, .color = { COLOR_DIRECT, { 0, 0, 0, 0 } });
		ADD(COLOR, .color = { COLOR_DIRECT, { 1, 1, 1, 0.4f } });
		add_mesh(crumpled_sheet(&(struct random){ .seed = seed }, seed % 2));

		struct image image = sketch_cast(1);

		for (int i = 0; i < image.width * image.height; i++)
			assert_int_equal(image.pixels[i].g, 102);
		free(image.pixels);
	}
}

TEST(each_of_many_placements_far_from_the_origin_is_hit)
{
	const struct vec3 far = { 3e9, -5e9, 1e9 };
	struct structure *root, *part;

	sketch_begin();
	root = sketch.open;
	sketch.open = part = store_add(sketch.store);
	add_mesh(square(0.1f));
	sketch.open = root;
	sketch.tables.views[0].orientation = mat4_translation(vec3_scale(far, -1));
	for (int i = 0; i < SKETCH_WIDTH * SKETCH_HEIGHT; i += 2) {
		int x = i % SKETCH_WIDTH - SKETCH_WIDTH / 2,
		    y = SKETCH_HEIGHT / 2 - i / SKETCH_WIDTH;

		add_matrix(mat4_translation(vec3_add(far, (struct vec3){ x, y, i % 50 })));
		ADD(EXECUTE, .structure = structure_id(part));
	}

	struct image image = sketch_cast(1);

	for (int i = 0; i < image.width * image.height; i++)
		assert_int_equal(image.pixels[i].r, i % 2 ? 0 : 255);
	free(image.pixels);
}

static struct box box_of(const void *context, uint32_t item)
{
	return ((const struct box *)context)[item];
}

static void count_visits(void *context, const uint32_t *items, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		((int *)context)[items[i]]++;
}

TEST(a_beam_visits_the_boxes_that_it_touches_and_no_others)
{
	static struct box boxes[BOXES];
	struct random random = { .seed = 1 };
	struct mat4 identity = mat4_identity();
	struct bvh bvh;

	for (int i = 0; i < BOXES; i++) {
		struct vec3 low = random_vec3(&random, -0.2, 1);

		/* Some coincide, which no plane can part. */
		boxes[i] =
			i < 100 && i > 0
				? boxes[0]
				: (struct box){ low, vec3_add(low, random_vec3(&random, 0, 0.1)) };
	}
	bvh_build(&bvh, BOXES, 1, box_of, boxes);
	for (int round = 0; round < 50; round++) {
		struct vec3 at = random_vec3(&random, 0, 1);
		struct beam beam = { &identity, { at.x, at.y }, { at.x + 0.2, at.y + 0.1 }, &at.z };
		int visits[BOXES] = { 0 };

		bvh_search(&bvh, &beam, count_visits, visits);
		for (int i = 0; i < BOXES; i++) {
			struct vec3 min = boxes[i].min, max = boxes[i].max;

			assert_int_equal(visits[i], max.x >= at.x && min.x <= beam.high.x &&
							    max.y >= at.y && min.y <= beam.high.y &&
							    max.z >= 0 && min.z <= at.z);
		}
	}
	bvh_finish(&bvh);
}

TEST(an_empty_network_gives_the_background)
{
	sketch_begin();
	sketch.tables.background = (struct rgba){ 0.2f, 0.4f, 0.6f, 1 };

	struct image image = sketch_cast(2);

	for (int i = 0; i < image.width * image.height; i++)
		assert_memory_equal(&image.pixels[i], (&(struct rgba8){ 51, 102, 153, 255 }), 4);
	free(image.pixels);
}

static void expect_refusal(int width, int height, int samples, const char *cause)
{
	const int64_t root = SKETCH_ROOT;
	struct raycast_request request = {
		{ sketch.store, &root, 1 }, &sketch.tables, width, height, samples
	};
	struct image image = { 0 };
	struct error error;

	assert_false(raycast(&request, &image, &error));
	assert_null(image.pixels);
	assert_non_null(strstr(error.message, cause));
}

TEST(a_request_that_cannot_be_met_is_refused_with_its_cause)
{
	sketch_begin();
	expect_refusal(0, 10, 1, "from 1 to 16384");
	expect_refusal(10, 16385, 1, "10x16385");
	expect_refusal(10, 10, 3, "3 samples");
	ADD(EXECUTE, .structure = SKETCH_ROOT);
	expect_refusal(10, 10, 1, "executes itself");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_ray_meets_a_sheet_exactly_once),
		cmocka_unit_test(each_of_many_placements_far_from_the_origin_is_hit),
		cmocka_unit_test(a_beam_visits_the_boxes_that_it_touches_and_no_others),
		cmocka_unit_test(an_empty_network_gives_the_background),
		cmocka_unit_test(a_request_that_cannot_be_met_is_refused_with_its_cause),
	};
	int failures = cmocka_run_group_tests(tests, NULL, NULL);

	sketch_finish();
	return failures;
}
