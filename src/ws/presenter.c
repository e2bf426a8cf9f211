#include "ws/presenter.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"

struct presenter *presenter_create(struct workstation *workstation)
{
	struct presenter *presenter = alloc_zeroed(1, sizeof(*presenter));

	presenter->workstation = workstation;
	presenter->scene = presenter->own_scene = scene_create();
	workstation->presenter = presenter;
	return presenter;
}

static void drop_renderer(void *context)
{
	struct presenter *presenter = context;

	renderer_destroy(presenter->renderer);
	presenter->renderer = NULL;
	presenter->has_picture = false;
}

void presenter_destroy(struct presenter *presenter)
{
	drop_renderer(presenter);
	output_destroy(presenter->output);
	display_destroy(presenter->display);
	leveller_finish(&presenter->leveller);
	picker_finish(&presenter->picker);
	groundwork_destroy(presenter->groundwork);
	scene_destroy(presenter->own_scene);
	free(presenter);
}

static void on_status(void *context, const char *line)
{
	struct workstation *workstation = ((struct presenter *)context)->workstation;
	const struct workstation_monitor *monitor = &workstation->options.monitor;

	pthread_mutex_lock(workstation->lock);
	snprintf(workstation->status, sizeof(workstation->status), "%s", line);
	if (monitor->status_changed)
		monitor->status_changed(monitor->context, line);
	pthread_mutex_unlock(workstation->lock);
}

static bool on_paint(void *context, unsigned framebuffer, struct mounting mounting,
		     struct error *error)
{
	struct presenter *presenter = context;

	return renderer_present(presenter->renderer, &presenter->shown, framebuffer, mounting,
				error);
}

bool presenter_open(struct presenter *presenter, struct error *error)
{
	const struct workstation_options *options = &presenter->workstation->options;
	const struct output_options wanted = { .device = options->device };

	if (!options->headless) {
		presenter->display = display_create(
			options->device, &options->display,
			(struct display_listener){ presenter, drop_renderer, on_status, on_paint });
		return true;
	}
	presenter->output = output_create(&wanted, error);
	if (!presenter->output)
		return false;
	presenter->renderer = renderer_create(&options->renderer);
	presenter->pace = (struct pace){ .refresh_us = output_info(presenter->output)->refresh_us };
	return true;
}

static void resize(struct presenter *presenter, int width, int height)
{
	struct workstation *workstation = presenter->workstation;
	struct image *layer = &workstation->layer.image;

	presenter->has_size = true;
	if (layer->width == width && layer->height == height)
		return;
	pthread_mutex_lock(workstation->lock);
	workstation_drop_layer(workstation);
	if (presenter->renderer)
		renderer_take_layer(presenter->renderer, &workstation->layer);
	*layer = (struct image){ width, height, NULL };
	pthread_mutex_unlock(workstation->lock);
	presenter->has_picture = false;
}

void presenter_follow_display(struct presenter *presenter)
{
	const struct workstation_options *options = &presenter->workstation->options;
	const struct display_info *info = display_info(presenter->display);

	if (info->state == DISPLAY_WAITING || !info->has_context)
		return;
	if (!presenter->renderer)
		presenter->renderer = renderer_create(&options->renderer);
	if (!presenter->has_size || !options->keeps_size)
		resize(presenter, info->width, info->height);
	presenter->pace.refresh_us = info->refresh_us;
}

bool presenter_is_on(const struct presenter *presenter)
{
	return !presenter->display || display_info(presenter->display)->state == DISPLAY_ON;
}

/* Padding that differs costs one needless frame, no more. */
static bool same_bytes(const void *a, const void *b, size_t size)
{
	return memcmp(a, b, size) == 0;
}

static bool is_behind(const struct presenter *presenter)
{
	const struct workstation *workstation = presenter->workstation;

	return presenter->store_revision != store_revision(workstation->options.store) ||
	       presenter->posting_revision != workstation->postings.revision ||
	       !same_bytes(&presenter->tables, &workstation->tables, sizeof(presenter->tables));
}

static void catch_up(struct presenter *presenter, bool report)
{
	struct workstation *workstation = presenter->workstation;
	uint64_t start_us = clock_now_us();
	const struct network network = workstation_postings(workstation);
	bool failed = !scene_update(presenter->scene, &network, &workstation->tables,
				    &presenter->scene_error);

	if (failed && !presenter->scene_failed && report)
		error_report(&presenter->scene_error);
	presenter->scene_failed = failed;
	presenter->store_revision = store_revision(network.store);
	presenter->posting_revision = workstation->postings.revision;
	memcpy(&presenter->tables, &workstation->tables, sizeof(presenter->tables));
	presenter->is_stale = true;
	pace_note_traversed(&presenter->pace, presenter->store_revision, start_us, clock_now_us());
}

static bool wants_to_catch_up(struct presenter *presenter, const struct frame_cause *cause,
			      uint64_t now_us)
{
	const struct workstation *workstation = presenter->workstation;

	presenter->has_yielded = false;
	if (cause->demanded)
		return (!presenter->has_new_layer && !workstation->options.is_live) ||
		       presenter->pace.rest_us || presenter->scene_failed || is_behind(presenter);
	if (workstation->frozen || !is_behind(presenter))
		return false;
	presenter->has_yielded =
		!cause->for_reading && !workstation->options.is_live &&
		pace_yields_to_edits(&presenter->pace, store_revision(workstation->options.store),
				     now_us);
	return !presenter->has_yielded;
}

void presenter_catch_up(struct presenter *presenter)
{
	pthread_mutex_lock(presenter->workstation->lock);
	if (!presenter->workstation->frozen && is_behind(presenter))
		catch_up(presenter, false);
	pthread_mutex_unlock(presenter->workstation->lock);
}

void presenter_pick(struct presenter *presenter, const struct pick_query *query, struct pick *pick)
{
	picker_pick(&presenter->picker, presenter->scene, &presenter->tables,
		    workstation_size(presenter->workstation), query, pick);
}

/* The part of a frame that holds the lock. Returns whether the picture is out of date. */
static bool prepare(struct presenter *presenter, const struct frame_cause *cause, uint64_t now_us,
		    struct overlay *overlay)
{
	struct workstation *workstation = presenter->workstation;
	const struct workstation_listener *listener = &workstation->options.listener;
	const struct vec2 size = workstation_size(workstation);
	const struct frame_info frame = { (int)size.x, (int)size.y, now_us };

	pthread_mutex_lock(workstation->lock);
	presenter->animating = listener->prepare &&
			       listener->prepare(listener->context, &frame, &workstation->tables);
	presenter->painting = workstation->painter.paint &&
			      workstation->painter.paint(workstation->painter.context, workstation);
	if (workstation->options.input.echo && !workstation->options.headless)
		workstation->options.input.echo(workstation->options.input.context,
						workstation->layer.dirty_begin <
							workstation->layer.dirty_end);
	presenter->has_new_layer = presenter->renderer &&
				   renderer_take_layer(presenter->renderer, &workstation->layer);
	if (presenter->renderer)
		presenter->has_new_layer |=
			renderer_take_decor(presenter->renderer, &workstation->decor);
	if (wants_to_catch_up(presenter, cause, now_us))
		catch_up(presenter, !cause->demanded);
	if (workstation->progress >= 0) {
		overlay->has_progress = true;
		overlay->progress = MIN(workstation->progress, 1);
	}
	workstation->edited = false;
	pthread_mutex_unlock(workstation->lock);
	return presenter->is_stale || !presenter->has_picture;
}

static void lower_grade(struct frame *frame, enum grade grade)
{
	static const struct {
		double tolerance;
		int max_pixel_size;
		double relative_tolerance;
	} economies[GRADE_COUNT] = {
		[GRADE_FINE_LEVELS] = { 0.25, 1, 0 },
		[GRADE_COARSE_LEVELS] = { 1, 1, 0 },
		[GRADE_HALF_SIZE] = { 1, 2, 0 },
		[GRADE_LEAST_SIZE] = { 1, 8, 1.0 / 4096 },
	};

	frame->samples = grade == GRADE_EXACT ? frame->samples : 1;
	frame->tolerance = economies[grade].tolerance;
	frame->relative_tolerance = economies[grade].relative_tolerance;
	frame->max_pixel_size = economies[grade].max_pixel_size;
}

/* Software pays for each sample and pixel, so a screen that is still black gets few at first. */
static bool wants_sketch(const struct presenter *presenter, const struct frame_cause *cause)
{
	const struct workstation_options *options = &presenter->workstation->options;

	return !presenter->has_picture && options->is_live && options->samples > 1 &&
	       !cause->demanded && !cause->for_reading && presenter->display &&
	       display_info(presenter->display)->is_software;
}

static enum grade choose_grade(const struct presenter *presenter, const struct frame_cause *cause,
			       bool moving)
{
	if (presenter->is_sketch)
		return MAX(presenter->pace.grade, GRADE_ONE_SAMPLE);
	if (moving || (presenter->was_interrupted && cause->interruption))
		return presenter->pace.grade;
	return GRADE_EXACT;
}

static bool draw(struct presenter *presenter, const struct frame_cause *cause, bool moving,
		 struct error *error)
{
	presenter->is_sketch = wants_sketch(presenter, cause);

	const struct workstation_options *options = &presenter->workstation->options;
	enum grade grade = choose_grade(presenter, cause, moving);
	const struct vec2 size = workstation_size(presenter->workstation);
	struct frame frame = {
		.list = scene_draw_list(presenter->scene),
		.tables = &presenter->tables,
		.width = (int)size.x,
		.height = (int)size.y,
		.samples = options->samples,
		.is_sketch = presenter->is_sketch,
		.interruption = grade < presenter->pace.grade ? cause->interruption : NULL,
	};

	lower_grade(&frame, grade);
	if (options->headless && moving)
		leveller_build_now(&presenter->leveller, frame.list);

	renderer_take_groundwork(presenter->renderer, presenter->groundwork);
	presenter->groundwork = NULL;

	uint64_t start_us = clock_now_us();

	if (!renderer_draw(presenter->renderer, &frame, error))
		return false;
	renderer_wait(presenter->renderer);
	presenter->was_interrupted = frame.interruption && frame.interruption->happened;
	presenter->is_stale = presenter->was_interrupted;
	if (presenter->was_interrupted)
		return true;
	pace_note_drawn(&presenter->pace, grade, start_us, clock_now_us());
	frame_log_end(&presenter->workstation->frames, clock_now_us());
	presenter->has_picture = true;
	if (!options->headless)
		leveller_start(&presenter->leveller, frame.list);
	return true;
}

bool presenter_pointer_differs(const struct presenter *presenter, const struct vec2 *pointer)
{
	const struct overlay *shown = &presenter->shown;

	if (!pointer || !shown->has_pointer)
		return pointer || shown->has_pointer;
	return pointer->x != shown->pointer.x || pointer->y != shown->pointer.y;
}

bool presenter_refresh(struct presenter *presenter, struct error *error)
{
	return !presenter->display || !presenter->has_picture || presenter->was_interrupted ||
	       display_show(presenter->display, error);
}

static bool overlay_differs(const struct presenter *presenter, const struct overlay *overlay)
{
	return presenter_pointer_differs(presenter,
					 overlay->has_pointer ? &overlay->pointer : NULL) ||
	       overlay->has_progress != presenter->shown.has_progress ||
	       overlay->progress != presenter->shown.progress;
}

/* A picture that no screen will show is drawn only for a caller who may read it. */
static bool is_worth_drawing(const struct presenter *presenter, const struct frame_cause *cause)
{
	return presenter_is_on(presenter) ||
	       (presenter->renderer &&
		(cause->for_reading || !presenter->workstation->options.on_demand));
}

static bool update_display(struct presenter *presenter, const struct frame_cause *cause, bool stale,
			   const struct overlay *overlay, struct error *error)
{
	bool draws = is_worth_drawing(presenter, cause) &&
		     (stale || pace_wants_exact(&presenter->pace, clock_now_us()));

	if (draws && !draw(presenter, cause, stale && cause->moving, error)) {
		presenter->has_picture = false;
		return !display_audit(presenter->display);
	}
	if (draws || presenter->has_new_layer || overlay_differs(presenter, overlay))
		display_note_new_picture(presenter->display);
	presenter->shown = *overlay;
	return presenter_refresh(presenter, error);
}

bool presenter_frame(struct presenter *presenter, const struct frame_cause *cause,
		     struct error *error)
{
	uint64_t now_us = clock_now_us();
	struct overlay overlay = { 0 };

	if (cause->pointer)
		overlay = (struct overlay){ .has_pointer = true, .pointer = *cause->pointer };
	if (!presenter->display && !presenter->output && !cause->unseen &&
	    !presenter_open(presenter, error))
		return false;
	pace_note_start(&presenter->pace, now_us);
	presenter->workstation->frames.start_us = now_us;

	bool stale = prepare(presenter, cause, now_us, &overlay);

	if (presenter->display)
		return update_display(presenter, cause, stale, &overlay, error);
	return !stale || cause->unseen || (presenter->scene_failed && cause->demanded) ||
	       draw(presenter, cause, cause->moving, error);
}
