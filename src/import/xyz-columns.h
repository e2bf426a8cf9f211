/* How the lines of a table of points are laid out, and what its columns mean. */
#pragma once

#include "import/text.h"

#define XYZ_MAX_COLUMNS 64
#define XYZ_NO_COLUMN SIZE_MAX

enum xyz_triple {
	XYZ_POSITION,
	XYZ_COLOR,
	XYZ_NORMAL,
	XYZ_TRIPLE_COUNT
};

struct xyz_columns {
	uint64_t offset; /* Of the first point's line. */
	char separator;	 /* Besides blanks. Any other comma is a decimal one. */
	size_t count;
	bool has_header;
	char names[XYZ_MAX_COLUMNS][64];
	size_t triples[XYZ_TRIPLE_COUNT][3]; /* Their columns, or XYZ_NO_COLUMN. */
};

/* Finds the first point, and reads the header above it if there is one. */
bool xyz_columns_read(struct xyz_columns *columns, struct text *text);
/* Rewrites lines with blanks between their numbers, and with decimal points. */
void xyz_tidy(char separator, char *start, const char *end);
