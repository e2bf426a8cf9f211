/* The lines that a tool draws, in millimetres. Only the best sort of move so far is kept. */
#pragma once

#include "import/figure.h"

/* In rising order of interest. */
enum move_sort {
	MOVE_TRAVEL,
	MOVE_CUTTING,
	MOVE_PRINTING,
};

enum toolpath_quantity {
	TOOLPATH_HEIGHT,
	TOOLPATH_FEED,
	TOOLPATH_TOOL,
	TOOLPATH_ORDER,
	TOOLPATH_QUANTITY_COUNT,
};

struct move {
	enum move_sort sort;
	double from[3], to[3];
	double feed, tool;
};

struct arc {
	int axes[3]; /* Anticlockwise runs from the first to the second, about the third. */
	double center[2];
	bool clockwise;
	double extra_turns;
};

struct toolpath {
	struct import *import;
	enum move_sort sort;
	enum toolpath_quantity quantity;
	size_t move_count;
	struct vec3 end;
	ARRAY(struct vec3) points; /* Those that are not in the figure yet. */
	ARRAY(double) values;	   /* One for each vertex. */
	struct figure figure;
};

/* Fails if the import asks for scalars that a path does not have. Finish it even then. */
bool toolpath_init(struct toolpath *path, struct import *import);
void toolpath_finish(struct toolpath *path);
void toolpath_add_line(struct toolpath *path, const struct move *move);
void toolpath_add_arc(struct toolpath *path, const struct move *move, const struct arc *arc);
bool toolpath_show(struct toolpath *path);
