/* The mean of the pictures drawn for each sample. */

uniform sampler2DArray u_picture;
out vec4 o_color;

void main()
{
	vec4 sum = vec4(0.0);

	for (int i = 0; i < SAMPLES; i++)
		sum += texelFetch(u_picture, ivec3(gl_FragCoord.xy, i), 0);
	o_color = sum / float(SAMPLES);
}
