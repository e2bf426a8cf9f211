/* Names one shader program, and assembles its source. Knows nothing of GL. */
#pragma once

#include <stdint.h>

enum program_kind {
	PROGRAM_SCENE,
	PROGRAM_COMPOSE,
	PROGRAM_AVERAGE,
	PROGRAM_POINTER,
	PROGRAM_LAYER,
	PROGRAM_DECOR,
	PROGRAM_PLACE,
	PROGRAM_KIND_COUNT,
};

#define FOR_EACH_SHAPE(X) X(TRIANGLE) X(LINE) X(POINT) X(RIBBON) X(SPRITE)
/* From FLAT to PBR these match enum shading. */
#define FOR_EACH_METHOD(X) \
	X(UNLIT)           \
	X(FLAT) X(GOURAUD) X(DOT_PRODUCT) X(PHONG) X(FLAT_PHONG) X(FAKE_PHONG) X(PBR) X(TANGENT)

enum shape {
#define X(name) SHAPE_##name,
	FOR_EACH_SHAPE(X)
#undef X
};

enum method {
#define X(name) METHOD_##name,
	FOR_EACH_METHOD(X)
#undef X
};

/* Clip planes that a view's front and back limits add. */
#define DEPTH_LIMIT_PLANES 2

/* Each member becomes a #define. Values that may change from frame to frame are uniforms. */
#define FOR_EACH_SWITCH(X)                \
	X(SHAPE, shape)                   \
	X(METHOD, method)                 \
	X(ONE_INSTANCE, one_instance)     \
	X(SIDED, sided)                   \
	X(LIGHTS, lights)                 \
	X(LOCAL_LIGHTS, local_lights)     \
	X(HALF_VECTOR, half_vector)       \
	X(OWN_AMBIENT, own_ambient)       \
	X(OWN_SPECULAR, own_specular)     \
	X(DEPTH_CUE, depth_cue)           \
	X(CLIP_PLANES, clip_planes)       \
	X(RIM_PLANES, rim_planes)         \
	X(HATCHED, hatched)               \
	X(PATTERNED, patterned)           \
	X(PSEUDO_COLOR, pseudo_color)     \
	X(LINEAR, linear)                 \
	X(AMBIENT_LIGHTS, ambient_lights) \
	X(FACETED, faceted)               \
	X(TANGENTS, tangents)             \
	X(GLOSSY, glossy)                 \
	X(EMITS, emits)                   \
	X(BASE_MAP, base_map)             \
	X(ROUGHNESS_MAP, roughness_map)   \
	X(NORMAL_MAP, normal_map)         \
	X(OCCLUSION_MAP, occlusion_map)   \
	X(EMISSIVE_MAP, emissive_map)     \
	X(TINTED, tinted)                 \
	X(TEXTURE_ALPHA, texture_alpha)   \
	X(VERTEX_ALPHA, vertex_alpha)     \
	X(MASKED, masked)                 \
	X(BLENDED, blended)               \
	X(PEEL, peel)                     \
	X(PILES, piles)                   \
	X(SAMPLES, samples)

struct variant {
	uint8_t kind;
#define X(name, member) uint8_t member;
	FOR_EACH_SWITCH(X)
#undef X
};

enum stage {
	STAGE_VERTEX,
	STAGE_FRAGMENT,
};

/* The caller frees it. */
char *variant_source(const struct variant *variant, enum stage stage);
