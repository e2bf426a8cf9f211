/* Time, which passes only while the display thread sleeps in poll(). */
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "fake/parts.h"
#include "geom/levels.h"

#define NEVER UINT64_MAX

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t settled = PTHREAD_COND_INITIALIZER;
static _Atomic uint64_t now_us;
static atomic_int watched_fd = -1;
static uint64_t horizon_us, timer_us;
static int64_t wall_offset_us;
static bool is_settled, has_ended, timer_cancels;
static int kick_fd, timer_fd;

void clock_reset(void)
{
	if (!kick_fd)
		kick_fd = bell_create();
	now_us = SECONDS(1000);
	horizon_us = 0;
	timer_us = NEVER;
	wall_offset_us = 0;
	timer_cancels = has_ended = false;
	fake_holds_levels = false;
	is_settled = true;
}

void clock_watch(int fd)
{
	pthread_mutex_lock(&lock);
	watched_fd = fd;
	has_ended = fd < 0;
	pthread_cond_broadcast(&settled);
	pthread_mutex_unlock(&lock);
}

uint64_t fake_now_us(void)
{
	return now_us;
}

void fake_stall(uint64_t duration_us)
{
	uint64_t end_us = now_us + duration_us;

	now_us = MIN(kms_next_flip_us(), end_us);
	kms_complete_flips();
	now_us = end_us;
}

void fake_set_uptime(uint64_t uptime_us)
{
	now_us = uptime_us;
}

void fake_set_wall_clock(time_t wall)
{
	int64_t step_us = wall * 1000000 - (int64_t)now_us - wall_offset_us;

	wall_offset_us += step_us;
	if (timer_us != NEVER)
		timer_us = timer_cancels ? now_us : (uint64_t)((int64_t)timer_us - step_us);
}

atomic_bool fake_holds_levels;

WRAP(void, mesh_build_levels, struct mesh *mesh, const atomic_bool *abandoned)
{
	while (fake_holds_levels)
		usleep(1000);
	real_mesh_build_levels(mesh, abandoned);
}

WRAP(int, clock_gettime, clockid_t clock, struct timespec *time)
{
	if (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME)
		return real_clock_gettime(clock, time);

	int64_t time_us = (int64_t)now_us + (clock == CLOCK_REALTIME ? wall_offset_us : 0);

	*time = (struct timespec){ time_us / 1000000, time_us % 1000000 * 1000 };
	return 0;
}

WRAP(int, timerfd_create, int clock, int flags)
{
	return clock == CLOCK_REALTIME ? timer_fd = bell_create()
				       : real_timerfd_create(clock, flags);
}

WRAP(int, timerfd_settime, int fd, int flags, const struct itimerspec *value,
     struct itimerspec *old)
{
	if (fd != timer_fd)
		return real_timerfd_settime(fd, flags, value, old);
	fake_require(flags & TFD_TIMER_ABSTIME, "a time of day is absolute");
	timer_us = (uint64_t)(value->it_value.tv_sec * 1000000 - wall_offset_us);
	timer_cancels = flags & TFD_TIMER_CANCEL_ON_SET;
	return 0;
}

static void set_horizon(uint64_t until_us)
{
	horizon_us = until_us;
	is_settled = false;
	bell_ring(kick_fd);
	pthread_cond_broadcast(&settled);
}

void fake_run(uint64_t duration_us)
{
	pthread_mutex_lock(&lock);
	set_horizon(now_us + duration_us);
	while (!is_settled && !has_ended)
		pthread_cond_wait(&settled, &lock);
	pthread_mutex_unlock(&lock);
}

void fake_release(void)
{
	pthread_mutex_lock(&lock);
	set_horizon(NEVER);
	pthread_mutex_unlock(&lock);
}

int real_poll(struct pollfd *fds, nfds_t count, int timeout_ms) __asm__("__real_poll");

/* With the lock held, which it lets go meanwhile. */
static void block(const struct pollfd *fds, nfds_t count)
{
	struct pollfd all[32] = { { kick_fd, .events = POLLIN } };

	memcpy(&all[1], fds, count * sizeof(*fds));
	bell_hush(kick_fd);
	pthread_mutex_unlock(&lock);
	real_poll(all, count + 1, -1);
	pthread_mutex_lock(&lock);
}

/* Moves on to whatever happens next. */
static void pass_time(const struct pollfd *fds, nfds_t count, uint64_t deadline_us)
{
	uint64_t next_us = MIN(MIN(deadline_us, timer_us), kms_next_flip_us());

	if (next_us > horizon_us) {
		now_us = MAX(now_us, horizon_us);
		is_settled = true;
		pthread_cond_broadcast(&settled);
	} else if (next_us == NEVER) {
		block(fds, count);
	} else {
		now_us = MAX(now_us, next_us);
		kms_complete_flips();
	}
	if (now_us >= timer_us) {
		timer_us = NEVER;
		bell_ring(timer_fd);
	}
}

static bool is_display_loop(const struct pollfd *fds, nfds_t count)
{
	for (nfds_t i = 0; i < count; i++) {
		if (fds[i].fd >= 0 && fds[i].fd == watched_fd)
			return true;
	}
	return false;
}

WRAP(int, poll, struct pollfd *fds, nfds_t count, int timeout_ms)
{
	if (!is_display_loop(fds, count))
		return real_poll(fds, count, timeout_ms);

	uint64_t deadline_us = timeout_ms < 0 ? NEVER : now_us + (uint64_t)timeout_ms * 1000;
	int ready = 0;

	pthread_mutex_lock(&lock);
	for (;;) {
		while (is_settled)
			pthread_cond_wait(&settled, &lock);
		ready = real_poll(fds, count, 0);
		if (ready != 0 || now_us >= deadline_us)
			break;
		pass_time(fds, count, deadline_us);
	}
	fake_tally.wake_ups++;
	pthread_mutex_unlock(&lock);
	return ready;
}

/* What _FORTIFY_SOURCE makes of it. */
WRAP(int, __poll_chk, struct pollfd *fds, nfds_t count, int timeout_ms, UNUSED size_t size)
{
	return fake_poll(fds, count, timeout_ms);
}
