#pragma once

#include "base/macros.h"
#include "base/vector.h"

static inline struct vec3 segment_point(struct vec3 from, struct vec3 to, double share)
{
	return vec3_add(from, vec3_scale(vec3_sub(to, from), share));
}

/* How far along the segment it comes nearest to the point, from 0 to 1. */
static inline double segment_nearest_share(struct vec3 point, struct vec3 from, struct vec3 to)
{
	struct vec3 along = vec3_sub(to, from);
	double squared = vec3_dot(along, along);

	return squared > 0 ? CLAMP(vec3_dot(vec3_sub(point, from), along) / squared, 0, 1) : 0;
}

static inline double distance_to_segment(struct vec3 point, struct vec3 from, struct vec3 to)
{
	return vec3_length(
		vec3_sub(point, segment_point(from, to, segment_nearest_share(point, from, to))));
}
