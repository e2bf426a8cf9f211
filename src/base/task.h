/* One call, made on another thread while the caller goes on. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Zeroed, it is idle. */
struct task {
	pthread_t thread;
	bool is_running;
};

/* It must be idle. If there is no thread to be had, the call is made here. */
static inline void task_start(struct task *task, void *(*run)(void *context), void *context)
{
	task->is_running = pthread_create(&task->thread, NULL, run, context) == 0;
	if (!task->is_running)
		run(context);
}

static inline void task_wait(struct task *task)
{
	if (task->is_running)
		pthread_join(task->thread, NULL);
	task->is_running = false;
}
