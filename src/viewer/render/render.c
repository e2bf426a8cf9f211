/* Three threads work at once: one loads the next input, this one draws, and one writes. */
#include <malloc.h>

#include "base/alloc.h"
#include "viewer/commands.h"
#include "viewer/render/naming.h"
#include "viewer/render/posed-model.h"
#include "viewer/render/sink.h"

#define USUAL_FPS 30
#define USUAL_TURN_SECONDS 4
#define MAX_FRAMES 100000

struct loading {
	struct task task;
	struct options options;
	struct posed_model *posed; /* NULL if it failed. */
	struct error error;
};

struct batch {
	const struct options *options;
	struct darkroom *darkroom;
	struct loading loading;
	struct sink sink;
	size_t input_count, failures;
	size_t writing; /* The input whose pixels the sink has. */
	bool is_stopped;
	struct error *error;
};

static void *load(void *context)
{
	struct loading *loading = context;

	loading->posed = posed_model_create(&loading->options, &loading->error);
	return NULL;
}

static void start_loading(struct batch *batch, size_t input)
{
	struct loading *loading = &batch->loading;

	loading->posed = NULL;
	if (input == batch->input_count)
		return;
	loading->options = *batch->options;
	if (batch->options->file)
		loading->options.file = batch->options->files[input];
	task_start(&loading->task, load, loading);
}

/* The caller reports a lone input's failure. */
static void note_failure(struct batch *batch, const struct error *error)
{
	if (batch->input_count > 1)
		error_report(error);
	else if (batch->failures == 0)
		*batch->error = *error;
	batch->failures++;
}

/* Waits for the last write. False if that has ended the work on this input. */
static bool settle(struct batch *batch, size_t input)
{
	struct error error;

	if (sink_wait(&batch->sink, &error))
		return true;
	note_failure(batch, &error);
	batch->is_stopped |= batch->options->render.raw;
	return batch->writing != input && !batch->is_stopped;
}

static void unpremultiply(const struct image *image)
{
	struct rgba8 *end = image->pixels + (size_t)image->width * (size_t)image->height;

	for (struct rgba8 *pixel = image->pixels; pixel < end; pixel++) {
		uint8_t *channels[] = { &pixel->r, &pixel->g, &pixel->b };
		unsigned alpha = pixel->a;

		for (size_t i = 0; alpha > 0 && alpha < 255 && i < ARRAY_LENGTH(channels); i++)
			*channels[i] =
				(uint8_t)MIN((*channels[i] * 255U + alpha / 2) / alpha, 255U);
	}
}

static bool fail_drawing(struct batch *batch, size_t input, struct error *error)
{
	if (batch->input_count > 1)
		error_prefix(error, "%s: ", batch->options->files[input]);
	if (settle(batch, input))
		note_failure(batch, error);
	/* Part of a frame would put every later one out of step. */
	batch->is_stopped |= batch->options->render.raw && batch->sink.is_mid_picture;
	if (!darkroom_recover(batch->darkroom, error)) {
		error_report(error);
		batch->is_stopped = true;
	}
	return false;
}

/* A model's texture often has the very name that its thumbnail would get. */
static bool spares_sources(const struct batch *batch, const struct posed_model *posed, int frame,
			   struct error *error)
{
	const struct loaded_slide *loaded = posed->loaded;
	char *path = naming_path(batch->options, posed->options.file, frame);
	bool spares =
		!(stamps_include(&loaded->stamps, path) ||
		  stamps_include(&loaded->layout->stamps, path)) ||
		FAIL(error, "%s: the picture must not replace a file that it is drawn from", path);

	free(path);
	return spares;
}

static bool render_picture(struct batch *batch, size_t input, const struct posed_model *posed,
			   int frame)
{
	const struct subject subject = posed_model_subject(posed);
	struct image band = { 0 };
	struct error error;

	if (!spares_sources(batch, posed, frame, &error))
		return fail_drawing(batch, input, &error);
	for (int top = 0; top < subject.height; top += band.height) {
		if (!darkroom_draw_band(batch->darkroom, &subject, top, &band, &error))
			return fail_drawing(batch, input, &error);
		if (batch->options->render.transparent)
			unpremultiply(&band);
		if (!settle(batch, input)) {
			free(band.pixels);
			return false;
		}
		batch->writing = input;
		sink_put(&batch->sink,
			 (struct delivery){ naming_path(batch->options, posed->options.file, frame),
					    band, top });
	}
	return true;
}

static bool count_frames(const struct posed_model *posed, double fps, int *count,
			 struct error *error)
{
	const struct options *options = &posed->options;
	double seconds =
		options->render.turntable ? USUAL_TURN_SECONDS : posed_model_clip_seconds(posed);

	*count = MAX(options->frames, 1);
	if (options->frames > 0 || !options_want_sequence(options))
		return true;
	if (!(seconds > 0 && seconds * fps <= MAX_FRAMES))
		return FAIL(error, "--fps needs --frames, or a clip that lasts up to %d frames",
			    MAX_FRAMES);
	*count = (int)MAX(round(seconds * fps), 1);
	return true;
}

static void render_frames(struct batch *batch, size_t input, struct posed_model *posed)
{
	const struct render_options *render = &batch->options->render;
	double fps = render->fps > 0 ? render->fps : USUAL_FPS;
	bool is_held = !isnan(batch->options->time) && !options_play_from_time(batch->options);
	int count = 0;
	struct error error;

	if (!count_frames(posed, fps, &count, &error)) {
		fail_drawing(batch, input, &error);
		return;
	}
	for (int frame = 0; frame < count; frame++) {
		double turns = render->turntable ? (double)frame / count : 0;

		if (frame > 0 &&
		    !posed_model_pose(posed, turns, is_held ? 0 : frame / fps, &error)) {
			fail_drawing(batch, input, &error);
			return;
		}
		if (!render_picture(batch, input, posed, frame))
			return;
	}
}

static void render_inputs(struct batch *batch)
{
	struct loading *loading = &batch->loading;

	for (size_t input = 0; input < batch->input_count && !batch->is_stopped; input++) {
		task_wait(&loading->task);

		struct posed_model *posed = loading->posed;

		if (!posed)
			note_failure(batch, &loading->error);
		start_loading(batch, input + 1);
		if (posed)
			render_frames(batch, input, posed);
		posed_model_destroy(posed);
	}
	settle(batch, batch->input_count);
}

/* Each picture needs the memory that the last one freed, and fresh pages are slow to come by. */
static void keep_freed_memory(void)
{
	mallopt(M_MMAP_THRESHOLD, 16 << 20);
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

bool command_render(const struct options *options, struct error *error)
{
	struct batch batch = { .options = options,
			       .sink.options = options,
			       .input_count = MAX(options->file_count, 1),
			       .error = error };

	if (batch.input_count > 1 || options_want_sequence(options))
		keep_freed_memory();
	start_loading(&batch, 0);
	batch.darkroom = darkroom_create(
		&(struct darkroom_options){ .casts_rays = options->reference,
					    .device = options->device,
					    .tile_size = options->render.tile_size },
		error);
	if (batch.darkroom)
		render_inputs(&batch);
	task_wait(&batch.loading.task);
	posed_model_destroy(batch.loading.posed);

	bool done = sink_finish(&batch.sink,
				!batch.is_stopped && batch.failures < batch.input_count, error) &&
		    batch.darkroom;

	darkroom_destroy(batch.darkroom);
	if (done && batch.failures > 0 && batch.input_count > 1)
		return batch.is_stopped ? FAIL(error, "the remaining inputs were not drawn")
					: FAIL(error, "%zu of %zu inputs failed", batch.failures,
					       batch.input_count);
	return done && batch.failures == 0;
}
