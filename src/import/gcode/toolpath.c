#include "import/gcode/toolpath.h"

#include <strings.h>

#include "import/colormap.h"

#define ARC_STEP_DEGREES 5
/* An arc whose ends are nearer than this, in mm, is a full circle. */
#define SAME_PLACE 1e-6
#define POINTS_AT_ONCE 4096

static const char *const names[TOOLPATH_QUANTITY_COUNT] = { "height", "feed", "tool", "order" };
static const char *const titles[TOOLPATH_QUANTITY_COUNT] = { "Height, mm", "Feed, mm/min", "Tool",
							     "Move" };

bool toolpath_init(struct toolpath *path, struct import *import)
{
	const char *name = import->options->coloring.scalars;

	*path = (struct toolpath){ .import = import };
	figure_init(&path->figure);
	if (!name || !colormap_is_wanted(import))
		return true;
	for (; path->quantity < TOOLPATH_QUANTITY_COUNT; path->quantity++) {
		if (strcasecmp(name, names[path->quantity]) == 0)
			return true;
	}
	return colormap_refuse_name(import, names, TOOLPATH_QUANTITY_COUNT);
}

void toolpath_finish(struct toolpath *path)
{
	ARRAY_FINISH(&path->points);
	ARRAY_FINISH(&path->values);
	figure_finish(&path->figure);
}

static void flush_points(struct toolpath *path)
{
	vertices_add_positions(&path->figure.vertices, path->points.items, path->points.count);
	path->points.count = 0;
}

static double value_at(const struct toolpath *path, const struct move *move, struct vec3 point)
{
	const double values[] = { point.z, move->feed, move->tool, (double)path->move_count };

	return values[path->quantity];
}

static void add_vertex(struct toolpath *path, const struct move *move, struct vec3 point)
{
	ARRAY_PUSH(&path->values, value_at(path, move, point));
	ARRAY_PUSH(&path->points, point);
	path->end = point;
	if (path->points.count == POINTS_AT_ONCE)
		flush_points(path);
}

static void draw_to(struct toolpath *path, const struct move *move, const double to[3])
{
	uint32_t *corners = ARRAY_EXTEND(&path->figure.primitives[MESH_LINES].corners, 2);

	corners[1] = (uint32_t)path->values.count;
	corners[0] = corners[1] - 1;
	add_vertex(path, move, (struct vec3){ to[0], to[1], to[2] });
}

/* False if the move is not to be drawn. */
static bool begin_move(struct toolpath *path, const struct move *move)
{
	struct vec3 from = { move->from[0], move->from[1], move->from[2] }, end = path->end;

	if (move->sort < path->sort)
		return false;
	if (move->sort > path->sort) {
		toolpath_finish(path);
		figure_init(&path->figure);
		path->sort = move->sort;
		path->move_count = 0;
	}
	path->move_count++;
	if (path->values.count == 0 || from.x != end.x || from.y != end.y || from.z != end.z ||
	    value_at(path, move, from) != path->values.items[path->values.count - 1])
		add_vertex(path, move, from);
	return true;
}

void toolpath_add_line(struct toolpath *path, const struct move *move)
{
	const double *from = move->from, *to = move->to;

	if ((from[0] != to[0] || from[1] != to[1] || from[2] != to[2]) && begin_move(path, move))
		draw_to(path, move, to);
}

static double sweep_of(const struct arc *arc, struct vec2 from, struct vec2 to)
{
	double sign = arc->clockwise ? -1 : 1;
	double sweep = sign * atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);

	if (vec2_length(vec2_sub(to, from)) < SAME_PLACE)
		sweep = 0;
	return sign * (sweep + 2 * M_PI * (arc->extra_turns + (sweep <= 0)));
}

/* The radius changes evenly, so that rounded numbers still meet. */
void toolpath_add_arc(struct toolpath *path, const struct move *move, const struct arc *arc)
{
	int u = arc->axes[0], v = arc->axes[1], w = arc->axes[2];
	struct vec2 from = { move->from[u] - arc->center[0], move->from[v] - arc->center[1] };
	struct vec2 to = { move->to[u] - arc->center[0], move->to[v] - arc->center[1] };

	if (!begin_move(path, move))
		return;

	double start = atan2(from.y, from.x), sweep = sweep_of(arc, from, to);
	double radius = vec2_length(from), growth = vec2_length(to) - radius;
	int steps = (int)ceil(fabs(sweep) / radians(ARC_STEP_DEGREES) - 1e-6);

	for (int i = 1; i < steps; i++) {
		double along = (double)i / steps, angle = start + along * sweep, point[3];

		point[u] = arc->center[0] + (radius + along * growth) * cos(angle);
		point[v] = arc->center[1] + (radius + along * growth) * sin(angle);
		point[w] = move->from[w] + along * (move->to[w] - move->from[w]);
		draw_to(path, move, point);
	}
	draw_to(path, move, move->to);
}

bool toolpath_show(struct toolpath *path)
{
	flush_points(path);
	if (colormap_is_wanted(path->import))
		colormap_vertices(path->import, titles[path->quantity], path->values.items,
				  &path->figure.vertices);
	return figure_show(&path->figure, path->import);
}
