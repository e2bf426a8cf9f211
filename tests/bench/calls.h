/*
 * The calls that are timed, written once in C and once in FORTRAN. Arguments go by reference, so
 * that the two have one signature. Edits are made in replace mode unless they say otherwise.
 */
#pragma once

#include <stdint.h>

enum {
	WORKSTATION = 1,
	SCENE = 1,
	MODEL = 2,
	FIRST_PART = 1000,
	PARTS_PER_GROUP = 1000,
	WORD_LENGTH = 10,
};

enum {
	LOOK_PLAIN,
	LOOK_SHADINGS,
	LOOK_PBR,
	LOOK_EDGES,
	LOOK_TRANSLUCENT
};

#define FOR_EACH_CALL(X)                                                                      \
	/* Fills MODEL with a fill area for each three corners. */                            \
	X(add_fill_areas, (const int *count, const float *corners))                           \
	/* MODEL executes groups of parts. A part is a matrix, a colour and a triangle. */    \
	X(add_parts, (const int *count))                                                      \
	X(move_part, (const int *part, const float *x))                                       \
	X(color_part, (const int *part, const int *color))                                    \
	/* At that position of MODEL, inserts `count` elements and deletes them. */           \
	X(insert_and_delete, (const int *position, const int *count))                         \
	/* MODEL executes squares that fill the view, each a structure with its own look. */  \
	X(add_tiles, (const int *count, const int *look))                                     \
	X(add_words, (const int *count))                                                      \
	/* One surface, or a curve for each row. All x come first, then all y, then all z. */ \
	X(add_splines, (const int *across, const int *up, const int *is_surface,              \
			const float *knots, const float *xyz))                                \
	X(load, (const char *path, const int *length, int *error))                            \
	X(use_archive, (const char *path, const int *length, const int *writes))              \
	/* Each search goes on from the last one's find. */                                   \
	X(find_executions, (int *found))                                                      \
	X(find_near, (int *found))                                                            \
	X(update, (void))                                                                     \
	X(pick, (const int *x, const int *y, int *depth))

struct calls {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): they are a declarator and its parameters. */
#define X(name, parameters) void(*name) parameters;
	FOR_EACH_CALL(X)
#undef X
};

extern const struct calls c_calls;

#define X(name, parameters) void bench_##name##_ parameters;
FOR_EACH_CALL(X)
#undef X
