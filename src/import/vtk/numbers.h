/* An array of numbers somewhere in a VTK file. It is read only if needed, and on all cores. */
#pragma once

#include "import/reader.h"
#include "import/scalar.h"
#include "import/vtk/payload.h"

/* The most numbers in a tuple that can be read. */
#define NUMBERS_MAX_WIDTH 1024

struct numbers {
	uint64_t offset; /* In the file. 0 if there is no such array. */
	size_t count, width;
	enum scalar_type type;
	bool is_text;
	struct packing packing;
};

/* Some whole tuples. */
struct tuples {
	const double *values;
	size_t first, count;
};

/*
 * Passes on every tuple: the first ones alone, the rest in any order and from several threads.
 * `take` returns NULL, or what is wrong with them.
 */
bool numbers_read(struct import *import, const struct numbers *numbers,
		  const char *(*take)(void *context, struct tuples tuples), void *context);
/* A `take` for single numbers, whose context is an array with room for them all. */
const char *numbers_take_doubles(void *doubles, struct tuples tuples);
/* Reads single numbers that must be indices, and finds the highest. */
bool numbers_read_indices(struct import *import, const struct numbers *numbers, uint32_t *indices,
			  uint32_t *highest);
/* Puts the array's place in front of the import's error. Returns false. */
bool numbers_blame(struct import *import, const struct numbers *numbers);

#define NUMBERS_FAIL(import, numbers, ...) \
	(error_set((import)->error, __VA_ARGS__), numbers_blame(import, numbers), false)
