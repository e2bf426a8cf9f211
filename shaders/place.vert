/* A strip that covers the viewport with the picture, turned clockwise. */

uniform vec2 u_turn; /* The angle's cosine and sine. */
out vec2 v_at;

void main()
{
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;

	v_at = mat2(u_turn, -u_turn.y, u_turn.x) * corner * 0.5 + 0.5;
	gl_Position = vec4(corner, 0.0, 1.0);
}
