/* What tests cannot ask of some machines. */
#pragma once

#include <stdbool.h>
#include <sys/resource.h>

/* Under another name, llvmpipe escapes the renderer's guard against its crash on arm64. */
#ifdef __aarch64__
#define DISGUISE_MAY_MULTISAMPLE false
#else
#define DISGUISE_MAY_MULTISAMPLE true
#endif

/* It accepts a limit on memory without setting it, and its own memory counts as the program's. */
static inline bool is_under_qemu_user(void)
{
	struct rlimit before = { 0 }, after = { 0 };

	getrlimit(RLIMIT_AS, &before);
	setrlimit(RLIMIT_AS, &(struct rlimit){ before.rlim_cur - 1, before.rlim_max });
	getrlimit(RLIMIT_AS, &after);
	setrlimit(RLIMIT_AS, &before);
	return after.rlim_cur == before.rlim_cur;
}
