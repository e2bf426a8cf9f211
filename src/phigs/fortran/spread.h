/* FORTRAN has an argument for each member of a struct in C. Every member is four bytes wide. */
#pragma once

#include <string.h>

#include "phigs/fortran/fortran.h"

/* Copies the members that start at `from` to the arguments, in order. */
#define SPREAD(from, ...)                               \
	fortran_spread(from, (void *[]){ __VA_ARGS__ }, \
		       sizeof((void *[]){ __VA_ARGS__ }) / sizeof(void *))

static inline void fortran_spread(const void *from, void *const *to, size_t count)
{
	for (size_t i = 0; i < count; i++)
		memcpy(to[i], (const char *)from + 4 * i, 4);
}
