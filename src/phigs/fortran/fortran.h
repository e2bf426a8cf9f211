/*
 * gfortran's conventions: arguments come by address, and after them the length of each CHARACTER
 * one, as a size_t. INTEGER is Pint or any enumeration, and REAL is Pfloat.
 */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/alloc.h"
#include "base/macros.h"
#include "phigs.h"
#include "phigs/macros.h"

/* Begins an exported routine: FORTRAN(pslb, const Pint *label) { ... } defines pslb_(). */
#define FORTRAN(name, ...)                                                \
	__attribute__((visibility("default"))) void name##_(__VA_ARGS__); \
	void name##_(__VA_ARGS__)

/* These copy between a struct whose members are four bytes wide and an argument for each. */
#define SPREAD(from, ...) fortran_spread(from, LIST_OF(void *, __VA_ARGS__))
#define GATHER(to, ...) fortran_gather(to, LIST_OF(const void *, __VA_ARGS__))

void fortran_spread(const void *from, void *const *to, size_t count);
void fortran_gather(void *to, const void *const *from, size_t count);

/* A terminated copy, trailing blanks and all. Release with free(). */
NEVER_NULL char *fortran_string(const char *chars, size_t length);
/* The FORTRAN 77 subset's routines are told how many of a string's characters count. */
static inline size_t fortran_used(Pint used, size_t length)
{
	return used < 0 ? 0 : MIN((size_t)used, length);
}

/* Pads with blanks. False if the text had to be cut short. */
bool fortran_set_string(char *to, size_t room, const char *text, size_t length);

/* A FORTRAN matrix is stored by columns. `order` is 3 or 4, and the two must not overlap. */
void fortran_transpose(const Pfloat *from, Pfloat *to, size_t order);

/* Whether `length` items from the one numbered `first` lie within an array of `whole`. */
static inline bool fortran_part_fits(int64_t first, int64_t length, int64_t whole)
{
	return first >= 1 && first + length - 1 <= whole;
}

/* The file that a unit is connected to, or else "fort.N". Returns `buffer`. */
const char *fortran_unit_path(Pint unit, char buffer[PATH_MAX]);
/* The same, but NULL where the unit is a terminal, a pipe or a standard stream. */
const char *fortran_log_path(Pint unit, char path[PATH_MAX]);
/* Flushes a unit and moves it to its file's end. Call it before and after adding to that file. */
void fortran_catch_up(Pint unit);

/*
 * FORTRAN asks for member N of a list, counting from 1, or with 0 for just the length. This gives
 * the C inquiry's room and start: pinq_open_wss(FORTRAN_MEMBER(*n), error, &list, total).
 */
#define FORTRAN_MEMBER(n) (n) != 0, (n) > 0 ? (n)-1 : -1

/* A data record is an array of CHARACTER*80. */
#define DATA_RECORD_LINE 80

struct data_record {
	Pint int_count, real_count, string_count;
	Pint *ints;
	Pfloat *reals;
	char **strings; /* Terminated. */
	Pint *lengths;	/* Of the strings. Packing takes NULL to mean strlen(). */
};

/* As PUREC. Release with data_record_finish(). */
Pint data_record_unpack(const char *lines, Pint line_count, struct data_record *record);
void data_record_finish(struct data_record *record);
/* As PPREC. Sets *line_count even if `room` lines are too few, which is error 2001. */
Pint data_record_pack(const struct data_record *record, Pint room, Pint *line_count, char *lines);
