#include "render/album.h"

#include "geom/mipmap.h"
#include "render/target.h"

static void destroy_copy(void *copy)
{
	glDeleteTextures(1, copy);
	free(copy);
}

static void destroy_sampler(void *sampler)
{
	glDeleteSamplers(1, sampler);
	free(sampler);
}

static void forget_environment(struct album *album)
{
	glDeleteTextures(1, &album->levels);
	glDeleteTextures(1, &album->diffuse);
}

void album_finish(struct album *album)
{
	map_finish(&album->copies, destroy_copy);
	map_finish(&album->pyramids, pyramid_destroy);
	map_finish(&album->samplers, destroy_sampler);
	forget_environment(album);
}

/* Classic shading reads display values as they are. */
static bool is_decoded(const struct coating *coating, enum texture_role role)
{
	return coating->is_linear && coating_is_srgb(coating, role);
}

static uint64_t key_of(const struct coating *coating, enum texture_role role)
{
	return coating->textures[role]->bitmap->serial << 2 |
	       (coating_is_srgb(coating, role) ? 2U : 0U) | is_decoded(coating, role);
}

void album_sweep(struct album *album, const struct passes *passes)
{
	struct map kept = { 0 };

	if (album->copies.count == 0)
		return;
	ARRAY_FOR_EACH (pass, &passes->all) {
		for (unsigned role = 0; role < TEXTURE_ROLE_COUNT; role++) {
			if (!pass->coating.textures[role])
				continue;

			uint64_t key = key_of(&pass->coating, role);
			GLuint *copy = map_get(&album->copies, key);

			if (copy) {
				map_put(&kept, key, copy);
				map_remove(&album->copies, key);
			}
		}
	}
	map_finish(&album->copies, destroy_copy);
	album->copies = kept;
}

/* Left bound to the unit. */
static GLuint create_mipmapped(enum texture_unit unit, GLenum format, int width, int height,
			       int levels)
{
	GLuint texture;

	glGenTextures(1, &texture);
	texture_bind(unit, GL_TEXTURE_2D, texture);
	glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
	return texture;
}

static struct pyramid *pyramid_of(struct map *pyramids, const struct coating *coating,
				  enum texture_role role)
{
	struct pyramid *pyramid = map_get(pyramids, key_of(coating, role));

	if (!pyramid) {
		pyramid = pyramid_create(coating->textures[role]->bitmap,
					 coating_is_srgb(coating, role));
		map_put(pyramids, key_of(coating, role), pyramid);
	}
	return pyramid;
}

void album_make_pyramids(struct map *pyramids, const struct coating *coating)
{
	for (unsigned role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		if (coating->textures[role])
			pyramid_of(pyramids, coating, role);
	}
}

void album_take_pyramids(struct album *album, struct map *pyramids)
{
	map_finish(&album->pyramids, pyramid_destroy);
	album->pyramids = *pyramids;
	*pyramids = (struct map){ 0 };
}

/* Drivers differ in how they make mipmaps, and llvmpipe would compile a shader for it. */
static GLuint upload(struct album *album, const struct coating *coating, enum texture_role role)
{
	struct pyramid *pyramid = pyramid_of(&album->pyramids, coating, role);
	const struct image *images = pyramid->levels.items;
	GLint count = (GLint)pyramid->levels.count, max_size = 0;

	glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_size);
	for (; count > 1 && MAX(images->width, images->height) > max_size; count--)
		images++;

	GLuint texture = create_mipmapped(UNIT_FIRST_MAP + role,
					  is_decoded(coating, role) ? GL_SRGB8_ALPHA8 : GL_RGBA8,
					  images->width, images->height, count);

	for (GLint level = 0; level < count; level++)
		glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, images[level].width,
				images[level].height, GL_RGBA, GL_UNSIGNED_BYTE,
				images[level].pixels);
	map_remove(&album->pyramids, key_of(coating, role));
	pyramid_destroy(pyramid);
	return texture;
}

static void bind_sampler(struct album *album, enum texture_unit unit, struct sampler settings)
{
	static const GLint wraps[] = {
		[WRAP_REPEAT] = GL_REPEAT,
		[WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
		[WRAP_MIRROR] = GL_MIRRORED_REPEAT,
	};
	/* Between mipmaps, then within one. */
	static const GLint filters[][2] = {
		[FILTER_LINEAR] = { GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR },
		[FILTER_NEAREST] = { GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST },
		[FILTER_NONE] = { GL_LINEAR, GL_NEAREST },
	};
	uint64_t key = settings.wrap_u << 8 | settings.wrap_v << 6 | settings.magnify << 4 |
		       settings.minify << 2 | settings.mipmap;
	GLuint *sampler = map_get(&album->samplers, key);

	if (!sampler) {
		sampler = alloc_zeroed(1, sizeof(*sampler));
		glGenSamplers(1, sampler);
		glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[settings.wrap_u]);
		glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[settings.wrap_v]);
		glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
				    filters[FILTER_NONE][settings.magnify == FILTER_NEAREST]);
		glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
				    filters[settings.mipmap][settings.minify == FILTER_NEAREST]);
		map_put(&album->samplers, key, sampler);
	}
	glBindSampler(unit, *sampler);
}

void album_bind_coating(struct album *album, const struct coating *coating)
{
	for (unsigned role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		if (!coating->textures[role])
			continue;

		GLuint *copy = map_get(&album->copies, key_of(coating, role));

		if (!copy) {
			copy = alloc_copy(&(GLuint){ upload(album, coating, role) }, 1,
					  sizeof(*copy));
			map_put(&album->copies, key_of(coating, role), copy);
		}
		texture_bind(UNIT_FIRST_MAP + role, GL_TEXTURE_2D, *copy);
		bind_sampler(album, UNIT_FIRST_MAP + role, coating->textures[role]->sampler);
	}
}

/* The shared exponent has the range, GLES 3.0 can filter it, and a texel is one word to fetch. */
static GLuint upload_maps(enum texture_unit unit, const struct sphere_map *maps, int count)
{
	GLuint texture = create_mipmapped(unit, GL_RGB9_E5, maps->size, maps->size, count);

	for (GLint level = 0; level < count; level++)
		glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, maps[level].size, maps[level].size,
				GL_RGB, GL_FLOAT, maps[level].texels);
	return texture;
}

void album_bind_environment(struct album *album, const struct environment *environment)
{
	if (album->environment != environment->serial) {
		forget_environment(album);
		album->environment = environment->serial;
		album->levels = upload_maps(UNIT_REFLECTIONS, environment->levels,
					    environment->level_count);
		album->diffuse = upload_maps(UNIT_DIFFUSE_LIGHT, &environment->diffuse, 1);
	}
	texture_bind(UNIT_REFLECTIONS, GL_TEXTURE_2D, album->levels);
	bind_sampler(album, UNIT_REFLECTIONS, (struct sampler){ WRAP_CLAMP, .wrap_v = WRAP_CLAMP });
	texture_bind(UNIT_DIFFUSE_LIGHT, GL_TEXTURE_2D, album->diffuse);
	bind_sampler(album, UNIT_DIFFUSE_LIGHT,
		     (struct sampler){ WRAP_CLAMP, WRAP_CLAMP, .mipmap = FILTER_NONE });
}
