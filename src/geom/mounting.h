/* How a picture lies on a screen: turned, then centred and as large as fits undistorted. */
#pragma once

#include "base/vector.h"

struct mounting {
	int width, height; /* Of the screen, as it is scanned out. */
	int turns;	   /* Clockwise quarter turns, from 0 to 3. */
};

/* In the screen's pixels, from its top left. */
struct mounted_area {
	int left, top, width, height;
};

/* The size of a picture that fills the screen. */
struct vec2 mounting_upright_size(struct mounting mounting);
struct mounted_area mounting_area(struct mounting mounting, struct vec2 picture);
/* From fractions of the screen to the nearest place in the picture, both from the top left. */
struct vec2 mounting_locate(struct mounting mounting, struct vec2 picture, struct vec2 fraction);
