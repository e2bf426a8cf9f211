#include "css/aspects.h"

struct material material_default(void)
{
	return (struct material){
		.ambient = 1,
		.diffuse = 1,
		.specular = 1,
		.ambient_color = { .index = COLOR_INTRINSIC },
		.specular_color = color_rgb(1, 1, 1),
		.specular_power = 1,
		.diffuse_power = 1,
		.opacity = 1,
	};
}

struct aspects aspects_default(void)
{
	struct color foreground = { .index = 1 };
	struct face_aspects face = { STYLE_SURFACE,    1,
				     foreground,       SHADING_FLAT,
				     REFLECTANCE_NONE, material_default() };
	struct text_layout layout = { .height = 0.01F, .up = { 0, 1 } };

	return (struct aspects){
		.front = face,
		.back = face,
		.roughness = 0.5F,
		.edge = { LINE_SOLID, 1, foreground },
		.line = { LINE_SOLID, 1, foreground },
		.marker = { MARKER_DOT, 1, foreground },
		.stroke_reflectance = REFLECTANCE_NONE,
		.stroke_material = material_default(),
		.line_shading = SHADING_GOURAUD,
		.text = { .font = 1, .expansion = 1, .color = foreground },
		.text_layout = layout,
		.annotation_layout = layout,
		.annotation_style = 1,
		.pattern_size = { 1, 1 },
		.pattern_frame = { .across.x = 1, .up.y = 1 },
		.curve_approximation = { 1, 1, 1 },
		.surface_approximation = { 1, 1, 1 },
		.isolines.type = 1,
		.hides_surfaces = 1,
		.bundle_index = { 1, 1, 1, 1, 1 },
	};
}
