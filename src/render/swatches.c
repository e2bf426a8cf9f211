#include "render/swatches.h"

#include <assert.h>

#include "render/target.h"

#define MAX_COLORS (PATTERN_MAX_SIDE * PATTERN_MAX_SIDE)

static_assert(COLOR_MAPPING_MAX_COLORS <= MAX_COLORS, "a mapping must fit in a swatch");

static void finish_all(struct swatch *swatches, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		glDeleteTextures(1, &swatches[i].texture);
		ARRAY_FINISH(&swatches[i].colors);
	}
}

void swatches_finish(struct swatches *swatches)
{
	finish_all(swatches->patterns, PATTERN_COUNT);
	finish_all(swatches->mappings, COLOR_MAPPING_COUNT);
}

static void bind(struct swatch *swatch, enum texture_unit unit, const struct rgba8 *colors,
		 size_t count)
{
	if (!swatch->texture)
		swatch->texture = texture_create(unit, GL_RGBA8, MAX_COLORS, 1, 0);
	texture_bind(unit, GL_TEXTURE_2D, swatch->texture);
	if (swatch->colors.count == count &&
	    memcmp(swatch->colors.items, colors, count * sizeof(*colors)) == 0)
		return;
	swatch->colors.count = 0;
	ARRAY_APPEND(&swatch->colors, colors, count);
	glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)count, 1, GL_RGBA, GL_UNSIGNED_BYTE,
			colors);
}

void swatches_bind_pattern(struct swatches *swatches, const struct tables *tables, int32_t index)
{
	const struct pattern *pattern = tables_pattern(tables, index);
	int count = pattern->width * pattern->height;
	struct rgba8 colors[MAX_COLORS];

	for (int i = 0; i < count; i++) {
		struct rgba color = tables_cell_color(tables, pattern, i);

		colors[i] = (struct rgba8){ level_to_byte(color.r), level_to_byte(color.g),
					    level_to_byte(color.b), 255 };
	}
	bind(&swatches->patterns[index], UNIT_CELLS, colors, (size_t)count);
}

void swatches_bind_mapping(struct swatches *swatches, const struct tables *tables, int32_t index)
{
	const struct color_mapping *mapping = &tables->color_mappings[index];

	bind(&swatches->mappings[index], UNIT_PSEUDO_COLORS, mapping->colors,
	     (size_t)mapping->color_count);
}
