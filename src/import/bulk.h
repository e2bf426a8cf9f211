/* Memory for an array that is about to be filled. Its page faults would cost more than reading. */
#pragma once

#include "base/array.h"

/* Like alloc_array(). */
NEVER_NULL void *bulk_alloc(size_t count, size_t size);

/* Gives an array room for so many items, if it has had none yet. */
#define BULK_RESERVE(array, wanted)                                                        \
	((array)->items ? (void)0                                                          \
			: (void)((array)->items = bulk_alloc((array)->capacity = (wanted), \
							     sizeof(*(array)->items))))
