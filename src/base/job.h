/* A task that says when it is done, for a loop that sleeps in poll(). */
#pragma once

#include <stdatomic.h>

#include "base/task.h"

/* Set the eventfd that is to be written when the work is done, and leave the rest zero. */
struct job {
	int wake_fd;
	bool is_running; /* Until it is collected. */

	bool yields;
	atomic_bool is_done;
	struct task task;
	void (*run)(void *context);
	void *context;
};

/* One that `yields` has a lower priority than the other threads. */
void job_start(struct job *job, void (*run)(void *context), void *context, bool yields);
/* True, once, when the work is done. Never waits. */
bool job_collect(struct job *job);
/* The same, but waits up to that long. */
bool job_await(struct job *job, int milliseconds);
