/* Where the arrays of a VTK file are, and what they mean. Both readers fill it. */
#pragma once

#include "import/figure.h"
#include "import/vtk/numbers.h"

#define DATASET_MAX_ARRAYS 1000000

enum array_role {
	ROLE_IDENTITY, /* Labels, texture coordinates and such. */
	ROLE_OTHER,
	ROLE_SCALARS, /* Those that the writer chose to show. */
	ROLE_COLORS,
	ROLE_NORMALS,
};

struct data_array {
	char name[sizeof(((struct legend *)0)->title)];
	struct numbers numbers;
	enum array_role role;
	bool of_cells;
	struct numbers table; /* Optional: its own colour map, as RGBA. */
};

/* Cell data run through the lists in this order. */
enum cell_list_kind {
	LIST_VERTICES,
	LIST_LINES,
	LIST_POLYGONS,
	LIST_STRIPS,
	LIST_MIXED,
	LIST_COUNT,
};

struct cell_list {
	size_t count;
	/*
	 * `offsets` has the end of each cell in `corners`, maybe after a 0. If it is absent, each
	 * cell starts with the number of its corners.
	 */
	struct numbers offsets, corners, types;
};

struct piece {
	size_t point_count;
	struct numbers points; /* If absent, they lie on a grid. */
	struct cell_list lists[LIST_COUNT];
	struct {
		size_t points[3]; /* Each way. Zero if it is no grid. */
		double origin[3], spacing[3];
		struct numbers coordinates[3]; /* Optional, in place of even spacing. */
	} grid;
	ARRAY(struct data_array) arrays;
};

struct dataset {
	struct import *import;
	ARRAY(struct piece) pieces;
	uint64_t numbers_claimed;
	struct figure figure;
	struct rgba8 *cell_colors; /* Through all the pieces. Optional. */
};

void dataset_init(struct dataset *dataset, struct import *import);
void dataset_finish(struct dataset *dataset);
/* Reads what is needed of the arrays, and makes it the model. */
bool dataset_show(struct dataset *dataset);

/* For the parts of that. */
size_t piece_cell_count(const struct piece *piece);
/* Comes before memory is set aside for an array. A small file may not ask for a vast amount. */
bool dataset_claim(struct dataset *dataset, const struct numbers *numbers, uint64_t count);
/* Colours the vertices, or fills cell_colors. */
bool dataset_color(struct dataset *dataset);
