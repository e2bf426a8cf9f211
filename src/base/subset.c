#include "base/subset.h"

#include "base/alloc.h"

void subset_init(struct subset *subset, size_t limit)
{
	*subset = (struct subset){ .limit = limit,
				   .has = alloc_zeroed(limit, sizeof(*subset->has)),
				   .sums = alloc_zeroed(limit + 1, sizeof(*subset->sums)) };
}

void subset_finish(struct subset *subset)
{
	free(subset->has);
	free(subset->sums);
	*subset = (struct subset){ 0 };
}

void subset_set(struct subset *subset, size_t number, bool is_member)
{
	size_t change = is_member ? 1 : (size_t)-1;

	if (subset->has[number] == is_member)
		return;
	subset->has[number] = is_member;
	subset->count += change;
	for (size_t i = number + 1; i <= subset->limit; i += i & -i)
		subset->sums[i] += change;
}

size_t subset_nth(const struct subset *subset, size_t rank)
{
	size_t passed = 0, step = 1;

	while (2 * step <= subset->limit)
		step *= 2;
	for (; step > 0; step /= 2) {
		if (passed + step <= subset->limit && subset->sums[passed + step] <= rank) {
			passed += step;
			rank -= subset->sums[passed];
		}
	}
	return passed;
}
