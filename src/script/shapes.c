#include "script/shapes.h"

#include "base/map.h"
#include "import/primitives.h"

struct shape {
	ARRAY(struct vec3f) positions, normals;
	struct primitives triangles;
};

#define NEW_SHAPE                                \
	{                                        \
		.triangles.kind = MESH_TRIANGLES \
	}

static uint32_t add_vertex(struct shape *shape, struct vec3 position, struct vec3 normal)
{
	ARRAY_PUSH(&shape->positions, vec3_narrow(position));
	ARRAY_PUSH(&shape->normals, vec3_narrow(vec3_normalize(normal)));
	return (uint32_t)shape->positions.count - 1;
}

static struct mesh *take_mesh(struct shape *shape)
{
	struct mesh *mesh = primitives_take(&shape->triangles);

	mesh->vertex_count = (uint32_t)shape->positions.count;
	mesh->positions = ARRAY_TAKE(&shape->positions);
	mesh->normals = ARRAY_TAKE(&shape->normals);
	return mesh;
}

/* The vertex above the middle of an edge, made once for the two faces that share it. */
static uint32_t split_edge(struct shape *shape, struct map *middles, uint32_t a, uint32_t b)
{
	uint64_t key = (uint64_t)MIN(a, b) << 32 | MAX(a, b);
	size_t middle = map_get_index(middles, key);

	if (middle != SIZE_MAX) {
		map_remove(middles, key);
		return (uint32_t)middle;
	}

	struct vec3 out = vec3_normalize(
		vec3_add(vec3_widen(shape->normals.items[a]), vec3_widen(shape->normals.items[b])));

	middle = add_vertex(shape, out, out);
	map_put_index(middles, key, middle);
	return (uint32_t)middle;
}

static void subdivide(struct shape *shape)
{
	struct primitives coarse = shape->triangles;
	struct map middles = { 0 };

	shape->triangles = (struct primitives){ .kind = MESH_TRIANGLES };
	for (size_t i = 0; i < coarse.corners.count; i += 3) {
		const uint32_t *corner = &coarse.corners.items[i];
		uint32_t middle[3];

		for (size_t j = 0; j < 3; j++)
			middle[j] = split_edge(shape, &middles, corner[j], corner[(j + 1) % 3]);
		for (size_t j = 0; j < 3; j++)
			primitives_add(&shape->triangles,
				       (uint32_t[]){ corner[j], middle[j], middle[(j + 2) % 3] },
				       3);
		primitives_add(&shape->triangles, middle, 3);
	}
	map_finish(&middles, NULL);
	primitives_finish(&coarse);
}

struct mesh *shape_sphere(double radius, int resolution)
{
	static const struct vec3 tips[] = { { 1, 0, 0 }, { 0, 0, -1 }, { -1, 0, 0 },
					    { 0, 0, 1 }, { 0, 1, 0 },  { 0, -1, 0 } };
	struct shape shape = NEW_SHAPE;

	for (size_t i = 0; i < ARRAY_LENGTH(tips); i++)
		add_vertex(&shape, tips[i], tips[i]);
	for (uint32_t i = 0; i < 4; i++) {
		primitives_add(&shape.triangles, (uint32_t[]){ i, (i + 1) % 4, 4 }, 3);
		primitives_add(&shape.triangles, (uint32_t[]){ (i + 1) % 4, i, 5 }, 3);
	}
	for (int level = 1; level < resolution; level++)
		subdivide(&shape);
	ARRAY_FOR_EACH (position, &shape.positions)
		*position = vec3_narrow(vec3_scale(vec3_widen(*position), radius));
	return take_mesh(&shape);
}

/* Anticlockwise, seen from +y. */
static struct vec3 around(double turns, double radius, double y)
{
	return (struct vec3){ radius * cos(2 * M_PI * turns), y, -radius * sin(2 * M_PI * turns) };
}

static void add_cap(struct shape *shape, double radius, double y, double up, uint32_t sides)
{
	uint32_t *corners = alloc_array(sides, sizeof(*corners));

	for (uint32_t i = 0; i < sides; i++)
		corners[up > 0 ? i : sides - 1 - i] = add_vertex(
			shape, around((double)i / sides, radius, y), (struct vec3){ 0, up, 0 });
	primitives_add(&shape->triangles, corners, sides);
	free(corners);
}

struct mesh *shape_drum(double radius, double top_radius, double height, uint32_t sides,
			bool capped)
{
	struct shape shape = NEW_SHAPE;
	bool pointed = top_radius == 0;

	for (uint32_t i = 0; i < sides; i++) {
		double low = (double)i / sides, high = low + (pointed ? 0.5 / sides : 0);
		uint32_t next = (i + 1) % sides;
		const uint32_t side[] = { 2 * i + 1, 2 * i, 2 * next, 2 * next + 1 };

		add_vertex(&shape, around(low, radius, -height / 2),
			   around(low, height, radius - top_radius));
		add_vertex(&shape, around(high, top_radius, height / 2),
			   around(high, height, radius - top_radius));
		primitives_add(&shape.triangles, side, pointed ? 3 : 4);
	}
	if (capped)
		add_cap(&shape, radius, -height / 2, -1, sides);
	if (capped && !pointed)
		add_cap(&shape, top_radius, height / 2, 1, sides);
	return take_mesh(&shape);
}

struct mesh *shape_hexahedron(const struct vec3 corners[8])
{
	static const int faces[6][4] = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 },
					 { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } };
	struct shape shape = NEW_SHAPE;

	for (size_t i = 0; i < ARRAY_LENGTH(faces); i++) {
		const int *face = faces[i];
		struct vec3 normal = vec3_cross(vec3_sub(corners[face[2]], corners[face[0]]),
						vec3_sub(corners[face[3]], corners[face[1]]));
		uint32_t quad[4];

		for (size_t j = 0; j < 4; j++)
			quad[j] = add_vertex(&shape, corners[face[j]], normal);
		primitives_add(&shape.triangles, quad, 4);
	}
	return take_mesh(&shape);
}

struct mesh *shape_plane(double width, double height, uint32_t cells)
{
	struct shape shape = NEW_SHAPE;

	for (uint32_t row = 0; row <= cells; row++) {
		for (uint32_t column = 0; column <= cells; column++) {
			struct vec3 at = { width * ((double)column / cells - 0.5),
					   height * ((double)row / cells - 0.5), 0 };
			uint32_t last = add_vertex(&shape, at, (struct vec3){ 0, 0, 1 });

			if (row > 0 && column > 0)
				primitives_add(&shape.triangles,
					       (uint32_t[]){ last - cells - 2, last - cells - 1,
							     last, last - 1 },
					       4);
		}
	}
	return take_mesh(&shape);
}
