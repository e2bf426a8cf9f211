/* The traversal state, and what each element does to it. Both traversers use this. */
#pragma once

#include "css/element.h"
#include "scene/tables.h"

/* In world coordinates. A point is kept where its dot product with every plane is 0 or more. */
struct clip_planes {
	uint64_t count;
	struct vec4 planes[CLIP_MAX_PLANES];
};

/* All that a structure inherits, but for its transformation. Compared and hashed as bytes. */
struct attributes {
	struct clip_planes clip;
	struct name_set names;
	/* Bit N: the aspect that element type N sets comes from its bundle. */
	uint32_t bundled[(ELEMENT_TYPE_COUNT + 31) / 32];
	uint32_t held[(ELEMENT_TYPE_COUNT + 31) / 32]; /* Likewise: it is held. */
	uint32_t lights;
	struct aspects aspects;
};

static inline bool aspect_is_held(const struct attributes *attributes, enum element_type aspect)
{
	return attributes->held[aspect / 32] >> aspect % 32 & 1;
}

struct transforms {
	struct mat4 global, local, composite;
};

/* Where a generated record stands. */
struct surroundings {
	const struct aspects *aspects; /* With the bundles' values in place. */
	const struct attribute_tables *attributes;
	const struct clip_planes *clip;
	/* NULL unless it follows the view. */
	const struct mat4 *composite;
	const struct tables *tables;
};

void attributes_init(struct attributes *attributes, const struct attribute_tables *tables);
/* For an element that is not a mesh, an execution, a transformation or a record. */
void attributes_apply(struct attributes *attributes, const struct element *element,
		      const struct mat4 *composite, const struct attributes *inherited);
const struct aspects *bundle_find(const struct attribute_tables *tables, enum bundle_kind kind,
				  int32_t index);
/* Each aspect's individual value or its bundle's, as its source flag says. */
struct aspects attributes_choose(const struct attributes *attributes,
				 const struct attribute_tables *tables);
bool record_follows_view(const struct record *record, const struct attributes *attributes,
			 const struct attribute_tables *tables);
void record_generate(const struct record *record, struct expansion expansion,
		     const struct attributes *attributes, const struct mat4 *composite,
		     const struct tables *tables);

/* On entering a structure whose parent's composite transformation is `inherited`. */
void transforms_init(struct transforms *transforms, const struct mat4 *inherited);
/* For a local or global transformation. */
void transforms_apply(struct transforms *transforms, const struct element *element);
