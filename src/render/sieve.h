/*
 * Finds, on all cores, the primitives that can show in a shot, so that a software rasterizer is
 * spared the rest: it sets up primitives on one thread, and most of a large model's are hidden
 * or fall between the pixels' centres. Every doubt keeps a primitive, so the picture is the same.
 */
#pragma once

#include "render/shot.h"

struct sieve;

/* Some of one instance's primitives, in their order. */
struct sifted {
	uint32_t instance, count;
	uint32_t *primitives;
};

/* The rasterizer snaps vertices to this many binary places. */
struct sieve *sieve_create(int subpixel_bits);
/* Accepts NULL. */
void sieve_destroy(struct sieve *sieve);

/* If the shot is abandoned meanwhile, there are no results. */
void sieve_run(struct sieve *sieve, const struct shot *shot);
/* What is left of a pass of triangles, thin lines or pixels. Lasts until the next run. */
const struct sifted *sieve_result(const struct sieve *sieve, const struct pass *pass,
				  size_t *count);
