/* Points, lines and faces that share one list of vertices, on their way into meshes. */
#pragma once

#include "import/primitives.h"
#include "import/reader.h"
#include "import/vertices.h"

struct figure {
	struct vertices vertices;
	struct primitives primitives[MESH_TRIANGLES + 1]; /* By kind. */
};

void figure_init(struct figure *figure);
void figure_finish(struct figure *figure);

/* Colours the primitives of a kind from `first` on. Earlier ones with no colour get grey. */
void figure_color(struct figure *figure, enum mesh_kind kind, size_t first, struct rgba8 color);
/*
 * Moves the primitives into `part`, where their own colours win over those of vertices. If it is
 * the `last` time, the vertices may go with them.
 */
bool figure_show_part(struct figure *figure, struct import *import, struct structure *part,
		      bool last);
/* Makes it the whole model. With no primitives, it is a point cloud. */
bool figure_show(struct figure *figure, struct import *import);
