/*
 * Most parts of a large assembly show a few primitives, which cost llvmpipe less than the call that
 * draws them. So they are placed here, and drawn as one lot. The rounding is not quite the
 * shader's, which only a coarse frame can allow.
 */
#pragma once

#include "render/lots.h"
#include "render/sieve.h"

/* Empties the lot, which may be zeroed, for that pass. */
void crumbs_begin(struct lot *lot, const struct pass *pass);
/* Adds them, in the instances' coordinates, if they are better drawn that way. */
bool crumbs_take(struct lot *lot, const struct shot *shot, const struct sifted *sifted);
