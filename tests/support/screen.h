/* A headless PHIGS workstation as a program sees it: its errors and its pixels. */
#pragma once

#include "phigs.h"

#define SCREEN 1
#define SCREEN_WIDTH 60
#define SCREEN_HEIGHT 40

enum {
	BLACK = 0x000000,
	WHITE = 0xffffff,
	RED = 0xff0000,
	GREEN = 0x00ff00,
	BLUE = 0x0000ff,
};

/* Each test has PHIGS and SCREEN open, and must take every error. The group needs a folder. */
#define SCREEN_TEST(name) cmocka_unit_test_setup_teardown(name, screen_setup, screen_teardown)
int screen_setup(void **state);
int screen_teardown(void **state);

/* The last error that went to the handler, which is then forgotten. */
Pint screen_error(void);

#define assert_refused(call, error)                      \
	do {                                             \
		assert_int_equal(screen_error(), 0);     \
		call;                                    \
		assert_int_equal(screen_error(), error); \
	} while (0)

/* As 0xRRGGBB, counting from the lower left. */
unsigned file_pixel(const char *path, int x, int y);
unsigned shown_pixel(Pint ws, int x, int y);
/* The same of SCREEN, through vitrine_read_picture(). */
unsigned seen_at(int x, int y);

/* A fill area, from 0 to 1 in y. */
void fill_band(Pfloat left, Pfloat right, Pfloat z);
/* The same, solid and in a colour. */
void paint_band(Pint color, Pfloat left, Pfloat right, Pfloat z);
/* Makes a structure that paints the whole unit square, and posts it to SCREEN. */
void post_square(Pint structure, Pint color, Pfloat priority);
