/*
 * Ear clipping. Only a corner that is not convex can spoil an ear, so those are kept in a k-d tree,
 * and cutting an ear changes only its neighbours, so only those are tried again.
 */
#include "geom/polygon.h"

#include "base/array.h"
#include "geom/facet.h"

/* Keeps time linear for a tangled outline: once these are spent, ears are cut untested. */
#define STEPS_PER_CORNER 1000
/* After these, a sample of the sides is checked: if they cross others, no care can help. */
#define TRUSTED_STEPS_PER_CORNER 16
#define SAMPLED_SIDES 32
/* Fewer corners are cut quickly whatever their shape. */
#define LEAST_CORNERS_SAMPLED 1000
/* The fine for a search that finds no ear. Only a tangle has none, and the next may fail too. */
#define FRUITLESS_STEPS_PER_CORNER 16

struct corner {
	struct vec2 at;
	uint32_t previous, next;
	uint32_t ticket; /* Its latest place in the queue. Earlier places are void. */
	bool cut;
};

struct rectangle {
	struct vec2 min, max;
};

/* The middle one of a range splits it, by x and y in turn, and has the bounds of the range. */
struct obstacle {
	uint32_t corner;
	struct rectangle bounds;
};

struct clipper {
	struct corner *corners;
	size_t count, remaining;
	uint32_t survivor; /* Any corner that is not cut. */
	int64_t steps_left;
	bool sampled;

	ARRAY(struct obstacle) obstacles;
	ARRAY(uint32_t) queue;
	const uint32_t *vertices;
	uint32_t *triangles;
	uint8_t *flags;
};

struct ear {
	struct vec2 at[3];
	struct rectangle bounds;
};

static double turn_at(const struct clipper *clipper, const struct corner *corner)
{
	return polygon_turn(clipper->corners[corner->previous].at, corner->at,
			    clipper->corners[corner->next].at);
}

static void rectangle_add(struct rectangle *rectangle, struct vec2 at)
{
	rectangle->min = (struct vec2){ MIN(rectangle->min.x, at.x), MIN(rectangle->min.y, at.y) };
	rectangle->max = (struct vec2){ MAX(rectangle->max.x, at.x), MAX(rectangle->max.y, at.y) };
}

struct vec2 polygon_flatten(struct vec3f p, struct vec3 normal)
{
	if (fabs(normal.x) > fabs(normal.y) && fabs(normal.x) > fabs(normal.z))
		return (struct vec2){ p.y, normal.x > 0 ? p.z : -p.z };
	if (fabs(normal.y) > fabs(normal.z))
		return (struct vec2){ p.z, normal.y > 0 ? p.x : -p.x };
	return (struct vec2){ p.x, normal.z > 0 ? p.y : -p.y };
}

static void link_corners(struct clipper *clipper, const struct vec3f *positions)
{
	const uint32_t *vertices = clipper->vertices;
	struct vec3 first = vec3_widen(positions[vertices[0]]), normal = { 0 };
	size_t count = clipper->count;

	for (size_t i = 2; i < count; i++) {
		struct vec3 b = vec3_sub(vec3_widen(positions[vertices[i - 1]]), first);
		struct vec3 c = vec3_sub(vec3_widen(positions[vertices[i]]), first);

		normal = vec3_add(normal, vec3_cross(b, c));
	}
	for (size_t i = 0; i < count; i++) {
		clipper->corners[i] = (struct corner){
			.at = polygon_flatten(positions[vertices[i]], normal),
			.previous = (uint32_t)((i + count - 1) % count),
			.next = (uint32_t)((i + 1) % count),
		};
	}
}

struct ordering {
	const struct corner *corners;
	bool by_x;
};

static int compare_corners(const void *left, const void *right, void *context)
{
	const struct ordering *ordering = context;
	struct vec2 a = ordering->corners[((const struct obstacle *)left)->corner].at;
	struct vec2 b = ordering->corners[((const struct obstacle *)right)->corner].at;

	return ordering->by_x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static void build_tree(struct clipper *clipper, size_t begin, size_t end, bool by_x)
{
	struct obstacle *obstacles = clipper->obstacles.items;
	struct rectangle bounds = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
	size_t middle = (begin + end) / 2;

	if (begin == end)
		return;
	qsort_r(obstacles + begin, end - begin, sizeof(*obstacles), compare_corners,
		&(struct ordering){ clipper->corners, by_x });
	for (size_t i = begin; i < end; i++)
		rectangle_add(&bounds, clipper->corners[obstacles[i].corner].at);
	obstacles[middle].bounds = bounds;
	build_tree(clipper, begin, middle, !by_x);
	build_tree(clipper, middle + 1, end, !by_x);
}

static bool ear_touches(const struct ear *ear, struct rectangle area)
{
	if (area.min.x > ear->bounds.max.x || area.max.x < ear->bounds.min.x ||
	    area.min.y > ear->bounds.max.y || area.max.y < ear->bounds.min.y)
		return false;
	for (int i = 0; i < 3; i++) {
		struct vec2 from = ear->at[i], to = ear->at[(i + 1) % 3];
		struct vec2 innermost = { to.y > from.y ? area.min.x : area.max.x,
					  to.x > from.x ? area.max.y : area.min.y };

		if (polygon_turn(from, to, innermost) < 0)
			return false;
	}
	return true;
}

static bool corner_spoils(const struct corner *corner, const struct ear *ear)
{
	/* This also passes over the twins of the ear's corners, on the other side of a slit. */
	for (int i = 0; i < 3; i++) {
		if (corner->at.x == ear->at[i].x && corner->at.y == ear->at[i].y)
			return false;
	}
	return !corner->cut && ear_touches(ear, (struct rectangle){ corner->at, corner->at });
}

static bool tree_spoils(struct clipper *clipper, const struct ear *ear, size_t begin, size_t end)
{
	if (begin == end || --clipper->steps_left < 0)
		return false;

	size_t middle = (begin + end) / 2;
	const struct obstacle *obstacle = &clipper->obstacles.items[middle];

	return ear_touches(ear, obstacle->bounds) &&
	       (corner_spoils(&clipper->corners[obstacle->corner], ear) ||
		tree_spoils(clipper, ear, begin, middle) ||
		tree_spoils(clipper, ear, middle + 1, end));
}

static bool is_ear(struct clipper *clipper, const struct corner *tip)
{
	struct vec2 a = clipper->corners[tip->previous].at, b = tip->at;
	struct vec2 c = clipper->corners[tip->next].at;
	struct ear ear = { { a, b, c }, { a, a } };
	double area = polygon_turn(a, b, c);

	/* A repeated corner or a spike can go. One along a straight side should stay in use. */
	if (area == 0)
		return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
	rectangle_add(&ear.bounds, b);
	rectangle_add(&ear.bounds, c);
	return area > 0 && !tree_spoils(clipper, &ear, 0, clipper->obstacles.count);
}

static bool side_is_crossed(const struct clipper *clipper, size_t side)
{
	const struct corner *corners = clipper->corners;
	const struct vec2 own[2] = { corners[side].at, corners[side + 1].at };

	for (size_t i = 0; i + 1 < clipper->count; i++) {
		const struct vec2 other[2] = { corners[i].at, corners[i + 1].at };

		if (polygon_sides_cross(own, other))
			return true;
	}
	return false;
}

static void give_up_if_tangled(struct clipper *clipper)
{
	int64_t doubt = (int64_t)clipper->count * (STEPS_PER_CORNER - TRUSTED_STEPS_PER_CORNER);

	if (clipper->sampled || clipper->steps_left > doubt ||
	    clipper->count < LEAST_CORNERS_SAMPLED)
		return;
	clipper->sampled = true;
	for (size_t i = 0; i < SAMPLED_SIDES && clipper->steps_left >= 0; i++) {
		if (side_is_crossed(clipper, (clipper->count - 1) / SAMPLED_SIDES * i))
			clipper->steps_left = -1;
	}
}

static void enqueue(struct clipper *clipper, uint32_t corner)
{
	clipper->corners[corner].ticket = (uint32_t)clipper->queue.count;
	ARRAY_PUSH(&clipper->queue, corner);
}

static void cut(struct clipper *clipper, uint32_t tip)
{
	struct corner *corners = clipper->corners;
	const uint32_t ear[3] = { corners[tip].previous, tip, corners[tip].next };
	size_t triangle = clipper->count - clipper->remaining--;
	unsigned flags = triangle > 0 ? TRIANGLE_CONTINUES_FACET : 0;

	for (size_t i = 0; i < 3; i++) {
		clipper->triangles[3 * triangle + i] = clipper->vertices[ear[i]];
		if (ear[(i + 1) % 3] != (ear[i] + 1) % clipper->count)
			flags |= (unsigned)TRIANGLE_HIDES_EDGE_0 << i;
	}
	clipper->flags[triangle] = (uint8_t)flags;

	corners[tip].cut = true;
	corners[ear[0]].next = clipper->survivor = ear[2];
	corners[ear[2]].previous = ear[0];
	/* Sending both to the back cuts every other corner, which avoids fans of slivers. */
	enqueue(clipper, ear[0]);
	enqueue(clipper, ear[2]);
}

/* Tries every corner, and again the neighbours of each that is cut. Returns whether any was. */
static bool cut_ears(struct clipper *clipper)
{
	size_t before = clipper->remaining;
	uint32_t corner = clipper->survivor;

	clipper->queue.count = 0;
	clipper->steps_left -= (int64_t)before;
	for (size_t i = 0; i < before; i++, corner = clipper->corners[corner].next)
		enqueue(clipper, corner);

	for (size_t i = 0; i < clipper->queue.count && clipper->remaining > 2; i++) {
		give_up_if_tangled(clipper);
		corner = clipper->queue.items[i];
		if (clipper->corners[corner].ticket == i &&
		    is_ear(clipper, &clipper->corners[corner]))
			cut(clipper, corner);
	}
	if (clipper->remaining == before)
		clipper->steps_left -= (int64_t)before * FRUITLESS_STEPS_PER_CORNER;
	return clipper->remaining < before;
}

void polygon_triangulate(const struct vec3f *positions, const uint32_t *corners, size_t count,
			 uint32_t *triangles, uint8_t *flags)
{
	struct clipper clipper = {
		.corners = alloc_array(count, sizeof(struct corner)),
		.count = count,
		.remaining = count,
		.steps_left = (int64_t)count * STEPS_PER_CORNER,
		.vertices = corners,
	};

	clipper.triangles = triangles;
	clipper.flags = flags;
	link_corners(&clipper, positions);
	for (uint32_t i = 0; i < count; i++) {
		if (turn_at(&clipper, &clipper.corners[i]) <= 0)
			ARRAY_PUSH(&clipper.obstacles, (struct obstacle){ .corner = i });
	}
	build_tree(&clipper, 0, clipper.obstacles.count, true);

	while (clipper.remaining > 2) {
		if (clipper.steps_left < 0 || !cut_ears(&clipper))
			cut(&clipper, clipper.survivor);
	}
	free(clipper.corners);
	ARRAY_FINISH(&clipper.obstacles);
	ARRAY_FINISH(&clipper.queue);
}

void polygon_fan(const uint32_t *corners, size_t count, uint32_t *triangles, uint8_t *flags)
{
	for (size_t i = 0; i + 2 < count; i++) {
		triangles[3 * i] = corners[0];
		triangles[3 * i + 1] = corners[i + 1];
		triangles[3 * i + 2] = corners[i + 2];
		flags[i] =
			(uint8_t)((i > 0 ? TRIANGLE_CONTINUES_FACET | TRIANGLE_HIDES_EDGE_0 : 0) |
				  (i + 3 < count ? TRIANGLE_HIDES_EDGE_2 : 0));
	}
}

/* A fan fills its polygon exactly if none of its triangles is turned over. */
static bool fan_fits(const struct mesh *mesh, size_t first, size_t end)
{
	struct vec3 normal = facet_cross(mesh, first, end);

	for (size_t triangle = first; triangle < end; triangle++) {
		if (vec3_dot(triangle_cross(mesh, triangle), normal) < 0)
			return false;
	}
	return true;
}

void mesh_recut_fans(struct mesh *mesh)
{
	ARRAY(uint32_t) outline = { 0 };

	for (size_t first = 0, end; mesh->triangle_flags && first < mesh->primitive_count;
	     first = end) {
		uint32_t *fan = &mesh->indices[3 * first];

		end = facet_end(mesh, first);
		if (end == first + 1 || fan_fits(mesh, first, end))
			continue;
		ARRAY_RESIZE(&outline, end - first + 2);
		for (size_t i = 0; i < outline.count; i++)
			outline.items[i] = fan[i < 2 ? i : 3 * (i - 2) + 2];
		polygon_triangulate(mesh->positions, outline.items, outline.count, fan,
				    &mesh->triangle_flags[first]);
	}
	ARRAY_FINISH(&outline);
}
