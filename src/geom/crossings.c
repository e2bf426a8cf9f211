#include "geom/crossings.h"

#include <stdlib.h>

#include "base/box.h"

/* Whether an upright line cuts more sides, on average, than a level one. */
static bool lie_level(const struct side *sides, size_t count)
{
	struct box box = box_empty();
	struct vec2 travel = { 0 };

	for (size_t i = 0; i < count; i++) {
		const struct vec2 *ends = sides[i].ends;

		box_add_point(&box, (struct vec3){ ends[0].x, ends[0].y, 0 });
		travel.x += fabs(ends[1].x - ends[0].x);
		travel.y += fabs(ends[1].y - ends[0].y);
	}
	return travel.x * (box.max.y - box.min.y) > travel.y * (box.max.x - box.min.x);
}

static int compare_left_ends(const void *a, const void *b)
{
	double first = ((const struct side *)a)->ends[0].x,
	       second = ((const struct side *)b)->ends[0].x;

	return (first > second) - (first < second);
}

static void sort_for_sweep(struct side *sides, size_t count)
{
	bool transposes = lie_level(sides, count);

	for (size_t i = 0; i < count; i++) {
		struct vec2 a = sides[i].ends[0], b = sides[i].ends[1];

		if (transposes) {
			a = (struct vec2){ a.y, a.x };
			b = (struct vec2){ b.y, b.x };
		}
		sides[i] = a.x < b.x ? (struct side){ { a, b } } : (struct side){ { b, a } };
	}
	qsort(sides, count, sizeof(*sides), compare_left_ends);
}

/* For two that overlap along x. */
static bool touch(const struct vec2 a[2], const struct vec2 b[2])
{
	return MAX(a[0].y, a[1].y) >= MIN(b[0].y, b[1].y) &&
	       MAX(b[0].y, b[1].y) >= MIN(a[0].y, a[1].y) &&
	       polygon_turn(a[0], a[1], b[0]) * polygon_turn(a[0], a[1], b[1]) <= 0 &&
	       polygon_turn(b[0], b[1], a[0]) * polygon_turn(b[0], b[1], a[1]) <= 0;
}

struct meetings sides_count_meetings(struct side *sides, size_t count, size_t max_crossings)
{
	struct meetings found = { 0 };

	if (count > 0)
		sort_for_sweep(sides, count);
	for (size_t i = 0; i < count && found.crossings <= max_crossings; i++) {
		for (size_t j = i + 1; j < count && sides[j].ends[0].x <= sides[i].ends[1].x; j++) {
			if (!touch(sides[i].ends, sides[j].ends))
				continue;
			found.contacts++;
			found.crossings += polygon_sides_cross(sides[i].ends, sides[j].ends);
		}
	}
	return found;
}
