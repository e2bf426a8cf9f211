/* The viewer's main loop. It only waits and passes word on, so that it is free for a signal. */
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "output/keeper.h"
#include "viewer/commands.h"
#include "viewer/options/display-options.h"
#include "viewer/playing/content.h"
#include "viewer/playing/playlist.h"
#include "viewer/playing/remote.h"

#define PROGRESS_INTERVAL_US 100000

enum source {
	SOURCE_WATCH,
	SOURCE_SIGNAL = SOURCE_WATCH + WATCH_FD_COUNT,
	SOURCE_STOPPED,
	SOURCE_WAKE,
	SOURCE_COUNT,
};

enum ending {
	ENDING_NONE,
	ENDING_ASKED,
	ENDING_BAD_FILE,
	ENDING_BAD_SOCKET,
	ENDING_BAD_DISPLAY,
};

struct show {
	struct live_view live;
	struct playlist *playlist;
	struct pollfd sources[SOURCE_COUNT];
	bool has_lost_display;
	int percent;
};

/* Returns when to look again. */
static uint64_t show_progress(struct show *show, uint64_t now_us)
{
	int percent = playlist_percent(show->playlist);

	if (playlist_has_begun(show->playlist))
		return PLAYER_NEVER;
	if (percent > show->percent) {
		show->percent = percent;
		workstation_lock(show->live.workstation);
		workstation_set_progress(show->live.workstation, percent / 100.0);
		workstation_unlock(show->live.workstation);
	}
	return now_us + PROGRESS_INTERVAL_US;
}

static void wait_for_news(struct show *show)
{
	struct watch *watch = playlist_watch(show->playlist);
	uint64_t now_us = clock_now_us();
	uint64_t live_us = live_view_tick(&show->live, now_us),
		 progress_us = show_progress(show, now_us);
	uint64_t files_us = watch_due_us(watch), due_us = MIN(MIN(live_us, progress_us), files_us);
	eventfd_t count;

	watch_get_fds(watch, &show->sources[SOURCE_WATCH]);
	poll(show->sources, SOURCE_COUNT,
	     due_us == PLAYER_NEVER
		     ? -1
		     : (int)MIN((MAX(due_us, now_us) - now_us + 999) / 1000, INT_MAX));
	eventfd_read(show->sources[SOURCE_WAKE].fd, &count);
	if (watch_dispatch(watch, &show->sources[SOURCE_WATCH], clock_now_us()))
		playlist_review(show->playlist);
}

/* A display's failure waits for the first load: a bad file is reported first. */
static enum ending take_turn(struct show *show, struct error *error)
{
	struct workstation *workstation = show->live.workstation;

	if (!playlist_tend(show->playlist, error))
		return ENDING_BAD_FILE;
	if (show->has_lost_display && playlist_has_begun(show->playlist) &&
	    !workstation_check(workstation, error))
		return ENDING_BAD_DISPLAY;
	wait_for_news(show);
	if (show->sources[SOURCE_SIGNAL].revents)
		return ENDING_ASKED;
	if (show->sources[SOURCE_STOPPED].revents) {
		show->sources[SOURCE_STOPPED].fd = -1;
		show->has_lost_display = !workstation_check(workstation, error);
		return show->has_lost_display ? ENDING_NONE : ENDING_ASKED;
	}
	return ENDING_NONE;
}

static enum ending run(const struct options *options, int signal_fd, int wake_fd,
		       struct error *error)
{
	struct show *show = alloc_zeroed(1, sizeof(*show));
	enum ending ending = ENDING_NONE;

	live_view_init(&show->live, options, options_for_display(options), wake_fd);
	if (!remote_open(&show->live, error))
		ending = ENDING_BAD_SOCKET;
	else
		service_announce_ready(&show->live.service);
	show->playlist = playlist_create(options, &show->live, wake_fd);
	show->percent = -1;
	show->sources[SOURCE_SIGNAL] = (struct pollfd){ signal_fd, POLLIN, 0 };
	show->sources[SOURCE_STOPPED] =
		(struct pollfd){ workstation_stopped_fd(show->live.workstation), POLLIN, 0 };
	show->sources[SOURCE_WAKE] = (struct pollfd){ wake_fd, POLLIN, 0 };
	while (ending == ENDING_NONE)
		ending = take_turn(show, error);
	remote_close(&show->live);
	live_view_finish(&show->live);
	/* A reader may be stuck on a slow disk, so the process ends around it. */
	if (!playlist_destroy(show->playlist) && ending == ENDING_ASKED)
		_exit(0);
	free(show);
	return ending;
}

/* On entry, `error` says why there is no display. */
static bool render_instead(const struct options *options, struct error *error)
{
	struct options picture = *options;

	picture.output = options->fallback;
	picture.file_count = MIN(options->file_count, 1);
	picture.device = NULL; /* It has just failed. */
	error_report(error);
	if (!command_render(&picture, error))
		return false;
	log_message("the picture is in %s instead", picture.output);
	return true;
}

static sigset_t ending_signals(void)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGTERM);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGHUP);
	return signals;
}

bool command_show(const struct options *options, struct error *error)
{
	if (!content_check_paths(options, error))
		return false;
	if (options->fallback && !options->headless && !workstation_display_present()) {
		error_set(error, "no display is connected");
		return render_instead(options, error);
	}
	if (!options->headless && workstation_display_possible())
		keeper_start();

	sigset_t signals = ending_signals();
	int signal_fd = signalfd(-1, &signals, SFD_CLOEXEC);
	int wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

	if (signal_fd < 0 || wake_fd < 0)
		return FAIL(error, "cannot wait for events: %s", strerror(errno));
	/* Before any thread starts, so that all inherit it. */
	pthread_sigmask(SIG_BLOCK, &signals, NULL);

	enum ending ending = run(options, signal_fd, wake_fd, error);

	close(signal_fd);
	close(wake_fd);
	if (ending != ENDING_BAD_DISPLAY || !options->fallback)
		return ending == ENDING_ASKED;
	pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
	return render_instead(options, error);
}
