/* The shading methods: shade() gives a fragment's lit colour from what was interpolated. */

#if METHOD == FLAT_PHONG || METHOD == FAKE_PHONG
uniform sampler2D u_term_table, u_root_table;

/* Filtered here, since GLES 3.0 cannot filter 32-bit floats and half floats are too coarse. */
vec2 look_up(sampler2D table, vec2 at)
{
	ivec2 last = textureSize(table, 0) - 1;
	vec2 texel = clamp(at, 0.0, 1.0) * vec2(last);
	ivec2 low = min(ivec2(texel), last - 1);
	vec2 t = texel - vec2(low);

	return mix(mix(texelFetch(table, low, 0).xy, texelFetch(table, low + ivec2(1, 0), 0).xy, t.x),
		   mix(texelFetch(table, low + ivec2(0, 1), 0).xy,
		       texelFetch(table, low + ivec2(1, 1), 0).xy, t.x),
		   t.y);
}

/* The rows crowd towards a cosine of 1, where a sharp highlight needs them. */
vec2 table_terms(vec2 cosines)
{
	vec2 terms = look_up(u_term_table, vec2(cosines.x, sqrt(max(1.0 - cosines.y, 0.0))));

	return cosines.x < GRAZING ? vec2(0.0) : vec2(terms.x, cosines.y > 0.0 ? terms.y : 0.0);
}
#endif

float side_seen()
{
	return SHAPE != TRIANGLE || gl_FrontFacing ? 1.0 : -1.0;
}

#if METHOD == DOT_PRODUCT
vec2 terms_of(int light, Beam beam, vec3 to_eye)
{
	vec2 cosines = light % 2 == 0 ? v_cosines[light / 2].xy : v_cosines[light / 2].zw;

	/* Reversing the normal leaves the reflection as it was. */
	return surface_terms(cosines * vec2(side_seen(), HALF_VECTOR == 1 ? side_seen() : 1.0));
}
#elif METHOD == PHONG
vec2 terms_of(int light, Beam beam, vec3 to_eye)
{
	float side = SHAPE != TRIANGLE && dot(v_normal, to_eye) < 0.0 ? -1.0 : side_seen();

	return surface_terms(surface_cosines(beam, to_eye, side * unit(v_normal)));
}
#elif METHOD == FLAT_PHONG
vec2 terms_of(int light, Beam beam, vec3 to_eye)
{
	return table_terms(surface_cosines(beam, to_eye, side_seen() * v_normal));
}
#elif METHOD == FAKE_PHONG
float with_normal(vec3 v)
{
	vec3 j = gl_FrontFacing ? v_j : v_back_j, k = gl_FrontFacing ? v_k : v_back_k;
	vec2 along = vec2(dot(v, j), dot(v, k));

	/* By squares, so that the rim, where the root is steepest, runs through entries. */
	return look_up(u_root_table, along * along).x;
}

vec2 terms_of(int light, Beam beam, vec3 to_eye)
{
	/* The root has lost the sign, so a face turned from the light needs its own test. */
	if (side_seen() * dot(v_normal, beam.to_light) < GRAZING || v_normal == vec3(0.0))
		return vec2(0.0);
	return table_terms(cosines_from(beam, to_eye, with_normal(beam.to_light),
					with_normal(to_eye), with_normal(beam.halfway)));
}
#elif METHOD == TANGENT
float sine_of(float cosine)
{
	return sqrt(max(1.0 - cosine * cosine, 0.0));
}

vec2 terms_of(int light, Beam beam, vec3 to_eye)
{
	float along_light = dot(v_normal, beam.to_light), along_eye = dot(v_normal, to_eye);
	float highlight = HALF_VECTOR == 1 ? sine_of(dot(v_normal, beam.halfway))
					   : sine_of(along_light) * sine_of(along_eye) -
						     along_light * along_eye;

	return vec2(raise(sine_of(along_light), u_diffuse_power), raise(highlight, u_specular_power));
}
#endif

vec3 shade(Texels texels)
{
#if METHOD == PBR
	return to_display(shade_physically(intrinsic_color(texels), texels));
#elif LINEAR
	return to_display(clamp(intrinsic_color(texels), 0.0, 1.0));
#elif METHOD == UNLIT
	return clamp(intrinsic_color(texels), 0.0, 1.0);
#elif LIT_AT_VERTICES && COLORED_LATE
	return side_seen() > 0.0 ? reflected(intrinsic_color(texels), Glow(v_diffuse, v_specular))
				 : reflected(intrinsic_color(texels), Glow(v_back_diffuse, v_back_specular));
#elif LIT_AT_VERTICES
	return side_seen() > 0.0 ? v_color : v_back_color;
#else
	Glow glow = Glow(vec3(0.0), vec3(0.0));
	vec3 to_eye = unit(v_to_eye);

	for (int light = 0; light < LIGHTS; light++) {
		Beam beam = beam_at(light, v_position);

		add_light(glow, beam, terms_of(light, beam, to_eye));
	}
	return reflected(intrinsic_color(texels), glow);
#endif
}
