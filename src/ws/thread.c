/* The display thread: one loop, asleep in one poll while nothing changes. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon-keysyms.h>

#include "base/clock.h"
#include "input/input.h"
#include "output/console.h"
#include "ws/presenter.h"

struct loop {
	struct workstation *workstation;
	struct presenter *presenter;
	struct input *input; /* NULL if headless. */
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

static void read_input(struct loop *loop)
{
	input_dispatch(loop->input);
	if (input_is_heard(loop->input))
		console_mute();
	loop->has_news |= presenter_pointer_differs(loop->presenter, input_pointer(loop->input));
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
	return poll(&(struct pollfd){ input_fd(context), .events = POLLIN }, 1, 0) > 0;
}

static bool paint(struct loop *loop, struct frame_cause cause)
{
	struct interruption by_input = { input_is_waiting, .context = loop->input };

	cause.pointer = loop->input ? input_pointer(loop->input) : NULL;
	cause.interruption = loop->input && !loop->request ? &by_input : NULL;

	bool painted = presenter_frame(loop->presenter, &cause, &loop->error);

	loop->has_news = loop->presenter->has_yielded || loop->presenter->painting ||
			 loop->presenter->was_interrupted;
	loop->steered = false;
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

	if (request->query) {
		presenter_catch_up(presenter);
		presenter_pick(presenter, request->query, request->pick);
	} else if ((cause.demanded || workstation->options.on_demand) && !paint(loop, cause)) {
		return false;
	}
	if (!request->picture) {
		request->succeeded = !presenter->scene_failed;
		if (presenter->scene_failed)
			*request->error = presenter->scene_error;
	} else if (presenter->has_picture) {
		*request->picture = renderer_read(presenter->renderer);
		request->succeeded = true;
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
	if (presenter->output && output_is_busy(presenter->output))
		return PACE_NEVER;
	if (loop->request)
		return 0;
	if (loop->workstation->options.headless && !loop->workstation->options.runs_free)
		return PACE_NEVER;
	return pace_due_us(&presenter->pace, loop->has_news || presenter->animating);
}

static int timeout_ms(uint64_t due_us)
{
	if (due_us == PACE_NEVER)
		return -1;

	uint64_t now_us = clock_now_us();

	return due_us > now_us ? (int)((due_us - now_us + 999) / 1000) : 0;
}

static bool wait_for_work(struct loop *loop)
{
	struct output *output = loop->presenter->output;
	uint64_t repeat_us = loop->input ? input_due_us(loop->input) : PACE_NEVER;
	uint64_t frame_us = frame_due_us(loop);
	enum {
		CALLERS,
		OUTPUT,
		INPUT
	};
	struct pollfd sources[] = {
		[CALLERS] = { loop->workstation->wake_fd, .events = POLLIN },
		[OUTPUT] = { output ? output_info(output)->fd : -1, .events = POLLIN },
		[INPUT] = { loop->input ? input_fd(loop->input) : -1, .events = POLLIN },
	};

	if (poll(sources, ARRAY_LENGTH(sources), timeout_ms(MIN(frame_us, repeat_us))) < 0)
		return errno == EINTR ||
		       FAIL(&loop->error, "cannot wait for events: %s", strerror(errno));
	if (sources[CALLERS].revents)
		read_callers(loop);
	if (loop->input && (sources[INPUT].revents || repeat_us != PACE_NEVER))
		read_input(loop);
	return !sources[OUTPUT].revents || output_dispatch(output, &loop->error);
}

static bool do_work(struct loop *loop)
{
	if (loop->stopping || clock_now_us() < frame_due_us(loop))
		return true;
	if (loop->request)
		return serve(loop, loop->request);

	bool moving = loop->steered || loop->presenter->animating;

	return paint(loop, (struct frame_cause){ .moving = moving && loop->input });
}

/* The console comes after the card, so that a copy which is refused the card leaves it alone. */
static bool take_seat(struct loop *loop)
{
	const struct output_info *info = output_info(loop->presenter->output);
	const struct raw_sink events = { loop, loop->workstation->options.input.receive ? on_event
											: NULL };

	console_take();
	loop->input = input_create((struct action_sink){ loop, on_action }, events,
				   (struct vec2){ info->width, info->height }, &loop->error);
	if (!loop->input)
		return false;
	read_input(loop);
	loop->has_news = true;
	return true;
}

static bool run(struct loop *loop)
{
	struct workstation *workstation = loop->workstation;

	pthread_mutex_lock(workstation->lock);
	describe_renderer(workstation, loop->presenter->renderer);
	pthread_mutex_unlock(workstation->lock);
	set_state(loop, WORKSTATION_RUNNING);
	while (!loop->stopping) {
		if (!wait_for_work(loop) || !do_work(loop))
			return false;
	}
	return true;
}

void *display_thread_run(void *argument)
{
	struct workstation *workstation = argument;
	struct loop loop = { .workstation = workstation,
			     .presenter = presenter_create(workstation) };
	bool starts_later = workstation->options.headless && workstation->options.on_demand;
	bool succeeded = starts_later || presenter_open(loop.presenter, &loop.error);

	read_callers(&loop);

	bool needs_seat = succeeded && !workstation->options.headless && !loop.stopping;

	succeeded = succeeded && (!needs_seat || take_seat(&loop)) && run(&loop);
	input_destroy(loop.input);
	presenter_destroy(loop.presenter);
	if (needs_seat)
		console_give_back();
	set_state(&loop, succeeded ? WORKSTATION_STOPPED : WORKSTATION_FAILED);
	eventfd_write(workstation->stopped_fd, 1);
	return NULL;
}
