/* What textures say of a fragment. It is all read before any discard, which spoils derivatives. */

uniform sampler2D u_base_map, u_roughness_map, u_normal_map, u_occlusion_map, u_emissive_map;

struct Texels {
	vec4 base, roughness;
	vec3 emissive;
	float occlusion;
	vec3 normal; /* On the side that is seen. */
};

#if METHOD == PBR && NORMAL_MAP
/* The directions in which u grows and v falls, square to the normal. */
mat3 frame_round(vec3 normal)
{
#if TANGENTS
	vec3 tangent = unit(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));

	return mat3(tangent, cross(normal, tangent) * (v_tangent.w < 0.0 ? -1.0 : 1.0), normal);
#else
	vec3 across = dFdx(v_position), up = dFdy(v_position);
	vec2 uv_across = dFdx(v_normal_uv), uv_up = dFdy(v_normal_uv);
	float area = uv_across.x * uv_up.y - uv_across.y * uv_up.x;
	/* Scaled so that neither a small model nor a small texture underflows. */
	float scale = sign(area) / max(abs(uv_across.y) + abs(uv_up.y), 1e-30);
	vec3 with_u = across * (uv_up.y * scale) - up * (uv_across.y * scale);
	vec3 tangent = unit(with_u - normal * dot(normal, with_u));
	bool is_mirrored = dot(cross(unit(across), up), normal) * sign(area) > 0.0;

	return mat3(tangent, cross(normal, tangent) * (is_mirrored ? -1.0 : 1.0), normal);
#endif
}
#endif

#if METHOD == PBR
vec3 normal_here()
{
	float side = gl_FrontFacing ? 1.0 : -1.0;
#if FACETED
	vec3 normal = unit(cross(unit(dFdx(v_position)), dFdy(v_position)));

	normal *= dot(normal, v_to_eye) < 0.0 ? -side : side;
#else
	vec3 normal = unit(v_normal);
#endif
#if NORMAL_MAP
	vec3 bend = texture(u_normal_map, v_normal_uv).xyz * 2.0 - 1.0;

	normal = unit(frame_round(normal) * vec3(bend.xy * v_strengths.x, bend.z));
#endif
	return normal * side;
}
#endif

Texels read_texels()
{
	Texels texels = Texels(vec4(1.0), vec4(1.0), vec3(1.0), 1.0, vec3(0.0));

#if BASE_MAP
	texels.base = texture(u_base_map, v_base_uv);
#endif
#if ROUGHNESS_MAP
	texels.roughness = texture(u_roughness_map, v_roughness_uv);
#endif
#if OCCLUSION_MAP
	texels.occlusion = mix(1.0, texture(u_occlusion_map, v_occlusion_uv).r, v_strengths.y);
#endif
#if EMISSIVE_MAP
	texels.emissive = texture(u_emissive_map, v_emissive_uv).rgb;
#endif
#if METHOD == PBR
	texels.normal = normal_here();
#endif
	return texels;
}
