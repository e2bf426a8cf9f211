/* Where 1-pixel lines lie so close together that drivers leave different gaps between them. */
#pragma once

#include <stdbool.h>

#define THICKET_CELL 8

struct frame;

struct thicket {
	int columns, rows;
	float *lengths; /* In pixels, of the lines in each cell, from the top left. */
};

/* Lines that are hidden count too. The caller frees the lengths. */
struct thicket thicket_find(const struct frame *frame);

/* Whether there is a line to every third pixel in the cell of that pixel, or in one beside it. */
bool thicket_holds(const struct thicket *thicket, int x, int y);
