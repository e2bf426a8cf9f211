#include "geom/finish.h"

#include <string.h>

#include "base/alloc.h"

static uint64_t next_serial(void)
{
	static atomic_uint_least64_t created;

	return atomic_fetch_add(&created, 1) + 1;
}

struct bitmap *bitmap_create(void)
{
	struct bitmap *bitmap = alloc_zeroed(1, sizeof(*bitmap));

	bitmap->serial = next_serial();
	atomic_init(&bitmap->references, 1);
	return bitmap;
}

struct bitmap *bitmap_ref(struct bitmap *bitmap)
{
	if (bitmap)
		atomic_fetch_add(&bitmap->references, 1);
	return bitmap;
}

void bitmap_unref(struct bitmap *bitmap)
{
	if (!bitmap || atomic_fetch_sub(&bitmap->references, 1) > 1)
		return;
	free(bitmap->image.pixels);
	free(bitmap);
}

bool pixels_are_opaque(const struct rgba8 *pixels, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (pixels[i].a != UINT8_MAX)
			return false;
	}
	return true;
}

bool bitmap_is_opaque(struct bitmap *bitmap)
{
	enum {
		UNKNOWN,
		OPAQUE,
		NOT_OPAQUE
	};
	size_t count = (size_t)bitmap->image.width * (size_t)bitmap->image.height;

	if (bitmap->opacity == UNKNOWN)
		bitmap->opacity =
			pixels_are_opaque(bitmap->image.pixels, count) ? OPAQUE : NOT_OPAQUE;
	return bitmap->opacity == OPAQUE;
}

void texture_place(struct texture *texture, struct uv offset, double rotation, struct uv scale)
{
	float cosine = (float)cos(rotation), sine = (float)sin(rotation);
	const float rows[2][3] = { { cosine * scale.u, sine * scale.v, offset.u },
				   { -sine * scale.u, cosine * scale.v, offset.v } };

	memcpy(texture->transform, rows, sizeof(rows));
}

#define UNPLACED                                          \
	{                                                 \
		.transform = { { 1, 0, 0 }, { 0, 1, 0 } } \
	}

const struct finish finish_plain = {
	.textures = { UNPLACED, UNPLACED, UNPLACED, UNPLACED, UNPLACED },
	.metallic = FINISH_INHERITS,
	.roughness = FINISH_INHERITS,
	.specular = { 1, 1, 1 },
	.glossiness = 1,
	.normal_scale = 1,
	.occlusion_strength = 1,
	.alpha = 1,
	.alpha_cutoff = 0.5F,
	.references = 1,
};

struct finish *finish_create(void)
{
	struct finish *finish = alloc_copy(&finish_plain, 1, sizeof(*finish));

	finish->serial = next_serial();
	return finish;
}

struct finish *finish_ref(struct finish *finish)
{
	if (finish)
		atomic_fetch_add(&finish->references, 1);
	return finish;
}

void finish_unref(struct finish *finish)
{
	if (!finish || atomic_fetch_sub(&finish->references, 1) > 1)
		return;
	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++)
		bitmap_unref(finish->textures[role].bitmap);
	free(finish);
}
