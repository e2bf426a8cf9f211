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
