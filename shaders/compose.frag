/* Lays the translucent layers over the opaque picture. */

uniform sampler2D u_picture;
out vec4 o_color;

void main()
{
	uvec4 opaque = uvec4(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);

	o_color = vec4(over(layers_here().sum, opaque * 257u) * 255u + FULL / 2u >> 16) / 255.0;
}
