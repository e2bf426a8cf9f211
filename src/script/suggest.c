#include "script/suggest.h"

/* Only so much of each name is compared. */
#define COMPARED 48

static bool alike(char a, char b)
{
	return a == b || ((a ^ b) == ' ' && (a | ' ') >= 'a' && (a | ' ') <= 'z');
}

/* How many letters must be added, dropped, changed or swapped. It gives up at `enough`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
			    size_t enough)
{
	size_t costs[COMPARED + 1][COMPARED + 1];

	for (size_t i = 0; i <= a_length; i++) {
		size_t least = SIZE_MAX;

		for (size_t j = 0; j <= b_length; j++) {
			size_t cost = i + j;

			if (i > 0 && j > 0)
				cost = MIN(MIN(costs[i - 1][j], costs[i][j - 1]) + 1,
					   costs[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) &&
			    alike(a[i - 2], b[j - 1]))
				cost = MIN(cost, costs[i - 2][j - 2] + 1);
			costs[i][j] = cost;
			least = MIN(least, cost);
		}
		if (least >= enough)
			return enough;
	}
	return costs[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name, const char *suffix)
{
	char candidate[sizeof(suggestion->best)];
	size_t room = sizeof(candidate) - 1;
	char *end = mempcpy(candidate, name, strnlen(name, room));

	*(char *)mempcpy(end, suffix, strnlen(suffix, room - (size_t)(end - candidate))) = '\0';

	size_t length = strnlen(candidate, COMPARED),
	       typed = MIN(suggestion->typed.length, COMPARED);
	size_t best = *suggestion->best ? suggestion->cost : SIZE_MAX;
	/* Typed without its quotes, a name ends at its first space or dash. */
	bool was_cut = typed < length && strchr(" -", candidate[typed]) &&
		       memcmp(suggestion->typed.start, candidate, typed) == 0;
	size_t edits = was_cut ? 0
			       : edit_distance(suggestion->typed.start, typed, candidate, length,
					       best / 2 + 1);
	/* A letter is more often left out than mistaken. */
	size_t cost = 2 * edits + (length <= typed);

	if (cost < best) {
		memcpy(suggestion->best, candidate, sizeof(candidate));
		suggestion->cost = cost;
	}
}

bool suggestion_give(const struct suggestion *suggestion, struct error *error)
{
	if (*suggestion->best)
		error_set_remedy(error, "the nearest is \"%s\"", suggestion->best);
	return false;
}
