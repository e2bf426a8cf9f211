#include "render/geometry.h"

#include <string.h>

#include "base/alloc.h"
#include "geom/facet.h"

#define FACET_STEPS (RECIPE_FACETS | RECIPE_FLAT | RECIPE_SIDED)
#define STROKE_STEPS (RECIPE_OUTLINES | RECIPE_CORNERS | RECIPE_IN_TURN)
#define UNSHARING_STEPS (RECIPE_UNSHARED | RECIPE_TANGENTS | RECIPE_STEPPED)

size_t array_item_size(enum array_kind kind)
{
	if (kind == ARRAY_COLORS || kind == ARRAY_INDICES)
		return 4;
	if (kind == ARRAY_TANGENTS)
		return sizeof(struct tangent);
	return kind >= ARRAY_FIRST_UVS ? sizeof(struct uv) : sizeof(struct vec3f);
}

/* One of the arrays that only textures need. */
static void *mapping_array(const struct mesh *mesh, enum array_kind kind)
{
	return kind == ARRAY_TANGENTS ? (void *)mesh->tangents : mesh->uvs[kind - ARRAY_FIRST_UVS];
}

static size_t corner_count(const struct geometry *geometry)
{
	return (size_t)geometry->primitive_count * geometry->kind;
}

size_t geometry_array_size(const struct geometry *geometry, enum array_kind kind)
{
	return array_item_size(kind) *
	       (kind == ARRAY_INDICES ? corner_count(geometry) : geometry->vertex_count);
}

static void *own(struct geometry *geometry, enum array_kind kind, size_t count)
{
	geometry->owned |= 1U << kind;
	return geometry->arrays[kind] = alloc_array(count, array_item_size(kind));
}

void geometry_finish(struct geometry *geometry)
{
	for (unsigned kind = 0; kind < ARRAY_KIND_COUNT; kind++) {
		if (geometry->owned >> kind & 1)
			free(geometry->arrays[kind]);
	}
}

struct facet {
	size_t first, end; /* Its triangles. */
	struct vec3f center, facing, normal;
};

static struct facet facet_from(const struct mesh *mesh, size_t first)
{
	struct facet facet = { .first = first, .end = facet_end(mesh, first) };
	struct vec3 crosses = { 0 }, moment = { 0 }, centroid = { 0 };
	double area = 0;

	for (size_t i = first; i < facet.end; i++) {
		struct vec3 a = corner_position(mesh, 3 * i), b = corner_position(mesh, 3 * i + 1),
			    c = corner_position(mesh, 3 * i + 2), cross = triangle_cross(mesh, i);

		centroid = vec3_scale(vec3_add(a, vec3_add(b, c)), 1.0 / 3);
		crosses = vec3_add(crosses, cross);
		moment = vec3_add(moment, vec3_scale(centroid, vec3_length(cross)));
		area += vec3_length(cross);
	}
	facet.center = vec3_narrow(area > 0 ? vec3_scale(moment, 1 / area) : centroid);
	facet.facing = vec3_narrow(vec3_normalize(crosses));
	facet.normal = mesh->facet_normals ? mesh->facet_normals[first] : facet.facing;
	return facet;
}

static void add_facet_vertex(struct geometry *out, const struct mesh *mesh, uint32_t vertex,
			     const struct facet *facet, bool flat)
{
	struct vec3f *positions = out->arrays[ARRAY_POSITIONS],
		     *normals = out->arrays[ARRAY_NORMALS];
	struct vec3f *centers = out->arrays[ARRAY_CENTERS], *facings = out->arrays[ARRAY_FACINGS];
	struct rgba8 *colors = out->arrays[ARRAY_COLORS];
	uint32_t at = out->vertex_count++;

	positions[at] = mesh->positions[vertex];
	normals[at] = mesh->normals && !flat ? mesh->normals[vertex] : facet->normal;
	if (colors)
		colors[at] = mesh->colors && !flat ? mesh->colors[vertex]
						   : mesh->facet_colors[facet->first];
	if (centers)
		centers[at] = facet->center;
	if (facings)
		facings[at] = facet->facing;
	for (unsigned kind = ARRAY_TANGENTS; mesh->finish && kind < ARRAY_INDICES; kind++) {
		size_t size = array_item_size(kind);

		if (out->arrays[kind])
			memcpy((char *)out->arrays[kind] + at * size,
			       (char *)mapping_array(mesh, kind) + vertex * size, size);
	}
}

static struct geometry split_facets(const struct mesh *mesh, unsigned recipe)
{
	struct geometry out = { MESH_TRIANGLES, .primitive_count = mesh->primitive_count };
	size_t corners = corner_count(&out);
	uint32_t *indices = own(&out, ARRAY_INDICES, corners);
	/* One more than the index of each vertex's latest copy. */
	uint32_t *copies = alloc_zeroed(mesh->vertex_count, sizeof(*copies));
	bool flat = recipe & RECIPE_FLAT;

	own(&out, ARRAY_POSITIONS, corners);
	own(&out, ARRAY_NORMALS, corners);
	if (mesh->facet_colors || (mesh->colors && !flat))
		own(&out, ARRAY_COLORS, corners);
	if (recipe & (RECIPE_FLAT | RECIPE_SIDED))
		own(&out, ARRAY_CENTERS, corners);
	if (recipe & RECIPE_SIDED)
		own(&out, ARRAY_FACINGS, corners);
	for (unsigned kind = ARRAY_TANGENTS; mesh->finish && kind < ARRAY_INDICES; kind++) {
		if (mapping_array(mesh, kind))
			own(&out, kind, corners);
	}

	for (struct facet facet = { 0 }; facet.end < mesh->primitive_count;) {
		uint32_t earlier_copies = out.vertex_count;

		facet = facet_from(mesh, facet.end);
		for (size_t corner = 3 * facet.first; corner < 3 * facet.end; corner++) {
			uint32_t vertex = mesh_index(mesh, corner);

			if (copies[vertex] <= earlier_copies) {
				add_facet_vertex(&out, mesh, vertex, &facet, flat);
				copies[vertex] = out.vertex_count;
			}
			indices[corner] = copies[vertex] - 1;
		}
	}
	free(copies);
	return out;
}

/* The edge from `corner` to the next, lower vertex first. False if it only cuts its facet. */
static bool outline_edge(const struct mesh *mesh, const struct geometry *triangles, size_t corner,
			 uint32_t ends[2])
{
	uint32_t a = geometry_index(triangles, corner);
	uint32_t b = geometry_index(triangles, corner % 3 == 2 ? corner - 2 : corner + 1);

	ends[0] = MIN(a, b);
	ends[1] = MAX(a, b);
	return !(mesh_triangle_flags(mesh, corner / 3) & (unsigned)TRIANGLE_HIDES_EDGE_0
								 << corner % 3);
}

/* Sorts the edges' higher ends by their lower ones. Vertex V's stop at stops[V]. */
static uint32_t *sort_edges(const struct mesh *mesh, const struct geometry *triangles,
			    uint32_t *stops)
{
	uint32_t ends[2], total = 0;

	for (size_t corner = 0; corner < corner_count(triangles); corner++) {
		if (outline_edge(mesh, triangles, corner, ends))
			stops[ends[0]]++;
	}
	for (size_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
		total += stops[vertex];
		stops[vertex] = total - stops[vertex];
	}

	uint32_t *higher = alloc_zeroed(total, sizeof(*higher));

	for (size_t corner = 0; corner < corner_count(triangles); corner++) {
		if (outline_edge(mesh, triangles, corner, ends))
			higher[stops[ends[0]]++] = ends[1];
	}
	return higher;
}

static bool comes_after(struct vec3f a, struct vec3f b)
{
	if (a.x != b.x)
		return a.x > b.x;
	return a.y != b.y ? a.y > b.y : a.z > b.z;
}

/* The same vertices, with no primitives yet and room for so many. */
static struct geometry strokes_on(const struct geometry *triangles, enum mesh_kind kind,
				  size_t room)
{
	struct geometry out = *triangles;

	out.kind = kind;
	out.owned = out.primitive_count = 0;
	own(&out, ARRAY_INDICES, room * kind);
	return out;
}

/* Copies of an edge run the same way, so that their dashes agree. */
static void add_edge(struct geometry *lines, uint32_t a, uint32_t b)
{
	const struct vec3f *positions = lines->arrays[ARRAY_POSITIONS];
	uint32_t *indices = lines->arrays[ARRAY_INDICES];
	size_t at = 2 * (size_t)lines->primitive_count++;
	bool reverse = comes_after(positions[a], positions[b]);

	indices[at] = reverse ? b : a;
	indices[at + 1] = reverse ? a : b;
}

static struct geometry trace_outlines(const struct mesh *mesh, const struct geometry *triangles)
{
	uint32_t *stops = alloc_zeroed(triangles->vertex_count, sizeof(*stops));
	uint32_t *higher = sort_edges(mesh, triangles, stops);
	/* One more than the vertex that each was last joined to, to draw a shared edge once. */
	uint32_t *joined = alloc_zeroed(triangles->vertex_count, sizeof(*joined));
	struct geometry out = strokes_on(triangles, MESH_LINES, stops[triangles->vertex_count - 1]);

	for (uint32_t a = 0, edge = 0; a < triangles->vertex_count; a++) {
		for (; edge < stops[a]; edge++) {
			if (joined[higher[edge]] != a + 1)
				add_edge(&out, a, higher[edge]);
			joined[higher[edge]] = a + 1;
		}
	}
	free(stops);
	free(higher);
	free(joined);
	return out;
}

static struct geometry trace_in_turn(const struct mesh *mesh, const struct geometry *triangles)
{
	struct geometry out = strokes_on(triangles, MESH_LINES, corner_count(triangles));
	uint32_t ends[2];

	for (size_t corner = 0; corner < corner_count(triangles); corner++) {
		if (outline_edge(mesh, triangles, corner, ends))
			add_edge(&out, ends[0], ends[1]);
	}
	return out;
}

static struct geometry corners_in_turn(const struct geometry *triangles)
{
	struct geometry out = *triangles;

	out.kind = MESH_POINTS;
	out.owned = 0;
	out.primitive_count = (uint32_t)corner_count(triangles);
	return out;
}

static struct geometry list_corners(const struct geometry *triangles)
{
	bool *listed = alloc_zeroed(triangles->vertex_count, sizeof(*listed));
	struct geometry out = strokes_on(triangles, MESH_POINTS, triangles->vertex_count);
	uint32_t *indices = out.arrays[ARRAY_INDICES];

	for (size_t corner = 0; corner < corner_count(triangles); corner++) {
		uint32_t vertex = geometry_index(triangles, corner);

		if (!listed[vertex])
			indices[out.primitive_count++] = vertex;
		listed[vertex] = true;
	}
	free(listed);
	return out;
}

static void add_tangents(struct geometry *lines)
{
	const struct vec3f *ends = lines->arrays[ARRAY_POSITIONS];
	struct vec3f *tangents = own(lines, ARRAY_NORMALS, lines->vertex_count);

	for (size_t i = 0; i < lines->vertex_count; i += 2)
		tangents[i] = tangents[i + 1] = vec3_narrow(
			vec3_normalize(vec3_sub(vec3_widen(ends[i + 1]), vec3_widen(ends[i]))));
}

static void step_colors(struct geometry *lines, const struct geometry *source)
{
	const struct rgba8 *from = source->arrays[ARRAY_COLORS];
	struct rgba8 *colors = lines->owned >> ARRAY_COLORS & 1
				       ? lines->arrays[ARRAY_COLORS]
				       : own(lines, ARRAY_COLORS, lines->vertex_count);

	for (size_t i = 0; i < lines->vertex_count; i += 2)
		colors[i] = colors[i + 1] = from[geometry_index(source, i)];
}

static struct geometry unshare(const struct geometry *source, unsigned recipe)
{
	struct geometry out = *source;

	out.owned = 0;
	out.vertex_count = (uint32_t)corner_count(source);
	out.arrays[ARRAY_INDICES] = NULL;
	/* Strokes have no textures. */
	for (unsigned kind = ARRAY_TANGENTS; kind < ARRAY_INDICES; kind++)
		out.arrays[kind] = NULL;
	for (unsigned kind = 0; kind < ARRAY_TANGENTS; kind++) {
		const char *from = source->arrays[kind];
		size_t size = array_item_size(kind);

		if (!from || !source->arrays[ARRAY_INDICES])
			continue;

		char *to = own(&out, kind, out.vertex_count);

		for (size_t i = 0; i < out.vertex_count; i++)
			memcpy(to + i * size, from + geometry_index(source, i) * size, size);
	}
	if (recipe & RECIPE_TANGENTS)
		add_tangents(&out);
	if (recipe & RECIPE_STEPPED)
		step_colors(&out, source);
	return out;
}

unsigned recipe_before(unsigned recipe)
{
	if (recipe & UNSHARING_STEPS)
		return recipe & (FACET_STEPS | STROKE_STEPS);
	return recipe & STROKE_STEPS ? recipe & FACET_STEPS : 0;
}

struct geometry geometry_make(const struct mesh *mesh, unsigned recipe,
			      const struct geometry *source)
{
	if (recipe & UNSHARING_STEPS)
		return unshare(source, recipe);
	if (recipe & RECIPE_OUTLINES)
		return recipe & RECIPE_IN_TURN ? trace_in_turn(mesh, source)
					       : trace_outlines(mesh, source);
	if (recipe & RECIPE_CORNERS)
		return recipe & RECIPE_IN_TURN ? corners_in_turn(source) : list_corners(source);
	if (recipe & FACET_STEPS)
		return split_facets(mesh, recipe);

	struct geometry whole = {
		.kind = mesh->kind,
		.vertex_count = mesh->vertex_count,
		.primitive_count = mesh->primitive_count,
		.arrays = { [ARRAY_POSITIONS] = mesh->positions,
			    [ARRAY_NORMALS] = mesh->normals,
			    [ARRAY_COLORS] = mesh->colors,
			    [ARRAY_INDICES] = mesh->indices },
	};

	for (unsigned kind = ARRAY_TANGENTS; kind < ARRAY_INDICES; kind++)
		whole.arrays[kind] = mapping_array(mesh, kind);
	return whole;
}
