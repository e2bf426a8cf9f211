#include "scene/look.h"

#include <float.h>
#include <string.h>

/* A larger flat mesh is a model, which is far quicker to draw whole. */
#define DRAWING_MAX_TRIANGLES 65536

static int32_t in_range_or(int32_t value, int32_t first, int32_t last, int32_t otherwise)
{
	return value >= first && value <= last ? value : otherwise;
}

/* NaN gives `low`. */
static float limit(float value, float low, float high)
{
	return value > low ? MIN(value, high) : low;
}

static struct rgba resolve_color(struct color color, const struct attribute_tables *tables)
{
	if (color.index == COLOR_DIRECT)
		return color.direct;
	return tables->colors[in_range_or(color.index, 0, COLOR_COUNT - 1, 1)];
}

static struct color resolve_term_color(struct color color, const struct attribute_tables *tables)
{
	if (color.index == COLOR_INTRINSIC)
		return (struct color){ .index = COLOR_INTRINSIC };
	return (struct color){ COLOR_DIRECT, resolve_color(color, tables) };
}

static void resolve_style(struct paint *paint, const struct face_aspects *face)
{
	paint->style = in_range_or(face->style, STYLE_EMPTY, STYLE_POINTS, STYLE_SURFACE);
	if (face->style == STYLE_HOLLOW) {
		paint->style = STYLE_WIREFRAME;
		paint->hollow = true;
	}
	if (face->style == STYLE_HATCH)
		paint->hatch = in_range_or(face->style_index, 1, HATCH_DIAGONAL_GRID, 1);
	if (face->style == STYLE_PATTERN)
		paint->pattern = in_range_or(face->style_index, 1, PATTERN_COUNT - 1, 1);
}

static struct paint resolve_paint(const struct face_aspects *face,
				  const struct attribute_tables *tables)
{
	int32_t reflectance = in_range_or(face->reflectance, REFLECTANCE_NONE, REFLECTANCE_SPECULAR,
					  REFLECTANCE_NONE);
	struct paint paint = {
		.shading = in_range_or(face->shading, SHADING_FLAT, SHADING_PBR, SHADING_FLAT),
		.lit = reflectance != REFLECTANCE_NONE && !tables->indexed_environment,
		.color = resolve_color(face->color, tables),
		.material = face->material,
	};
	struct material *material = &paint.material;

	resolve_style(&paint, face);
	if (paint.shading == SHADING_PBR && (paint.style != STYLE_SURFACE || paint.pattern))
		paint.shading = SHADING_PHONG;
	paint.color.a = limit(paint.color.a * material->opacity, 0, 1);
	material->opacity = 1;
	material->ambient_color = resolve_term_color(material->ambient_color, tables);
	material->specular_color = resolve_term_color(material->specular_color, tables);
	material->specular_power = limit(material->specular_power, 0, INFINITY);
	material->diffuse_power = limit(material->diffuse_power, 0, INFINITY);
	if (reflectance < REFLECTANCE_DIFFUSE)
		material->diffuse = 0;
	if (reflectance < REFLECTANCE_SPECULAR)
		material->specular = 0;
	return paint;
}

static struct pen resolve_pen(const struct pen_aspects *pen, int32_t last_type)
{
	return (struct pen){ in_range_or(pen->type, 1, last_type, 1),
			     limit(pen->size, 1, PEN_MAX_SIZE) };
}

static struct pen resolve_marker(const struct pen_aspects *marker)
{
	return marker->type == MARKER_PIXEL ? (struct pen){ MARKER_DOT, 1 }
					    : resolve_pen(marker, MARKER_CROSS);
}

static void resolve_pattern_box(struct look *look, const struct aspects *aspects)
{
	struct pattern_frame frame = aspects->pattern_frame;
	struct pair size = aspects->pattern_size;

	frame.across = vec3_narrow(vec3_normalize(vec3_widen(frame.across)));
	frame.up = vec3_narrow(vec3_normalize(vec3_widen(frame.up)));
	look->pattern_frame = frame;
	look->pattern_size = (struct pair){ isnormal(size.x) ? fabsf(size.x) : 1,
					    isnormal(size.y) ? fabsf(size.y) : 1 };
}

static void resolve_faces(struct look *look, const struct aspects *aspects,
			  const struct attribute_tables *tables)
{
	look->back_is_front = !aspects->distinguish_faces;
	look->front = resolve_paint(&aspects->front, tables);
	look->back = look->back_is_front ? look->front : resolve_paint(&aspects->back, tables);
	look->culling = in_range_or(aspects->culling, CULL_NONE, CULL_FRONT, CULL_NONE);
	if (look->culling == CULL_FRONT)
		look->front.style = STYLE_EMPTY;
	if (look->culling == CULL_BACK)
		look->back.style = STYLE_EMPTY;
	if (look->front.pattern || look->back.pattern)
		resolve_pattern_box(look, aspects);
	if (aspects->edges_visible) {
		look->edges_visible = true;
		look->edge = resolve_pen(&aspects->edge, LINE_DASH_DOT);
		look->edge_color = resolve_color(aspects->edge.color, tables);
	}
}

static void resolve_strokes(struct look *look, enum mesh_kind kind, const struct aspects *aspects,
			    const struct attribute_tables *tables)
{
	struct face_aspects stroke = {
		.style = kind == MESH_LINES ? STYLE_WIREFRAME : STYLE_POINTS,
		.color = kind == MESH_LINES ? aspects->line.color : aspects->marker.color,
		.shading = SHADING_PHONG,
		.reflectance = aspects->stroke_reflectance,
		.material = aspects->stroke_material,
	};

	look->front = resolve_paint(&stroke, tables);
	look->steps_colors = kind == MESH_LINES && aspects->line_shading != SHADING_GOURAUD;
}

static void settle_outline(const struct look *look, struct paint *paint)
{
	paint->rim = paint->hollow && paint->style == STYLE_WIREFRAME && look->clip.count > 0;
	/* A wireframe and edges of different widths would fight for the same depth. */
	if (paint->style == STYLE_WIREFRAME && look->edge.type == LINE_SOLID &&
	    look->edge.size >= (paint->hollow ? 1 : look->line.size) && look->edge_color.a >= 1)
		paint->style = STYLE_EMPTY;
}

static void recolor(struct rgba *color, struct rgba to)
{
	*color = (struct rgba){ to.r, to.g, to.b, color->a };
}

static void apply_filters(struct look *look, const struct attributes *attributes,
			  const struct attribute_tables *tables)
{
	const struct name_set *names = &attributes->names;

	if (name_filter_passes(&tables->highlighting, names)) {
		recolor(&look->front.color, tables->highlight_color);
		recolor(&look->back.color, tables->highlight_color);
		recolor(&look->edge_color, tables->highlight_color);
		look->front.pattern = look->back.pattern = 0;
		look->ignores_mesh_colors = true;
	}
	if (attributes->aspects.hidden || name_filter_passes(&tables->invisibility, names)) {
		look->front.style = look->back.style = STYLE_EMPTY;
		look->front.rim = look->back.rim = look->edges_visible = false;
		look->invisible = true;
	}
}

static bool makes_way(const struct look *look)
{
	return look->edges_visible && look->hides_surfaces;
}

struct pen look_pen(const struct look *look, const struct paint *paint)
{
	if (paint->style == STYLE_POINTS)
		return look->marker;

	struct pen pen = paint->hollow ? (struct pen){ LINE_SOLID, 1 } : look->line;

	/* A driver's own thin lines cannot be moved back. */
	if (makes_way(look))
		pen.size = MAX(pen.size, 1 + FLT_EPSILON);
	return pen;
}

double look_outline_size(const struct look *look, const struct paint *paint)
{
	bool has_outline = paint->style == STYLE_WIREFRAME || paint->style == STYLE_POINTS;

	return has_outline ? look_pen(look, paint).size : 0;
}

double look_widest_pen(const struct look *look)
{
	return fmax(
		look->edges_visible ? look->edge.size : 0,
		fmax(look_outline_size(look, &look->front), look_outline_size(look, &look->back)));
}

bool look_goes_by_facet(const struct look *look, const struct mesh *mesh)
{
	return mesh->kind == MESH_TRIANGLES &&
	       (!look->hides_surfaces || (look->edges_visible && mesh_is_flat_in_z(mesh) &&
					  mesh->primitive_count <= DRAWING_MAX_TRIANGLES));
}

float look_setback(const struct look *look, const struct paint *paint)
{
	if (!makes_way(look))
		return 0;
	if (paint->style == STYLE_WIREFRAME)
		return MAX(look_pen(look, paint).size, look->edge.size) + 1;
	return paint->style == STYLE_SURFACE ? look->edge.size / 2 + 1 : 0;
}

void look_resolve(struct look *look, const struct mesh *mesh, const struct attributes *attributes,
		  const struct attribute_tables *tables)
{
	struct aspects aspects = attributes_choose(attributes, tables);

	memset(look, 0, sizeof(*look));
	aspects.edges_visible = aspects.edges_visible && !mesh->edgeless;
	if (mesh->kind == MESH_TRIANGLES)
		resolve_faces(look, &aspects, tables);
	else
		resolve_strokes(look, mesh->kind, &aspects, tables);
	if (aspects.clipping)
		look->clip = attributes->clip;
	look->line = resolve_pen(&aspects.line, LINE_DASH_DOT);
	look->marker = resolve_marker(&aspects.marker);
	settle_outline(look, &look->front);
	settle_outline(look, &look->back);
	look->metallic = limit(aspects.metallic, 0, 1);
	look->roughness = limit(aspects.roughness, 0, 1);
	look->holds_metallic = aspect_is_held(attributes, ELEMENT_METALLIC);
	look->holds_roughness = aspect_is_held(attributes, ELEMENT_ROUGHNESS);
	look->ignores_mesh_colors =
		aspect_is_held(attributes, ELEMENT_COLOR) ||
		(tables->indexed_environment && aspects.front.style != STYLE_CELLS);
	apply_filters(look, attributes, tables);
	look->color_mapping =
		in_range_or(aspects.color_mapping_index, 0, COLOR_MAPPING_COUNT - 1, 0);
	look->hides_surfaces = aspects.hides_surfaces && !tables->draws_in_order;
	look->lights = attributes->lights;
	look->view = in_range_or(aspects.view_index, 0, VIEW_COUNT - 1, 0);
	look->depth_cue = tables->indexed_environment
				  ? -1
				  : in_range_or(aspects.depth_cue_index, 0, DEPTH_CUE_COUNT - 1, 0);
}
