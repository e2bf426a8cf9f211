/* All that is drawn round a slide's model, laid out and painted for one size of screen. */
#pragma once

#include "base/legend.h"
#include "overlay/paint.h"
#include "scene/decor.h"
#include "show/programme.h"

/* A sprite with a place of its own. */
struct placard {
	struct sprite sprite;
	struct area area;
};

struct button {
	struct placard plain;
	struct sprite pressed;
};

struct hotspot_chrome {
	struct placard card;
	struct sprite label;
};

/* What a chrome depends on, apart from the slide. */
struct chrome_key {
	int width, height;
	int position, count; /* Among the slides, from 0. */
};

/* Any of the sprites may be absent. */
struct chrome {
	struct chrome_key key;
	struct area model_area; /* Where the model is framed. */
	int margin;		/* Labels keep this far from the screen's edges. */
	struct sprite backdrop;
	struct placard card, hint, legend, position;
	struct button previous, next;
	struct sprite pin, open_pin;
	struct hotspot_chrome hotspots[SLIDE_MAX_HOTSPOTS];
};

/* Takes some time, and may load fonts. Text that cannot be set is left out, and logged once. */
struct chrome *chrome_create(const struct programme *programme, const struct slide *slide,
			     const struct legend *legend, const struct image *backdrop_image,
			     struct chrome_key key);
/* Accepts NULL. */
void chrome_destroy(struct chrome *chrome);

static inline bool chrome_fits(const struct chrome *chrome, int width, int height)
{
	return chrome->key.width == width && chrome->key.height == height;
}

static inline bool chrome_has_key(const struct chrome *chrome, struct chrome_key key)
{
	return memcmp(&chrome->key, &key, sizeof(key)) == 0;
}
