#include "render/variant.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"

/* Defines each file of shaders/ as a string, named like `scene_vert`. */
#include "shaders.inc"

#define MAX_FILES 10

static const char *const files[PROGRAM_KIND_COUNT][2][MAX_FILES] = {
	[PROGRAM_SCENE] = { { lighting_glsl, varyings_glsl, scene_vert },
			    { lighting_glsl, varyings_glsl, finish_glsl, fills_glsl, physical_glsl,
			      methods_glsl, pens_glsl, layers_glsl, scene_frag } },
	[PROGRAM_COMPOSE] = { { screen_vert }, { layers_glsl, compose_frag } },
	[PROGRAM_AVERAGE] = { { screen_vert }, { average_frag } },
	[PROGRAM_PLACE] = { { place_vert }, { place_frag } },
	[PROGRAM_POINTER] = { { screen_vert }, { pointer_frag } },
	[PROGRAM_LAYER] = { { screen_vert }, { layer_frag } },
	[PROGRAM_DECOR] = { { sprite_vert }, { sprite_frag } },
};

static const char preamble[] = "precision highp float;\n"
			       "precision highp int;\n"
			       "precision highp sampler2D;\n"
			       "precision highp usampler2D;\n"
			       "precision highp sampler2DArray;\n";

struct text {
	ARRAY(char) bytes;
};

static void append(struct text *text, const char *more)
{
	size_t length = strlen(more);

	ARRAY_RESERVE(&text->bytes, length + 1);
	memcpy(text->bytes.items + text->bytes.count, more, length + 1);
	text->bytes.count += length;
}

static void define(struct text *text, const char *name, int value)
{
	char line[64];

	snprintf(line, sizeof(line), "#define %s %d\n", name, value);
	append(text, line);
}

char *variant_source(const struct variant *variant, enum stage stage)
{
	struct text text = { 0 };

	append(&text, variant->piles ? "#version 310 es\n" : "#version 300 es\n");
	append(&text, preamble);
	append(&text, stage == STAGE_VERTEX ? "#define VARYING out\n" : "#define VARYING in\n");
#define DEFINE_SHAPE(name) define(&text, #name, SHAPE_##name);
#define DEFINE_METHOD(name) define(&text, #name, METHOD_##name);
#define DEFINE_SWITCH(name, member) define(&text, #name, variant->member);
	FOR_EACH_SHAPE(DEFINE_SHAPE)
	FOR_EACH_METHOD(DEFINE_METHOD)
	FOR_EACH_SWITCH(DEFINE_SWITCH)
	for (const char *const *file = files[variant->kind][stage]; *file; file++)
		append(&text, *file);
	return text.bytes.items;
}
