/* The callers' side of a workstation. */
#include "ws/workstation.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/presence.h"
#include "ws/presenter.h"

/* Returns an errno value. Signals stay with the program: the driver's threads inherit the mask. */
static int start_thread(struct workstation *workstation)
{
	static const int faults[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL };
	sigset_t blocked, before;

	workstation->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	workstation->stopped_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (workstation->wake_fd < 0 || workstation->stopped_fd < 0)
		return errno;

	sigfillset(&blocked);
	for (size_t i = 0; i < ARRAY_LENGTH(faults); i++)
		sigdelset(&blocked, faults[i]);
	pthread_sigmask(SIG_BLOCK, &blocked, &before);

	int cause = pthread_create(&workstation->thread, NULL, display_thread_run, workstation);

	pthread_sigmask(SIG_SETMASK, &before, NULL);
	workstation->has_thread = cause == 0;
	return cause;
}

struct workstation *workstation_open(const struct workstation_options *options)
{
	struct workstation *workstation = alloc_zeroed(1, sizeof(*workstation));

	workstation->options = *options;
	workstation->progress = -1;
	snprintf(workstation->status, sizeof(workstation->status), "%s",
		 options->headless ? "no display is used" : "looking for a display");
	tables_init(&workstation->tables);
	if (options->headless)
		workstation->layer.image = (struct image){ options->width, options->height, NULL };
	else /* Until a display is found. */
		workstation->layer.image = (struct image){ 1920, 1080, NULL };
	pthread_mutex_init(&workstation->own_lock, NULL);
	workstation->lock = options->lock ? options->lock : &workstation->own_lock;
	pthread_cond_init(&workstation->answered, NULL);

	int cause = start_thread(workstation);

	if (cause) {
		error_set(&workstation->failure, "cannot start the display thread: %s",
			  strerror(cause));
		workstation->state = WORKSTATION_FAILED;
		eventfd_write(workstation->stopped_fd, 1);
	}
	return workstation;
}

void workstation_close(struct workstation *workstation)
{
	if (!workstation)
		return;
	if (workstation->has_thread) {
		pthread_mutex_lock(workstation->lock);
		workstation->closing = true;
		pthread_mutex_unlock(workstation->lock);
		eventfd_write(workstation->wake_fd, 1);
		pthread_join(workstation->thread, NULL);
	}
	if (workstation->painter.closed)
		workstation->painter.closed(workstation->painter.context);
	if (workstation->wake_fd >= 0)
		close(workstation->wake_fd);
	if (workstation->stopped_fd >= 0)
		close(workstation->stopped_fd);
	pthread_cond_destroy(&workstation->answered);
	pthread_mutex_destroy(&workstation->own_lock);
	postings_clear(&workstation->postings);
	free(workstation->layer.image.pixels);
	free(workstation);
}

bool workstation_check(struct workstation *workstation, struct error *error)
{
	pthread_mutex_lock(workstation->lock);

	bool failed = workstation->state == WORKSTATION_FAILED;

	if (failed)
		*error = workstation->failure;
	pthread_mutex_unlock(workstation->lock);
	return !failed;
}

bool workstation_wait_ready(struct workstation *workstation, struct error *error)
{
	pthread_mutex_lock(workstation->lock);
	while (workstation->state == WORKSTATION_OPENING)
		pthread_cond_wait(&workstation->answered, workstation->lock);
	pthread_mutex_unlock(workstation->lock);
	return workstation_check(workstation, error);
}

struct vec2 workstation_size(const struct workstation *workstation)
{
	return (struct vec2){ workstation->layer.image.width, workstation->layer.image.height };
}

const char *workstation_renderer_name(const struct workstation *workstation)
{
	return workstation->renderer_name;
}

const char *workstation_status(const struct workstation *workstation)
{
	return workstation->status;
}

struct frame_times workstation_frame_times(const struct workstation *workstation)
{
	return frame_log_read(&workstation->frames);
}

unsigned workstation_program_count(const struct workstation *workstation)
{
	return workstation->program_count;
}

int workstation_stopped_fd(const struct workstation *workstation)
{
	return workstation->stopped_fd;
}

struct tables *workstation_lock(struct workstation *workstation)
{
	pthread_mutex_lock(workstation->lock);
	return &workstation->tables;
}

struct tables *workstation_tables(struct workstation *workstation)
{
	return &workstation->tables;
}

void workstation_note_edit(struct workstation *workstation)
{
	if ((!workstation->options.headless || workstation->options.runs_free) &&
	    !workstation->edited)
		eventfd_write(workstation->wake_fd, 1);
	workstation->edited = true;
}

void workstation_unlock(struct workstation *workstation)
{
	workstation_note_edit(workstation);
	pthread_mutex_unlock(workstation->lock);
}

void workstation_freeze(struct workstation *workstation, bool frozen)
{
	workstation->frozen = frozen;
}

bool workstation_is_posted(const struct workstation *workstation, int64_t root)
{
	return postings_find(&workstation->postings, root) != NULL;
}

double workstation_priority(const struct workstation *workstation, int64_t root)
{
	return postings_find(&workstation->postings, root)->priority;
}

size_t workstation_posting_count(const struct workstation *workstation)
{
	return workstation->postings.all.count;
}

struct network workstation_postings(struct workstation *workstation)
{
	return (struct network){ workstation->options.store,
				 postings_in_order(&workstation->postings),
				 workstation_posting_count(workstation) };
}

void workstation_unpost_all(struct workstation *workstation)
{
	postings_clear(&workstation->postings);
}

void workstation_unpost(struct workstation *workstation, int64_t root)
{
	postings_remove(&workstation->postings, root);
}

void workstation_post(struct workstation *workstation, int64_t root, double priority)
{
	postings_add(&workstation->postings, root, priority);
}

void workstation_change_scene(struct workstation *workstation, struct store *store, int64_t root,
			      struct scene *scene, struct groundwork *groundwork)
{
	workstation->options.store = store;
	workstation_unpost_all(workstation);
	workstation_post(workstation, root, 0);
	workstation->presenter->scene = scene;
	groundwork_destroy(workstation->presenter->groundwork);
	workstation->presenter->groundwork = groundwork;
	workstation->presenter->pace.patience_us = 0;
}

struct decor *workstation_decor(struct workstation *workstation)
{
	return &workstation->decor;
}

void workstation_set_progress(struct workstation *workstation, double fraction)
{
	workstation->progress = fraction;
}

struct image *workstation_edit_layer(struct workstation *workstation, int begin, int end)
{
	struct pixel_layer *layer = &workstation->layer;
	struct image *image = &layer->image;

	if (!image->pixels) {
		image->pixels = alloc_zeroed((size_t)image->width * (size_t)image->height,
					     sizeof(*image->pixels));
		begin = 0;
		end = image->height;
	}
	if (begin >= end)
		return image;
	if (layer->dirty_begin < layer->dirty_end) {
		begin = MIN(begin, layer->dirty_begin);
		end = MAX(end, layer->dirty_end);
	}
	layer->dirty_begin = MAX(begin, 0);
	layer->dirty_end = MIN(end, image->height);
	layer->revision++;
	return image;
}

void workstation_drop_layer(struct workstation *workstation)
{
	struct pixel_layer *layer = &workstation->layer;

	layer->revision += layer->image.pixels != NULL;
	free(layer->image.pixels);
	layer->image.pixels = NULL;
}

struct layer_painter *workstation_painter(struct workstation *workstation)
{
	return &workstation->painter;
}

void workstation_nudge(struct workstation *workstation)
{
	workstation->nudged = true;
	eventfd_write(workstation->wake_fd, 1);
}

static bool has_ended(const struct workstation *workstation)
{
	return workstation->state == WORKSTATION_STOPPED ||
	       workstation->state == WORKSTATION_FAILED;
}

bool workstation_linger(struct workstation *workstation, double seconds)
{
	const double longest_s = 1e9;
	uint64_t end_us = clock_now_us() +
			  (uint64_t)(1e6 * (seconds >= 0 ? MIN(seconds, longest_s) : longest_s));
	const struct timespec end = { (time_t)(end_us / 1000000), (long)(end_us % 1000000 * 1000) };
	bool is_watched = !workstation->options.headless;

	pthread_mutex_lock(workstation->lock);
	do {
		is_watched = is_watched && !workstation->escaped && !has_ended(workstation);
		workstation->escaped = false;
	} while (is_watched && pthread_cond_clockwait(&workstation->answered, workstation->lock,
						      CLOCK_MONOTONIC, &end) == 0);
	pthread_mutex_unlock(workstation->lock);
	return is_watched;
}

static bool submit(struct workstation *workstation, struct request *request)
{
	pthread_mutex_lock(workstation->lock);
	while (!request->done && !has_ended(workstation)) {
		if (!workstation->request) {
			workstation->request = request;
			eventfd_write(workstation->wake_fd, 1);
		}
		pthread_cond_wait(&workstation->answered, workstation->lock);
	}
	if (workstation->request == request)
		workstation->request = NULL;
	pthread_mutex_unlock(workstation->lock);

	if (request->done)
		return request->succeeded;
	return workstation_check(workstation, request->error) &&
	       FAIL(request->error, "the workstation has stopped");
}

bool workstation_update(struct workstation *workstation, enum frame_quality quality,
			struct error *error)
{
	return submit(workstation, &(struct request){ .quality = quality, .error = error });
}

bool workstation_read(struct workstation *workstation, struct image *picture, struct error *error)
{
	return submit(workstation, &(struct request){ .picture = picture, .error = error });
}

bool workstation_pick(struct workstation *workstation, const struct pick_query *query,
		      struct pick *pick, struct error *error)
{
	pick->path.count = 0;
	return submit(workstation,
		      &(struct request){ .query = query, .pick = pick, .error = error });
}

void workstation_pick_shown(struct workstation *workstation, const struct pick_query *query,
			    struct pick *pick)
{
	presenter_pick(workstation->presenter, query, pick);
}

bool workstation_display_possible(void)
{
	return display_is_possible();
}

bool workstation_display_present(void)
{
	return display_is_present();
}
