#include "phigs/aspects.h"

#include "base/macros.h"
#include "vitrine.h"

static int32_t one_of(Pint value, Pint last)
{
	return value >= 1 && value <= last ? value : 1;
}

int32_t aspect_line_type(Pint type)
{
	return one_of(type, PLINE_DASH_DOT);
}

int32_t aspect_marker_type(Pint type)
{
	if (type == PMARKER_DOT)
		return MARKER_PIXEL;
	return type > PMARKER_DOT && type <= PMARKER_CROSS ? type : MARKER_ASTERISK;
}

int32_t aspect_style(Pint style)
{
	static const int32_t styles[] = {
		[PSTYLE_HOLLOW] = STYLE_HOLLOW, [PSTYLE_SOLID] = STYLE_SURFACE,
		[PSTYLE_PAT] = STYLE_PATTERN,	[PSTYLE_HATCH] = STYLE_HATCH,
		[PSTYLE_EMPTY] = STYLE_EMPTY,
	};

	return (size_t)style < ARRAY_LENGTH(styles) ? styles[style] : STYLE_HOLLOW;
}

int32_t aspect_shading(Pint method)
{
	return method == VITRINE_SHADING_PBR ? SHADING_PBR : one_of(method, PSD_NORMAL);
}

int32_t aspect_line_shading(Pint method)
{
	return one_of(method, PSD_COLOUR);
}

int32_t aspect_reflectance(Pint equation)
{
	return one_of(equation, PREFL_AMB_DIFF_SPEC);
}

float aspect_line_width(Pfloat scale)
{
	return CLAMP(scale * NOMINAL_LINE_WIDTH, MIN_PEN_SIZE, MAX_LINE_WIDTH);
}

float aspect_marker_size(Pfloat scale)
{
	return CLAMP(scale * NOMINAL_MARKER_SIZE, MIN_PEN_SIZE, MAX_MARKER_SIZE);
}

struct material aspect_material(const Prefl_props *properties)
{
	struct material material = material_default();

	material.ambient = properties->ambient_coef;
	material.diffuse = properties->diffuse_coef;
	material.specular = properties->specular_coef;
	material.specular_color = color_from_gcolr(&properties->specular_colr);
	material.specular_power = MAX(properties->specular_exp, 0);
	return material;
}
