/* Lays the translucent layers over the opaque picture. */

uniform sampler2D u_picture;
out vec4 o_color;

void main()
{
	Layers layers = layers_here();
	vec4 opaque = texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0);

	o_color = vec4(layers.color, 1.0 - layers.clearness) + layers.clearness * opaque;
}
