/* Writes model files in a scratch folder, imports them, and lays out what they would draw. */
#pragma once

#include "base/array.h"
#include "import/import.h"
#include "support/program.h"

/* One primitive, in the world. */
struct drawn {
	enum mesh_kind kind;
	struct vec3 at[3], normal[3];
	struct rgba8 color[3]; /* Of the vertices, or else of the facet, or else zero. */
	struct uv uv[3];
	struct rgba attribute; /* The colour that the file set for its kind, or else zero. */
	unsigned flags;
	const struct mesh *mesh;
};

struct imported {
	struct model model;
	ARRAY(struct drawn) drawn;
	size_t counts[MESH_TRIANGLES + 1];
	struct box bounds;
	char parts[256]; /* The named parts, such as "car(wheel()door())". */
};

/* The contents of a file, as they are put together. */
struct bytes {
	ARRAY(uint8_t) data;
	bool big_endian;
};

PRINTF_LIKE(2, 3) void bytes_print(struct bytes *bytes, const char *format, ...);
/* Appends numbers of a type: b, h or i for integers of 1, 2 or 4 bytes, f or d for reals. */
void bytes_put(struct bytes *bytes, char type, const double *values, size_t count);
#define BYTES_PUT(bytes, type, ...)                             \
	bytes_put(bytes, type, (const double[]){ __VA_ARGS__ }, \
		  ARRAY_LENGTH(((const double[]){ __VA_ARGS__ })))

/* Ends a cmocka group that program_setup() began. */
int imported_teardown(void **state);

/* These return `name`. The first empties `bytes`. */
const char *save_bytes(const char *name, struct bytes *bytes);
const char *save_text(const char *name, const char *text);

/* NULL on failure. A mesh that breaks its promises fails the test. Lasts until the next call. */
const struct imported *try_import(const char *path, const struct import_options *options,
				  struct error *error);
const struct imported *must_import(const char *path);
void assert_refused(const char *path, const char *message_start);

void assert_counts(const struct imported *imported, size_t triangles, size_t segments,
		   size_t points);
void assert_vec3(struct vec3 actual, double x, double y, double z);
void assert_rgb8(struct rgba8 actual, int r, int g, int b);
void assert_rgba(struct rgba actual, double r, double g, double b, double a);
double total_area(const struct imported *imported);

const struct imported *import_colored(const char *path, struct coloring coloring);
void assert_legend(const struct imported *imported, const char *title, double low, double high);
