/* Colours for numbers. */
#pragma once

#include "import/reader.h"
#include "import/vertices.h"

/* For a value that is not a number. */
#define COLORMAP_NO_VALUE ((struct rgba8){ 128, 128, 128, UINT8_MAX })

/* Fills a legend's colours, from violet to yellow in even steps of perceived lightness. */
void colormap_fill(struct legend *legend);

/* False if the caller of the import wants no colours from data. */
bool colormap_is_wanted(const struct import *import);
/* Fails, naming the array that was asked for and those that there are. */
bool colormap_refuse_name(struct import *import, const char *const *names, size_t count);

/*
 * Gives a colour for each value, and completes the import's legend, whose colours may be set
 * already. The caller frees them. NULL if the values are all alike and nobody asked for them.
 */
struct rgba8 *colormap_apply(struct import *import, const char *title, const double *values,
			     size_t count);
/* The same with one value for each of the vertices, which have no colours yet. */
void colormap_vertices(struct import *import, const char *title, const double *values,
		       struct vertices *vertices);
