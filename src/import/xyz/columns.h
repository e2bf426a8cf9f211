/* How the lines of a table of points are laid out, and what its columns mean. */
#pragma once

#include "import/rows.h"

#define XYZ_MAX_COLUMNS 64
#define XYZ_NO_COLUMN SIZE_MAX

enum xyz_triple {
	XYZ_POSITION,
	XYZ_COLOR,
	XYZ_NORMAL,
	XYZ_TRIPLE_COUNT
};

struct xyz_style {
	char separator; /* A space stands for any blanks. */
	bool decimal_commas;
};

struct xyz_columns {
	uint64_t offset; /* Of the first point's line. */
	struct xyz_style style;
	size_t count;
	bool has_header;
	uint64_t declared; /* The number of points, if a line above the first gives it. Or 0. */
	char names[XYZ_MAX_COLUMNS][64];
	size_t triples[XYZ_TRIPLE_COUNT][3]; /* Their columns, or XYZ_NO_COLUMN. */
};

/* Finds the first point, and reads the header above it if there is one. */
bool xyz_columns_read(struct xyz_columns *columns, struct text *text);
/* Rewrites lines with decimal points, no quotes, and the separator of xyz_syntax(). */
void xyz_tidy(struct xyz_style style, char *start, const char *end);

static inline enum row_syntax xyz_syntax(struct xyz_style style)
{
	return style.separator == ' ' ? ROW_WORDS : ROW_FIELDS;
}
