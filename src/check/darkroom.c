#include "check/darkroom.h"

#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "check/screen.h"
#include "output/driver.h"
#include "output/output.h"
#include "raycast/raycast.h"

/* Hatches repeat over this many pixels from the lower left, so tiles start at multiples of it. */
#define GRID 8
/* Drawn round each tile and thrown away: a driver treats a line that is cut off as ending. */
#define MARGIN GRID
/* Up to 8K at 4 samples is drawn in one pass. */
#define MAX_SAMPLES_AT_ONCE (1 << 27)
#define MAX_TILE_SIZE 2048
#define MAX_BAND_PIXELS (1 << 24)
#define RECOVERY_SECONDS 10

struct darkroom {
	struct darkroom_options options;
	struct output *output; /* This or the next, for a GPU. */
	struct screen *screen;
	struct renderer *renderer; /* NULL for the ray caster. */
	char *driver;		   /* The name of its renderer. */
	int max_size;
	uint64_t drawing_us, missed_vblanks;
	bool is_lost;
};

/* Pixels from the lower left of the picture. It may reach outside. */
struct tile {
	int left, bottom, width, height;
};

struct frame subject_frame(const struct subject *subject)
{
	return (struct frame){ .list = scene_draw_list(subject->scene),
			       .tables = subject->tables,
			       .width = subject->width,
			       .height = subject->height,
			       .samples = subject->samples };
}

static bool open_device(struct darkroom *darkroom, const char *device, struct error *error)
{
	if (darkroom->options.on_display) {
		darkroom->screen = screen_create(device, error);
		darkroom->renderer = darkroom->screen ? screen_renderer(darkroom->screen) : NULL;
		return darkroom->screen != NULL;
	}
	darkroom->output = output_create(&(struct output_options){ .device = device }, error);
	if (darkroom->output)
		darkroom->renderer = renderer_create(&(struct renderer_options){ 0 });
	return darkroom->output != NULL;
}

static void close_device(struct darkroom *darkroom)
{
	if (darkroom->output)
		renderer_destroy(darkroom->renderer);
	output_destroy(darkroom->output);
	screen_destroy(darkroom->screen);
	darkroom->screen = NULL;
	darkroom->renderer = NULL;
	darkroom->output = NULL;
}

struct darkroom *darkroom_create(const struct darkroom_options *options, struct error *error)
{
	struct darkroom darkroom = { *options, .max_size = RAYCAST_MAX_SIZE };

	if (!options->casts_rays && !open_device(&darkroom, options->device, error))
		return NULL;
	if (darkroom.renderer) {
		darkroom.max_size = renderer_max_size(darkroom.renderer);
		darkroom.driver = alloc_string(driver_identify().renderer);
	}
	if (options->tile_size > 0)
		darkroom.max_size = MIN(darkroom.max_size, options->tile_size);
	return alloc_copy(&darkroom, 1, sizeof(darkroom));
}

void darkroom_destroy(struct darkroom *darkroom)
{
	if (!darkroom)
		return;
	close_device(darkroom);
	free(darkroom->driver);
	free(darkroom);
}

const char *darkroom_device(const struct darkroom *darkroom)
{
	return darkroom->screen ? screen_description(darkroom->screen)
				: output_info(darkroom->output)->device;
}

bool darkroom_is_lost(const struct darkroom *darkroom)
{
	return darkroom->is_lost;
}

/* When a GPU has gone, another device has its index, or Mesa drives its node in software. */
static bool has_same_driver(const struct darkroom *darkroom, struct error *error)
{
	const char *driver = driver_identify().renderer;

	return strcmp(driver, darkroom->driver) == 0 || FAIL(error, "%s is in its place", driver);
}

bool darkroom_recover(struct darkroom *darkroom, struct error *error)
{
	if (!darkroom->is_lost)
		return true;

	/* Its twin must not stand in for it. */
	char *index = darkroom->output
			      ? alloc_format("%d", output_info(darkroom->output)->device_index)
			      : NULL;
	const char *device = index ? index : darkroom->options.device;

	close_device(darkroom);
	for (int tries = 1; !open_device(darkroom, device, error) && tries < RECOVERY_SECONDS;
	     tries++)
		sleep(1);
	free(index);
	darkroom->is_lost = !darkroom->renderer || !has_same_driver(darkroom, error);
	if (darkroom->is_lost)
		error_prefix(error, "the GPU did not come back after a reset: ");
	return !darkroom->is_lost;
}

double darkroom_last_ms(const struct darkroom *darkroom)
{
	return (double)darkroom->drawing_us / 1000;
}

uint64_t darkroom_missed_vblanks(const struct darkroom *darkroom)
{
	return darkroom->missed_vblanks;
}

void darkroom_forget_vblanks(struct darkroom *darkroom)
{
	darkroom->missed_vblanks = 0;
	if (darkroom->screen)
		screen_excuse(darkroom->screen);
}

/* After a reset, every call does nothing, and reading leaves the pixels as they were. */
static bool check_context(struct darkroom *darkroom, struct error *error)
{
	darkroom->is_lost = driver_was_reset();
	return !darkroom->is_lost || FAIL(error, "the GPU was reset");
}

static bool show(struct darkroom *darkroom, struct error *error)
{
	bool shown = !darkroom->screen ||
		     screen_show(darkroom->screen, &darkroom->missed_vblanks, error);

	darkroom->is_lost = darkroom->screen && !screen_renderer(darkroom->screen);
	return shown;
}

static bool draw_once(struct darkroom *darkroom, const struct subject *subject,
		      struct image *picture, struct error *error)
{
	if (!darkroom->renderer)
		return raycast(&(struct raycast_request){ subject->network, subject->tables,
							  subject->width, subject->height,
							  subject->samples },
			       picture, error);

	const struct frame frame = subject_frame(subject);
	uint64_t start_us = clock_now_us();
	bool drawn = renderer_draw(darkroom->renderer, &frame, error);

	renderer_wait(darkroom->renderer);
	darkroom->drawing_us += clock_now_us() - start_us;
	if (drawn)
		*picture = renderer_read(darkroom->renderer);
	if (check_context(darkroom, error) && drawn && show(darkroom, error))
		return true;
	if (drawn)
		free(picture->pixels);
	*picture = (struct image){ 0 };
	return false;
}

/* Makes every view show just the tile. */
static void narrow_views(struct tables *tables, const struct subject *subject, struct tile tile)
{
	struct mat4 narrowing = mat4_scaling((struct vec3){
		(double)subject->width / tile.width, (double)subject->height / tile.height, 1 });

	narrowing.m[0][3] = (subject->width - 2.0 * tile.left) / tile.width - 1;
	narrowing.m[1][3] = (subject->height - 2.0 * tile.bottom) / tile.height - 1;
	tables->workstation_transform = mat4_multiply(&narrowing, &tables->workstation_transform);
	for (struct view *view = tables->views; view < tables->views + VIEW_COUNT; view++) {
		struct box limits = view_limits(view);

		view->projection = mat4_multiply(&narrowing, &view->projection);
		view->clip_box = (struct box){ mat4_point(&narrowing, limits.min),
					       mat4_point(&narrowing, limits.max) };
	}
}

static bool draw_tile(struct darkroom *darkroom, const struct subject *subject, struct tile tile,
		      struct image *picture, struct error *error)
{
	struct tables *tables = alloc_copy(subject->tables, 1, sizeof(*tables));
	struct subject part = *subject;

	narrow_views(tables, subject, tile);
	part.tables = tables;
	part.width = tile.width;
	part.height = tile.height;

	bool drawn = draw_once(darkroom, &part, picture, error);

	free(tables);
	return drawn;
}

/* Copies `from`, starting at that pixel of it, into `to` at column `left`, as far as it fits. */
static void paste(struct image *to, int left, int columns, const struct image *from, int x, int y)
{
	size_t size = (size_t)MIN(columns, to->width - left) * sizeof(*to->pixels);

	for (size_t row = 0; row < (size_t)to->height; row++)
		memcpy(to->pixels + row * (size_t)to->width + left,
		       from->pixels + (row + (size_t)y) * (size_t)from->width + x, size);
}

/* The size of the fewest equal steps on the grid, none above `most`, that cover `length`. */
static int even_step(int length, int most)
{
	int cells = (length + GRID - 1) / GRID, per_step = MAX(most / GRID, 1);
	int steps = (cells + per_step - 1) / per_step;

	return (cells + steps - 1) / steps * GRID;
}

static bool draw_tiled_band(struct darkroom *darkroom, const struct subject *subject, int top,
			    struct image *band, struct error *error)
{
	int most = MIN(darkroom->max_size, MAX_TILE_SIZE) - 2 * MARGIN;
	int columns = even_step(subject->width, most);
	int rows = even_step(subject->height, MIN(most, MAX_BAND_PIXELS / subject->width));
	int bottom = (subject->height - top - 1) / rows * rows;

	*band = (struct image){ subject->width, subject->height - top - bottom, NULL };
	band->pixels =
		alloc_array((size_t)band->width * (size_t)band->height, sizeof(struct rgba8));
	for (int left = 0; left < subject->width; left += columns) {
		struct tile tile = { left - MARGIN, bottom - MARGIN, columns + 2 * MARGIN,
				     rows + 2 * MARGIN };
		struct image picture = { 0 };

		if (!draw_tile(darkroom, subject, tile, &picture, error)) {
			free(band->pixels);
			*band = (struct image){ 0 };
			return false;
		}
		paste(band, left, columns, &picture, MARGIN, MARGIN + rows - band->height);
		free(picture.pixels);
	}
	return true;
}

bool darkroom_draw_band(struct darkroom *darkroom, const struct subject *subject, int top,
			struct image *band, struct error *error)
{
	double samples = (double)subject->width * subject->height * MAX(subject->samples, 4);

	if (top == 0)
		darkroom->drawing_us = 0;

	bool is_large = MAX(subject->width, subject->height) > darkroom->max_size ||
			samples > MAX_SAMPLES_AT_ONCE;
	bool drawn = is_large ? draw_tiled_band(darkroom, subject, top, band, error)
			      : draw_once(darkroom, subject, band, error);

	if (drawn && subject->decor)
		decor_paint(subject->decor, band, top);
	return drawn;
}

bool darkroom_draw(struct darkroom *darkroom, const struct subject *subject, struct image *picture,
		   struct error *error)
{
	size_t width = (size_t)subject->width;
	struct image band = { 0 };

	if (!darkroom_draw_band(darkroom, subject, 0, picture, error))
		return false;
	picture->pixels = alloc_resize(picture->pixels, width * (size_t)subject->height,
				       sizeof(*picture->pixels));
	for (; picture->height < subject->height; picture->height += band.height) {
		if (!darkroom_draw_band(darkroom, subject, picture->height, &band, error)) {
			free(picture->pixels);
			*picture = (struct image){ 0 };
			return false;
		}
		memcpy(picture->pixels + width * (size_t)picture->height, band.pixels,
		       width * (size_t)band.height * sizeof(*band.pixels));
		free(band.pixels);
	}
	return true;
}

bool darkroom_draw_reference(const struct subject *subject, struct image *picture,
			     struct error *error)
{
	return darkroom_draw(&(struct darkroom){ .max_size = RAYCAST_MAX_SIZE }, subject, picture,
			     error);
}
