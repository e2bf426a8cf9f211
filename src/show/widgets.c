#include "show/widgets.h"

#include <stdatomic.h>

#include "base/macros.h"

#define MAX_DOTS 9
#define SHRINK_STEP 0.9
#define SMALLEST_SCALE 0.7 /* Below this a long caption is cut instead. */

/* Dark enough under white text whatever lies behind. */
static const struct rgba8 panel = { 14, 16, 21, 226 };
static const struct rgba8 solid_panel = { 14, 16, 21, 255 };
static const struct rgba8 rim = { 255, 255, 255, 44 };
static const struct rgba8 white = { 250, 248, 244, 255 };
static const struct rgba8 pale = { 212, 213, 216, 255 };
static const struct rgba8 faint = { 255, 255, 255, 96 };

static struct lettering set(const struct theme *theme, const char *text,
			    struct lettering_style style)
{
	static atomic_flag has_complained = ATOMIC_FLAG_INIT;
	struct lettering lettering = { 0 };
	struct error error;

	style.size *= theme->em;
	style.family = theme->font;
	if (text && !lettering_init(&lettering, text, &style, &error) &&
	    !atomic_flag_test_and_set(&has_complained))
		error_report(&error);
	return lettering;
}

static struct image plate(int width, int height, double corner_radius)
{
	struct image image = paint_blank(width, height);

	paint_box(&image, area_of_image(&image), corner_radius, panel);
	return image;
}

static void paint_cross(struct image *image, struct vec2 center, struct vec2 arm, double width,
			struct rgba8 color)
{
	struct vec2 other = { -arm.y, arm.x };

	paint_stroke(image, vec2_sub(center, arm), vec2_add(center, arm), width, color);
	paint_stroke(image, vec2_sub(center, other), vec2_add(center, other), width, color);
}

struct card_text {
	struct lettering title, caption;
	int gap;
};

static struct card_text set_card(const struct theme *theme, const struct card_request *request,
				 int width, int height)
{
	for (int step = 0;; step++) {
		double scale = pow(SHRINK_STEP, step);
		struct card_text text = { 0 };

		text.title =
			set(theme, request->title,
			    (struct lettering_style){
				    .size = scale * (request->closes ? 1.35 : 1.75),
				    .bold = true,
				    .max_width = width - (request->closes ? ems(theme, 1.2) : 0),
				    .max_height = request->caption ? height / 2 : height });
		text.gap = text.title.height > 0 ? ems(theme, 1.4 * scale) : 0;
		text.caption =
			set(theme, request->caption,
			    (struct lettering_style){
				    .size = scale,
				    .max_width = width,
				    .max_height = MAX(height - text.title.height - text.gap, 1) });
		if (text.caption.height == 0)
			text.gap = 0;
		if (!(text.title.is_cut || text.caption.is_cut) ||
		    scale * SHRINK_STEP < SMALLEST_SCALE)
			return text;
		lettering_finish(&text.title);
		lettering_finish(&text.caption);
	}
}

/* Where something starts, if it keeps to the side that the text begins on. */
static int start_of(const struct lettering *text, const struct image *card, int padding, int width)
{
	return text->right_to_left ? card->width - padding - width : padding;
}

static void paint_card(struct image *card, const struct theme *theme, const struct card_text *text,
		       int padding)
{
	const struct lettering *title = &text->title, *caption = &text->caption;
	int below_title = padding + title->height;
	int rule_width = ems(theme, 2.4), rule_height = ems(theme, 0.12);
	int rule_left = start_of(title, card, padding, rule_width);
	int rule_top = below_title + (text->gap - rule_height) * 2 / 5;

	paint_lettering(card, start_of(title, card, padding, title->width), padding, title, white);
	if (text->gap > 0)
		paint_box(card,
			  (struct area){ rule_left, rule_top, rule_left + rule_width,
					 rule_top + rule_height },
			  0, theme->accent);
	paint_lettering(card, start_of(caption, card, padding, caption->width),
			below_title + text->gap, caption, pale);
}

struct image widget_card(const struct theme *theme, const struct card_request *request)
{
	int padding = MIN(ems(theme, 1.5), request->width / 14);
	struct card_text text = set_card(theme, request, MAX(request->width - 2 * padding, 1),
					 MAX(request->max_height - 2 * padding, 2));
	int height = text.title.height + text.gap + text.caption.height;
	struct image card = { 0 };

	if (height > 0) {
		card = plate(request->width, height + 2 * padding, 0.6 * theme->em);
		paint_card(&card, theme, &text, padding);
	}
	if (height > 0 && request->closes) {
		double inset = 1.2 * theme->em, arm = 0.3 * theme->em;

		paint_cross(&card,
			    (struct vec2){ text.title.right_to_left ? inset : card.width - inset,
					   inset },
			    (struct vec2){ arm, arm }, 0.1 * theme->em, pale);
	}
	lettering_finish(&text.title);
	lettering_finish(&text.caption);
	return card;
}

/* Two lines at most. `lead` is room before the text. */
static struct image pill(const struct theme *theme, const char *words, struct lettering_style style,
			 int lead)
{
	int across = ems(theme, 0.8 * style.size), down = ems(theme, 0.3 * style.size);
	struct image image = { 0 };

	style.max_width = MAX(style.max_width - 2 * across - lead, 1);
	style.max_height = ems(theme, 3.2 * style.size);
	style.centered = true;

	struct lettering text = set(theme, words, style);

	if (text.width > 0) {
		image = plate(text.width + 2 * across + lead, text.height + 2 * down,
			      style.size * theme->em);
		paint_lettering(&image, across + lead, down, &text, white);
	}
	lettering_finish(&text);
	return image;
}

struct image widget_heading(const struct theme *theme, const char *text, int max_width)
{
	return pill(theme, text,
		    (struct lettering_style){ 1.45, .bold = true, .max_width = max_width }, 0);
}

struct image widget_label(const struct theme *theme, const char *text, int max_width)
{
	return pill(theme, text, (struct lettering_style){ 0.85, .max_width = max_width }, 0);
}

struct image widget_hint(const struct theme *theme, const char *text, int max_width)
{
	struct image image =
		pill(theme, text, (struct lettering_style){ 0.95, .max_width = max_width },
		     ems(theme, 1.3));
	struct vec2 touch = { 1.1 * theme->em, image.height / 2.0 };

	paint_stroke(&image, touch, touch, 0.42 * theme->em, theme->accent);
	paint_ring(&image, touch, 0.46 * theme->em, 0.08 * theme->em, theme->accent);
	return image;
}

/* Of an odd size, so that its middle is a pixel's. */
static struct image disc(double diameter, struct rgba8 color, struct vec2 *center)
{
	int side = ((int)diameter + 3) | 1;
	struct image image = paint_blank(side, side);

	*center = (struct vec2){ side / 2.0, side / 2.0 };
	paint_stroke(&image, *center, *center, diameter, color);
	return image;
}

struct image widget_pin(const struct theme *theme, bool is_open)
{
	double em = theme->em;
	struct vec2 center;
	struct image image = disc(1.7 * em, is_open ? theme->accent : panel, &center);

	paint_ring(&image, center, 0.79 * em, 0.12 * em, is_open ? white : theme->accent);
	if (is_open)
		paint_stroke(&image, center, center, 0.5 * em, solid_panel);
	else
		paint_cross(&image, center, (struct vec2){ 0.33 * em, 0 }, 0.12 * em, white);
	return image;
}

struct image widget_arrow(const struct theme *theme, int direction, bool is_pressed)
{
	double em = theme->em;
	struct vec2 center;
	struct image image = disc(3 * em, is_pressed ? theme->accent : panel, &center);
	struct vec2 tip = { center.x + direction * 0.3 * em, center.y };

	paint_ring(&image, center, 1.47 * em, 0.06 * em, rim);
	for (int side = -1; side <= 1; side += 2)
		paint_stroke(
			&image, tip,
			vec2_add(tip, (struct vec2){ -direction * 0.48 * em, side * 0.48 * em }),
			0.14 * em, is_pressed ? solid_panel : white);
	return image;
}

struct image widget_dots(const struct theme *theme, int position, int count)
{
	int dots = MIN(count, MAX_DOTS);
	double em = theme->em, pitch = 0.9 * em, length = (dots - 1) * pitch;
	struct image image = plate((int)(length + 1.6 * em) + 1, ems(theme, 1.3), 0.65 * em);
	struct vec2 first = { (image.width - length) / 2, image.height / 2.0 };
	struct vec2 here = { first.x + length * position / MAX(count - 1, 1), first.y };

	/* Too many to count at a glance make a track. */
	if (count > dots)
		paint_stroke(&image, first, (struct vec2){ first.x + length, first.y }, 0.12 * em,
			     faint);
	for (int i = 0; count == dots && i < dots; i++) {
		struct vec2 at = { first.x + i * pitch, first.y };

		paint_stroke(&image, at, at, 0.3 * em, faint);
	}
	paint_stroke(&image, here, here, 0.46 * em, theme->accent);
	return image;
}
