/* Every combination of the shaders' switches, through Khronos's reference compiler. */
#include "support/test.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "css/element.h"
#include "render/variant.h"
#include "scene/tables.h"
#include "support/random.h"

struct job {
	char folder[32];
	ARRAY(char *) arguments;
};

static void job_init(struct job *job)
{
	*job = (struct job){ .folder = "/tmp/vitrine-glsl-XXXXXX" };
	assert_non_null(mkdtemp(job->folder));
	ARRAY_PUSH(&job->arguments, alloc_string("glslangValidator"));
}

static void add_variant(struct job *job, struct variant variant)
{
	for (unsigned stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++) {
		char *source = variant_source(&variant, stage), *path = NULL;

		assert_true(asprintf(&path, "%s/%zu.%s", job->folder, job->arguments.count,
				     stage == STAGE_VERTEX ? "vert" : "frag") > 0);

		FILE *file = fopen(path, "we");

		assert_non_null(file);
		fputs(source, file);
		assert_int_equal(fclose(file), 0);
		ARRAY_PUSH(&job->arguments, path);
		free(source);
	}
}

/* It names every file, valid or not, whatever its flags say. */
static bool run_validator(const struct job *job, bool silently)
{
	posix_spawn_file_actions_t actions;
	int status = -1;
	pid_t child;

	posix_spawn_file_actions_init(&actions);
	if (silently)
		posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
	if (posix_spawnp(&child, job->arguments.items[0], &actions, NULL, job->arguments.items,
			 environ) == 0)
		waitpid(child, &status, 0);
	posix_spawn_file_actions_destroy(&actions);
	return status == 0;
}

static bool job_validate(struct job *job, bool explain)
{
	ARRAY_PUSH(&job->arguments, NULL);

	bool valid = run_validator(job, true) || (explain && run_validator(job, false));

	for (size_t i = 0; job->arguments.items[i]; i++) {
		if (i > 0)
			unlink(job->arguments.items[i]);
		free(job->arguments.items[i]);
	}
	ARRAY_FINISH(&job->arguments);
	rmdir(job->folder);
	return valid;
}

static bool is_possible(enum shape shape, enum method method)
{
	if (method == METHOD_PBR)
		return false; /* See add_finishes(). */
	if (method == METHOD_TANGENT)
		return shape == SHAPE_LINE || shape == SHAPE_RIBBON;
	return shape == SHAPE_TRIANGLE || method == METHOD_UNLIT || method == METHOD_FLAT ||
	       method == METHOD_PHONG;
}

static void add_switches(struct job *job, struct variant variant)
{
	static const uint8_t light_counts[] = { 0, 3, LIGHT_COUNT };

	for (unsigned bits = 0; bits < (variant.shape == SHAPE_TRIANGLE ? 32U : 64U); bits++) {
		variant.lights = light_counts[bits % ARRAY_LENGTH(light_counts)];
		variant.local_lights = (bits & 1) != 0;
		variant.half_vector = (bits & 2) != 0;
		variant.depth_cue = (bits & 4) != 0;
		variant.clip_planes = bits & 8 ? CLIP_MAX_PLANES : 0;
		variant.peel = (bits & 16) != 0;
		variant.piles = variant.peel && bits % 3 == 0;
		variant.sided = (bits & 32) != 0;
		/* Periods that share no factor meet every other switch both on and off. */
		variant.own_ambient = bits % 13 < 6;
		variant.own_specular = bits % 17 < 8;
		variant.pseudo_color = bits % 5 < 2;
		variant.hatched = variant.shape == SHAPE_TRIANGLE && bits % 7 < 2;
		variant.patterned = variant.shape == SHAPE_TRIANGLE && bits % 7 > 3;
		variant.rim_planes =
			variant.shape == SHAPE_TRIANGLE && bits % 7 == 3 ? variant.clip_planes : 0;
		if (bits % 11 < 4)
			variant.clip_planes += DEPTH_LIMIT_PLANES;
		add_variant(job, variant);
	}
}

static void add_finishes(struct job *job, struct variant variant, unsigned count)
{
	struct random random = { .seed = variant.method };
	bool is_physical = variant.method == METHOD_PBR;
	uint8_t *const physical_switches[] = { &variant.ambient_lights, &variant.faceted,
					       &variant.glossy,		&variant.emits,
					       &variant.roughness_map,	&variant.normal_map,
					       &variant.occlusion_map,	&variant.emissive_map,
					       &variant.local_lights,	&variant.depth_cue,
					       &variant.one_instance };

	for (unsigned i = 0; i < count; i++) {
		for (size_t k = 0; is_physical && k < ARRAY_LENGTH(physical_switches); k++)
			*physical_switches[k] = random_one_in(&random, 2);
		variant.linear = is_physical || (variant.method == METHOD_UNLIT && i % 2);
		variant.lights = i % 2 ? LIGHT_COUNT : 0;
		variant.tangents = variant.normal_map && random_one_in(&random, 2);
		variant.tinted = i % 4 < 3;
		variant.masked = i % 3 == 1;
		variant.blended = i % 3 == 2;
		variant.peel = i % 5 < 3;
		variant.texture_alpha = i % 3 && random_one_in(&random, 2);
		variant.vertex_alpha = i % 3 && random_one_in(&random, 2);
		variant.base_map = variant.tinted || variant.texture_alpha;
		add_variant(job, variant);
	}
}

TEST(every_variant_is_valid_glsl_es)
{
	struct job job;

	job_init(&job);
	for (unsigned kind = PROGRAM_SCENE + 1; kind < PROGRAM_KIND_COUNT; kind++)
		add_variant(&job, (struct variant){ (uint8_t)kind, .samples = 4 });
	for (unsigned shape = 0; shape <= SHAPE_SPRITE; shape++) {
		for (unsigned method = 0; method <= METHOD_TANGENT; method++) {
			if (is_possible(shape, method))
				add_switches(&job, (struct variant){ .shape = (uint8_t)shape,
								     .method = (uint8_t)method });
		}
	}
	for (unsigned method = 0; method <= METHOD_PBR; method++)
		add_finishes(&job, (struct variant){ .method = (uint8_t)method },
			     method == METHOD_PBR ? 48 : 6);
	assert_true(job_validate(&job, true));
}

TEST(the_validator_refuses_a_method_that_does_not_exist)
{
	struct job job;

	job_init(&job);
	add_variant(&job, (struct variant){ .method = METHOD_TANGENT + 1 });
	assert_false(job_validate(&job, false));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_variant_is_valid_glsl_es),
		cmocka_unit_test(the_validator_refuses_a_method_that_does_not_exist),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
