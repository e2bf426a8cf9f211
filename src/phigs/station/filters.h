/* Filters between their lists and their sets. Each function returns an error, or 0. */
#pragma once

#include "css/names.h"
#include "phigs.h"

/* Ignores names that are out of range. A failure leaves *filter alone. */
Pint filter_from_lists(const Pfilter *lists, struct name_filter *filter);
/* For a C inquiry, with the lock held. */
Pint filter_store(const struct name_filter *filter, Pstore store, Pfilter **lists);
/* For a FORTRAN one: `room` has the caller's arrays and their lengths. */
Pint filter_spread(const struct name_filter *filter, Pfilter room, Pint *included, Pint *excluded);
