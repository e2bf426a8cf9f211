/* Text whose lines are rows of numbers. It is parsed on all cores, and handed over in order. */
#pragma once

#include "import/text.h"
#include "import/vertices.h"

#define ROW_SEPARATOR ';'

enum row_syntax {
	ROW_WORDS,
	ROW_TOUCHING, /* As FORTRAN writes them: a sign may start the next number. */
	ROW_FIELDS,   /* Between separators, and maybe empty. */
};

struct row {
	const double *values; /* A word that is no number is NaN. */
	size_t count;	      /* At least 1. */
	const char *start;
	struct text *text;
	enum row_syntax syntax;
};

struct row_reader {
	/* Optional. Rewrites a block in place, before it is parsed. */
	void (*tidy)(const void *context, char *start, const char *end);
	bool (*take)(void *context, const struct row *row);
	/* Optional. Follows the last row of each block. */
	void (*flush)(void *context);
	void *context;
	enum row_syntax syntax;
};

bool rows_read(struct import *import, uint64_t offset, const struct row_reader *reader);

/* Moves past the value that text_has_word() has found. */
double row_next_value(struct text *text, enum row_syntax syntax);

/* Says what the row should have had in that column, which may be past its end. Returns false. */
bool row_expected(const struct row *row, size_t column, const char *expected);

/* Fails at the first word that is no number. "nan" is one. */
bool row_check_numbers(const struct row *row);

#define ROW_FAIL(row, ...) TEXT_FAIL((row)->text, (row)->start, __VA_ARGS__)

static inline bool row_coordinate(const struct row *row, size_t column, double *value)
{
	if (column >= row->count || !is_coordinate(row->values[column]))
		return row_expected(row, column, "a coordinate within 1e+30");
	*value = row->values[column];
	return true;
}

static inline bool row_position(const struct row *row, const size_t columns[3],
				struct vec3 *position)
{
	return row_coordinate(row, columns[0], &position->x) &&
	       row_coordinate(row, columns[1], &position->y) &&
	       row_coordinate(row, columns[2], &position->z);
}

/* Whether it is a whole number from 0 to just below `end`, which is at most 2^32. */
static inline bool is_index(double value, size_t end)
{
	return value >= 0 && value < (double)end && value == (uint32_t)value;
}
