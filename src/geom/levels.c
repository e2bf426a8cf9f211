#include "geom/levels.h"

#include "geom/facet.h"
#include "geom/selection.h"
#include "geom/simplify.h"

/* The errors that levels span, as the mesh's longest side halved so often. */
#define FINEST_HALVINGS 14
#define COARSEST_HALVINGS 3

/* Each triangle takes the colour of one that had its first vertex. */
static struct rgba8 *inherit_facet_colors(const struct mesh *source,
					  const struct simplification *step)
{
	struct rgba8 *at_vertices = alloc_zeroed(source->vertex_count, sizeof(*at_vertices));
	struct rgba8 *colors = alloc_array(step->primitive_count, sizeof(*colors));

	for (size_t corner = 0; corner < 3 * (size_t)source->primitive_count; corner++)
		at_vertices[mesh_index(source, corner)] = source->facet_colors[corner / 3];
	for (size_t i = 0; i < step->primitive_count; i++)
		colors[i] = at_vertices[step->indices[3 * i]];
	free(at_vertices);
	return colors;
}

/* Positive if the triangle's front is where its vertices' normals point. */
static double agreement(const struct mesh *mesh, size_t triangle)
{
	struct vec3 sum = { 0 };

	for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
		sum = vec3_add(sum, vec3_widen(mesh->normals[mesh_index(mesh, corner)]));
	return vec3_dot(sum, triangle_cross(mesh, triangle));
}

/* Simplifying folds a few triangles over. Lit from behind, they would look like holes. */
static void unfold(struct mesh *mesh)
{
	double usual = 0;

	for (size_t i = 0; i < mesh->primitive_count; i++)
		usual += agreement(mesh, i);
	for (size_t i = 0; i < mesh->primitive_count; i++) {
		if (usual * agreement(mesh, i) < 0)
			facet_turn_over(mesh, i, i + 1);
	}
}

/* Takes the step's indices. Some GPUs shade every vertex in a draw's range, so the rest go. */
static struct mesh *make_level(const struct mesh *source, const struct simplification *step)
{
	struct mesh *mesh = mesh_create(source->kind);
	size_t corners = (size_t)step->primitive_count * source->kind;
	struct selection used = { 0 };

	if (source->facet_colors)
		mesh->facet_colors = inherit_facet_colors(source, step);
	mesh->primitive_count = step->primitive_count;
	mesh->indices = alloc_resize(step->indices, corners, sizeof(*mesh->indices));
	selection_renumber(&used, source->vertex_count, mesh->indices, NULL, corners);
	mesh->vertex_count = (uint32_t)used.vertices.count;
#define X(array)                                                                       \
	if (source->array) {                                                           \
		mesh->array = alloc_array(mesh->vertex_count, sizeof(*mesh->array));   \
		for (size_t i = 0; i < mesh->vertex_count; i++)                        \
			mesh->array[i] = source->array[used.vertices.items[i].source]; \
	}
	FOR_EACH_VERTEX_ARRAY(X)
#undef X
	selection_finish(&used);
	if (mesh->kind == MESH_TRIANGLES && mesh->normals)
		unfold(mesh);
	mesh->faceted = source->faceted;
	mesh->finish = finish_ref(source->finish);
	mesh_seal(mesh);
	return mesh;
}

/* The diameter of the circle that fits in a triangle, averaged over the surface. */
static double typical_gap(const struct mesh *mesh)
{
	double sum = 0, total_area = 0;

	for (size_t i = 0; mesh->kind == MESH_TRIANGLES && i < mesh->primitive_count; i++) {
		double area = vec3_length(triangle_cross(mesh, i)) / 2, perimeter = 0;

		for (size_t k = 0; k < 3; k++)
			perimeter +=
				vec3_length(vec3_sub(corner_position(mesh, 3 * i + k),
						     corner_position(mesh, 3 * i + (k + 1) % 3)));
		sum += area > 0 ? area * 4 * area / perimeter : 0;
		total_area += area;
	}
	return total_area > 0 ? sum / total_area : 0;
}

/* Adds a level after `last`, if the step is worth one. */
static bool add_level(struct levels *levels, struct level *last, struct simplification step,
		      double error)
{
	if (step.primitive_count == 0 ||
	    step.primitive_count > SIMPLIFIED_SHARE * last->mesh->primitive_count) {
		free(step.indices);
		return false;
	}

	struct mesh *mesh = make_level(last->mesh, &step);

	*last = (struct level){ mesh, error, typical_gap(mesh) };
	ARRAY_PUSH(&levels->all, *last);
	return true;
}

static void add_surfaces(struct levels *levels, struct mesh *mesh, const atomic_bool *abandoned)
{
	struct level last = { .mesh = mesh };

	while (!*abandoned && last.mesh->primitive_count >= LEVELS_MIN_PRIMITIVES &&
	       last.error < ldexp(box_longest_side(&mesh->bounds), -COARSEST_HALVINGS)) {
		struct simplification step = simplify_triangles(last.mesh);

		if (!add_level(levels, &last, step, hypot(last.error, step.error)))
			return;
	}
}

static void add_strokes(struct levels *levels, struct mesh *mesh, const atomic_bool *abandoned)
{
	struct level last = { .mesh = mesh };
	double size = box_longest_side(&mesh->bounds);

	for (int halvings = FINEST_HALVINGS; halvings > COARSEST_HALVINGS; halvings--) {
		double error = ldexp(size, -halvings);

		if (*abandoned || !(error > 0) ||
		    last.mesh->primitive_count < LEVELS_MIN_PRIMITIVES)
			return;
		add_level(levels, &last,
			  mesh->kind == MESH_LINES ? simplify_lines(last.mesh, error)
						   : simplify_points(last.mesh, error),
			  error);
	}
}

void mesh_build_levels(struct mesh *mesh, const atomic_bool *abandoned)
{
	if (mesh->levels)
		return;

	struct levels *built = alloc_zeroed(1, sizeof(*built)), *none = NULL;

	if (mesh->kind == MESH_TRIANGLES)
		add_surfaces(built, mesh, abandoned);
	else
		add_strokes(built, mesh, abandoned);
	/* Another workstation's thread may have been quicker. */
	if (*abandoned || !atomic_compare_exchange_strong(&mesh->levels, &none, built))
		levels_destroy(built);
}

struct mesh *mesh_level(struct mesh *mesh, double error, double gap)
{
	const struct levels *levels = mesh->levels;

	if (!levels)
		return mesh;
	ARRAY_FOR_EACH (level, &levels->all) {
		if (!(level->error <= error && level->gap <= gap))
			break;
		mesh = level->mesh;
	}
	return mesh;
}

void levels_destroy(struct levels *levels)
{
	if (!levels)
		return;
	ARRAY_FOR_EACH (level, &levels->all)
		mesh_unref(level->mesh);
	ARRAY_FINISH(&levels->all);
	free(levels);
}
