/*
 * Finds the primitive that is seen at a place in the window.
 *
 * A filled face is hit at the very position, unless its finish has a hole there. Lines, markers,
 * edges and outlines are hit where their ink, with any gaps between dashes, enters the aperture and
 * is not behind that face. What the filter rejects hides nothing.
 */
#pragma once

#include "base/array.h"
#include "geom/bvh.h"
#include "scene/scene.h"

/* Lengths are in pixels; positions run from the top left. */
struct pick_query {
	struct vec2 at;
	double aperture;		  /* Half the side of a square round that position. */
	const struct name_filter *filter; /* NULL passes everything. */
};

/* Zeroed, it is ready for use. Finish `path` afterwards. */
struct pick {
	ARRAY(struct path_step) path; /* From the posted structure down. Empty for a miss. */
	struct vec3 point;	      /* In world coordinates. */
	double depth;		      /* From 0 at the near plane to 1 at the far one. */
	struct vec2 low, high;	      /* A rectangle of the window that holds the element. */
};

/* An index of one scene's occurrences, renewed by the first pick after an edit. Start it zeroed. */
struct picker {
	struct bvh occurrences;
	uint64_t revision;
	size_t count;
	bool uses_view[VIEW_COUNT];
	double pen_size; /* The largest. */
};

/* The front-most primitive; of those that ignore depth, or lie at one depth, the last drawn. */
void picker_pick(struct picker *picker, const struct scene *scene, const struct tables *tables,
		 struct vec2 window_size, const struct pick_query *query, struct pick *pick);
void picker_finish(struct picker *picker);
