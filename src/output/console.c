#include "output/console.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/macros.h"
#include "output/keeper.h"

/* Programs count up from SIGRTMIN, and emulators keep the last few for themselves. */
#define LEAVE_SIGNAL (SIGRTMAX - 8)
#define RETURN_SIGNAL (SIGRTMAX - 9)

static const int fatal_signals[] = { SIGABRT, SIGBUS,  SIGFPE,	SIGHUP,	 SIGILL,
				     SIGINT,  SIGPIPE, SIGQUIT, SIGSEGV, SIGTERM };

/* Global, for the signal handlers' sake. */
static volatile sig_atomic_t console_fd = -1, saved_keyboard_mode;
static volatile sig_atomic_t news_fd = -1, is_leaving;
static bool is_muted;

static void restore_modes(int fd, int keyboard_mode)
{
	ioctl(fd, KDSKBMODE, keyboard_mode);
	ioctl(fd, KDSETMODE, KD_TEXT);
	ioctl(fd, VT_SETMODE, &(struct vt_mode){ .mode = VT_AUTO });
}

/* Only a run that was killed leaves the keyboard off. */
static bool read_keyboard_mode(int fd, int *mode)
{
	if (ioctl(fd, KDGKBMODE, mode) != 0)
		return false;
	if (*mode == K_OFF)
		*mode = K_UNICODE;
	return true;
}

static void on_fatal_signal(int number)
{
	restore_modes(console_fd, saved_keyboard_mode);
	raise(number);
}

/* Leaves alone the signals that the program has its own plans for. */
static void replace_handlers(void (*from)(int), void (*to)(int))
{
	const struct sigaction wanted = { .sa_handler = to, .sa_flags = (int)SA_RESETHAND };

	for (size_t i = 0; i < ARRAY_LENGTH(fatal_signals); i++) {
		struct sigaction current;

		if (sigaction(fatal_signals[i], NULL, &current) == 0 && current.sa_handler == from)
			sigaction(fatal_signals[i], &wanted, NULL);
	}
}

static void on_switch(int number)
{
	int saved_errno = errno;

	is_leaving = number == LEAVE_SIGNAL;
	eventfd_write(news_fd, 1);
	errno = saved_errno;
}

/* The kernel prefers the thread that asked, so the program's own calls are not interrupted. */
static void watch_switches(void)
{
	struct sigaction action = { .sa_handler = on_switch, .sa_flags = SA_RESTART };
	const struct vt_mode mode = { VT_PROCESS, .relsig = (short)LEAVE_SIGNAL,
				      .acqsig = (short)RETURN_SIGNAL };

	news_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	/* If both are pending, the return came first. So does the lower signal, if masked thus. */
	sigemptyset(&action.sa_mask);
	sigaddset(&action.sa_mask, LEAVE_SIGNAL);
	sigaddset(&action.sa_mask, RETURN_SIGNAL);
	sigaction(LEAVE_SIGNAL, &action, NULL);
	sigaction(RETURN_SIGNAL, &action, NULL);
	pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL);
	if (news_fd >= 0)
		ioctl(console_fd, VT_SETMODE, &mode);
}

static int own_terminal(void)
{
	unsigned device = 0;

	ioctl(console_fd, TIOCGDEV, &device);
	return (int)minor(device);
}

static bool take(const char *path)
{
	int fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY), mode;

	if (fd < 0)
		return false;
	if (!read_keyboard_mode(fd, &mode) || ioctl(fd, KDSETMODE, KD_GRAPHICS) != 0) {
		close(fd);
		return false;
	}
	saved_keyboard_mode = mode;
	console_fd = fd;
	replace_handlers(SIG_DFL, on_fatal_signal);
	watch_switches();
	keeper_watch(own_terminal());
	/* Keys go to the terminal in front, and only ours can be muted. */
	console_switch_to(own_terminal());
	return true;
}

bool console_take(void)
{
	/* Root can take the console in front, even over SSH; others only the one they are on. */
	return take("/dev/tty0") || take("/dev/tty");
}

void console_mute(void)
{
	if (console_fd >= 0 && !is_muted)
		is_muted = ioctl(console_fd, KDSKBMODE, K_OFF) == 0;
}

void console_give_back(void)
{
	if (console_fd < 0)
		return;
	restore_modes(console_fd, saved_keyboard_mode);
	keeper_watch(0);
	replace_handlers(on_fatal_signal, SIG_DFL);
	close(console_fd);
	console_fd = -1;
	is_muted = false;

	/* The handlers stay, since a signal may still be on its way. */
	int fd = news_fd;

	news_fd = -1;
	close(fd);
}

int console_news_fd(void)
{
	return news_fd;
}

/* A return is not acknowledged: the kernel needs no answer, and would take a late one for a yes. */
enum console_news console_read_news(void)
{
	eventfd_t count;

	if (eventfd_read(news_fd, &count) != 0)
		return CONSOLE_NO_NEWS;
	return is_leaving ? CONSOLE_LEAVING : CONSOLE_BACK;
}

void console_let_go(void)
{
	ioctl(console_fd, VT_RELDISP, 1);
}

void console_switch_to(int number)
{
	ioctl(console_fd, VT_ACTIVATE, number);
}

void console_reset(int number)
{
	char path[32];

	snprintf(path, sizeof(path), "/dev/tty%d", number);

	int fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY), mode;

	if (fd < 0)
		return;
	if (read_keyboard_mode(fd, &mode))
		restore_modes(fd, mode);
	close(fd);
}
