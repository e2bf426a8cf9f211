/* The finished picture, on a screen of another size or turn. */

uniform sampler2D u_picture;
in vec2 v_at;
out vec4 o_color;

void main()
{
	o_color = texture(u_picture, v_at);
}
