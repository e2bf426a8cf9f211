#include "import/assimp/child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

#define POLL_MS 100

/* Returns an errno, or 0. */
static int spawn(const struct child *child, const char *const *words, int channel, pid_t *pid)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none;

	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, child->output, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, channel, STDERR_FILENO);
	posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

	int cause =
		posix_spawn(pid, words[0], &actions, &attributes, (char *const *)words, environ);

	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return cause;
}

static bool lower_limit(pid_t pid, __rlimit_resource_t resource, uint64_t value)
{
	struct rlimit limit;

	if (getrlimit(resource, &limit) != 0)
		return false;
	limit.rlim_cur = limit.rlim_max = (rlim_t)MIN(value, limit.rlim_cur);
	return prlimit(pid, resource, &limit, NULL) == 0 || errno == ESRCH;
}

static bool confine(const struct child *child, pid_t pid, struct error *error)
{
	/* The limit on processor time is for a child that has outlived us. */
	if (lower_limit(pid, RLIMIT_AS, child->max_bytes) &&
	    lower_limit(pid, RLIMIT_FSIZE, child->max_bytes) &&
	    lower_limit(pid, RLIMIT_CPU, (uint64_t)child->max_seconds + 2) &&
	    lower_limit(pid, RLIMIT_CORE, 0))
		return true;
	return FAIL(error, "cannot put limits on a child process: %s", strerror(errno));
}

/* The channel closes when the child ends, even in a program that reaps all children itself. */
static bool listen_to_end(struct child *child, int channel, struct error *error)
{
	uint64_t deadline_us = clock_now_us() + (uint64_t)(child->max_seconds * 1e6);
	size_t length = 0;

	shutdown(channel, SHUT_WR);
	while (clock_now_us() < deadline_us) {
		char bytes[sizeof(child->report)];

		if (child->carry_on && !child->carry_on(child->context))
			return false;
		if (poll(&(struct pollfd){ .fd = channel, .events = POLLIN }, 1, POLL_MS) <= 0)
			continue;

		ssize_t got = read(channel, bytes, sizeof(bytes));

		if (got <= 0)
			return true;

		size_t kept = MIN((size_t)got, sizeof(child->report) - 1 - length);

		memcpy(child->report + length, bytes, kept);
		length += kept;
	}
	return FAIL(error, "reading takes more than %.3g seconds, which is the limit",
		    child->max_seconds);
}

static void reap(struct child *child, pid_t pid, bool has_ended)
{
	int status = 0;

	if (!has_ended)
		kill(pid, SIGKILL);
	TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
	child->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

bool child_run(struct child *child, const char *const *words, struct error *error)
{
	int ends[2];
	pid_t pid;

	memset(child->report, 0, sizeof(child->report));
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
		return FAIL(error, "cannot start %s: %s", words[0], strerror(errno));

	int cause = spawn(child, words, ends[1], &pid);

	close(ends[1]);

	bool ended =
		cause == 0 && confine(child, pid, error) && listen_to_end(child, ends[0], error);

	if (cause == 0)
		reap(child, pid, ended);
	else
		error_set(error, "cannot start %s: %s", words[0], strerror(cause));
	close(ends[0]);
	return ended;
}
