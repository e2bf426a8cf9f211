/* The archives that a program has open. Needs the lock. */
#pragma once

#include "phigs.h"
#include "phigs/archive/archive.h"

/* NULL if it is not open. */
struct archive *archives_find(Pint id);
