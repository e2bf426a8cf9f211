/*
 * The attributes that elements set and primitives inherit. docs/shading.md defines their effect.
 * Choices that PHIGS numbers have its numbers. These structs are compared and hashed as bytes,
 * so every member is four bytes wide and there is no padding.
 */
#pragma once

#include <stdint.h>

#include "base/vector.h"

struct rgba {
	float r, g, b, a;
};

enum {
	COLOR_DIRECT = -1,
	COLOR_INTRINSIC = -2, /* In a material: whatever colour the primitive has at that point. */
};

struct color {
	int32_t index; /* Into the colour table, or one of the values above. */
	struct rgba direct;
};

static inline struct color color_rgb(float r, float g, float b)
{
	return (struct color){ COLOR_DIRECT, { r, g, b, 1 } };
}

enum style {
	STYLE_EMPTY,
	STYLE_WIREFRAME,
	STYLE_SURFACE,
	STYLE_POINTS,
	STYLE_HOLLOW, /* A wireframe that is thin and solid, whatever the line aspects say. */
	STYLE_HATCH,
	STYLE_PATTERN,
	STYLE_CELLS, /* A surface that keeps its facets' colours even in the indexed environment. */
};

enum hatch {
	HATCH_HORIZONTAL = 1,
	HATCH_VERTICAL,
	HATCH_RISING,
	HATCH_FALLING,
	HATCH_GRID,
	HATCH_DIAGONAL_GRID,
};

enum shading {
	SHADING_FLAT = 1,
	SHADING_GOURAUD,
	SHADING_DOT_PRODUCT,
	SHADING_PHONG,
	SHADING_FLAT_PHONG,
	SHADING_FAKE_PHONG,
	SHADING_PBR,
};

/* Each includes the terms of those before it. */
enum reflectance {
	REFLECTANCE_NONE = 1,
	REFLECTANCE_AMBIENT,
	REFLECTANCE_DIFFUSE,
	REFLECTANCE_SPECULAR,
};

enum culling {
	CULL_NONE,
	CULL_BACK,
	CULL_FRONT,
};

enum line_type {
	LINE_SOLID = 1,
	LINE_DASHED,
	LINE_DOTTED,
	LINE_DASH_DOT,
};

enum marker_type {
	MARKER_DOT = 1,
	MARKER_PLUS,
	MARKER_ASTERISK,
	MARKER_CIRCLE,
	MARKER_CROSS,
	MARKER_PIXEL, /* A dot of size 1, whatever the size aspect says. */
};

struct material {
	float ambient, diffuse, specular;
	struct color ambient_color, specular_color; /* The diffuse colour is the intrinsic one. */
	float specular_power;
	float diffuse_power; /* Only for lines that are lit by their tangent. */
	float opacity;
	int32_t half_vector; /* Nonzero: highlights use the half-way vector, not the reflection. */
};

struct face_aspects {
	int32_t style, style_index; /* The index chooses a hatch or a pattern. */
	struct color color;
	int32_t shading, reflectance;
	struct material material;
};

struct pen_aspects {
	int32_t type; /* A line_type, or a marker_type. */
	float size;   /* A line's width or a marker's diameter, in pixels. */
	struct color color;
};

struct pair {
	float x, y;
};

struct alignment {
	int32_t horizontal, vertical;
};

/* What ordinary and annotation text each have their own of. */
struct text_layout {
	float height;
	struct pair up;
	int32_t path;
	struct alignment alignment;
};

struct text_aspects {
	int32_t font, precision;
	float expansion, spacing;
	struct color color;
};

/* Where a pattern lies, in modelling coordinates. */
struct pattern_frame {
	struct vec3f origin, across, up;
};

/* How finely a curve or a surface is cut into pieces. */
struct approximation {
	int32_t type;
	float u, v;
};

/* The curves drawn on a parametric surface. */
struct isolines {
	int32_t type, placement, u_count, v_count;
};

enum bundle_kind {
	BUNDLE_NONE = -1,
	BUNDLE_INTERIOR,
	BUNDLE_EDGE,
	BUNDLE_LINE,
	BUNDLE_MARKER,
	BUNDLE_TEXT,
	BUNDLE_KIND_COUNT,
};

struct aspects {
	struct face_aspects front, back;
	int32_t distinguish_faces; /* Zero: back faces use the front's aspects. */
	int32_t culling;
	float metallic, roughness; /* For physically based shading, where a mesh does not say. */

	int32_t edges_visible;
	struct pen_aspects edge, line, marker;
	int32_t stroke_reflectance; /* How lines and points are lit. */
	struct material stroke_material;
	int32_t line_shading; /* Unless Gouraud, a segment has its first vertex's colour. */

	struct text_aspects text;
	struct text_layout text_layout, annotation_layout;
	int32_t annotation_style;
	struct pair pattern_size;
	struct pattern_frame pattern_frame;
	struct approximation curve_approximation, surface_approximation;
	struct isolines isolines;

	int32_t hides_surfaces; /* Zero: it covers what came before, with no test of depth. */
	int32_t hidden;		/* Nonzero: as if the invisibility filter passed it. */
	int32_t pick_id;
	int32_t color_mapping_index;
	int32_t bundle_index[BUNDLE_KIND_COUNT];
	int32_t view_index, depth_cue_index;
	int32_t clipping; /* Nonzero: the modelling clipping volume applies. */
};

/* What a posted structure inherits: white, solid, flat and unlit. */
struct aspects aspects_default(void);
/* Each coefficient 1, a white highlight of power 1, opaque. */
struct material material_default(void);

/*
 * Every element that sets one aspect: its name, the member of struct element that holds the
 * value, the member of struct aspects that it sets, and the bundle that can supply it instead.
 */
#define FOR_EACH_ASPECT(X)                                                       \
	X(STYLE, integer, front.style, INTERIOR)                                 \
	X(COLOR, color, front.color, INTERIOR)                                   \
	X(SHADING, integer, front.shading, INTERIOR)                             \
	X(REFLECTANCE, integer, front.reflectance, INTERIOR)                     \
	X(MATERIAL, material, front.material, INTERIOR)                          \
	X(BACK_STYLE, integer, back.style, INTERIOR)                             \
	X(BACK_COLOR, color, back.color, INTERIOR)                               \
	X(BACK_SHADING, integer, back.shading, INTERIOR)                         \
	X(BACK_REFLECTANCE, integer, back.reflectance, INTERIOR)                 \
	X(BACK_MATERIAL, material, back.material, INTERIOR)                      \
	X(DISTINGUISH_FACES, integer, distinguish_faces, NONE)                   \
	X(CULLING, integer, culling, NONE)                                       \
	X(EDGES_VISIBLE, integer, edges_visible, EDGE)                           \
	X(EDGE_TYPE, integer, edge.type, EDGE)                                   \
	X(EDGE_WIDTH, real, edge.size, EDGE)                                     \
	X(EDGE_COLOR, color, edge.color, EDGE)                                   \
	X(LINE_TYPE, integer, line.type, LINE)                                   \
	X(LINE_WIDTH, real, line.size, LINE)                                     \
	X(LINE_COLOR, color, line.color, LINE)                                   \
	X(MARKER_TYPE, integer, marker.type, MARKER)                             \
	X(MARKER_SIZE, real, marker.size, MARKER)                                \
	X(MARKER_COLOR, color, marker.color, MARKER)                             \
	X(STROKE_REFLECTANCE, integer, stroke_reflectance, NONE)                 \
	X(STROKE_MATERIAL, material, stroke_material, NONE)                      \
	X(INTERIOR_INDEX, integer, bundle_index[BUNDLE_INTERIOR], NONE)          \
	X(EDGE_INDEX, integer, bundle_index[BUNDLE_EDGE], NONE)                  \
	X(LINE_INDEX, integer, bundle_index[BUNDLE_LINE], NONE)                  \
	X(MARKER_INDEX, integer, bundle_index[BUNDLE_MARKER], NONE)              \
	X(VIEW_INDEX, integer, view_index, NONE)                                 \
	X(DEPTH_CUE_INDEX, integer, depth_cue_index, NONE)                       \
	X(CLIPPING, integer, clipping, NONE)                                     \
	X(STYLE_INDEX, integer, front.style_index, INTERIOR)                     \
	X(BACK_STYLE_INDEX, integer, back.style_index, INTERIOR)                 \
	X(PATTERN_SIZE, pair, pattern_size, NONE)                                \
	X(PATTERN_FRAME, pattern_frame, pattern_frame, NONE)                     \
	X(LINE_SHADING, integer, line_shading, LINE)                             \
	X(CURVE_APPROXIMATION, approximation, curve_approximation, LINE)         \
	X(SURFACE_APPROXIMATION, approximation, surface_approximation, INTERIOR) \
	X(ISOLINES, isolines, isolines, INTERIOR)                                \
	X(TEXT_INDEX, integer, bundle_index[BUNDLE_TEXT], NONE)                  \
	X(TEXT_FONT, integer, text.font, TEXT)                                   \
	X(TEXT_PRECISION, integer, text.precision, TEXT)                         \
	X(TEXT_EXPANSION, real, text.expansion, TEXT)                            \
	X(TEXT_SPACING, real, text.spacing, TEXT)                                \
	X(TEXT_COLOR, color, text.color, TEXT)                                   \
	X(TEXT_HEIGHT, real, text_layout.height, NONE)                           \
	X(TEXT_UP, pair, text_layout.up, NONE)                                   \
	X(TEXT_PATH, integer, text_layout.path, NONE)                            \
	X(TEXT_ALIGNMENT, alignment, text_layout.alignment, NONE)                \
	X(ANNOTATION_HEIGHT, real, annotation_layout.height, NONE)               \
	X(ANNOTATION_UP, pair, annotation_layout.up, NONE)                       \
	X(ANNOTATION_PATH, integer, annotation_layout.path, NONE)                \
	X(ANNOTATION_ALIGNMENT, alignment, annotation_layout.alignment, NONE)    \
	X(ANNOTATION_STYLE, integer, annotation_style, NONE)                     \
	X(HIDES_SURFACES, integer, hides_surfaces, NONE)                         \
	X(HIDDEN, integer, hidden, NONE)                                         \
	X(METALLIC, real, metallic, NONE)                                        \
	X(ROUGHNESS, real, roughness, NONE)                                      \
	X(PICK_ID, integer, pick_id, NONE)                                       \
	X(COLOR_MAPPING_INDEX, integer, color_mapping_index, NONE)
