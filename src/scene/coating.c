#include "scene/coating.h"

#include "base/macros.h"

static const struct texture *usable(const struct mesh *mesh, const struct texture *texture)
{
	return texture->bitmap && texture->bitmap->image.pixels && mesh->uvs[texture->uv_set]
		       ? texture
		       : NULL;
}

static float factor(float own, float aspect, bool is_held)
{
	return is_held || own < 0 ? aspect : MIN(own, 1);
}

static void resolve_physical(struct coating *coating, const struct mesh *mesh,
			     const struct look *look)
{
	const struct finish *finish = coating->finish;

	coating->is_glossy = finish->is_glossy && !look->holds_metallic && !look->holds_roughness;
	coating->metallic = factor(finish->is_glossy ? 0 : finish->metallic, look->metallic,
				   look->holds_metallic);
	coating->roughness = factor(finish->is_glossy ? 1 - finish->glossiness : finish->roughness,
				    look->roughness, look->holds_roughness);
	for (int role = TEXTURE_BASE + 1; role < TEXTURE_ROLE_COUNT; role++)
		coating->textures[role] = usable(mesh, &finish->textures[role]);
	if (look->holds_metallic || look->holds_roughness)
		coating->textures[TEXTURE_ROUGHNESS] = NULL;
}

/* Many files blend or mask what is opaque throughout, and either is far slower to draw. */
static void resolve_alpha(struct coating *coating, const struct mesh *mesh,
			  bool shows_vertex_colors)
{
	const struct finish *finish = coating->finish;
	const struct texture *base = coating->textures[TEXTURE_BASE];

	coating->texture_alpha = base && !bitmap_is_opaque(base->bitmap);
	coating->vertex_alpha =
		shows_vertex_colors && !pixels_are_opaque(mesh->colors, mesh->vertex_count);
	if (coating->texture_alpha || coating->vertex_alpha)
		coating->alpha_mode = finish->alpha_mode;
	if (finish->alpha_mode == ALPHA_BLEND)
		coating->opacity *= CLAMP(finish->alpha, 0, 1);
	else if (finish->alpha < finish->alpha_cutoff)
		coating->opacity = 0;
}

struct coating coating_resolve(const struct mesh *mesh, const struct look *look,
			       const struct paint *paint)
{
	bool is_finished = mesh->finish && paint->style == STYLE_SURFACE && !paint->pattern;
	struct coating coating = {
		is_finished ? mesh->finish : &finish_plain,
		.is_linear = paint->shading == SHADING_PBR,
		.opacity = paint->color.a,
	};

	coating.textures[TEXTURE_BASE] = usable(mesh, &coating.finish->textures[TEXTURE_BASE]);
	coating.is_tinted = coating.textures[TEXTURE_BASE] && !look->ignores_mesh_colors;
	if (coating.is_linear && paint->lit)
		resolve_physical(&coating, mesh, look);
	if (coating.finish->alpha_mode != ALPHA_OPAQUE)
		resolve_alpha(&coating, mesh,
			      mesh->colors && !look->ignores_mesh_colors &&
				      paint->shading != SHADING_FLAT);
	if (!coating.is_tinted && !coating.texture_alpha)
		coating.textures[TEXTURE_BASE] = NULL;
	return coating;
}

double coating_coverage(const struct coating *coating, const struct mesh *mesh, uint32_t triangle,
			const double weights[3], double texture_alpha)
{
	double alpha = coating->vertex_alpha ? 0 : 1;

	for (size_t i = 0; coating->vertex_alpha && i < 3; i++)
		alpha += weights[i] * mesh->colors[mesh_index(mesh, 3 * (size_t)triangle + i)].a /
			 255;
	alpha *= texture_alpha;
	if (coating->finish->alpha_mode == ALPHA_BLEND)
		return MIN(alpha, 1);
	/* The shaders' sums round otherwise, and a cutoff of 1 must keep what is opaque. */
	return (float)(alpha * coating->finish->alpha) >= coating->finish->alpha_cutoff;
}

static struct rgba8 nearest_texel(const struct texture *texture, const struct mesh *mesh,
				  uint32_t triangle, const double weights[3])
{
	const struct image *image = &texture->bitmap->image;
	struct vec2 at = { 0 };

	for (size_t i = 0; i < 3; i++) {
		struct uv uv =
			mesh->uvs[texture->uv_set][mesh_index(mesh, 3 * (size_t)triangle + i)];

		at = vec2_add(at, vec2_scale(texture_locate(texture, uv), weights[i]));
	}

	size_t column =
		texel_wrap(floor(at.x * image->width), image->width, texture->sampler.wrap_u);
	size_t row =
		texel_wrap(floor(at.y * image->height), image->height, texture->sampler.wrap_v);

	return image->pixels[row * (size_t)image->width + column];
}

bool coating_has_hole(const struct coating *coating, const struct mesh *mesh, uint32_t triangle,
		      const double weights[3])
{
	const struct texture *base = coating->textures[TEXTURE_BASE];
	double alpha =
		coating->texture_alpha ? nearest_texel(base, mesh, triangle, weights).a / 255.0 : 1;

	if (coating->finish->alpha_mode == ALPHA_BLEND && coating->finish->alpha <= 0)
		return true;
	return coating->finish->alpha_mode != ALPHA_OPAQUE &&
	       coating_coverage(coating, mesh, triangle, weights, alpha) <= 0;
}

/* Whoever clips a model, culls its fronts or dresses its backs means to see those. */
bool coating_hides_backs(const struct mesh *mesh, const struct look *look)
{
	return mesh->finish && mesh->finish->single_sided && look->back.shading == SHADING_PBR &&
	       look->back_is_front && look->culling == CULL_NONE && look->clip.count == 0;
}
