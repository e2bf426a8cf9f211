/* The viewer on a display. The model loads on a thread, so that a signal never waits for it. */
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/log.h"
#include "viewer/commands.h"
#include "viewer/display-options.h"
#include "viewer/exhibit.h"

#define PROGRESS_INTERVAL_MS 100

struct load {
	const struct options *options;
	pthread_t thread;
	int done_fd;
	struct progress progress;
	/* The thread's, until it is joined. */
	bool succeeded;
	struct exhibit exhibit;
	struct error error;
};

struct show {
	struct store *store;
	struct workstation *workstation;
	int signal_fd;
	/* Under the workstation's lock. */
	bool has_camera;
	struct camera camera;
	struct frame_info last_frame;
};

enum event {
	EVENT_SIGNAL,
	EVENT_LOADED,
	EVENT_STOPPED,
	EVENT_NONE,
};

static void on_action(void *context, const struct action *action)
{
	struct show *show = context;

	if (show->has_camera)
		camera_act(&show->camera, action);
}

static bool on_prepare(void *context, const struct frame_info *frame, struct tables *tables)
{
	struct show *show = context;

	show->last_frame = *frame;
	if (!show->has_camera)
		return false;
	camera_resize(&show->camera, frame->width, frame->height);

	bool moving = camera_advance(&show->camera, frame->time_us);

	exhibit_set_view(tables, camera_view(&show->camera));
	return moving;
}

static void *run_load(void *context)
{
	struct load *load = context;

	load->succeeded =
		exhibit_load(&load->exhibit, load->options, &load->progress, &load->error);
	eventfd_write(load->done_fd, 1);
	return NULL;
}

static bool start_load(struct load *load, struct error *error)
{
	progress_init(&load->progress);
	load->done_fd = eventfd(0, EFD_CLOEXEC);

	int cause = load->done_fd < 0 ? errno : pthread_create(&load->thread, NULL, run_load, load);

	return cause == 0 || FAIL(error, "cannot start loading: %s", strerror(cause));
}

/* A negative descriptor is not waited for. */
static enum event wait_for_event(int signal_fd, int loaded_fd, int stopped_fd, int timeout_ms)
{
	struct pollfd fds[] = {
		[EVENT_SIGNAL] = { signal_fd, POLLIN, 0 },
		[EVENT_LOADED] = { loaded_fd, POLLIN, 0 },
		[EVENT_STOPPED] = { stopped_fd, POLLIN, 0 },
	};
	enum event event = EVENT_SIGNAL;

	poll(fds, ARRAY_LENGTH(fds), timeout_ms);
	while (event < EVENT_NONE && !fds[event].revents)
		event++;
	return event;
}

/* False if the user wants to leave. A display's failure waits: a bad file is reported first. */
static bool wait_for_load(struct show *show, struct load *load)
{
	int stopped_fd = workstation_stopped_fd(show->workstation);
	int shown = -1;
	struct error failure;

	for (;;) {
		enum event event = wait_for_event(show->signal_fd, load->done_fd, stopped_fd,
						  PROGRESS_INTERVAL_MS);
		int percent = atomic_load(&load->progress.percent);

		if (event == EVENT_SIGNAL || event == EVENT_LOADED)
			return event == EVENT_LOADED;
		if (event == EVENT_STOPPED && workstation_check(show->workstation, &failure))
			return false;
		if (event == EVENT_STOPPED)
			stopped_fd = -1;
		if (percent > shown) {
			shown = percent;
			workstation_lock(show->workstation);
			workstation_set_progress(show->workstation, percent / 100.0);
			workstation_unlock(show->workstation);
		}
	}
}

static bool load_and_post(struct show *show, const struct options *options, struct error *error)
{
	struct load load = { .options = options };

	if (!start_load(&load, error))
		return false;
	if (!wait_for_load(show, &load)) {
		/* The reader may be stuck on a slow disk, so the process ends around it. */
		workstation_close(show->workstation);
		progress_finish(&load.progress);
		_exit(0);
	}
	pthread_join(load.thread, NULL);
	close(load.done_fd);
	if (!load.succeeded) {
		*error = load.error;
		return false;
	}
	workstation_lock(show->workstation);
	camera_init(&show->camera, &load.exhibit.camera, show->last_frame.width,
		    show->last_frame.height);
	show->has_camera = true;
	exhibit_post(&load.exhibit, show->workstation, show->store);
	workstation_set_progress(show->workstation, -1);
	workstation_unlock(show->workstation);
	return true;
}

static void open_display(struct show *show, const struct options *options)
{
	struct workstation_options wanted = options_for_display(options);

	wanted.store = show->store = store_create();
	wanted.listener = (struct workstation_listener){ show, on_action, on_prepare };
	show->workstation = workstation_open(&wanted);
	exhibit_set_tables(options, workstation_lock(show->workstation));
	workstation_unlock(show->workstation);
}

static bool run_until_stopped(struct show *show, struct error *error)
{
	int stopped_fd = workstation_stopped_fd(show->workstation);

	while (wait_for_event(show->signal_fd, -1, stopped_fd, -1) == EVENT_NONE)
		continue;
	return workstation_check(show->workstation, error);
}

/* On entry, `error` says why there is no display. */
static bool render_instead(const struct options *options, struct error *error)
{
	struct options picture = *options;

	picture.output = options->fallback;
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
	if (options->fallback && !workstation_display_present()) {
		error_set(error, "no display is connected");
		return render_instead(options, error);
	}

	sigset_t signals = ending_signals();
	struct show show = { .signal_fd = signalfd(-1, &signals, SFD_CLOEXEC),
			     .last_frame = { options->size.width, options->size.height, 0 } };

	if (show.signal_fd < 0)
		return FAIL(error, "cannot watch for signals: %s", strerror(errno));
	/* Before any thread starts, so that all inherit it. */
	pthread_sigmask(SIG_BLOCK, &signals, NULL);
	open_display(&show, options);

	bool loaded = load_and_post(&show, options, error);
	bool shown = loaded && run_until_stopped(&show, error);

	workstation_close(show.workstation);
	store_destroy(show.store);
	close(show.signal_fd);
	if (shown || !loaded || !options->fallback)
		return shown;
	pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
	return render_instead(options, error);
}
