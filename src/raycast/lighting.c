#include "raycast/lighting.h"

#include "base/macros.h"

/* A light is behind a surface where N.L is below this. */
#define GRAZING (-0.0001)

/* The directions at one point, for one light. */
struct incidence {
	struct vec3 to_light, to_eye, half_way;
	double strength;
};

/* How a method says that a point reflects one light, before any clamp. */
struct cosines {
	double diffuse, specular;
};

/* What the methods work from. Each reads only some of it. */
struct site {
	struct point point;
	const struct point *corners;
	const double *weights;
	struct vec3 tangent;
};

typedef struct cosines method_fn(const struct shader *shader, const struct light *light,
				 const struct incidence *incidence, const struct site *site);

static double saturate(double value)
{
	return value > 0 ? MIN(value, 1) : 0;
}

struct vec3 color_clamp(struct vec3 color)
{
	return (struct vec3){ saturate(color.x), saturate(color.y), saturate(color.z) };
}

static struct vec3 add_scaled(struct vec3 sum, struct vec3 v, double factor)
{
	return vec3_add(sum, vec3_scale(v, factor));
}

static bool is_zero(struct vec3 v)
{
	return vec3_dot(v, v) == 0;
}

void lighting_init(struct lighting *lighting, const struct view *view,
		   const struct light lights[LIGHT_COUNT])
{
	lighting->eye = view_eye(view);
	for (int i = 0; i < LIGHT_COUNT; i++) {
		struct light light = lights[i];

		if (!light.follows_view) {
			light.position = mat4_point(&view->orientation, light.position);
			light.direction = mat4_direction(&view->orientation, light.direction);
		}
		light.direction = vec3_normalize(light.direction);
		lighting->lights[i] = light;
	}
}

struct vec3 lighting_to_eye(const struct lighting *lighting, struct vec3 position)
{
	struct vec4 eye = lighting->eye;

	return vec3_normalize(add_scaled((struct vec3){ eye.x, eye.y, eye.z }, position, -eye.w));
}

struct point point_mix(const struct point *points, const double *weights, int count)
{
	struct point mix = { 0 };

	for (int i = 0; i < count; i++) {
		mix.position = add_scaled(mix.position, points[i].position, weights[i]);
		mix.normal = add_scaled(mix.normal, points[i].normal, weights[i]);
		mix.color = add_scaled(mix.color, points[i].color, weights[i]);
	}
	return mix;
}

static double spot_factor(const struct light *light, struct vec3 to_light)
{
	double cosine = -vec3_dot(to_light, light->direction);

	if (cosine <= 0 || acos(MIN(cosine, 1)) > light->spread)
		return 0;
	return pow(cosine, light->concentration);
}

double light_strength(const struct light *light, struct vec3 offset)
{
	double divisor = light->attenuation[0] + light->attenuation[1] * vec3_length(offset);

	return (light->type == LIGHT_SPOT ? spot_factor(light, vec3_normalize(offset)) : 1) /
	       (divisor > 0 ? divisor : 1);
}

static struct incidence incidence_at(const struct shader *shader, const struct light *light,
				     struct vec3 position)
{
	struct incidence incidence = {
		.to_light = vec3_scale(light->direction, -1),
		.to_eye = lighting_to_eye(shader->lighting, position),
		.strength = 1,
	};

	if (light->type != LIGHT_DIRECTIONAL) {
		struct vec3 offset = vec3_sub(light->position, position);

		incidence.to_light = vec3_normalize(offset);
		incidence.strength = light_strength(light, offset);
	}
	incidence.half_way = vec3_normalize(vec3_add(incidence.to_light, (struct vec3){ 0, 0, 1 }));
	return incidence;
}

/* From the normal's cosines with the light, the eye and the half-way vector. */
static struct cosines reflect(const struct shader *shader, const struct incidence *incidence,
			      double light, double eye, double half_way)
{
	if (shader->paint->material.half_vector)
		return (struct cosines){ light, half_way };
	return (struct cosines){ light, 2 * light * eye -
						vec3_dot(incidence->to_light, incidence->to_eye) };
}

static struct cosines reflect_normal(const struct shader *shader, const struct incidence *incidence,
				     struct vec3 normal)
{
	if (is_zero(normal))
		return (struct cosines){ 0, 0 };
	return reflect(shader, incidence, vec3_dot(normal, incidence->to_light),
		       vec3_dot(normal, incidence->to_eye), vec3_dot(normal, incidence->half_way));
}

static struct cosines by_normal(const struct shader *shader, const struct light *light,
				const struct incidence *incidence, const struct site *site)
{
	(void)light;
	return reflect_normal(shader, incidence, site->point.normal);
}

static struct cosines by_dot_products(const struct shader *shader, const struct light *light,
				      const struct incidence *incidence, const struct site *site)
{
	struct cosines mix = { 0, 0 };

	(void)incidence;
	for (int i = 0; i < 3; i++) {
		struct incidence there = incidence_at(shader, light, site->corners[i].position);
		struct cosines corner = reflect_normal(shader, &there, site->corners[i].normal);

		mix.diffuse += site->weights[i] * corner.diffuse;
		mix.specular += site->weights[i] * corner.specular;
	}
	return mix;
}

/* The length of what is left of a unit vector without its parts along j and k. */
static double across(struct vec3 v, struct vec3 j, struct vec3 k)
{
	double along_j = vec3_dot(v, j), along_k = vec3_dot(v, k);

	return sqrt(saturate(1 - along_j * along_j - along_k * along_k));
}

static struct cosines by_perpendiculars(const struct shader *shader, const struct light *light,
					const struct incidence *incidence, const struct site *site)
{
	struct vec3 j = { 0 }, k = { 0 };

	(void)light;
	if (is_zero(site->point.normal) ||
	    vec3_dot(site->point.normal, incidence->to_light) < GRAZING)
		return (struct cosines){ 0, 0 };
	for (int i = 0; i < 3; i++) {
		struct vec3 n = site->corners[i].normal;
		double q = 1 / MAX(1 + n.z, 0.0001);

		j = add_scaled(j, (struct vec3){ 1 - n.x * n.x * q, -n.x * n.y * q, -n.x },
			       site->weights[i]);
		k = add_scaled(k, (struct vec3){ -n.x * n.y * q, 1 - n.y * n.y * q, -n.y },
			       site->weights[i]);
	}
	return reflect(shader, incidence, across(incidence->to_light, j, k),
		       across(incidence->to_eye, j, k), across(incidence->half_way, j, k));
}

static struct cosines by_tangent(const struct shader *shader, const struct light *light,
				 const struct incidence *incidence, const struct site *site)
{
	const struct material *material = &shader->paint->material;
	struct vec3 tangent = site->tangent, none = { 0 };
	double light_across = across(incidence->to_light, tangent, none);
	double reflection =
		light_across * across(incidence->to_eye, tangent, none) -
		vec3_dot(incidence->to_light, tangent) * vec3_dot(incidence->to_eye, tangent);

	(void)light;
	return (struct cosines){
		pow(light_across, material->diffuse_power),
		material->half_vector ? across(incidence->half_way, tangent, none) : reflection,
	};
}

static struct vec3 term_color(struct color color, struct vec3 intrinsic)
{
	return color.index == COLOR_INTRINSIC ? intrinsic : color_widen(color.direct);
}

/* The share of each of a light's primaries that the site sends to the eye. */
static struct vec3 reflectance(const struct shader *shader, const struct light *light,
			       method_fn *method, const struct site *site)
{
	const struct material *material = &shader->paint->material;
	struct vec3 color = site->point.color;

	if (light->type == LIGHT_AMBIENT)
		return vec3_scale(term_color(material->ambient_color, color), material->ambient);

	struct incidence incidence = incidence_at(shader, light, site->point.position);
	struct cosines cosines = method(shader, light, &incidence, site);
	struct vec3 sum = vec3_scale(color, material->diffuse * MAX(cosines.diffuse, 0));

	if (cosines.specular > 0 && cosines.diffuse >= GRAZING) {
		double highlight = pow(MIN(cosines.specular, 1), material->specular_power);

		sum = add_scaled(sum, term_color(material->specular_color, color),
				 material->specular * highlight);
	}
	return vec3_scale(sum, incidence.strength);
}

static struct vec3 add_up_lights(const struct shader *shader, method_fn *method,
				 const struct site *site)
{
	struct vec3 sum = { 0 };

	if (!shader->paint->lit)
		return site->point.color;
	for (int i = 0; i < LIGHT_COUNT; i++) {
		const struct light *light = &shader->lighting->lights[i];

		if (shader->lights >> i & 1 && light_is_seen(light, false))
			sum = vec3_add(sum, color_filter(color_widen(light->color),
							 reflectance(shader, light, method, site)));
	}
	return sum;
}

static struct vec3 shade(const struct shader *shader, method_fn *method, const struct site *site)
{
	return color_clamp(add_up_lights(shader, method, site));
}

struct vec3 shade_point(const struct shader *shader, const struct point *point)
{
	return shade(shader, by_normal, &(struct site){ .point = *point });
}

struct vec3 shade_triangle(const struct shader *shader, const struct point corners[3],
			   const double weights[3])
{
	struct site site = { point_mix(corners, weights, 3), corners, .weights = weights };
	struct vec3 sum = { 0 };

	switch (shader->paint->shading) {
	case SHADING_GOURAUD:
		for (int i = 0; i < 3; i++)
			sum = add_scaled(sum, shade_point(shader, &corners[i]), weights[i]);
		return sum;
	case SHADING_DOT_PRODUCT:
		return shade(shader, by_dot_products, &site);
	case SHADING_FLAT_PHONG:
		return shade(shader, by_normal, &site);
	case SHADING_FAKE_PHONG:
		return shade(shader, by_perpendiculars, &site);
	default:
		site.point.normal = vec3_normalize(site.point.normal);
		return shade(shader, by_normal, &site);
	}
}

struct vec3 shade_pattern(const struct shader *shader, const struct point corners[3],
			  const double weights[3], struct vec3 color)
{
	struct point colored[3];
	struct vec3 sum = { 0 };

	for (int i = 0; i < 3; i++)
		colored[i] = (struct point){ corners[i].position, corners[i].normal, color };
	if (shader->paint->shading != SHADING_GOURAUD)
		return shade_triangle(shader, colored, weights);
	for (int i = 0; i < 3; i++)
		sum = add_scaled(
			sum,
			add_up_lights(shader, by_normal, &(struct site){ .point = colored[i] }),
			weights[i]);
	return color_clamp(sum);
}

struct vec3 shade_stroke(const struct shader *shader, struct point point)
{
	bool faces_away =
		vec3_dot(point.normal, lighting_to_eye(shader->lighting, point.position)) < 0;

	point.normal = vec3_scale(vec3_normalize(point.normal), faces_away ? -1 : 1);
	return shade_point(shader, &point);
}

struct vec3 shade_tangent(const struct shader *shader, const struct point *point,
			  struct vec3 tangent)
{
	return shade(shader, by_tangent, &(struct site){ .point = *point, .tangent = tangent });
}

struct vec3 shade_depth_cue(const struct depth_cue *cue, struct vec3 color, double depth)
{
	double z = 1 - depth, scale = cue->back_scale;

	if (z >= cue->front_z)
		scale = cue->front_scale;
	else if (z > cue->back_z)
		scale += (z - cue->back_z) * (cue->front_scale - cue->back_scale) /
			 (cue->front_z - cue->back_z);
	return color_clamp(
		add_scaled(vec3_scale(color, scale), color_widen(cue->color), 1 - scale));
}

struct vec3 shade_mapping(const struct color_mapping *mapping, struct vec3 color)
{
	if (mapping->color_count <= 0)
		return color;

	double level = vec3_dot(color, color_mapping_weights(mapping));
	struct rgba8 chosen =
		mapping->colors[lround(CLAMP(level, 0, 1) * (mapping->color_count - 1))];

	return vec3_scale((struct vec3){ chosen.r, chosen.g, chosen.b }, 1.0 / 255);
}
