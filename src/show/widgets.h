/* The look of a show: each piece of its chrome, as a small picture that the caller frees. */
#pragma once

#include "overlay/paint.h"

struct theme {
	double em; /* The size of a caption's letters in pixels. All lengths follow from it. */
	const char *font;
	struct rgba8 accent;
};

static inline int ems(const struct theme *theme, double count)
{
	return (int)ceil(theme->em * count);
}

struct card_request {
	const char *title, *caption; /* Either may be NULL. With no words there are no pixels. */
	int width, max_height;
	bool closes; /* It has a cross in its corner. */
};

struct image widget_card(const struct theme *theme, const struct card_request *request);
/* These three are as wide as their text, and have no pixels if there is none. */
struct image widget_heading(const struct theme *theme, const char *text, int max_width);
struct image widget_label(const struct theme *theme, const char *text, int max_width);
struct image widget_hint(const struct theme *theme, const char *text, int max_width);

struct image widget_pin(const struct theme *theme, bool is_open);
/* `direction` is -1 or 1. */
struct image widget_arrow(const struct theme *theme, int direction, bool is_pressed);
struct image widget_dots(const struct theme *theme, int position, int count);
