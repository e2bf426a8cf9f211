#include "check/screen.h"

#include <errno.h>
#include <string.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "output/display.h"

struct screen {
	struct display_options options;
	struct display *display;
	struct renderer *renderer;
	char *status;
	int in_a_row; /* Pictures queued, of which the last two can be compared. */
	uint32_t last_vblank;
};

static void drop_renderer(void *context)
{
	struct screen *screen = context;

	renderer_destroy(screen->renderer);
	screen->renderer = NULL;
}

static void note_status(void *context, const char *line)
{
	struct screen *screen = context;

	free(screen->status);
	screen->status = alloc_string(line);
}

static bool paint(void *context, unsigned framebuffer, struct mounting mounting,
		  struct error *error)
{
	const struct screen *screen = context;

	return renderer_present(screen->renderer, &(struct overlay){ 0 }, framebuffer, mounting,
				error);
}

static bool wait_for_event(struct screen *screen, struct error *error)
{
	struct pollfd fds[DISPLAY_MAX_FDS];
	size_t count = display_fds(screen->display, fds);
	uint64_t now_us = clock_now_us(), due_us = MAX(display_due_us(screen->display), now_us);

	if (poll(fds, count, (int)MIN((due_us - now_us) / 1000 + 1, 1000)) < 0)
		return errno == EINTR ||
		       FAIL(error, "cannot wait for the display: %s", strerror(errno));
	return display_dispatch(screen->display, fds, error);
}

static bool is_on(const struct screen *screen, struct error *error)
{
	return display_info(screen->display)->state == DISPLAY_ON ||
	       FAIL(error, "the display is not showing the picture: %s", screen->status);
}

struct screen *screen_create(const char *device, struct error *error)
{
	struct screen *screen = alloc_zeroed(1, sizeof(*screen));

	screen->options.patience = PATIENCE_NONE;
	screen->status = alloc_string("");
	screen->display = display_create(
		device, &screen->options,
		(struct display_listener){ screen, drop_renderer, note_status, paint });
	if (wait_for_event(screen, error) && is_on(screen, error)) {
		screen->renderer = renderer_create(&(struct renderer_options){ 0 });
		return screen;
	}
	screen_destroy(screen);
	return NULL;
}

void screen_destroy(struct screen *screen)
{
	if (!screen)
		return;
	drop_renderer(screen);
	display_destroy(screen->display);
	free(screen->status);
	free(screen);
}

struct renderer *screen_renderer(const struct screen *screen)
{
	return screen->renderer;
}

const char *screen_description(const struct screen *screen)
{
	return screen->status;
}

bool screen_show(struct screen *screen, uint64_t *missed, struct error *error)
{
	while (screen->renderer && is_on(screen, error) && display_is_busy(screen->display)) {
		if (!wait_for_event(screen, error))
			return false;
	}
	if (!screen->renderer)
		return FAIL(error, "the GPU was reset");
	if (!is_on(screen, error))
		return false;

	uint32_t vblank = display_info(screen->display)->vblank;

	/* Some drivers do not count, and always say 0. */
	if (screen->in_a_row == 2 && vblank != screen->last_vblank)
		*missed += vblank - screen->last_vblank - 1;
	screen->in_a_row = MIN(screen->in_a_row + 1, 2);
	screen->last_vblank = vblank;
	display_note_new_picture(screen->display);
	return display_show(screen->display, error);
}

void screen_excuse(struct screen *screen)
{
	screen->in_a_row = 0;
}
