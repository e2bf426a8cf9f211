/* A whole file of G-code, held so that its subprograms and repeats can be followed. */
#pragma once

#include "import/gcode/block.h"

#define GCODE_ODD_CALL "a call by name, or with Q or H, is not followed, so its moves are left out"

struct gcode_runner {
	/* Gets whole lines. The words' places are from the start of the file. */
	bool (*run)(void *context, const struct gcode_word *words, size_t count);
	void *context;
	uint64_t max_steps; /* Of words and marks, each time that they are passed. */
};

/* Reads the import's file, and passes its lines on in the order in which a machine runs them. */
bool gcode_program_run(struct import *import, const struct gcode_runner *runner);
/* Logs that the picture lacks something at that place. */
void gcode_warn(const struct source *source, uint64_t offset, const char *lack);
