#include "geom/simplify.h"

#include <meshoptimizer.h>

#include "base/alloc.h"
#include "base/library.h"
#include "base/macros.h"
#include "base/map.h"
#include "geom/facet.h"
#include "geom/segment.h"

/* Collapsing edges takes a microsecond and 100 bytes a triangle. Above this, cells are merged. */
#define MAX_TO_COLLAPSE 600000
/* Merging reports the error of its worst cell, which overstates what is seen. */
#define MERGING_ERROR_SHARE 0.3F
/* Bounds the search for the worst vertex, which is quadratic. */
#define MAX_CHORD_SEGMENTS 256
/* Levels of 255 by which straightening may change a line's colour. */
#define COLOR_ERROR 16
/* A cell must be this much smaller than a pixel, for its one point to leave no gap. */
#define CELLS_PER_ERROR 1.5
#define REMEMBERED_CELLS (1U << 20)

#define MESHOPT_FUNCTIONS(X) \
	X(meshopt_generateShadowIndexBufferMulti) X(meshopt_simplify) X(meshopt_simplifySloppy)
LIBRARY(meshopt, MESHOPT_FUNCTIONS, SONAME_MESHOPT, "libmeshoptimizer2d");

/* Indices in which vertices that are alike in every way have one number. */
static uint32_t *welded_indices(const struct mesh *mesh)
{
	size_t corners = 3 * (size_t)mesh->primitive_count, stream_count = 0;
	uint32_t *indices = alloc_array(corners, sizeof(*indices));
	struct meshopt_Stream streams[16];

	for (size_t i = 0; i < corners; i++)
		indices[i] = mesh_index(mesh, i);
#define X(array)                                                                    \
	if (mesh->array)                                                            \
		streams[stream_count++] =                                           \
			(struct meshopt_Stream){ mesh->array, sizeof(*mesh->array), \
						 sizeof(*mesh->array) };
	FOR_EACH_VERTEX_ARRAY(X)
#undef X
	meshopt.meshopt_generateShadowIndexBufferMulti(indices, indices, corners,
						       mesh->vertex_count, streams, stream_count);
	return indices;
}

static struct simplification measured(const struct mesh *mesh, uint32_t *indices, size_t corners,
				      float relative_error)
{
	return (struct simplification){ indices, (uint32_t)(corners / 3),
					relative_error * box_longest_side(&mesh->bounds) };
}

static struct simplification collapse_edges(const struct mesh *mesh)
{
	size_t corners = 3 * (size_t)mesh->primitive_count;
	uint32_t *indices = welded_indices(mesh);
	float error;

	/* A border may be shared with another mesh, as in a scan that is cut into tiles. */
	corners = meshopt.meshopt_simplify(indices, indices, corners, &mesh->positions->x,
					   mesh->vertex_count, sizeof(*mesh->positions),
					   corners / 6 * 3, 1, meshopt_SimplifyLockBorder, &error);
	return measured(mesh, indices, corners, error);
}

static struct simplification merge_cells(const struct mesh *mesh)
{
	size_t corners = 3 * (size_t)mesh->primitive_count;
	uint32_t *from = mesh->indices ? mesh->indices : welded_indices(mesh);
	uint32_t *indices = alloc_array(corners, sizeof(*indices));
	float error;

	corners = meshopt.meshopt_simplifySloppy(indices, from, corners, &mesh->positions->x,
						 mesh->vertex_count, sizeof(*mesh->positions),
						 corners / 12 * 3, 1, &error);
	if (from != mesh->indices)
		free(from);
	return measured(mesh, indices, corners, MERGING_ERROR_SHARE * error);
}

/* Merging cells is quick, and no seam stops it, but it would smear a texture across its seams. */
struct simplification simplify_triangles(const struct mesh *mesh)
{
	static atomic_flag has_complained = ATOMIC_FLAG_INIT;
	struct error error;

	if (!library_load(&meshopt_library, &error)) {
		if (!atomic_flag_test_and_set(&has_complained))
			error_report(&error);
		return (struct simplification){ 0 };
	}
	if (mesh->uvs[0])
		return collapse_edges(mesh);
	if (mesh->primitive_count <= MAX_TO_COLLAPSE) {
		struct simplification result = collapse_edges(mesh);

		if (result.primitive_count < SIMPLIFIED_SHARE * mesh->primitive_count ||
		    mesh->primitive_count < MAX_TO_COLLAPSE / 16)
			return result;
		free(result.indices);
	}
	return merge_cells(mesh);
}

struct straightening {
	const struct mesh *mesh;
	struct simplification result;
};

static double channel_error(int start, int end, int actual, double share)
{
	return fabs(start + (end - start) * share - actual) / COLOR_ERROR;
}

/* How far a vertex is from the chord between two others. 1 is the most that is allowed. */
static double straying(const struct straightening *job, uint32_t start, uint32_t end,
		       uint32_t vertex)
{
	const struct mesh *mesh = job->mesh;
	struct vec3 from = vec3_widen(mesh->positions[start]),
		    to = vec3_widen(mesh->positions[end]);
	struct vec3 point = vec3_widen(mesh->positions[vertex]);
	double share = segment_nearest_share(point, from, to);
	double worst = distance_to_segment(point, from, to) / job->result.error;

	if (!mesh->colors)
		return worst;

	struct rgba8 a = mesh->colors[start], b = mesh->colors[end], own = mesh->colors[vertex];

	worst = fmax(worst, channel_error(a.r, b.r, own.r, share));
	worst = fmax(worst, channel_error(a.g, b.g, own.g, share));
	return fmax(worst, channel_error(a.b, b.b, own.b, share));
}

/* Douglas and Peucker's method, on the connected segments from `first` up to `end`. */
static void straighten(struct straightening *job, size_t first, size_t end)
{
	uint32_t from = mesh_index(job->mesh, 2 * first), to = mesh_index(job->mesh, 2 * end - 1);
	size_t cut = 0;
	double worst = 1;

	for (size_t segment = first + 1; segment < end; segment++) {
		double error = straying(job, from, to, mesh_index(job->mesh, 2 * segment));

		if (error > worst) {
			worst = error;
			cut = segment;
		}
	}
	if (cut) {
		straighten(job, first, cut);
		straighten(job, cut, end);
		return;
	}
	job->result.indices[2 * (size_t)job->result.primitive_count] = from;
	job->result.indices[2 * (size_t)job->result.primitive_count++ + 1] = to;
}

struct simplification simplify_lines(const struct mesh *mesh, double error)
{
	struct straightening job = {
		mesh, { alloc_array(mesh->primitive_count, sizeof(uint32_t[2])), 0, error }
	};

	for (size_t first = 0, end = 1; first < mesh->primitive_count; first = end++) {
		while (end < mesh->primitive_count && end - first < MAX_CHORD_SEGMENTS &&
		       mesh_index(mesh, 2 * end) == mesh_index(mesh, 2 * end - 1))
			end++;
		straighten(&job, first, end);
	}
	return job.result;
}

struct simplification simplify_points(const struct mesh *mesh, double error)
{
	struct simplification result = { alloc_array(mesh->primitive_count, sizeof(uint32_t)), 0,
					 error };
	/* A cell that has been forgotten only keeps a second point. */
	uint64_t *filled = alloc_zeroed(REMEMBERED_CELLS, sizeof(*filled));

	for (size_t i = 0; i < mesh->primitive_count; i++) {
		struct vec3 at = vec3_scale(vec3_sub(corner_position(mesh, i), mesh->bounds.min),
					    CELLS_PER_ERROR / error);
		uint64_t cell = 1 + ((uint64_t)at.x << 42 | (uint64_t)at.y << 21 | (uint64_t)at.z);
		uint64_t *slot = &filled[hash_mix(0, cell) % REMEMBERED_CELLS];

		if (*slot != cell)
			result.indices[result.primitive_count++] = mesh_index(mesh, i);
		*slot = cell;
	}
	free(filled);
	return result;
}
