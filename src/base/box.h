/* Axis-aligned bounds. */
#pragma once

#include "base/macros.h"
#include "base/matrix.h"

struct box {
	struct vec3 min, max;
};

static inline struct box box_empty(void)
{
	return (struct box){ { INFINITY, INFINITY, INFINITY },
			     { -INFINITY, -INFINITY, -INFINITY } };
}

static inline bool box_is_empty(const struct box *box)
{
	return !(box->min.x <= box->max.x);
}

static inline void box_add_box(struct box *box, const struct box *other)
{
	box->min = (struct vec3){ MIN(other->min.x, box->min.x), MIN(other->min.y, box->min.y),
				  MIN(other->min.z, box->min.z) };
	box->max = (struct vec3){ MAX(other->max.x, box->max.x), MAX(other->max.y, box->max.y),
				  MAX(other->max.z, box->max.z) };
}

static inline void box_add_point(struct box *box, struct vec3 point)
{
	box_add_box(box, &(struct box){ point, point });
}

/* `which` runs from 0 to 7. */
static inline struct vec3 box_corner(const struct box *box, int which)
{
	return (struct vec3){ which & 1 ? box->max.x : box->min.x,
			      which & 2 ? box->max.y : box->min.y,
			      which & 4 ? box->max.z : box->min.z };
}

/* Adds the eight corners of `other`, transformed. */
static inline void box_add_placed(struct box *box, const struct box *other,
				  const struct mat4 *matrix)
{
	for (int i = 0; i < 8 && !box_is_empty(other); i++)
		box_add_point(box, mat4_point(matrix, box_corner(other, i)));
}

static inline struct vec3 box_center(const struct box *box)
{
	return vec3_scale(vec3_add(box->min, box->max), 0.5);
}

/* Half the diagonal. */
static inline double box_radius(const struct box *box)
{
	return vec3_length(vec3_sub(box->max, box->min)) / 2;
}

static inline double box_longest_side(const struct box *box)
{
	struct vec3 size = vec3_sub(box->max, box->min);

	return fmax(size.x, fmax(size.y, size.z));
}
