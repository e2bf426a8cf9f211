/* The body of sift(), compiled once for each width of vector. */
#pragma once

#include "render/sift-strokes.h"
#include "render/sift-triangles.h"

LANE_FUNCTION unsigned sift_group(const struct sifting *sifting, const struct depth_map *map,
				  struct group group)
{
	if (sifting->geometry->kind == MESH_TRIANGLES)
		return sift_triangles(sifting, map, group);
	if (sifting->geometry->kind == MESH_LINES)
		return sift_lines(sifting, map, group);
	return sift_points(sifting, map, group);
}

LANE_FUNCTION uint32_t sift_in_lanes(const struct sifting *shared_sifting,
				     const struct depth_map *shared_map, uint32_t *primitives,
				     uint32_t count)
{
	/* Copies, which the compiler knows that no store to the map can change. */
	const struct sifting sifting = *shared_sifting;
	const struct depth_map map = *shared_map;
	uint32_t left = 0;

	for (uint32_t i = count; i % LANES; i++)
		primitives[i] = primitives[0];
	for (uint32_t first = 0; first < count; first += LANES) {
		struct group group = { primitives + first, (1U << MIN(LANES, count - first)) - 1 };
		unsigned kept = sift_group(&sifting, &map, group) & group.valid;

		UNROLLED for (uint32_t lane = 0; lane < LANES; lane++)
		{
			primitives[left] = primitives[first + lane];
			left += kept >> lane & 1;
		}
	}
	return left;
}
