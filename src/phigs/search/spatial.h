/* The traversal that an incremental spatial search makes. */
#pragma once

#include "base/array.h"
#include "css/store.h"
#include "phigs.h"
#include "scene/state.h"

struct spatial_criteria {
	struct vec3 center;
	double radius; /* If it is negative, no primitive is looked at. */
	bool clips;
	/* A primitive's names must pass all of the first kind and none of the second. */
	const struct name_filter *normal, *inverted;
	size_t normal_count, inverted_count;
};

/*
 * Zeroed, it is ready. It stays where it found a primitive, so that finding each in turn costs
 * one traversal in all. It is for one store only.
 */
struct spatial_search {
	ARRAY(struct search_level) levels;
	ARRAY(Pelem_ref) found; /* Empty if nothing was. */
	uint64_t revision;
	struct tables *tables;
};

/* Returns an error number. The ceiling counts from 1, and the path must not be empty. */
Pint spatial_search_run(struct spatial_search *search, const struct store *store,
			const Pelem_ref_list *start, size_t ceiling,
			const struct spatial_criteria *criteria);
void spatial_search_finish(struct spatial_search *search);

/* The public calls keep one search. Call this, with the lock held, before destroying its store. */
void spatial_search_forget(void);
