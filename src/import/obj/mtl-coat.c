/* What the author of an MTL material meant, which is not always what the exporter wrote. */
#include "base/srgb.h"
#include "import/obj/mtl.h"

/* A highlight of this exponent gets half of Ks. Broader ones at full strength wash a model out. */
#define HALF_STRENGTH_EXPONENT 30
#define MAX_EXPONENT 1000
#define FIRST_SHINY_ILLUMINATION 2

static float number_or(const struct mtl_material *material, enum mtl_number which, float otherwise)
{
	return material->numbers[which].given ? material->numbers[which].value : otherwise;
}

static float fraction_or(const struct mtl_material *material, enum mtl_number which,
			 float otherwise)
{
	return material->numbers[which].given ? MIN(material->numbers[which].value, 1) : otherwise;
}

static bool is_grey(struct rgba color)
{
	return color.r == color.g && color.g == color.b;
}

static bool is_black(struct rgba color)
{
	return is_grey(color) && color.r == 0;
}

/* Writers disagree on which way Tr runs, so d wins, and Tr 1 means opaque, not invisible. */
static float opacity_of(const struct mtl_material *material)
{
	float transparency = fraction_or(material, MTL_TRANSPARENCY, 0);

	return fraction_or(material, MTL_DISSOLVE, transparency < 1 ? 1 - transparency : 1);
}

static struct highlight highlight_of(const struct mtl_material *material)
{
	float power = MIN(number_or(material, MTL_EXPONENT, HALF_STRENGTH_EXPONENT), MAX_EXPONENT);
	bool shines = number_or(material, MTL_ILLUMINATION, FIRST_SHINY_ILLUMINATION) >=
		      FIRST_SHINY_ILLUMINATION;

	return (struct highlight){ material->colors[MTL_SPECULAR],
				   shines ? power / (power + HALF_STRENGTH_EXPONENT) : 0,
				   MAX(power, 1) };
}

/* That of the microfacet lobe which is as wide as the highlight. */
static float roughness_of(struct highlight highlight)
{
	if (highlight.color.a == 0)
		return FINISH_INHERITS;
	if (is_black(highlight.color) || highlight.strength == 0)
		return 1;
	return powf(2 / (highlight.power + 2), 0.25F);
}

static void set_texture(struct texture *texture, struct bitmap *bitmap, const struct mtl_map *map)
{
	if (!bitmap)
		return;
	texture->bitmap = bitmap_ref(bitmap);
	texture->sampler.wrap_u = texture->sampler.wrap_v = map->clamps ? WRAP_CLAMP : WRAP_REPEAT;
	/* The map's v runs up the image, and ours down. */
	texture_place(texture, (struct uv){ map->offset.u, 1 - map->scale.v - map->offset.v }, 0,
		      map->scale);
}

static void set_textures(struct finish *finish, const struct mtl_material *material,
			 struct texturing *texturing)
{
	static const enum texture_role roles[] = {
		[MTL_EMISSIVE_MAP] = TEXTURE_EMISSIVE, [MTL_NORMAL_MAP] = TEXTURE_NORMAL
	};
	const struct mtl_map *maps = material->maps;
	const struct texture_names base = { maps[MTL_DIFFUSE_MAP].name,
					    maps[MTL_DISSOLVE_MAP].name };

	set_texture(&finish->textures[TEXTURE_BASE],
		    texturing_load(texturing, material->library, base),
		    &maps[base.color ? MTL_DIFFUSE_MAP : MTL_DISSOLVE_MAP]);
	if (base.mask)
		finish->alpha_mode = ALPHA_BLEND;
	for (enum mtl_map_role role = MTL_EMISSIVE_MAP; role < MTL_MAP_COUNT; role++)
		set_texture(&finish->textures[roles[role]],
			    texturing_load(texturing, material->library,
					   (struct texture_names){ maps[role].name, NULL }),
			    &maps[role]);
}

static struct vec3f emission_of(const struct mtl_material *material, const struct finish *finish)
{
	struct rgba glow = material->colors[MTL_EMISSIVE];

	if (material->maps[MTL_EMISSIVE_MAP].name && !finish->textures[TEXTURE_EMISSIVE].bitmap)
		return (struct vec3f){ 0 };
	if (finish->textures[TEXTURE_EMISSIVE].bitmap && is_black(glow))
		return (struct vec3f){ 1, 1, 1 };
	return (struct vec3f){ (float)srgb_decode(glow.r), (float)srgb_decode(glow.g),
			       (float)srgb_decode(glow.b) };
}

static bool glows_or_is_embossed(const struct finish *finish)
{
	return vec3_length(vec3_widen(finish->emissive)) > 0 ||
	       finish->textures[TEXTURE_NORMAL].bitmap;
}

/* Whether it has something that the classic methods cannot show. */
static bool needs_pbr(const struct mtl_material *material, const struct finish *finish)
{
	return material->numbers[MTL_ROUGHNESS].given || material->numbers[MTL_METALLIC].given ||
	       (finish && glows_or_is_embossed(finish));
}

/* NULL if it would change nothing. */
static struct finish *make_finish(const struct mtl_material *material, struct texturing *texturing,
				  bool mapped)
{
	struct finish *finish = finish_create();

	if (mapped)
		set_textures(finish, material, texturing);
	finish->metallic = fraction_or(material, MTL_METALLIC, FINISH_INHERITS);
	finish->roughness =
		fraction_or(material, MTL_ROUGHNESS, roughness_of(highlight_of(material)));
	finish->emissive = emission_of(material, finish);

	if (finish->metallic != FINISH_INHERITS || finish->roughness != FINISH_INHERITS ||
	    finish->textures[TEXTURE_BASE].bitmap || glows_or_is_embossed(finish))
		return finish;
	finish_unref(finish);
	return NULL;
}

bool mtl_make_coat(const struct mtl_material *material, struct texturing *texturing, bool mapped,
		   struct coat *coat)
{
	struct rgba diffuse = material->colors[MTL_DIFFUSE];

	*coat = (struct coat){ diffuse, .finish = make_finish(material, texturing, mapped),
			       .highlight = highlight_of(material) };

	bool has_map = material->maps[MTL_DIFFUSE_MAP].name;
	bool wears_map = has_map && coat->finish && coat->finish->textures[TEXTURE_BASE].bitmap;

	/* Where an image takes the colour's place, programs write their default grey, or black. */
	if ((has_map && is_black(diffuse)) || (wears_map && is_grey(diffuse)) || diffuse.a == 0)
		coat->color = (struct rgba){ 1, 1, 1, 1 };
	coat->color.a = opacity_of(material);
	texturing->import->extras.wants_pbr |= needs_pbr(material, coat->finish);
	return diffuse.a > 0 || coat->color.a < 1 || coat->finish;
}
