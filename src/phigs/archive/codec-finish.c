/* Bitmaps and finishes, which the meshes of loaded models bring. */
#include <inttypes.h>

#include "phigs/archive/codec.h"
#include "phigs/state.h"

#define MAX_BITMAP_SIDE 65536

/* A finish as the file has it: words of 32 bits, integers first. */
struct stored_texture {
	uint32_t bitmap; /* Its number plus 1, or 0 for none. */
	uint32_t wrap_u, wrap_v, magnify, minify, mipmap, uv_set;
};

struct stored_finish {
	struct stored_texture textures[TEXTURE_ROLE_COUNT];
	uint32_t is_glossy, single_sided, alpha_mode;
	struct stored_reals {
		float transforms[TEXTURE_ROLE_COUNT][2][3];
		float metallic, roughness;
		struct vec3f specular;
		float glossiness, normal_scale, occlusion_strength;
		struct vec3f emissive;
		float alpha, alpha_cutoff;
	} reals;
};

/* clang-format off */
#define FOR_EACH_FACTOR(X) \
	X(metallic) X(roughness) X(specular) X(glossiness) X(normal_scale) \
	X(occlusion_strength) X(emissive) X(alpha) X(alpha_cutoff)
/* clang-format on */
#define STORED_WORDS (sizeof(struct stored_finish) / sizeof(uint32_t))

void bitmap_write(byte_array *bytes, const struct bitmap *bitmap)
{
	const struct image *image = &bitmap->image;

	put_u32(bytes, (uint32_t)image->width);
	put_u32(bytes, (uint32_t)image->height);
	put_padded(bytes, image->pixels,
		   (size_t)image->width * (size_t)image->height * sizeof(*image->pixels));
}

struct bitmap *bitmap_read(struct cursor *cursor, struct error *error)
{
	uint64_t width = take_u32(cursor), height = take_u32(cursor);

	if (MIN(width, height) < 1 || MAX(width, height) > MAX_BITMAP_SIDE) {
		error_set(error, "a bitmap is %" PRIu64 "x%" PRIu64 " pixels", width, height);
		return NULL;
	}

	const void *pixels = take_padded(cursor, width * height * sizeof(struct rgba8));

	if (!cursor_is_spent(cursor)) {
		error_set(error, "a bitmap's size does not match its width and height");
		return NULL;
	}

	struct bitmap *bitmap = bitmap_create();

	bitmap->image = (struct image){ (int)width, (int)height,
					alloc_copy(pixels, width * height, sizeof(struct rgba8)) };
	return bitmap;
}

static bool check_finish(const struct stored_finish *stored, struct error *error)
{
	bool in_range = stored->is_glossy <= 1 && stored->single_sided <= 1 &&
			stored->alpha_mode <= ALPHA_BLEND;

	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		const struct stored_texture *texture = &stored->textures[role];

		in_range = in_range && MAX(texture->wrap_u, texture->wrap_v) <= WRAP_MIRROR &&
			   MAX(texture->magnify, texture->minify) <= FILTER_NEAREST &&
			   texture->mipmap <= FILTER_NONE && texture->uv_set < UV_SET_COUNT;
	}
	if (!in_range)
		return FAIL(error, "a finish has a choice that is out of range");
	return phigs_all_finite((const Pfloat *)&stored->reals,
				sizeof(stored->reals) / sizeof(Pfloat)) ||
	       FAIL(error, "a finish has a number that is not finite");
}

bool finish_write(byte_array *bytes, const struct finish *finish,
		  const size_t bitmaps[TEXTURE_ROLE_COUNT], struct error *error)
{
	struct stored_finish stored = { .is_glossy = finish->is_glossy,
					finish->single_sided,
					finish->alpha_mode };

	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		const struct texture *texture = &finish->textures[role];
		struct sampler sampler = texture->sampler;

		stored.textures[role] =
			(struct stored_texture){ texture->bitmap ? (uint32_t)bitmaps[role] + 1 : 0,
						 sampler.wrap_u,
						 sampler.wrap_v,
						 sampler.magnify,
						 sampler.minify,
						 sampler.mipmap,
						 texture->uv_set };
		memcpy(stored.reals.transforms[role], texture->transform,
		       sizeof(texture->transform));
	}
#define X(factor) stored.reals.factor = finish->factor;
	FOR_EACH_FACTOR(X)
#undef X
	put_words(bytes, &stored, STORED_WORDS);
	return check_finish(&stored, error);
}

static bool unpack(struct finish *finish, const struct stored_finish *stored,
		   const struct assets *assets, struct error *error)
{
	finish->is_glossy = stored->is_glossy;
	finish->single_sided = stored->single_sided;
	finish->alpha_mode = stored->alpha_mode;
#define X(factor) finish->factor = stored->reals.factor;
	FOR_EACH_FACTOR(X)
#undef X
	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		struct stored_texture from = stored->textures[role];
		struct texture *texture = &finish->textures[role];

		*texture = (struct texture){
			from.bitmap ? bitmap_ref(assets_get(assets, from.bitmap - 1).bitmap) : NULL,
			{ from.wrap_u, from.wrap_v, from.magnify, from.minify, from.mipmap },
			.uv_set = from.uv_set
		};
		memcpy(texture->transform, stored->reals.transforms[role],
		       sizeof(texture->transform));
		if (from.bitmap && !texture->bitmap)
			return FAIL(error, "no bitmap %u comes before a finish that uses it",
				    from.bitmap - 1);
	}
	return true;
}

struct finish *finish_read(struct cursor *cursor, const struct assets *assets, struct error *error)
{
	struct stored_finish *stored = take_words(cursor, STORED_WORDS);
	struct finish *finish = finish_create();
	bool ok = cursor_is_spent(cursor)
			  ? check_finish(stored, error) && unpack(finish, stored, assets, error)
			  : FAIL(error, "a finish has the wrong size");

	free(stored);
	if (ok)
		return finish;
	finish_unref(finish);
	return NULL;
}
