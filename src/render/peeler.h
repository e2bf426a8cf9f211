/*
 * Transparency by depth peeling: the translucent passes are drawn again and again, each time
 * adding every pixel's next layer, until none is left. No order of primitives can fool it.
 */
#pragma once

#include "render/painter.h"
#include "render/target.h"

/* The most translucent layers at one pixel. Any behind them are left out. */
#define PEEL_MAX_LAYERS 256

/* Zeroed, it holds nothing yet. */
struct peeler {
	struct target opaque, layers[2];
	GLuint query;
};

void peeler_finish(struct peeler *peeler);
/* Adds the translucent passes inside `area` to the bound target, which has the opaque ones. */
bool peeler_draw(struct peeler *peeler, struct painter *painter, const struct shot *shot,
		 const struct target *target, int layer, struct rectangle area,
		 struct error *error);
