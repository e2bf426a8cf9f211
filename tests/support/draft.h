/* Puts together a GLB file, one at a time. JSON is written with ' for ". */
#pragma once

#include "support/imported.h"

/* These number their views, and their accessors, from 0 in the order of the calls. */
void draft_view(const void *bytes, size_t size);
/* Also adds a view. `number` is b, h, i or f, as for bytes_put(); `type` is such as "VEC3". */
void draft_accessor(char number, const char *type, const double *values, size_t count);
#define DRAFT_ACCESSOR(number, type, ...)                             \
	draft_accessor(number, type, (const double[]){ __VA_ARGS__ }, \
		       ARRAY_LENGTH(((const double[]){ __VA_ARGS__ })))
/* The same from their JSON, without the braces. */
PRINTF_LIKE(1, 2) void draft_view_json(const char *format, ...);
PRINTF_LIKE(1, 2) void draft_accessor_json(const char *format, ...);

/* The accessor for 0,0,0, 1,0,0 and 0,1,0. */
void draft_triangle(void);
/* A view of a PNG of one colour. */
void draft_png(int width, int height, struct rgba8 color);

/* Writes a.glb with these members besides, returns its name, and starts a new draft. */
PRINTF_LIKE(1, 2) const char *draft_save(const char *format, ...);

/* The caller finishes the array. */
struct bytes bytes_of_file(const char *name);
