/* Turns VTK's cells into primitives. Of solid cells, only the outer faces are kept. */
#pragma once

#include "import/figure.h"

/* VTK's numbers, for the types that polygonal data have. */
enum cell_type {
	CELL_POINTS = 2,
	CELL_POLYLINE = 4,
	CELL_STRIP = 6,
	CELL_POLYGON = 7,
};

struct cells {
	size_t count;
	uint32_t *ends; /* Of each cell's corners. They never fall. NULL if each has 3. */
	uint32_t *corners, highest;
	uint32_t *types; /* NULL if all have the one `type`. */
	enum cell_type type;
	const struct rgba8 *colors; /* Optional. */
};

/* Where the corners of the first `count` cells end. */
static inline size_t cells_end(const struct cells *cells, size_t count)
{
	return cells->ends && count > 0 ? cells->ends[count - 1] : 3 * count;
}

/* May take the corners. The error names no place. */
bool cells_add(struct cells *cells, struct figure *figure, struct error *error);
void cells_finish(struct cells *cells);

/* The same for a grid with so many points each way, whose vertices start at `base`. */
void cells_add_grid(const size_t points[3], uint32_t base, const struct rgba8 *colors,
		    struct figure *figure);
size_t cells_in_grid(const size_t points[3]);
