/* The meshes of the primitives whose reals are a list of points. */
#pragma once

#include "phigs/primitives/primitives.h"

/* Polylines, polymarkers and fill areas. */
void points_expand(const struct record *record, const struct expansion *expansion);
void area_set_expand(const struct record *record, const struct expansion *expansion);
void gdp_expand(const struct record *record, const struct expansion *expansion);
