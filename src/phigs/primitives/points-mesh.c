/* Makes meshes of the primitives whose reals are a list of points. */
#include "geom/fill.h"
#include "geom/polygon.h"
#include "phigs/primitives/points.h"

/* Up to this many, a primitive is drawn with no allocation. */
#define FEW_POINTS 32
#define CIRCLE_POINTS 128

static void emit_loops(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
		       struct ends ends, bool edgeless)
{
	struct builder builder = { .kind = MESH_TRIANGLES };
	size_t count = (size_t)ends_total(ends);
	struct fill_corner *corners = alloc_zeroed(count, sizeof(*corners));

	for (size_t i = 0; i < count; i++)
		corners[i].vertex = builder_add_vertex(&builder, point_at(reals, i, dimensions));
	for (Pint i = 0; i < ends.count; i++) {
		if (ends.after[i] > 0)
			corners[ends.after[i] - 1].ends_loop = true;
	}
	fill_loops(&builder, corners, count);
	free(corners);
	emit_built(expansion, &builder, edgeless);
}

/* False if it is not one convex loop of few points. */
static bool emit_fan(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
		     uint32_t count, bool edgeless)
{
	struct vec3f positions[FEW_POINTS];
	uint32_t corners[FEW_POINTS], indices[3 * FEW_POINTS];
	uint8_t flags[FEW_POINTS];

	if (count < 3 || count > FEW_POINTS)
		return false;
	for (uint32_t i = 0; i < count; i++) {
		positions[i] = vec3_narrow(point_at(reals, i, dimensions));
		corners[i] = i;
	}
	if (count > 3) {
		if (!fill_is_convex(positions, count))
			return false;
		polygon_fan(corners, count, indices, flags);
	}

	struct mesh mesh = { MESH_TRIANGLES,
			     count,
			     positions,
			     .primitive_count = count - 2,
			     .indices = count > 3 ? indices : NULL,
			     .triangle_flags = count > 3 ? flags : NULL,
			     .edgeless = edgeless };

	emit_mesh(expansion, &mesh);
	return true;
}

static void emit_area(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
		      struct ends ends, bool edgeless)
{
	if (ends.count != 1 ||
	    !emit_fan(expansion, reals, dimensions, (uint32_t)ends.after[0], edgeless))
		emit_loops(expansion, reals, dimensions, ends, edgeless);
}

/* A polyline, or markers. */
static void emit_strokes(const struct expansion *expansion, const Pfloat *reals, size_t dimensions,
			 uint32_t count, enum mesh_kind kind)
{
	struct vec3f few_positions[FEW_POINTS];
	uint32_t few_indices[2 * FEW_POINTS];
	bool many = count > FEW_POINTS;

	if (count < kind)
		return;

	struct mesh mesh = { kind, count, .primitive_count = count + 1 - kind };

	mesh.positions = many ? alloc_array(count, sizeof(struct vec3f)) : few_positions;
	for (uint32_t i = 0; i < count; i++)
		mesh.positions[i] = vec3_narrow(point_at(reals, i, dimensions));
	if (kind == MESH_LINES && count > 2) {
		mesh.indices = many ? alloc_array(count, 2 * sizeof(uint32_t)) : few_indices;
		for (uint32_t i = 0; i < 2 * mesh.primitive_count; i++)
			mesh.indices[i] = (i + 1) / 2;
	}
	emit_mesh(expansion, &mesh);
	if (many) {
		free(mesh.positions);
		free(mesh.indices);
	}
}

void points_expand(const struct record *record, const struct expansion *expansion)
{
	const struct element_kind *kind = record_kind(record);
	struct fields fields = record_fields(record);
	Pint count = (Pint)point_count(kind, &fields);
	bool is_line = kind->type == PELEM_POLYLINE3 || kind->type == PELEM_POLYLINE;

	if (kind->type == PELEM_FILL_AREA3 || kind->type == PELEM_FILL_AREA)
		emit_area(expansion, fields.reals, kind->dimensions, (struct ends){ &count, 1 },
			  true);
	else
		emit_strokes(expansion, fields.reals, kind->dimensions, (uint32_t)count,
			     is_line ? MESH_LINES : MESH_POINTS);
}

void area_set_expand(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);

	emit_area(expansion, fields.reals, record_kind(record)->dimensions,
		  (struct ends){ fields.ints, (Pint)fields.int_count }, false);
}

/* The points are the centre, one on the rim, and in three dimensions another in the plane. */
void gdp_expand(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	size_t dimensions = record_kind(record)->dimensions;
	Pint id = fields.ints[0];

	if ((id != PGDP_CIRCLE && id != PGDP_DISC) || fields.real_count != dimensions * dimensions)
		return;

	struct vec3 center = point_at(fields.reals, 0, dimensions), normal = { 0, 0, 1 };
	struct vec3 across = vec3_sub(point_at(fields.reals, 1, dimensions), center);
	struct builder rim = { .kind = MESH_LINES };

	if (dimensions == 3)
		normal = vec3_cross(across, vec3_sub(point_at(fields.reals, 2, 3), center));

	struct vec3 up = vec3_cross(vec3_normalize(normal), across);

	for (int i = 0; i <= CIRCLE_POINTS; i++) {
		double angle = 2 * M_PI * (i % CIRCLE_POINTS) / CIRCLE_POINTS;
		struct vec3 out =
			vec3_add(vec3_scale(across, cos(angle)), vec3_scale(up, sin(angle)));

		builder_add_to_polyline(&rim, vec3_add(center, out), i == 0);
	}
	if (id == PGDP_DISC) {
		emit_loops(expansion, (const Pfloat *)rim.positions.items, 3,
			   (struct ends){ &(Pint){ CIRCLE_POINTS }, 1 }, false);
		rim.indices.count = 0;
	}
	emit_built(expansion, &rim, false);
}
