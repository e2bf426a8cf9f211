/* Every primitive's fragment stage. */

#if CLIP_PLANES > 0
uniform vec4 u_clip_planes[CLIP_PLANES];
#endif

#if DEPTH_CUE
uniform vec4 u_cue_z, u_cue_w; /* Rows that give how far from the back plane to the front. */
uniform vec2 u_cue_scales;     /* At the back and the front. */
uniform vec3 u_cue_color;
#endif

uniform float u_opacity;
#if !PEEL
out vec4 o_color;
#elif !PILES
out uvec4 o_layers;
#endif

#if RIM_PLANES > 0
bool is_by_a_plane()
{
	bool near = false;

	for (int i = 0; i < RIM_PLANES; i++) {
		/* Divided by w, it is linear on the screen. */
		float height = dot(u_clip_planes[i], vec4(v_position, 1.0)) * gl_FragCoord.w;
		float per_pixel = max(abs(dFdx(height)), abs(dFdy(height)));

		near = near || height < per_pixel;
	}
	return near;
}
#endif

float alpha_of(Texels texels)
{
	float alpha = TEXTURE_ALPHA == 1 ? texels.base.a : 1.0;

#if VERTEX_ALPHA
	alpha *= v_alpha;
#endif
	return clamp(alpha, 0.0, 1.0);
}

void main()
{
	Texels texels = read_texels();
	float opacity = BLENDED == 1 ? u_opacity * alpha_of(texels) : u_opacity;

#if MASKED
	if (alpha_of(texels) * v_strengths.z < v_strengths.w)
		discard;
#elif BLENDED
	if (opacity <= 0.0)
		discard;
#endif
#if RIM_PLANES > 0
	if (!is_by_a_plane())
		discard;
#elif SHAPE == RIBBON || SHAPE == SPRITE
	if (!pen_covers())
		discard;
#elif HATCHED
	if (!hatch_covers())
		discard;
#endif
#if CLIP_PLANES > 0
	for (int i = 0; i < CLIP_PLANES; i++) {
		if (dot(u_clip_planes[i], vec4(v_position, 1.0)) < 0.0)
			discard;
	}
#endif
	float depth = min(gl_FragCoord.z, 1.0); /* A setback can pass the far plane. */
#if PEEL && !PILES
	Layers front = layers_here();

	if (depth <= front.depth || FULL - front.sum.a <= FULL / 512u)
		discard;
#endif

	vec3 color = shade(texels);

#if DEPTH_CUE
	float nearness = dot(u_cue_z, vec4(v_position, 1.0)) / dot(u_cue_w, vec4(v_position, 1.0));

	color = mix(u_cue_color, color, mix(u_cue_scales.x, u_cue_scales.y, clamp(nearness, 0.0, 1.0)));
#endif
#if PSEUDO_COLOR
	color = mapped(color);
#endif
#if PILES
	add_to_pile(Layers(to_layer(color, opacity), depth));
#elif PEEL
	o_layers = pack_layers(Layers(over(front.sum, to_layer(color, opacity)), depth));
#elif BLENDED
	o_color = vec4(color * opacity, opacity);
#else
	o_color = vec4(color, 1.0);
#endif
}
