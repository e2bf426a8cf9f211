/* Sifts points and lines that are one pixel wide. */
#pragma once

#include "render/sift-map.h"

LANE_FUNCTION floats round_nearest(floats value)
{
	return round_down(value + 0.5F);
}

/* With room for the pixels that are tried round the end of a line. */
LANE_FUNCTION ints is_inside(const struct depth_map *map, const struct corner *at)
{
	return at->in_depth_range & (at->x > 3) & (at->x < map_width(map) - 4) & (at->y > 3) &
	       (at->y < map_height(map) - 4);
}

/* Both ends are well past one side of the map. */
LANE_FUNCTION ints is_outside(const struct depth_map *map, const struct corner *a,
			      const struct corner *b, floats doubt)
{
	return a->in_depth_range & b->in_depth_range &
	       ((most(a->x, b->x) < -2 - doubt) | (least(a->x, b->x) > map_width(map) + 1 + doubt) |
		(most(a->y, b->y) < -2 - doubt) |
		(least(a->y, b->y) > map_height(map) + 1 + doubt));
}

LANE_FUNCTION unsigned sift_points(const struct sifting *sifting, const struct depth_map *map,
				   struct group group)
{
	struct corner at = project(sifting, map, group, 1, 0);
	floats doubt = sifting->snap + sifting->slack * at.inverse_w;
	floats error = sifting->depth_slack * at.inverse_w + DEPTH_GRAIN;
	ints inside = is_inside(map, &at);
	floats x = round_nearest(choose(inside, at.x, spread(0)));
	floats y = round_nearest(choose(inside, at.y, spread(0)));
	ints sure = inside & (most(magnitude(at.x - x), magnitude(at.y - y)) < 0.5F - doubt);

	return bits_of(~sure & ~is_outside(map, &at, &at, doubt)) |
	       try_pixels(map, bits_of(sure) & group.valid, pixel_at(map, x, y), at.z - error,
			  at.z + error);
}

/*
 * One end of a line, in axes where u is its major one and rises along it. GL draws one pixel in
 * each column whose diamond the line leaves; `exit` reaches a column's u just as it does.
 */
struct line_end {
	floats u, v, exit;
	floats play; /* 1 where rounding may end the line a column sooner or later, and else 0. */
};

LANE_FUNCTION struct line_end line_end(const struct corner *at, ints usable, ints along_x,
				       floats sense, floats doubt)
{
	floats u = choose(usable, choose(along_x, at->x, at->y) * sense, spread(0));
	floats v = choose(usable, choose(along_x, at->y, at->x), spread(0));
	floats exit = u + magnitude(v - round_nearest(v)) - 0.5F;
	ints sure = (magnitude(exit - round_nearest(exit)) > 2 * doubt) &
		    (magnitude(u - round_nearest(u)) > doubt);

	return (struct line_end){ u, v, exit, choose(sure, spread(0), spread(1)) };
}

struct lines {
	ints usable, along_x;
	floats sense; /* -1 where u is the negative of x or y. */
	struct line_end start, end;
	floats slope, row_doubt;
	floats depth, rise, depth_doubt;
	unsigned kept;
};

LANE_FUNCTION void set_up_lines(struct lines *out, const struct sifting *sifting,
				const struct depth_map *map, struct group group)
{
	struct corner a = project(sifting, map, group, 2, 0),
		      b = project(sifting, map, group, 2, 1);
	floats inverse_w = most(a.inverse_w, b.inverse_w), slack = sifting->slack * inverse_w;
	floats doubt = sifting->snap + slack, wide = magnitude(b.x - a.x),
	       high = magnitude(b.y - a.y);
	floats per_u = 1 / most(wide, high);

	/* A short line is extended to the column's centre, and its errors with it. */
	out->row_doubt = 2 * (doubt + slack * per_u);
	out->usable = is_inside(map, &a) & is_inside(map, &b) &
		      (magnitude(wide - high) > 4 * slack) & (out->row_doubt < 0.25F);
	out->along_x = wide > high;
	out->sense = choose(choose(out->along_x, b.x - a.x, b.y - a.y) < 0, spread(-1), spread(1));
	out->start = line_end(&a, out->usable, out->along_x, out->sense, doubt);
	out->end = line_end(&b, out->usable, out->along_x, out->sense, doubt);
	out->slope = (out->end.v - out->start.v) * per_u;
	out->depth = a.z;
	out->rise = (b.z - a.z) * per_u;
	out->depth_doubt = magnitude(out->rise) * out->row_doubt +
			   sifting->depth_slack * inverse_w * (1 + per_u) + DEPTH_GRAIN;
	out->kept = bits_of(~out->usable & ~is_outside(map, &a, &b, doubt));
}

LANE_FUNCTION ints line_pixels(const struct lines *lines, const struct depth_map *map, ints here,
			       floats u, floats v)
{
	floats row = round_nearest(choose(here, v, spread(0)));
	floats column = choose(here, u * lines->sense, spread(0));

	return pixel_at(map, choose(lines->along_x, column, row),
			choose(lines->along_x, row, column));
}

/* Where the pixel is in doubt, each that it may be is tried, and none is recorded. */
LANE_FUNCTION unsigned try_column(const struct lines *lines, const struct depth_map *map, ints here,
				  unsigned active, floats u)
{
	floats v = lines->start.v + (u - lines->start.u) * lines->slope;
	floats depth = lines->depth + (u - lines->start.u) * lines->rise;
	ints clear = (u > lines->start.exit + lines->start.play) &
		     (u <= lines->end.exit - lines->end.play) &
		     (magnitude(v - round_nearest(choose(here, v, spread(0)))) <
		      0.5F - lines->row_doubt);
	unsigned doubtful = active & ~bits_of(clear);
	unsigned shows = try_pixels(map, active & ~doubtful, line_pixels(lines, map, here, u, v),
				    depth - lines->depth_doubt, depth + lines->depth_doubt);

	for (int side = -1; doubtful && side <= 1; side += 2)
		shows |= try_pixels(
			map, doubtful,
			line_pixels(lines, map, here, u, v + (float)(2 * side) * lines->row_doubt),
			depth - 2 * lines->depth_doubt, spread(INFINITY));
	return shows;
}

LANE_FUNCTION unsigned sift_lines(const struct sifting *sifting, const struct depth_map *map,
				  struct group group)
{
	struct lines lines;

	set_up_lines(&lines, sifting, map, group);

	floats last = lines.end.exit + lines.end.play;
	unsigned kept = lines.kept;

	for (floats u = round_down(lines.start.exit - lines.start.play) + 1;; u += 1) {
		ints here = lines.usable & (u <= last);
		unsigned active = bits_of(here) & group.valid & (map->records ? ~0U : ~kept);

		if (!active)
			return kept;
		kept |= try_column(&lines, map, here, active, u);
	}
}
