/*
 * A bundle of rays, one through each pixel of a tile, and what each has hit. They search the
 * hierarchy together. Window coordinates are pixels from the bottom left, and a depth that runs
 * from 0 at the near plane to 1 at the far one.
 */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/box.h"

#define TILE_SIZE 16
#define TILE_RAYS (TILE_SIZE * TILE_SIZE)

/* Depths this close differ only by rounding, as on two triangles in one plane. */
#define SAME_DEPTH 1e-12

static inline bool depth_is_in_view(double depth)
{
	return depth >= -SAME_DEPTH && depth <= 1 + SAME_DEPTH;
}

enum turn {
	TURN_BY_DEPTH,
	TURN_IN_ORDER, /* It ignores depth. */
	TURN_LAST,     /* Likewise, and comes after all that tests depth. */
};

struct hit {
	int ray;
	double depth;
	uint64_t order; /* Of drawing, from 1. At equal depths the highest wins. */
	struct vec3 color;
	double opacity;
	enum turn turn;
};

/* Start with a zeroed one. */
struct rays {
	struct vec2 origin; /* Of the first ray. The others are whole pixels to the right and up. */
	int columns, rows;
	struct hit opaque[TILE_RAYS];
	ARRAY(struct hit) translucent;
	ARRAY(struct hit) in_order; /* Those that ignore depth. */
	double depth_limit;	    /* No ray sees further. */
	bool limit_is_stale;
};

/* Steps through a rectangle of rays: for (struct ray ray = rays_within(...); ray_next(&ray);). */
struct ray {
	int index;
	struct vec2 at;

	const struct rays *rays;
	double least_depth;
	int column, row, first_column, last_column, last_row;
};

/* Forgets all hits. */
void rays_aim(struct rays *rays, struct vec2 origin, int columns, int rows);
void rays_finish(struct rays *rays);

/* The rays within `margin` pixels of a box in the window that have not stopped short of it. */
struct ray rays_within(const struct rays *rays, const struct box *box, double margin);

/*
 * Whether a linear function of the window is negative at every ray, with a pixel to spare. The box
 * round something long and thin holds many tiles that this rules out.
 */
static inline bool rays_all_outside(double at_origin, struct vec2 slope)
{
	return at_origin + MAX(-slope.x, slope.x * TILE_SIZE) + MAX(-slope.y, slope.y * TILE_SIZE) <
	       0;
}

static inline bool ray_next(struct ray *ray)
{
	do {
		if (++ray->column > ray->last_column) {
			ray->column = ray->first_column;
			ray->row++;
		}
		if (ray->row > ray->last_row)
			return false;
		ray->index = ray->row * TILE_SIZE + ray->column;
	} while (ray->rays->opaque[ray->index].depth < ray->least_depth);
	ray->at =
		(struct vec2){ ray->rays->origin.x + ray->column, ray->rays->origin.y + ray->row };
	return true;
}

/* Counting from the bottom left of the picture. */
static inline struct vec2 rays_pixel(const struct rays *rays, int ray)
{
	int column = ray % TILE_SIZE, row = ray / TILE_SIZE;

	return (struct vec2){ floor(rays->origin.x) + column, floor(rays->origin.y) + row };
}

/* Whether a hit would show in front of the opaque ones so far. Its colour is not yet needed. */
bool rays_would_see(const struct rays *rays, const struct hit *hit);
/* For a hit that the ray would see. */
void rays_add(struct rays *rays, const struct hit *hit);
void rays_update_limit(struct rays *rays);

/* A colour that is already multiplied by its opacity. */
struct film {
	struct vec3 color;
	double opacity;
};

/* Adds what each ray sees to its entry of `sums`. */
void rays_blend(struct rays *rays, struct film background, struct film sums[TILE_RAYS]);
