#include "render/sift.h"

#include "render/sift-loops.h"

static size_t round_up(size_t value, size_t step)
{
	return (value + step - 1) / step * step;
}

void depth_map_reset(struct depth_map *map, struct rectangle area)
{
	size_t stride = round_up((size_t)(area.right - area.left), MAX_LANES);
	size_t size = stride * round_up((size_t)(area.top - area.bottom), MAX_LANES);

	ARRAY_RESIZE(&map->storage, size + MAX_LANES);
	map->area = area;
	map->stride = (int32_t)stride;
	map->depths =
		map->storage.items + (-(uintptr_t)map->storage.items / sizeof(float)) % MAX_LANES;
	/* These bytes make a float of some 10^38. */
	memset(map->depths, 0x7f, size * sizeof(float));
}

void depth_map_finish(struct depth_map *map)
{
	ARRAY_FINISH(&map->storage);
}

static bool has_avx2(void)
{
#ifdef __x86_64__
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
	return false;
#endif
}

uint32_t sift(const struct sifting *sifting, const struct depth_map *map, uint32_t *primitives,
	      uint32_t count)
{
	return has_avx2() ? sift_with_avx2(sifting, map, primitives, count)
			  : sift_in_lanes(sifting, map, primitives, count);
}

bool depth_map_hides(const struct depth_map *map, struct rectangle part, float depth)
{
	return has_avx2() ? depth_map_hides_with_avx2(map, part, depth)
			  : map_hides(map, part, depth);
}
