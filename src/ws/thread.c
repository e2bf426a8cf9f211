/* The display thread: one loop, asleep in one poll while nothing changes. */
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon-keysyms.h>

#include "base/clock.h"
#include "ws/presenter.h"
#include "ws/seat.h"

/* Keeps a program that updates in a loop from spinning while it has no display to pace it. */
#define UNSEEN_UPDATE_US 100000
/* How often the leveller is looked at, while the monitor waits for it. */
#define SETTLING_US 250000

struct loop {
	struct workstation *workstation;
	struct presenter *presenter;
	struct seat *seat; /* NULL if headless, and until there has been a display. */
	uint64_t beat_us, unseen_update_us; /* When the next of each is due. */
	bool is_settling;		    /* The monitor waits for this round of the leveller. */
	uint64_t settling_round;
	struct error error;

	/* Work that is waiting. */
	struct request *request;
	bool has_news; /* An edit or some input may have changed what a display should show. */
	bool steered;
	bool stopping;
};

static void set_state(struct loop *loop, enum workstation_state state)
{
	struct workstation *workstation = loop->workstation;

	pthread_mutex_lock(workstation->lock);
	workstation->state = state;
	workstation->failure = loop->error;
	if (state != WORKSTATION_RUNNING && workstation->options.input.stopped)
		workstation->options.input.stopped(workstation->options.input.context);
	pthread_mutex_unlock(workstation->lock);
	pthread_cond_broadcast(&workstation->answered);
}

static void on_action(void *context, const struct action *action)
{
	struct loop *loop = context;
	struct workstation *workstation = loop->workstation;
	const struct workstation_listener *listener = &workstation->options.listener;

	loop->has_news = loop->steered = true;
	loop->stopping |= action->type == ACTION_QUIT;
	if (listener->action) {
		pthread_mutex_lock(workstation->lock);
		listener->action(listener->context, action);
		pthread_mutex_unlock(workstation->lock);
	}
}

static void on_event(void *context, const struct raw_event *event)
{
	struct loop *loop = context;
	struct workstation *workstation = loop->workstation;

	/* The console, whose keyboard is muted, would have done this. */
	if (event->type == RAW_INTERRUPT) {
		kill(getpid(), SIGINT);
		return;
	}
	loop->has_news = true;
	pthread_mutex_lock(workstation->lock);
	workstation->options.input.receive(workstation->options.input.context, event);
	if (event->type == RAW_KEY && event->keysym == XKB_KEY_Escape) {
		workstation->escaped = true;
		pthread_cond_broadcast(&workstation->answered);
	}
	pthread_mutex_unlock(workstation->lock);
}

static void read_callers(struct loop *loop)
{
	struct workstation *workstation = loop->workstation;
	eventfd_t count;

	eventfd_read(workstation->wake_fd, &count);
	pthread_mutex_lock(workstation->lock);
	loop->request = workstation->request;
	loop->has_news |= atomic_exchange(&workstation->nudged, false) || workstation->edited;
	loop->stopping |= workstation->closing;
	pthread_mutex_unlock(workstation->lock);
}

static bool input_is_waiting(void *context)
{
	return seat_has_input(context);
}

static void announce_frame(struct loop *loop)
{
	struct workstation *workstation = loop->workstation;
	const struct workstation_monitor *monitor = &workstation->options.monitor;

	if (!monitor->drawn)
		return;
	pthread_mutex_lock(workstation->lock);
	if (monitor->drawn(monitor->context)) {
		loop->is_settling = true;
		loop->settling_round = loop->presenter->leveller.round;
	}
	pthread_mutex_unlock(workstation->lock);
}

static void announce_if_settled(struct loop *loop)
{
	struct workstation *workstation = loop->workstation;
	const struct workstation_monitor *monitor = &workstation->options.monitor;

	if (!loop->is_settling ||
	    !leveller_is_past(&loop->presenter->leveller, loop->settling_round))
		return;
	loop->is_settling = false;
	pthread_mutex_lock(workstation->lock);
	monitor->settled(monitor->context);
	pthread_mutex_unlock(workstation->lock);
}

static bool paint(struct loop *loop, struct frame_cause cause)
{
	struct interruption by_input = { input_is_waiting, .context = loop->seat };

	cause.pointer = loop->seat ? seat_pointer(loop->seat) : NULL;
	cause.interruption = loop->seat && !loop->request ? &by_input : NULL;

	bool painted = presenter_frame(loop->presenter, &cause, &loop->error);

	loop->has_news = loop->presenter->has_yielded || loop->presenter->painting ||
			 loop->presenter->was_interrupted;
	loop->steered = false;
	loop->unseen_update_us = clock_now_us() + UNSEEN_UPDATE_US;
	if (painted && !loop->presenter->was_interrupted && !loop->presenter->is_sketch)
		announce_frame(loop);
	return painted;
}

/* With the lock held. */
static void describe_renderer(struct workstation *workstation, const struct renderer *renderer)
{
	if (!renderer)
		return;
	if (!workstation->renderer_name[0])
		snprintf(workstation->renderer_name, sizeof(workstation->renderer_name), "%s",
			 renderer_name(renderer));
	workstation->program_count = renderer_program_count(renderer);
}

static bool serve(struct loop *loop, struct request *request)
{
	struct workstation *workstation = loop->workstation;
	struct presenter *presenter = loop->presenter;
	const struct frame_cause cause = {
		.demanded = !request->picture,
		.moving = request->quality == FRAME_MOVING,
		.for_reading = request->picture != NULL,
		.unseen = request->quality == FRAME_WHEN_READ,
	};
	bool must_paint =
		cause.demanded || workstation->options.on_demand || presenter->was_interrupted;

	if (request->query) {
		presenter_catch_up(presenter);
		presenter_pick(presenter, request->query, request->pick);
	} else if (must_paint && !paint(loop, cause)) {
		return false;
	}
	if (!request->picture) {
		request->succeeded = !presenter->scene_failed;
		if (presenter->scene_failed)
			*request->error = presenter->scene_error;
	} else if (presenter->has_picture) {
		*request->picture = renderer_read(presenter->renderer);
		request->succeeded = true;
	} else if (!presenter_is_on(presenter)) {
		error_set(request->error, "there is no picture to read (%s)", workstation->status);
	} else {
		error_set(request->error, "no frame has been drawn yet");
	}
	pthread_mutex_lock(workstation->lock);
	describe_renderer(workstation, presenter->renderer);
	request->done = true;
	loop->request = workstation->request = NULL;
	pthread_mutex_unlock(workstation->lock);
	pthread_cond_broadcast(&workstation->answered);
	return true;
}

/* When the presenter is next needed. Only a display draws without being asked. */
static uint64_t frame_due_us(const struct loop *loop)
{
	const struct presenter *presenter = loop->presenter;

	if (loop->request && loop->request->query)
		return 0;
	if (presenter->display && display_is_busy(presenter->display))
		return PACE_NEVER;
	if (!presenter_is_on(presenter))
		return loop->request ? loop->unseen_update_us : PACE_NEVER;
	if (loop->request)
		return 0;
	if (loop->workstation->options.headless && !loop->workstation->options.runs_free)
		return PACE_NEVER;
	return pace_due_us(&presenter->pace,
			   loop->has_news || presenter->animating ||
				   (presenter->display && !presenter->has_picture));
}

static uint64_t next_due_us(const struct loop *loop)
{
	const struct display *display = loop->presenter->display;
	uint64_t due_us = frame_due_us(loop);
	uint64_t display_us = display ? display_due_us(display) : PACE_NEVER;
	uint64_t seat_us = loop->seat ? seat_due_us(loop->seat) : PACE_NEVER;

	if (loop->is_settling)
		due_us = MIN(due_us, clock_now_us() + SETTLING_US);
	return MIN(MIN(due_us, loop->beat_us), MIN(display_us, seat_us));
}

static int timeout_ms(uint64_t due_us)
{
	if (due_us == PACE_NEVER)
		return -1;

	uint64_t now_us = clock_now_us();

	return due_us > now_us ? (int)MIN((due_us - now_us + 999) / 1000, INT_MAX) : 0;
}

static void announce_ready(struct loop *loop)
{
	pthread_mutex_lock(loop->workstation->lock);
	describe_renderer(loop->workstation, loop->presenter->renderer);
	pthread_mutex_unlock(loop->workstation->lock);
	set_state(loop, WORKSTATION_RUNNING);
}

/* Opening input devices is slow, so a picture that is ready to be drawn goes first. */
static bool listen_when_due(struct loop *loop)
{
	const struct presenter *presenter = loop->presenter;
	bool can_wait = loop->workstation->options.is_live && presenter_is_on(presenter) &&
			!presenter->has_picture;

	return !loop->seat || can_wait || seat_listen(loop->seat, &loop->error);
}

/* The console comes after the card, so that a copy which waits for the card leaves it alone. */
static bool take_seat(struct loop *loop)
{
	const struct workstation_options *options = &loop->workstation->options;
	const struct input_options input = {
		.actions = { loop, on_action },
		.events = { loop, options->input.receive ? on_event : NULL },
		.size = workstation_size(loop->workstation),
	};

	loop->seat = seat_create(&options->seat, loop->presenter->display, input, &loop->error);
	if (!loop->seat || !listen_when_due(loop))
		return false;
	announce_ready(loop);
	return true;
}

/* The seat comes first, since it tells the display to sleep, wake or go away. */
static bool dispatch(struct loop *loop, const struct pollfd *seat_fds,
		     const struct pollfd *display_fds)
{
	struct presenter *presenter = loop->presenter;

	if (loop->seat)
		seat_dispatch(loop->seat, seat_fds);
	if (!display_dispatch(presenter->display, display_fds, &loop->error))
		return false;
	presenter_follow_display(presenter);
	if (!loop->seat)
		return !presenter->has_size || take_seat(loop);
	seat_resize(loop->seat, workstation_size(loop->workstation));
	loop->has_news |= presenter_pointer_differs(presenter, seat_pointer(loop->seat));
	return true;
}

static bool wait_for_work(struct loop *loop)
{
	struct display *display = loop->presenter->display;
	struct pollfd fds[1 + SEAT_FDS + DISPLAY_MAX_FDS] = {
		{ loop->workstation->wake_fd, .events = POLLIN },
	};
	struct pollfd *of_seat = &fds[1], *of_display = of_seat + (loop->seat ? SEAT_FDS : 0);
	struct pollfd *end = of_display + (display ? display_fds(display, of_display) : 0);

	if (loop->seat)
		seat_fds(loop->seat, of_seat);
	if (poll(fds, (nfds_t)(end - fds), timeout_ms(next_due_us(loop))) < 0)
		return errno == EINTR ||
		       FAIL(&loop->error, "cannot wait for events: %s", strerror(errno));
	if (fds[0].revents)
		read_callers(loop);
	return !display || loop->stopping || dispatch(loop, of_seat, of_display);
}

/* It takes the lock, so that a caller who never lets go of that counts as a hang. */
static void beat(struct loop *loop)
{
	struct workstation *workstation = loop->workstation;
	const struct workstation_monitor *monitor = &workstation->options.monitor;

	if (clock_now_us() < loop->beat_us)
		return;
	loop->beat_us = clock_now_us() + monitor->interval_us;
	pthread_mutex_lock(workstation->lock);
	monitor->alive(monitor->context);
	pthread_mutex_unlock(workstation->lock);
	/* The loop is awake anyway, so it looks for what sends no event. */
	if (loop->seat) {
		seat_read_clock(loop->seat);
		display_check_up(loop->presenter->display);
	}
}

static bool do_work(struct loop *loop)
{
	if (loop->stopping || clock_now_us() < frame_due_us(loop))
		return true;
	if (loop->request)
		return serve(loop, loop->request);

	bool moving = loop->steered || loop->presenter->animating;

	return paint(loop, (struct frame_cause){ .moving = moving && loop->seat });
}

static bool run(struct loop *loop)
{
	const struct workstation_options *options = &loop->workstation->options;

	if (!(options->headless && options->on_demand) &&
	    !presenter_open(loop->presenter, &loop->error))
		return false;
	if (options->headless)
		announce_ready(loop);
	read_callers(loop);
	while (!loop->stopping) {
		if (!wait_for_work(loop) || !do_work(loop) ||
		    !presenter_refresh(loop->presenter, &loop->error) || !listen_when_due(loop))
			return false;
		announce_if_settled(loop);
		beat(loop);
	}
	return true;
}

void *display_thread_run(void *argument)
{
	struct workstation *workstation = argument;
	const struct workstation_monitor *monitor = &workstation->options.monitor;
	struct loop loop = {
		.workstation = workstation,
		.presenter = presenter_create(workstation),
		.beat_us = monitor->alive && monitor->interval_us ? 0 : PACE_NEVER,
	};
	bool succeeded = run(&loop);

	presenter_destroy(loop.presenter);
	seat_destroy(loop.seat);
	set_state(&loop, succeeded ? WORKSTATION_STOPPED : WORKSTATION_FAILED);
	eventfd_write(workstation->stopped_fd, 1);
	return NULL;
}
