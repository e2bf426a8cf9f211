/* Specimens of textures and physically based shading. */
#include "check/set.h"

/* Takes over the reference to the bitmap. */
static struct mesh *textured(struct mesh *mesh, enum texture_role role, struct bitmap *bitmap)
{
	if (!mesh->finish)
		mesh->finish = finish_create();
	mesh->finish->textures[role].bitmap = bitmap;
	return mesh;
}

static void whiten(struct set *set, int32_t shading)
{
	PUT(set, SHADING, .integer = shading);
	PUT(set, COLOR, .color = color_rgb(1, 1, 1));
}

static void base_texture(struct set *set, int32_t shading)
{
	whiten(set, shading);
	set_place(set, -1.2, 0, 1, -35);
	set_show(set, textured(prop_sheet(1), TEXTURE_BASE, prop_quilt()));
	set_place(set, 1.2, 0, 1, 20);
	set_show(set, textured(prop_color_vertices(prop_sheet(2)), TEXTURE_BASE, prop_quilt()));
}

static void wrapping(struct set *set, int32_t filter)
{
	whiten(set, SHADING_PHONG);
	for (enum wrap wrap = WRAP_REPEAT; wrap <= WRAP_MIRROR; wrap++) {
		struct mesh *mesh = textured(prop_sheet(1), TEXTURE_BASE, prop_quilt());
		struct texture *texture = &mesh->finish->textures[TEXTURE_BASE];

		texture->sampler = (struct sampler){ wrap, wrap, (enum filter)filter,
						     (enum filter)filter, FILTER_NONE };
		texture_place(texture, (struct uv){ -0.4F, -0.1F }, 0.2, (struct uv){ 1.6F, 1.5F });
		set_place(set, 1.6 * ((int)wrap - 1), 0, 0.76, 0);
		set_show(set, mesh);
	}
}

static void mipmaps(struct set *set, int32_t repeats)
{
	struct mesh *mesh = textured(prop_sheet(1), TEXTURE_BASE, prop_gauze());

	whiten(set, SHADING_PHONG);
	texture_place(&mesh->finish->textures[TEXTURE_BASE], (struct uv){ 0 }, 0,
		      (struct uv){ (float)repeats, (float)repeats });
	set_place(set, 0, 0, 1.3, -30);
	set_show(set, mesh);
}

static void alpha(struct set *set, int32_t mode)
{
	struct mesh *mesh =
		textured(prop_color_vertices(prop_sheet(1)), TEXTURE_BASE, prop_quilt());

	mesh->finish->alpha_mode = (enum alpha_mode)mode;
	mesh->finish->alpha_cutoff = 0.4F;
	set_place(set, 0, -0.2, 1, 40);
	set_show(set, prop_ring(14));
	whiten(set, SHADING_PHONG);
	set_place(set, 0, 0, 1.4, -15);
	set_show(set, mesh);
}

/* Rougher to the right, and metal below. */
static void factors(struct set *set, int32_t columns)
{
	PUT(set, SHADING, .integer = SHADING_PBR);
	for (int32_t i = 0; i < 2 * columns; i++) {
		float share = (float)(i % columns) / (float)(columns - 1);

		PUT(set, METALLIC, .real = i < columns ? 0 : 1);
		PUT(set, ROUGHNESS, .real = 0.25F + 0.7F * share);
		set_place(set, 3.1 * share - 1.55, i < columns ? 0.75 : -0.75, 0.7, 0);
		set_show(set, prop_ball(16));
	}
}

static void punctual_lights(struct set *set, int32_t columns)
{
	set->tables.environment_intensity = 0.1F;
	set->tables.exposure = 1.5F;
	set_light_with(set,
		       (struct light){ LIGHT_POSITIONAL,
				       { 9, 7, 5, 1 },
				       .position = { -1, 1, 2.5 },
				       .punctual = true,
				       .range = 5 },
		       (struct light){ LIGHT_SPOT,
				       { 8, 12, 20, 1 },
				       .position = { 1.2, 0, 3 },
				       .direction = { 0, 0, -1 },
				       .spread = 0.45,
				       .punctual = true,
				       .inner_spread = 0.2 });
	factors(set, columns);
}

static void normal_map(struct set *set, int32_t has_tangents)
{
	struct mesh *mesh = textured(prop_sheet(2), TEXTURE_NORMAL, prop_hills());

	mesh->finish->normal_scale = 0.8F;
	PUT(set, SHADING, .integer = SHADING_PBR);
	set_place(set, 0, 0, 1.35, -20);
	set_show(set, has_tangents ? prop_add_tangents(mesh) : mesh);
}

static void map(struct set *set, int32_t role)
{
	PUT(set, SHADING, .integer = SHADING_PBR);
	for (int is_glossy = 0; is_glossy <= 1; is_glossy++) {
		struct mesh *mesh = textured(prop_sheet(1), (enum texture_role)role, prop_quilt());
		float glow = role == TEXTURE_EMISSIVE ? 0.6F : 0;

		mesh->finish->metallic = mesh->finish->roughness = 1;
		mesh->finish->emissive = (struct vec3f){ glow, glow, glow };
		mesh->finish->is_glossy = is_glossy;
		mesh->finish->specular = (struct vec3f){ 0.4F, 0.5F, 0.6F };
		mesh->finish->glossiness = 0.7F;
		set_place(set, is_glossy ? 1.2 : -1.2, 0, 1, -20);
		set_show(set, mesh);
	}
}

const struct recipe material_recipes[] = {
	{ "textures", base_texture, SHADING_PHONG },
	{ "textures-gouraud", base_texture, SHADING_GOURAUD },
	{ "texture-wrapping", wrapping, FILTER_NEAREST },
	{ "mipmaps", mipmaps, 12 },
	{ "alpha-mask", alpha, ALPHA_MASK },
	{ "alpha-blend", alpha, ALPHA_BLEND },
	{ "pbr", factors, 3 },
	{ "pbr-lights", punctual_lights, 3 },
	{ "pbr-base-color", base_texture, SHADING_PBR },
	{ "pbr-roughness-map", map, TEXTURE_ROUGHNESS },
	{ "pbr-occlusion-map", map, TEXTURE_OCCLUSION },
	{ "pbr-emissive-map", map, TEXTURE_EMISSIVE },
	{ "pbr-normal-map", normal_map, false },
	{ "pbr-tangents", normal_map, true },
	{ 0 },
};
