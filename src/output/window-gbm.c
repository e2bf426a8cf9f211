#include <drm_fourcc.h>
#include <errno.h>

#include "output/window.h"

struct gbm_window {
	struct window base;
	struct gpu *gpu;
	struct gbm_surface *buffers;
	EGLSurface surface;
	struct gbm_bo *shown, *queued; /* Either may be NULL. Neither is drawn to. */
};

/* Kept with its buffer, which GBM may reuse or destroy. */
struct framebuffer {
	int fd;
	uint32_t id;
};

static void remove_framebuffer(struct gbm_bo *buffer, void *data)
{
	struct framebuffer *framebuffer = data;

	(void)buffer;
	drmModeRmFB(framebuffer->fd, framebuffer->id);
	free(framebuffer);
}

static bool add_framebuffer(const struct gbm_window *window, struct gbm_bo *buffer,
			    struct error *error)
{
	struct framebuffer added = { .fd = window->gpu->card->fd };
	uint32_t handles[GBM_MAX_PLANES] = { 0 }, strides[GBM_MAX_PLANES] = { 0 };
	uint32_t offsets[GBM_MAX_PLANES] = { 0 };
	uint64_t modifiers[GBM_MAX_PLANES] = { 0 };
	bool is_explicit =
		window->base.has_modifiers && gbm_bo_get_modifier(buffer) != DRM_FORMAT_MOD_INVALID;

	for (int i = 0; i < MIN(gbm_bo_get_plane_count(buffer), GBM_MAX_PLANES); i++) {
		handles[i] = gbm_bo_get_handle_for_plane(buffer, i).u32;
		strides[i] = gbm_bo_get_stride_for_plane(buffer, i);
		offsets[i] = gbm_bo_get_offset(buffer, i);
		modifiers[i] = gbm_bo_get_modifier(buffer);
	}

	int result = drmModeAddFB2WithModifiers(added.fd, gbm_bo_get_width(buffer),
						gbm_bo_get_height(buffer), WINDOW_FORMAT, handles,
						strides, offsets, is_explicit ? modifiers : NULL,
						&added.id, is_explicit ? DRM_MODE_FB_MODIFIERS : 0);

	if (result != 0)
		return FAIL(error, "cannot make a framebuffer: %s", strerror(-result));
	gbm_bo_set_user_data(buffer, alloc_copy(&added, 1, sizeof(added)), remove_framebuffer);
	return true;
}

static bool make_current(const struct gbm_window *window, EGLSurface surface)
{
	const struct egl *egl = &window->gpu->egl;

	return eglMakeCurrent(egl->display, surface, surface, egl->context);
}

static bool begin(struct window *base, struct error *error)
{
	struct gbm_window *window = (struct gbm_window *)base;

	return eglGetCurrentSurface(EGL_DRAW) == window->surface ||
	       make_current(window, window->surface) ||
	       gpu_fail(window->gpu, "draw to the window", error);
}

static bool lock_picture(struct gbm_window *window, struct error *error)
{
	/* Not every driver leaves a fence for the kernel to wait on. */
	glFinish();
	if (!eglSwapBuffers(window->gpu->egl.display, window->surface))
		return gpu_fail(window->gpu, "finish a frame", error);
	window->queued = gbm_surface_lock_front_buffer(window->buffers);
	if (!window->queued)
		return FAIL(error, "the graphics driver gave no buffer to show");
	return gbm_bo_get_user_data(window->queued) ||
	       add_framebuffer(window, window->queued, error);
}

static uint32_t queue(struct window *base, struct error *error)
{
	struct gbm_window *window = (struct gbm_window *)base;

	if (!lock_picture(window, error))
		return 0;
	return ((const struct framebuffer *)gbm_bo_get_user_data(window->queued))->id;
}

static uint32_t queue_black(struct window *base, struct error *error)
{
	if (!begin(base, error))
		return 0;
	glBindFramebuffer(GL_FRAMEBUFFER, base->framebuffer);
	glDisable(GL_SCISSOR_TEST);
	glClearColor(0, 0, 0, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	return queue(base, error);
}

static void note_shown(struct window *base)
{
	struct gbm_window *window = (struct gbm_window *)base;

	if (window->shown)
		gbm_surface_release_buffer(window->buffers, window->shown);
	window->shown = window->queued;
	window->queued = NULL;
}

static void destroy(struct window *base)
{
	struct gbm_window *window = (struct gbm_window *)base;

	while (window->shown || window->queued)
		note_shown(base);
	if (window->surface) {
		/* A surface that is current would outlive its buffers. */
		if (!make_current(window, EGL_NO_SURFACE)) {
			window->gpu->is_lost = true;
			eglReleaseThread();
		}
		eglDestroySurface(window->gpu->egl.display, window->surface);
	}
	if (window->buffers)
		gbm_surface_destroy(window->buffers);
	free(window);
}

static bool make_surface(struct gbm_window *window, const drmModeModeInfo *mode,
			 const struct modifiers *modifiers, struct error *error)
{
	const uint32_t usage = GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING;
	struct gpu *gpu = window->gpu;

	if (window->base.has_modifiers)
		window->buffers = gbm_surface_create_with_modifiers2(
			gpu->gbm, mode->hdisplay, mode->vdisplay, WINDOW_FORMAT,
			modifiers->all.items, (unsigned)modifiers->all.count, usage);
	else
		window->buffers = gbm_surface_create(gpu->gbm, mode->hdisplay, mode->vdisplay,
						     WINDOW_FORMAT, usage);
	if (!window->buffers)
		return FAIL(error, "cannot make buffers for the display: %s", strerror(errno));
	window->surface = eglCreatePlatformWindowSurface(gpu->egl.display, gpu->egl.config,
							 window->buffers, NULL);
	return window->surface || gpu_fail(gpu, "make a window", error);
}

struct window *window_create_gbm(struct gpu *gpu, const drmModeModeInfo *mode,
				 const struct modifiers *modifiers, struct error *error)
{
	static const struct window_calls calls = { begin, queue, queue_black, note_shown, destroy };
	struct gbm_window *window = alloc_zeroed(1, sizeof(*window));

	window->base = (struct window){ &calls, .has_modifiers = modifiers->all.count > 0 };
	window->gpu = gpu;
	if (make_surface(window, mode, modifiers, error))
		return &window->base;
	destroy(&window->base);
	return NULL;
}
