/* What the colours of a model stand for. Plain data: copy it freely. Zeroed, there is no legend. */
#pragma once

#include "base/image.h"

#define LEGEND_MAX_COLORS 256

struct legend {
	char title[96]; /* UTF-8. */
	double low, high;
	/* Each stands for an equal share of the range, from `low` up. */
	struct rgba8 colors[LEGEND_MAX_COLORS];
	int color_count;
};
