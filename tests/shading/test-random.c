/*
 * Random scenes look the same through the shaders and the ray caster.
 * VITRINE_TEST_SEEDS=FIRST-LAST tries other scenes than the usual ones.
 */
#include <inttypes.h>
#include <stdio.h>

#include "support/easel.h"
#include "support/jumble.h"

#define USUAL_SEEDS 40
#define TOLERANCE 2
#define PIXELS ((size_t)SKETCH_WIDTH * SKETCH_HEIGHT)
/* In pixels. OpenGL ES lets a driver move vertices to a grid of sixteenths. */
#define NUDGE 0.0625

/* Found from the ray caster's pictures alone. */
enum place {
	PLACE_CLEAR,
	/* Drivers may end and interpolate a 1-pixel line up to a pixel away from the ideal. */
	PLACE_BY_HAIRLINE,
	PLACE_AT_EDGE,
	PLACE_COUNT,
};

struct tally {
	size_t covered[PLACE_COUNT]; /* Pixels that are not background. */
	size_t wrong[PLACE_COUNT];
};

static int difference(struct rgba8 a, struct rgba8 b)
{
	int red = abs(a.r - b.r), green = abs(a.g - b.g), blue = abs(a.b - b.b);

	return MAX(MAX(red, green), MAX(blue, abs(a.a - b.a)));
}

static struct image cast_moved(int samples, double right, double up)
{
	struct mat4 shift = mat4_translation(
		(struct vec3){ 2 * right / SKETCH_WIDTH, 2 * up / SKETCH_HEIGHT, 0 });
	struct tables tables = sketch.tables;

	for (int i = 0; i < VIEW_COUNT; i++)
		sketch.tables.views[i].projection =
			mat4_multiply(&shift, &tables.views[i].projection);

	struct image image = sketch_cast(samples);

	sketch.tables = tables;
	return image;
}

/* A pixel is at an edge if nudging the picture changes it by the tolerance. */
static void mark_edges(int samples, enum place places[PIXELS])
{
	const struct rgba8 *reference = drawn(PATH_RAY_CASTER)->pixels;

	for (int way = 0; way < 8; way++) {
		struct image moved =
			cast_moved(samples, NUDGE * cos(way * M_PI_4), NUDGE * sin(way * M_PI_4));

		for (size_t i = 0; i < PIXELS; i++) {
			if (difference(moved.pixels[i], reference[i]) >= TOLERANCE)
				places[i] = PLACE_AT_EDGE;
		}
		free(moved.pixels);
	}
}

/* Marks the pixels that differ in a picture with wider hairlines, and their neighbours. */
static void mark_hairlines(const struct image *widened, enum place places[PIXELS])
{
	for (int i = 0; i < SKETCH_WIDTH * SKETCH_HEIGHT; i++) {
		int x = i % SKETCH_WIDTH, y = i / SKETCH_WIDTH;

		if (difference(widened->pixels[i], drawn(PATH_RAY_CASTER)->pixels[i]) == 0)
			continue;
		for (int row = MAX(y - 1, 0); row <= MIN(y + 1, SKETCH_HEIGHT - 1); row++) {
			for (int column = MAX(x - 1, 0); column <= MIN(x + 1, SKETCH_WIDTH - 1);
			     column++)
				places[row * SKETCH_WIDTH + column] = PLACE_BY_HAIRLINE;
		}
	}
}

static void draw_scene(uint64_t seed, int samples, enum place places[PIXELS])
{
	jumble_sketch(seed, 2);

	struct image widened = sketch_cast(samples);

	jumble_sketch(seed, 1);
	easel_set_samples(samples);
	draw();
	mark_hairlines(&widened, places);
	mark_edges(samples, places);
	free(widened.pixels);
}

static bool is_covered(struct rgba8 pixel)
{
	struct rgba empty = sketch.tables.background;

	return fabs(pixel.r - 255.0 * empty.r) > 1 || fabs(pixel.g - 255.0 * empty.g) > 1 ||
	       fabs(pixel.b - 255.0 * empty.b) > 1;
}

/* Adds to the tally. Returns how many clear pixels are wrong. */
static size_t compare_scene(uint64_t seed, int samples, struct tally *tally)
{
	static const struct rgba8 marks[PLACE_COUNT][2] = {
		[PLACE_CLEAR] = { { 0, 0, 0, 255 }, { 255, 0, 0, 255 } },
		[PLACE_BY_HAIRLINE] = { { 0, 0, 100, 255 }, { 0, 200, 200, 255 } },
		[PLACE_AT_EDGE] = { { 70, 70, 70, 255 }, { 140, 140, 140, 255 } },
	};
	struct rgba8 chart[PIXELS];
	enum place places[PIXELS] = { PLACE_CLEAR };
	size_t wrong_before = tally->wrong[PLACE_CLEAR];
	char name[64];

	draw_scene(seed, samples, places);
	for (size_t i = 0; i < PIXELS; i++) {
		struct rgba8 reference = drawn(PATH_RAY_CASTER)->pixels[i];
		bool wrong = difference(reference, drawn(PATH_GLES)->pixels[i]) > TOLERANCE;

		tally->covered[places[i]] += is_covered(reference);
		tally->wrong[places[i]] += wrong;
		chart[i] = marks[places[i]][wrong];
	}
	snprintf(name, sizeof(name), "seed-%" PRIu64 "-x%d", seed, samples);
	easel_save(name, &(struct image){ SKETCH_WIDTH, SKETCH_HEIGHT, chart });
	return tally->wrong[PLACE_CLEAR] - wrong_before;
}

static void expect_agreement(uint64_t first, uint64_t last, int samples)
{
	struct tally tally = { 0 };
	const size_t *covered = tally.covered;

	for (uint64_t seed = first; seed <= last; seed++) {
		size_t wrong = compare_scene(seed, samples, &tally);

		if (wrong > 0)
			print_error("seed %" PRIu64 ": %zu pixels differ\n", seed, wrong);
	}
	print_message("%zu pixels are clear, %zu at edges and %zu by hairlines (%zu differ)\n",
		      covered[PLACE_CLEAR], covered[PLACE_AT_EDGE], covered[PLACE_BY_HAIRLINE],
		      tally.wrong[PLACE_BY_HAIRLINE]);
	assert_int_equal(tally.wrong[PLACE_CLEAR], 0);
	assert_true(100 * tally.wrong[PLACE_BY_HAIRLINE] <= covered[PLACE_BY_HAIRLINE]);
	assert_true(covered[PLACE_CLEAR] >
		    3 * (covered[PLACE_AT_EDGE] + covered[PLACE_BY_HAIRLINE]));
}

TEST(random_scenes_agree_away_from_edges)
{
	char *range = getenv("VITRINE_TEST_SEEDS");
	uint64_t first = 1, last = USUAL_SEEDS;

	if (range) {
		first = strtoull(range, &range, 10);
		last = *range == '-' ? strtoull(range + 1, NULL, 10) : first;
	}
	expect_agreement(first, last, 1);
}

TEST(antialiased_scenes_agree_too)
{
	expect_agreement(1, 3, 4);
}

TEST(a_fault_in_a_shader_is_noticed)
{
	for (size_t i = 0; i < fault_count; i++) {
		uint64_t seed = 1;

		if (faults[i].needs_finish)
			continue;
		easel_break_shaders(&faults[i]);
		while (compare_scene(seed, 1, &(struct tally){ 0 }) == 0) {
			if (++seed > USUAL_SEEDS)
				fail_msg("changing \"%s\" went unnoticed: is it still in shaders/?",
					 faults[i].name);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		EASEL_TEST(random_scenes_agree_away_from_edges),
		EASEL_TEST(antialiased_scenes_agree_too),
		EASEL_TEST(a_fault_in_a_shader_is_noticed),
	};

	return EASEL_RUN(tests);
}
