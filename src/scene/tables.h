/* A workstation's tables: what the indices in elements stand for. Plain data, free to copy. */
#pragma once

#include "base/image.h"
#include "css/aspects.h"
#include "css/names.h"
#include "scene/view.h"

#define VIEW_COUNT 32
#define LIGHT_COUNT 16
#define DEPTH_CUE_COUNT 8
#define COLOR_COUNT 256
#define BUNDLE_COUNT 33
#define PATTERN_COUNT 16
#define PATTERN_MAX_SIDE 32
#define COLOR_MAPPING_COUNT 4
#define COLOR_MAPPING_MAX_COLORS 256

enum light_type {
	LIGHT_UNDEFINED,
	LIGHT_AMBIENT,
	LIGHT_DIRECTIONAL,
	LIGHT_POSITIONAL,
	LIGHT_SPOT,
};

struct light {
	enum light_type type;
	struct rgba color;
	bool follows_view; /* Position and direction are in view coordinates, not world ones. */
	struct vec3 position;
	struct vec3 direction; /* The way that the light travels. */
	double attenuation[2]; /* At distance d it is divided by [0] + [1] * d. */
	double concentration;  /* A spot's exponent. */
	double spread;	       /* Radians from a spot's axis to its rim. */

	/*
	 * One of glTF's lights, which only physically based shading sees. Its colour is linear, in
	 * lux or candela, and `range` and `inner_spread` take the place of attenuation and
	 * concentration.
	 */
	bool punctual;
	double range; /* 0 for no limit. */
	double inner_spread;
	/* It stands in for an environment, so physically based shading does not see it. */
	bool classic_only;
};

/* Whether physically based shading, or else a classic method, has any use for the light. */
static inline bool light_is_seen(const struct light *light, bool physically)
{
	return light->type != LIGHT_UNDEFINED &&
	       !(physically ? light->classic_only : light->punctual);
}

struct depth_cue {
	bool enabled;
	/* z in normalized projection coordinates, which is 1 in front and 0 behind. */
	double front_z, back_z;
	double front_scale, back_scale;
	struct rgba color;
};

struct pattern {
	int32_t width, height; /* Up to PATTERN_MAX_SIDE. A width of 0 leaves it undefined. */
	int32_t is_direct;     /* Nonzero: the cells hold colours, whose alpha is not used. */
	/* Rows of `width` cells, the top one first. */
	union pattern_cell {
		int32_t index;
		struct rgba8 color;
	} cells[PATTERN_MAX_SIDE * PATTERN_MAX_SIDE];
};

/* What becomes of a colour after lighting and depth cueing. */
struct color_mapping {
	/* 0 is the true method, which keeps it. Otherwise its weighted sum picks from `colors`. */
	int32_t color_count;  /* Up to COLOR_MAPPING_MAX_COLORS. */
	struct vec3f weights; /* Of red, green and blue. They are scaled to add up to 1. */
	struct rgba8 colors[COLOR_MAPPING_MAX_COLORS]; /* Alpha is not used. */
};

/* What traversal reads to resolve attributes. Changing it costs a whole traversal. */
struct attribute_tables {
	struct aspects initial;		 /* What a posted structure inherits. */
	int32_t draws_in_order;		 /* Nonzero: no hidden surfaces are removed. */
	int32_t indexed_environment;	 /* Nonzero: nothing is shaded. */
	struct rgba colors[COLOR_COUNT]; /* An index out of range means 1. */
	/* A bundle uses only the aspects of its kind. An index that none has means 1. */
	struct aspects bundles[BUNDLE_KIND_COUNT][BUNDLE_COUNT];
	int32_t bundle_indices[BUNDLE_KIND_COUNT][BUNDLE_COUNT]; /* At first, each one's place. */
	struct name_filter invisibility, highlighting;
	struct rgba highlight_color;
};

/* All but `attributes` are read afresh for each frame, at no cost. */
struct tables {
	struct view views[VIEW_COUNT]; /* An index out of range means 0, here and for cues. */
	/* From normalized projection coordinates to clip ones. Each projection ends with it. */
	struct mat4 workstation_transform;
	struct light lights[LIGHT_COUNT];
	struct depth_cue depth_cues[DEPTH_CUE_COUNT];
	struct pattern patterns[PATTERN_COUNT];			  /* An undefined one means 1. */
	struct color_mapping color_mappings[COLOR_MAPPING_COUNT]; /* Out of range means 0. */
	struct rgba background; /* If it is not opaque, the picture has premultiplied alpha. */
	/* What lights physically based shading from all round. Borrowed; NULL is the studio. */
	const struct environment *environment;
	float environment_intensity, exposure; /* Factors, at first 1. */
	struct attribute_tables attributes;
};

/*
 * Views show the cube from -1 to 1 in parallel, there are no lights or cues, and the background
 * is black. Colours 0 to 7 are black, white, red, green, blue, yellow, cyan and magenta.
 * Pattern 1 is a check of colours 1 and 0, colours are true, and the filters pass nothing.
 */
void tables_init(struct tables *tables);

/* The pattern that an index in range stands for. */
const struct pattern *tables_pattern(const struct tables *tables, int32_t index);
/* `cell` counts along the rows. */
struct rgba tables_cell_color(const struct tables *tables, const struct pattern *pattern, int cell);
/* Scaled to add up to 1, or zero if they cannot be. */
struct vec3 color_mapping_weights(const struct color_mapping *mapping);
