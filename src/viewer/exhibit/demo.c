#include "viewer/exhibit/demo.h"

#include "base/alloc.h"

#define AXIAL_TILT 23.4
#define FIELD_STEPS 48

/* A point of an outline that is turned about Y. Outlines run upward on their outer side. */
struct knot {
	double radius, y;
};

struct builder {
	struct store *store;
	bool ignore_colors;
};

static const struct vec3 x_axis = { 1, 0, 0 }, y_axis = { 0, 1, 0 }, z_axis = { 0, 0, 1 };

static const struct rgba brass = { 1, 0.8F, 0.4F, 1 }, copper = { 0.9F, 0.47F, 0.28F, 1 },
			 ivory = { 0.96F, 0.93F, 0.85F, 1 }, enamel = { 0.1F, 0.5F, 0.78F, 1 },
			 slate = { 0.36F, 0.43F, 0.56F, 1 }, aurora = { 0.55F, 0.95F, 0.95F, 1 };

static struct vec3f turned(struct knot knot, double angle)
{
	return vec3_narrow(
		(struct vec3){ knot.radius * sin(angle), knot.y, knot.radius * cos(angle) });
}

static struct knot outward(struct knot from, struct knot to)
{
	double length = hypot(to.radius - from.radius, to.y - from.y);

	return (struct knot){ (to.y - from.y) / length, (from.radius - to.radius) / length };
}

/* The normal at one end of a stretch of outline: shared with the next if the bend is gentle. */
static struct knot blend(struct knot own, struct knot next)
{
	struct knot sum = { own.radius + next.radius, own.y + next.y };
	double length = hypot(sum.radius, sum.y);

	return length > 2 * cos(radians(15)) ? (struct knot){ sum.radius / length, sum.y / length }
					     : own;
}

static void add_rim(struct mesh *mesh, struct knot at, struct knot normal, uint32_t sides)
{
	for (uint32_t side = 0; side < sides; side++) {
		double angle = 2 * M_PI * side / sides;

		mesh->positions[mesh->vertex_count] = turned(at, angle);
		mesh->normals[mesh->vertex_count++] = turned(normal, angle);
	}
}

static void add_triangle(struct mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint8_t flags)
{
	uint32_t *corners = mesh->indices + 3 * (size_t)mesh->primitive_count;

	corners[0] = a;
	corners[1] = b;
	corners[2] = c;
	mesh->triangle_flags[mesh->primitive_count++] = flags;
}

/* Joins the last two rims with quadrilaterals. */
static void join_rims(struct mesh *mesh, uint32_t sides)
{
	uint32_t low = mesh->vertex_count - 2 * sides;
	uint32_t high = low + sides;

	for (uint32_t side = 0; side < sides; side++) {
		uint32_t next = (side + 1) % sides;

		add_triangle(mesh, low + side, low + next, high + next, TRIANGLE_HIDES_EDGE_2);
		add_triangle(mesh, low + side, high + next, high + side,
			     TRIANGLE_HIDES_EDGE_0 | TRIANGLE_CONTINUES_FACET);
	}
}

static struct mesh *lathe(const struct knot *outline, size_t count, uint32_t sides)
{
	struct mesh *mesh = mesh_create(MESH_TRIANGLES);
	size_t size = 2 * (count - 1) * sides;

	mesh->positions = alloc_array(size, sizeof(*mesh->positions));
	mesh->normals = alloc_array(size, sizeof(*mesh->normals));
	mesh->indices = alloc_array(3 * size, sizeof(*mesh->indices));
	mesh->triangle_flags = alloc_array(size, 1);
	for (size_t i = 0; i + 1 < count; i++) {
		struct knot own = outward(outline[i], outline[i + 1]);
		struct knot before = i > 0 ? outward(outline[i - 1], outline[i]) : own;
		struct knot after = i + 2 < count ? outward(outline[i + 1], outline[i + 2]) : own;

		add_rim(mesh, outline[i], blend(own, before), sides);
		add_rim(mesh, outline[i + 1], blend(own, after), sides);
		join_rims(mesh, sides);
	}
	return mesh;
}

static struct mesh *ball(double radius, uint32_t rows)
{
	struct knot *outline = alloc_array(rows + 1, sizeof(*outline));

	for (uint32_t i = 0; i <= rows; i++)
		outline[i] = (struct knot){ radius * sin(M_PI * i / rows),
					    -radius * cos(M_PI * i / rows) };

	struct mesh *mesh = lathe(outline, rows + 1, 2 * rows);

	free(outline);
	return mesh;
}

/* A ring whose section is a rectangle with bevelled corners. */
static struct mesh *hoop(double inner, double outer, double height)
{
	double bevel = 0.006;
	double y = height / 2;
	struct knot outline[] = {
		{ inner + bevel, -y }, { outer - bevel, -y }, { outer, bevel - y },
		{ outer, y - bevel },  { outer - bevel, y },  { inner + bevel, y },
		{ inner, y - bevel },  { inner, bevel - y },  { inner + bevel, -y },
	};

	return lathe(outline, ARRAY_LENGTH(outline), 96);
}

/* A dipole's line of force, from the globe's surface out to `reach` and back. */
static struct mesh *field_line(double surface, double reach)
{
	struct mesh *mesh = mesh_create(MESH_LINES);
	double last_latitude = acos(sqrt(surface / reach));

	mesh->vertex_count = FIELD_STEPS + 1;
	mesh->primitive_count = FIELD_STEPS;
	mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
	mesh->indices = alloc_array(mesh->primitive_count, 2 * sizeof(*mesh->indices));
	for (uint32_t i = 0; i <= FIELD_STEPS; i++) {
		double latitude = last_latitude * (2.0 * i / FIELD_STEPS - 1);
		double distance = reach * cos(latitude) * cos(latitude);

		mesh->positions[i] = turned(
			(struct knot){ distance * cos(latitude), distance * sin(latitude) }, 0);
	}
	for (uint32_t i = 0; i < 2 * FIELD_STEPS; i++)
		mesh->indices[i] = (i + 1) / 2;
	return mesh;
}

static struct structure *group(const struct builder *builder, const char *name)
{
	struct structure *structure = store_add(builder->store);

	structure_set_name(structure, name);
	return structure;
}

/* Takes the mesh, which is not yet sealed. */
static struct structure *part(const struct builder *builder, const char *name, struct rgba color,
			      struct mesh *mesh)
{
	struct structure *structure = group(builder, name);
	struct element paint = { mesh->kind == MESH_LINES ? ELEMENT_LINE_COLOR : ELEMENT_COLOR,
				 .color = { COLOR_DIRECT, color } };

	if (!builder->ignore_colors)
		structure_append(structure, &paint);
	mesh_seal(mesh);
	structure_append(structure, &(struct element){ ELEMENT_MESH, .mesh = mesh });
	mesh_unref(mesh);
	return structure;
}

static void place(struct structure *parent, const struct structure *child, struct mat4 matrix)
{
	structure_append(parent, &(struct element){ ELEMENT_LOCAL_TRANSFORM,
						    .transform = { matrix, COMPOSE_REPLACE } });
	structure_append(parent,
			 &(struct element){ ELEMENT_EXECUTE, .structure = structure_id(child) });
}

static void place_around(struct structure *parent, const struct structure *child, struct knot at,
			 int count)
{
	struct mat4 out = mat4_translation((struct vec3){ 0, at.y, at.radius });

	for (int i = 0; i < count; i++) {
		struct mat4 turn = mat4_rotation(y_axis, 2 * M_PI * i / count);

		place(parent, child, mat4_multiply(&turn, &out));
	}
}

static struct structure *build_stand(const struct builder *builder)
{
	static const struct knot plinth[] = {
		{ 0, -1.62 },	 { 0.78, -1.62 }, { 0.8, -1.6 },   { 0.8, -1.53 }, { 0.78, -1.51 },
		{ 0.66, -1.51 }, { 0.66, -1.46 }, { 0.64, -1.44 }, { 0, -1.44 },
	};
	static const struct knot stem[] = {
		{ 0.42, -1.44 },  { 0.42, -1.42 },  { 0.3, -1.405 }, { 0.2, -1.375 },
		{ 0.13, -1.335 }, { 0.085, -1.29 }, { 0.06, -1.24 }, { 0.055, -1.2 },
		{ 0.11, -1.18 },  { 0.11, -1.16 },  { 0.05, -1.14 }, { 0.04, -1.1 },
		{ 0.08, -1.05 },  { 0, -1.05 },
	};
	struct structure *stand = group(builder, "stand");
	struct structure *horizon = part(builder, "horizon", slate, hoop(1.08, 1.28, 0.04));
	struct structure *stud = part(builder, "stud", brass, ball(0.022, 8));

	place_around(horizon, stud, (struct knot){ 1.18, 0.02 }, 36);
	place(stand, horizon, mat4_identity());
	place(stand, part(builder, "plinth", slate, lathe(plinth, ARRAY_LENGTH(plinth), 96)),
	      mat4_identity());
	place(stand, part(builder, "stem", brass, lathe(stem, ARRAY_LENGTH(stem), 48)),
	      mat4_identity());
	place(stand, part(builder, "meridian", brass, hoop(0.99, 1.08, 0.045)),
	      mat4_rotation(x_axis, M_PI / 2));
	return stand;
}

static struct structure *build_heavens(const struct builder *builder)
{
	static const struct knot axle[] = {
		{ 0, -1 },	 { 0.014, -1 },	 { 0.014, 1.16 },
		{ 0.045, 1.19 }, { 0.02, 1.25 }, { 0, 1.38 },
	};
	struct structure *heavens = group(builder, "heavens");
	struct structure *ecliptic = part(builder, "ecliptic", copper, hoop(0.93, 0.955, 0.13));
	struct structure *colure = part(builder, "colure", brass, hoop(0.89, 0.93, 0.025));
	struct structure *field = group(builder, "field");

	place_around(ecliptic, part(builder, "sign", ivory, ball(0.026, 8)),
		     (struct knot){ 0.96, 0 }, 12);
	for (int shell = 0; shell < 2; shell++)
		place_around(field,
			     part(builder, NULL, aurora, field_line(0.36, 0.56 + 0.24 * shell)),
			     (struct knot){ 0, 0 }, 18);
	place(heavens, part(builder, "globe", enamel, ball(0.36, 32)), mat4_identity());
	place(heavens, part(builder, "axle", ivory, lathe(axle, ARRAY_LENGTH(axle), 24)),
	      mat4_identity());
	place(heavens, field, mat4_identity());
	place(heavens, colure, mat4_identity());
	place(heavens, colure, mat4_rotation(z_axis, M_PI / 2));
	place(heavens, ecliptic, mat4_rotation(x_axis, radians(AXIAL_TILT)));
	return heavens;
}

struct model demo_create(bool ignore_colors)
{
	struct builder builder = { store_create(), ignore_colors };
	struct structure *root = group(&builder, NULL);

	place(root, build_stand(&builder), mat4_identity());
	place(root, build_heavens(&builder), mat4_rotation(z_axis, radians(-AXIAL_TILT)));
	return (struct model){ .store = builder.store, .root = structure_id(root) };
}
