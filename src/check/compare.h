/* Tells a driver's noise from a wrong picture. docs/testing-gpus.md gives the rules. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/image.h"

#define COMPARE_USUAL_TOLERANCE 3
/* With this tolerance, any difference at all is wrong. */
#define COMPARE_EXACTLY 0

struct thicket;

struct comparison {
	size_t different; /* Pixels that are further apart than the tolerance. */
	size_t wrong;	  /* Those that noise does not explain. */
	/* The expected picture, dimmed, with noise in blue and wrong pixels in red. */
	struct image chart;
};

/*
 * False, with the reason, if `actual` does not pass. `tolerance` is in levels of 255. The caller
 * frees the chart, which has no pixels if the sizes differ.
 */
bool compare_pictures(const struct image *expected, const struct image *actual, int tolerance,
		      struct comparison *comparison, struct error *reason);
/* The same, but it allows for the lines of a thicket, unless that is NULL. */
bool compare_amid(const struct thicket *thicket, const struct image *expected,
		  const struct image *actual, int tolerance, struct comparison *comparison,
		  struct error *reason);

bool pictures_are_identical(const struct image *a, const struct image *b);
bool picture_is_blank(const struct image *picture);
