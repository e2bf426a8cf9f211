/* The picture of a colour legend. */
#pragma once

#include "base/image.h"
#include "base/legend.h"

/*
 * A small upright card, sized for that screen, to be placed at its right edge. Free its pixels.
 * It has none if there is no legend or no room for one. It sets text, so keep it off the display
 * thread.
 */
struct image legend_paint(const struct legend *legend, int screen_width, int screen_height);
