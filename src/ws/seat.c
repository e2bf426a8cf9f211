#include "ws/seat.h"

#include <errno.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "output/console.h"
#include "ws/sleep.h"

enum source {
	SOURCE_INPUT,
	SOURCE_CONSOLE,
	SOURCE_WALL_CLOCK,
};

struct seat {
	const struct seat_options *options;
	struct display *display;
	struct input *input;
	struct vec2 size;
	struct sleep sleep;
	int wall_timer; /* -1 if there is no night. */
	bool is_listening, is_asleep;
};

static struct vec2 calibrate(const double matrix[6], struct vec2 at)
{
	if (matrix[0] == 0 && matrix[1] == 0 && matrix[3] == 0 && matrix[4] == 0)
		return at;
	return (struct vec2){ matrix[0] * at.x + matrix[1] * at.y + matrix[2],
			      matrix[3] * at.x + matrix[4] * at.y + matrix[5] };
}

static struct vec2 locate(void *context, const char *connector, struct vec2 fraction)
{
	const struct seat *seat = context;

	return mounting_locate(display_mounting(seat->display, connector), seat->size,
			       calibrate(seat->options->calibration, fraction));
}

void seat_read_clock(struct seat *seat)
{
	struct timespec wall;

	if (seat->wall_timer < 0)
		return;
	/* time() runs a tick behind the timer. */
	clock_gettime(CLOCK_REALTIME, &wall);

	const struct itimerspec change = {
		.it_value.tv_sec = sleep_set_time(&seat->sleep, wall.tv_sec, clock_now_us()),
	};
	uint64_t count;

	/* Setting the clock makes it readable too, and the read fail. */
	(void)!read(seat->wall_timer, &count, sizeof(count));
	timerfd_settime(seat->wall_timer, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &change,
			NULL);
}

static bool start_sleep(struct seat *seat, struct error *error)
{
	seat->sleep = (struct sleep){ .night = seat->options->night,
				      .after_us = (uint64_t)(seat->options->sleep_after_s * 1e6),
				      .day_began_us = clock_now_us() };
	if (seat->sleep.night.begin == seat->sleep.night.end)
		return true;
	seat->wall_timer = timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK);
	if (seat->wall_timer < 0)
		return FAIL(error, "cannot watch the clock: %s", strerror(errno));
	seat_read_clock(seat);
	return true;
}

static void read_input(struct seat *seat)
{
	if (input_dispatch(seat->input))
		seat->sleep.input_us = clock_now_us();
	if (input_is_heard(seat->input))
		console_mute();
}

struct seat *seat_create(const struct seat_options *options, struct display *display,
			 struct input_options input, struct error *error)
{
	struct seat *seat = alloc_array(1, sizeof(*seat));

	*seat = (struct seat){ options, display, .size = input.size, .wall_timer = -1 };
	/* Keys must not reach a shell that is hidden under the picture. */
	input.grabs_keyboards = !console_take() || options->locked;
	if (options->locked)
		console_mute();
	input.screens = (struct input_screens){ seat, locate, console_switch_to };
	input.locked = options->locked;
	seat->input = input_create(&input, error);
	if (!seat->input || !start_sleep(seat, error)) {
		seat_destroy(seat);
		return NULL;
	}
	return seat;
}

bool seat_listen(struct seat *seat, struct error *error)
{
	if (seat->is_listening || display_info(seat->display)->state == DISPLAY_AWAY)
		return true;
	seat->is_listening = input_open_devices(seat->input, error);
	read_input(seat);
	return seat->is_listening;
}

void seat_destroy(struct seat *seat)
{
	if (!seat)
		return;
	input_destroy(seat->input);
	console_give_back();
	if (seat->wall_timer >= 0)
		close(seat->wall_timer);
	free(seat);
}

void seat_fds(const struct seat *seat, struct pollfd fds[SEAT_FDS])
{
	fds[SOURCE_INPUT] = (struct pollfd){ input_fd(seat->input), .events = POLLIN };
	fds[SOURCE_CONSOLE] = (struct pollfd){ console_news_fd(), .events = POLLIN };
	fds[SOURCE_WALL_CLOCK] = (struct pollfd){ seat->wall_timer, .events = POLLIN };
}

uint64_t seat_due_us(const struct seat *seat)
{
	return MIN(input_due_us(seat->input),
		   seat->is_asleep ? UINT64_MAX : sleep_due_us(&seat->sleep));
}

bool seat_has_input(const struct seat *seat)
{
	return poll(&(struct pollfd){ input_fd(seat->input), .events = POLLIN }, 1, 0) > 0;
}

static void follow_switch(struct seat *seat, enum console_news news)
{
	if (news == CONSOLE_NO_NEWS)
		return;
	if (seat->is_listening)
		input_set_suspended(seat->input, news == CONSOLE_LEAVING);
	read_input(seat);
	if (news == CONSOLE_BACK && display_info(seat->display)->state != DISPLAY_AWAY)
		return;
	display_set_away(seat->display, news == CONSOLE_LEAVING);
	if (news == CONSOLE_LEAVING)
		console_let_go();
	else
		seat->sleep.input_us = clock_now_us();
}

void seat_dispatch(struct seat *seat, const struct pollfd fds[SEAT_FDS])
{
	if (fds[SOURCE_INPUT].revents || input_due_us(seat->input) != UINT64_MAX)
		read_input(seat);
	if (fds[SOURCE_CONSOLE].revents)
		follow_switch(seat, console_read_news());
	if (fds[SOURCE_WALL_CLOCK].revents)
		seat_read_clock(seat);
	seat->is_asleep = clock_now_us() >= sleep_due_us(&seat->sleep);
	display_set_asleep(seat->display, seat->is_asleep);
	input_set_deaf(seat->input, seat->is_asleep);
}

void seat_resize(struct seat *seat, struct vec2 size)
{
	if (size.x != seat->size.x || size.y != seat->size.y)
		input_resize(seat->input, size);
	seat->size = size;
}

const struct vec2 *seat_pointer(const struct seat *seat)
{
	return input_pointer(seat->input);
}
