/* On x86-64 the Makefile compiles this file for AVX2 and FMA. */
#include "render/sift-loops.h"

uint32_t sift_with_avx2(const struct sifting *sifting, const struct depth_map *map,
			uint32_t *primitives, uint32_t count)
{
	return sift_in_lanes(sifting, map, primitives, count);
}

bool depth_map_hides_with_avx2(const struct depth_map *map, struct rectangle part, float depth)
{
	return map_hides(map, part, depth);
}
