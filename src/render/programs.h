/* Shader programs, each compiled when it is first needed. */
#pragma once

#include <GLES3/gl3.h>

#include "base/error.h"
#include "base/intern.h"
#include "render/variant.h"

/* The shaders' uniforms, less their "u_". */
/* clang-format off */
#define FOR_EACH_UNIFORM(X) \
	X(matrix) X(for_normals) X(handedness) X(orientation) X(projection) X(half_screen) X(eye) \
	X(side) X(opacity) X(clip_planes) X(pseudo) X(cue_z) X(cue_w) X(cue_scales) X(cue_color) \
	X(light_position) X(light_color) X(light_axis) X(light_falloff) X(light_cone) \
	X(ambient) X(diffuse) X(specular) X(specular_power) X(diffuse_power) \
	X(factors) X(strengths) X(emissive) X(specular_factor) X(ambient_light) X(uv_rows) \
	X(pen_size) X(pattern) X(dash_unit) X(marker) \
	X(hatch) X(box_origin) X(box_across) X(box_up) X(box_size) X(cell_counts) \
	X(sprite) X(pointer) X(turn)
/* clang-format on */

/* Each sampler always reads the same unit. */
enum texture_unit {
	UNIT_PICTURE,
	UNIT_LAYERS,
	UNIT_TERM_TABLE,
	UNIT_ROOT_TABLE,
	UNIT_CELLS,
	UNIT_PSEUDO_COLORS,
	UNIT_REFLECTIONS,
	UNIT_DIFFUSE_LIGHT,
	UNIT_FIRST_MAP, /* Plus a texture's role. */
};

struct program {
	struct variant variant;
	GLuint name;
	/* Locations; -1, which GL ignores, where the variant has no use for one. */
#define X(uniform) GLint uniform;
	FOR_EACH_UNIFORM(X)
#undef X
};

struct programs {
	struct intern_pool pool;
};

void programs_init(struct programs *programs);
void programs_finish(struct programs *programs);
/* Makes it the current program. NULL if the driver refuses it. */
const struct program *programs_use(struct programs *programs, const struct variant *variant,
				   struct error *error);
