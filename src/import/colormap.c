#include "import/colormap.h"

#include <stdio.h>
#include <strings.h>

#include "base/srgb.h"
#include "import/bulk.h"
#include "import/color.h"

/* Björn Ottosson's Oklab, in which equal distances look equal. */
static struct rgba8 from_oklab(double lightness, double a, double b)
{
	static const struct vec3 to_linear[] = {
		{ 4.0767416621, -3.3077115913, 0.2309699292 },
		{ -1.2684380046, 2.6097574011, -0.3413193965 },
		{ -0.0041960863, -0.7034186147, 1.7076147010 },
	};
	double l = lightness + 0.3963377774 * a + 0.2158037573 * b;
	double m = lightness - 0.1055613458 * a - 0.0638541728 * b;
	double s = lightness - 0.0894841775 * a - 1.2914855480 * b;
	struct vec3 cones = { l * l * l, m * m * m, s * s * s };
	double rgb[3];

	for (int i = 0; i < 3; i++)
		rgb[i] = srgb_encode(vec3_dot(to_linear[i], cones));
	return color_scaled(rgb, UINT8_MAX);
}

/* It starts light enough for thin lines to show, and is paler midway, where sRGB has less room. */
void colormap_fill(struct legend *legend)
{
	legend->color_count = LEGEND_MAX_COLORS;
	for (int i = 0; i < LEGEND_MAX_COLORS; i++) {
		double along = i / (LEGEND_MAX_COLORS - 1.0), from_middle = 2 * along - 1;
		double chroma = 0.11 + 0.07 * from_middle * from_middle;
		double hue = radians(300 - 198 * along);

		legend->colors[i] =
			from_oklab(0.5 + 0.42 * along, chroma * cos(hue), chroma * sin(hue));
	}
}

bool colormap_is_wanted(const struct import *import)
{
	const char *name = import->options->coloring.scalars;

	return !import->options->ignore_colors && !(name && strcasecmp(name, "none") == 0);
}

bool colormap_refuse_name(struct import *import, const char *const *names, size_t count)
{
	char choices[sizeof(import->error->remedy)] = "none";

	for (size_t i = 0, used; i < count && (used = strlen(choices)) + 1 < sizeof(choices); i++)
		snprintf(choices + used, sizeof(choices) - used, ", %s", names[i]);
	error_set(import->error, "%s: there are no scalars called \"%s\"", import->source.path,
		  import->options->coloring.scalars);
	error_set_remedy(import->error, "choose from %s", choices);
	return false;
}

static void find_range(const double *values, size_t count, double range[2])
{
	double low = INFINITY, high = -INFINITY;

	for (size_t i = 0; i < count; i++) {
		if (isfinite(values[i])) {
			low = MIN(low, values[i]);
			high = MAX(high, values[i]);
		}
	}
	range[0] = low <= high ? low : 0;
	range[1] = low <= high ? high : 0;
}

static struct rgba8 *map_values(const struct legend *legend, const double *values, size_t count)
{
	struct rgba8 *colors = bulk_alloc(count, sizeof(*colors));
	double low = legend->low, last = legend->color_count - 1;
	double scale = legend->high > low ? legend->color_count / (legend->high - low) : 0;
	double start = scale > 0 ? 0 : last / 2;

	for (size_t i = 0; i < count; i++) {
		double place = start + (values[i] - low) * scale;

		colors[i] = isnan(place) ? COLORMAP_NO_VALUE
					 : legend->colors[(int)CLAMP(place, 0, last)];
	}
	return colors;
}

struct rgba8 *colormap_apply(struct import *import, const char *title, const double *values,
			     size_t count)
{
	struct coloring coloring = import->options->coloring;
	struct legend *legend = &import->legend;

	if (coloring.range[0] == coloring.range[1])
		find_range(values, count, coloring.range);
	if (coloring.range[0] == coloring.range[1] && !coloring.scalars) {
		legend->color_count = 0;
		return NULL;
	}
	if (legend->color_count == 0)
		colormap_fill(legend);
	snprintf(legend->title, sizeof(legend->title), "%s", title);
	legend->low = coloring.range[0];
	legend->high = coloring.range[1];
	return map_values(legend, values, count);
}

void colormap_vertices(struct import *import, const char *title, const double *values,
		       struct vertices *vertices)
{
	size_t count = vertices->positions.count;

	vertices->colors.items = colormap_apply(import, title, values, count);
	vertices->colors.count = vertices->colors.capacity = vertices->colors.items ? count : 0;
}
