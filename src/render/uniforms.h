/* Tells the current scene program about a pass. */
#pragma once

#include "render/programs.h"
#include "render/shot.h"

/*
 * The pass's whole variant. It has a slot for each light that the table defines, so switching
 * a light or changing its values needs no other program.
 */
struct variant uniforms_variant(const struct shot *shot, const struct pass *pass);
/* What depends on the pass's look, paint, pen and side. */
void uniforms_set_look(const struct program *program, const struct shot *shot,
		       const struct pass *pass);
/* From the instances' coordinates to view coordinates. */
void uniforms_set_orientation(const struct program *program, struct mat4 orientation);
/* Only for a variant that draws one instance. */
void uniforms_set_instance(const struct program *program, const struct instance *instance);
