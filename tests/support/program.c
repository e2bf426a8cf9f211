#include "support/program.h"

#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <spng.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "support/test.h"

static char folder[] = "/tmp/vitrine-test-XXXXXX";
static char path[PATH_MAX + 32];

const char *program_path(void)
{
	return path;
}

int program_setup(void **state)
{
	(void)state;
	/* A test program is BUILD/tests/FOLDER/NAME. */
	if (!realpath("/proc/self/exe", path))
		return -1;
	snprintf(strrchr(path, '/'), 32, "/../../vitrine");
	return setenv("VITRINE", path, 1) == 0 && mkdtemp(folder) ? chdir(folder) : -1;
}

int program_preload(const char *name)
{
	const char *sanitizer = getenv("ASAN_OPTIONS");
	char *library = alloc_format("%.*s/tests/%s", (int)(strrchr(path, '/') - path), path, name);
	char *options = alloc_format("%s:verify_asan_link_order=0", sanitizer ? sanitizer : "");
	int result = access(library, R_OK) | setenv("LD_PRELOAD", library, 1) |
		     setenv("ASAN_OPTIONS", options, 1);

	free(library);
	free(options);
	return result;
}

static int remove_entry(const char *entry, const struct stat *status, int kind, struct FTW *place)
{
	(void)status;
	(void)kind;
	(void)place;
	return remove(entry);
}

int program_teardown(void **state)
{
	(void)state;
	return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

pid_t program_start(const char *arguments)
{
	char shell[] = "/bin/sh";
	char flag[] = "-c";
	char line[4096];
	pid_t pid = 0;

	snprintf(line, sizeof(line), "exec \"$VITRINE\" </dev/null >stdout 2>stderr %s", arguments);
	assert_int_equal(posix_spawn(&pid, shell, NULL, NULL, (char *[]){ shell, flag, line, NULL },
				     environ),
			 0);
	return pid;
}

static void read_text(const char *name, char *text, size_t size)
{
	FILE *file = fopen(name, "re");

	assert_non_null(file);
	text[fread(text, 1, size - 1, file)] = '\0';
	fclose(file);
}

const struct outcome *program_wait(pid_t pid)
{
	static struct outcome outcome;
	int status = 0;

	assert_int_equal(waitpid(pid, &status, 0), pid);
	outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
	read_text("stdout", outcome.out, sizeof(outcome.out));
	read_text("stderr", outcome.err, sizeof(outcome.err));
	return &outcome;
}

const struct outcome *program_run(const char *format, ...)
{
	char arguments[2048];
	va_list values;

	va_start(values, format);
	vsnprintf(arguments, sizeof(arguments), format, values);
	va_end(values);
	return program_wait(program_start(arguments));
}

void write_text(const char *name, const char *text)
{
	FILE *file = fopen(name, "we");

	assert_non_null(file);
	fputs(text, file);
	assert_int_equal(fclose(file), 0);
}

struct image read_png(const char *name)
{
	FILE *file = fopen(name, "re");
	spng_ctx *context = spng_ctx_new(0);
	struct spng_ihdr header = { 0 };

	assert_non_null(file);
	spng_set_png_file(context, file);
	assert_int_equal(spng_get_ihdr(context, &header), 0);

	size_t count = (size_t)header.width * header.height;
	struct image image = { (int)header.width, (int)header.height,
			       alloc_array(count, sizeof(struct rgba8)) };

	assert_int_equal(spng_decode_image(context, image.pixels, count * sizeof(struct rgba8),
					   SPNG_FMT_RGBA8, 0),
			 0);
	spng_ctx_free(context);
	fclose(file);
	return image;
}
