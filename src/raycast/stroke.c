#include "raycast/stroke.h"

#include "geom/segment.h"
#include "raycast/pen.h"

enum ink {
	INK_FIXED,   /* The stroke's own colour. */
	INK_UNLIT,   /* The intrinsic colour. */
	INK_NORMAL,  /* Lit by the normal. */
	INK_TANGENT, /* An illuminated line. */
};

/* A segment or a marker. A marker's two corners are the same. */
struct stroke {
	size_t corners[2];
	const struct pen *pen;
	double length_before;
	uint64_t order;
	double opacity;
	enum ink ink;
	struct vec3 color;	   /* For INK_FIXED. */
	const struct paint *paint; /* NULL for an edge. */
	double setback;		   /* In depth. */
};

/* What is left of a segment behind the near plane. */
struct segment {
	double cuts[2];	     /* Where its ends lie along the whole, from 0 to 1. */
	struct vec3 ends[2]; /* In the window. */
	double w[2];
	struct trace trace;
};

static double lerp(double from, double to, double fraction)
{
	return from + (to - from) * fraction;
}

static bool project_segment(const struct target *target, const size_t corners[2],
			    struct segment *segment)
{
	struct vec3 from = target_corner(target, corners[0]),
		    to = target_corner(target, corners[1]);
	struct vec4 ends[2] = { target_project(target, from), target_project(target, to) };

	if (ends[0].z < -SAME_DEPTH && ends[1].z < -SAME_DEPTH)
		return false;
	for (int i = 0; i < 2; i++) {
		struct vec4 end = ends[i];

		segment->cuts[i] = i;
		if (end.z < -SAME_DEPTH) {
			segment->cuts[i] = ends[0].z / (ends[0].z - ends[1].z);
			end = target_project(target, segment_point(from, to, segment->cuts[i]));
		}
		segment->ends[i] = window_point(end);
		segment->w[i] = end.w;
	}

	struct vec3 run = vec3_sub(segment->ends[1], segment->ends[0]);
	double length = sqrt(run.x * run.x + run.y * run.y);

	segment->trace = (struct trace){ { segment->ends[0].x, segment->ends[0].y },
					 { 1, 0 },
					 .length = length };
	if (length > 0)
		segment->trace.direction = (struct vec2){ run.x / length, run.y / length };
	return isfinite(length);
}

/* `fraction` is in space, from the first corner to the second. */
static struct vec3 stroke_color(const struct target *target, const struct stroke *stroke,
				double fraction)
{
	if (stroke->ink == INK_FIXED)
		return stroke->color;

	struct shader shader = target_shader(target, stroke->paint);
	struct point ends[2] = { target_vertex(target, stroke->paint, stroke->corners[0]),
				 target_vertex(target, stroke->paint, stroke->corners[1]) };
	struct point point = point_mix(ends, (double[]){ 1 - fraction, fraction }, 2);

	if (target->placement->look->steps_colors)
		point.color = ends[0].color;
	if (stroke->ink == INK_UNLIT)
		return color_clamp(point.color);
	if (stroke->ink == INK_NORMAL)
		return shade_stroke(&shader, point);
	return shade_tangent(&shader, &point,
			     vec3_normalize(vec3_sub(ends[1].position, ends[0].position)));
}

static void add_hit(const struct target *target, const struct stroke *stroke, int ray, double depth,
		    double fraction)
{
	struct hit hit = { ray, MIN(depth + stroke->setback, 1), stroke->order,
			   .opacity = stroke->opacity, .turn = target->turn };

	if (!target_has_in_view(target, ray, depth, true) || !rays_would_see(target->rays, &hit) ||
	    !target_keeps(target,
			  segment_point(target_corner(target, stroke->corners[0]),
					target_corner(target, stroke->corners[1]), fraction)))
		return;
	hit.color = stroke_color(target, stroke, fraction);
	target_add_hit(target, hit, depth);
}

static struct vec2 depth_slope(const struct segment *segment, const struct pen *pen)
{
	double along =
		(segment->ends[1].z - segment->ends[0].z) / (segment->trace.length + pen->size);

	return (struct vec2){ along * segment->trace.direction.x,
			      along * segment->trace.direction.y };
}

static bool passes_by(const struct rays *rays, const struct trace *trace, double radius)
{
	struct vec2 left = { -trace->direction.y, trace->direction.x };
	double aside = (rays->origin.x - trace->start.x) * left.x +
		       (rays->origin.y - trace->start.y) * left.y;

	return rays_all_outside(radius + aside, left) ||
	       rays_all_outside(radius - aside, (struct vec2){ -left.x, -left.y });
}

static void cast_line(const struct target *target, struct stroke *stroke)
{
	struct segment segment;
	struct box bounds = box_empty();

	if (!project_segment(target, stroke->corners, &segment) ||
	    passes_by(target->rays, &segment.trace, stroke->pen->size / 2))
		return;
	segment.trace.length_before = stroke->length_before;
	if (stroke->paint)
		stroke->setback =
			target_setback(target, stroke->paint, depth_slope(&segment, stroke->pen));
	box_add_point(&bounds, segment.ends[0]);
	box_add_point(&bounds, segment.ends[1]);
	for (struct ray ray = target_rays(target, bounds, stroke->pen->size / 2); ray_next(&ray);) {
		double on_screen;

		if (!line_covers(stroke->pen, &segment.trace, ray.at, &on_screen))
			continue;

		double in_space =
			on_screen * segment.w[0] / lerp(segment.w[1], segment.w[0], on_screen);

		add_hit(target, stroke, ray.index,
			lerp(segment.ends[0].z, segment.ends[1].z, on_screen),
			lerp(segment.cuts[0], segment.cuts[1], in_space));
	}
}

static void cast_marker(const struct target *target, const struct stroke *stroke)
{
	struct vec4 projected = target_project(target, target_corner(target, stroke->corners[0]));

	if (projected.w <= 0)
		return;

	struct vec3 center = window_point(projected);
	struct box bounds = { center, center };

	for (struct ray ray = target_rays(target, bounds, stroke->pen->size / 2); ray_next(&ray);) {
		if (marker_covers(stroke->pen,
				  (struct vec2){ ray.at.x - center.x, ray.at.y - center.y }))
			add_hit(target, stroke, ray.index, center.z, 0);
	}
}

/* A primitive of a mesh of lines or points. */
static struct stroke plain_stroke(const struct target *target, uint32_t primitive,
				  const struct pen *pen, enum ink without_normals)
{
	const struct mesh *mesh = target->placement->shape->mesh;
	const struct paint *paint = &target->placement->look->front;
	size_t first = (size_t)primitive * mesh->kind;

	return (struct stroke){
		.corners = { first, first + mesh->kind - 1 },
		.pen = pen,
		.order = target_order(target, PASS_INTERIOR, primitive, 0),
		.opacity = paint->color.a,
		.ink = mesh->normals ? INK_NORMAL : without_normals,
		.paint = paint,
	};
}

void stroke_cast_point(const struct target *target, uint32_t point)
{
	struct stroke stroke =
		plain_stroke(target, point, &target->placement->look->marker, INK_UNLIT);

	cast_marker(target, &stroke);
}

void stroke_cast_segment(const struct target *target, uint32_t segment)
{
	const struct placement *placement = target->placement;
	struct stroke stroke = plain_stroke(target, segment, &placement->look->line, INK_TANGENT);

	if (placement->lengths_before)
		stroke.length_before = placement->lengths_before[segment];
	cast_line(target, &stroke);
}

static bool comes_before(struct vec3 a, struct vec3 b)
{
	if (a.x != b.x)
		return a.x < b.x;
	return a.y != b.y ? a.y < b.y : a.z < b.z;
}

static void cast_sides(const struct target *target, uint32_t triangle, enum pass pass,
		       struct stroke stroke)
{
	const struct shape *shape = target->placement->shape;

	for (unsigned side = 0; side < 3; side++) {
		size_t from = 3 * (size_t)triangle + side,
		       to = 3 * (size_t)triangle + (side + 1) % 3;

		if (mesh_triangle_flags(shape->mesh, triangle) >> side & TRIANGLE_HIDES_EDGE_0)
			continue;

		/* The facets on both sides of an edge must run their patterns the same way. */
		bool reversed = comes_before(shape_corner(shape, to), shape_corner(shape, from));

		stroke.corners[reversed] = from;
		stroke.corners[!reversed] = to;
		stroke.order = target_order(target, pass, triangle, side);
		cast_line(target, &stroke);
	}
}

static void cast_corners(const struct target *target, uint32_t triangle, enum pass pass,
			 struct stroke stroke)
{
	for (unsigned corner = 0; corner < 3; corner++) {
		stroke.corners[0] = stroke.corners[1] = 3 * (size_t)triangle + corner;
		stroke.order = target_order(target, pass, triangle, corner);
		cast_marker(target, &stroke);
	}
}

static void cast_style(const struct target *target, uint32_t triangle, bool back)
{
	const struct look *look = target->placement->look;
	const struct paint *paint = back ? &look->back : &look->front;
	struct pen pen = look_pen(look, paint);
	struct stroke stroke = {
		.pen = &pen, .opacity = paint->color.a, .ink = INK_NORMAL, .paint = paint
	};

	if (paint->style != STYLE_WIREFRAME && paint->style != STYLE_POINTS)
		return;
	if (paint->shading == SHADING_FLAT) {
		stroke.ink = INK_FIXED;
		stroke.color = target_flat_color(target, triangle, back);
	}
	if (paint->style == STYLE_WIREFRAME)
		cast_sides(target, triangle, target_pass(target, back), stroke);
	else
		cast_corners(target, triangle, target_pass(target, back), stroke);
}

void stroke_cast_outline(const struct target *target, uint32_t triangle)
{
	const struct look *look = target->placement->look;
	bool back = target_sees_back(target, triangle);
	struct stroke edge = {
		.pen = &look->edge,
		.opacity = look->edge_color.a,
		.ink = INK_FIXED,
		.color = color_clamp(color_widen(look->edge_color)),
	};

	cast_style(target, triangle, back);
	if (look->edges_visible && look->culling != (back ? CULL_BACK : CULL_FRONT))
		cast_sides(target, triangle, PASS_EDGES, edge);
}

double *stroke_measure_polylines(const struct target *target)
{
	const struct mesh *mesh = target->placement->shape->mesh;
	double *lengths_before = alloc_array(mesh->primitive_count, sizeof(double));
	double length = 0;

	for (size_t i = 0; i < mesh->primitive_count; i++) {
		struct segment segment;

		if (i > 0 && mesh_index(mesh, 2 * i) != mesh_index(mesh, 2 * i - 1))
			length = 0;
		lengths_before[i] = length;
		if (project_segment(target, (size_t[]){ 2 * i, 2 * i + 1 }, &segment))
			length += segment.trace.length;
	}
	return lengths_before;
}
