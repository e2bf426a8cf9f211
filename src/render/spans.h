/* Runs of a large mesh's primitives, so that a close view can skip those that it cannot see. */
#pragma once

#include "render/shot.h"

#define SPAN_PRIMITIVES 8192U

/* One placement of a pass's geometry, in one shot. */
struct spans {
	const struct shot *shot;
	const struct pass *pass;
	struct mat4 to_window;
	bool are_cut; /* Some may be out of view. */
};

/* Finds the spans' boxes, and keeps them, the first time that the view is close enough. */
struct spans spans_of(const struct shot *shot, const struct pass *pass, size_t instance);
/* Whether the span that starts with that primitive may show. */
bool span_is_in_view(const struct spans *spans, size_t first);
