/* Issues the draw calls of a shot's passes. */
#pragma once

#include "render/album.h"
#include "render/lookup.h"
#include "render/lots.h"
#include "render/programs.h"
#include "render/swatches.h"

/* Zeroed but for programs_init(), it draws as suits a GPU. */
struct painter {
	struct programs programs;
	struct stock stock;
	struct lookup lookup;
	struct swatches swatches;
	struct album album;
	struct lots lots;
	struct sieve *sieve; /* Optional. Not owned. */

	GLuint instance_buffer;
	uint64_t instance_revision, instance_grouping;
	size_t unflushed;
	ARRAY(uint32_t) indices;
	ARRAY(float) runs;
	struct lot crumbs;
};

void painter_finish(struct painter *painter);
/* Call once for each shot, before drawing it. */
void painter_prepare(struct painter *painter, const struct shot *shot);
/* Draws one phase's passes into the current framebuffer. Leaves the scissor off. */
bool painter_draw(struct painter *painter, const struct shot *shot, enum phase phase,
		  struct error *error);
