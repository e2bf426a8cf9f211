#include "output/keeper.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "output/console.h"

static int keeper_fd = -1;

/* The pipe ends with the other process, however that goes. */
static _Noreturn void keep(int fd)
{
	unsigned char terminal = 0;
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	/* So that killing vitrine by name spares it. */
	prctl(PR_SET_NAME, "console-keeper");
	dup2(fd, STDIN_FILENO);
	closefrom(STDIN_FILENO + 1);
	while (read(STDIN_FILENO, &terminal, 1) == 1)
		continue;
	if (terminal)
		console_reset(terminal);
	_exit(0);
}

void keeper_start(void)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return;
	if (fork() == 0) {
		close(ends[1]);
		keep(ends[0]);
	}
	close(ends[0]);
	keeper_fd = ends[1];
}

void keeper_watch(int terminal)
{
	if (keeper_fd >= 0)
		(void)!write(keeper_fd, &(unsigned char){ (unsigned char)terminal }, 1);
}
