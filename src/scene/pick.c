/*
 * Window coordinates here are homogeneous, with the position at x = y = 0 and depth from 0 to 1.
 * Every limit is then a half-space, and no point is divided by w until it is known to be in view.
 */
#include "scene/pick.h"

#include <float.h>

#include "geom/facet.h"
#include "geom/search.h"
#include "geom/segment.h"
#include "scene/coating.h"
#include "scene/draw-list.h"

/* Depths this close count as one: a mesh's coordinates are only floats. */
#define SAME_DEPTH 1e-7

struct hit {
	bool found;
	uint32_t occurrence, primitive;
	struct vec3 point; /* In modelling coordinates. */
	double depth;
	struct vec2 slope; /* A face's change in depth for each pixel. */
};

struct search {
	const struct picker *picker;
	const struct scene *scene;
	const struct occurrence *occurrences;
	const struct tables *tables;
	const struct pick_query *query;
	struct mat4 viewport;

	bool seeks_faces;   /* Faces come first, then the strokes that they do not hide. */
	struct hit face;    /* The outcome of that first pass. */
	struct hit nearest; /* Of those that test depth. */
	struct hit latest;  /* Of those that do not. */

	int32_t view;
	struct mat4 world_to_window;
	struct box limits;
};

/* The occurrence that is being searched. */
struct target {
	struct search *search;
	uint32_t index;
	const struct occurrence *occurrence;
	struct mat4 to_window;
	struct vec4 eye; /* In modelling coordinates, with w = 0 in a parallel view. */
	double depth_limit;
};

static double dot4(struct vec4 a, struct vec4 b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static bool is_filled(const struct paint *paint)
{
	return paint->style == STYLE_SURFACE;
}

static bool is_later(const struct hit *a, const struct hit *b)
{
	return a->occurrence != b->occurrence ? a->occurrence > b->occurrence
					      : a->primitive >= b->primitive;
}

static double depth_limit(const struct target *target)
{
	const struct hit *nearest = &target->search->nearest;

	return target->occurrence->look->hides_surfaces && nearest->found ? nearest->depth : 1;
}

static void offer(struct target *target, uint32_t primitive, struct vec3 point, struct vec2 slope)
{
	struct vec4 seen = mat4_homogeneous(&target->to_window, point);
	struct hit hit = { true, target->index, primitive, point, seen.z / seen.w, slope };
	bool tests_depth = target->occurrence->look->hides_surfaces;
	struct hit *best = tests_depth ? &target->search->nearest : &target->search->latest;

	if (!(seen.w > 0))
		return;
	if (!best->found ||
	    (tests_depth && fabs(hit.depth - best->depth) > SAME_DEPTH ? hit.depth < best->depth
								       : is_later(&hit, best)))
		*best = hit;
	target->depth_limit = depth_limit(target);
}

/* What is left of a segment, as fractions of the way from one end to the other. */
struct span {
	double begin, end;
};

static void clip(struct span *span, struct vec4 half_space, const struct vec4 ends[2])
{
	double first = dot4(half_space, ends[0]), second = dot4(half_space, ends[1]);

	if (!(first >= 0 || second >= 0))
		span->begin = INFINITY;
	else if (first < 0)
		span->begin = fmax(span->begin, first / (first - second));
	else if (second < 0)
		span->end = fmin(span->end, first / (first - second));
}

/* Keeps what is in view, unclipped, and within `reach` of the position. */
static struct span clip_to_sight(const struct target *target, const struct vec3 points[2],
				 const struct vec4 seen[2], double reach)
{
	const struct box *limits = &target->search->limits;
	const struct clip_planes *planes = &target->occurrence->look->clip;
	const struct mat4 *to_world = &target->occurrence->matrix;
	const struct vec4 sides[] = {
		{ 1, 0, 0, fmin(reach, -limits->min.x) }, { -1, 0, 0, fmin(reach, limits->max.x) },
		{ 0, 1, 0, fmin(reach, -limits->min.y) }, { 0, -1, 0, fmin(reach, limits->max.y) },
		{ 0, 0, 1, SAME_DEPTH - limits->min.z },  { 0, 0, -1, SAME_DEPTH + limits->max.z },
	};
	struct span span = { 0, 1 };

	for (size_t i = 0; i < ARRAY_LENGTH(sides); i++)
		clip(&span, sides[i], seen);
	for (size_t i = 0; i < planes->count && span.begin <= span.end; i++)
		clip(&span, planes->planes[i],
		     (struct vec4[]){ mat4_homogeneous(to_world, points[0]),
				      mat4_homogeneous(to_world, points[1]) });
	return span;
}

/* A stroke in the face's own plane shows if it was drawn later. */
static void clip_to_face(const struct target *target, uint32_t primitive, struct span *span,
			 const struct vec4 seen[2])
{
	const struct hit *face = &target->search->face;
	bool later = is_later(&(struct hit){ .occurrence = target->index, primitive }, face);

	if (face->found && target->occurrence->look->hides_surfaces)
		clip(span,
		     (struct vec4){ face->slope.x, face->slope.y, -1,
				    face->depth + (later ? SAME_DEPTH : -SAME_DEPTH) },
		     seen);
}

/* A marker is a stroke from a corner to itself. */
static void try_stroke(struct target *target, uint32_t primitive, size_t from, size_t to,
		       double size)
{
	const struct mesh *mesh = target->occurrence->mesh;
	const struct vec3 points[] = { corner_position(mesh, from), corner_position(mesh, to) };
	const struct vec4 seen[] = { mat4_homogeneous(&target->to_window, points[0]),
				     mat4_homogeneous(&target->to_window, points[1]) };
	struct span span =
		clip_to_sight(target, points, seen, target->search->query->aperture + size / 2);
	bool recedes = seen[1].z * seen[0].w >= seen[0].z * seen[1].w;

	clip_to_face(target, primitive, &span, seen);
	if (span.begin <= span.end)
		offer(target, primitive,
		      segment_point(points[0], points[1], recedes ? span.begin : span.end),
		      (struct vec2){ 0 });
}

static void try_face(struct target *target, uint32_t triangle, const struct paint *paint)
{
	const struct mesh *mesh = target->occurrence->mesh;
	struct vec3 corners[3], flat[3], point = { 0 }, plane = { 0 };
	double depths[3], weights[3], total = 0, volume = 0;

	for (size_t i = 0; i < 3; i++) {
		corners[i] = corner_position(mesh, 3 * (size_t)triangle + i);

		struct vec4 seen = mat4_homogeneous(&target->to_window, corners[i]);

		flat[i] = (struct vec3){ seen.x, seen.y, seen.w };
		depths[i] = seen.z;
	}
	/* Neighbours get exactly opposite weights for a shared side, so no pick slips past. */
	for (size_t i = 0; i < 3; i++) {
		struct vec3 side = vec3_cross(flat[(i + 1) % 3], flat[(i + 2) % 3]);

		weights[i] = side.z;
		total += side.z;
		volume += side.z * flat[i].z;
		plane = vec3_add(plane, vec3_scale(side, depths[i]));
	}
	for (size_t i = 0; i < 3; i++) {
		if (total == 0 || !(weights[i] / total >= 0))
			return;
		weights[i] /= total;
		point = vec3_add(point, vec3_scale(corners[i], weights[i]));
	}

	struct coating coating = coating_resolve(mesh, target->occurrence->look, paint);
	struct vec4 seen = mat4_homogeneous(&target->to_window, point);
	struct span span = clip_to_sight(target, (struct vec3[]){ point, point },
					 (struct vec4[]){ seen, seen }, INFINITY);

	if (span.begin <= span.end && !coating_has_hole(&coating, mesh, triangle, weights))
		offer(target, triangle, point, (struct vec2){ plane.x / volume, plane.y / volume });
}

static void try_triangle(struct target *target, uint32_t triangle)
{
	const struct mesh *mesh = target->occurrence->mesh;
	const struct look *look = target->occurrence->look;
	size_t first = 3 * (size_t)triangle;
	struct vec4 eye = target->eye;
	struct vec3 to_eye = vec3_sub((struct vec3){ eye.x, eye.y, eye.z },
				      vec3_scale(corner_position(mesh, first), eye.w));
	bool back = vec3_dot(triangle_cross(mesh, triangle), to_eye) < 0;
	const struct paint *paint = back ? &look->back : &look->front;
	double size = look_outline_size(look, paint);
	double edge_size = look->edges_visible && !mesh->edgeless ? look->edge.size : 0;

	if (look->culling == (back ? CULL_BACK : CULL_FRONT) ||
	    (back && coating_hides_backs(mesh, look)))
		return;
	if (target->search->seeks_faces) {
		if (is_filled(paint))
			try_face(target, triangle, paint);
		return;
	}
	for (size_t i = 0; i < 3; i++) {
		bool is_cut = mesh_triangle_flags(mesh, triangle) >> i & TRIANGLE_HIDES_EDGE_0;
		double width = paint->style == STYLE_POINTS ? edge_size : fmax(size, edge_size);

		if (paint->style == STYLE_POINTS)
			try_stroke(target, triangle, first + i, first + i, size);
		if (width > 0 && !is_cut)
			try_stroke(target, triangle, first + i, first + (i + 1) % 3, width);
	}
}

static void try_primitives(void *context, const uint32_t *primitives, uint32_t count)
{
	struct target *target = context;
	const struct look *look = target->occurrence->look;
	size_t corners = target->occurrence->mesh->kind;

	for (uint32_t i = 0; i < count; i++) {
		size_t first = primitives[i] * corners;

		if (corners == MESH_TRIANGLES)
			try_triangle(target, primitives[i]);
		else
			try_stroke(target, primitives[i], first, first + corners - 1,
				   look_widest_pen(look));
	}
}

static struct beam beam_for(const struct search *search, const struct mat4 *to_window, double pen,
			    const double *limit)
{
	/* The extra is for rounding. */
	double reach = (search->seeks_faces ? 0 : search->query->aperture + pen / 2) + 0.01;

	return (struct beam){ to_window, { -reach, -reach }, { reach, reach }, limit };
}

static bool is_wanted(const struct search *search, uint32_t index)
{
	const struct occurrence *occurrence = &search->occurrences[index];
	const struct look *look = occurrence->look;

	if (!occurrence->mesh || look->view != search->view ||
	    !(search->seeks_faces ? is_filled(&look->front) || is_filled(&look->back)
				  : look_widest_pen(look) > 0))
		return false;

	return !search->query->filter ||
	       name_filter_passes(search->query->filter,
				  &scene_attributes(search->scene, index)->names);
}

/* By cofactors, so that there is an answer even if the model has been flattened. */
static struct vec4 find_eye(const struct view *view, const struct mat4 *to_world)
{
	struct mat4 to_view = mat4_multiply(&view->orientation, to_world);
	struct vec4 eye = view_eye(view);
	struct vec3 axes[4];

	for (int i = 0; i < 4; i++)
		axes[i] = (struct vec3){ to_view.m[0][i], to_view.m[1][i], to_view.m[2][i] };

	struct vec3 to_eye =
		vec3_sub((struct vec3){ eye.x, eye.y, eye.z }, vec3_scale(axes[3], eye.w));
	double volume = vec3_dot(axes[0], vec3_cross(axes[1], axes[2]));

	to_eye = vec3_scale(to_eye, volume < 0 ? -1 : 1);
	return (struct vec4){ vec3_dot(to_eye, vec3_cross(axes[1], axes[2])),
			      vec3_dot(to_eye, vec3_cross(axes[2], axes[0])),
			      vec3_dot(to_eye, vec3_cross(axes[0], axes[1])),
			      eye.w * fabs(volume) };
}

static void try_occurrences(void *context, const uint32_t *indices, uint32_t count)
{
	struct search *search = context;

	for (uint32_t i = 0; i < count; i++) {
		const struct occurrence *occurrence = &search->occurrences[indices[i]];
		struct target target = { search, indices[i], .occurrence = occurrence };

		if (!is_wanted(search, indices[i]))
			continue;
		target.to_window = mat4_multiply(&search->world_to_window, &occurrence->matrix);
		target.eye = find_eye(&search->tables->views[search->view], &occurrence->matrix);
		target.depth_limit = depth_limit(&target);

		struct beam beam = beam_for(search, &target.to_window,
					    look_widest_pen(occurrence->look), &target.depth_limit);

		mesh_search(occurrence->mesh, &beam, try_primitives, &target);
	}
}

static void enter_view(struct search *search, int32_t index)
{
	const struct view *view = &search->tables->views[index];
	struct mat4 to_clip = mat4_multiply(&view->projection, &view->orientation);
	struct box limits = view_limits(view);
	struct vec3 low = mat4_point(&search->viewport, limits.min);
	struct vec3 high = mat4_point(&search->viewport, limits.max);

	search->view = index;
	search->world_to_window = mat4_multiply(&search->viewport, &to_clip);
	search->limits = (struct box){ { low.x, high.y, low.z }, { high.x, low.y, high.z } };
}

static void search_views(struct search *search)
{
	const struct picker *picker = search->picker;
	struct beam beam =
		beam_for(search, &search->world_to_window, picker->pen_size, &(double){ 1 });

	for (int32_t view = 0; view < VIEW_COUNT; view++) {
		if (picker->uses_view[view]) {
			enter_view(search, view);
			bvh_search(&picker->occurrences, &beam, try_occurrences, search);
		}
	}
}

/* Bounds the transformed box. One that reaches through w = 0 may be anywhere. */
static struct box transform_box(const struct box *box, const struct mat4 *matrix,
				const struct box *everywhere)
{
	struct box result = box_empty();

	for (int i = 0; i < 8; i++) {
		struct vec4 corner = mat4_homogeneous(matrix, box_corner(box, i));
		struct vec3 point =
			vec3_scale((struct vec3){ corner.x, corner.y, corner.z }, 1 / corner.w);

		if (!(corner.w > 0 && fabs(point.x) + fabs(point.y) + fabs(point.z) < FLT_MAX))
			return *everywhere;
		box_add_point(&result, point);
	}
	return result;
}

static struct box occurrence_bounds(const void *context, uint32_t index)
{
	static const struct box everywhere = { { -FLT_MAX, -FLT_MAX, -FLT_MAX },
					       { FLT_MAX, FLT_MAX, FLT_MAX } };
	const struct occurrence *occurrence = (const struct occurrence *)context + index;

	if (!occurrence->mesh || occurrence->mesh->primitive_count == 0)
		return (struct box){ 0 };
	return transform_box(&occurrence->mesh->bounds, &occurrence->matrix, &everywhere);
}

static void renew(struct picker *picker, const struct scene *scene)
{
	size_t count;
	const struct occurrence *occurrences = scene_occurrences(scene, &count);
	uint64_t revision = scene_draw_list(scene)->revision;

	if (picker->revision == revision && picker->count == count)
		return;
	picker_finish(picker);
	*picker = (struct picker){ .revision = revision, .count = count };
	bvh_build(&picker->occurrences, (uint32_t)count, 2, occurrence_bounds, occurrences);
	for (size_t i = 0; i < count; i++) {
		if (occurrences[i].mesh) {
			picker->uses_view[occurrences[i].look->view] = true;
			picker->pen_size =
				fmax(picker->pen_size, look_widest_pen(occurrences[i].look));
		}
	}
}

/* A mesh may have been joined from several elements, each of which is then small. */
static struct box element_bounds(const struct search *search, const struct hit *hit)
{
	const struct mesh *mesh = search->occurrences[hit->occurrence].mesh;
	size_t element = scene_element(search->scene, hit->occurrence, hit->primitive);
	size_t first = hit->primitive, end = first + 1;
	struct box box = box_empty();

	if (scene_element(search->scene, hit->occurrence, 0) ==
	    scene_element(search->scene, hit->occurrence, mesh->primitive_count - 1))
		return mesh->bounds;
	while (first > 0 && scene_element(search->scene, hit->occurrence, first - 1) == element)
		first--;
	while (end < mesh->primitive_count &&
	       scene_element(search->scene, hit->occurrence, end) == element)
		end++;
	for (size_t corner = first * mesh->kind; corner < end * mesh->kind; corner++)
		box_add_point(&box, corner_position(mesh, corner));
	return box;
}

static void describe(struct search *search, const struct hit *hit, struct pick *pick)
{
	const struct occurrence *occurrence = &search->occurrences[hit->occurrence];
	const struct box *limits = &search->limits;
	struct path_step path[NETWORK_MAX_DEPTH];
	size_t length = scene_path(search->scene, hit->occurrence, hit->primitive, path);

	enter_view(search, occurrence->look->view);

	struct mat4 to_window = mat4_multiply(&search->world_to_window, &occurrence->matrix);
	struct box bounds = element_bounds(search, hit);
	struct box seen = transform_box(&bounds, &to_window, limits);

	ARRAY_APPEND(&pick->path, path, length);
	pick->point = mat4_point(&occurrence->matrix, hit->point);
	pick->depth = CLAMP(hit->depth, 0, 1);
	pick->low = vec2_add(search->query->at, (struct vec2){ fmax(seen.min.x, limits->min.x),
							       fmax(seen.min.y, limits->min.y) });
	pick->high = vec2_add(search->query->at, (struct vec2){ fmin(seen.max.x, limits->max.x),
								fmin(seen.max.y, limits->max.y) });
}

void picker_pick(struct picker *picker, const struct scene *scene, const struct tables *tables,
		 struct vec2 window_size, const struct pick_query *query, struct pick *pick)
{
	struct vec2 half = vec2_scale(window_size, 0.5);
	struct search search = {
		.picker = picker,
		.scene = scene,
		.occurrences = scene_occurrences(scene, &(size_t){ 0 }),
		.tables = tables,
		.query = query,
		.viewport = { { { half.x, 0, 0, half.x - query->at.x },
				{ 0, -half.y, 0, half.y - query->at.y },
				{ 0, 0, 0.5, 0.5 },
				{ 0, 0, 0, 1 } } },
		.seeks_faces = true,
	};

	renew(picker, scene);
	search_views(&search);
	search.face = search.nearest;
	search.nearest.found = search.seeks_faces = false;
	if (picker->pen_size > 0)
		search_views(&search);

	const struct hit *hit = search.nearest.found ? &search.nearest : &search.face;

	if (search.latest.found && (!hit->found || is_later(&search.latest, hit)))
		hit = &search.latest;
	pick->path.count = 0;
	if (hit->found)
		describe(&search, hit, pick);
}

void picker_finish(struct picker *picker)
{
	bvh_finish(&picker->occurrences);
}
