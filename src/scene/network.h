/* The networks that are posted to a workstation, and the limits on their size. */
#pragma once

#include "base/error.h"
#include "css/store.h"

/* How deep structures may execute each other. */
#define NETWORK_MAX_DEPTH 1000
/* A few structures can name exponentially many paths; this many may be traversed. */
#define NETWORK_MAX_EXECUTIONS 4000000
/* The same for the meshes at the ends of those paths. */
#define NETWORK_MAX_MESHES 16000000

struct network {
	const struct store *store;
	const int64_t *roots; /* In order of traversal. One that does not exist is empty. */
	size_t root_count;
};

/* Refuses a cycle, or a network past the limits, in time that follows the store's size. */
bool network_check(const struct network *network, struct error *error);
/* The same, and counts the structures or the meshes on its paths, whichever are more. */
bool network_count_placements(const struct network *network, uint64_t *count, struct error *error);
