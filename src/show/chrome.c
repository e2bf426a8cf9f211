/* The layout. Each piece takes a strip of what is left of the screen; the model gets the rest. */
#include "show/chrome.h"

#include "overlay/legend.h"
#include "show/backdrop.h"
#include "show/widgets.h"

#define COLUMN_SHARE 0.34 /* Of a wide screen, for the cards. */
#define ROW_SHARE 0.34	  /* Of an upright one. */
#define MAX_CARD_EMS 36	  /* Longer lines are hard to read. */

struct layout {
	struct chrome *chrome;
	struct theme theme;
	struct area free;
	int gap;
};

static bool has_words(const char *text)
{
	return text && *text;
}

static int width_of(struct area area)
{
	return area.right - area.left;
}

static int height_of(struct area area)
{
	return area.bottom - area.top;
}

/* `across` and `down` run from 0, against the area's left or top, to 1. */
static struct placard place(struct image image, struct area in, double across, double down)
{
	int left = in.left + (int)((width_of(in) - image.width) * across);
	int top = in.top + (int)((height_of(in) - image.height) * down);

	return (struct placard){ sprite_from(image),
				 { left, top, left + image.width, top + image.height } };
}

/* A kiosk is read from arm's length whatever its resolution, but small panels need a floor. */
static double em_for(int width, int height)
{
	return fmax(sqrt((double)width * height) / 54, CLAMP(MIN(width, height) / 30.0, 4, 15));
}

static void add_button(struct layout *layout, struct button *button, int direction, struct area row)
{
	button->plain =
		place(widget_arrow(&layout->theme, direction, false), row, direction > 0, 1);
	button->pressed = sprite_from(widget_arrow(&layout->theme, direction, true));
}

static void add_navigation(struct layout *layout)
{
	struct chrome *chrome = layout->chrome;
	struct image dots = widget_dots(&layout->theme, chrome->key.position, chrome->key.count);
	int middle = (layout->free.left + layout->free.right) / 2;
	int reach = dots.width / 2 + ems(&layout->theme, 4);
	struct area row = { middle - reach, 0, middle + reach, layout->free.bottom };

	add_button(layout, &chrome->previous, -1, row);
	add_button(layout, &chrome->next, 1, row);
	row.top = chrome->next.plain.area.top;
	chrome->position = place(dots, row, 0.5, 0.5);
	layout->free.bottom = row.top - layout->gap / 2;
}

/* Beside the model on a wide screen, and under it on an upright one. */
static void add_cards(struct layout *layout, const struct slide *slide, bool is_wide)
{
	struct chrome *chrome = layout->chrome;
	struct area room = layout->free;
	int widest = ems(&layout->theme, MAX_CARD_EMS), top = room.bottom;
	double down = is_wide ? 0.5 : 1;

	if (is_wide)
		room.right = room.left + MIN((int)(COLUMN_SHARE * chrome->key.width), widest);
	else
		room.top = room.bottom - (int)(ROW_SHARE * chrome->key.height);

	struct card_request request = { slide->title, slide->caption, MIN(width_of(room), widest),
					height_of(room), false };

	chrome->card = place(widget_card(&layout->theme, &request), room, 0.5, down);
	top = MIN(top, chrome->card.area.top);
	request.closes = true;
	for (size_t i = 0; i < slide->hotspots.count; i++) {
		struct placard *card = &chrome->hotspots[i].card;

		request.title = slide->hotspots.items[i].title;
		request.caption = slide->hotspots.items[i].caption;
		*card = place(widget_card(&layout->theme, &request), room, 0.5, down);
		top = MIN(top, card->area.top);
	}
	if (is_wide)
		layout->free.left = room.right + layout->gap;
	else
		layout->free.bottom = top - layout->gap;
}

static void add_heading(struct layout *layout, const char *title)
{
	struct placard *heading = &layout->chrome->card;

	*heading = place(widget_heading(&layout->theme, title, width_of(layout->free)),
			 layout->free, 0.5, 0);
	layout->free.top = heading->area.bottom;
}

static void add_pins(struct layout *layout, const struct slide *slide)
{
	struct chrome *chrome = layout->chrome;
	int widest = MIN(ems(&layout->theme, 14), width_of(layout->free) / 2);

	chrome->pin = sprite_from(widget_pin(&layout->theme, false));
	chrome->open_pin = sprite_from(widget_pin(&layout->theme, true));
	for (size_t i = 0; i < slide->hotspots.count; i++)
		chrome->hotspots[i].label = sprite_from(
			widget_label(&layout->theme, slide->hotspots.items[i].title, widest));
}

static void add_legend(struct layout *layout, const struct legend *legend)
{
	struct chrome *chrome = layout->chrome;
	struct area room = layout->free;

	room.right = chrome->key.width - chrome->margin;
	chrome->legend =
		place(legend_paint(legend, chrome->key.width, chrome->key.height), room, 1, 0.5);
	if (chrome->legend.sprite.serial)
		layout->free.right = MIN(layout->free.right, chrome->legend.area.left);
}

static void add_backdrop(struct chrome *chrome, const struct backdrop *backdrop,
			 const struct image *image)
{
	if (image->pixels)
		chrome->backdrop =
			sprite_from(backdrop_cover(image, chrome->key.width, chrome->key.height));
	else if (backdrop->kind == BACKDROP_GRADIENT && !backdrop_is_plain(backdrop))
		chrome->backdrop = sprite_from(
			backdrop_gradient(backdrop->top, backdrop->bottom, chrome->key.height));
}

static void lay_out(struct layout *layout, const struct programme *programme,
		    const struct slide *slide)
{
	struct chrome *chrome = layout->chrome;
	bool is_wide = chrome->key.width > chrome->key.height;
	bool has_cards = has_words(slide->caption) || slide->hotspots.count > 0;
	bool has_buttons = programme->has_buttons && chrome->key.count > 1;

	if (has_cards || has_buttons || has_words(slide->title) || has_words(programme->hint))
		layout->free = area_grown(layout->free, -layout->gap);
	if (has_cards && is_wide)
		add_cards(layout, slide, true);
	if (has_buttons)
		add_navigation(layout);
	if (has_cards && !is_wide)
		add_cards(layout, slide, false);
	if (!has_cards && has_words(slide->title))
		add_heading(layout, slide->title);
	if (slide->hotspots.count > 0)
		add_pins(layout, slide);
	if (has_words(programme->hint)) {
		chrome->hint =
			place(widget_hint(&layout->theme, programme->hint, width_of(layout->free)),
			      layout->free, 0.5, 1);
		/* The model's frame has a margin of its own, which the hint may share. */
		layout->free.bottom -= height_of(chrome->hint.area) / 2;
	}
}

struct chrome *chrome_create(const struct programme *programme, const struct slide *slide,
			     const struct legend *legend, const struct image *backdrop_image,
			     struct chrome_key key)
{
	struct chrome *chrome = alloc_zeroed(1, sizeof(*chrome));
	const struct area screen = { 0, 0, key.width, key.height };
	struct layout layout = { chrome,
				 { em_for(key.width, key.height), programme->font,
				   programme->accent },
				 screen,
				 0 };

	layout.gap = MIN(ems(&layout.theme, 1.6), MIN(key.width, key.height) / 30);
	chrome->key = key;
	chrome->margin = layout.gap / 2;
	add_backdrop(chrome, &slide->backdrop, backdrop_image);
	lay_out(&layout, programme, slide);
	add_legend(&layout, legend);
	chrome->model_area = area_is_empty(layout.free) ? screen : layout.free;
	return chrome;
}

void chrome_destroy(struct chrome *chrome)
{
	if (!chrome)
		return;

	struct sprite *sprites[] = {
		&chrome->backdrop,	   &chrome->card.sprite,
		&chrome->hint.sprite,	   &chrome->legend.sprite,
		&chrome->position.sprite,  &chrome->previous.plain.sprite,
		&chrome->previous.pressed, &chrome->next.plain.sprite,
		&chrome->next.pressed,	   &chrome->pin,
		&chrome->open_pin,
	};

	for (size_t i = 0; i < ARRAY_LENGTH(sprites); i++)
		sprite_finish(sprites[i]);
	for (size_t i = 0; i < SLIDE_MAX_HOTSPOTS; i++) {
		sprite_finish(&chrome->hotspots[i].card.sprite);
		sprite_finish(&chrome->hotspots[i].label);
	}
	free(chrome);
}
