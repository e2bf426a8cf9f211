#include "check/props.h"

#include "base/alloc.h"

#define BITMAP_SIDE 64

struct point {
	struct vec3 position, normal;
};

/* u runs right and v down as seen from the front, each from 0 to 1. */
typedef struct point surface(double u, double v);

static struct point on_ball(double u, double v)
{
	double turn = 2 * M_PI * (u - 0.5), drop = M_PI * (0.002 + 0.996 * v);
	struct vec3 normal = { sin(drop) * sin(turn), cos(drop), sin(drop) * cos(turn) };

	return (struct point){ normal, normal };
}

static struct point on_ring(double u, double v)
{
	double turn = 2 * M_PI * u, roll = 2 * M_PI * v;
	struct vec3 out = { sin(turn), 0, cos(turn) };
	struct vec3 normal = { out.x * cos(roll), -sin(roll), out.z * cos(roll) };

	return (struct point){ vec3_add(vec3_scale(out, 0.72), vec3_scale(normal, 0.33)), normal };
}

static struct point on_sheet(double u, double v)
{
	return (struct point){ { 2 * u - 1, 1 - 2 * v, 0 }, { 0, 0, 1 } };
}

static void index_grid(struct mesh *mesh, uint32_t across, uint32_t down)
{
	mesh->primitive_count = 2 * across * down;
	mesh->indices = alloc_array(mesh->primitive_count, 3 * sizeof(*mesh->indices));
	mesh->triangle_flags = alloc_array(mesh->primitive_count, 1);
	for (size_t cell = 0; cell < (size_t)across * down; cell++) {
		uint32_t upper = (uint32_t)(cell + cell / across), lower = upper + across + 1;
		const uint32_t corners[] = { upper, lower, lower + 1, upper, lower + 1, upper + 1 };

		for (size_t i = 0; i < 6; i++)
			mesh->indices[6 * cell + i] = corners[i];
		mesh->triangle_flags[2 * cell] = TRIANGLE_HIDES_EDGE_2;
		mesh->triangle_flags[2 * cell + 1] =
			TRIANGLE_HIDES_EDGE_0 | TRIANGLE_CONTINUES_FACET;
	}
}

static struct mesh *grid(surface *shape, uint32_t across, uint32_t down)
{
	struct mesh *mesh = mesh_create(MESH_TRIANGLES);

	mesh->vertex_count = (across + 1) * (down + 1);
	mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
	mesh->normals = alloc_array(mesh->vertex_count, sizeof(*mesh->normals));
	mesh->uvs[0] = alloc_array(mesh->vertex_count, sizeof(struct uv));
	for (uint32_t i = 0; i < mesh->vertex_count; i++) {
		uint32_t column = i % (across + 1), row = i / (across + 1);
		struct uv uv = { (float)column / (float)across, (float)row / (float)down };
		struct point point = shape(uv.u, uv.v);

		mesh->positions[i] = vec3_narrow(point.position);
		mesh->normals[i] = vec3_narrow(point.normal);
		mesh->uvs[0][i] = uv;
	}
	index_grid(mesh, across, down);
	return mesh;
}

struct mesh *prop_ball(uint32_t segments)
{
	return grid(on_ball, segments, segments / 2);
}

struct mesh *prop_ring(uint32_t segments)
{
	return grid(on_ring, segments, segments / 2);
}

struct mesh *prop_sheet(uint32_t segments)
{
	return grid(on_sheet, segments, segments);
}

struct mesh *prop_coil(enum mesh_kind kind, uint32_t vertices, bool has_normals)
{
	struct mesh *mesh = mesh_create(kind);

	mesh->vertex_count = vertices;
	mesh->primitive_count = vertices - (kind == MESH_LINES);
	mesh->positions = alloc_array(vertices, sizeof(*mesh->positions));
	if (has_normals)
		mesh->normals = alloc_array(vertices, sizeof(*mesh->normals));
	if (kind == MESH_LINES)
		mesh->indices = alloc_array(mesh->primitive_count, 2 * sizeof(*mesh->indices));
	for (uint32_t i = 0; i < vertices; i++) {
		double t = (double)i / (vertices - 1), turn = 5 * M_PI * t,
		       radius = 0.25 + 0.75 * t;
		struct vec3 at = { radius * cos(turn), radius * sin(turn), 0.5 - t };

		mesh->positions[i] = vec3_narrow(at);
		if (has_normals)
			mesh->normals[i] =
				vec3_narrow(vec3_normalize((struct vec3){ at.x, at.y, 1 }));
	}
	for (uint32_t i = 0; kind == MESH_LINES && i < 2 * mesh->primitive_count; i++)
		mesh->indices[i] = (i + 1) / 2;
	return mesh;
}

static struct rgba8 color_of(struct vec3f at)
{
	return (struct rgba8){ level_to_byte(0.55F + 0.45F * at.x),
			       level_to_byte(0.55F + 0.45F * at.y),
			       level_to_byte(0.55F - 0.45F * at.x),
			       level_to_byte(0.6F + 0.4F * at.y) };
}

struct mesh *prop_color_vertices(struct mesh *mesh)
{
	mesh->colors = alloc_array(mesh->vertex_count, sizeof(*mesh->colors));
	for (uint32_t i = 0; i < mesh->vertex_count; i++)
		mesh->colors[i] = color_of(mesh->positions[i]);
	return mesh;
}

struct mesh *prop_color_facets(struct mesh *mesh)
{
	mesh->facet_colors = alloc_array(mesh->primitive_count, sizeof(*mesh->facet_colors));
	for (size_t i = 0; i < mesh->primitive_count; i++)
		mesh->facet_colors[i] = color_of(mesh->positions[mesh->indices[3 * i]]);
	return mesh;
}

/* On every surface here, u grows square to the normal and to Y. */
struct mesh *prop_add_tangents(struct mesh *mesh)
{
	mesh->tangents = alloc_array(mesh->vertex_count, sizeof(*mesh->tangents));
	for (uint32_t i = 0; i < mesh->vertex_count; i++) {
		struct vec3 along = { mesh->normals[i].z, 0, -mesh->normals[i].x };

		mesh->tangents[i] = (struct tangent){ vec3_narrow(vec3_normalize(along)), 1 };
	}
	return mesh;
}

static struct bitmap *paint(struct rgba8 (*texel)(int x, int y))
{
	struct bitmap *bitmap = bitmap_create();
	struct rgba8 *pixels = alloc_array(BITMAP_SIDE, BITMAP_SIDE * sizeof(*pixels));

	for (int i = 0; i < BITMAP_SIDE * BITMAP_SIDE; i++)
		pixels[i] = texel(i % BITMAP_SIDE, i / BITMAP_SIDE);
	bitmap->image = (struct image){ BITMAP_SIDE, BITMAP_SIDE, pixels };
	return bitmap;
}

static struct rgba8 quilt_texel(int x, int y)
{
	static const struct rgba8 colors[] = {
		{ 230, 70, 40, 0 }, { 60, 190, 90, 0 }, { 70, 110, 240, 0 }, { 240, 220, 130, 0 }
	};
	struct rgba8 color = colors[(x / 16 + y / 32 * 3 + y / 16) % 4];

	color.a = (uint8_t)(255 - 3 * x);
	return color;
}

static struct rgba8 gauze_texel(int x, int y)
{
	uint8_t level = (x + y) % 2 ? 255 : 0;

	return (struct rgba8){ level, level, level, 255 };
}

static struct rgba8 hill_texel(int x, int y)
{
	double across = 0.5 * sin(4 * M_PI * x / BITMAP_SIDE);
	double up = 0.4 * sin(6 * M_PI * y / BITMAP_SIDE);
	struct vec3f normal = vec3_narrow(vec3_normalize((struct vec3){ across, up, 1 }));

	return (struct rgba8){ level_to_byte((normal.x + 1) / 2), level_to_byte((normal.y + 1) / 2),
			       level_to_byte((normal.z + 1) / 2), 255 };
}

struct bitmap *prop_quilt(void)
{
	return paint(quilt_texel);
}

struct bitmap *prop_gauze(void)
{
	return paint(gauze_texel);
}

struct bitmap *prop_hills(void)
{
	return paint(hill_texel);
}
