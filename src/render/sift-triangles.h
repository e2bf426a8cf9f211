/* Sifts triangles: set up a vector of them at once, then try each on its tiles. */
#pragma once

#include "render/sift-map.h"

/* A triangle whose box has more pixels than this is tried only if it fills a fair part of it. */
#define SMALL_BOX 1024

/* A value that varies linearly over the screen, from its triangle's first pixel. */
struct ramp {
	floats start, per_x, per_y;
};

struct triangles {
	struct ramp edges[3]; /* Within 1 of 0, rounding decides whether a pixel is covered. */
	struct ramp depth;    /* The least that the driver may find. */
	floats depth_range;
	ints first_tile, columns, rows;
	unsigned kept, to_try;
};

/* The pixels from `first` to `last` along one axis. */
struct span {
	floats first, last;
};

LANE_FUNCTION struct span centers_between(floats low, floats high, floats limit)
{
	return (struct span){ -round_down(-clamp(low, spread(0), limit)),
			      round_down(clamp(high, spread(-1), limit - 1)) };
}

/* Twice the area of the triangle that the edge makes with a pixel. */
LANE_FUNCTION struct ramp edge_ramp(const struct corner *from, const struct corner *to, floats left,
				    floats bottom)
{
	floats per_x = from->y - to->y, per_y = to->x - from->x;

	return (struct ramp){ per_x * (left - from->x) + per_y * (bottom - from->y), per_x, per_y };
}

LANE_FUNCTION floats steepness(const struct ramp *ramp)
{
	return magnitude(ramp->per_x) + magnitude(ramp->per_y);
}

LANE_FUNCTION void set_up_depth(struct triangles *out, const struct sifting *sifting,
				struct ramp exact, floats doubt, floats inverse_w, ints solid)
{
	floats setback = sifting->setback * most(magnitude(exact.per_x), magnitude(exact.per_y));
	floats error =
		2 * doubt * steepness(&exact) + sifting->depth_slack * inverse_w + DEPTH_GRAIN;

	/* The driver's depths on a sliver are anyone's guess, so it is put in front of all. */
	out->depth = (struct ramp){ choose(solid, exact.start + setback - error, spread(-1)),
				    choose(solid, exact.per_x, spread(0)),
				    choose(solid, exact.per_y, spread(0)) };
	out->depth_range = choose(solid, 2 * error, spread(INFINITY));
}

LANE_FUNCTION void set_up(struct triangles *out, const struct sifting *sifting,
			  const struct depth_map *map, struct group group)
{
	struct corner a = project(sifting, map, group, 3, 0),
		      b = project(sifting, map, group, 3, 1);
	struct corner c = project(sifting, map, group, 3, 2);
	floats inverse_w = most(a.inverse_w, most(b.inverse_w, c.inverse_w));
	floats low_x = least(a.x, least(b.x, c.x)), high_x = most(a.x, most(b.x, c.x));
	floats low_y = least(a.y, least(b.y, c.y)), high_y = most(a.y, most(b.y, c.y));
	floats doubt = sifting->snap + sifting->slack * inverse_w +
		       1e-6F * (high_x - low_x + high_y - low_y);
	struct span across = centers_between(low_x - doubt, high_x + doubt, map_width(map));
	struct span up = centers_between(low_y - doubt, high_y + doubt, map_height(map));
	floats left = to_floats(to_ints(across.first) & -TILE_WIDTH);
	floats bottom = to_floats(to_ints(up.first) & -TILE_HEIGHT);

	struct ramp edges[3] = { edge_ramp(&b, &c, left, bottom), edge_ramp(&c, &a, left, bottom),
				 edge_ramp(&a, &b, left, bottom) };
	floats area = edges[1].per_x * edges[2].per_y - edges[1].per_y * edges[2].per_x;
	floats side = choose(area < 0, spread(-1), spread(1)), area_doubt = spread(0);
	floats rise_b = (b.z - a.z) / area, rise_c = (c.z - a.z) / area;

	UNROLLED for (int i = 0; i < 3; i++)
	{
		floats edge_doubt = doubt * (steepness(&edges[i]) + doubt),
		       scale = side / edge_doubt;

		out->edges[i] = (struct ramp){ edges[i].start * scale, edges[i].per_x * scale,
					       edges[i].per_y * scale };
		area_doubt += edge_doubt;
	}

	/* Snapping cannot turn it over. */
	ints solid = magnitude(area) > area_doubt;
	ints whole = a.in_depth_range & b.in_depth_range & c.in_depth_range;
	ints drawn = (across.first <= across.last) & (up.first <= up.last) &
		     ~(solid & (side * (float)sifting->winding < 0));
	ints cheap = (across.last - left) * (up.last - bottom) < SMALL_BOX + 4 * magnitude(area);

	set_up_depth(out, sifting,
		     (struct ramp){ a.z + edges[1].start * rise_b + edges[2].start * rise_c,
				    edges[1].per_x * rise_b + edges[2].per_x * rise_c,
				    edges[1].per_y * rise_b + edges[2].per_y * rise_c },
		     doubt, inverse_w, solid);
	out->first_tile = pixel_at(map, left, bottom);
	out->columns = to_ints(across.last - left) + 1;
	out->rows = to_ints(up.last - bottom) + 1;
	out->kept = bits_of(~whole | (drawn & ~cheap));
	out->to_try = bits_of(whole & drawn & cheap) & group.valid;
}

LANE_FUNCTION floats ramp_at(const struct ramp *ramp, int lane, floats x, floats y)
{
	return ramp->per_x[lane] * x + (ramp->per_y[lane] * y + ramp->start[lane]);
}

LANE_FUNCTION bool try_triangle(const struct triangles *all, int lane, const struct depth_map *map,
				bool records)
{
	const floats tile_x = load((const float[]){ 0, 1, 2, 3, 0, 1, 2, 3 });
	floats y = load((const float[]){ 0, 0, 0, 0, 1, 1, 1, 1 });
	ptrdiff_t columns = all->columns[lane], row_step = (ptrdiff_t)map->stride * TILE_HEIGHT;
	float *row = map->depths + all->first_tile[lane];
	ints shows = { 0 };

	for (int rows = all->rows[lane]; rows > 0 && (records || !bits_of(shows));
	     rows -= TILE_HEIGHT, y += TILE_HEIGHT, row += row_step) {
		floats x = tile_x;

		for (float *tile = row; tile < row + columns * TILE_HEIGHT;
		     tile += LANES, x += TILE_WIDTH) {
			floats inside = least(ramp_at(&all->edges[0], lane, x, y),
					      least(ramp_at(&all->edges[1], lane, x, y),
						    ramp_at(&all->edges[2], lane, x, y)));
			floats depth = ramp_at(&all->depth, lane, x, y), known = load(tile);

			shows |= (inside >= -1) & (depth <= known);
			if (records)
				store(tile, least(choose(inside > 1, depth + all->depth_range[lane],
							 spread(INFINITY)),
						  known));
		}
	}
	return bits_of(shows) != 0;
}

LANE_FUNCTION unsigned sift_triangles(const struct sifting *sifting, const struct depth_map *map,
				      struct group group)
{
	struct triangles all;

	set_up(&all, sifting, map, group);

	unsigned kept = all.kept;

	for (unsigned left = all.to_try; left; left &= left - 1) {
		int lane = __builtin_ctz(left);

		kept |= (unsigned)(map->records ? try_triangle(&all, lane, map, true)
						: try_triangle(&all, lane, map, false))
			<< lane;
	}
	return kept;
}
