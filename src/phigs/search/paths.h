/* The paths to a structure's ancestors or descendants, in the central store or an archive's. */
#pragma once

#include "base/array.h"
#include "css/store.h"
#include "phigs.h"

/* A few structures can have exponentially many paths. An answer holds this many steps at most. */
#define PATHS_MAX_STEPS 4000000

struct path_request {
	Pint structure;
	bool ancestors;
	Ppath_order order;
	Pint depth; /* 0 means whole paths. */
};

/* Zeroed, it is empty. */
struct paths {
	ARRAY(Pelem_ref) steps;
	ARRAY(Pelem_ref_list) lists; /* They point into the steps. */
};

/*
 * Returns an error number. The paths are sorted by their steps, which for whole paths from one
 * root is the order of traversal.
 */
Pint paths_find(const struct store *store, struct path_request request, struct paths *paths);
void paths_finish(struct paths *paths);
/* Whether a structure in its network executes itself, directly or not. */
bool paths_recur_below(struct structure *root);
