#include "raycast/skin.h"

#include "raycast/physical.h"

#define DIELECTRIC_REFLECTANCE 0.04

void skin_init(struct skin *skin, const struct mesh *mesh, const struct look *look,
	       const struct paint *paint, struct map *pyramids)
{
	*skin = (struct skin){ .coating = coating_resolve(mesh, look, paint) };
	for (unsigned role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		if (!skin->coating.textures[role])
			continue;

		const struct bitmap *bitmap = skin->coating.textures[role]->bitmap;
		bool is_srgb = coating_is_srgb(&skin->coating, role);
		uint64_t key = bitmap->serial << 1 | is_srgb;

		if (!map_get(pyramids, key))
			map_put(pyramids, key, pyramid_create(bitmap, is_srgb));
		skin->pyramids[role] = map_get(pyramids, key);
	}
}

static const struct mesh *mesh_at(const struct spot *spot)
{
	return spot->target->placement->shape->mesh;
}

static uint32_t vertex_at(const struct spot *spot, size_t corner)
{
	return mesh_index(mesh_at(spot), 3 * (size_t)spot->triangle + corner);
}

static struct vec2 corner_uv(const struct spot *spot, const struct texture *texture, size_t corner)
{
	return texture_locate(texture,
			      mesh_at(spot)->uvs[texture->uv_set][vertex_at(spot, corner)]);
}

/* White if there is no such texture. */
static struct vec4 read_map(const struct spot *spot, enum texture_role role)
{
	const struct coating *coating = &spot->skin->coating;
	const struct texture *texture = coating->textures[role];
	struct footprint footprint = { 0 };

	if (!texture)
		return (struct vec4){ 1, 1, 1, 1 };
	for (size_t i = 0; i < 3; i++) {
		struct vec2 uv = corner_uv(spot, texture, i);

		footprint.at = vec2_add(footprint.at, vec2_scale(uv, spot->weights[i].z));
		footprint.across = vec2_add(footprint.across, vec2_scale(uv, spot->weights[i].x));
		footprint.up = vec2_add(footprint.up, vec2_scale(uv, spot->weights[i].y));
	}
	return pyramid_read(spot->skin->pyramids[role], &texture->sampler, footprint,
			    coating->is_linear && coating_is_srgb(coating, role));
}

static struct vec3 rgb_of(struct vec4 texel)
{
	return (struct vec3){ texel.x, texel.y, texel.z };
}

double skin_opacity(const struct spot *spot)
{
	const struct coating *coating = &spot->skin->coating;
	const double weights[] = { spot->weights[0].z, spot->weights[1].z, spot->weights[2].z };

	if (coating->alpha_mode == ALPHA_OPAQUE)
		return coating->opacity;
	return coating->opacity *
	       coating_coverage(coating, mesh_at(spot), spot->triangle, weights,
				coating->texture_alpha ? read_map(spot, TEXTURE_BASE).w : 1);
}

struct vec3 skin_tint(const struct spot *spot)
{
	return spot->skin->coating.is_tinted ? rgb_of(read_map(spot, TEXTURE_BASE))
					     : (struct vec3){ 1, 1, 1 };
}

/* The way that u grows. The bitangent is the normal crossed with that, times `sign`. */
static struct vec3 given_tangent(const struct spot *spot, double *sign)
{
	struct vec3 sum = { 0 };

	*sign = 0;
	for (size_t i = 0; i < 3; i++) {
		struct tangent tangent = mesh_at(spot)->tangents[vertex_at(spot, i)];
		struct vec3 placed =
			mat4_direction(&spot->target->to_view, vec3_widen(tangent.direction));

		sum = vec3_add(sum, vec3_scale(vec3_normalize(placed), spot->weights[i].z));
		*sign +=
			spot->weights[i].z * (spot->target->mirrors ? -tangent.sign : tangent.sign);
	}
	return sum;
}

static struct vec3 derived_tangent(const struct spot *spot, const struct vec3 sides[2],
				   struct vec3 normal, double *sign)
{
	const struct texture *texture = spot->skin->coating.textures[TEXTURE_NORMAL];
	struct vec2 a = vec2_sub(corner_uv(spot, texture, 1), corner_uv(spot, texture, 0));
	struct vec2 b = vec2_sub(corner_uv(spot, texture, 2), corner_uv(spot, texture, 0));
	double area = a.x * b.y - a.y * b.x;

	*sign = -area * vec3_dot(vec3_cross(sides[0], sides[1]), normal);
	return vec3_scale(vec3_sub(vec3_scale(sides[0], b.y), vec3_scale(sides[1], a.y)), area);
}

/* Normals here are those of the front. */
static struct vec3 bend_normal(const struct spot *spot, const struct vec3 sides[2],
			       struct vec3 normal)
{
	double sign, scale = spot->skin->coating.finish->normal_scale;
	struct vec3 tangent = mesh_at(spot)->tangents && !mesh_at(spot)->faceted
				      ? given_tangent(spot, &sign)
				      : derived_tangent(spot, sides, normal, &sign);
	struct vec4 texel = read_map(spot, TEXTURE_NORMAL);

	tangent = vec3_normalize(vec3_sub(tangent, vec3_scale(normal, vec3_dot(tangent, normal))));

	struct vec3 bitangent = vec3_scale(vec3_cross(normal, tangent), sign < 0 ? -1 : 1);
	struct vec3 lean = vec3_add(vec3_scale(tangent, 2 * texel.x - 1),
				    vec3_scale(bitangent, 2 * texel.y - 1));

	return vec3_normalize(
		vec3_add(vec3_scale(lean, scale), vec3_scale(normal, 2 * texel.z - 1)));
}

static struct vec3 normal_at(const struct spot *spot, const struct point corners[3],
			     struct vec3 smooth)
{
	const struct vec3 sides[2] = { vec3_sub(corners[1].position, corners[0].position),
				       vec3_sub(corners[2].position, corners[0].position) };
	double side = spot->back ? -1 : 1;
	struct vec3 front = mesh_at(spot)->faceted ? vec3_scale(vec3_cross(sides[0], sides[1]),
								spot->target->mirrors ? -1 : 1)
						   : vec3_scale(smooth, side);

	front = vec3_normalize(front);
	if (spot->skin->coating.textures[TEXTURE_NORMAL])
		front = bend_normal(spot, sides, front);
	return vec3_scale(front, side);
}

static void split_color(struct matter *matter, const struct spot *spot, struct vec3 color)
{
	const struct coating *coating = &spot->skin->coating;
	struct vec4 texel = read_map(spot, TEXTURE_ROUGHNESS);

	if (coating->is_glossy) {
		struct vec3 specular =
			color_filter(vec3_widen(coating->finish->specular), rgb_of(texel));

		matter->specular = specular;
		matter->diffuse =
			vec3_scale(color, 1 - fmax(specular.x, fmax(specular.y, specular.z)));
		matter->roughness = 1 - (1 - coating->roughness) * texel.w;
		return;
	}

	double metallic = coating->metallic * texel.z,
	       rest = DIELECTRIC_REFLECTANCE * (1 - metallic);

	matter->specular = vec3_add(vec3_scale(color, metallic), (struct vec3){ rest, rest, rest });
	matter->diffuse = vec3_scale(color, 1 - metallic);
	matter->roughness = coating->roughness * texel.y;
}

struct vec3 skin_shade(const struct spot *spot, const struct paint *paint,
		       const struct point corners[3])
{
	const struct finish *finish = spot->skin->coating.finish;
	const double weights[3] = { spot->weights[0].z, spot->weights[1].z, spot->weights[2].z };
	struct point point = point_mix(corners, weights, 3);
	struct vec3 color = color_filter(point.color, skin_tint(spot));

	if (!paint->lit)
		return color_encode(color);

	struct shader shader = target_shader(spot->target, paint);
	struct matter matter = {
		point.position,
		normal_at(spot, corners, point.normal),
		.emitted = color_filter(vec3_widen(finish->emissive),
					rgb_of(read_map(spot, TEXTURE_EMISSIVE))),
		.occlusion =
			1 + finish->occlusion_strength * (read_map(spot, TEXTURE_OCCLUSION).x - 1),
	};

	split_color(&matter, spot, color);
	return shade_matter(&shader, spot->target->tables, &matter);
}
