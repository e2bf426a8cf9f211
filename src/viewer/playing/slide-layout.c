#include "viewer/playing/slide-layout.h"

#include "import/images.h"

static const struct backdrop gallery_wall = {
	BACKDROP_GRADIENT, { 58, 63, 75, 255 }, { 22, 24, 30, 255 }, NULL
};

static struct slide *slide_of(const struct slide_layout *layout)
{
	return layout->programme.slides.items;
}

struct slide_layout *slide_layout_create(const struct programme *programme,
					 const struct slide *slide, const struct options *options)
{
	struct slide_layout *layout = alloc_zeroed(1, sizeof(*layout));

	layout->programme = programme_excerpt(programme, slide);
	if (slide->backdrop.kind == BACKDROP_DEFAULT && !programme->is_plain &&
	    !options->has_background) {
		free(slide_of(layout)->backdrop.image);
		slide_of(layout)->backdrop = gallery_wall;
	}
	return layout;
}

void slide_layout_paint(struct slide_layout *layout, const struct legend *legend,
			struct chrome_key key)
{
	const struct backdrop *backdrop = &slide_of(layout)->backdrop;
	struct image image = { 0 };

	if (backdrop->kind == BACKDROP_IMAGE) {
		stamps_add(&layout->stamps, backdrop->image);
		layout->is_flawed = !image_load(backdrop->image, &image, &layout->flaw);
	}
	layout->chrome = chrome_create(&layout->programme, slide_of(layout), legend, &image, key);
	free(image.pixels);
}

void slide_layout_destroy(struct slide_layout *layout)
{
	if (!layout)
		return;
	chrome_destroy(layout->chrome);
	stamps_finish(&layout->stamps);
	programme_finish(&layout->programme);
	free(layout);
}

void slide_layout_set_tables(const struct slide_layout *layout, struct tables *tables)
{
	const struct backdrop *backdrop = &slide_of(layout)->backdrop;
	struct rgba8 a = backdrop->top, b = backdrop->bottom;
	struct rgba middle = { (float)(a.r + b.r) / 510, (float)(a.g + b.g) / 510,
			       (float)(a.b + b.b) / 510, 1 };

	if (backdrop->kind == BACKDROP_DEFAULT || layout->is_flawed)
		return;
	tables->background = layout->chrome->backdrop.serial ? (struct rgba){ 0 } : middle;
	for (size_t i = 0; i < ARRAY_LENGTH(tables->depth_cues); i++)
		tables->depth_cues[i].color = middle;
}
