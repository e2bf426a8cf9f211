/*
 * Every primitive's vertex stage. A ribbon (a wide line) or a sprite (a marker) is an instance of
 * a four-vertex strip; its vertex attributes are those of the segment or the point.
 */

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
#if METHOD == PBR
layout(location = 3) in vec2 a_emissive_uv;
layout(location = 4) in vec4 a_tangent;
#else
layout(location = 3) in vec3 a_center;
layout(location = 4) in vec3 a_facing; /* The facet's geometric normal. */
#endif
#if SHAPE == RIBBON
layout(location = 5) in vec3 a_end_position;
layout(location = 6) in vec3 a_end_normal;
layout(location = 7) in vec3 a_end_color;
layout(location = 8) in float a_run;
#elif PATTERNED
layout(location = 5) in vec3 a_modelling_position;
#else
layout(location = 5) in vec2 a_base_uv;
layout(location = 6) in vec2 a_roughness_uv;
layout(location = 7) in vec2 a_normal_uv;
layout(location = 8) in vec2 a_occlusion_uv;
#endif
#if ONE_INSTANCE
/* llvmpipe would fetch even a constant attribute for every vertex. */
uniform mat4 u_matrix;
uniform mat3 u_for_normals;
#define a_matrix u_matrix
#define a_for_normals u_for_normals
#else
layout(location = 9) in mat4 a_matrix;
layout(location = 13) in mat3 a_for_normals;
#endif

uniform mat4 u_orientation, u_projection;
uniform vec2 u_half_screen;
uniform float u_pen_size;
uniform float u_side; /* 1 or -1 to draw only outlines seen from the front or the back. */

/* Without this, two variants need not give the same vertex the same depth. */
invariant gl_Position;

struct Vertex {
	vec4 clip;
	vec3 position, normal, color;
};

vec3 place(vec3 position)
{
	vec4 world = a_matrix * vec4(position, 1.0);

	return (u_orientation * vec4(world.xyz / world.w, 1.0)).xyz;
}

vec3 place_normal(vec3 normal)
{
#if METHOD == TANGENT
	return unit(mat3(u_orientation) * (mat3(a_matrix) * normal));
#else
	return unit(mat3(u_orientation) * (a_for_normals * normal));
#endif
}

Vertex vertex_of(vec3 position, vec3 normal, vec3 color)
{
	vec3 placed = place(position);

	return Vertex(u_projection * vec4(placed, 1.0), placed, place_normal(normal), color);
}

#if SHAPE == RIBBON || SHAPE == SPRITE
vec2 on_screen(vec4 clip)
{
	return (clip.xy / clip.w + 1.0) * u_half_screen;
}

/* Moves the vertex to this corner of the quadrilateral that covers the stroke. */
Vertex widen(Vertex vertex, vec2 start, vec2 end, float run)
{
	float span = distance(start, end);
	vec2 along = span > 1e-6 ? (end - start) / span : vec2(1.0, 0.0);
	vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) - 0.5;
	vec2 offset = u_pen_size * (corner.x * along + corner.y * vec2(-along.y, along.x));

	v_stroke = vec4(start, along);
	v_run = vec2(span, run);
	vertex.clip.xy += offset / u_half_screen * vertex.clip.w;
	return vertex;
}
#endif

#if SHAPE == RIBBON
/* What is behind the eye has no place on the screen, so the segment is cut before widening. */
Vertex cut_at_near_plane(Vertex vertex, Vertex other)
{
	float here = vertex.clip.z + vertex.clip.w, there = other.clip.z + other.clip.w;

	if (here >= 0.0 || there <= 0.0)
		return vertex;

	float t = here / (here - there);

	return Vertex(mix(vertex.clip, other.clip, t), mix(vertex.position, other.position, t),
		      mix(vertex.normal, other.normal, t), mix(vertex.color, other.color, t));
}

Vertex this_vertex()
{
	Vertex first = vertex_of(a_position, a_normal, a_color.rgb);
	Vertex last = vertex_of(a_end_position, a_end_normal, a_end_color);
	Vertex start = cut_at_near_plane(first, last), end = cut_at_near_plane(last, first);
	Vertex vertex = start;

	if (gl_VertexID >= 2)
		vertex = end;
	return widen(vertex, on_screen(start.clip), on_screen(end.clip), a_run);
}
#else
Vertex this_vertex()
{
	Vertex vertex = vertex_of(a_position, a_normal, a_color.rgb);

#if SHAPE == SPRITE
	vertex = widen(vertex, on_screen(vertex.clip), on_screen(vertex.clip), 0.0);
#endif
	return vertex;
}
#endif

#if METHOD == FAKE_PHONG
void frame_of(vec3 n, out vec3 j, out vec3 k)
{
	float q = 1.0 / max(1.0 + n.z, 0.0001);

	j = vec3(1.0 - n.x * n.x * q, -n.x * n.y * q, -n.x);
	k = vec3(-n.x * n.y * q, 1.0 - n.y * n.y * q, -n.y);
}
#endif

#if METHOD == DOT_PRODUCT
vec2 cosines_of(int light, Vertex vertex)
{
	return surface_cosines(beam_at(min(light, LIGHT_SLOTS - 1), vertex.position),
			       to_eye_from(vertex.position), vertex.normal);
}
#endif

vec3 to_linear(vec3 color)
{
	color = clamp(color, 0.0, 1.0);
	return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

void shade(Vertex vertex, float side)
{
#if LIT_AT_VERTICES
	vec3 position = METHOD == FLAT ? place(a_center) : vertex.position;
	Glow front = glow_on_surface(position, side * vertex.normal);
	Glow back = glow_on_surface(position, -vertex.normal);

#if COLORED_LATE
	v_color = vertex.color;
	v_diffuse = front.diffuse;
	v_specular = front.specular;
	v_back_diffuse = back.diffuse;
	v_back_specular = back.specular;
#else
	v_color = reflected(vertex.color, front);
	v_back_color = reflected(vertex.color, back);
#endif
#elif METHOD == DOT_PRODUCT
	v_color = vertex.color;
	for (int light = 0; light < LIGHT_SLOTS; light += 2)
		v_cosines[light / 2] = vec4(cosines_of(light, vertex), cosines_of(light + 1, vertex));
#else
	v_color = LINEAR == 1 ? to_linear(vertex.color) : vertex.color;
	v_normal = vertex.normal;
#endif
#if METHOD == FAKE_PHONG
	frame_of(vertex.normal, v_j, v_k);
	frame_of(-vertex.normal, v_back_j, v_back_k);
#endif
}

#if PATTERNED
uniform vec3 u_box_origin, u_box_across, u_box_up;
uniform vec2 u_box_size;

vec2 place_in_pattern(vec3 offset, vec3 n)
{
	vec3 across = u_box_across, up = u_box_up, size = abs(n);

	if (abs(dot(cross(across, up), n)) < 0.001) {
		bool faces_x = size.x >= max(size.y, size.z);

		across = faces_x ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
		up = faces_x || size.y >= size.z ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
	}
	across = unit(across - n * dot(across, n));
	up = unit(up - n * dot(up, n));
	return vec2(dot(cross(offset, up), n), dot(cross(across, offset), n)) /
	       (dot(cross(across, up), n) * u_box_size);
}
#endif

uniform vec4 u_factors, u_strengths;
uniform vec3 u_emissive;
uniform mat2x3 u_uv_rows[5]; /* For each role of texture. */
uniform float u_handedness; /* -1 if the placement mirrors. */

void pass_on_finish()
{
#if METHOD == PBR
	v_factors = u_factors;
#endif
#if EMITS
	v_emissive = u_emissive;
#endif
#if NORMAL_MAP || OCCLUSION_MAP || MASKED
	v_strengths = u_strengths;
#endif
#if VERTEX_ALPHA
	v_alpha = a_color.a;
#endif
#if TANGENTS
	v_tangent = vec4(unit(mat3(u_orientation) * (mat3(a_matrix) * a_tangent.xyz)), a_tangent.w * u_handedness);
#endif
#if BASE_MAP
	v_base_uv = vec3(a_base_uv, 1.0) * u_uv_rows[0];
#endif
#if ROUGHNESS_MAP
	v_roughness_uv = vec3(a_roughness_uv, 1.0) * u_uv_rows[1];
#endif
#if NORMAL_MAP
	v_normal_uv = vec3(a_normal_uv, 1.0) * u_uv_rows[2];
#endif
#if OCCLUSION_MAP
	v_occlusion_uv = vec3(a_occlusion_uv, 1.0) * u_uv_rows[3];
#endif
#if EMISSIVE_MAP
	v_emissive_uv = vec3(a_emissive_uv, 1.0) * u_uv_rows[4];
#endif
}

void main()
{
	Vertex vertex = this_vertex();
	float side = 1.0;

	gl_Position = vertex.clip;
	v_position = vertex.position;
#if !LIT_AT_VERTICES
	v_to_eye = u_eye.xyz - vertex.position * u_eye.w;
#endif
#if SHAPE == POINT
	gl_PointSize = 1.0;
#endif
#if PATTERNED
	v_pattern = place_in_pattern(a_modelling_position - u_box_origin, a_facing);
#endif
#if SIDED
	side = dot(place_normal(a_facing), to_eye_from(place(a_center))) < 0.0 ? -1.0 : 1.0;
	if (side * u_side < 0.0)
		gl_Position = vec4(0.0, 0.0, 2.0, 1.0); /* Beyond the far plane. */
#endif
	shade(vertex, side);
	pass_on_finish();
}
