/*
 * Loaded in front of the viewer, it gives it faults that no known file causes. A file with "crash",
 * "hang", "greed" or "slow" in its name has that effect when it is opened or, if the name also has
 * "draw", when it is first drawn. It is harmless if it begins with "# mended".
 */
#include <GLES3/gl3.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MENDED "# mended"
#define SLOW_US 200000
#define MOUTHFUL (16 << 20)

static void crash(void)
{
	sigset_t none;

	sigemptyset(&none);
	pthread_sigmask(SIG_SETMASK, &none, NULL);
	signal(SIGSEGV, SIG_DFL);
	raise(SIGSEGV);
}

/* It leaves a file, to say that it has come this far. */
static void hang(void)
{
	close(creat("hanging", 0600));
	for (;;)
		pause();
}

static void eat_memory(void)
{
	static void *volatile last;

	while ((last = malloc(MOUTHFUL)))
		memset(last, 1, MOUTHFUL);
}

static void dawdle(void)
{
	usleep(SLOW_US);
}

static const struct fault {
	const char *word;
	void (*strike)(void);
} faults[] = { { "crash", crash }, { "hang", hang }, { "greed", eat_memory }, { "slow", dawdle } };

static const struct fault *_Atomic at_next_draw;

static void consider(int fd, const char *name)
{
	for (size_t i = 0; i < sizeof(faults) / sizeof(*faults); i++) {
		char start[sizeof(MENDED)] = "";

		if (!strstr(name, faults[i].word) || pread(fd, start, strlen(MENDED), 0) < 0 ||
		    strcmp(start, MENDED) == 0)
			continue;
		if (strstr(name, "draw"))
			at_next_draw = &faults[i];
		else
			faults[i].strike();
	}
}

int open(const char *file, int oflag, ...)
{
	va_list values;

	va_start(values, oflag);

	int fd = (int)syscall(SYS_openat, AT_FDCWD, file, oflag, va_arg(values, mode_t));

	va_end(values);
	if (fd >= 0 && strrchr(file, '/'))
		consider(fd, strrchr(file, '/'));
	return fd;
}

/* What a fortified library, such as fontconfig, calls in its place. */
int fortified_open(const char *file, int oflag) __asm__("__open_2");

int fortified_open(const char *file, int oflag)
{
	return open(file, oflag, 0);
}

/* A frame with no model in it does not call this. */
void glVertexAttribPointer(GLuint index, GLint size, GLenum type, GLboolean normalized,
			   GLsizei stride, const void *pointer)
{
	const struct fault *fault = atomic_exchange(&at_next_draw, NULL);
	void *next = dlsym(RTLD_NEXT, "glVertexAttribPointer");
	PFNGLVERTEXATTRIBPOINTERPROC real;

	if (fault)
		fault->strike();
	memcpy(&real, &next, sizeof(real));
	real(index, size, type, normalized, stride, pointer);
}
