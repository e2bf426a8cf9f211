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

enum gcode_flow {
	FLOW_PROGRAM,	 /* O100 */
	FLOW_SUB,	 /* O100 sub */
	FLOW_LINE,	 /* N100 */
	FLOW_CALL,	 /* M98 P100, or O100 call */
	FLOW_CALL_LINE,	 /* M97 P100 */
	FLOW_RETURN,	 /* O100 return */
	FLOW_END_SUB,	 /* M99, or O100 endsub */
	FLOW_REPEAT,	 /* O100 repeat [5] */
	FLOW_END_REPEAT, /* O100 endrepeat */
	FLOW_STOP,	 /* M2 or M30 */
};

/* A place between lines that bears on the order in which they run. */
struct gcode_mark {
	enum gcode_flow flow;
	uint32_t at;
	size_t words_before;
	double label; /* A name becomes a number below 0. NaN if it has none that we can follow. */
	double count; /* NaN if it is not given. */
	size_t program; /* Counts the O numbers before it. For whoever holds the whole file to set.
			 */
};

/* Aligned, so that workers share no cache line. */
struct gcode_block {
	alignas(64) ARRAY(struct gcode_word) words;
	ARRAY(struct gcode_mark) marks;
	bool marks_lines; /* For the caller to set. */
	/* These stay set from block to block. */
	bool opens, closes; /* The program, by "%" on its first line; by another, or an M code. */
};

/* Leaves out comments, checksums, named macros, and M codes that do not bear on the path. */
bool gcode_block_parse(struct gcode_block *block, struct text *text);
void gcode_block_finish(struct gcode_block *block);
