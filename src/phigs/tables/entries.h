/* What the kinds of table share: checks, which give an error or 0, and the colours in entries. */
#pragma once

#include <math.h>

#include "phigs/color.h"
#include "phigs/tables/tables.h"

/* Initializers for predefined entries. */
/* clang-format off */
#define INDEX(n) { PINDIRECT, .val.ind = (n) }
#define RGB(r, g, b) { PMODEL_RGB, .val.general = { r, g, b } }
/* clang-format on */
#define PREDEFINES(entries) .predefined = (entries), .predefined_count = ARRAY_LENGTH(entries)

/* A NaN is in no range. */
static inline Pint check_range(double value, double low, double high, Pint error)
{
	return value >= low && value <= high ? 0 : error;
}

/* Several values are checked at once by their sum. */
static inline Pint check_finite(double sum)
{
	return isfinite(sum) ? 0 : PE_NOT_FINITE;
}

Pint entry_check_components(const Pgcolr *color, Pint error);
Pint entry_check_color(const Pgcolr *color);
/* `type` is PINDIRECT or a colour model. */
Pint entry_check_cells(const struct entry *entry, Pint type);

/* An index that is not defined becomes the one that is used in its place. */
void entry_realize_color(const struct station *station, Pgcolr *color);
struct rgba entry_look_up_color(const struct station *station, const Pgcolr *color);

/* In FORTRAN a colour is four arguments. Too few components give one that is out of range. */
Pgcolr entry_gather_color(const Pint *model, const Pint *color_index, const Pint *count,
			  const Pfloat *components);
/* Error 2001 if there is no `room` for the components. */
Pint entry_spread_color(const Pgcolr *color, Pint room, Pint *model, Pint *color_index, Pint *count,
			Pfloat *components);
