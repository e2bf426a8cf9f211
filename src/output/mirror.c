#include "output/mirror.h"

#include "base/clock.h"
#include "output/mode.h"

#define FAILED_FRAMES_FOR_CHANGE 3

/* From the best to the last resort. A driver may claim one and then refuse it at any step. */
static const struct method {
	const char *name;
	const struct kms *kms;
	bool uses_modifiers, flips;
} methods[] = {
	{ "atomic KMS with modifiers", &kms_atomic, true, true },
	{ "atomic KMS", &kms_atomic, false, true },
	{ "legacy KMS", &kms_legacy, false, true },
	{ "legacy KMS without flips", &kms_legacy, false, false },
};

enum {
	FIRST_WITHOUT_MODIFIERS = 1,
	FIRST_LEGACY = 2,
};

static size_t first_method(const struct mirror *mirror)
{
	return mirror->card->has_atomic ? 0 : FIRST_LEGACY;
}

struct mirror *mirror_create(struct card *card)
{
	struct mirror *mirror = alloc_zeroed(1, sizeof(*mirror));

	mirror->card = card;
	mirror->method = first_method(mirror);
	card_save(card);
	return mirror;
}

void mirror_destroy(struct mirror *mirror)
{
	mirror_drop_screens(mirror);
	card_close(mirror->card);
	free(mirror);
}

void mirror_drop_screens(struct mirror *mirror)
{
	ARRAY_FOR_EACH (screen, &mirror->screens)
		screen->window->calls->destroy(screen->window);
	ARRAY_FINISH(&mirror->screens);
}

static void use_method(struct mirror *mirror, size_t method)
{
	if (method != mirror->method)
		mirror_drop_screens(mirror);
	mirror->method = method;
	mirror->failed_frames = 0;
}

static void note_shown(struct screen *screen)
{
	if (screen->is_queued)
		screen->window->calls->note_shown(screen->window);
	screen->is_queued = false;
	screen->flip_due_us = 0;
}

static void on_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds,
		    unsigned crtc, void *context)
{
	struct mirror *mirror = context;

	(void)fd, (void)seconds, (void)microseconds;
	ARRAY_FOR_EACH (screen, &mirror->screens) {
		if (screen->route.crtc == crtc && screen->flip_due_us) {
			note_shown(screen);
			screen->vblank = sequence;
			mirror->has_shown = true;
			mirror->failed_frames = 0;
		}
	}
}

static void read_events(const struct mirror *mirror)
{
	drmEventContext handlers = { .version = 3, .page_flip_handler2 = on_flip };

	drmHandleEvent(mirror->card->fd, &handlers);
}

static bool note_queued(struct screen *screen, uint32_t framebuffer)
{
	screen->route.framebuffer = framebuffer;
	screen->is_queued = framebuffer != 0;
	return screen->is_queued;
}

static struct window *create_window(const struct mirror *mirror, struct gpu *gpu,
				    const struct route *route, struct error *error)
{
	struct modifiers modifiers = { 0 };

	if (gpu->is_software || gpu->card != mirror->card)
		return window_create_dumb(mirror->card, &route->mode, error);
	if (methods[mirror->method].uses_modifiers)
		modifiers = kms_list_modifiers(mirror->card, route, WINDOW_FORMAT);

	struct window *window = window_create_gbm(gpu, &route->mode, &modifiers, error);

	ARRAY_FINISH(&modifiers.all);
	return window;
}

/* Buffers are made at first use, so only a real frame is proof of a window. */
static bool add_screen(struct mirror *mirror, struct gpu *gpu, const struct route *route,
		       struct error *error)
{
	struct window *window = create_window(mirror, gpu, route, error);

	if (!window)
		return false;
	ARRAY_PUSH(&mirror->screens, (struct screen){ *route, .window = window });
	return note_queued(&mirror->screens.items[mirror->screens.count - 1],
			   window->calls->queue_black(window, error));
}

/* Moves over the screen that has this route already, if its window works. */
static bool keep_screen(struct mirror *mirror, struct mirror *old, const struct route *route)
{
	ARRAY_FOR_EACH (screen, &old->screens) {
		if (route_equals(&screen->route, route) && screen->route.framebuffer) {
			screen->route.turns = route->turns;
			ARRAY_PUSH(&mirror->screens, *screen);
			*screen = old->screens.items[--old->screens.count];
			return true;
		}
	}
	return false;
}

static bool set_modes(struct mirror *mirror, bool on, struct error *error)
{
	struct routes routes = { .count = on ? mirror->screens.count : 0 };

	for (size_t i = 0; i < routes.count; i++)
		routes.items[i] = mirror->screens.items[i].route;

	int result = methods[mirror->method].kms->set(mirror->card, &routes);

	if (result != 0 && routes.count == 0)
		return FAIL(error, "cannot switch the displays off: %s", strerror(-result));
	if (result != 0) {
		error_set(error, "cannot set the mode %s on %s: %s",
			  mode_label(&routes.items[0].mode).text, routes.items[0].name.text,
			  strerror(-result));
		error_set_remedy(error, "try a smaller or slower one with --mode");
		return false;
	}
	ARRAY_FOR_EACH (screen, &mirror->screens)
		note_shown(screen);
	/* Earlier flips are over now, and their events must not be taken for later ones'. */
	read_events(mirror);
	return true;
}

/* The old screens go last: removing a framebuffer that is on show makes its display blink. */
static bool try_light(struct mirror *mirror, struct gpu *gpu, size_t count, bool on,
		      struct error *error)
{
	struct mirror old = { .screens = mirror->screens };
	bool is_lit = true;

	memset(&mirror->screens, 0, sizeof(mirror->screens));
	for (size_t i = 0; i < count && is_lit; i++)
		is_lit = keep_screen(mirror, &old, &mirror->wanted.items[i]) ||
			 add_screen(mirror, gpu, &mirror->wanted.items[i], error);
	is_lit = is_lit && set_modes(mirror, on, error);
	mirror_drop_screens(&old);
	return is_lit;
}

/* Whether a failure may be the method's fault. */
static bool is_ours(const struct mirror *mirror, struct gpu *gpu)
{
	return card_is_present(mirror->card) && drmIsMaster(mirror->card->fd) &&
	       !(gpu && gpu_is_lost(gpu));
}

static bool try_methods(struct mirror *mirror, struct gpu *gpu, size_t count, bool on,
			struct error *error)
{
	while (!try_light(mirror, gpu, count, on, error)) {
		if (!is_ours(mirror, gpu))
			return false;
		if (mirror->method >= FIRST_LEGACY) {
			use_method(mirror, first_method(mirror));
			return false;
		}
		use_method(mirror, mirror->method + 1);
	}
	return true;
}

bool mirror_light(struct mirror *mirror, struct gpu *gpu, bool on, struct error *error)
{
	/* A card may lack the bandwidth for all of its displays. */
	for (size_t count = mirror->wanted.count; !try_methods(mirror, gpu, count, on, error);
	     count--) {
		if (count <= 1 || !is_ours(mirror, gpu)) {
			error_prefix(error, "%s: ", mirror->card->path);
			return false;
		}
	}
	ARRAY_FOR_EACH (screen, &mirror->screens)
		screen->is_stale = true;
	return true;
}

static bool blame(const struct mirror *mirror, const struct screen *screen, struct error *error)
{
	error_prefix(error, "%s, %s: ", mirror->card->path, screen->route.name.text);
	return false;
}

bool mirror_flip(struct mirror *mirror, struct screen *screen, struct error *error)
{
	const struct method *method = &methods[mirror->method];

	if (!note_queued(screen, screen->window->calls->queue(screen->window, error)) ||
	    (!method->flips && !set_modes(mirror, true, error)))
		return blame(mirror, screen, error);
	screen->is_stale = false;
	if (!method->flips) {
		mirror->has_shown = true;
		return true;
	}

	int result = method->kms->flip(mirror->card, &screen->route, mirror);

	if (result != 0) {
		error_set(error, "cannot show a frame: %s", strerror(-result));
		return blame(mirror, screen, error);
	}
	screen->flip_due_us = clock_now_us() + FLIP_TIMEOUT_US;
	return true;
}

uint64_t mirror_due_us(const struct mirror *mirror)
{
	uint64_t due_us = UINT64_MAX;

	ARRAY_FOR_EACH (screen, &mirror->screens) {
		if (screen->flip_due_us)
			due_us = MIN(due_us, screen->flip_due_us);
	}
	return due_us;
}

static struct screen *find_overdue(const struct mirror *mirror)
{
	ARRAY_FOR_EACH (screen, &mirror->screens) {
		if (screen->flip_due_us && clock_now_us() >= screen->flip_due_us)
			return screen;
	}
	return NULL;
}

bool mirror_dispatch(struct mirror *mirror, bool is_readable, struct error *error)
{
	if (is_readable || find_overdue(mirror))
		read_events(mirror);

	struct screen *screen = find_overdue(mirror);

	if (!screen)
		return true;
	screen->flip_due_us = 0;
	error_set(error, "a frame never reached the screen");
	return blame(mirror, screen, error);
}

bool mirror_note_failure(struct mirror *mirror, struct gpu *gpu)
{
	if (!is_ours(mirror, gpu) || ++mirror->failed_frames < FAILED_FRAMES_FOR_CHANGE ||
	    mirror->method + 1 == ARRAY_LENGTH(methods))
		return false;
	use_method(mirror, mirror->method + 1);
	return true;
}

bool mirror_is_intact(const struct mirror *mirror)
{
	bool is_intact = card_is_present(mirror->card) && drmIsMaster(mirror->card->fd);

	ARRAY_FOR_EACH (screen, &mirror->screens) {
		drmModeCrtc *crtc = drmModeGetCrtc(mirror->card->fd, screen->route.crtc);

		is_intact &=
			crtc && (screen->is_queued || crtc->buffer_id == screen->route.framebuffer);
		drmModeFreeCrtc(crtc);
	}
	return is_intact;
}

const char *mirror_method_name(const struct mirror *mirror)
{
	ARRAY_FOR_EACH (screen, &mirror->screens) {
		if (screen->window->has_modifiers)
			return methods[mirror->method].name;
	}
	return methods[MAX(mirror->method, FIRST_WITHOUT_MODIFIERS)].name;
}
