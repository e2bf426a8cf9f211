/* Structure elements, and the one table that describes them. */
#pragma once

#include <stddef.h>

#include "base/matrix.h"
#include "css/aspects.h"
#include "css/names.h"
#include "css/record.h"
#include "geom/mesh.h"

/* The elements that are not plain aspects: name, and the member that holds the value. */
#define FOR_EACH_OTHER_ELEMENT(X)       \
	X(MESH, mesh)                   \
	X(EXECUTE, structure)           \
	X(LOCAL_TRANSFORM, transform)   \
	X(GLOBAL_TRANSFORM, matrix)     \
	X(ASPECT_SOURCE, source)        \
	X(HOLD, hold)                   \
	X(LIGHT_STATE, lights)          \
	X(CLIP_VOLUME, clip)            \
	X(RESTORE_CLIP_VOLUME, integer) \
	X(ADD_NAMES, names)             \
	X(REMOVE_NAMES, names)          \
	X(RECORD, record)

enum element_type {
#define X(name, ...) ELEMENT_##name,
	FOR_EACH_ASPECT(X)
	FOR_EACH_OTHER_ELEMENT(X)
#undef X
		ELEMENT_TYPE_COUNT
};

/* How T changes the local transformation L. */
enum composition {
	COMPOSE_PRE,	 /* L x T */
	COMPOSE_POST,	 /* T x L */
	COMPOSE_REPLACE, /* T */
};

struct local_transform {
	struct mat4 matrix;
	enum composition composition;
};

struct aspect_source {
	enum element_type aspect;
	bool bundled; /* Aspects start individual. */
};

/*
 * While an aspect is held, elements that set it are ignored. So a look can be imposed on a model
 * that has its own. A held colour also replaces those of meshes and textures.
 */
struct aspect_hold {
	enum element_type aspect;
	bool held;
};

/* Bit N stands for entry N of the light table. All start off. */
struct light_state {
	uint32_t activate, deactivate;
};

/* Keeps what lies on the side that `normal` points to. In modelling coordinates. */
struct half_space {
	struct vec3f point, normal;
};

/* The most half-spaces that can clip at once. A volume that would need more is ignored. */
#define CLIP_MAX_PLANES 8

struct clip_volume {
	bool intersect; /* With the current volume; otherwise it is replaced. */
	uint32_t count;
	struct half_space planes[CLIP_MAX_PLANES];
};

/* For example: (struct element){ ELEMENT_COLOR, .color = color_rgb(1, 0, 0) }. */
struct element {
	enum element_type type;
	union {
		int32_t integer;
		float real;
		struct color color;
		struct material material;
		struct pair pair;
		struct alignment alignment;
		struct pattern_frame pattern_frame;
		struct approximation approximation;
		struct isolines isolines;
		struct mesh *mesh; /* Sealed. */
		int64_t structure;
		struct local_transform transform;
		struct mat4 matrix;
		struct aspect_source source;
		struct aspect_hold hold;
		struct light_state lights;
		struct clip_volume clip;
		struct name_set names;
		struct record record;
	};
};

struct element_info {
	size_t size; /* Of the value. */
	bool is_aspect;
	size_t aspect_offset; /* In struct aspects. */
	enum bundle_kind bundle;
};

extern const struct element_info element_infos[ELEMENT_TYPE_COUNT];

#define ELEMENT_VALUE_OFFSET offsetof(struct element, integer)
