/* The lists and colours among a primitive's fields: adding them, and reading them back. */
#pragma once

#include "phigs/element.h"

/* Takes fields from the front. Once it has run out, it gives NULL and 0. */
struct reader {
	struct fields rest;
	bool overran;
};

const Pint *read_ints(struct reader *reader, int64_t count);
const Pfloat *read_reals(struct reader *reader, int64_t count);
Pint read_int(struct reader *reader);
/* PE_BAD_CONTENT unless exactly all was read. */
Pint reader_end(const struct reader *reader);

/* Lists are stored end to end, with the total after each. These are the totals of `count`. */
struct ends {
	const Pint *after;
	Pint count;
};

/* The reader overruns if they are negative or fall. */
struct ends read_ends(struct reader *reader, Pint count);

static inline Pint list_start(struct ends ends, Pint list)
{
	return list > 0 ? ends.after[list - 1] : 0;
}

static inline Pint list_length(struct ends ends, Pint list)
{
	return ends.after[list] - list_start(ends, list);
}

static inline Pint ends_total(struct ends ends)
{
	return list_start(ends, ends.count);
}

/* Adds the total after one more list. */
void draft_end(struct draft *draft, int64_t *total, Pint length);
/* Adds FORTRAN's end indices, and gives the last, or 0 if the draft has failed. */
Pint draft_ends(struct draft *draft, const Pint *ends, Pint count);
/* Whether the caller's array of `count` can be read. If not, the draft has failed. */
bool draft_can_read(struct draft *draft, const void *items, int64_t count);
/* Adds points from an array for each coordinate, as FORTRAN has them. */
void draft_columns(struct draft *draft, int64_t count, const Pfloat *const *columns,
		   size_t dimensions);

/* Colours are one integer each if the model is PINDIRECT, and otherwise three reals. */
Pint check_color_model(Pint model);
void draft_color(struct draft *draft, Pint model, const Pcoval *color);
Pcoval color_value(Pint model, const Pint *index, const Pfloat *components);
/* Adds a colour that FORTRAN gives: one of `indices`, or `per_color` of `components`. */
void draft_fortran_color(struct draft *draft, Pint model, Pint per_color, const Pint *indices,
			 const Pfloat *components, size_t which);
