/* The geometry made from the meshes in use, and its copies on the GPU. */
#pragma once

#include <GLES3/gl3.h>

#include "base/map.h"
#include "render/geometry.h"

/* Where GL finds an array: at an offset in a buffer or, with buffer 0, at an address of ours. */
struct location {
	GLuint buffer;
	uintptr_t offset;
};

struct stock_item {
	struct geometry geometry;
	struct box *span_boxes; /* Optional. See spans.h. */
	/* The rest is private. */
	struct mesh *mesh;
	unsigned recipe;
	bool wanted;
	struct stock_item *source, *next;
	struct slab *slabs[ARRAY_KIND_COUNT];
	size_t offsets[ARRAY_KIND_COUNT];
};

/* Zeroed, it is empty and uploads. */
struct stock {
	bool in_place; /* A software rasterizer reads our memory; a buffer would be only a copy. */
	struct map by_mesh;
	struct stock_item *first;
	struct slab *open_slabs[2]; /* For vertices and for indices. */
};

void stock_finish(struct stock *stock);
/* Drops all that it has for the items of `made`, which has uploaded none and is left empty. */
void stock_replace(struct stock *stock, struct stock *made);
/* Makes the item if need be. It lasts until the second sweep from now. */
struct stock_item *stock_get(struct stock *stock, struct mesh *mesh, unsigned recipe);
/* Frees what has not been asked for since the last sweep. */
void stock_sweep(struct stock *stock);
/* Uploads the array, which must exist, the first time. */
struct location stock_locate(struct stock *stock, struct stock_item *item, enum array_kind kind);
