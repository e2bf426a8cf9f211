#include "import/bulk.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t)2 << 20)
/* Less than this is likely to come from pages that are in use already. */
#define LEAST_POPULATED ((size_t)16 << 10)

/* Whole huge pages take one fault each, and the rest is mapped by one call. Both are only hints. */
void *bulk_alloc(size_t count, size_t size)
{
	size_t bytes = count <= SIZE_MAX / size ? count * size : 0, rest = bytes % HUGE_PAGE;
	char *memory = bytes >= HUGE_PAGE ? memalign(HUGE_PAGE, bytes) : NULL;

	if (memory)
		madvise(memory, bytes - rest, MADV_HUGEPAGE);
	else
		memory = alloc_array(count, size);
	if (rest >= LEAST_POPULATED) {
		char *start = memory + bytes - rest;
		size_t lead = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);

		madvise(start - lead, lead + rest, MADV_POPULATE_WRITE);
	}
	return memory;
}
