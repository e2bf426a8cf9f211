/* Makes meshes of curves and surfaces, as finely as the approximation criteria ask. */
#include "base/log.h"
#include "phigs/primitives/splines.h"

/* The most isoparametric curves each way. */
#define MAX_ISOLINES 1024
/* What a criterion in pixels takes the width of a picture to be, where that is not known. */
#define PICTURE_PIXELS 2048.0

/* Curves and surfaces number their criteria alike. */
static bool measures_in_space(struct approximation approximation)
{
	return approximation.type >= PCURV_CHORDAL_SIZE_WC &&
	       approximation.type <= PCURV_CHORDAL_DEVIATION_DC;
}

bool curve_follows_view(const struct aspects *aspects)
{
	return measures_in_space(aspects->curve_approximation);
}

bool surface_follows_view(const struct aspects *aspects)
{
	return measures_in_space(aspects->surface_approximation);
}

static struct mat4 measuring_space(Pint type, const struct surroundings *surroundings)
{
	if (type == PCURV_CHORDAL_SIZE_WC || type == PCURV_CHORDAL_DEVIATION_WC)
		return *surroundings->composite;

	struct mat4 to_npc = world_to_npc(surroundings);
	struct mat4 space = mat4_multiply(&to_npc, surroundings->composite);

	if (type == PCURV_CHORDAL_SIZE_NPC || type == PCURV_CHORDAL_DEVIATION_NPC)
		return space;

	struct mat4 to_pixels =
		mat4_scaling((struct vec3){ PICTURE_PIXELS / 2, PICTURE_PIXELS / 2, 0 });

	space = mat4_multiply(&surroundings->tables->workstation_transform, &space);
	return mat4_multiply(&to_pixels, &space);
}

/* `space` is room for what the result may point at. */
static struct fineness fineness_of(struct approximation approximation,
				   const struct surroundings *surroundings, struct mat4 *space)
{
	double u = approximation.u, v = approximation.v;

	if (approximation.type == PCURV_CONSTANT_PARAMETRIC_BETWEEN_KNOTS)
		return (struct fineness){ FINENESS_STEPS, u, v, NULL };
	if (!measures_in_space(approximation))
		return (struct fineness){ .kind = FINENESS_SMOOTH };
	*space = measuring_space(approximation.type, surroundings);
	return (struct fineness){
		approximation.type < PCURV_CHORDAL_DEVIATION_WC ? FINENESS_LENGTH
								: FINENESS_DEVIATION,
		u > 0 ? u : 1,
		v > 0 ? v : 1,
		space,
	};
}

/* The highest order that is drawn is NURBS_MAX_ORDER. */
static bool is_drawn(const struct nurbs *nurbs)
{
	return nurbs->u.order <= NURBS_MAX_ORDER && nurbs->v.order <= NURBS_MAX_ORDER;
}

/* For an order of 1, markers; for one that is too high, the control polygon. */
static void emit_control_points(const struct expansion *expansion, const struct nurbs *curve)
{
	struct builder builder = { .kind = curve->u.order == 1 ? MESH_POINTS : MESH_LINES };

	for (size_t i = 0; i < (size_t)curve->u.count; i++) {
		const Pfloat *p = curve->points + i * (curve->rational ? 4 : 3);
		struct vec3 at = vec3_scale(point_at(p, 0, 3), curve->rational ? 1.0 / p[3] : 1);

		builder_add_to_polyline(&builder, at, i == 0 || builder.kind == MESH_POINTS);
	}
	emit_built(expansion, &builder, false);
}

void curve_expand(const struct record *record, const struct expansion *expansion)
{
	const struct surroundings *surroundings = expansion->surroundings;
	struct builder builder = { .kind = MESH_LINES };
	struct mat4 space;
	struct fineness fineness =
		fineness_of(surroundings->aspects->curve_approximation, surroundings, &space);
	struct nurbs curve;

	read_curve(&(struct reader){ .rest = record_fields(record) }, 3, &curve);
	if (curve.u.order == 1 || !is_drawn(&curve)) {
		emit_control_points(expansion, &curve);
		return;
	}
	nurbs_add_curve(&builder, &curve, &fineness);
	emit_built(expansion, &builder, false);
}

struct trim_curves {
	ARRAY(struct trim_curve) list;
};

/* False if one cannot be drawn. A criterion that needs a space gets a smooth curve. */
static bool read_loops(struct reader *reader, Pint loop_count, struct trim_curves *trims)
{
	for (Pint loop = 0; loop < loop_count; loop++) {
		for (Pint left = read_int(reader); left > 0; left--) {
			struct trimming trimming;

			read_trimming(reader, &trimming);
			if (!is_drawn(&trimming.curve))
				return false;

			bool stepped = trimming.approximation.type ==
				       PCURV_CONSTANT_PARAMETRIC_BETWEEN_KNOTS;
			struct fineness fineness = { stepped ? FINENESS_STEPS : FINENESS_SMOOTH,
						     .u = trimming.approximation.u };

			ARRAY_PUSH(&trims->list,
				   (struct trim_curve){ trimming.curve, fineness,
							trimming.visible != PEDGE_OFF, left == 1 });
		}
	}
	return true;
}

/* Spreads `count` values evenly inside each interval, which also has one at each end. */
static size_t place_isolines(const struct nurbs_axis *axis, Pint placement, Pint count,
			     float values[MAX_ISOLINES])
{
	const float whole[] = { axis->min, axis->max };
	const float *ends = placement == PCP_UNIFORM ? whole : axis->knots + axis->order - 1;
	int intervals = placement == PCP_UNIFORM ? 1 : axis->count - axis->order + 1;
	int steps = CLAMP(count, 0, MAX((MAX_ISOLINES - 1) / intervals - 1, 0)) + 1;
	size_t placed = 0;

	values[placed++] = axis->min;
	for (int i = 0; i < intervals; i++) {
		for (int step = 1; step <= steps && ends[i] < ends[i + 1] && placed < MAX_ISOLINES;
		     step++) {
			double share = (double)step / steps;

			values[placed++] = (float)(ends[i] * (1 - share) + ends[i + 1] * share);
		}
	}
	return placed;
}

/* A surface with edges is moved back to show them, so it gets edges that are all hidden. */
static void make_way_for_lines(const struct expansion *expansion, struct builder *triangles)
{
	const struct aspects *aspects = expansion->surroundings->aspects;

	if (aspects->edges_visible || aspects->front.style == STYLE_HOLLOW ||
	    (aspects->distinguish_faces && aspects->back.style == STYLE_HOLLOW))
		return;
	ARRAY_FOR_EACH (flags, &triangles->triangle_flags)
		*flags |= TRIANGLE_HIDES_EDGE_0 | TRIANGLE_HIDES_EDGE_1 | TRIANGLE_HIDES_EDGE_2;
	emit_aspect(expansion, (struct element){ ELEMENT_EDGES_VISIBLE, .integer = true });
	emit_aspect(expansion, (struct element){ ELEMENT_EDGE_WIDTH, .real = aspects->line.size });
}

static void emit_surface(const struct expansion *expansion, struct surface surface)
{
	const struct aspects *aspects = expansion->surroundings->aspects;
	struct isolines asked = aspects->isolines;
	struct builder triangles = { .kind = MESH_TRIANGLES }, lines = { .kind = MESH_LINES };
	float isolines[2][MAX_ISOLINES];
	struct mat4 space;
	struct fineness fineness =
		fineness_of(aspects->surface_approximation, expansion->surroundings, &space);

	if (asked.type == PSC_WS_DEP)
		asked = (struct isolines){ PSC_ISOPARAMETRIC_CURVES, PCP_NON_UNIFORM, 0, 0 };
	if (asked.type == PSC_ISOPARAMETRIC_CURVES) {
		surface.isolines[0] = isolines[0];
		surface.isolines[1] = isolines[1];
		surface.isoline_counts[0] = place_isolines(&surface.nurbs.u, asked.placement,
							   asked.u_count, isolines[0]);
		surface.isoline_counts[1] = place_isolines(&surface.nurbs.v, asked.placement,
							   asked.v_count, isolines[1]);
	}
	nurbs_add_surface(&triangles, &lines, &surface, &fineness);

	if (lines.indices.count > 0)
		make_way_for_lines(expansion, &triangles);
	emit_built(expansion, &triangles, false);
	emit_built(expansion, &lines, false);
}

void surface_expand(const struct record *record, const struct expansion *expansion)
{
	static atomic_flag has_complained = ATOMIC_FLAG_INIT;
	struct reader reader = { .rest = record_fields(record) };
	struct trim_curves trims = { 0 };
	struct nurbs nurbs;
	Pint loop_count;

	read_surface(&reader, &nurbs, &loop_count);
	if (is_drawn(&nurbs) && read_loops(&reader, loop_count, &trims))
		emit_surface(expansion, (struct surface){ nurbs, trims.list.items,
							  .trim_count = trims.list.count });
	else if (!atomic_flag_test_and_set(&has_complained))
		log_message("a surface is not drawn, because it or a trimming curve has an order "
			    "over %d",
			    NURBS_MAX_ORDER);
	ARRAY_FINISH(&trims.list);
}
