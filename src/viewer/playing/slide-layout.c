#include "viewer/playing/slide-layout.h"

#include "import/images.h"
#include "viewer/playing/suspects.h"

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

static bool load_backdrop(struct slide_layout *layout, const char *path, struct image *image)
{
	stamps_add(&layout->stamps, path);
	if (!suspects_admit_paint(&layout->stamps, &layout->flaw))
		return false;
	suspects_begin(ORDEAL_PAINT, &layout->stamps);

	bool is_loaded = image_load(path, image, &layout->flaw);

	suspects_end(ORDEAL_PAINT);
	return is_loaded;
}

/* Just the buttons, which need no font. */
static void paint_bare(struct slide_layout *layout, struct chrome_key key)
{
	struct programme bare = { .has_buttons = layout->programme.has_buttons,
				  .accent = layout->programme.accent };

	layout->is_flawed = true;
	stamps_finish(&layout->stamps);
	layout->stamps = stamps_copy(&layout->sources);
	layout->chrome = chrome_create(&bare, &(struct slide){ 0 }, &(struct legend){ 0 },
				       &(struct image){ 0 }, key);
}

void slide_layout_paint(struct slide_layout *layout, const struct legend *legend,
			struct chrome_key key)
{
	const struct backdrop *backdrop = &slide_of(layout)->backdrop;
	struct image image = { 0 };

	if (!suspects_admit_paint(&layout->sources, &layout->flaw)) {
		paint_bare(layout, key);
		return;
	}
	if (backdrop->kind == BACKDROP_IMAGE)
		layout->is_flawed = !load_backdrop(layout, backdrop->image, &image);
	suspects_begin(ORDEAL_PAINT, &layout->sources);
	layout->chrome = chrome_create(&layout->programme, slide_of(layout), legend, &image, key);
	suspects_end(ORDEAL_PAINT);
	free(image.pixels);
}

void slide_layout_destroy(struct slide_layout *layout)
{
	if (!layout)
		return;
	chrome_destroy(layout->chrome);
	stamps_finish(&layout->stamps);
	stamps_finish(&layout->sources);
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
