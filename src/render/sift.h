/* The sieve's inner loops: a cautious rasterizer that keeps only depths. */
#pragma once

#include "render/shot.h"

/* The most numbers in a vector, on any processor. */
#define MAX_LANES 8

/*
 * For each pixel of an area, a depth at or before which something opaque is certain to be drawn.
 * Workers share it with no lock. A race can only bring back an earlier, farther value, which is
 * still true; it may cost a few more survivors, but never a wrong pixel.
 */
struct depth_map {
	struct rectangle area;
	int32_t stride;
	bool records; /* The primitives being sifted are opaque, and go into the map. */
	float *depths;
	ARRAY(float) storage;
};

/* Empties the map, which may be zeroed, and makes it cover `area`. */
void depth_map_reset(struct depth_map *map, struct rectangle area);
void depth_map_finish(struct depth_map *map);

struct sifting {
	const struct geometry *geometry;
	float to_window[4][4];
	float snap, slack; /* The driver's vertex is within snap + slack / w pixels of ours. */
	float depth_slack; /* Its depth is within depth_slack / w. */
	int winding; /* 1 or -1: only triangles that run anticlockwise, or clockwise, are drawn. */
	float setback; /* See struct pass. */
};

/*
 * Drops from the list the primitives that cannot show, and returns how many are left. The list
 * must have room for a multiple of MAX_LANES.
 */
uint32_t sift(const struct sifting *sifting, const struct depth_map *map, uint32_t *primitives,
	      uint32_t count);
/* Whether all of `part` of the map is nearer than `depth`. */
bool depth_map_hides(const struct depth_map *map, struct rectangle part, float depth);

/* What those two call where the processor allows. */
bool depth_map_hides_with_avx2(const struct depth_map *map, struct rectangle part, float depth);
uint32_t sift_with_avx2(const struct sifting *sifting, const struct depth_map *map,
			uint32_t *primitives, uint32_t count);
