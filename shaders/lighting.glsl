/* The lighting equation of docs/shading.md, for both stages. Vectors are in view coordinates. */

#define LIGHT_SLOTS (LIGHTS > 0 ? LIGHTS : 1)
/* Rounding must not switch off a light that exactly grazes the surface. */
#define GRAZING (-0.0001)

uniform vec4 u_eye;			     /* w is 0 in a parallel view. */
uniform vec4 u_light_position[LIGHT_SLOTS]; /* With w 0, the direction to the light. */
uniform vec3 u_light_color[LIGHT_SLOTS];    /* Black while it is switched off. */
uniform vec3 u_light_axis[LIGHT_SLOTS];	     /* Zero unless it is a spot. */
uniform vec4 u_light_falloff[LIGHT_SLOTS];  /* Two attenuations, exponent, cosine of spread. */
/* A scale and an offset for a spot's cosine, the attenuation by d squared, and 1 / range. */
uniform vec4 u_light_cone[LIGHT_SLOTS];

/* llvmpipe is slow to read a uniform for each pixel, so a material has no more than it needs. */
uniform vec3 u_ambient, u_specular;
uniform float u_diffuse, u_specular_power, u_diffuse_power;

/* One light as it arrives at one point. */
struct Beam {
	vec3 to_light, halfway, color;
};

/* The sums over the lights. */
struct Glow {
	vec3 diffuse, specular;
};

/* normalize(), but zero stays zero. */
vec3 unit(vec3 v)
{
	return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 to_eye_from(vec3 position)
{
	return unit(u_eye.xyz - position * u_eye.w);
}

/* pow(), but 0 wherever the base is not positive. */
float raise(float base, float power)
{
	return base > 0.0 ? pow(base, power) : 0.0;
}

Beam beam_of(vec3 to_light, vec3 color)
{
	return Beam(to_light, unit(to_light + vec3(0.0, 0.0, 1.0)), color);
}

Beam beam_at(int light, vec3 position)
{
#if LOCAL_LIGHTS
	vec3 offset = u_light_position[light].xyz - position * u_light_position[light].w;
	vec3 to_light = unit(offset);
	vec4 falloff = u_light_falloff[light];
	float divisor = falloff.x + falloff.y * length(offset);
	float off_axis = -dot(to_light, u_light_axis[light]), in_cone = off_axis, strength = 1.0;

#if METHOD == PBR
	vec4 cone = u_light_cone[light];
	float square = dot(offset, offset), reach = square * cone.w * cone.w;

	divisor += cone.z * square;
	strength = max(1.0 - reach * reach, 0.0);
	in_cone = min(off_axis * cone.x + cone.y, 1.0);
#endif
	strength /= divisor > 0.0 ? divisor : 1.0;
	if (u_light_axis[light] != vec3(0.0))
		strength *= off_axis >= falloff.w ? raise(in_cone, falloff.z) : 0.0;
	return beam_of(to_light, u_light_color[light] * strength);
#else
	return beam_of(u_light_position[light].xyz, u_light_color[light]);
#endif
}

/* N.L and the highlight's cosine, from the normal's products with L, V and H. */
vec2 cosines_from(Beam beam, vec3 to_eye, float with_light, float with_eye, float with_halfway)
{
#if HALF_VECTOR
	return vec2(with_light, with_halfway);
#else
	return vec2(with_light, 2.0 * with_light * with_eye - dot(beam.to_light, to_eye));
#endif
}

vec2 surface_cosines(Beam beam, vec3 to_eye, vec3 normal)
{
	vec2 cosines = cosines_from(beam, to_eye, dot(normal, beam.to_light), dot(normal, to_eye),
				    dot(normal, beam.halfway));

	return HALF_VECTOR == 1 || normal != vec3(0.0) ? cosines : vec2(0.0);
}

/* The diffuse and specular terms. */
vec2 surface_terms(vec2 cosines)
{
	return vec2(max(cosines.x, 0.0),
		    cosines.x < GRAZING ? 0.0 : raise(cosines.y, u_specular_power));
}

void add_light(inout Glow glow, Beam beam, vec2 terms)
{
	glow.diffuse += beam.color * terms.x;
	glow.specular += beam.color * terms.y;
}

vec3 reflected(vec3 color, Glow glow)
{
	vec3 ambient = OWN_AMBIENT == 1 ? u_ambient : u_ambient * color;
	vec3 specular = OWN_SPECULAR == 1 ? u_specular : u_specular * color;

	return clamp(ambient + u_diffuse * color * glow.diffuse + specular * glow.specular, 0.0, 1.0);
}

Glow glow_on_surface(vec3 position, vec3 normal)
{
	Glow glow = Glow(vec3(0.0), vec3(0.0));
	vec3 to_eye = to_eye_from(position);

	for (int light = 0; light < LIGHTS; light++) {
		Beam beam = beam_at(light, position);

		add_light(glow, beam, surface_terms(surface_cosines(beam, to_eye, normal)));
	}
	return glow;
}
