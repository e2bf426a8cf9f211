#include "raycast/stage.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "raycast/skin.h"
#include "raycast/stroke.h"
#include "raycast/surface.h"
#include "scene/traverse.h"

/* Depth is stretched like this among the placements, so that they are sorted by it too. */
#define PIXELS_DEEP 4096.0

/* Interned by its first two members. */
struct skin_pair {
	const struct mesh *mesh;
	const struct look *look;
	struct skin sides[2];
};

struct stage {
	const struct tables *tables;
	struct box window; /* What rays can pass through. */
	struct camera cameras[VIEW_COUNT];
	struct intern_pool looks, skins;
	struct map shapes_by_mesh; /* By address. */
	struct map pyramids;
	ARRAY(struct shape *) shapes;
	ARRAY(struct placement) placements;
	size_t first_of_last; /* No placement from here on tests depth. */
	bool some_ignore_depth;
	struct bvh hierarchy;
};

static void camera_init(struct camera *camera, const struct view *view,
			const struct raycast_request *request)
{
	double x = request->width / 2.0, y = request->height / 2.0;
	struct mat4 viewport = {
		{ { x, 0, 0, x }, { 0, y, 0, y }, { 0, 0, 0.5, 0.5 }, { 0, 0, 0, 1 } }
	};
	struct box limits = view_limits(view);

	camera->limits = (struct box){ mat4_point(&viewport, limits.min),
				       mat4_point(&viewport, limits.max) };
	camera->to_view = view->orientation;
	camera->to_world = mat4_identity();
	mat4_invert(&view->orientation, &camera->to_world);
	camera->to_window = mat4_multiply(&viewport, &view->projection);
	lighting_init(&camera->lighting, view, request->tables->lights);
}

static struct target target_for(const struct stage *stage, const struct placement *placement)
{
	const struct look *look = placement->look;
	struct target target = { .placement = placement,
				 .tables = stage->tables,
				 .camera = &stage->cameras[look->view] };

	if (look->depth_cue >= 0 && stage->tables->depth_cues[look->depth_cue].enabled)
		target.depth_cue = &stage->tables->depth_cues[look->depth_cue];
	target.to_view = mat4_multiply(&target.camera->to_view, &placement->matrix);
	target.to_window = mat4_multiply(&target.camera->to_window, &target.to_view);
	target.normals_to_view = mat4_for_normals(&target.to_view);
	target.mirrors = mat4_mirrors(&target.to_view);
	return target;
}

static bool has_style(const struct look *look, enum style style)
{
	return look->front.style == (int32_t)style || look->back.style == (int32_t)style;
}

/* How many pixels a look can spread beyond its geometry, with room for rounding. */
static double reach(const struct look *look)
{
	return look_widest_pen(look) / 2 + 0.01;
}

/* The part of the window that a placement can cover. */
static struct box placement_bounds(const void *context, uint32_t index)
{
	const struct stage *stage = context;
	const struct placement *placement = &stage->placements.items[index];
	struct target target = target_for(stage, placement);
	struct vec3 low = stage->window.min, high = stage->window.max;
	double margin = reach(placement->look);
	struct box box = box_empty();

	for (int i = 0; i < 8; i++) {
		struct vec3 p = box_corner(&placement->shape->mesh->bounds, i);
		struct vec4 projected = mat4_homogeneous(&target.to_window, p);

		if (!(projected.w > 0))
			return stage->window;
		p = window_point(projected);
		for (int side = -1; side <= 1; side += 2)
			box_add_point(&box,
				      (struct vec3){ CLAMP(p.x + side * margin, low.x, high.x),
						     CLAMP(p.y + side * margin, low.y, high.y),
						     CLAMP(p.z * PIXELS_DEEP, low.z, high.z) });
	}
	return box;
}

static const struct shape *share_shape(struct stage *stage, struct mesh *mesh)
{
	struct shape *shape = map_get(&stage->shapes_by_mesh, (uintptr_t)mesh);

	if (!shape) {
		shape = alloc_zeroed(1, sizeof(*shape));
		shape->mesh = mesh_ref(mesh);
		map_put(&stage->shapes_by_mesh, (uintptr_t)mesh, shape);
		ARRAY_PUSH(&stage->shapes, shape);
	}
	return shape;
}

static const struct skin *share_skins(struct stage *stage, const struct mesh *mesh,
				      const struct look *look)
{
	if (!mesh->finish && look->front.shading != SHADING_PBR &&
	    look->back.shading != SHADING_PBR)
		return NULL;

	struct skin_pair *pair = intern(&stage->skins, (const void *[]){ mesh, look });

	if (!pair->sides[0].coating.finish) {
		skin_init(&pair->sides[0], mesh, look, &look->front, &stage->pyramids);
		skin_init(&pair->sides[1], mesh, look, &look->back, &stage->pyramids);
	}
	return pair->sides;
}

static void place_mesh(void *context, const struct traversed_mesh *found)
{
	struct stage *stage = context;
	struct look look;

	if (found->mesh->primitive_count == 0)
		return;
	look_resolve(&look, found->mesh, found->attributes, &stage->tables->attributes);
	if (look.invisible)
		return;

	struct placement placement = { *found->matrix, share_shape(stage, found->mesh),
				       .look = intern(&stage->looks, &look) };

	placement.skins = share_skins(stage, found->mesh, placement.look);
	if (found->mesh->kind == MESH_LINES && look.line.type != LINE_SOLID) {
		struct target target = target_for(stage, &placement);

		placement.lengths_before = stroke_measure_polylines(&target);
	}
	ARRAY_PUSH(&stage->placements, placement);
	if (look.hides_surfaces)
		stage->first_of_last = stage->placements.count;
	else
		stage->some_ignore_depth = true;
}

static void prepare_shapes(void *context, struct parallel_range range)
{
	struct stage *stage = context;

	for (size_t i = range.begin; i < range.end; i++)
		shape_prepare(stage->shapes.items[i]);
}

struct stage *stage_create(const struct raycast_request *request, struct error *error)
{
	struct stage *stage = alloc_zeroed(1, sizeof(*stage));

	stage->tables = request->tables;
	stage->looks.key_size = stage->looks.item_size = sizeof(struct look);
	stage->skins.key_size = offsetof(struct skin_pair, sides);
	stage->skins.item_size = sizeof(struct skin_pair);
	/* With a border, where what is out of view gathers. */
	stage->window =
		(struct box){ { -1, -1, -1 },
			      { request->width + 1, request->height + 1, PIXELS_DEEP + 1 } };
	for (int i = 0; i < VIEW_COUNT; i++)
		camera_init(&stage->cameras[i], &request->tables->views[i], request);
	if (!traverse(&request->network, request->tables, place_mesh, stage, error)) {
		stage_destroy(stage);
		return NULL;
	}
	parallel_for(stage->shapes.count, 1, prepare_shapes, stage);
	bvh_build(&stage->hierarchy, (uint32_t)stage->placements.count, 1, placement_bounds, stage);
	return stage;
}

void stage_destroy(struct stage *stage)
{
	ARRAY_FOR_EACH (placement, &stage->placements)
		free(placement->lengths_before);
	ARRAY_FOR_EACH (shape, &stage->shapes)
		shape_finish(*shape);
	ARRAY_FINISH(&stage->placements);
	ARRAY_FINISH(&stage->shapes);
	map_finish(&stage->shapes_by_mesh, free);
	intern_pool_clear(&stage->skins);
	map_finish(&stage->pyramids, pyramid_destroy);
	intern_pool_clear(&stage->looks);
	bvh_finish(&stage->hierarchy);
	free(stage);
}

static struct beam beam_around(const struct rays *rays, const struct mat4 *to_window, double margin,
			       bool stops_at_hits)
{
	static const double far_plane = 1;
	struct vec2 first = rays->origin;

	return (struct beam){
		to_window,
		{ first.x - margin, first.y - margin },
		{ first.x + rays->columns - 1 + margin, first.y + rays->rows - 1 + margin },
		stops_at_hits ? &rays->depth_limit : &far_plane,
	};
}

static void cast_at_primitives(void *context, const uint32_t *primitives, uint32_t count)
{
	const struct target *target = context;
	const struct look *look = target->placement->look;
	enum mesh_kind kind = target->placement->shape->mesh->kind;
	bool has_surface = has_style(look, STYLE_SURFACE) || look->front.rim || look->back.rim;
	bool has_outline = look_widest_pen(look) > 0;

	for (uint32_t i = 0; i < count; i++) {
		if (kind == MESH_POINTS)
			stroke_cast_point(target, primitives[i]);
		if (kind == MESH_LINES)
			stroke_cast_segment(target, primitives[i]);
		if (kind == MESH_TRIANGLES && has_surface)
			surface_cast(target, primitives[i]);
		if (kind == MESH_TRIANGLES && has_outline)
			stroke_cast_outline(target, primitives[i]);
	}
	rays_update_limit(target->rays);
}

struct cast {
	const struct stage *stage;
	struct rays *rays;
};

static void cast_at_placements(void *context, const uint32_t *indices, uint32_t count)
{
	const struct cast *cast = context;

	for (uint32_t i = 0; i < count; i++) {
		const struct placement *placement = &cast->stage->placements.items[indices[i]];
		struct target target = target_for(cast->stage, placement);
		struct beam beam =
			beam_around(cast->rays, &target.to_window, reach(placement->look),
				    placement->look->hides_surfaces);

		target.order = indices[i];
		if (!placement->look->hides_surfaces)
			target.turn =
				indices[i] < cast->stage->first_of_last ? TURN_IN_ORDER : TURN_LAST;
		target.rays = cast->rays;
		bvh_search(placement->shape->primitives, &beam, cast_at_primitives, &target);
	}
}

void stage_cast(const struct stage *stage, struct rays *rays)
{
	struct mat4 to_window = mat4_scaling((struct vec3){ 1, 1, 1 / PIXELS_DEEP });
	struct beam beam = beam_around(rays, &to_window, 0, !stage->some_ignore_depth);

	bvh_search(&stage->hierarchy, &beam, cast_at_placements, &(struct cast){ stage, rays });
}
