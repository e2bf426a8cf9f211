#include "render/programs.h"

#include "base/alloc.h"

static const char *const samplers[] = {
	[UNIT_PICTURE] = "u_picture",
	[UNIT_LAYERS] = "u_layers",
	[UNIT_TERM_TABLE] = "u_term_table",
	[UNIT_ROOT_TABLE] = "u_root_table",
	[UNIT_CELLS] = "u_cells",
	[UNIT_PSEUDO_COLORS] = "u_pseudo_colors",
	[UNIT_REFLECTIONS] = "u_reflections",
	[UNIT_DIFFUSE_LIGHT] = "u_diffuse_light",
	[UNIT_FIRST_MAP] = "u_base_map",
	"u_roughness_map",
	"u_normal_map",
	"u_occlusion_map",
	"u_emissive_map",
};

void programs_init(struct programs *programs)
{
	*programs = (struct programs){
		.pool = { .key_size = sizeof(struct variant), .item_size = sizeof(struct program) },
	};
}

void programs_finish(struct programs *programs)
{
	size_t cursor = 0;

	for (struct program *program; (program = map_next(&programs->pool.items, &cursor));)
		glDeleteProgram(program->name);
	intern_pool_clear(&programs->pool);
}

static bool attach(const struct program *program, enum stage stage, struct error *error)
{
	GLuint shader =
		glCreateShader(stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
	char *source = variant_source(&program->variant, stage);
	char log[600] = "";
	GLint compiled = GL_FALSE;

	glShaderSource(shader, 1, &(const char *){ source }, NULL);
	free(source);
	glCompileShader(shader);
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	glGetShaderInfoLog(shader, sizeof(log), NULL, log);
	glAttachShader(program->name, shader);
	glDeleteShader(shader);
	return compiled || FAIL(error, "the graphics driver cannot compile a shader: %s", log);
}

static bool link_program(const struct program *program, struct error *error)
{
	char log[600] = "";
	GLint linked = GL_FALSE;

	glLinkProgram(program->name);
	glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
	glGetProgramInfoLog(program->name, sizeof(log), NULL, log);
	return linked || FAIL(error, "the graphics driver cannot link a shader: %s", log);
}

static bool build(struct program *program, struct error *error)
{
	program->name = glCreateProgram();
	if (!attach(program, STAGE_VERTEX, error) || !attach(program, STAGE_FRAGMENT, error) ||
	    !link_program(program, error)) {
		glDeleteProgram(program->name);
		program->name = 0;
		return false;
	}
#define X(uniform) program->uniform = glGetUniformLocation(program->name, "u_" #uniform);
	FOR_EACH_UNIFORM(X)
#undef X
	glUseProgram(program->name);
	for (size_t unit = 0; unit < ARRAY_LENGTH(samplers); unit++)
		glUniform1i(glGetUniformLocation(program->name, samplers[unit]), (GLint)unit);
	return true;
}

const struct program *programs_use(struct programs *programs, const struct variant *variant,
				   struct error *error)
{
	struct program *program = intern(&programs->pool, variant);

	if (!program->name && !build(program, error))
		return NULL;
	glUseProgram(program->name);
	return program;
}
