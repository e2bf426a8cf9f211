#include "base/job.h"

#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#define NICENESS 10

static void *work(void *context)
{
	struct job *job = context;

	if (job->yields && gettid() != getpid())
		setpriority(PRIO_PROCESS, (id_t)gettid(), NICENESS);
	job->run(job->context);
	job->is_done = true;
	eventfd_write(job->wake_fd, 1);
	return NULL;
}

void job_start(struct job *job, void (*run)(void *context), void *context, bool yields)
{
	job->run = run;
	job->context = context;
	job->yields = yields;
	job->is_running = true;
	job->is_done = false;
	task_start(&job->task, work, job);
}

bool job_collect(struct job *job)
{
	if (!job->is_running || !job->is_done)
		return false;
	task_wait(&job->task);
	job->is_running = false;
	return true;
}

bool job_await(struct job *job, int milliseconds)
{
	for (; job->is_running && !job->is_done && milliseconds > 0; milliseconds--)
		usleep(1000);
	return job_collect(job);
}
