/* Colour models. Every component runs from 0 to 1, hue too, from red round to red. */
#pragma once

#include <stdbool.h>

#include "base/image.h"
#include "css/aspects.h"
#include "phigs.h"
#include "scene/tables.h"

/* Red, green and blue as u', v' and luminance: those of sRGB. */
extern const Pcieluv phigs_primaries[3];

static inline bool is_color_model(Pint model)
{
	return model >= PMODEL_RGB && model <= PMODEL_HLS;
}

/* An unknown model is taken as RGB. The result is clamped, and opaque. */
struct rgba rgba_from_model(Pint model, const Pfloat components[3]);
void rgba_to_model(struct rgba color, Pint model, Pfloat components[3]);

/* Reads only what the type uses: the index, or three components. */
Pgcolr gcolr_from_parts(Pint type, const Pint *index, const Pfloat *components);

/* A negative index, or a colour of no known type, becomes index 1. */
struct color color_from_index(Pint index);
struct color color_from_gcolr(const Pgcolr *color);

struct rgba8 rgba_to_opaque_bytes(struct rgba color);
/* A cell's or a vertex's colour, whose model is not PINDIRECT. */
struct rgba8 direct_color_bytes(Pint model, const Pcoval *color);
/* An index that the table lacks means 1. */
struct rgba8 indexed_color_bytes(const struct rgba table[COLOR_COUNT], Pint index);
