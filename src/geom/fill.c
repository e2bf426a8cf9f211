/*
 * A convex loop becomes a fan, and a long simple one is cut as a model's polygons are. Anything
 * else goes to GLU's tessellator, which needs no GL.
 */
#include "geom/fill.h"

#include <GL/glu.h>

#include "base/log.h"
#include "geom/crossings.h"
#include "geom/segment.h"

struct outline {
	const struct vec3f *positions;
	const struct fill_corner *corners; /* NULL: one loop of all the positions. */
	size_t count;
	struct vec3 normal;
};

static struct vec3f position_of(const struct outline *outline, size_t corner)
{
	return outline->positions[outline->corners ? outline->corners[corner].vertex : corner];
}

static struct vec3 from_first(const struct outline *outline, size_t corner)
{
	return vec3_sub(vec3_widen(position_of(outline, corner)),
			vec3_widen(position_of(outline, 0)));
}

static struct vec2 flat_position(const struct outline *outline, size_t corner)
{
	return polygon_flatten(position_of(outline, corner), outline->normal);
}

/* That of a large triangle of corners, because a figure of eight has no area to go by. */
static struct vec3 plane_normal(const struct outline *outline)
{
	struct vec3 farthest = { 0 }, normal = { 0 };

	for (size_t i = 1; i < outline->count; i++) {
		struct vec3 to = from_first(outline, i);

		if (vec3_dot(to, to) > vec3_dot(farthest, farthest))
			farthest = to;
	}
	for (size_t i = 1; i < outline->count; i++) {
		struct vec3 cross = vec3_cross(farthest, from_first(outline, i));

		if (vec3_dot(cross, cross) > vec3_dot(normal, normal))
			normal = cross;
	}
	return normal;
}

static struct vec3 front_normal(const struct outline *outline)
{
	struct vec3 normal = vec3_normalize(outline->normal), side = { 0 };

	for (size_t i = 1; i < outline->count; i++) {
		struct vec3 to = vec3_normalize(from_first(outline, i));
		double sine = vec3_dot(vec3_cross(side, to), normal);

		if (fabs(sine) > FILL_IN_LINE_SINE)
			return vec3_scale(normal, sine);
		if (vec3_dot(side, side) == 0)
			side = to;
	}
	return normal;
}

/* Counts the changes of sign in a series, passing over zeros. */
static void follow_sign(double value, double *last, int *changes)
{
	if (value == 0)
		return;
	*changes += value * *last < 0;
	*last = value;
}

/* It always turns the same way, and goes round only once. */
static bool is_convex(const struct outline *outline)
{
	struct vec2 from = flat_position(outline, 0), side = { 0 }, heading = { 0 };
	double turn = 0;
	int reversals = 0, x_changes = 0, y_changes = 0;

	/* The first side that has any length comes twice, for the turn into it. */
	for (size_t i = 1, last = outline->count; i <= last; i++) {
		struct vec2 to = flat_position(outline, i % outline->count);
		struct vec2 next = vec2_sub(to, from);

		if (next.x == 0 && next.y == 0)
			continue;
		if (last == outline->count)
			last += i;
		follow_sign(side.x * next.y - side.y * next.x, &turn, &reversals);
		follow_sign(next.x, &heading.x, &x_changes);
		follow_sign(next.y, &heading.y, &y_changes);
		side = next;
		from = to;
	}
	return reversals == 0 && x_changes <= 2 && y_changes <= 2;
}

bool fill_is_convex(const struct vec3f *positions, size_t count)
{
	struct outline outline = { positions, .count = count };

	if (count == 3)
		return true;
	outline.normal = plane_normal(&outline);
	return is_convex(&outline);
}

static void add_fan(struct builder *builder, const struct fill_corner *corners, size_t count)
{
	for (size_t i = 1; i + 1 < count; i++) {
		unsigned flags = i > 1 ? TRIANGLE_CONTINUES_FACET : 0;

		if (i > 1 || corners[0].hides_edge)
			flags |= TRIANGLE_HIDES_EDGE_0;
		if (corners[i].hides_edge)
			flags |= TRIANGLE_HIDES_EDGE_1;
		if (i + 2 < count || corners[i + 1].hides_edge)
			flags |= TRIANGLE_HIDES_EDGE_2;
		builder_add_triangle(
			builder,
			(uint32_t[]){ corners[0].vertex, corners[i].vertex, corners[i + 1].vertex },
			flags);
	}
}

void fill_quadrilateral(struct builder *builder, const struct fill_corner corners[4])
{
	struct outline outline = { builder->positions.items, corners, .count = 4 };
	struct vec3 diagonal = from_first(&outline, 2);
	bool folds = vec3_dot(vec3_cross(from_first(&outline, 1), diagonal),
			      vec3_cross(diagonal, from_first(&outline, 3))) < 0;

	if (folds)
		add_fan(builder,
			(struct fill_corner[]){ corners[1], corners[2], corners[3], corners[0] },
			4);
	else
		add_fan(builder, corners, 4);
}

/* A corner, or a place where edges cross. */
struct node {
	uint32_t vertex;
	bool hides_edge;
	const struct node *next; /* Round its loop. NULL at a crossing. */
};

struct tessellation {
	struct builder *builder;
	ARRAY(struct node) corners;
	ARRAY(struct node *) crossings;
	bool hides_edges;
	size_t first_triangle;

	bool on_outline; /* For the edges that start at the nodes to come. */
	size_t gathered;
	const struct node *nodes[3];
	bool outlined[3];
};

static struct vec3 node_position(const struct tessellation *job, const struct node *node)
{
	return vec3_widen(job->builder->positions.items[node->vertex]);
}

/* A piece of the outline is hidden if the edge that it lies on is. */
static bool piece_is_hidden(const struct tessellation *job, const struct node *from,
			    const struct node *to)
{
	if (!job->hides_edges)
		return false;
	if (from->next == to || to->next == from)
		return from->next == to ? from->hides_edge : to->hides_edge;

	struct vec3 middle =
		vec3_scale(vec3_add(node_position(job, from), node_position(job, to)), 0.5);
	double nearest = INFINITY;
	bool hidden = false;

	ARRAY_FOR_EACH (corner, &job->corners) {
		struct vec3 start = node_position(job, corner),
			    end = node_position(job, corner->next);
		double distance = distance_to_segment(middle, start, end);

		if (distance < nearest && vec3_length(vec3_sub(end, start)) > 0) {
			nearest = distance;
			hidden = corner->hides_edge;
		}
	}
	return hidden;
}

static void take_edge_flag(GLboolean on_outline, struct tessellation *job)
{
	job->on_outline = on_outline;
}

static void take_node(const struct node *node, struct tessellation *job)
{
	job->nodes[job->gathered] = node;
	job->outlined[job->gathered++] = job->on_outline;
	if (job->gathered < 3)
		return;

	bool first = job->builder->triangle_flags.count == job->first_triangle;
	unsigned flags = first ? 0 : TRIANGLE_CONTINUES_FACET;
	uint32_t corners[3];

	for (size_t i = 0; i < 3; i++) {
		corners[i] = job->nodes[i]->vertex;
		if (!job->outlined[i] ||
		    piece_is_hidden(job, job->nodes[i], job->nodes[(i + 1) % 3]))
			flags |= (unsigned)TRIANGLE_HIDES_EDGE_0 << i;
	}
	builder_add_triangle(job->builder, corners, flags);
	job->gathered = 0;
}

/* Sums differences from the first, so that a coordinate which all share comes out exactly. */
static struct vec3 blend(const struct vec3 values[4], const GLfloat weights[4])
{
	struct vec3 sum = values[0];

	for (size_t i = 1; i < 4; i++)
		sum = vec3_add(sum, vec3_scale(vec3_sub(values[i], values[0]), weights[i]));
	return sum;
}

static uint32_t add_blended_vertex(struct builder *builder, struct node *const from[4],
				   const GLfloat weights[4])
{
	struct vec3 positions[4], normals[4], colors[4];

	for (size_t i = 0; i < 4; i++) {
		uint32_t vertex = from[i]->vertex;
		struct rgba8 color = builder->colors.count > 0 ? builder->colors.items[vertex]
							       : (struct rgba8){ 0 };

		positions[i] = vec3_widen(builder->positions.items[vertex]);
		normals[i] = builder->normals.count > 0 ? vec3_widen(builder->normals.items[vertex])
							: (struct vec3){ 0 };
		colors[i] = (struct vec3){ color.r, color.g, color.b };
	}

	struct vec3 color = blend(colors, weights);

	if (builder->normals.count > 0)
		ARRAY_PUSH(&builder->normals, vec3_narrow(vec3_normalize(blend(normals, weights))));
	if (builder->colors.count > 0)
		ARRAY_PUSH(&builder->colors,
			   (struct rgba8){ (uint8_t)lround(color.x), (uint8_t)lround(color.y),
					   (uint8_t)lround(color.z), 255 });
	return builder_add_vertex(builder, blend(positions, weights));
}

/* Called with four nodes where two edges cross, and with two where they coincide. */
static void combine_nodes(const GLdouble at[3], struct node *from[4], const GLfloat weights[4],
			  struct node **combined, struct tessellation *job)
{
	(void)at;
	*combined = from[0] ? from[0] : from[1];
	if (!from[0] || !from[1] || !from[2] || !from[3])
		return;
	*combined = alloc_zeroed(1, sizeof(**combined));
	(*combined)->vertex = add_blended_vertex(job->builder, from, weights);
	ARRAY_PUSH(&job->crossings, *combined);
}

static void tessellate(struct builder *builder, const struct outline *outline)
{
	struct tessellation job = { builder, .first_triangle = builder->triangle_flags.count };
	GLUtesselator *tessellator = gluNewTess();

	if (!tessellator)
		return;
	gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG_DATA, (_GLUfuncptr)take_edge_flag);
	gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)take_node);
	gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)combine_nodes);
	gluTessNormal(tessellator, 0, 0, 1);
	gluTessBeginPolygon(tessellator, &job);
	ARRAY_RESIZE(&job.corners, outline->count);
	for (size_t i = 0, first = 0; i < outline->count; i++) {
		const struct fill_corner *corner = &outline->corners[i];
		struct node *nodes = job.corners.items;
		struct vec2 at = flat_position(outline, i);

		nodes[i] = (struct node){ corner->vertex, corner->hides_edge,
					  &nodes[corner->ends_loop ? first : i + 1] };
		job.hides_edges |= corner->hides_edge;
		if (i == first)
			gluTessBeginContour(tessellator);
		gluTessVertex(tessellator, (GLdouble[]){ at.x, at.y, 0 }, &nodes[i]);
		if (corner->ends_loop) {
			gluTessEndContour(tessellator);
			first = i + 1;
		}
	}
	gluTessEndPolygon(tessellator);
	gluDeleteTess(tessellator);
	ARRAY_FOR_EACH (crossing, &job.crossings)
		free(*crossing);
	ARRAY_FINISH(&job.crossings);
	ARRAY_FINISH(&job.corners);
}

static size_t loop_length(const struct fill_corner *corners)
{
	size_t length = 1;

	while (!corners[length - 1].ends_loop)
		length++;
	return length;
}

enum tangle {
	TANGLE_NONE, /* One loop that never touches itself. */
	TANGLE_SOME,
	TANGLE_TOO_MUCH,
};

/* Crossings can number the square of the corners, and the tessellator cannot be stopped. */
static enum tangle measure_tangle(const struct outline *outline)
{
	ARRAY(struct side) sides = { 0 };
	size_t count = outline->count;

	if (count * count / 2 <= FILL_MAX_CROSSINGS)
		return TANGLE_SOME;
	for (size_t i = 0, first = 0; i < count; i++) {
		bool ends_loop = outline->corners[i].ends_loop;
		struct vec2 from = flat_position(outline, i);
		struct vec2 to = flat_position(outline, ends_loop ? first : i + 1);

		if (from.x != to.x || from.y != to.y)
			ARRAY_PUSH(&sides, (struct side){ { from, to } });
		first = ends_loop ? i + 1 : first;
	}

	struct meetings met = sides_count_meetings(sides.items, sides.count, FILL_MAX_CROSSINGS);
	bool is_simple = met.contacts == sides.count && loop_length(outline->corners) == count;

	ARRAY_FINISH(&sides);
	if (met.crossings > FILL_MAX_CROSSINGS)
		return TANGLE_TOO_MUCH;
	return is_simple ? TANGLE_NONE : TANGLE_SOME;
}

static bool edge_is_hidden(const struct outline *loop, size_t from, size_t to)
{
	if ((from + 1) % loop->count == to)
		return loop->corners[from].hides_edge;
	return (to + 1) % loop->count != from || loop->corners[to].hides_edge;
}

/* `cut` holds places round the loop. */
static void add_cut(struct builder *builder, const struct outline *loop, const uint32_t *cut,
		    bool reverses)
{
	for (size_t i = 0; i + 2 < loop->count; i++, cut += 3) {
		uint32_t places[] = { cut[0], cut[reverses ? 2 : 1], cut[reverses ? 1 : 2] },
			 vertices[3];
		unsigned flags = i > 0 ? TRIANGLE_CONTINUES_FACET : 0;

		for (size_t j = 0; j < 3; j++) {
			vertices[j] = loop->corners[places[j]].vertex;
			if (edge_is_hidden(loop, places[j], places[(j + 1) % 3]))
				flags |= (unsigned)TRIANGLE_HIDES_EDGE_0 << j;
		}
		builder_add_triangle(builder, vertices, flags);
	}
}

/* The tessellator takes seconds over a coastline. This adds nothing if triangles would overlap. */
static bool cut_simple_loop(struct builder *builder, const struct outline *loop)
{
	struct vec3f *flat = alloc_array(loop->count, sizeof(*flat));
	uint32_t *places = alloc_array(loop->count, sizeof(*places));
	uint32_t *cut = alloc_array(loop->count, 3 * sizeof(*cut));
	uint8_t *flags = alloc_array(loop->count, sizeof(*flags));
	bool any_left = false, any_right = false;

	for (uint32_t i = 0; i < loop->count; i++) {
		struct vec2 at = flat_position(loop, i);

		flat[i] = vec3_narrow((struct vec3){ at.x, at.y, 0 });
		places[i] = i;
	}
	polygon_triangulate(flat, places, loop->count, cut, flags);
	for (const uint32_t *at = cut; at < cut + 3 * (loop->count - 2); at += 3) {
		double turn = polygon_turn(flat_position(loop, at[0]), flat_position(loop, at[1]),
					   flat_position(loop, at[2]));

		any_left |= turn > 0;
		any_right |= turn < 0;
	}
	if (any_left != any_right)
		add_cut(builder, loop, cut, any_right);
	free(flags);
	free(cut);
	free(places);
	free(flat);
	return any_left != any_right;
}

static void fill_proper_loops(struct builder *builder, const struct fill_corner *corners,
			      size_t count)
{
	static atomic_flag has_complained = ATOMIC_FLAG_INIT;
	struct outline outline = { builder->positions.items, corners, count, { 0, 0, 1 } };

	if (count > 3)
		outline.normal = plane_normal(&outline);
	if (count == 3 || (loop_length(corners) == count && is_convex(&outline))) {
		add_fan(builder, corners, count);
		return;
	}
	outline.normal = front_normal(&outline);

	enum tangle tangle = measure_tangle(&outline);

	if (tangle == TANGLE_NONE && cut_simple_loop(builder, &outline))
		return;
	if (tangle != TANGLE_TOO_MUCH)
		tessellate(builder, &outline);
	else if (!atomic_flag_test_and_set(&has_complained))
		log_message("an area whose edges cross more than %d times is not drawn",
			    FILL_MAX_CROSSINGS);
}

void fill_loops(struct builder *builder, const struct fill_corner *corners, size_t count)
{
	ARRAY(struct fill_corner) kept = { 0 };

	if (count >= 3 && loop_length(corners) == count) {
		fill_proper_loops(builder, corners, count);
		return;
	}
	for (size_t first = 0, length; first < count; first += length) {
		length = loop_length(corners + first);
		if (length >= 3)
			ARRAY_APPEND(&kept, corners + first, length);
	}
	if (kept.count > 0)
		fill_proper_loops(builder, kept.items, kept.count);
	ARRAY_FINISH(&kept);
}
