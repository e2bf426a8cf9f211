/*
 * A facet counts by its area times its angle at the vertex. The area lets a flat face of a machined
 * part outweigh the narrow strips of a fillet beside it; the angle makes the result independent of
 * how the facets were cut. Most vertices are smooth and need only a sum. The rest are split.
 */
#include "geom/normals.h"

#include "base/array.h"
#include "geom/facet.h"

/* Facets around a vertex that are this nearly parallel (a cosine) are taken together. */
#define SAME_DIRECTION 0.99999
/* With more directions than this at one vertex, the further facets keep their own normal there. */
#define MAX_DIRECTIONS 64
/* Nearly every mesh is wound rightly, and this many triangles are enough to tell. */
#define WINDING_SAMPLES 1024

enum vertex_state {
	VERTEX_SMOOTH,
	VERTEX_SHARP,
	VERTEX_GIVEN
};

struct facet {
	struct vec3f normal;
	float area;
};

struct direction {
	struct vec3 normal, weighted;
	uint32_t vertex;
};

/* A further vertex at the place of `source`. */
struct split {
	uint32_t source;
	struct vec3f normal;
};

struct smoother {
	struct mesh *mesh;
	uint8_t *states;      /* For each vertex. */
	struct facet *facets; /* For each triangle. */
	ARRAY(struct split) splits;
};

/* Returns how many were unusable, and are now zero. */
static size_t normalize_all(struct vec3f *normals, size_t count)
{
	size_t unusable = 0;

	for (size_t i = 0; i < count; i++) {
		struct vec3 normal = vec3_widen(normals[i]);
		double square = vec3_dot(normal, normal);

		if (!(square > 0 && isfinite(square))) {
			normals[i] = (struct vec3f){ 0 };
			unusable++;
		} else if (fabs(square - 1) > 1e-6) {
			normals[i] = vec3_narrow(vec3_scale(normal, 1 / sqrt(square)));
		}
	}
	return unusable;
}

/* Roughly the angle, in right angles. Exact at 45° steps, and complements add up to exactly 1. */
static double corner_angle(double cross_length, double dot)
{
	return cross_length > 0 ? 1 - dot / (cross_length + fabs(dot)) : 0;
}

static inline void triangle_angles(const struct mesh *mesh, size_t triangle, double angles[3])
{
	struct vec3 a = corner_position(mesh, 3 * triangle);
	struct vec3 ab = vec3_sub(corner_position(mesh, 3 * triangle + 1), a);
	struct vec3 ac = vec3_sub(corner_position(mesh, 3 * triangle + 2), a);
	double cross_length = vec3_length(vec3_cross(ab, ac)), dot = vec3_dot(ab, ac);

	angles[0] = corner_angle(cross_length, dot);
	angles[1] = corner_angle(cross_length, vec3_dot(ab, ab) - dot);
	angles[2] = corner_angle(cross_length, vec3_dot(ac, ac) - dot);
}

static void measure_facets(struct smoother *smoother)
{
	const struct mesh *mesh = smoother->mesh;
	struct box bounds = box_empty();

	for (size_t i = 0; i < mesh->vertex_count; i++)
		box_add_point(&bounds, vec3_widen(mesh->positions[i]));

	double radius = box_radius(&bounds);
	/* Areas are relative, so that they fit a float whatever the model's unit. */
	double per_area = radius > 0 ? 1 / (radius * radius) : 0;

	for (size_t triangle = 0; triangle < mesh->primitive_count;) {
		size_t end = facet_end(mesh, triangle);
		struct vec3 cross = facet_cross(mesh, triangle, end);
		struct facet facet = { vec3_narrow(vec3_normalize(cross)),
				       (float)(vec3_length(cross) * per_area) };

		while (triangle < end)
			smoother->facets[triangle++] = facet;
	}
}

static void sum_normals(struct smoother *smoother)
{
	struct mesh *mesh = smoother->mesh;

	for (size_t triangle = 0; triangle < mesh->primitive_count; triangle++) {
		struct facet facet = smoother->facets[triangle];
		double angles[3];

		triangle_angles(mesh, triangle, angles);
		for (size_t i = 0; i < 3; i++) {
			uint32_t vertex = mesh->indices[3 * triangle + i];
			struct vec3f *sum = &mesh->normals[vertex];
			float weight = facet.area * (float)angles[i];

			if (smoother->states[vertex] == VERTEX_GIVEN)
				continue;
			sum->x += weight * facet.normal.x;
			sum->y += weight * facet.normal.y;
			sum->z += weight * facet.normal.z;
		}
	}
	normalize_all(mesh->normals, mesh->vertex_count);
}

/* Facets that are all within half the crease angle of their mean have no crease between them. */
static bool mark_sharp_vertices(struct smoother *smoother)
{
	const struct mesh *mesh = smoother->mesh;
	const float limit = (float)cos(radians(NORMALS_CREASE_DEGREES) / 2);
	bool any = false;

	for (size_t triangle = 0; triangle < mesh->primitive_count; triangle++) {
		struct facet facet = smoother->facets[triangle];

		for (size_t i = 0; i < 3 && facet.area > 0; i++) {
			uint32_t vertex = mesh->indices[3 * triangle + i];
			struct vec3f a = mesh->normals[vertex], b = facet.normal;

			if (a.x * b.x + a.y * b.y + a.z * b.z < limit &&
			    smoother->states[vertex] == VERTEX_SMOOTH) {
				smoother->states[vertex] = VERTEX_SHARP;
				any = true;
			}
		}
	}
	return any;
}

static size_t find_direction(const struct direction *directions, size_t count, struct vec3 normal)
{
	size_t at = 0;

	while (at < count && vec3_dot(directions[at].normal, normal) < SAME_DIRECTION)
		at++;
	return at;
}

static size_t collect_directions(const struct smoother *smoother, const uint32_t *corners,
				 size_t corner_count, struct direction *directions)
{
	size_t count = 0;

	for (size_t i = 0; i < corner_count; i++) {
		struct facet facet = smoother->facets[corners[i] / 3];
		struct vec3 normal = vec3_widen(facet.normal);
		size_t at = find_direction(directions, count, normal);
		double angles[3];

		if (facet.area == 0 || at == MAX_DIRECTIONS)
			continue;
		if (at == count)
			directions[count++] = (struct direction){ .normal = normal };
		triangle_angles(smoother->mesh, corners[i] / 3, angles);
		directions[at].weighted =
			vec3_add(directions[at].weighted,
				 vec3_scale(normal, facet.area * angles[corners[i] % 3]));
	}
	return count;
}

static uint32_t add_split(struct smoother *smoother, uint32_t source, struct vec3f normal)
{
	ARRAY_PUSH(&smoother->splits, (struct split){ source, normal });
	return (uint32_t)(smoother->mesh->vertex_count + smoother->splits.count - 1);
}

/* Blends each direction with those near it. Directions that blend alike share a vertex. */
static void assign_vertices(struct smoother *smoother, uint32_t vertex,
			    struct direction *directions, size_t count)
{
	const double limit = cos(radians(NORMALS_CREASE_DEGREES));
	uint64_t blends[MAX_DIRECTIONS];

	for (size_t i = 0; i < count; i++) {
		struct vec3 sum = { 0 };
		size_t twin = 0;

		blends[i] = 0;
		for (size_t j = 0; j < count; j++) {
			if (vec3_dot(directions[i].normal, directions[j].normal) >= limit) {
				sum = vec3_add(sum, directions[j].weighted);
				blends[i] |= (uint64_t)1 << j;
			}
		}
		while (blends[twin] != blends[i])
			twin++;

		struct vec3f normal = vec3_narrow(vec3_normalize(sum));

		if (i == 0) {
			smoother->mesh->normals[vertex] = normal;
			directions[i].vertex = vertex;
		} else {
			directions[i].vertex = twin < i ? directions[twin].vertex
							: add_split(smoother, vertex, normal);
		}
	}
}

/* Writes the vertex that each corner is to use. The mesh's own indices must not change yet. */
static void split_vertex(struct smoother *smoother, uint32_t vertex, const uint32_t *corners,
			 size_t corner_count, uint32_t *indices)
{
	struct direction directions[MAX_DIRECTIONS];
	size_t count = collect_directions(smoother, corners, corner_count, directions);

	assign_vertices(smoother, vertex, directions, count);
	for (size_t i = 0; i < corner_count; i++) {
		struct facet facet = smoother->facets[corners[i] / 3];
		size_t at = find_direction(directions, count, vec3_widen(facet.normal));

		if (at < count)
			indices[i] = directions[at].vertex;
		else
			indices[i] =
				facet.area > 0 ? add_split(smoother, vertex, facet.normal) : vertex;
	}
}

/* Lists the corners of sharp vertices by vertex. Those of vertex V end at ends[V]. */
static uint32_t *list_sharp_corners(const struct smoother *smoother, uint32_t *ends, size_t *count)
{
	const struct mesh *mesh = smoother->mesh;
	uint32_t corner_count = 3 * mesh->primitive_count, total = 0;

	for (uint32_t corner = 0; corner < corner_count; corner++) {
		if (smoother->states[mesh->indices[corner]] == VERTEX_SHARP)
			ends[mesh->indices[corner]]++;
	}
	for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
		uint32_t own = ends[vertex];

		ends[vertex] = total;
		total += own;
	}

	uint32_t *corners = alloc_zeroed(total, sizeof(*corners));

	for (uint32_t corner = 0; corner < corner_count; corner++) {
		if (smoother->states[mesh->indices[corner]] == VERTEX_SHARP)
			corners[ends[mesh->indices[corner]]++] = corner;
	}
	*count = total;
	return corners;
}

static void split_sharp_vertices(struct smoother *smoother)
{
	struct mesh *mesh = smoother->mesh;
	size_t count, begin = 0;
	uint32_t *ends = alloc_zeroed(mesh->vertex_count, sizeof(*ends));
	uint32_t *corners = list_sharp_corners(smoother, ends, &count);
	uint32_t *indices = alloc_zeroed(count, sizeof(*indices));

	for (uint32_t vertex = 0; vertex < mesh->vertex_count; begin = ends[vertex++]) {
		if (ends[vertex] > begin)
			split_vertex(smoother, vertex, &corners[begin], ends[vertex] - begin,
				     &indices[begin]);
	}
	for (size_t i = 0; i < count; i++)
		mesh->indices[corners[i]] = indices[i];
	free(ends);
	free(corners);
	free(indices);
}

/* Lengthens an optional array of the vertices with a copy of each split's source. */
static void *repeat_sources(const struct smoother *smoother, void *array, size_t size)
{
	size_t count = smoother->mesh->vertex_count;

	if (!array)
		return NULL;

	char *bytes = alloc_resize(array, count + smoother->splits.count, size);

	ARRAY_FOR_EACH (split, &smoother->splits)
		memcpy(bytes + size * count++, bytes + size * split->source, size);
	return bytes;
}

#define REPEAT_SOURCES(array) \
	mesh->array = repeat_sources(smoother, mesh->array, sizeof(*mesh->array));

static void append_splits(const struct smoother *smoother)
{
	struct mesh *mesh = smoother->mesh;

	FOR_EACH_VERTEX_ARRAY(REPEAT_SOURCES)
	ARRAY_FOR_EACH (split, &smoother->splits)
		mesh->normals[mesh->vertex_count++] = split->normal;
}

static void compute_missing(struct mesh *mesh, bool creases)
{
	struct smoother smoother = {
		.mesh = mesh,
		.states = alloc_zeroed(mesh->vertex_count, 1),
		.facets = alloc_array(mesh->primitive_count, sizeof(struct facet)),
	};

	for (size_t i = 0; mesh->normals && i < mesh->vertex_count; i++) {
		if (mesh->normals[i].x != 0 || mesh->normals[i].y != 0 || mesh->normals[i].z != 0)
			smoother.states[i] = VERTEX_GIVEN;
	}
	if (!mesh->normals)
		mesh->normals = alloc_zeroed(mesh->vertex_count, sizeof(*mesh->normals));
	if (!mesh->indices) {
		mesh->indices = alloc_array(mesh->primitive_count, 3 * sizeof(*mesh->indices));
		for (uint32_t corner = 0; corner < 3 * mesh->primitive_count; corner++)
			mesh->indices[corner] = corner;
	}

	measure_facets(&smoother);
	sum_normals(&smoother);
	if (creases && mark_sharp_vertices(&smoother))
		split_sharp_vertices(&smoother);
	free(smoother.states);
	free(smoother.facets);
	append_splits(&smoother);
	ARRAY_FINISH(&smoother.splits);
}

static void complete(struct mesh *mesh, bool creases)
{
	size_t missing = mesh->normals ? normalize_all(mesh->normals, mesh->vertex_count)
				       : mesh->vertex_count;

	if (mesh->kind == MESH_TRIANGLES && missing > 0) {
		compute_missing(mesh, creases);
	} else if (missing == mesh->vertex_count) {
		free(mesh->normals);
		mesh->normals = NULL;
	}
}

void mesh_complete_normals(struct mesh *mesh)
{
	complete(mesh, true);
}

void mesh_smooth_normals(struct mesh *mesh)
{
	complete(mesh, false);
}

static bool is_wound_backwards(const struct mesh *mesh, size_t first, size_t end)
{
	struct vec3 front = facet_cross(mesh, first, end);

	for (size_t corner = 3 * first; corner < 3 * end; corner++) {
		if (!(vec3_dot(front, vec3_widen(mesh->normals[mesh->indices[corner]])) < 0))
			return false;
	}
	return true;
}

static bool sample_is_wound_backwards(const struct mesh *mesh)
{
	/* Odd, because in a badly cut strip it is every other triangle that is wrong. */
	size_t step = mesh->primitive_count / WINDING_SAMPLES | 1;

	for (size_t triangle = 0; triangle < mesh->primitive_count; triangle += step) {
		if (is_wound_backwards(mesh, triangle, triangle + 1))
			return true;
	}
	return false;
}

void mesh_wind_by_normals(struct mesh *mesh)
{
	if (mesh->kind != MESH_TRIANGLES || !mesh->normals || !sample_is_wound_backwards(mesh))
		return;
	for (size_t first = 0, end; first < mesh->primitive_count; first = end) {
		end = facet_end(mesh, first);
		if (is_wound_backwards(mesh, first, end))
			facet_turn_over(mesh, first, end);
	}
}
