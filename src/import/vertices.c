#include "import/vertices.h"

#include "base/median.h"

/* Nearer than this many times its own size, a model loses less than a pixel even when magnified. */
#define FAR_RATIO 256
#define ORIGIN_SAMPLES 63

/* Scanners and exporters write 0,0,0 for a vertex that they do not have. */
static bool is_given(struct vec3 point)
{
	return point.x != 0 || point.y != 0 || point.z != 0;
}

static size_t count_given(const struct vec3 *points, size_t count)
{
	size_t given = 0;

	for (size_t i = 0; i < count; i++)
		given += is_given(points[i]);
	return given;
}

bool are_coordinates(const double *values, size_t count)
{
	double all = 1; /* Unlike a bool or an early return, this gives vector code. */

	for (size_t i = 0; i < count; i++)
		all = is_coordinate(values[i]) ? all : 0;
	return all > 0;
}

/* By medians, so that stray vertices have no say. */
static struct vec3 choose_origin(const struct vec3 *points, size_t count)
{
	struct vec3 samples[ORIGIN_SAMPLES];
	double x[ORIGIN_SAMPLES], y[ORIGIN_SAMPLES], z[ORIGIN_SAMPLES], distances[ORIGIN_SAMPLES];
	size_t kept = 0, step = MAX(count_given(points, count) / ORIGIN_SAMPLES, 1);

	for (size_t i = 0; i < count && kept < ORIGIN_SAMPLES; i++) {
		if (!is_given(points[i]))
			continue;
		x[kept] = points[i].x;
		y[kept] = points[i].y;
		z[kept] = points[i].z;
		samples[kept++] = points[i];
		i += step - 1;
	}
	if (kept < MIN(count, 2))
		return (struct vec3){ 0 };

	struct vec3 center = { median_of(x, kept), median_of(y, kept), median_of(z, kept) };

	for (size_t i = 0; i < kept; i++)
		distances[i] = vec3_length(vec3_sub(samples[i], center));

	double spread = median_of(distances, kept);

	/* Most of the samples are one point, so the others have to tell. */
	if (spread == 0)
		spread = distances[kept - 1];
	return vec3_length(center) > FAR_RATIO * spread ? center : (struct vec3){ 0 };
}

void origin_subtract(struct origin *origin, const struct vec3 *points, size_t count,
		     struct vec3f *positions)
{
	if (!origin->chosen && count > 0)
		*origin = (struct origin){ choose_origin(points, count), true };
	for (size_t i = 0; i < count; i++)
		positions[i] = vec3_narrow(vec3_sub(points[i], origin->at));
}

void vertices_finish(struct vertices *vertices)
{
	ARRAY_FINISH(&vertices->positions);
	ARRAY_FINISH(&vertices->normals);
	ARRAY_FINISH(&vertices->colors);
	selection_finish(&vertices->selection);
}

void vertices_add_positions(struct vertices *vertices, const struct vec3 *points, size_t count)
{
	size_t unplaced = vertices->origin.chosen ? 0 : vertices->positions.count;
	struct vec3f *added = ARRAY_EXTEND(&vertices->positions, count);

	/* A scan may start with any number of missing vertices, which cannot decide. */
	if (!vertices->origin.chosen && count_given(points, count) < MIN(count, 2)) {
		origin_subtract(&(struct origin){ .chosen = true }, points, count, added);
		return;
	}
	origin_subtract(&vertices->origin, points, count, added);
	for (struct vec3f *early = added - unplaced; early < added; early++)
		*early = vec3_narrow(vec3_sub(vec3_widen(*early), vertices->origin.at));
}

static void move_all(struct vertices *vertices, struct mesh *mesh)
{
	mesh->vertex_count = (uint32_t)vertices->positions.count;
	if (vertices->normals.count == vertices->positions.count)
		mesh->normals = ARRAY_TAKE(&vertices->normals);
	mesh->positions = ARRAY_TAKE(&vertices->positions);
	mesh->colors = ARRAY_TAKE(&vertices->colors);
}

static void copy_selected(const struct vertices *vertices, struct mesh *mesh)
{
	const struct selected_vertex *selected = vertices->selection.vertices.items;
	size_t count = vertices->selection.vertices.count;
	bool any_normal = false, any_color = false;

	for (size_t i = 0; i < count; i++) {
		any_normal |= selected[i].variant < vertices->normals.count;
		any_color |=
			vertices->colors.count > 0 && vertices->colors.items[selected[i].source].a;
	}
	mesh->vertex_count = (uint32_t)count;
	mesh->positions = alloc_array(count, sizeof(*mesh->positions));
	mesh->normals = any_normal ? alloc_zeroed(count, sizeof(*mesh->normals)) : NULL;
	mesh->colors = any_color ? alloc_array(count, sizeof(*mesh->colors)) : NULL;
	for (size_t i = 0; i < count; i++) {
		mesh->positions[i] = vertices->positions.items[selected[i].source];
		if (any_normal && selected[i].variant < vertices->normals.count)
			mesh->normals[i] = vertices->normals.items[selected[i].variant];
		if (any_color)
			mesh->colors[i] = vertices->colors.items[selected[i].source];
	}
}

void vertices_fill_mesh(struct vertices *vertices, struct mesh *mesh, const uint32_t *normals,
			bool last)
{
	size_t corner_count = (size_t)mesh->primitive_count * mesh->kind;
	size_t count = vertices->positions.count;

	if (last && !normals &&
	    (vertices->normals.count == count || vertices->normals.count == 0) &&
	    corners_use_all(mesh->indices, corner_count, count)) {
		move_all(vertices, mesh);
		return;
	}
	selection_renumber(&vertices->selection, count, mesh->indices, normals, corner_count);
	copy_selected(vertices, mesh);
}

/* Lines and points have colours only at vertices, so each gets vertices of its own. */
static struct mesh *take_colored_strokes(struct primitives *strokes,
					 const struct vertices *vertices)
{
	struct mesh *mesh = mesh_create(strokes->kind);

	mesh->primitive_count = (uint32_t)primitives_count(strokes);
	mesh->vertex_count = (uint32_t)strokes->corners.count;
	mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
	mesh->colors = alloc_array(mesh->vertex_count, sizeof(*mesh->colors));
	for (size_t i = 0; i < mesh->vertex_count; i++) {
		mesh->positions[i] = vertices->positions.items[strokes->corners.items[i]];
		mesh->colors[i] = strokes->colors.items[i / strokes->kind];
	}
	primitives_finish(strokes);
	return mesh;
}

struct mesh *vertices_take_mesh(struct vertices *vertices, struct primitives *primitives, bool last)
{
	if (primitives->colors.count > 0 && primitives->kind != MESH_TRIANGLES)
		return take_colored_strokes(primitives, vertices);

	struct mesh *mesh = primitives_take(primitives);

	vertices_fill_mesh(vertices, mesh, NULL, last);
	return mesh;
}

struct mesh *vertices_take_cloud(struct vertices *vertices)
{
	struct mesh *mesh = mesh_create(MESH_POINTS);

	move_all(vertices, mesh);
	mesh->primitive_count = mesh->vertex_count;
	return mesh;
}
