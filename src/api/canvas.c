/* Puts a canvas on a workstation's layer: one of its own, or one that PHIGS has opened. */
#include "api/canvas.h"

#include "api/call.h"
#include "base/png.h"
#include "output/console.h"
#include "phigs/station/types.h"

/* Copies changed rows to the middle of the layer. Runs on the display thread. */
static bool paint(void *context, struct workstation *workstation)
{
	struct vitrine_canvas *canvas = context;
	struct canvas *pixels = &canvas->pixels;
	/* A row's mark may arrive just after its announcement has gone, so look once more. */
	bool look_again = atomic_exchange(&canvas->announced, false);
	struct vec2 size = workstation_size(workstation);
	int width = (int)size.x, height = (int)size.y;
	int left = (width - pixels->width) / 2, bottom = (height - pixels->height) / 2;

	for (int y = MAX(-bottom, 0); canvas->shown && y < MIN(pixels->height, height - bottom);
	     y++) {
		int row = height - 1 - (bottom + y);

		if (!canvas_take_row(pixels, y))
			continue;

		struct image *layer = workstation_edit_layer(workstation, row, row + 1);

		canvas_copy_row(pixels, MAX(-left, 0), y, MIN(pixels->width, width),
				!canvas->empty_store,
				&layer->pixels[(size_t)row * (size_t)width + (size_t)MAX(left, 0)]);
	}
	return look_again;
}

static void part(void *context)
{
	struct vitrine_canvas *canvas = context;

	canvas->workstation = NULL;
}

/* With the lock held. A width of 0 covers the workstation. */
static struct vitrine_canvas *attach(struct workstation *workstation, int width, int height)
{
	struct vitrine_canvas *canvas = alloc_zeroed(1, sizeof(*canvas));
	struct vec2 size = workstation_size(workstation);

	canvas_init(&canvas->pixels, width ? width : (int)size.x, height ? height : (int)size.y);
	canvas->workstation = workstation;
	*workstation_painter(workstation) = (struct layer_painter){ canvas, paint, part };
	return canvas;
}

/* The environment means what it does to PHIGS. */
static bool choose_output(struct workstation_options *options)
{
	const struct station_type display = { .number = PWST_DISPLAY };
	Pint_size size = { options->width, options->height };
	bool chosen = api_enter(NEEDS_NOTHING);

	options->headless = station_type_is_headless(&display);
	if (options->headless && size.size_x == 0)
		chosen = api_accept(station_type_size(&display, &size));
	else if (!options->headless)
		chosen = api_accept(station_check_display());
	options->width = size.size_x;
	options->height = size.size_y;
	return api_leave(chosen);
}

static bool check_size(int width, int height)
{
	if ((width == 0 && height == 0) ||
	    (MIN(width, height) > 0 && MAX(width, height) <= VITRINE_CANVAS_MAX_SIDE))
		return true;
	return API_FAIL("a canvas cannot be %d by %d: each side runs from 1 to %d", width, height,
			VITRINE_CANVAS_MAX_SIDE);
}

struct vitrine_canvas *vitrine_canvas_create(int width, int height)
{
	struct workstation_options options = { .on_demand = true,
					       .keeps_size = true,
					       .width = width,
					       .height = height,
					       .samples = 1 };

	if (!check_size(width, height) || !choose_output(&options))
		return NULL;
	options.store = store_create();

	struct workstation *workstation = workstation_open(&options);

	if (!workstation_wait_ready(workstation, api_error())) {
		workstation_close(workstation);
		store_destroy(options.store);
		return NULL;
	}
	if (!options.headless) {
		atexit(console_give_back);
		stations_note_other_drawing();
	}
	workstation_lock(workstation);

	struct vitrine_canvas *canvas = attach(workstation, width, height);

	canvas->empty_store = options.store;
	if (station_output_path())
		canvas->output = alloc_string(station_output_path());
	workstation_unlock(workstation);
	return canvas;
}

struct vitrine_canvas *vitrine_canvas_create_over(int workstation)
{
	struct vitrine_canvas *canvas = NULL;
	struct station *station = NULL;

	if (api_enter_station(workstation, &station) &&
	    (!workstation_painter(station->core)->paint ||
	     API_FAIL("workstation %d has a canvas already", workstation)))
		canvas = attach(station->core, 0, 0);
	api_leave(true);
	return canvas;
}

void vitrine_canvas_show(struct vitrine_canvas *canvas)
{
	if (!canvas || !canvas->workstation)
		return;
	workstation_lock(canvas->workstation);
	canvas->shown = true;
	workstation_unlock(canvas->workstation);
}

bool vitrine_canvas_wait(struct vitrine_canvas *canvas, double seconds)
{
	return canvas && canvas->workstation && workstation_linger(canvas->workstation, seconds);
}

static bool close_own_workstation(struct vitrine_canvas *canvas)
{
	struct image picture = { 0 };
	bool succeeded = workstation_check(canvas->workstation, api_error());

	if (succeeded && canvas->output)
		succeeded = workstation_read(canvas->workstation, &picture, api_error()) &&
			    png_write(&picture, canvas->output, api_error());
	workstation_close(canvas->workstation);
	stations_note_other_drawing();
	store_destroy(canvas->empty_store);
	free(picture.pixels);
	free(canvas->output);
	return succeeded;
}

static void detach(struct workstation *workstation)
{
	workstation_lock(workstation);
	*workstation_painter(workstation) = (struct layer_painter){ 0 };
	workstation_drop_layer(workstation);
	workstation_unlock(workstation);
}

bool vitrine_canvas_destroy(struct vitrine_canvas *canvas)
{
	bool succeeded = true;

	if (!canvas)
		return true;
	if (canvas->empty_store)
		succeeded = close_own_workstation(canvas);
	else if (canvas->workstation)
		detach(canvas->workstation);
	canvas_finish(&canvas->pixels);
	free(canvas);
	return succeeded;
}
