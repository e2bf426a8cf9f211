#include "import/texturing.h"

#include "import/color.h"

struct loaded_texture {
	struct bitmap *color, *mask; /* Either may be NULL. */
};

struct mesh *texturing_map(struct import *import, struct mesh *mesh, const uint32_t *numbers,
			   const struct uv *uvs, size_t uv_count)
{
	struct seams seams = mesh_cut_seams(mesh, numbers);

	mesh->uvs[0] = alloc_array(mesh->vertex_count, sizeof(*uvs));
	for (size_t i = 0; i < mesh->vertex_count; i++) {
		uint32_t number = seams.origins[i].variant;

		mesh->uvs[0][i] = number < uv_count ? uvs[number] : uv_from_upward(0, 0);
	}
	return import_adopt_cut(import, mesh, seams);
}

void texturing_replace_colors(struct mesh *mesh)
{
	free(mesh->colors);
	free(mesh->facet_colors);
	mesh->colors = mesh->facet_colors = NULL;
}

void texturing_show(struct import *import, struct structure *part, struct mesh *mesh,
		    const struct texture *texture)
{
	struct coat coat = { { 1, 1, 1, 1 }, .finish = finish_create() };

	coat.finish->textures[TEXTURE_BASE].bitmap = bitmap_ref(texture->bitmap);
	coat.finish->textures[TEXTURE_BASE].sampler = texture->sampler;
	texturing_replace_colors(mesh);
	import_show(import, part, mesh, &coat);
	finish_unref(coat.finish);
}

/* 0 if there is no such file. Each name earns one warning. */
static uint64_t identify(struct texturing *texturing, const struct source *referrer,
			 const char *name)
{
	struct source source;
	struct error cause;

	if (!name)
		return 0;
	if (source_open_beside(&source, referrer, name, &cause)) {
		source_close(&source);
		return source.identity;
	}

	uint64_t key = hash_bytes(cause.message, strlen(cause.message));

	if (!map_get(&texturing->warned, key))
		images_warn(&cause);
	map_put(&texturing->warned, key, texturing);
	return 0;
}

static struct bitmap *queue(struct import *import, const struct source *referrer, const char *name)
{
	struct bitmap *bitmap = bitmap_create();

	if (images_add_file(&import->images, referrer, name, COLOR_WHITE, &bitmap->image))
		return bitmap;
	bitmap_unref(bitmap);
	return NULL;
}

struct bitmap *texturing_load(struct texturing *texturing, const struct source *referrer,
			      struct texture_names names)
{
	uint64_t color = identify(texturing, referrer, names.color);
	uint64_t mask = identify(texturing, referrer, names.mask);
	uint64_t key = hash_mix(hash_mix(0, color), mask);
	struct import *import = texturing->import;

	if (!map_get(&texturing->by_files, key)) {
		struct loaded_texture loaded = {
			color ? queue(import, referrer, names.color) : NULL,
			mask && mask != color ? queue(import, referrer, names.mask) : NULL,
		};

		map_put_index(&texturing->by_files, key, texturing->loaded.count);
		ARRAY_PUSH(&texturing->loaded, loaded);
	}

	struct loaded_texture found =
		texturing->loaded.items[map_get_index(&texturing->by_files, key)];

	return found.color ? found.color : found.mask;
}

/* If the two are one, it becomes white. */
static void apply_mask(struct image *image, const struct image *mask)
{
	size_t width = (size_t)image->width, height = (size_t)image->height;
	bool by_alpha =
		!pixels_are_opaque(mask->pixels, (size_t)mask->width * (size_t)mask->height);

	for (size_t y = 0; y < height; y++) {
		const struct rgba8 *row =
			&mask->pixels[y * (size_t)mask->height / height * (size_t)mask->width];

		for (size_t x = 0; x < width; x++) {
			struct rgba8 from = row[x * (size_t)mask->width / width];
			struct rgba8 *to = &image->pixels[y * width + x];

			if (image == mask)
				*to = COLOR_WHITE;
			to->a = by_alpha ? from.a : from.g;
		}
	}
}

bool texturing_decode(struct texturing *texturing)
{
	struct import *import = texturing->import;

	if (!images_decode(&import->images, import->error))
		return false;
	images_finish(&import->images);
	ARRAY_FOR_EACH (loaded, &texturing->loaded) {
		if (loaded->mask)
			apply_mask(&(loaded->color ? loaded->color : loaded->mask)->image,
				   &loaded->mask->image);
	}
	return true;
}

void texturing_finish(struct texturing *texturing)
{
	ARRAY_FOR_EACH (loaded, &texturing->loaded) {
		bitmap_unref(loaded->color);
		bitmap_unref(loaded->mask);
	}
	ARRAY_FINISH(&texturing->loaded);
	map_finish(&texturing->by_files, NULL);
	map_finish(&texturing->warned, NULL);
}
