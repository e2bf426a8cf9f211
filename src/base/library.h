/*
 * Shared libraries that are loaded when first needed, so that start-up does not pay for them.
 * Include the library's own header, list its functions, and call them through the table:
 *
 *	#define WEBP_FUNCTIONS(X) X(WebPGetInfo) X(WebPDecodeRGBAInto)
 *	LIBRARY(webp, WEBP_FUNCTIONS, SONAME_WEBP, "libwebp7");
 *
 *	if (library_load(&webp_library, error))
 *		webp.WebPGetInfo(...);
 *
 * mk/libraries.mk shows how SONAME_WEBP is defined.
 */
#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

struct library {
	const char *file;
	const char *package; /* Debian's. NULL for one of our own helpers. */
	const char *const *names;
	size_t count;
	void *table;
	bool loaded;
};

#define LIBRARY_MEMBER(function) __typeof__(function) *(function);
#define LIBRARY_NAME(function) #function,

/* Defines the function table `name`, and `name`_library. */
#define LIBRARY(name, functions, file, package)                                            \
	static struct {                                                                    \
		functions(LIBRARY_MEMBER)                                                  \
	}(name);                                                                           \
	static const char *const name##_names[] = { functions(LIBRARY_NAME) };             \
	static struct library name##_library = { file,	       package,                    \
						 name##_names, ARRAY_LENGTH(name##_names), \
						 &(name),      false }

/* Fills the table, for good. Safe from any thread. After a failure it may be tried again. */
bool library_load(struct library *library, struct error *error);

/*
 * Finds one of our own helper programs or modules: beside the running code, as in a checkout, or
 * in PREFIX/lib/vitrine.
 */
bool library_find_helper(const char *name, char path[PATH_MAX], struct error *error);
