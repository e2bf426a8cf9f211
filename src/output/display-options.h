/* Which displays to use, and how. */
#pragma once

#include <stdint.h>

/* What to wait for at the start. Once there has been a picture, every fault is waited out. */
enum patience {
	PATIENCE_DISPLAY, /* A display to be connected, or another program to let it go. */
	PATIENCE_NONE,
	PATIENCE_ENDLESS, /* Also a card, driver or permission: a boot may bring them late. */
};

/* Zeroed, it mirrors the picture on every display, each in its preferred mode. */
struct display_options {
	const char *connector, *mode; /* Must outlast the display. */
	int32_t turns;		      /* Clockwise quarter turns, on top of each panel's own. */
	enum patience patience;
};
