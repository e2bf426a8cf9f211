/* glTF's materials, with their textures, samplers and images. */
#include <float.h>
#include <stdio.h>

#include "import/bulk.h"
#include "import/gltf/gltf.h"
#include "import/uri.h"

/* Of emission, scales and offsets: far past any in use, and safe to multiply in a shader. */
#define MAX_FACTOR 1e9
/* Clear glass still shows its reflections. */
#define GLASS_OPACITY 0.25

enum {
	GL_NEAREST = 9728,
	GL_LINEAR = 9729,
	GL_NEAREST_MIPMAP_NEAREST = 9984,
	GL_LINEAR_MIPMAP_NEAREST = 9985,
	GL_NEAREST_MIPMAP_LINEAR = 9986,
	GL_CLAMP_TO_EDGE = 33071,
	GL_MIRRORED_REPEAT = 33648,
};

/* The members of a finish that say how it looks come first, and are its key. */
struct shared_finish {
	char key[offsetof(struct finish, serial)];
	struct finish *finish;
};

struct reading {
	struct gltf *gltf;
	struct gltf_material *material;
	struct finish *finish;
};

/* What changes the surface least. */
static const struct rgba8 blanks[TEXTURE_ROLE_COUNT] = {
	[TEXTURE_BASE] = { 255, 255, 255, 255 },   [TEXTURE_ROUGHNESS] = { 255, 255, 0, 255 },
	[TEXTURE_NORMAL] = { 128, 128, 255, 255 }, [TEXTURE_OCCLUSION] = { 255, 255, 255, 255 },
	[TEXTURE_EMISSIVE] = { 0, 0, 0, 255 },
};

static bool queue_bytes(struct gltf *gltf, struct gltf_item *image, uint8_t *bytes, size_t size,
			struct rgba8 blank)
{
	char place[sizeof(gltf->import->error->message) / 2];

	snprintf(place, sizeof(place), "%s: images[%td]", gltf->import->source.path,
		 image - gltf->lists[GLTF_IMAGES].items);
	return images_add_bytes(&gltf->import->images, place, bytes, size, blank,
				&image->bitmap->image);
}

static bool queue_view(struct gltf *gltf, struct gltf_item *image, struct rgba8 blank)
{
	const struct gltf_bytes *view = gltf_view(gltf, image->json);

	if (!view || !gltf_spend(gltf, image->json, view->size))
		return false;

	uint8_t *bytes = bulk_alloc(view->size, 1);

	if (gltf_copy(gltf, view, 0, view->size, bytes))
		return queue_bytes(gltf, image, bytes, view->size, blank);
	free(bytes);
	return false;
}

static bool queue_uri(struct gltf *gltf, struct gltf_item *image, const char *uri,
		      struct rgba8 blank)
{
	struct import *import = gltf->import;
	size_t size = 0;
	uint8_t *bytes = uri_data(uri, &size);

	if (bytes)
		return queue_bytes(gltf, image, bytes, size, blank);

	char *name = uri_file_name(uri, import->error);
	bool queued = name && images_add_file(&import->images, &import->source, name, blank,
					      &image->bitmap->image);

	if (!name)
		json_blame(&gltf->json, image->json);
	free(name);
	return queued;
}

/* Some exporters list a file once for each material that uses it. */
static const struct gltf_item *first_with_uri(struct gltf *gltf, struct gltf_item *image,
					      const char *uri)
{
	uint64_t hash = hash_bytes(uri, strlen(uri));
	const struct gltf_item *earlier = map_get(&gltf->images_by_uri, hash);

	if (earlier && strcmp(uri, json_string(&gltf->json, earlier->json, "uri")) == 0)
		return earlier;
	map_put(&gltf->images_by_uri, hash, image);
	return image;
}

static struct bitmap *read_image(struct gltf *gltf, struct gltf_item *image, struct rgba8 blank)
{
	if (image->state == GLTF_READ)
		return image->bitmap;
	image->state = GLTF_READ;

	const char *uri = json_string(&gltf->json, image->json, "uri");
	const struct gltf_item *first = uri ? first_with_uri(gltf, image, uri) : image;

	if (first != image)
		return image->bitmap = bitmap_ref(first->bitmap);
	image->bitmap = bitmap_create();
	if (uri ? queue_uri(gltf, image, uri, blank) : queue_view(gltf, image, blank)) {
		images_hold(&gltf->import->images, image->bitmap);
		return image->bitmap;
	}
	bitmap_unref(image->bitmap);
	return image->bitmap = NULL;
}

static enum wrap wrap_of(uint64_t code)
{
	return code == GL_CLAMP_TO_EDGE	    ? WRAP_CLAMP
	       : code == GL_MIRRORED_REPEAT ? WRAP_MIRROR
					    : WRAP_REPEAT;
}

static struct sampler read_sampler(struct gltf *gltf, const cJSON *index)
{
	const struct gltf_item *item = gltf_item(gltf, GLTF_SAMPLERS, index);
	const cJSON *object = item ? item->json : NULL;
	uint64_t minify = json_count(&gltf->json, object, "minFilter", 0);
	struct sampler sampler = { .wrap_u = wrap_of(json_count(&gltf->json, object, "wrapS", 0)),
				   .wrap_v = wrap_of(json_count(&gltf->json, object, "wrapT", 0)) };

	if (json_count(&gltf->json, object, "magFilter", 0) == GL_NEAREST)
		sampler.magnify = FILTER_NEAREST;
	if (minify == GL_NEAREST || minify == GL_NEAREST_MIPMAP_NEAREST ||
	    minify == GL_NEAREST_MIPMAP_LINEAR)
		sampler.minify = FILTER_NEAREST;
	if (minify == GL_NEAREST || minify == GL_LINEAR)
		sampler.mipmap = FILTER_NONE;
	if (minify == GL_NEAREST_MIPMAP_NEAREST || minify == GL_LINEAR_MIPMAP_NEAREST)
		sampler.mipmap = FILTER_NEAREST;
	return sampler;
}

/* Up to four numbers, brought within the range. They are left alone if the member is absent. */
static void read_factors(struct gltf *gltf, const cJSON *object, const char *key, double *factors,
			 size_t count, double least, double most)
{
	json_numbers(&gltf->json, object, key, factors, count);
	for (size_t i = 0; i < count; i++)
		factors[i] = CLAMP(factors[i], least, most);
}

static float read_factor(struct gltf *gltf, const cJSON *object, const char *key, double otherwise,
			 double most)
{
	return (float)json_number(&gltf->json, object, key, otherwise, 0, most);
}

static void read_transform(struct gltf *gltf, const cJSON *transform, struct texture *texture)
{
	double offset[2] = { 0, 0 }, scale[2] = { 1, 1 };

	read_factors(gltf, transform, "offset", offset, 2, -MAX_FACTOR, MAX_FACTOR);
	read_factors(gltf, transform, "scale", scale, 2, -MAX_FACTOR, MAX_FACTOR);
	texture_place(texture, (struct uv){ (float)offset[0], (float)offset[1] },
		      json_number(&gltf->json, transform, "rotation", 0, -DBL_MAX, DBL_MAX),
		      (struct uv){ (float)scale[0], (float)scale[1] });
}

/* The set of UVs that will hold TEXCOORD_N. */
static bool choose_set(struct reading *reading, const cJSON *info, uint64_t n, uint32_t *set)
{
	struct gltf_material *material = reading->material;

	for (*set = 0; *set < material->texcoord_count; ++*set) {
		if (material->texcoords[*set] == n)
			return true;
	}
	if (*set == UV_SET_COUNT)
		return GLTF_FAIL(reading->gltf, info,
				 "a material uses more than %d sets of UVs, which is the limit",
				 UV_SET_COUNT);
	material->texcoords[material->texcoord_count++] = (uint32_t)n;
	return true;
}

static struct gltf_item *find_image(struct gltf *gltf, const struct gltf_item *texture)
{
	const cJSON *webp = gltf_extension(gltf, texture->json, "EXT_texture_webp");

	return gltf_required_item(gltf, GLTF_IMAGES, webp ? webp : texture->json, "source");
}

static void attach_texture(struct reading *reading, const cJSON *info, enum texture_role role)
{
	struct gltf *gltf = reading->gltf;
	struct texture texture = reading->finish->textures[role];
	const cJSON *transform = gltf_extension(gltf, info, "KHR_texture_transform");
	uint64_t texcoord = json_count(&gltf->json, transform, "texCoord",
				       json_count(&gltf->json, info, "texCoord", 0));
	const struct gltf_item *item = gltf_required_item(gltf, GLTF_TEXTURES, info, "index");
	struct gltf_item *image = item ? find_image(gltf, item) : NULL;

	if (!image)
		return;
	read_transform(gltf, transform, &texture);
	texture.sampler = read_sampler(gltf, json_member(item->json, "sampler"));
	if (gltf->json.failed || !read_image(gltf, image, blanks[role]) ||
	    !choose_set(reading, info, texcoord, &texture.uv_set))
		return;
	texture.bitmap = bitmap_ref(image->bitmap);
	reading->finish->textures[role] = texture;
}

/* False if there is a texture, but it had to be left out. */
static bool read_texture(struct reading *reading, const cJSON *object, const char *key,
			 enum texture_role role)
{
	struct gltf *gltf = reading->gltf;
	const cJSON *info = json_object(&gltf->json, object, key);

	if (!info || gltf->json.failed || gltf->import->options->ignore_colors)
		return true;
	attach_texture(reading, info, role);
	gltf_forgive(gltf, "a texture");
	return reading->finish->textures[role].bitmap != NULL;
}

static void read_base(struct reading *reading, const cJSON *object, const char *factor,
		      const char *texture)
{
	read_factors(reading->gltf, object, factor, reading->material->color, 4, 0, 1);
	/* With neither its image nor light, a scan would be a blank silhouette. */
	if (!read_texture(reading, object, texture, TEXTURE_BASE))
		reading->material->unlit = false;
}

static void read_metallic(struct reading *reading, const cJSON *pbr)
{
	struct finish *finish = reading->finish;

	read_base(reading, pbr, "baseColorFactor", "baseColorTexture");
	finish->metallic = read_factor(reading->gltf, pbr, "metallicFactor", 1, 1);
	finish->roughness = read_factor(reading->gltf, pbr, "roughnessFactor", 1, 1);
	if (!reading->material->unlit &&
	    !read_texture(reading, pbr, "metallicRoughnessTexture", TEXTURE_ROUGHNESS))
		finish->metallic = 0;
}

static void read_glossy(struct reading *reading, const cJSON *pbr)
{
	struct finish *finish = reading->finish;
	double specular[3] = { 1, 1, 1 };

	read_base(reading, pbr, "diffuseFactor", "diffuseTexture");
	read_factors(reading->gltf, pbr, "specularFactor", specular, 3, 0, 1);
	finish->specular = vec3_narrow((struct vec3){ specular[0], specular[1], specular[2] });
	finish->glossiness = read_factor(reading->gltf, pbr, "glossinessFactor", 1, 1);
	finish->is_glossy =
		read_texture(reading, pbr, "specularGlossinessTexture", TEXTURE_ROUGHNESS);
}

static void read_details(struct reading *reading, const cJSON *object)
{
	struct gltf *gltf = reading->gltf;
	struct finish *finish = reading->finish;
	double glow[3] = { 0, 0, 0 };
	float strength =
		read_factor(gltf, gltf_extension(gltf, object, "KHR_materials_emissive_strength"),
			    "emissiveStrength", 1, MAX_FACTOR);

	read_texture(reading, object, "normalTexture", TEXTURE_NORMAL);
	finish->normal_scale = (float)json_number(&gltf->json, json_member(object, "normalTexture"),
						  "scale", 1, -MAX_FACTOR, MAX_FACTOR);
	read_texture(reading, object, "occlusionTexture", TEXTURE_OCCLUSION);
	finish->occlusion_strength =
		read_factor(gltf, json_member(object, "occlusionTexture"), "strength", 1, 1);
	read_factors(gltf, object, "emissiveFactor", glow, 3, 0, MAX_FACTOR);
	if (glow[0] + glow[1] + glow[2] > 0 &&
	    read_texture(reading, object, "emissiveTexture", TEXTURE_EMISSIVE))
		finish->emissive = vec3_narrow(
			vec3_scale((struct vec3){ glow[0], glow[1], glow[2] }, strength));
}

static void read_alpha(struct reading *reading, const cJSON *object)
{
	static const char *const modes[] = { "OPAQUE", "MASK", "BLEND", NULL };
	struct gltf *gltf = reading->gltf;
	struct finish *finish = reading->finish;
	double *alpha = &reading->material->color[3];

	finish->alpha_mode =
		(enum alpha_mode)json_choice(&gltf->json, object, "alphaMode", modes, ALPHA_OPAQUE);
	if (finish->alpha_mode == ALPHA_MASK) {
		finish->alpha = (float)*alpha;
		finish->alpha_cutoff = read_factor(gltf, object, "alphaCutoff", 0.5, MAX_FACTOR);
	}
	if (finish->alpha_mode != ALPHA_BLEND)
		*alpha = 1;
}

/* Transmission is not drawn, but opaque glass would hide what it was put there to show. */
static void stand_in_for_glass(struct reading *reading, const cJSON *object)
{
	const cJSON *glass = gltf_extension(reading->gltf, object, "KHR_materials_transmission");
	const struct finish *finish = reading->finish;
	double clarity = read_factor(reading->gltf, glass, "transmissionFactor", 0, 1);

	/* Where a texture says which parts are clear or metal, some may well be solid. */
	if (json_member(glass, "transmissionTexture"))
		clarity /= 2;
	else if (!finish->is_glossy)
		clarity *= 1 - finish->metallic /
				       (finish->textures[TEXTURE_ROUGHNESS].bitmap ? 4.0 : 1);
	reading->material->color[3] *= 1 - clarity * (1 - GLASS_OPACITY);
}

/* Takes the finish, and gives the one that stands for all that look the same. */
static struct finish *share(struct gltf *gltf, struct finish *finish)
{
	gltf->finishes.key_size = offsetof(struct finish, serial);
	gltf->finishes.item_size = sizeof(struct shared_finish);

	struct shared_finish *shared = intern(&gltf->finishes, finish);

	if (shared->finish)
		finish_unref(finish);
	else
		shared->finish = finish;
	return shared->finish;
}

const struct gltf_material *gltf_material(struct gltf *gltf, const cJSON *index)
{
	struct gltf_item *item = gltf_item(gltf, GLTF_MATERIALS, index);

	if (!item || item->state == GLTF_READ)
		return item ? &item->material : NULL;

	const cJSON *object = item->json;
	const cJSON *glossy = gltf_extension(gltf, object, "KHR_materials_pbrSpecularGlossiness");
	struct reading reading = { gltf, &item->material, finish_create() };

	item->material = (struct gltf_material){
		.color = { 1, 1, 1, 1 },
		.unlit = gltf_extension(gltf, object, "KHR_materials_unlit") != NULL,
	};
	if (glossy && !item->material.unlit)
		read_glossy(&reading, glossy);
	else
		read_metallic(&reading, json_object(&gltf->json, object, "pbrMetallicRoughness"));
	if (!item->material.unlit)
		read_details(&reading, object);
	read_alpha(&reading, object);
	stand_in_for_glass(&reading, object);
	reading.finish->single_sided = !cJSON_IsTrue(json_member(object, "doubleSided"));
	item->material.finish = share(gltf, reading.finish);
	item->state = GLTF_READ;
	return &item->material;
}

void gltf_finish_materials(struct gltf *gltf)
{
	const struct shared_finish *shared;

	for (size_t cursor = 0; (shared = map_next(&gltf->finishes.items, &cursor));)
		finish_unref(shared->finish);
	ARRAY_FOR_EACH (image, &gltf->lists[GLTF_IMAGES])
		bitmap_unref(image->bitmap);
	intern_pool_clear(&gltf->finishes);
	map_finish(&gltf->images_by_uri, NULL);
}
