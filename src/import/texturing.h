/* Textures for the formats that name an image and give each corner a place in it. */
#pragma once

#include "base/map.h"
#include "import/reader.h"

/* The number of a corner that has no place in the image. */
#define NO_UV UINT32_MAX

/* From coordinates that run up the image. */
static inline struct uv uv_from_upward(double u, double v)
{
	const double limit = 1e9;

	return (struct uv){ fabs(u) < limit ? (float)u : 0, fabs(v) < limit ? (float)(1 - v) : 1 };
}

/*
 * Adopts a mesh of triangles, as import_adopt() does, and gives each corner the one of `uvs` that
 * `numbers` names.
 */
struct mesh *texturing_map(struct import *import, struct mesh *mesh, const uint32_t *numbers,
			   const struct uv *uvs, size_t uv_count);

/* Scanners write their picture both as an image and as colours, which must not be multiplied. */
void texturing_replace_colors(struct mesh *mesh);
/* Shows a mapped mesh that wears just an image. Of `texture`, the bitmap and sampler count. */
void texturing_show(struct import *import, struct structure *part, struct mesh *mesh,
		    const struct texture *texture);

/* The image files of one import, each read once. Zeroed but for `import`, there are none. */
struct texturing {
	struct import *import;
	struct map by_files, warned;
	ARRAY(struct loaded_texture) loaded;
};

/* Either name may be NULL. */
struct texture_names {
	const char *color;
	const char *mask; /* Its alpha, or if it has none its brightness, becomes the alpha. */
};

/*
 * The bitmap is borrowed, and has no pixels before texturing_decode(). NULL, after a warning, if
 * there is none to be had.
 */
struct bitmap *texturing_load(struct texturing *texturing, const struct source *referrer,
			      struct texture_names names);
/* Call it once, and even if nothing came to use the bitmaps. */
bool texturing_decode(struct texturing *texturing);
void texturing_finish(struct texturing *texturing);
