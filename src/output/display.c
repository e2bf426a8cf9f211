#include "output/display.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/clock.h"
#include "output/hotplug.h"
#include "output/mode.h"
#include "output/search.h"
#include "output/status.h"

#define NEVER UINT64_MAX
#define FIRST_DELAY_US 50000
/* Nothing announces that another master has left. A card or display that comes is announced. */
#define LONGEST_DELAY_FOR_MASTER_US 1000000
#define LONGEST_DELAY_US 30000000

static_assert(DISPLAY_MAX_FDS == MAX_CARDS + 1, "each card has one, and so has udev");

struct display {
	struct display_info info;
	struct display_listener listener;
	struct udev_monitor *hotplug;
	struct search search;
	struct gpu *gpu;
	struct status status;
	bool wants_sleep;
	bool is_unannounced; /* The screens have been lit, and no picture has reached them yet. */
	uint64_t retry_us, delay_us; /* While waiting: the next attempt, and the gap after it. */
};

static atomic_int display_count;

static enum patience choose_patience(enum patience asked)
{
	const char *no_wait = getenv("VITRINE_NO_WAIT");
	/* A program that opens a second display would wait for itself. */
	bool is_second = display_count++ > 0;

	return is_second || (no_wait && strcmp(no_wait, "1") == 0) ? PATIENCE_NONE : asked;
}

struct display *display_create(const char *device, const struct display_options *options,
			       struct display_listener listener)
{
	struct display *display = alloc_zeroed(1, sizeof(*display));

	display->listener = listener;
	display->hotplug = hotplug_create();
	display->search = (struct search){ .device = device, .options = *options };
	display->search.options.patience = choose_patience(options->patience);
	display->search.is_lenient = display->search.options.patience == PATIENCE_ENDLESS;
	return display;
}

static void drop_gpu(struct display *display)
{
	if (!display->gpu)
		return;
	display->listener.losing_context(display->listener.context);
	ARRAY_FOR_EACH (mirror, &display->search.mirrors)
		mirror_drop_screens(*mirror);
	gpu_destroy(display->gpu);
	display->gpu = NULL;
	display->info.has_context = false;
}

static void drop_mirror(struct display *display, size_t index)
{
	struct mirror **mirrors = display->search.mirrors.items, *mirror = mirrors[index];

	if (display->gpu && display->gpu->card == mirror->card)
		drop_gpu(display);
	mirror_destroy(mirror);
	for (display->search.mirrors.count--; index < display->search.mirrors.count; index++)
		mirrors[index] = mirrors[index + 1];
}

void display_destroy(struct display *display)
{
	if (!display)
		return;
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		if ((*mirror)->screens.count > 0)
			card_restore((*mirror)->card);
	}
	while (display->search.mirrors.count > 0)
		drop_mirror(display, 0);
	search_finish(&display->search);
	hotplug_destroy(display->hotplug);
	free(display);
	display_count--;
}

const struct display_info *display_info(const struct display *display)
{
	return &display->info;
}

static void announce(struct display *display, const char *line)
{
	if (status_set(&display->status, line, clock_now_us()))
		display->listener.status_changed(display->listener.context, display->status.line);
}

static void announce_screens(struct display *display)
{
	char line[STATUS_SIZE] = "";
	FILE *text = fmemopen(line, sizeof(line) - 1, "w");

	if (!text)
		return;
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		if ((*mirror)->wanted.count == 0)
			continue;
		fprintf(text, "%s, ", (*mirror)->card->path);
		for (size_t i = 0; i < (*mirror)->wanted.count; i++) {
			const struct route *route = &(*mirror)->wanted.items[i];

			fprintf(text, "%s, %s%s, ", route->name.text, mode_label(&route->mode).text,
				i < (*mirror)->screens.count ? "" : " refused");
		}
		fprintf(text, "%s, ", mirror_method_name(*mirror));
	}
	fputs(display->gpu->name, text);
	fclose(text);
	announce(display, line);
}

static void start_over(struct display *display)
{
	if (display->info.state != DISPLAY_AWAY)
		display->info.state = DISPLAY_WAITING;
	display->retry_us = display->delay_us = 0;
}

static void wait_out(struct display *display, enum obstacle obstacle, const struct error *cause)
{
	uint64_t longest_us =
		obstacle == OBSTACLE_OTHER_MASTER ? LONGEST_DELAY_FOR_MASTER_US : LONGEST_DELAY_US;
	char line[sizeof(*cause) + 16];

	display->info.state = DISPLAY_WAITING;
	display->retry_us = clock_now_us() + MIN(display->delay_us, longest_us);
	display->delay_us = CLAMP(2 * display->delay_us, FIRST_DELAY_US, longest_us);
	snprintf(line, sizeof(line), "waiting: %s%s%s", cause->message,
		 cause->remedy[0] ? "; " : "", cause->remedy);
	announce(display, line);
}

/* A lost card or master is left for the search to word, so that it is said once. */
static void mend(struct display *display, struct mirror *mirror, const struct error *cause)
{
	if (!card_is_present(mirror->card) || !drmIsMaster(mirror->card->fd))
		start_over(display);
	else if (gpu_is_lost(display->gpu))
		wait_out(display, OBSTACLE_FAULT,
			 &(struct error){ .message = "the GPU was reset" });
	else
		wait_out(display, OBSTACLE_FAULT, cause);
	if (mirror_note_failure(mirror, display->gpu))
		start_over(display);
}

static void drop_the_dead(struct display *display)
{
	for (size_t i = display->search.mirrors.count; i-- > 0;) {
		if (!card_is_present(display->search.mirrors.items[i]->card))
			drop_mirror(display, i);
	}
	if (display->gpu && gpu_is_lost(display->gpu))
		drop_gpu(display);
}

/* On a card that has a display, and on real hardware if any of those has some. */
static bool find_gpu(struct display *display, struct error *error)
{
	const struct card *cards[MAX_CARDS];
	size_t count = 0;

	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		if ((*mirror)->wanted.count == 0)
			continue;
		if (display->gpu && display->gpu->card == (*mirror)->card)
			return true;
		cards[count++] = (*mirror)->card;
	}
	drop_gpu(display);
	for (size_t i = 0; i < count && (!display->gpu || display->gpu->is_software); i++) {
		gpu_destroy(display->gpu);
		display->gpu = gpu_create(cards[i], error);
	}
	if (!display->gpu && count > 1)
		display->gpu = gpu_create(cards[0], error);
	display->info.has_context = display->gpu != NULL;
	display->info.is_software = display->gpu && display->gpu->is_software;
	return display->gpu != NULL;
}

/* The named one, or else the main one. NULL if there is none. */
static const struct screen *find_screen(const struct display *display, const char *name)
{
	const struct screen *main = NULL;

	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		ARRAY_FOR_EACH (screen, &(*mirror)->screens) {
			if (name && strcmp(screen->route.name.text, name) == 0)
				return screen;
			if (!main || (screen->route.is_built_in && !main->route.is_built_in))
				main = screen;
		}
	}
	return main;
}

static struct mounting place(const struct screen *screen)
{
	return (struct mounting){ screen->route.mode.hdisplay, screen->route.mode.vdisplay,
				  screen->route.turns };
}

/* One card that fails does not darken the others. */
static bool light(struct display *display, struct error *error)
{
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		if (!mirror_light(*mirror, display->gpu, !display->wants_sleep, error))
			mirror_drop_screens(*mirror);
	}

	const struct screen *main = find_screen(display, NULL);

	if (!main)
		return false;

	struct vec2 size = mounting_upright_size(place(main));

	display->info.width = (int)size.x;
	display->info.height = (int)size.y;
	display->info.refresh_us = (uint64_t)lround(1e6 / mode_refresh_hz(&main->route.mode));
	return true;
}

static enum obstacle build(struct display *display, struct error *error)
{
	drop_the_dead(display);

	enum obstacle obstacle = search_run(&display->search, error);

	/* A display that comes back may need its link trained, which only a real mode set does. */
	if (obstacle == OBSTACLE_NO_DISPLAY)
		light(display, &(struct error){ 0 });
	if (obstacle == OBSTACLE_NONE && !(find_gpu(display, error) && light(display, error)))
		return OBSTACLE_FAULT;
	return obstacle;
}

static bool is_worth_a_wait(const struct display *display, enum obstacle obstacle)
{
	enum patience patience = display->search.options.patience;

	return display->info.width > 0 || patience == PATIENCE_ENDLESS ||
	       (patience == PATIENCE_DISPLAY && obstacle != OBSTACLE_FAULT);
}

static bool attempt(struct display *display, struct error *error)
{
	struct error cause = { 0 };
	enum obstacle obstacle = build(display, &cause);

	if (obstacle != OBSTACLE_NONE && !is_worth_a_wait(display, obstacle)) {
		*error = cause;
		return false;
	}
	if (obstacle != OBSTACLE_NONE) {
		wait_out(display, obstacle, &cause);
		return true;
	}
	display->search.is_lenient = true;
	display->info.state = display->wants_sleep ? DISPLAY_ASLEEP : DISPLAY_ON;
	display->is_unannounced = true;
	/* After a fault, only a picture on the screen is news. */
	if (display->wants_sleep)
		announce(display, "the display is asleep; any input wakes it");
	else if (!display->status.line[0])
		announce_screens(display);
	return true;
}

size_t display_fds(const struct display *display, struct pollfd fds[DISPLAY_MAX_FDS])
{
	size_t count = 0;

	fds[count++] = (struct pollfd){ hotplug_fd(display->hotplug), .events = POLLIN };
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		bool awaits_flip =
			display->info.state == DISPLAY_ON && mirror_due_us(*mirror) != NEVER;

		fds[count++] =
			(struct pollfd){ awaits_flip ? (*mirror)->card->fd : -1, .events = POLLIN };
	}
	return count;
}

uint64_t display_due_us(const struct display *display)
{
	uint64_t due_us = NEVER;

	if (display->info.state != DISPLAY_ON)
		return display->info.state == DISPLAY_WAITING ? display->retry_us : NEVER;
	ARRAY_FOR_EACH (mirror, &display->search.mirrors)
		due_us = MIN(due_us, mirror_due_us(*mirror));
	return due_us;
}

static void note_pictures(struct display *display, struct mirror *mirror)
{
	if (!mirror->has_shown)
		return;
	mirror->has_shown = false;
	display->delay_us = 0;
	display->info.vblank = find_screen(display, NULL)->vblank;
	if (display->is_unannounced)
		announce_screens(display);
	display->is_unannounced = false;
}

/* At boot a GPU's driver may come after the display's, and Mesa looks for it only once. */
static void follow_hotplug(struct display *display)
{
	if (hotplug_drain(display->hotplug) && display->gpu && display->gpu->is_software)
		display->gpu->is_lost = true;
	start_over(display);
}

bool display_dispatch(struct display *display, const struct pollfd *fds, struct error *error)
{
	for (size_t i = 0; i < display->search.mirrors.count && display->info.state == DISPLAY_ON;
	     i++) {
		struct mirror *mirror = display->search.mirrors.items[i];
		struct error cause;

		if (mirror_dispatch(mirror, fds[i + 1].revents != 0, &cause))
			note_pictures(display, mirror);
		else
			mend(display, mirror, &cause);
	}
	if (fds[0].revents)
		follow_hotplug(display);
	return display->info.state != DISPLAY_WAITING || clock_now_us() < display->retry_us ||
	       attempt(display, error);
}

bool display_is_busy(const struct display *display)
{
	return display->info.state == DISPLAY_ON && find_screen(display, NULL)->is_queued;
}

void display_note_new_picture(struct display *display)
{
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		ARRAY_FOR_EACH (screen, &(*mirror)->screens)
			screen->is_stale = true;
	}
}

static bool show_on(struct display *display, struct mirror *mirror, struct screen *screen,
		    struct error *error)
{
	const struct display_listener *listener = &display->listener;
	struct window *window = screen->window;
	bool has_begun = window->calls->begin(window, error);
	bool is_painted = has_begun && listener->paint(listener->context, window->framebuffer,
						       place(screen), error);

	if (has_begun && !is_painted)
		return !display_audit(display);
	if (is_painted && !gpu_is_lost(display->gpu) && mirror_flip(mirror, screen, error))
		note_pictures(display, mirror);
	else
		mend(display, mirror, error);
	return true;
}

bool display_show(struct display *display, struct error *error)
{
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		for (size_t i = 0;
		     display->info.state == DISPLAY_ON && i < (*mirror)->screens.count; i++) {
			struct screen *screen = &(*mirror)->screens.items[i];

			if (screen->is_stale && !screen->is_queued &&
			    !show_on(display, *mirror, screen, error))
				return false;
		}
	}
	return true;
}

/* A card that has failed while another works is not waited for, so it is tried again here. */
void display_check_up(struct display *display)
{
	if (display->info.state != DISPLAY_ON || !display_audit(display))
		return;
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		if ((*mirror)->wanted.count > 0 && (*mirror)->screens.count == 0)
			start_over(display);
	}
}

bool display_audit(struct display *display)
{
	if (display->info.state != DISPLAY_ON)
		return !display->gpu ||
		       (!gpu_is_lost(display->gpu) && card_is_present(display->gpu->card));
	ARRAY_FOR_EACH (mirror, &display->search.mirrors) {
		if (gpu_is_lost(display->gpu) || !mirror_is_intact(*mirror)) {
			mend(display, *mirror,
			     &(struct error){ .message =
						      "another program has changed the screen" });
			return false;
		}
	}
	return true;
}

void display_set_asleep(struct display *display, bool asleep)
{
	if (asleep != display->wants_sleep)
		start_over(display);
	display->wants_sleep = asleep;
}

void display_set_away(struct display *display, bool away)
{
	display->info.state = away ? DISPLAY_AWAY : DISPLAY_WAITING;
	start_over(display);
	if (!away)
		return;
	ARRAY_FOR_EACH (mirror, &display->search.mirrors)
		drmDropMaster((*mirror)->card->fd);
	announce(display, "another virtual terminal has the display");
}

struct mounting display_mounting(const struct display *display, const char *connector)
{
	const struct screen *screen = find_screen(display, connector);

	return screen ? place(screen)
		      : (struct mounting){ display->info.width, display->info.height, 0 };
}
