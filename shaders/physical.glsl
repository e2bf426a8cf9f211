/* Physically based shading, as docs/shading.md defines it. */

#if LINEAR
/* The curve is fitted with square roots, which cost far less than pow(). It is within 0.1/255. */
vec3 to_display(vec3 light)
{
	vec3 root = sqrt(light);
	vec3 curve = 0.83378 * root + 0.29809 * sqrt(root) - 0.05533 * light - 0.0769;

	return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}
#endif

#if METHOD == PBR
#define PI 3.14159265
#define LEAST_ROUGHNESS 0.05

uniform sampler2D u_reflections, u_diffuse_light;
uniform vec3 u_specular_factor, u_ambient_light;

struct Surface {
	vec3 diffuse, specular; /* The second is the reflectance seen square on. */
	float roughness;
	vec3 normal, to_eye;
	float facing;
};

Surface surface_of(vec3 color, Texels texels)
{
	vec3 to_eye = unit(v_to_eye);
	float facing = clamp(dot(texels.normal, to_eye), 0.0, 1.0);
#if GLOSSY
	vec3 specular = u_specular_factor * texels.roughness.rgb;
	vec3 diffuse = color * (1.0 - max(specular.r, max(specular.g, specular.b)));
	float roughness = 1.0 - (1.0 - v_factors.y) * texels.roughness.a;
#else
	float metallic = v_factors.x * texels.roughness.b;
	vec3 specular = mix(vec3(0.04), color, metallic), diffuse = color * (1.0 - metallic);
	float roughness = v_factors.y * texels.roughness.g;
#endif
	return Surface(diffuse, specular, roughness, texels.normal, to_eye, facing);
}

vec2 in_sphere_map(vec3 direction)
{
	return direction.xy * inversesqrt(max(8.0 + 8.0 * direction.z, 1e-6)) + 0.5;
}

/* The share of the light from all round that the specular lobe reflects. */
vec3 specular_share(Surface surface)
{
	vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
	float grazing = min(fit.x * fit.x, exp2(-9.28 * surface.facing)) * fit.x + fit.y;
	vec3 once = surface.specular * (fit.z - 1.04 * grazing) + (fit.w + 1.04 * grazing);

	return once * (1.0 + surface.specular * (1.0 / (fit.z + fit.w) - 1.0));
}

vec3 light_from_all_round(Surface surface)
{
	vec3 mirrored = reflect(-surface.to_eye, surface.normal);
	vec3 lobe = unit(mix(mirrored, surface.normal, surface.roughness * surface.roughness));
	vec3 shine = textureLod(u_reflections, in_sphere_map(lobe), surface.roughness * v_factors.w).rgb * v_factors.z;
	vec3 glow = textureLod(u_diffuse_light, in_sphere_map(surface.normal), 0.0).rgb * v_factors.z;

#if AMBIENT_LIGHTS
	shine += u_ambient_light;
	glow += u_ambient_light;
#endif
	return mix(surface.diffuse * glow, shine, specular_share(surface));
}

vec3 light_from(Beam beam, Surface surface)
{
	vec3 halfway = unit(beam.to_light + surface.to_eye), askew = cross(surface.normal, halfway);
	float lit = max(dot(surface.normal, beam.to_light), 0.0);
	float alpha = max(surface.roughness, LEAST_ROUGHNESS) * max(surface.roughness, LEAST_ROUGHNESS);
	float square = alpha * alpha;
	/* The cross product keeps the precision that 1 - (N.H)^2 would lose in a sharp highlight. */
	float spread = mix(square, 1.0, dot(askew, askew));
	vec2 cosines = vec2(lit, surface.facing);
	vec2 masking = cosines + sqrt(mix(cosines * cosines, vec2(1.0), square));
	float edge = 1.0 - clamp(dot(surface.to_eye, halfway), 0.0, 1.0);
	vec3 fresnel = mix(surface.specular, vec3(1.0), edge * edge * edge * edge * edge);

	return beam.color * (lit / PI) *
	       mix(surface.diffuse, vec3(square / (spread * spread * masking.x * masking.y)), fresnel);
}

/* Khronos PBR Neutral. */
vec3 tone_mapped(vec3 light)
{
	float least = min(min(light.r, light.g), min(light.b, 0.08));
	vec3 color = max(light - (least - 6.25 * least * least), 0.0);
	float peak = max(max(color.r, color.g), max(color.b, 0.76));
	float new_peak = 1.0 - 0.0576 / (peak - 0.52);

	return mix(vec3(new_peak), color * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}

vec3 shade_physically(vec3 color, Texels texels)
{
	Surface surface = surface_of(color, texels);
	vec3 light = light_from_all_round(surface) * texels.occlusion;

	for (int i = 0; i < LIGHTS; i++)
		light += light_from(beam_at(i, v_position), surface);
#if EMITS
	light += v_emissive * texels.emissive;
#endif
	return tone_mapped(min(light, 1e9));
}
#endif
