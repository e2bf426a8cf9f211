/* Finds the name nearest to one that was mistyped. */
#pragma once

#include "script/scanner.h"

/* Set `typed`, and zero the rest. */
struct suggestion {
	struct span typed;
	char best[128];
	size_t cost;
};

/* The candidate is `name` followed by `suffix`. The first of equals wins. */
void suggestion_offer(struct suggestion *suggestion, const char *name, const char *suffix);
/* Makes the best one, if there was any, the error's remedy. Always false. */
bool suggestion_give(const struct suggestion *suggestion, struct error *error);
