/* Where a slide's hotspots are as the model moves, and whether it hides them. */
#pragma once

#include "scene/pick.h"
#include "show/programme.h"

struct anchor {
	const char *part;  /* NULL if it is fixed. */
	int64_t shapeless; /* The part's structure, if it draws nothing: an empty, or a bone. */
	size_t occurrence;
	struct vec3 local; /* In the coordinates of one of those, or the world's. */
	bool is_inside;	   /* It stands for its whole part, which therefore does not hide it. */
};

struct anchors {
	const struct store *store;
	const struct scene *scene;
	struct picker picker;
	struct anchor all[SLIDE_MAX_HOTSPOTS];
};

/* Borrows all three. It builds what picking needs, which takes time. Finish it even on failure. */
bool anchors_init(struct anchors *anchors, const struct slide *slide, const struct store *store,
		  const struct scene *scene, const struct tables *tables, struct error *error);
void anchors_finish(struct anchors *anchors);

/* In world coordinates. False if its part is not being drawn. */
bool anchors_locate(struct anchors *anchors, size_t index, struct vec3 *point);

struct sighting {
	struct vec3 point;
	struct vec2 at, screen; /* In pixels. */
	double tolerance;	/* A surface this near in front of the point is the one it is on. */
};

bool anchors_is_covered(struct anchors *anchors, size_t index, const struct tables *tables,
			const struct sighting *sighting);
