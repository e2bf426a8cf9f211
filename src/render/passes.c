#include "render/passes.h"

#include <assert.h>

#include "base/intern.h"

/* A batch this small costs more to call for than to copy, once there are many. */
#define SMALL_BATCH_PRIMITIVES 64
#define MANY_SMALL_BATCHES 64
/* Bounds the memory that lots take. */
#define MAX_PRIMITIVES_IN_LOTS 4000000

static_assert((int)METHOD_FLAT == SHADING_FLAT && (int)METHOD_PBR == SHADING_PBR,
	      "a surface's method is its shading");

struct builder {
	struct passes *passes;
	struct stock *stock;
	const struct batch *batch;
	bool in_lots, is_last;
	struct intern_pool *manners;
};

/* All that passes must have in common to share a draw call. */
struct manner {
	const struct look *look;
	const struct paint *paint;
	const struct finish *finish;
	uint32_t method, shape, side, phase, sided, mirrored, faceted, unused;
	uint64_t number;
};

static enum shape shape_of(enum style style, struct pen pen)
{
	if (style == STYLE_WIREFRAME)
		return pen.size == 1 && pen.type == LINE_SOLID ? SHAPE_LINE : SHAPE_RIBBON;
	if (style == STYLE_POINTS)
		return pen.size == 1 && pen.type == MARKER_DOT ? SHAPE_POINT : SHAPE_SPRITE;
	return SHAPE_TRIANGLE;
}

static enum method method_of(const struct paint *paint, enum style style, const struct mesh *mesh)
{
	if (!paint->lit)
		return METHOD_UNLIT;
	if (style == STYLE_SURFACE || paint->shading == SHADING_FLAT)
		return (enum method)paint->shading;
	if (mesh->kind == MESH_TRIANGLES || mesh->normals)
		return METHOD_PHONG;
	return mesh->kind == MESH_LINES ? METHOD_TANGENT : METHOD_UNLIT;
}

static bool uses_mesh_colors(const struct pass *pass)
{
	const struct mesh *mesh = pass->batch->mesh;

	return pass->paint && !pass->variant.patterned && !pass->batch->look->ignores_mesh_colors &&
	       (mesh->facet_colors || (mesh->colors && pass->paint->shading != SHADING_FLAT));
}

static unsigned facet_recipe(const struct pass *pass)
{
	const struct mesh *mesh = pass->batch->mesh;
	bool flat = pass->paint && pass->paint->shading == SHADING_FLAT;
	bool lit = pass->variant.method != METHOD_UNLIT;
	bool colored = pass->color_source == COLOR_FROM_MESH;
	unsigned recipe =
		pass->variant.sided || pass->variant.patterned ? RECIPE_FACETS | RECIPE_SIDED : 0;

	if (flat && (lit || colored))
		return recipe | RECIPE_FACETS | RECIPE_FLAT;
	if ((lit && !mesh->normals && !pass->variant.faceted) || (colored && !mesh->colors))
		return recipe | RECIPE_FACETS;
	return recipe;
}

static unsigned recipe_of(const struct pass *pass, enum style style)
{
	const struct batch *batch = pass->batch;
	unsigned recipe = 0;

	if (batch->mesh->kind == MESH_TRIANGLES)
		recipe = facet_recipe(pass) | (style == STYLE_WIREFRAME ? RECIPE_OUTLINES : 0U) |
			 (style == STYLE_POINTS ? RECIPE_CORNERS : 0U);
	if (style != STYLE_SURFACE && look_goes_by_facet(batch->look, batch->mesh))
		recipe |= RECIPE_IN_TURN;
	if (batch->look->steps_colors && pass->color_source == COLOR_FROM_MESH)
		recipe |= RECIPE_UNSHARED | RECIPE_STEPPED;
	if (pass_is_quadrilaterals(pass))
		recipe |= RECIPE_UNSHARED;
	if (pass->variant.method == METHOD_TANGENT)
		recipe |= RECIPE_UNSHARED | RECIPE_TANGENTS;
	return recipe;
}

static uint32_t manner_of(struct intern_pool *manners, const struct pass *pass)
{
	struct manner *manner =
		intern(manners,
		       &(struct manner){ pass->batch->look, pass->paint, pass->coating.finish,
					 pass->variant.method, pass->variant.shape,
					 (uint32_t)pass->side, pass->phase, pass->variant.sided,
					 pass->batch->mirrored, .faceted = pass->variant.faceted });

	if (!manner->number)
		manner->number = manners->items.count;
	return (uint32_t)manner->number;
}

static void keep_pass(struct passes *passes, const struct pass *pass)
{
	passes->views |= 1U << pass->batch->look->view;
	passes->some_peel |= pass->phase == PHASE_PEELED;
	passes->some_last |= pass->phase == PHASE_LAST;
	passes->some_in_lots |= pass->manner != 0;
	passes->some_cut |= pass_discards(pass) || pass->variant.patterned;
	ARRAY_PUSH(&passes->all, *pass);
}

static void add_pass(const struct builder *builder, struct pass pass, enum style style)
{
	const struct batch *batch = builder->batch;
	struct variant *variant = &pass.variant;

	if (style == STYLE_EMPTY || !(pass.color.a > 0))
		return;
	pass.batch = batch;
	if (uses_mesh_colors(&pass))
		pass.color_source = COLOR_FROM_MESH;
	variant->shape = (uint8_t)shape_of(style, pass.pen);
	variant->sided = batch->mesh->kind == MESH_TRIANGLES && style != STYLE_SURFACE &&
			 (pass.side != SIDE_BOTH || variant->method == METHOD_FLAT);
	variant->clip_planes = batch->look->clip.count > 0 ? CLIP_MAX_PLANES : 0;
	variant->peel = pass_is_translucent(&pass) && batch->look->hides_surfaces;
	pass.phase = builder->is_last ? PHASE_LAST : PHASE_FIRST;
	if (variant->peel)
		pass.phase = PHASE_PEELED;
	if (builder->in_lots)
		pass.manner = manner_of(builder->manners, &pass);
	pass.item = stock_get(builder->stock, batch->mesh, recipe_of(&pass, style));
	pass.whole_item = pass.item;
	keep_pass(builder->passes, &pass);
}

static void apply_coating(struct pass *pass, const struct mesh *mesh)
{
	const struct coating *coating = &pass->coating;
	const struct vec3f emissive = coating->finish->emissive;
	struct variant *variant = &pass->variant;
	bool is_physical = variant->method == METHOD_PBR;

	pass->color.a = coating->opacity;
	variant->linear = coating->is_linear;
	variant->faceted = is_physical && mesh->faceted;
	variant->glossy = coating->is_glossy;
	variant->emits = is_physical && emissive.x + emissive.y + emissive.z > 0;
	variant->base_map = coating->textures[TEXTURE_BASE] != NULL;
	variant->roughness_map = coating->textures[TEXTURE_ROUGHNESS] != NULL;
	variant->normal_map = coating->textures[TEXTURE_NORMAL] != NULL;
	variant->occlusion_map = coating->textures[TEXTURE_OCCLUSION] != NULL;
	variant->emissive_map = coating->textures[TEXTURE_EMISSIVE] != NULL;
	variant->tangents = variant->normal_map && mesh->tangents && !mesh->faceted;
	variant->tinted = coating->is_tinted;
	variant->texture_alpha = coating->texture_alpha;
	variant->vertex_alpha = coating->vertex_alpha;
	variant->masked = coating->alpha_mode == ALPHA_MASK;
	variant->blended = coating->alpha_mode == ALPHA_BLEND;
}

static void apply_material(struct variant *variant, const struct material *material)
{
	variant->half_vector = material->half_vector != 0;
	variant->own_ambient = material->ambient_color.index != COLOR_INTRINSIC;
	variant->own_specular = material->specular_color.index != COLOR_INTRINSIC;
}

static void add_paint(const struct builder *builder, const struct paint *paint, enum side side,
		      bool rim)
{
	if (rim && !paint->rim)
		return;

	enum style style = rim ? STYLE_SURFACE : (enum style)paint->style;
	const struct look *look = builder->batch->look;
	enum method method = method_of(paint, style, builder->batch->mesh);
	struct pass pass = {
		.paint = paint,
		.variant = { .method = (uint8_t)method,
			     .rim_planes = rim ? CLIP_MAX_PLANES : 0,
			     .hatched = paint->hatch != 0,
			     .patterned = paint->pattern != 0 },
		.coating = coating_resolve(builder->batch->mesh, look, paint),
		.side = side,
		.pen = look_pen(look, paint),
		.color_source = side != SIDE_BACK || look->back_is_front ? COLOR_FROM_INSTANCE
									 : COLOR_FROM_PASS,
		.color = paint->color,
		.setback = look_setback(look, paint),
	};

	if (method != METHOD_UNLIT && method != METHOD_PBR)
		apply_material(&pass.variant, &paint->material);
	apply_coating(&pass, builder->batch->mesh);
	add_pass(builder, pass, style);
}

static void add_batch(const struct builder *builder)
{
	static const enum side unculled[] = {
		[CULL_NONE] = SIDE_BOTH,
		[CULL_BACK] = SIDE_FRONT,
		[CULL_FRONT] = SIDE_BACK,
	};
	const struct look *look = builder->batch->look;

	for (int rims = 0; rims <= 1; rims++) {
		if (coating_hides_backs(builder->batch->mesh, look)) {
			add_paint(builder, &look->front, SIDE_FRONT, rims);
		} else if (builder->batch->mesh->kind != MESH_TRIANGLES ||
			   (look->back_is_front && look->culling == CULL_NONE)) {
			add_paint(builder, &look->front, SIDE_BOTH, rims);
		} else {
			add_paint(builder, &look->back, SIDE_BACK, rims);
			add_paint(builder, &look->front, SIDE_FRONT, rims);
		}
	}
	if (look->edges_visible)
		add_pass(builder,
			 (struct pass){ .side = unculled[look->culling],
					.pen = look->edge,
					.color_source = COLOR_FROM_PASS,
					.color = look->edge_color },
			 STYLE_WIREFRAME);
}

static size_t primitives_in(const struct batch *batch)
{
	return (size_t)batch->instance_count * batch->mesh->primitive_count;
}

bool suits_lots(const struct mesh *mesh)
{
	for (int role = 0; mesh->finish && role < TEXTURE_ROLE_COUNT; role++) {
		if (mesh->finish->textures[role].bitmap)
			return false;
	}
	return !mesh->finish || mesh->finish->alpha_mode == ALPHA_OPAQUE || !mesh->colors;
}

/* Whether its passes must take turns, which only lots can do. */
static bool interleaves(const struct batch *batch)
{
	const struct look *look = batch->look;

	return (look->edges_visible || !look->back_is_front || look->front.rim || look->back.rim) &&
	       look_goes_by_facet(look, batch->mesh);
}

void passes_build(struct passes *passes, const struct draw_list *list, struct stock *stock)
{
	struct intern_pool manners = { .key_size = offsetof(struct manner, number),
				       .item_size = sizeof(struct manner) };
	const struct batch *last_to_test_depth = NULL;
	size_t small = 0, room = MAX_PRIMITIVES_IN_LOTS;

	*passes = (struct passes){ .all = passes->all };
	passes->all.count = 0;
	ARRAY_FOR_EACH (batch, &list->batches) {
		small += primitives_in(batch) <= SMALL_BATCH_PRIMITIVES;
		if (batch->look->hides_surfaces && !batch->look->invisible &&
		    primitives_in(batch) > 0)
			last_to_test_depth = batch;
	}
	ARRAY_FOR_EACH (batch, &list->batches) {
		size_t size = primitives_in(batch);
		bool in_lots = size <= room && suits_lots(batch->mesh) &&
			       (interleaves(batch) ||
				(small >= MANY_SMALL_BATCHES && size <= SMALL_BATCH_PRIMITIVES));

		room -= in_lots ? size : 0;
		add_batch(&(struct builder){ passes, stock, batch, in_lots,
					     !last_to_test_depth || batch > last_to_test_depth,
					     &manners });
	}
	intern_pool_clear(&manners);
	stock_sweep(stock);
}
