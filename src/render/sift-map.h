/* The depth map's layout, and the projection onto it. Compiled once for each width of vector. */
#pragma once

#include "render/lanes.h"
#include "render/sift.h"

/* What the depth buffer's 24 bits, and the units of a setback, may add to any depth. */
#define DEPTH_GRAIN 1e-6F

/*
 * The map is stored in tiles of one vector each. Neighbouring primitives then load just what was
 * last stored, which a processor forwards at once; vectors that only overlap make it wait.
 */
#define TILE_WIDTH 4
#define TILE_HEIGHT (LANES >> 2)

/* Where each pixel is stored. For coordinates that are whole and inside the map. */
LANE_FUNCTION ints pixel_at(const struct depth_map *map, floats x, floats y)
{
	ints column = to_ints(x), row = to_ints(y);

	return (row & -TILE_HEIGHT) * map->stride + (column & -TILE_WIDTH) * TILE_HEIGHT +
	       (row & (TILE_HEIGHT - 1)) * TILE_WIDTH + (column & (TILE_WIDTH - 1));
}

LANE_FUNCTION floats map_width(const struct depth_map *map)
{
	return spread((float)(map->area.right - map->area.left));
}

LANE_FUNCTION floats map_height(const struct depth_map *map)
{
	return spread((float)(map->area.top - map->area.bottom));
}

/* In the map's pixels, whose centres are at whole numbers. */
struct corner {
	floats x, y, z, inverse_w;
	ints in_depth_range; /* If not, the driver clips, and the rest means nothing. */
};

/* LANES primitives, of which those in `valid` count. */
struct group {
	const uint32_t *primitives;
	unsigned valid;
};

LANE_FUNCTION struct corner project(const struct sifting *sifting, const struct depth_map *map,
				    struct group group, size_t corners, size_t corner)
{
	const struct vec3f *positions = sifting->geometry->arrays[ARRAY_POSITIONS], *at[LANES];
	const uint32_t *indices = sifting->geometry->arrays[ARRAY_INDICES];
	floats x, y, z, rows[4];

	if (indices) {
		UNROLLED for (int lane = 0; lane < LANES; lane++) at[lane] =
			&positions[indices[group.primitives[lane] * corners + corner]];
	} else {
		UNROLLED for (int lane = 0; lane < LANES; lane++) at[lane] =
			&positions[group.primitives[lane] * corners + corner];
	}
	gather(at, &x, &y, &z);
	UNROLLED for (int i = 0; i < 4; i++)
	{
		const float *m = sifting->to_window[i];

		rows[i] = m[0] * x + (m[1] * y + (m[2] * z + m[3]));
	}

	floats inverse_w = 1 / rows[3];

	return (struct corner){
		.x = rows[0] * inverse_w - ((float)map->area.left + 0.5F),
		.y = rows[1] * inverse_w - ((float)map->area.bottom + 0.5F),
		.z = rows[2] * inverse_w,
		.inverse_w = inverse_w,
		.in_depth_range = (rows[2] > sifting->depth_slack) &
				  (rows[2] < rows[3] - sifting->depth_slack),
	};
}

/* One pixel for each lane, all inside the map. Returns those of `lanes` that may show. */
LANE_FUNCTION unsigned try_pixels(const struct depth_map *map, unsigned lanes, ints pixels,
				  floats nearest, floats farthest)
{
	floats known;

	UNROLLED for (int lane = 0; lane < LANES; lane++) known[lane] = map->depths[pixels[lane]];
	/* A needless store would take the cache line from the other workers. */
	for (unsigned nearer = map->records ? lanes & bits_of(farthest < known) : 0; nearer;
	     nearer &= nearer - 1) {
		int lane = __builtin_ctz(nearer);
		float *depth = &map->depths[pixels[lane]];

		*depth = MIN(*depth, farthest[lane]);
	}
	return lanes & bits_of(nearest <= known);
}

LANE_FUNCTION bool map_hides(const struct depth_map *map, struct rectangle part, float depth)
{
	int left = (part.left - map->area.left) & -TILE_WIDTH, right = part.right - map->area.left;
	int bottom = (part.bottom - map->area.bottom) & -TILE_HEIGHT,
	    top = part.top - map->area.bottom;

	for (ptrdiff_t y = bottom; y < top; y += TILE_HEIGHT) {
		for (ptrdiff_t x = left; x < right; x += TILE_WIDTH) {
			if (bits_of(load(map->depths + y * map->stride + x * TILE_HEIGHT) >= depth))
				return false;
		}
	}
	return true;
}
