/* Runs the vitrine that was built beside the tests, as a user would, in a folder of its own. */
#pragma once

#include <sys/types.h>

#include "base/image.h"
#include "base/macros.h"

struct outcome {
	int status; /* 128 plus the signal, if one ended it. */
	char out[16384], err[4096];
};

/* A cmocka group's setup and teardown. Between them, the current folder is a new, empty one. */
int program_setup(void **state);
int program_teardown(void **state);
const char *program_path(void);
/* Has later runs load a library of BUILD/tests first. Returns 0 if all is well. */
int program_preload(const char *name);

/* The arguments are as for a shell, redirections included. The result lasts until the next run. */
PRINTF_LIKE(1, 2) const struct outcome *program_run(const char *format, ...);
/* The same in two steps, with `arguments` as they are. */
pid_t program_start(const char *arguments);
const struct outcome *program_wait(pid_t pid);

void write_text(const char *name, const char *text);
/* The caller frees the pixels. */
struct image read_png(const char *name);
