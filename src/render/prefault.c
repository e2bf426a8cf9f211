#include "render/prefault.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/alloc.h"
#include "base/macros.h"
#include "base/parallel.h"

/* glibc keeps no larger block in a heap. */
#define MOST_BYTES ((size_t)31 << 20)
/* A multiple of any page's size. The kernel holds up others who map memory for this long. */
#define STEP ((size_t)256 << 10)

struct stretch {
	uintptr_t begin, end;
};

/* This changes no byte, so it is harmless whatever has become of the memory. */
static bool populate_step(uintptr_t at)
{
	/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
	return madvise((void *)at, STEP, MADV_POPULATE_WRITE) == 0;
}

static void *populate(void *argument)
{
	struct stretch *left = argument;

	while (left->begin + STEP <= left->end && populate_step(left->begin))
		left->begin += STEP;
	free(left);
	return NULL;
}

/* Where a block of that size would be put. */
static uintptr_t try_block(size_t size)
{
	void *volatile block = malloc(size);
	uintptr_t address = (uintptr_t)block;

	free(block);
	return address; /* NOLINT(clang-analyzer-unix.Malloc): only the kernel is given it. */
}

void prefault_heap(size_t size)
{
	/* Once glibc has unmapped a block, it takes smaller ones from the heap, and keeps that. */
	size = MIN(size, MOST_BYTES);
	try_block(size + STEP);

	uintptr_t block = try_block(size);
	struct stretch whole = { (block + STEP) & -STEP, block + size };

	if (parallel_workers() == 1 || !populate_step(whole.begin))
		return;

	struct stretch *left = alloc_copy(&whole, 1, sizeof(whole));
	pthread_t thread;

	if (pthread_create(&thread, NULL, populate, left) == 0)
		pthread_detach(thread);
	else
		free(left);
}
