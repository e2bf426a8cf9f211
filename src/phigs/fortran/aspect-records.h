/* The data records that both an element and a bundle take. docs/phigs.md gives their layouts. */
#pragma once

#include "phigs/fortran/fortran.h"

/* PSRPT, the one type of reflectance properties. */
#define SIMPLE_REFLECTANCE 1

struct reflectance_record {
	Prefl_props properties;
	bool has_transparency;
	Pfloat transparency;
};

Pint reflectance_unpack(Pint type, const char *lines, Pint line_count,
			struct reflectance_record *reflectance);
Pint reflectance_pack(const Prefl_props *properties, Pint room, Pint *line_count, char *lines);
/* Counts come as integers and tolerances as reals. The last serves for any that are missing. */
Pfloat approximation_value(const struct data_record *record, Pint index, Pfloat otherwise);
