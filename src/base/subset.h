/* Some of the numbers below a limit. Changing one, and finding the nth, take logarithmic time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct subset {
	size_t limit, count;
	bool *has;
	size_t *sums; /* A Fenwick tree over `has`, indexed from 1. */
};

/* It starts empty. */
void subset_init(struct subset *subset, size_t limit);
/* Accepts a zeroed one, and leaves it so. */
void subset_finish(struct subset *subset);
void subset_set(struct subset *subset, size_t number, bool is_member);
/* The member that has `rank` smaller ones, which must be fewer than the count. */
size_t subset_nth(const struct subset *subset, size_t rank);
