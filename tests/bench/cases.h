/* What the cases of phigs-bench share. */
#pragma once

#include <stdbool.h>

#include "bench/calls.h"

struct job {
	const struct calls *calls;
	int count;
	const char *file;
};

/* Exits with the cause or, if that is NULL, with vitrine_error(). */
void require(bool succeeded, const char *cause);
/* With BENCH_CPU_TIME set, the time used by all threads. */
double now_ms(void);
void report(const char *name, double value);
/* Posts MODEL, flat shaded under one light. */
void open_scene(void);
/* A headless workstation draws when it is read. */
double time_reading(void);

/* These are in features.c. Each reports "ms". */
/* clang-format off */
#define FOR_EACH_FEATURE(X) \
	X(plain) X(shadings) X(pbr) X(edges) X(translucent) X(model) X(text) X(curves) X(surface) \
	X(picks) X(archiving) X(retrieving) X(element_search) X(spatial_search)
/* clang-format on */

#define X(name) void case_##name(const struct job *job);
FOR_EACH_FEATURE(X)
#undef X
