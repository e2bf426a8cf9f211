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

void texture_place(struct texture *texture, struct uv offset, double rotation, struct uv scale)
{
	float cosine = (float)cos(rotation), sine = (float)sin(rotation);
	const float rows[2][3] = { { cosine * scale.u, sine * scale.v, offset.u },
				   { -sine * scale.u, cosine * scale.v, offset.v } };

	memcpy(texture->transform, rows, sizeof(rows));
}

struct finish *finish_create(void)
{
	struct finish *finish = alloc_array(1, sizeof(*finish));

	*finish = (struct finish){
		.metallic = FINISH_INHERITS,
		.roughness = FINISH_INHERITS,
		.specular = { 1, 1, 1 },
		.glossiness = 1,
		.normal_scale = 1,
		.occlusion_strength = 1,
		.alpha = 1,
		.alpha_cutoff = 0.5F,
		.serial = next_serial(),
		.references = 1,
	};
	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++)
		texture_place(&finish->textures[role], (struct uv){ 0 }, 0, (struct uv){ 1, 1 });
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
