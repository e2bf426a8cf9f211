#include "scene/tables.h"

#include <string.h>

#include "base/macros.h"

static const struct pattern check = { 2, 2, .cells = { { 1 }, { 0 }, { 0 }, { 1 } } };

void tables_init(struct tables *tables)
{
	static const struct rgba first_colors[] = {
		{ 0, 0, 0, 1 }, { 1, 1, 1, 1 }, { 1, 0, 0, 1 }, { 0, 1, 0, 1 },
		{ 0, 0, 1, 1 }, { 1, 1, 0, 1 }, { 0, 1, 1, 1 }, { 1, 0, 1, 1 },
	};

	memset(tables, 0, sizeof(*tables));
	tables->attributes.initial = aspects_default();
	tables->workstation_transform = (struct mat4){
		{ { 2, 0, 0, -1 }, { 0, 2, 0, -1 }, { 0, 0, -2, 1 }, { 0, 0, 0, 1 } }
	};
	tables->background = first_colors[0];
	tables->environment_intensity = tables->exposure = 1;
	tables->attributes.highlight_color = (struct rgba){ 1, 0.5F, 0, 1 };
	tables->patterns[1] = check;
	for (size_t i = 0; i < VIEW_COUNT; i++)
		tables->views[i] =
			(struct view){ .orientation = mat4_identity(),
				       .projection = view_parallel((struct vec2){ 1, 1 }, -1, 1) };
	for (size_t i = 0; i < COLOR_COUNT; i++)
		tables->attributes.colors[i] = first_colors[i < ARRAY_LENGTH(first_colors) ? i : 1];
	for (size_t kind = 0; kind < BUNDLE_KIND_COUNT; kind++) {
		for (size_t i = 0; i < BUNDLE_COUNT; i++) {
			tables->attributes.bundles[kind][i] = aspects_default();
			tables->attributes.bundle_indices[kind][i] = (int32_t)i;
		}
	}
}

static bool is_defined(const struct pattern *pattern)
{
	return MIN(pattern->width, pattern->height) >= 1 &&
	       MAX(pattern->width, pattern->height) <= PATTERN_MAX_SIDE;
}

const struct pattern *tables_pattern(const struct tables *tables, int32_t index)
{
	if (is_defined(&tables->patterns[index]))
		return &tables->patterns[index];
	return is_defined(&tables->patterns[1]) ? &tables->patterns[1] : &check;
}

struct rgba tables_cell_color(const struct tables *tables, const struct pattern *pattern, int cell)
{
	struct rgba8 direct = pattern->cells[cell].color;
	int32_t index = pattern->cells[cell].index;

	if (pattern->is_direct)
		return (struct rgba){ (float)direct.r / 255, (float)direct.g / 255,
				      (float)direct.b / 255, 1 };
	return tables->attributes.colors[index >= 0 && index < COLOR_COUNT ? index : 1];
}

struct vec3 color_mapping_weights(const struct color_mapping *mapping)
{
	struct vec3 weights = vec3_widen(mapping->weights);
	double sum = weights.x + weights.y + weights.z;

	return isnormal(sum) ? vec3_scale(weights, 1 / sum) : (struct vec3){ 0 };
}
