#include "base/array.h"
#include "geom/polygon.h"
#include "support/random.h"
#include "support/test.h"

struct outline {
	ARRAY(struct vec3f) points;
};

static void add(struct outline *outline, double x, double y)
{
	ARRAY_PUSH(&outline->points, (struct vec3f){ (float)x, (float)y, 0 });
}

static double cross(struct vec3f a, struct vec3f b)
{
	return (double)a.x * b.y - (double)a.y * b.x;
}

static double shoelace_area(const struct outline *outline)
{
	double sum = 0;

	for (size_t i = 0; i < outline->points.count; i++)
		sum += cross(outline->points.items[i],
			     outline->points.items[(i + 1) % outline->points.count]);
	return fabs(sum) / 2;
}

/* Checks that the sides are shown once each and the cuts never. Returns the triangles' area. */
static double cut_and_measure(struct outline *outline)
{
	size_t count = outline->points.count, shown = 0;
	uint32_t *corners = alloc_array(count, sizeof(uint32_t));
	uint32_t *triangles = alloc_zeroed(3 * (count - 2), sizeof(uint32_t));
	uint8_t *flags = alloc_zeroed(count - 2, 1), *seen = alloc_zeroed(count, 1);
	double area = 0;

	for (uint32_t i = 0; i < count; i++)
		corners[i] = i;
	polygon_triangulate(outline->points.items, corners, count, triangles, flags);
	for (size_t i = 0; i < count - 2; i++) {
		const uint32_t *t = &triangles[3 * i];
		struct vec3 a = vec3_widen(outline->points.items[t[0]]);

		area += vec3_length(
			vec3_cross(vec3_sub(vec3_widen(outline->points.items[t[1]]), a),
				   vec3_sub(vec3_widen(outline->points.items[t[2]]), a)));
		assert_int_equal(!!(flags[i] & TRIANGLE_CONTINUES_FACET), i > 0);
		for (int edge = 0; edge < 3; edge++) {
			if (flags[i] & TRIANGLE_HIDES_EDGE_0 << edge)
				continue;
			assert_int_equal(t[(edge + 1) % 3], (t[edge] + 1) % count);
			assert_int_equal(seen[t[edge]]++, 0);
			shown++;
		}
	}
	assert_int_equal(shown, count);
	free(corners);
	free(triangles);
	free(flags);
	free(seen);
	ARRAY_FINISH(&outline->points);
	return area / 2;
}

/* Triangles that stray outside or overlap add up to more than the polygon's own area. */
static void assert_fills(struct outline *outline)
{
	double area = shoelace_area(outline);

	assert_near(cut_and_measure(outline), area, 1e-9 * area);
}

TEST(random_stars_are_filled_in_any_plane_and_winding)
{
	struct random random = { .seed = 1 };

	for (int round = 0; round < 600; round++) {
		struct outline outline = { 0 };
		uint32_t count = 4 + random_below(&random, 60);

		for (uint32_t i = 0; i < count; i++) {
			double radius = random_between(&random, 0.1, 1);
			double angle = (round % 2 ? 2 : -2) * M_PI * i / count;

			add(&outline, radius * cos(angle), radius * sin(angle));
		}

		double area = shoelace_area(&outline);

		for (int turns = 0; turns < round % 3; turns++) {
			ARRAY_FOR_EACH (p, &outline.points)
				*p = (struct vec3f){ p->z, p->x, p->y };
		}
		assert_near(cut_and_measure(&outline), area, 1e-9);
	}
}

TEST(skylines_with_straight_and_repeated_corners_are_filled)
{
	struct random random = { .seed = 2 };

	for (int round = 0; round < 3000; round++) {
		struct outline outline = { 0 };
		uint32_t width = 1 + random_below(&random, 9);

		for (uint32_t x = 0; x <= width; x++)
			add(&outline, x, 0);
		for (uint32_t x = width; x > 0; x--) {
			uint32_t height = 1 + random_below(&random, 3);

			add(&outline, x, height);
			add(&outline, x - 1, height);
		}
		assert_fills(&outline);
	}
}

TEST(holes_reached_by_slits_stay_open)
{
	static const double hole[][2] = { { 1, 0 }, { 1, 1 }, { 1, 2 }, { 2, 2 },
					  { 2, 1 }, { 1, 1 }, { 1, 0 } };

	for (int holes = 1; holes < 20; holes++) {
		struct outline outline = { 0 };

		add(&outline, 0, 0);
		for (int i = 0; i < holes; i++) {
			for (size_t j = 0; j < ARRAY_LENGTH(hole); j++)
				add(&outline, 3 * i + hole[j][0], hole[j][1]);
		}
		add(&outline, 3 * holes, 0);
		add(&outline, 3 * holes, 3);
		add(&outline, 0, 3);
		assert_near(cut_and_measure(&outline), 8 * holes, 1e-9);
	}
}

TEST(tangled_and_collapsed_outlines_still_give_every_triangle)
{
	struct random random = { .seed = 3 };

	for (uint32_t round = 0; round < 2000; round++) {
		struct outline outline = { 0 };

		for (uint32_t count = 3 + random_below(&random, 30); count > 0; count--) {
			double x = random_below(&random, 1 + round % 5);

			add(&outline, x, random_below(&random, 1 + round % 7));
		}
		cut_and_measure(&outline);
	}
}

TEST(a_long_figure_of_eight_still_gives_every_triangle)
{
	const int count = 20000;
	struct outline outline = { 0 };

	for (int i = 0; i < count; i++)
		add(&outline, sin(2 * M_PI * (i + 0.5) / count), sin(4 * M_PI * (i + 0.5) / count));
	/* Each loop has an area of 4/3. */
	assert_true(cut_and_measure(&outline) > 2.66);
}

TEST(a_long_slanting_comb_and_a_long_spiral_are_filled)
{
	const int count = 10000;
	struct outline outline = { 0 };

	for (int i = 0; i < count; i++) {
		add(&outline, 2 * i, 0);
		add(&outline, 2 * i + 1 + count, count);
	}
	add(&outline, 2 * count, 0);
	add(&outline, count, -10);
	assert_fills(&outline);

	for (int i = -count; i < count; i++) {
		double angle = 0.05 * abs(i), radius = 10 + angle + (i < 0 ? 3 : 0);

		add(&outline, radius * cos(angle), radius * sin(angle));
	}
	assert_fills(&outline);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_stars_are_filled_in_any_plane_and_winding),
		cmocka_unit_test(skylines_with_straight_and_repeated_corners_are_filled),
		cmocka_unit_test(holes_reached_by_slits_stay_open),
		cmocka_unit_test(tangled_and_collapsed_outlines_still_give_every_triangle),
		cmocka_unit_test(a_long_slanting_comb_and_a_long_spiral_are_filled),
		cmocka_unit_test(a_long_figure_of_eight_still_gives_every_triangle),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
