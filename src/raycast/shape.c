#include "raycast/shape.h"

static struct facet measure_facet(const struct shape *shape, size_t first, size_t end)
{
	struct vec3 normal = { 0 }, moment = { 0 }, centroid = { 0 };
	double total = 0;

	for (size_t triangle = first; triangle < end; triangle++) {
		struct vec3 a = shape_corner(shape, 3 * triangle);
		struct vec3 b = shape_corner(shape, 3 * triangle + 1);
		struct vec3 c = shape_corner(shape, 3 * triangle + 2);
		struct vec3 cross = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
		double area = vec3_length(cross);

		centroid = vec3_scale(vec3_add(vec3_add(a, b), c), 1.0 / 3);
		normal = vec3_add(normal, cross);
		moment = vec3_add(moment, vec3_scale(centroid, area));
		total += area;
	}
	return (struct facet){ total > 0 ? vec3_scale(moment, 1 / total) : centroid,
			       vec3_normalize(normal), first, end };
}

static void find_facets(struct shape *shape)
{
	const struct mesh *mesh = shape->mesh;

	shape->facet_indices = alloc_array(mesh->primitive_count, sizeof(uint32_t));
	for (size_t first = 0, end; first < mesh->primitive_count; first = end) {
		end = facet_end(mesh, first);
		for (size_t triangle = first; triangle < end; triangle++)
			shape->facet_indices[triangle] = (uint32_t)shape->facets.count;
		ARRAY_PUSH(&shape->facets, measure_facet(shape, first, end));
	}
}

void shape_prepare(struct shape *shape)
{
	shape->primitives = mesh_hierarchy(shape->mesh);
	if (shape->mesh->triangle_flags)
		find_facets(shape);
}

void shape_finish(struct shape *shape)
{
	free(shape->facet_indices);
	mesh_unref(shape->mesh);
	ARRAY_FINISH(&shape->facets);
}

struct facet shape_facet(const struct shape *shape, uint32_t triangle)
{
	if (shape->facet_indices)
		return shape->facets.items[shape->facet_indices[triangle]];
	return measure_facet(shape, triangle, (size_t)triangle + 1);
}
