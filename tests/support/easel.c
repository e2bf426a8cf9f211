#include "support/easel.h"

#include <GLES3/gl3.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output/egl.h"
#include "ws/workstation.h"

#define HELD_VARIABLE "VITRINE_TEST_HELD"

/* What drivers add to OpenGL ES 3.0 that a renderer could come to rely on. */
static const char *const optional_extensions[] = {
	"GL_EXT_base_instance",
	"GL_EXT_blend_func_extended",
	"GL_EXT_buffer_storage",
	"GL_EXT_clip_control",
	"GL_EXT_clip_cull_distance",
	"GL_EXT_copy_image",
	"GL_EXT_depth_clamp",
	"GL_EXT_draw_buffers_indexed",
	"GL_EXT_draw_elements_base_vertex",
	"GL_EXT_float_blend",
	"GL_EXT_polygon_offset_clamp",
	"GL_EXT_shader_framebuffer_fetch",
	"GL_EXT_shader_framebuffer_fetch_non_coherent",
	"GL_EXT_texture_norm16",
	"GL_KHR_blend_equation_advanced",
	"GL_OES_draw_elements_base_vertex",
	"GL_OES_geometry_shader",
	"GL_OES_sample_variables",
	"GL_OES_shader_multisample_interpolation",
	"GL_OES_texture_buffer",
	"GL_OES_texture_float_linear",
};

static const char *const path_names[] = { "the ray caster", "OpenGL ES" };

static struct {
	struct workstation_options options;
	struct workstation *workstation; /* Kept between tests, and its compiled shaders with it. */
	struct image pictures[PATH_COUNT];
	char *version, *extensions;
} easel;

static bool is_held(void)
{
	return getenv(HELD_VARIABLE) != NULL;
}

/* Runs on the display thread, where the context is current. */
static bool note_driver(void *context, const struct frame_info *frame, struct tables *tables)
{
	(void)context, (void)frame, (void)tables;
	if (!easel.version) {
		easel.version = alloc_string((const char *)glGetString(GL_VERSION));
		easel.extensions = alloc_string((const char *)glGetString(GL_EXTENSIONS));
	}
	return false;
}

static void close_workstation(void)
{
	workstation_close(easel.workstation);
	easel.workstation = NULL;
}

static void open_workstation(void)
{
	struct error error;

	easel.options.store = sketch.store;
	easel.options.headless = true;
	easel.options.width = SKETCH_WIDTH;
	easel.options.height = SKETCH_HEIGHT;
	easel.options.renderer.no_shortcuts = is_held();
	easel.options.listener.prepare = note_driver;
	easel.workstation = workstation_open(&easel.options);
	if (!workstation_wait_ready(easel.workstation, &error))
		fail_msg("%s", error.message);
}

void easel_set_samples(int samples)
{
	if (samples != easel.options.samples)
		close_workstation();
	easel.options.samples = samples;
}

void easel_break_shaders(const struct fault *fault)
{
	if (fault || fault_injected())
		close_workstation();
	fault_inject(fault);
}

int easel_setup(void **state)
{
	(void)state;
	easel_set_samples(1);
	easel_break_shaders(NULL);
	sketch_begin();
	return 0;
}

static void forget_pictures(void)
{
	for (int path = 0; path < PATH_COUNT; path++) {
		free(easel.pictures[path].pixels);
		easel.pictures[path].pixels = NULL;
	}
}

/* A headless workstation reads the store only in an update, so tests edit it without the lock. */
void draw(void)
{
	struct error error;

	forget_pictures();
	easel.pictures[PATH_RAY_CASTER] = sketch_cast(easel.options.samples);
	if (!easel.workstation)
		open_workstation();
	*workstation_lock(easel.workstation) = sketch.tables;
	workstation_post(easel.workstation, SKETCH_ROOT, 0);
	workstation_unlock(easel.workstation);
	if (!workstation_update(easel.workstation, FRAME_EXACT, &error) ||
	    !workstation_read(easel.workstation, &easel.pictures[PATH_GLES], &error))
		fail_msg("%s", error.message);
}

const struct image *drawn(enum path path)
{
	return &easel.pictures[path];
}

unsigned easel_program_count(void)
{
	return workstation_program_count(easel.workstation);
}

void easel_save(const char *name, const struct image *chart)
{
	const struct image *images[] = { drawn(PATH_RAY_CASTER), drawn(PATH_GLES), chart };
	size_t count = chart ? 3 : 2;
	const char *folder = getenv("VITRINE_TEST_PICTURES");
	char path[PATH_MAX];

	if (!folder)
		return;
	snprintf(path, sizeof(path), "%s/%s%s%s.ppm", folder, name, is_held() ? "-held" : "",
		 fault_injected() ? "-broken" : "");

	FILE *file = fopen(path, "wb");

	assert_non_null(file);
	fprintf(file, "P6 %zu %d 255\n", count * SKETCH_WIDTH, SKETCH_HEIGHT);
	for (size_t y = 0; y < SKETCH_HEIGHT; y++) {
		for (size_t x = 0; x < count * SKETCH_WIDTH; x++)
			fwrite(&images[x / SKETCH_WIDTH]
					->pixels[y * SKETCH_WIDTH + x % SKETCH_WIDTH],
			       3, 1, file);
	}
	assert_int_equal(fclose(file), 0);
}

void easel_expect(int x, int y, struct vec3 color, int levels, const char *file, int line)
{
	struct vec3 wanted = vec3_scale(color, 255);
	char name[32];

	for (int path = 0; path < PATH_COUNT; path++) {
		struct rgba8 got = pixel_at(&easel.pictures[path], x, y);

		if (fabs(got.r - wanted.x) <= levels && fabs(got.g - wanted.y) <= levels &&
		    fabs(got.b - wanted.z) <= levels && got.a == 255)
			continue;
		print_error("%s drew (%d, %d, %d, %d) at (%d, %d), not (%.1f, %.1f, %.1f, 255)\n",
			    path_names[path], got.r, got.g, got.b, got.a, x, y, wanted.x, wanted.y,
			    wanted.z);
		snprintf(name, sizeof(name), "line-%d", line);
		easel_save(name, NULL);
		_fail(file, line);
	}
}

TEST(the_driver_is_held_to_gles_3_0)
{
	draw();
	if (!strstr(easel.version, "Mesa"))
		skip(); /* Other drivers have no such switches. */
	assert_non_null(strstr(easel.version, "OpenGL ES 3.0 "));
	for (size_t i = 0; i < ARRAY_LENGTH(optional_extensions); i++) {
		if (egl_has_extension(easel.extensions, optional_extensions[i]))
			fail_msg("%s is still offered", optional_extensions[i]);
	}
}

/* Mesa reads its switches once, so they need a new process. Returns 1 if that fails. */
static int run_again_held(void)
{
	char hidden[ARRAY_LENGTH(optional_extensions) * 64];
	char *const arguments[] = { program_invocation_name, NULL };
	size_t length = 0;
	pid_t child;
	int status;

	for (size_t i = 0; i < ARRAY_LENGTH(optional_extensions); i++)
		length += (size_t)snprintf(hidden + length, sizeof(hidden) - length, "-%s ",
					   optional_extensions[i]);
	setenv("MESA_EXTENSION_OVERRIDE", hidden, true);
	setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", true);
	setenv(HELD_VARIABLE, "1", true);
	print_message("Again, as on a GPU with only OpenGL ES 3.0:\n");
	return posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ) != 0 ||
	       waitpid(child, &status, 0) != child || status != 0;
}

int easel_run(const struct CMUnitTest *tests, size_t count)
{
	const struct CMUnitTest restriction[] = { EASEL_TEST(the_driver_is_held_to_gles_3_0) };
	int failures = is_held() ? cmocka_run_group_tests(restriction, NULL, NULL) : 0;

	failures += _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
	close_workstation();
	forget_pictures();
	sketch_finish();
	free(easel.version);
	free(easel.extensions);
	return is_held() ? failures : failures + run_again_held();
}
