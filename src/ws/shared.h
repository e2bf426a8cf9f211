/* What a workstation's callers share with its display thread. */
#pragma once

#include <pthread.h>

#include "ws/postings.h"
#include "ws/workstation.h"

enum workstation_state {
	WORKSTATION_OPENING,
	WORKSTATION_RUNNING,
	WORKSTATION_STOPPED,
	WORKSTATION_FAILED,
};

/* Lives on the stack of a caller, who sleeps until it is done or the thread has ended. */
struct request {
	struct image *picture;		/* Where to read the last frame to; NULL to draw one. */
	const struct pick_query *query; /* If set, nothing is drawn or read. */
	struct pick *pick;
	enum frame_quality quality;
	struct error *error;
	bool done, succeeded;
};

struct workstation {
	struct workstation_options options;
	pthread_t thread;
	bool has_thread;
	int wake_fd, stopped_fd;
	struct presenter *presenter; /* The display thread's own. */

	pthread_mutex_t own_lock;
	pthread_mutex_t *lock;	 /* Guards the store and all that follows. */
	pthread_cond_t answered; /* The state has changed, or a request is done. */
	enum workstation_state state;
	struct error failure;
	char renderer_name[256];
	char status[1024];
	unsigned program_count;
	struct request *request;
	bool closing, frozen;
	bool edited; /* A caller has held the lock since the last frame. */

	struct tables tables;
	struct postings postings;
	double progress;
	struct decor decor;
	bool escaped;
	struct frame_log frames; /* Not guarded. */
	atomic_bool nudged;	 /* Not guarded. */
	struct layer_painter painter;
	struct pixel_layer layer; /* It has the picture's size. */
};

/* The display thread. Its argument is the workstation. */
void *display_thread_run(void *argument);
