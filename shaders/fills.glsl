/* Hatches, patterns and colour mapping. */

#if HATCHED
uniform bvec4 u_hatch; /* Which lines it has: horizontal, vertical, rising and falling. */

bool hatch_covers()
{
	ivec2 at = ivec2(gl_FragCoord.xy);
	bvec4 on = equal(ivec4(at.y, at.x, at.x - at.y, at.x + at.y) & 7, ivec4(0));

	return dot(vec4(on), vec4(u_hatch)) > 0.0;
}
#endif

#if PATTERNED
uniform sampler2D u_cells; /* In one line, the top row first. */
uniform ivec2 u_cell_counts;

vec3 intrinsic_color(Texels texels)
{
	ivec2 last = u_cell_counts - 1;
	ivec2 cell = clamp(ivec2(fract(v_pattern) * vec2(u_cell_counts)), ivec2(0), last);

	return texelFetch(u_cells, ivec2((last.y - cell.y) * u_cell_counts.x + cell.x, 0), 0).rgb;
}
#else
vec3 intrinsic_color(Texels texels)
{
	return TINTED == 1 ? v_color * texels.base.rgb : v_color;
}
#endif

#if PSEUDO_COLOR
uniform sampler2D u_pseudo_colors;
uniform vec4 u_pseudo; /* The weights, and the last index. */

vec3 mapped(vec3 color)
{
	float level = clamp(dot(clamp(color, 0.0, 1.0), u_pseudo.rgb), 0.0, 1.0);

	return texelFetch(u_pseudo_colors, ivec2(level * u_pseudo.w + 0.5, 0), 0).rgb;
}
#endif
