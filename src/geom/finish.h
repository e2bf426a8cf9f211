/*
 * What a mesh's surface is made of: glTF's material, less the base colour and the opacity, which
 * are aspects. docs/shading.md defines the effect of each member.
 *
 * Bitmaps and finishes are reference-counted, and never change once a sealed mesh holds them.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/image.h"
#include "base/vector.h"

struct bitmap {
	struct image image; /* It owns the pixels, which are not multiplied by their alpha. */
	uint64_t serial;    /* Unlike its address, never that of another bitmap. */
	atomic_uint references;
	atomic_int opacity; /* Private to bitmap_is_opaque(). */
};

/* With no pixels yet. The caller holds the one reference. */
struct bitmap *bitmap_create(void);
/* These two accept NULL. */
struct bitmap *bitmap_ref(struct bitmap *bitmap);
void bitmap_unref(struct bitmap *bitmap);
/* Only the first call looks at the pixels. */
bool bitmap_is_opaque(struct bitmap *bitmap);
bool pixels_are_opaque(const struct rgba8 *pixels, size_t count);

/* A place in a bitmap: 0, 0 is its top left corner and 1, 1 its bottom right. */
struct uv {
	float u, v;
};

#define UV_SET_COUNT 4

enum wrap {
	WRAP_REPEAT,
	WRAP_CLAMP,
	WRAP_MIRROR,
};

/* Brings the whole number `texel` within a row of `size`. NaN gives 0. */
static inline size_t texel_wrap(double texel, int size, enum wrap wrap)
{
	double period = wrap == WRAP_MIRROR ? 2.0 * size : size;

	if (wrap != WRAP_CLAMP)
		texel -= period * floor(texel / period);
	if (wrap == WRAP_MIRROR && texel >= size)
		texel = period - 1 - texel;
	return texel > 0 ? (size_t)fmin(texel, size - 1) : 0;
}

enum filter {
	FILTER_LINEAR,
	FILTER_NEAREST,
	FILTER_NONE, /* Between mipmaps only: they are not used. */
};

/* Zeroed, it repeats and is trilinear. */
struct sampler {
	enum wrap wrap_u, wrap_v;
	enum filter magnify, minify, mipmap;
};

struct texture {
	struct bitmap *bitmap; /* A reference, or NULL for no texture. */
	struct sampler sampler;
	uint32_t uv_set;       /* Below UV_SET_COUNT. A mesh that lacks it is untextured. */
	float transform[2][3]; /* The new u and v, each from the old u, v and 1. */
};

/* As KHR_texture_transform has it: scale, then turn by `rotation` radians, then offset. */
void texture_place(struct texture *texture, struct uv offset, double rotation, struct uv scale);

static inline struct vec2 texture_locate(const struct texture *texture, struct uv uv)
{
	const float *u = texture->transform[0], *v = texture->transform[1];

	return (struct vec2){ (double)u[0] * uv.u + (double)u[1] * uv.v + u[2],
			      (double)v[0] * uv.u + (double)v[1] * uv.v + v[2] };
}

enum texture_role {
	TEXTURE_BASE,	   /* Or diffuse. sRGB, and alpha. */
	TEXTURE_ROUGHNESS, /* Roughness in green and metal in blue; or sRGB specular and gloss. */
	TEXTURE_NORMAL,
	TEXTURE_OCCLUSION,
	TEXTURE_EMISSIVE,
	TEXTURE_ROLE_COUNT,
};

enum alpha_mode {
	ALPHA_OPAQUE,
	ALPHA_MASK,
	ALPHA_BLEND,
};

/* For `metallic` and `roughness`: the aspect of that name decides. */
#define FINISH_INHERITS (-1.0F)

struct finish {
	struct texture textures[TEXTURE_ROLE_COUNT];
	float metallic, roughness;
	bool is_glossy;	       /* `specular` and `glossiness` stand in for those two. */
	struct vec3f specular; /* Linear. */
	float glossiness;
	float normal_scale, occlusion_strength;
	struct vec3f emissive; /* Linear, and already times its strength. */
	/* What becomes of `alpha` times the alphas of the base texture and the vertex colours. */
	enum alpha_mode alpha_mode;
	float alpha, alpha_cutoff;
	bool single_sided; /* Physically based shading leaves out the backs. */

	uint64_t serial;
	atomic_uint references;
};

/*
 * One that changes nothing: no textures, transforms that keep UVs as they are, inherited metal and
 * roughness, factors of 1, no emission, opaque with a cutoff of 0.5, double-sided.
 */
extern const struct finish finish_plain;

/* A copy of that. The caller holds the one reference. */
struct finish *finish_create(void);
/* These two accept NULL. */
struct finish *finish_ref(struct finish *finish);
void finish_unref(struct finish *finish);
