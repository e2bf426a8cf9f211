#include "base/alloc.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/log.h"
#include "base/macros.h"

#define HUGE_PAGE_THRESHOLD ((size_t)4 << 20)

static void *checked(void *memory, size_t count, size_t size)
{
	if (!memory) {
		log_message("out of memory: needed %zu items of %zu bytes", count, size);
		abort();
	}
	/* Faulting a model's arrays in 4 KiB at a time takes longer than reading the file. */
	if (count * size >= HUGE_PAGE_THRESHOLD) {
		size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);

		madvise((char *)memory - lead, count * size + lead, MADV_HUGEPAGE);
	}
	return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
	return checked(calloc(MAX(count, 1), size), count, size);
}

void *alloc_array(size_t count, size_t size)
{
	return alloc_resize(NULL, count, size);
}

void *alloc_resize(void *memory, size_t count, size_t size)
{
	return checked(reallocarray(memory, MAX(count, 1), size), count, size);
}

void *alloc_copy(const void *memory, size_t count, size_t size)
{
	void *copy = alloc_array(count, size);

	return count > 0 ? memcpy(copy, memory, count * size) : copy;
}

char *alloc_string(const char *text)
{
	return alloc_copy(text, strlen(text) + 1, 1);
}

char *alloc_format(const char *format, ...)
{
	va_list values;
	char *text;

	va_start(values, format);

	int length = vasprintf(&text, format, values);

	va_end(values);
	return checked(length < 0 ? NULL : text, 1, 1);
}
