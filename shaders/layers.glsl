/*
 * A pixel's translucent layers so far, blended from the front, as one integer texel. The sums are
 * whole numbers, so that render/piles.c can reach the very same.
 */

#define FULL 65535u

struct Layers {
	uvec4 sum;   /* Premultiplied, out of FULL. */
	float depth; /* Of the last one. */
};

uniform usampler2D u_layers;

Layers layers_here()
{
	uvec4 texel = texelFetch(u_layers, ivec2(gl_FragCoord.xy), 0);

	return Layers(texel.xxyy >> uvec4(0u, 16u, 0u, 16u) & FULL,
		      texel.w == 0u ? -1.0 : uintBitsToFloat(texel.z));
}

/* A zero texel means no layers. */
uvec4 pack_layers(Layers layers)
{
	return uvec4(layers.sum.xz | layers.sum.yw << 16, floatBitsToUint(layers.depth), 1u);
}

uvec4 to_layer(vec3 color, float opacity)
{
	return uvec4(ivec4(vec4(clamp(color, 0.0, 1.0), 1.0) * (min(opacity, 1.0) * float(FULL)) + 0.5));
}

uvec4 over(uvec4 front, uvec4 back)
{
	return front + ((FULL - front.a) * back + FULL / 2u >> 16);
}

#if PILES
/* Threads draw different tiles, and would queue for one counter. Each has a cache line. */
#define POOLS 16

layout(early_fragment_tests) in;
layout(std430, binding = 0) buffer Tops { uint counts[POOLS * 16], tops[]; };
layout(std430, binding = 1) writeonly buffer Fragments { uvec4 fragments[]; };
uniform vec2 u_half_screen;

/* Each fragment leads to the one drawn before it at that pixel. They count from 1. */
void add_to_pile(Layers layer)
{
	ivec2 at = ivec2(gl_FragCoord.xy);
	int pool = (5 * (at.x >> 6) + (at.y >> 4)) & (POOLS - 1);
	uint room = uint(fragments.length() / POOLS), place = atomicAdd(counts[16 * pool], 1u);
	uint index = uint(pool) * room + place;

	if (place < room)
		fragments[index] = uvec4(pack_layers(layer).xyz,
					 atomicExchange(tops[at.y * int(2.0 * u_half_screen.x) + at.x], index + 1u));
}
#endif
