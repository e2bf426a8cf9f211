/*
 * How one primitive is drawn, once source flags, bundles, colour indices and defaults have had
 * their say. Every choice here is valid and every colour direct. Compared and hashed as bytes.
 */
#pragma once

#include "scene/state.h"
#include "scene/tables.h"

/* The widest line and the largest marker, in pixels. */
#define PEN_MAX_SIZE 256
/* Dashes grow with the width up to this, so that a short, wide line still shows its type. */
#define PEN_MAX_DASH_UNIT 10

struct paint {
	int32_t style;	/* Up to STYLE_POINTS. STYLE_EMPTY for a side that is culled. */
	int32_t hollow; /* Nonzero: a wireframe that does not use the line aspects. */
	int32_t rim;	/* Nonzero: it is hollow, and has a line where a half-space cuts it. */
	int32_t hatch, pattern; /* Of a surface; 0 for none. The pattern may be undefined. */
	int32_t shading;	/* Physically based only for a surface with no pattern. */
	int32_t lit;		/* Zero: the intrinsic colour is shown as it is. */
	/* Used where the mesh has no colour. Alpha includes the opacity and always applies. */
	struct rgba color;
	/* Terms that the reflectance model leaves out are 0. Colours are direct or intrinsic. */
	struct material material;
};

struct pen {
	int32_t type;
	float size; /* From 1 to PEN_MAX_SIZE. */
};

struct look {
	struct clip_planes clip;
	/* Lines have only a front, whose style is wireframe; points likewise, with points. */
	struct paint front, back;
	int32_t back_is_front; /* Nonzero: faces are not distinguished, so the colours are equal. */
	int32_t culling;
	float metallic, roughness; /* From 0 to 1. If held, they overrule a mesh's finish. */
	int32_t holds_metallic, holds_roughness;
	struct pen line, marker; /* Also for the wireframe and points styles. */
	int32_t edges_visible;
	struct pen edge;
	struct rgba edge_color;
	struct pair pattern_size; /* Positive. These two are zero unless a side has a pattern. */
	struct pattern_frame pattern_frame; /* Its vectors are of unit length or zero. */
	int32_t ignores_mesh_colors; /* If highlighted, held or in the indexed environment. */
	int32_t steps_colors;	     /* Nonzero: a segment has the colour of its first vertex. */
	int32_t color_mapping;
	int32_t invisible;	/* Nonzero: the filter has left it no style and no edges. */
	int32_t hides_surfaces; /* Zero: it is drawn in its turn, with no test of depth. */
	uint32_t lights;
	int32_t view;
	int32_t depth_cue; /* -1 for none. */
};

/* Of the mesh, only its kind and whether it is edgeless count. */
void look_resolve(struct look *look, const struct mesh *mesh, const struct attributes *attributes,
		  const struct attribute_tables *tables);
/* What a side in the wireframe or the points style is drawn with. */
struct pen look_pen(const struct look *look, const struct paint *paint);
/* In pixels: the width of the lines or markers that stand in for a filling, or 0. */
double look_outline_size(const struct look *look, const struct paint *paint);
/* The largest of that width on either side and of its edges'. */
double look_widest_pen(const struct look *look);
/* Whether each facet of the mesh is finished, edges and all, before the next is begun. */
bool look_goes_by_facet(const struct look *look, const struct mesh *mesh);
/* How many pixels' worth of its own slope in depth a side moves back, to make way for edges. */
float look_setback(const struct look *look, const struct paint *paint);
