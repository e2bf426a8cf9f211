#include "support/faults.h"

#include <GLES3/gl3.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define VARIABLE "VITRINE_TEST_FAULT"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

const struct fault faults[] = {
	{ "u_light_color", "0.95 * u_light_color", "phong", false },
	{ "inversesqrt", "0.97 * inversesqrt", "gouraud", false },
	{ "pow", "0.8 * pow", "dot-product", false },
	{ "with_halfway", "with_light", "half-vector", false },
	{ "u_light_falloff", "vec4(1.0, 0.0, 1.0, 1.0) * u_light_falloff", "positional-lights",
	  false },
	{ "a_for_normals", "mat3(a_matrix)", "instances", false },
	{ "gl_FrontFacing", "true", "clipping", false },
	{ "discard", "", "markers", false },
	{ "u_opacity", "(0.9 * u_opacity)", "transparency", false },
	{ "u_cue_scales", "u_cue_scales.yx", "depth-cue", false },
	{ "u_dash_unit", "(1.2 * u_dash_unit)", "dashes", false },
	{ "u_hatch", "u_hatch.xywz", "hatches", false },
	{ "fract", "1.0 - fract", "patterns", false },
	{ "u_pseudo", "u_pseudo.gbra", "color-mapping", false },
	{ "u_diffuse_power", "1.0", "lit-lines", false },
	{ "texture", "0.9 * texture", "textures", true },
	{ "reflect", "-reflect", "pbr", true },
};

const size_t fault_count = ARRAY_LENGTH(faults);

void fault_inject(const struct fault *fault)
{
	if (fault)
		setenv(VARIABLE, fault->name, 1);
	else
		unsetenv(VARIABLE);
}

const struct fault *fault_injected(void)
{
	const char *name = getenv(VARIABLE);

	for (size_t i = 0; name && i < fault_count; i++) {
		if (strcmp(faults[i].name, name) == 0)
			return &faults[i];
	}
	return NULL;
}

static void print_broken(const char *source, const struct fault *fault, FILE *stream)
{
	int depth = 0;

	for (size_t length; *source; source += length) {
		length = MAX(strspn(source, NAME_CHARACTERS), 1);
		depth += (*source == '{') - (*source == '}');
		if (depth > 0 && length == strlen(fault->name) &&
		    strncmp(source, fault->name, length) == 0)
			fputs(fault->replacement, stream);
		else
			fwrite(source, 1, length, stream);
	}
}

__attribute__((visibility("default"))) void
glShaderSource(GLuint shader, GLsizei count, const GLchar *const *string, const GLint *length)
{
	PFNGLSHADERSOURCEPROC real =
		__extension__(PFNGLSHADERSOURCEPROC) dlsym(RTLD_NEXT, __func__);
	const struct fault *fault = fault_injected();
	char *broken = NULL;
	size_t size = 0;

	if (!fault) {
		real(shader, count, string, length);
		return;
	}

	FILE *stream = open_memstream(&broken, &size);

	if (!stream || count != 1 || length)
		abort();
	print_broken(string[0], fault, stream);
	fclose(stream);
	real(shader, 1, &(const char *){ broken }, NULL);
	free(broken);
}
