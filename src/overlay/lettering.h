/*
 * Text in any script, set in the system's fonts. The libraries and fonts load with the first call.
 * Safe from any thread, but the first call can take long: keep it off the display thread.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Bytes. Longer text is cut there. */
#define LETTERING_MAX_TEXT 16384

struct lettering_style {
	double size;	    /* Of the em, in pixels. */
	const char *family; /* NULL means the system's sans-serif. Others fill its gaps. */
	bool bold;
	bool centered;	/* Otherwise each paragraph keeps to the side that its script starts on. */
	int max_width;	/* Lines wrap to this. 0 means that they do not. */
	int max_height; /* Text that needs more ends in an ellipsis. 0 means no limit. */
};

/* As wide as its longest line, unless its paragraphs run both ways. Zeroed, it is empty. */
struct lettering {
	int width, height;
	uint8_t *coverage;  /* Top row first. */
	bool right_to_left; /* The first paragraph is. */
	bool is_cut;
};

/*
 * `text` is UTF-8, and nothing in it is markup. A line end starts a paragraph, other control
 * characters are spaces, and a bad byte shows as U+FFFD. Fails only if a library or every font is
 * missing, and then leaves the lettering empty.
 */
bool lettering_init(struct lettering *lettering, const char *text,
		    const struct lettering_style *style, struct error *error);
void lettering_finish(struct lettering *lettering);
