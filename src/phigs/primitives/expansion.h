/* What primitives share as they expand into meshes. */
#pragma once

#include "geom/builder.h"
#include "phigs.h"
#include "scene/state.h"

static inline void emit(const struct expansion *expansion, struct element element)
{
	expansion->emit(expansion->context, &element);
}

static inline void emit_mesh(const struct expansion *expansion, struct mesh *mesh)
{
	struct element element; /* Clearing all of it would be slow. */

	element.type = ELEMENT_MESH;
	element.mesh = mesh;
	expansion->emit(expansion->context, &element);
}

/* Sets an aspect, whatever its source flag says. */
void emit_aspect(const struct expansion *expansion, struct element element);
/* Emits what has been built, and finishes the builder. */
void emit_built(const struct expansion *expansion, struct builder *builder, bool edgeless);

/* From world coordinates to normalized projection ones, in the current view. */
struct mat4 world_to_npc(const struct surroundings *surroundings);
const struct view *current_view(const struct surroundings *surroundings);

/* An index needs the surroundings. */
struct rgba8 color_to_draw(Pint model, Pcoval color, const struct expansion *expansion);
