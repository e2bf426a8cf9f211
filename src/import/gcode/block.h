/* Cuts a block of G-code into words, without knowing the blocks before it. */
#pragma once

#include <stdalign.h>

#include "import/text.h"

struct gcode_word {
	double value; /* NaN for a letter with no number, as in "G28 X". */
	uint32_t at;  /* From the start of the block. */
	char letter;  /* In upper case. */
	bool ends_line;
};

/* Aligned, so that workers share no cache line. */
struct gcode_block {
	alignas(64) ARRAY(struct gcode_word) words;
	/* These stay set from block to block. */
	bool calls_subprogram;
	bool opens, closes; /* The program, by "%" on its first line; by another, or an M code. */
};

/* Leaves out comments, checksums, named macros, and M codes that do not bear on the path. */
bool gcode_block_parse(struct gcode_block *block, struct text *text);
