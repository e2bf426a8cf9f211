/* The room that a model takes up, in the terms that framing it needs. */
#pragma once

#include "base/box.h"
#include "scene/network.h"

/* No vertex is outside the box, or further than these from its centre. */
struct extent {
	struct box box;
	double radius; /* In any direction. */
	double girth;  /* At right angles to Y. */
};

/* What follows from the box alone. */
struct extent extent_of_box(const struct box *box);
/* Shrinks radius and girth to the vertices of the network that the box was measured from. */
bool extent_tighten(struct extent *extent, const struct network *network, struct error *error);
/*
 * If the model would be a dot but for points at (0, 0, 0), or vertices that nothing uses, this
 * shrinks the box to the rest and returns true. The box is that of the whole network.
 */
bool extent_drop_strays(struct box *box, const struct network *network);
