uniform sampler2D u_picture;
in vec2 v_at;
flat in float v_opacity;
out vec4 o_color;

void main()
{
	o_color = texture(u_picture, v_at);
	o_color.a *= v_opacity;
}
