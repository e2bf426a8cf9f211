#include "phigs/primitives/expansion.h"

#include "phigs/color.h"

void emit_aspect(const struct expansion *expansion, struct element element)
{
	emit(expansion,
	     (struct element){ ELEMENT_ASPECT_SOURCE, .source = { element.type, false } });
	emit(expansion, element);
}

void emit_built(const struct expansion *expansion, struct builder *builder, bool edgeless)
{
	struct mesh mesh = builder_lend(builder);

	mesh.edgeless = edgeless;
	if (mesh.primitive_count > 0)
		emit_mesh(expansion, &mesh);
	builder_finish(builder);
}

const struct view *current_view(const struct surroundings *surroundings)
{
	int32_t index = surroundings->aspects->view_index;

	return &surroundings->tables->views[index > 0 && index < VIEW_COUNT ? index : 0];
}

struct mat4 world_to_npc(const struct surroundings *surroundings)
{
	const struct view *view = current_view(surroundings);
	struct mat4 to_clip = mat4_multiply(&view->projection, &view->orientation);
	struct mat4 clip_to_npc = mat4_identity();

	mat4_invert(&surroundings->tables->workstation_transform, &clip_to_npc);
	return mat4_multiply(&clip_to_npc, &to_clip);
}

struct rgba8 color_to_draw(Pint model, Pcoval color, const struct expansion *expansion)
{
	if (model != PINDIRECT)
		return direct_color_bytes(model, &color);
	return indexed_color_bytes(expansion->surroundings->attributes->colors, color.ind);
}
