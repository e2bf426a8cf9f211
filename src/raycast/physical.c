#include "raycast/physical.h"

#include "base/srgb.h"
#include "raycast/texture.h"

/* With less, a point of light would have a highlight too small to be seen. */
#define LEAST_ROUGHNESS 0.05

static struct vec3 grey(double value)
{
	return (struct vec3){ value, value, value };
}

static struct vec3 mix(struct vec3 a, struct vec3 b, struct vec3 share)
{
	return vec3_add(a, color_filter(vec3_sub(b, a), share));
}

struct vec3 color_decode(struct vec3 color)
{
	color = color_clamp(color);
	return (struct vec3){ srgb_decode(color.x), srgb_decode(color.y), srgb_decode(color.z) };
}

struct vec3 color_encode(struct vec3 light)
{
	light = color_clamp(light);
	return (struct vec3){ srgb_encode(light.x), srgb_encode(light.y), srgb_encode(light.z) };
}

static double punctual_strength(const struct light *light, struct vec3 offset)
{
	double distance = vec3_length(offset),
	       strength = distance > 0 ? 1 / (distance * distance) : 1;

	if (light->range > 0)
		strength *= fmax(1 - pow(distance / light->range, 4), 0);
	if (light->type == LIGHT_SPOT) {
		double cosine = -vec3_dot(vec3_normalize(offset), light->direction);
		double share = (cosine - cos(light->spread)) /
			       fmax(cos(light->inner_spread) - cos(light->spread), 0.001);

		strength *= pow(CLAMP(share, 0, 1), 2);
	}
	return strength;
}

/* What falls on a surface that is square to the light. */
static struct vec3 illuminance(const struct light *light, struct vec3 offset)
{
	bool is_distant = light->type == LIGHT_DIRECTIONAL;
	struct vec3 color = color_widen(light->color);

	if (light->punctual)
		return vec3_scale(color, is_distant ? 1 : punctual_strength(light, offset));
	return vec3_scale(color_decode(color),
			  M_PI * (is_distant ? 1 : light_strength(light, offset)));
}

static double masking(double cosine, double alpha)
{
	return cosine + sqrt(alpha * alpha + (1 - alpha * alpha) * cosine * cosine);
}

static struct vec3 lit_by(const struct light *light, const struct matter *matter,
			  struct vec3 to_eye)
{
	struct vec3 offset = light->type == LIGHT_DIRECTIONAL
				     ? vec3_scale(light->direction, -1)
				     : vec3_sub(light->position, matter->position);
	struct vec3 to_light = vec3_normalize(offset),
		    half_way = vec3_normalize(vec3_add(to_light, to_eye));
	double n_l = fmax(vec3_dot(matter->normal, to_light), 0);
	double n_v = fmax(vec3_dot(matter->normal, to_eye), 0),
	       n_h = vec3_dot(matter->normal, half_way);
	double alpha = pow(fmax(matter->roughness, LEAST_ROUGHNESS), 2);
	double distribution = alpha * alpha / (M_PI * pow(n_h * n_h * (alpha * alpha - 1) + 1, 2));
	struct vec3 fresnel =
		mix(matter->specular, grey(1), grey(pow(1 - vec3_dot(to_eye, half_way), 5)));
	struct vec3 brdf =
		mix(vec3_scale(matter->diffuse, 1 / M_PI),
		    grey(distribution / (masking(n_l, alpha) * masking(n_v, alpha))), fresnel);

	return vec3_scale(color_filter(brdf, illuminance(light, offset)), n_l);
}

static struct vec3 specular_share(const struct matter *matter, double n_v)
{
	double r = matter->roughness;
	double grazing = (1 - r) * fmin((1 - r) * (1 - r), exp2(-9.28 * n_v)) + 0.0425 - 0.0275 * r;
	double scale = 1.04 - 0.572 * r - 1.04 * grazing, bias = 1.04 * grazing + 0.022 * r - 0.04;
	struct vec3 once = vec3_add(vec3_scale(matter->specular, scale), grey(bias));

	return color_filter(once, mix(grey(1), grey(1 / (scale + bias)), matter->specular));
}

static struct vec3 lit_all_round(const struct tables *tables, struct vec3 ambient,
				 const struct matter *matter, struct vec3 to_eye)
{
	const struct environment *environment = environment_or_studio(tables->environment);
	double n_v = vec3_dot(matter->normal, to_eye), r = matter->roughness;
	struct vec3 mirrored = vec3_sub(vec3_scale(matter->normal, 2 * n_v), to_eye);
	struct vec3 lobe = vec3_normalize(mix(mirrored, matter->normal, grey(r * r)));
	double level = CLAMP(r, 0, 1) * (environment->level_count - 1);
	struct vec3 shine = mix(sphere_map_read(&environment->levels[(int)floor(level)], lobe),
				sphere_map_read(&environment->levels[(int)ceil(level)], lobe),
				grey(level - floor(level)));
	struct vec3 glow = sphere_map_read(&environment->diffuse, matter->normal);

	shine = vec3_add(vec3_scale(shine, tables->environment_intensity), ambient);
	glow = vec3_add(vec3_scale(glow, tables->environment_intensity), ambient);
	return mix(color_filter(matter->diffuse, glow), shine,
		   specular_share(matter, fmax(n_v, 0)));
}

static struct vec3 tone_map(struct vec3 light)
{
	const double knee = 0.76, room = 1 - knee;
	double least = fmin(light.x, fmin(light.y, light.z));
	struct vec3 color =
		vec3_sub(light, grey(least < 0.08 ? least - 6.25 * least * least : 0.04));
	double peak = fmax(color.x, fmax(color.y, color.z));

	if (peak < knee)
		return color;

	double new_peak = 1 - room * room / (peak + room - knee);

	return mix(vec3_scale(color, new_peak / peak), grey(new_peak),
		   grey(1 - 1 / (0.15 * (peak - new_peak) + 1)));
}

struct vec3 shade_matter(const struct shader *shader, const struct tables *tables,
			 const struct matter *matter)
{
	struct vec3 to_eye = lighting_to_eye(shader->lighting, matter->position);
	struct vec3 sum = matter->emitted, ambient = { 0 };

	for (int i = 0; i < LIGHT_COUNT; i++) {
		const struct light *light = &shader->lighting->lights[i];

		if (!(shader->lights >> i & 1) || !light_is_seen(light, true))
			continue;
		if (light->type == LIGHT_AMBIENT)
			ambient = vec3_add(ambient, color_decode(color_widen(light->color)));
		else
			sum = vec3_add(sum, lit_by(light, matter, to_eye));
	}
	sum = vec3_add(
		sum, vec3_scale(lit_all_round(tables, ambient, matter, to_eye), matter->occlusion));
	return color_encode(tone_map(vec3_scale(sum, tables->exposure)));
}
