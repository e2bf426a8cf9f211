#include "geom/facet.h"
#include "geom/fill.h"
#include "support/measure.h"
#include "support/random.h"
#include "support/test.h"

struct shape {
	struct builder builder;
	ARRAY(struct fill_corner) corners;
};

static void add_corner(struct shape *shape, double x, double y)
{
	uint32_t vertex = builder_add_vertex(&shape->builder, (struct vec3){ x, y, 0 });

	ARRAY_PUSH(&shape->corners, (struct fill_corner){ .vertex = vertex });
}

static void end_loop(struct shape *shape)
{
	shape->corners.items[shape->corners.count - 1].ends_loop = true;
}

static void add_square(struct shape *shape, double half)
{
	for (int i = 0; i < 4; i++)
		add_corner(shape, i == 1 || i == 2 ? half : -half, i >= 2 ? half : -half);
	end_loop(shape);
}

static struct mesh fill(struct shape *shape)
{
	shape->builder.kind = MESH_TRIANGLES;
	fill_loops(&shape->builder, shape->corners.items, shape->corners.count);
	return builder_lend(&shape->builder);
}

static void shape_finish(struct shape *shape)
{
	builder_finish(&shape->builder);
	ARRAY_FINISH(&shape->corners);
}

static double signed_area(const struct mesh *mesh)
{
	return facet_cross(mesh, 0, mesh->primitive_count).z / 2;
}

TEST(a_hole_is_cut_out_and_an_island_in_it_is_filled)
{
	struct shape shape = { 0 };

	add_square(&shape, 3);
	add_square(&shape, 1);
	add_corner(&shape, 9, 9); /* Too short a loop to count. */
	add_corner(&shape, 8, 9);
	end_loop(&shape);
	add_square(&shape, 2);

	struct mesh mesh = fill(&shape);

	assert_near(signed_area(&mesh), 36 - 16 + 4, 1e-9);
	assert_near(shown_edge_length(&mesh), 24 + 16 + 8, 1e-9);
	assert_int_equal(facet_end(&mesh, 0), mesh.primitive_count);
	shape_finish(&shape);
}

TEST(a_bow_tie_gets_a_blended_vertex_and_keeps_its_hidden_edge)
{
	static const double points[][2] = { { 0, 0 }, { 4, 4 }, { 4, 0 }, { 0, 4 } };
	struct shape shape = { 0 };

	for (size_t i = 0; i < 4; i++) {
		add_corner(&shape, points[i][0], points[i][1]);
		ARRAY_PUSH(&shape.builder.colors,
			   (struct rgba8){ .r = (uint8_t)(50 * points[i][0]) });
	}
	end_loop(&shape);
	shape.corners.items[0].hides_edge = true;

	struct mesh mesh = fill(&shape);

	assert_near(signed_area(&mesh), -8, 1e-9); /* Its first three corners run clockwise. */
	assert_near(shown_edge_length(&mesh), 8 + 4 * M_SQRT2, 1e-6);
	assert_int_equal(mesh.vertex_count, 5);
	assert_int_equal(mesh.colors[4].r, 100);
	builder_face_towards(&shape.builder, 0, (struct vec3){ 0, 0, 1 });
	assert_near(signed_area(&mesh), 8, 1e-9);
	assert_near(shown_edge_length(&mesh), 8 + 4 * M_SQRT2, 1e-6);
	shape_finish(&shape);
}

TEST(a_pentagram_is_not_convex_though_it_always_turns_left)
{
	struct vec3f points[5];

	for (int stride = 1; stride <= 2; stride++) {
		for (int i = 0; i < 5; i++) {
			double angle = 2 * M_PI * i * stride / 5;

			points[i] = vec3_narrow((struct vec3){ 7, cos(angle), sin(angle) });
		}
		assert_int_equal(fill_is_convex(points, 5), stride == 1);
	}
}

static double side_of(struct vec3 from, struct vec3 to, struct vec3 point)
{
	return vec3_cross(vec3_sub(to, from), vec3_sub(point, from)).z;
}

static int crossings_to_the_right(const struct shape *shape, struct vec3 point)
{
	const struct fill_corner *corners = shape->corners.items;
	int count = 0;

	for (size_t i = 0, first = 0; i < shape->corners.count; i++) {
		struct vec3 a = vec3_widen(shape->builder.positions.items[i]);
		struct vec3 b = vec3_widen(
			shape->builder.positions.items[corners[i].ends_loop ? first : i + 1]);

		count += (a.y > point.y) != (b.y > point.y) &&
			 (side_of(a, b, point) > 0) == (b.y > a.y);
		first = corners[i].ends_loop ? i + 1 : first;
	}
	return count;
}

static int triangles_over(const struct mesh *mesh, struct vec3 point)
{
	int count = 0;

	for (size_t corner = 0; corner < 3 * (size_t)mesh->primitive_count; corner += 3) {
		int left = 0;

		for (size_t i = 0; i < 3; i++)
			left += side_of(corner_position(mesh, corner + i),
					corner_position(mesh, corner + (i + 1) % 3), point) > 0;
		count += (left == 0 || left == 3) && triangle_cross(mesh, corner / 3).z != 0;
	}
	return count;
}

/* Corners on a small grid repeat, line up and touch in every way. */
TEST(tangled_loops_cover_each_point_by_the_odd_even_rule)
{
	struct random random = { .seed = 4 };

	for (int round = 0; round < 4000; round++) {
		struct shape shape = { 0 };

		for (int loop = 0; loop <= round % 3; loop++) {
			for (uint32_t count = 3 + random_below(&random, 5); count > 0; count--) {
				double x = random_below(&random, 5);

				add_corner(&shape, x, random_below(&random, 5));
			}
			end_loop(&shape);
		}

		struct mesh mesh = fill(&shape);

		for (int i = 0; i < 20; i++) {
			struct vec3 point = random_vec3(&random, 0, 4);

			assert_int_equal(triangles_over(&mesh, point),
					 crossings_to_the_right(&shape, point) % 2);
		}
		shape_finish(&shape);
	}
}

/* Each tooth is 8 by 1, on a spine that is 1 wide. It ends with its first corner again. */
static void add_comb(struct shape *shape, int teeth)
{
	for (int i = 0; i < teeth; i++) {
		add_corner(shape, 9, 2 * i);
		add_corner(shape, 9, 2 * i + 1);
		add_corner(shape, 1, 2 * i + 1);
		add_corner(shape, 1, 2 * i + 2);
	}
	add_corner(shape, 0, 2 * teeth);
	add_corner(shape, 0, 0);
	add_corner(shape, 9, 0);
}

TEST(a_long_loop_is_filled_whichever_way_it_starts_and_not_if_it_goes_round_twice)
{
	const int teeth = 200;

	for (int round = 0; round < 3; round++) {
		struct shape shape = { 0 };
		double outline = 0;

		if (round ==
		    1) /* Its first turn is to the right, so its front is the other side. */
		{
			add_corner(&shape, 8.5, -1);
			add_corner(&shape, 8.5, -0.5);
		}
		add_comb(&shape, teeth);
		if (round == 1)
			shape.builder.positions.items[shape.corners.count - 1] =
				(struct vec3f){ 0, -1, 0 };
		if (round == 2)
			add_comb(&shape, teeth);
		shape.corners.items[round == 1 ? 2 : 0].hides_edge = true;
		end_loop(&shape);

		struct mesh mesh = fill(&shape);
		const double areas[] = { 10 * teeth, -(10 * teeth + 8.5 + 0.125), 0 };

		/* The tessellator leaves scraps between sides that coincide. */
		assert_near(signed_area(&mesh), areas[round], round == 2 ? 8 : 1e-6);
		for (size_t i = 0; round == 0 && i < 3 * (size_t)mesh.primitive_count; i++) {
			const uint32_t *corners = shape.builder.indices.items + i / 3 * 3;

			if (!(mesh.triangle_flags[i / 3] & TRIANGLE_HIDES_EDGE_0 << i % 3))
				outline += vec3_length(
					vec3_sub(vec3_widen(mesh.positions[corners[i % 3]]),
						 vec3_widen(mesh.positions[corners[(i + 1) % 3]])));
		}
		assert_near(outline, round == 0 ? 20 * teeth + 1 : 0, 1e-6);
		shape_finish(&shape);
	}
}

/* A star that steps k of n corners at a time crosses itself n (k - 1) times. */
TEST(only_a_star_with_too_many_crossings_is_left_out)
{
	const int count = 2003, strides[] = { 2, FILL_MAX_CROSSINGS / count + 2 };

	for (size_t round = 0; round < 2; round++) {
		struct shape shape = { 0 };

		for (int i = 0; i < count; i++) {
			double angle = 2 * M_PI * i * strides[round] / count;

			add_corner(&shape, cos(angle), sin(angle));
		}
		end_loop(&shape);
		assert_int_equal(fill(&shape).vertex_count, round == 0 ? 2 * count : count);
		shape_finish(&shape);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_hole_is_cut_out_and_an_island_in_it_is_filled),
		cmocka_unit_test(a_bow_tie_gets_a_blended_vertex_and_keeps_its_hidden_edge),
		cmocka_unit_test(a_pentagram_is_not_convex_though_it_always_turns_left),
		cmocka_unit_test(tangled_loops_cover_each_point_by_the_odd_even_rule),
		cmocka_unit_test(
			a_long_loop_is_filled_whichever_way_it_starts_and_not_if_it_goes_round_twice),
		cmocka_unit_test(only_a_star_with_too_many_crossings_is_left_out),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
