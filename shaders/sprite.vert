/* A strip that covers the viewport, which is where the sprite goes. */

uniform vec4 u_sprite; /* Repeats across and up, the texture's row at the bottom, and opacity. */
out vec2 v_at;
flat out float v_opacity;

void main()
{
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);

	v_at = corner * u_sprite.xy + vec2(0.0, u_sprite.z);
	v_opacity = u_sprite.w;
	gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
