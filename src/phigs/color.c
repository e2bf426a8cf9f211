#include "phigs/color.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "base/matrix.h"

const Pcieluv phigs_primaries[3] = {
	{ 0.4507f, 0.5229f, 0.2126f },
	{ 0.1250f, 0.5625f, 0.7152f },
	{ 0.1754f, 0.1579f, 0.0722f },
};

static struct vec3 xyz_from_luv(double u, double v, double luminance)
{
	if (v <= 0)
		return (struct vec3){ 0, 0, 0 };
	return (struct vec3){ luminance * 9 * u / (4 * v), luminance,
			      luminance * (12 - 3 * u - 20 * v) / (4 * v) };
}

static struct mat4 rgb_to_xyz(void)
{
	struct mat4 matrix = mat4_identity();

	for (size_t i = 0; i < 3; i++) {
		const Pcieluv *primary = &phigs_primaries[i];
		struct vec3 xyz =
			xyz_from_luv(primary->cieluv_x, primary->cieluv_y, primary->cieluv_y_lum);

		matrix.m[0][i] = xyz.x;
		matrix.m[1][i] = xyz.y;
		matrix.m[2][i] = xyz.z;
	}
	return matrix;
}

/* The colour of that hue whose components span `low` to `high`. */
static struct vec3 from_hue(double hue, double low, double high)
{
	double sixths = 6 * (hue - floor(hue));
	double red = fabs(sixths - 3) - 1, green = 2 - fabs(sixths - 2),
	       blue = 2 - fabs(sixths - 4);

	return (struct vec3){ low + (high - low) * CLAMP(red, 0, 1),
			      low + (high - low) * CLAMP(green, 0, 1),
			      low + (high - low) * CLAMP(blue, 0, 1) };
}

static float unit(double value)
{
	return (float)fmin(fmax(value, 0), 1);
}

struct rgba rgba_from_model(Pint model, const Pfloat components[3])
{
	struct vec3 given = { components[0], components[1], components[2] }, rgb = given;

	if (model == PMODEL_HSV) {
		rgb = from_hue(given.x, given.z * (1 - given.y), given.z);
	} else if (model == PMODEL_HLS) {
		double reach = given.z * fmin(given.y, 1 - given.y);

		rgb = from_hue(given.x, given.y - reach, given.y + reach);
	} else if (model == PMODEL_CIELUV) {
		struct mat4 to_xyz = rgb_to_xyz(), to_rgb = to_xyz;

		mat4_invert(&to_xyz, &to_rgb);
		rgb = mat4_direction(&to_rgb, xyz_from_luv(given.x, given.y, given.z));
	}
	return (struct rgba){ unit(rgb.x), unit(rgb.y), unit(rgb.z), 1 };
}

static double hue_of(struct vec3 rgb, double high, double range)
{
	double sixths = 0;

	if (range > 0 && high == rgb.x)
		sixths = (rgb.y - rgb.z) / range;
	else if (range > 0 && high == rgb.y)
		sixths = 2 + (rgb.z - rgb.x) / range;
	else if (range > 0)
		sixths = 4 + (rgb.x - rgb.y) / range;
	return sixths / 6 + (sixths < 0);
}

static struct vec3 luv_from_rgb(struct vec3 rgb)
{
	struct mat4 to_xyz = rgb_to_xyz();
	bool black = rgb.x + rgb.y + rgb.z <= 0;
	/* Black has no chromaticity of its own, so it takes white's. */
	struct vec3 xyz = mat4_direction(&to_xyz, black ? (struct vec3){ 1, 1, 1 } : rgb);
	double sum = xyz.x + 15 * xyz.y + 3 * xyz.z;

	return (struct vec3){ 4 * xyz.x / sum, 9 * xyz.y / sum, black ? 0 : xyz.y };
}

void rgba_to_model(struct rgba color, Pint model, Pfloat components[3])
{
	struct vec3 rgb = { color.r, color.g, color.b }, result = rgb;
	double high = fmax(rgb.x, fmax(rgb.y, rgb.z)), low = fmin(rgb.x, fmin(rgb.y, rgb.z));
	double range = high - low, hue = hue_of(rgb, high, range);

	if (model == PMODEL_HSV)
		result = (struct vec3){ hue, range > 0 ? range / high : 0, high };
	else if (model == PMODEL_HLS)
		result = (struct vec3){ hue, (high + low) / 2,
					range > 0 ? range / (1 - fabs(high + low - 1)) : 0 };
	else if (model == PMODEL_CIELUV)
		result = luv_from_rgb(rgb);
	components[0] = unit(result.x);
	components[1] = unit(result.y);
	components[2] = unit(result.z);
}

Pgcolr gcolr_from_parts(Pint type, const Pint *index, const Pfloat *components)
{
	Pgcolr color = { .type = type };

	if (type == PINDIRECT)
		color.val.ind = *index;
	else if (is_color_model(type))
		memcpy(&color.val.general, components, sizeof(color.val.general));
	return color;
}

struct color color_from_index(Pint index)
{
	return (struct color){ .index = index < 0 ? 1 : index };
}

struct color color_from_gcolr(const Pgcolr *color)
{
	if (!is_color_model(color->type))
		return color_from_index(color->type == PINDIRECT ? color->val.ind : 1);

	Pfloat components[] = { color->val.general.x, color->val.general.y, color->val.general.z };

	return (struct color){ COLOR_DIRECT, rgba_from_model(color->type, components) };
}

struct rgba8 rgba_to_opaque_bytes(struct rgba color)
{
	return (struct rgba8){ level_to_byte(color.r), level_to_byte(color.g),
			       level_to_byte(color.b), 255 };
}

struct rgba8 direct_color_bytes(Pint model, const Pcoval *color)
{
	Prgb given = color->direct.rgb;

	return rgba_to_opaque_bytes(
		rgba_from_model(model, (Pfloat[]){ given.red, given.green, given.blue }));
}

struct rgba8 indexed_color_bytes(const struct rgba table[COLOR_COUNT], Pint index)
{
	return rgba_to_opaque_bytes(table[index >= 0 && index < COLOR_COUNT ? index : 1]);
}
