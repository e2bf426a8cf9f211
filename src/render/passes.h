/* Splits each batch into passes: one shape, one shader and one paint each. */
#pragma once

#include "render/stock.h"
#include "render/variant.h"
#include "scene/coating.h"
#include "scene/draw-list.h"

enum side {
	SIDE_BACK = -1,
	SIDE_BOTH = 0,
	SIDE_FRONT = 1,
};

enum color_source {
	COLOR_FROM_MESH,
	COLOR_FROM_INSTANCE,
	COLOR_FROM_PASS,
};

enum phase {
	PHASE_FIRST,
	PHASE_PEELED,
	PHASE_LAST, /* What ignores depth and comes after all that tests it. */
};

struct pass {
	const struct batch *batch;
	const struct paint *paint; /* NULL for edges. */
	struct stock_item *item;   /* What is drawn: `whole_item`, or a level of detail. */
	struct stock_item *whole_item;
	struct variant variant; /* Less what depends on the lights and the depth cue. */
	struct coating coating; /* Zeroed for edges. */
	enum side side;
	struct pen pen;
	enum color_source color_source;
	struct rgba color; /* Its alpha always applies. */
	float setback;	   /* Pixels' worth of depth by which a surface makes way for its edges. */
	enum phase phase;
	/* Nonzero: it is drawn in lots (see lots.h), with other passes that have this number. */
	uint32_t manner;
};

struct passes {
	ARRAY(struct pass) all; /* In drawing order. */
	uint32_t views;		/* Bit N: some pass uses view N. */
	bool some_peel, some_last, some_in_lots;
	bool some_cut; /* Some shader makes edges of its own, inside the primitives. */
};

/* The passes point into the list, so build them again when its grouping changes. */
void passes_build(struct passes *passes, const struct draw_list *list, struct stock *stock);

/* A lot's vertices have no UVs and no alpha. */
bool suits_lots(const struct mesh *mesh);

/* Whether each segment or point is an instance of one strip. */
static inline bool pass_is_quadrilaterals(const struct pass *pass)
{
	return pass->variant.shape == SHAPE_RIBBON || pass->variant.shape == SHAPE_SPRITE;
}

static inline bool pass_is_translucent(const struct pass *pass)
{
	return pass->color.a < 1 || pass->variant.blended;
}

/* Whether its fragment shader leaves holes in the primitives. */
static inline bool pass_discards(const struct pass *pass)
{
	return pass->variant.clip_planes > 0 || pass->variant.hatched || pass->variant.masked ||
	       pass_is_quadrilaterals(pass);
}

/* Whether it is drawn from what the sieve leaves, where there is a sieve. */
static inline bool pass_is_sifted(const struct pass *pass)
{
	return !pass_is_quadrilaterals(pass) && !pass->manner && pass->batch->look->hides_surfaces;
}
