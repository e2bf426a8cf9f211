#include "overlay/legend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "overlay/paint.h"

#define MAX_TICKS 8
#define LEAST_SCREEN 160
#define LEAST_EM 10

static const struct rgba8 card_color = { 16, 18, 22, 190 }, ink = { 240, 240, 240, 255 };

struct tick {
	double along; /* From 0 at the low end to 1. */
	struct lettering label;
};

struct card {
	const struct legend *legend;
	int em;
	struct lettering title;
	struct tick ticks[MAX_TICKS];
	int tick_count;
};

/* Without fonts the colours still show. */
static void set_text(struct lettering *lettering, const char *text, struct lettering_style style)
{
	struct error error;

	if (!lettering_init(lettering, text, &style, &error) && style.bold)
		error_report(&error);
}

static void add_tick(struct card *card, double along, double value, int digits)
{
	struct tick *tick = &card->ticks[card->tick_count++];
	char text[32];

	snprintf(text, sizeof(text), "%.*g", digits, value + 0.0);
	tick->along = along;
	set_text(&tick->label, text, (struct lettering_style){ .size = card->em });
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double least)
{
	double power = pow(10, floor(log10(least)));

	if (least > 5 * power)
		return 10 * power;
	return least > 2 * power ? 5 * power : 2 * power;
}

/* The two ends, and the round numbers that have room between them. */
static void add_ticks(struct card *card, int bar_height)
{
	double low = card->legend->low, high = card->legend->high, span = high - low;
	double size = fmax(fabs(low), fabs(high)), gap = 1.3 * card->em / bar_height;

	if (!isnormal(span)) {
		add_tick(card, 0.5, low, 6);
		return;
	}

	double step = round_step(span * fmax(gap, 1.0 / (MAX_TICKS - 2)));
	/* Enough to tell the ticks apart, and to write thousands out. */
	int digits = (int)fmin(fmax(log10(size / span) + 4, size < 1e7 ? log10(size) + 1 : 0), 15);

	add_tick(card, 0, low, digits);
	add_tick(card, 1, high, digits);
	for (int i = 0; i < MAX_TICKS - 2; i++) {
		double value = (floor(low / step) + 1 + i) * step, along = (value - low) / span;

		if (along > gap && along < 1 - gap)
			add_tick(card, along, value, digits);
	}
}

static void paint_scale(struct image *image, const struct card *card, struct area bar)
{
	const struct legend *legend = card->legend;
	int height = bar.bottom - bar.top;

	for (int y = bar.top; y < bar.bottom; y++) {
		int from_low = bar.bottom - 1 - y;

		paint_box(image, (struct area){ bar.left, y, bar.right, y + 1 }, 0,
			  legend->colors[(2 * from_low + 1) * legend->color_count / (2 * height)]);
	}
	for (const struct tick *tick = card->ticks; tick < card->ticks + card->tick_count; tick++) {
		int y = bar.bottom - 1 - (int)lround(tick->along * (height - 1));

		paint_box(image, (struct area){ bar.right, y, bar.right + card->em / 4, y + 1 }, 0,
			  ink);
		paint_lettering(image, bar.right + card->em / 2, y - tick->label.height / 2,
				&tick->label, ink);
	}
}

struct image legend_paint(const struct legend *legend, int screen_width, int screen_height)
{
	int side = MIN(screen_width, screen_height), bar_height = side * 2 / 5, label_width = 0;

	if (legend->color_count == 0 || side < LEAST_SCREEN)
		return (struct image){ 0 };

	int em = MAX(side / 50, LEAST_EM), margin = em * 3 / 4;
	struct card card = { legend, .em = em };

	set_text(&card.title, legend->title,
		 (struct lettering_style){ em, .bold = true, .max_width = MIN(10 * em, side / 2),
					   .max_height = 3 * em });
	add_ticks(&card, bar_height);
	for (int i = 0; i < card.tick_count; i++)
		label_width = MAX(label_width, card.ticks[i].label.width);

	int top = margin + card.title.height + em;
	struct image image =
		paint_blank(2 * margin + MAX(card.title.width, em + em / 2 + label_width),
			    top + bar_height + em / 2 + margin);

	paint_box(&image, area_of_image(&image), em / 2.0, card_color);
	paint_lettering(&image, margin, margin, &card.title, ink);
	paint_scale(&image, &card, (struct area){ margin, top, margin + em, top + bar_height });
	lettering_finish(&card.title);
	for (int i = 0; i < card.tick_count; i++)
		lettering_finish(&card.ticks[i].label);
	return image;
}
