/*
 * The trimming loops, or the whole rectangle of parameters, are split in halves along the cuts
 * until one cell of the grid is left. What remains of them there is filled as one facet.
 */
#include "base/map.h"
#include "geom/facet.h"
#include "geom/fill.h"
#include "geom/spline.h"

/* Where a normal vanishes, as at a pole, it is taken this much of the way into the cell. */
#define POLE_STEP 1e-3

struct mark {
	float at[2];
	bool shows_edge, ends_loop;
};

struct loops {
	ARRAY(struct mark) marks;
};

/* From cut `first` to cut `last` in each parameter. */
struct cells {
	size_t first[2], last[2];
};

struct mesher {
	const struct nurbs *nurbs;
	struct cuts cuts[2];
	struct builder *triangles;
	struct map vertices; /* From a place in a patch to its vertex. */
	struct builder flat; /* One cell, in parameters. */
	ARRAY(struct fill_corner) corners;
};

static void add_mark(struct loops *loops, struct mark mark)
{
	struct mark *last = loops->marks.count ? &loops->marks.items[loops->marks.count - 1] : NULL;

	if (last && !last->ends_loop && last->at[0] == mark.at[0] && last->at[1] == mark.at[1])
		loops->marks.count--;
	mark.ends_loop = false;
	ARRAY_PUSH(&loops->marks, mark);
}

static void end_loop(struct loops *loops)
{
	if (loops->marks.count > 0)
		loops->marks.items[loops->marks.count - 1].ends_loop = true;
}

static struct loops outline_of(const struct surface *surface, const struct cuts cuts[2])
{
	struct loops loops = { 0 };

	for (size_t i = 0; surface->trim_count == 0 && i < 4; i++) {
		size_t u = i == 1 || i == 2 ? cuts[0].list.count - 1 : 0;
		size_t v = i >= 2 ? cuts[1].list.count - 1 : 0;

		add_mark(&loops,
			 (struct mark){ { cuts[0].list.items[u].at, cuts[1].list.items[v].at },
					.shows_edge = true });
	}
	for (size_t i = 0; i < surface->trim_count; i++) {
		const struct trim_curve *trim = &surface->trims[i];
		struct builder line = { .kind = MESH_LINES };

		nurbs_add_curve(&line, &trim->curve, &trim->fineness);
		ARRAY_FOR_EACH (p, &line.positions)
			add_mark(&loops,
				 (struct mark){ { p->x, p->y }, .shows_edge = trim->visible });
		if (trim->ends_loop)
			end_loop(&loops);
		builder_finish(&line);
	}
	end_loop(&loops);
	return loops;
}

/* The mark after `i` in its loop. `first` keeps track of where that loop starts. */
static const struct mark *next_mark(const struct loops *loops, size_t i, size_t *first)
{
	const struct mark *marks = loops->marks.items;

	if (i > 0 && marks[i - 1].ends_loop)
		*first = i;
	return &marks[marks[i].ends_loop ? *first : i + 1];
}

static struct mark crossing(const struct mark *from, const struct mark *to, int axis, float at)
{
	double share = ((double)at - from->at[axis]) / ((double)to->at[axis] - from->at[axis]);
	struct mark mark = *from;

	mark.at[axis] = at;
	mark.at[!axis] =
		(float)(from->at[!axis] + share * ((double)to->at[!axis] - from->at[!axis]));
	return mark;
}

/* Keeps one side of a line, closing the loops along it. That leaves every point's parity alone. */
static struct loops clip(const struct loops *loops, int axis, float at, bool above)
{
	struct loops kept = { 0 };

	for (size_t i = 0, first = 0; i < loops->marks.count; i++) {
		const struct mark *from = &loops->marks.items[i], *to = next_mark(loops, i, &first);
		bool from_in = above ? from->at[axis] >= at : from->at[axis] <= at;
		bool to_in = above ? to->at[axis] >= at : to->at[axis] <= at;

		if (from_in)
			add_mark(&kept, *from);
		if (from_in != to_in) {
			struct mark mark = crossing(from, to, axis, at);

			mark.shows_edge &= to_in;
			add_mark(&kept, mark);
		}
		if (from->ends_loop)
			end_loop(&kept);
	}
	return kept;
}

static struct vec3 normal_at(const struct nurbs *nurbs, struct spline_point point, struct vec2 at,
			     const struct cut *u, const struct cut *v)
{
	struct vec3 normal = vec3_cross(point.by_u, point.by_v);
	double u_length = vec3_length(point.by_u) * (u[1].at - u->at);
	double v_length = vec3_length(point.by_v) * (v[1].at - v->at);
	double area = vec3_length(normal) * (u[1].at - u->at) * (v[1].at - v->at);

	if (area <= 1e-5 * (u_length * u_length + v_length * v_length)) {
		struct vec2 middle = { ((double)u->at + u[1].at) / 2,
				       ((double)v->at + v[1].at) / 2 };

		at = vec2_add(at, vec2_scale(vec2_sub(middle, at), POLE_STEP));
		point = spline_evaluate(nurbs, at, u->span, v->span);
		normal = vec3_cross(point.by_u, point.by_v);
	}
	return isfinite(vec3_length(normal)) ? vec3_normalize(normal) : (struct vec3){ 0 };
}

/* Patches share no vertices, so that a crease between them stays sharp. */
static uint32_t vertex_at(struct mesher *mesher, struct vec3f place, const struct cut *u,
			  const struct cut *v)
{
	uint64_t key = hash_mix(hash_mix(hash_bytes(&place, sizeof(place)), (uint64_t)u->span),
				(uint64_t)v->span);
	size_t found = map_get_index(&mesher->vertices, key);

	if (found == SIZE_MAX) {
		struct vec2 at = { place.x, place.y };
		struct spline_point point = spline_evaluate(mesher->nurbs, at, u->span, v->span);

		found = builder_add_vertex(mesher->triangles, point.position);
		ARRAY_PUSH(&mesher->triangles->normals,
			   vec3_narrow(normal_at(mesher->nurbs, point, at, u, v)));
		map_put_index(&mesher->vertices, key, found);
	}
	return (uint32_t)found;
}

static void fill_cell(struct mesher *mesher, const struct loops *loops, const struct cut *u,
		      const struct cut *v)
{
	struct builder *flat = &mesher->flat;

	flat->positions.count = flat->indices.count = flat->triangle_flags.count = 0;
	mesher->corners.count = 0;
	ARRAY_FOR_EACH (mark, &loops->marks) {
		uint32_t vertex =
			builder_add_vertex(flat, (struct vec3){ mark->at[0], mark->at[1], 0 });

		ARRAY_PUSH(&mesher->corners,
			   (struct fill_corner){ vertex, !mark->shows_edge, mark->ends_loop });
	}
	fill_loops(flat, mesher->corners.items, mesher->corners.count);
	builder_face_towards(flat, 0, (struct vec3){ 0, 0, 1 });

	struct mesh cell = builder_lend(flat);

	if (cell.primitive_count == 0 || facet_cross(&cell, 0, cell.primitive_count).z == 0)
		return;
	for (size_t triangle = 0; triangle < cell.primitive_count; triangle++) {
		uint32_t corners[3];

		for (size_t i = 0; i < 3; i++)
			corners[i] = vertex_at(
				mesher, cell.positions[cell.indices[3 * triangle + i]], u, v);
		builder_add_triangle(mesher->triangles, corners, cell.triangle_flags[triangle]);
	}
}

static void fill_cells(struct mesher *mesher, const struct loops *loops, struct cells cells)
{
	int axis = cells.last[1] - cells.first[1] > cells.last[0] - cells.first[0];
	size_t middle = (cells.first[axis] + cells.last[axis]) / 2;

	if (loops->marks.count < 3)
		return;
	if (middle == cells.first[axis]) {
		fill_cell(mesher, loops, &mesher->cuts[0].list.items[cells.first[0]],
			  &mesher->cuts[1].list.items[cells.first[1]]);
		return;
	}
	for (int above = 0; above < 2; above++) {
		struct loops kept =
			clip(loops, axis, mesher->cuts[axis].list.items[middle].at, above);
		struct cells half = cells;

		(above ? half.first : half.last)[axis] = middle;
		fill_cells(mesher, &kept, half);
		ARRAY_FINISH(&kept.marks);
	}
}

/* A trimming curve may stray outside the surface. */
static void keep_to_surface(struct loops *loops, const struct cuts cuts[2])
{
	for (int side = 0; side < 4; side++) {
		const struct cuts *along = &cuts[side / 2];
		struct loops kept =
			clip(loops, side / 2,
			     along->list.items[side % 2 ? 0 : along->list.count - 1].at, side % 2);

		ARRAY_FINISH(&loops->marks);
		*loops = kept;
	}
}

/* The piece that holds `at`, or the nearest. */
static size_t piece_at(const struct cuts *cuts, float at)
{
	size_t low = 0, high = cuts->list.count - 1;

	while (high - low > 1) {
		size_t middle = (low + high) / 2;

		*(cuts->list.items[middle].at <= at ? &low : &high) = middle;
	}
	return low;
}

/* An isoparametric curve that is also a cut lies exactly on the triangles. */
static void insert_cut(struct cuts *cuts, float at)
{
	size_t piece = piece_at(cuts, at);

	if (at <= cuts->list.items[piece].at || at >= cuts->list.items[piece + 1].at)
		return;
	ARRAY_RESERVE(&cuts->list, 1);

	struct cut *cut = &cuts->list.items[piece];

	memmove(cut + 1, cut, (cuts->list.count++ - piece) * sizeof(*cut));
	cut[1].at = at;
}

static void add_stretch(struct builder *lines, const struct mesher *mesher, int axis, float at,
			const float ends[2])
{
	const struct cuts *along = &mesher->cuts[!axis];
	int span = mesher->cuts[axis].list.items[piece_at(&mesher->cuts[axis], at)].span;

	for (size_t first = piece_at(along, ends[0]), i = first; i < along->list.count; i++) {
		const struct cut *cut = &along->list.items[i];
		double other = CLAMP(cut->at, ends[0], ends[1]);
		int other_span = cut->at > ends[1] ? cut[-1].span : cut->span;
		struct spline_point point =
			axis == 0 ? spline_evaluate(mesher->nurbs, (struct vec2){ at, other }, span,
						    other_span)
				  : spline_evaluate(mesher->nurbs, (struct vec2){ other, at },
						    other_span, span);

		builder_add_to_polyline(lines, point.position, i == first);
		if (cut->at >= ends[1])
			break;
	}
}

static int compare_floats(const void *left, const void *right)
{
	float a = *(const float *)left, b = *(const float *)right;

	return (a > b) - (a < b);
}

static void add_isoline(struct builder *lines, const struct mesher *mesher,
			const struct loops *loops, int axis, float at)
{
	/* A curve along the boundary belongs to the side on which the surface lies. */
	bool at_start = at <= mesher->cuts[axis].list.items[0].at;
	ARRAY(float) ends = { 0 };

	for (size_t i = 0, first = 0; i < loops->marks.count; i++) {
		const struct mark *from = &loops->marks.items[i], *to = next_mark(loops, i, &first);

		if (at_start ? (from->at[axis] > at) != (to->at[axis] > at)
			     : (from->at[axis] < at) != (to->at[axis] < at))
			ARRAY_PUSH(&ends, crossing(from, to, axis, at).at[!axis]);
	}
	if (ends.count > 0)
		qsort(ends.items, ends.count, sizeof(float), compare_floats);
	for (size_t i = 0; i + 1 < ends.count; i += 2) {
		if (ends.items[i] < ends.items[i + 1])
			add_stretch(lines, mesher, axis, at, &ends.items[i]);
	}
	ARRAY_FINISH(&ends);
}

void nurbs_add_surface(struct builder *triangles, struct builder *lines,
		       const struct surface *surface, const struct fineness *fineness)
{
	struct mesher mesher = { &surface->nurbs, .triangles = triangles,
				 .flat.kind = MESH_TRIANGLES };

	spline_choose_cuts(&surface->nurbs, fineness, mesher.cuts);
	if (mesher.cuts[0].list.count == 0)
		return;

	struct loops loops = outline_of(surface, mesher.cuts);
	struct cells all = { 0 };

	keep_to_surface(&loops, mesher.cuts);
	for (int axis = 0; axis < 2; axis++) {
		for (size_t i = 0; i < surface->isoline_counts[axis]; i++)
			insert_cut(&mesher.cuts[axis], surface->isolines[axis][i]);
		all.last[axis] = mesher.cuts[axis].list.count - 1;
	}
	fill_cells(&mesher, &loops, all);
	for (int axis = 0; axis < 2; axis++) {
		for (size_t i = 0; i < surface->isoline_counts[axis]; i++)
			add_isoline(lines, &mesher, &loops, axis, surface->isolines[axis][i]);
	}
	ARRAY_FINISH(&loops.marks);
	ARRAY_FINISH(&mesher.cuts[0].list);
	ARRAY_FINISH(&mesher.cuts[1].list);
	ARRAY_FINISH(&mesher.corners);
	builder_finish(&mesher.flat);
	map_finish(&mesher.vertices, NULL);
}
