/* GBM, and EGL's platform for it, on top of Mesa's surfaceless one. A window is a pbuffer. */
#include <GLES3/gl3.h>
#include <drm_fourcc.h>
#include <errno.h>
#include <gbm.h>
#include <string.h>

#include "base/alloc.h"
#include "fake/parts.h"
#include "output/egl.h"
#include "support/platform.h"

struct gbm_device {
	int fd;
};

struct gbm_bo {
	struct fake_buffer *buffer;
	bool is_locked;
	void *data;
	void (*destroy_data)(struct gbm_bo *, void *);
};

struct gbm_surface {
	uint32_t width, height, format;
	uint64_t modifier;
	EGLSurface window;
	struct gbm_bo buffers[3], *front;
};

static struct gbm_surface *surfaces[16];
static const struct fake_card *card; /* Of the one device. */
static EGLDisplay display;
static enum {
	CONTEXT_WELL,
	CONTEXT_RESETTING,
	CONTEXT_LOST,
} context_state;
static bool reports_resets;
static EGLint own_error;

void (*fake_before_draw)(struct frame *frame);

WRAP(bool, renderer_draw, struct renderer *renderer, const struct frame *frame, struct error *error)
{
	struct frame altered = *frame;

	if (fake_before_draw)
		fake_before_draw(&altered);
	return real_renderer_draw(renderer, &altered, error);
}

void fake_reset_gpu(void)
{
	if (!card || card->is_software)
		return;
	context_state = CONTEXT_RESETTING;
	kms_scramble((int)(card - fake_cards), false);
}

struct gbm_device *gbm_create_device(int fd)
{
	fake_require(!card, "one GPU is enough");
	if (fake_cards[file_find(fd)->card].has_no_driver)
		return NULL;
	card = &fake_cards[file_find(fd)->card];
	fake_tally.held++;
	return alloc_copy(&(struct gbm_device){ fd }, 1, sizeof(struct gbm_device));
}

void gbm_device_destroy(struct gbm_device *gbm)
{
	fake_require(file_find(gbm->fd) && !display,
		     "EGL goes before GBM, and that before the card");
	card = NULL;
	fake_tally.held--;
	free(gbm);
}

static struct gbm_surface *create_surface(struct gbm_surface wanted, bool is_refused)
{
	struct gbm_surface **slot = surfaces;

	fake_require(!card->is_software, "software draws into no GBM buffer, whose card may go");
	if (is_refused) {
		refuse(ENOSYS);
		return NULL;
	}
	while (*slot)
		slot++;
	fake_tally.held++;
	return *slot = alloc_copy(&wanted, 1, sizeof(wanted));
}

struct gbm_surface *gbm_surface_create(UNUSED struct gbm_device *gbm, uint32_t width,
				       uint32_t height, uint32_t format, UNUSED uint32_t flags)
{
	return create_surface(
		(struct gbm_surface){ width, height, format, .modifier = DRM_FORMAT_MOD_INVALID },
		card->modifiers == MODIFIERS_REQUIRED);
}

struct gbm_surface *gbm_surface_create_with_modifiers2(UNUSED struct gbm_device *gbm,
						       uint32_t width, uint32_t height,
						       uint32_t format, const uint64_t *modifiers,
						       const unsigned count, UNUSED uint32_t flags)
{
	fake_require(count == 1 && modifiers[0] == TILED_MODIFIER,
		     "modifiers are the format's own");
	return create_surface(
		(struct gbm_surface){ width, height, format, .modifier = modifiers[0] },
		card->modifiers == MODIFIERS_REFUSED_BY_GBM);
}

void gbm_surface_destroy(struct gbm_surface *surface)
{
	struct gbm_surface **slot = surfaces;

	fake_require(!surface->window, "an EGL surface goes before its GBM one");
	while (*slot != surface)
		slot++;
	*slot = NULL;
	fake_tally.held--;
	free(surface);
}

struct gbm_bo *gbm_surface_lock_front_buffer(struct gbm_surface *surface)
{
	struct gbm_bo *front = surface->front;

	if (fake_require(front, "each swap is locked once"))
		front->is_locked = true;
	surface->front = NULL;
	return front;
}

void gbm_surface_release_buffer(UNUSED struct gbm_surface *surface, struct gbm_bo *bo)
{
	fake_require(bo->is_locked, "a buffer is released once");
	bo->is_locked = false;
}

#define GETTER(type, name, value)                        \
	type gbm_bo_get_##name(UNUSED struct gbm_bo *bo) \
	{                                                \
		return value;                            \
	}
#define PLANE_GETTER(type, name, ...)                                      \
	type gbm_bo_get_##name(UNUSED struct gbm_bo *bo, UNUSED int plane) \
	{                                                                  \
		return (type){ __VA_ARGS__ };                              \
	}

GETTER(uint32_t, width, bo->buffer->width)
GETTER(uint32_t, height, bo->buffer->height)
GETTER(uint64_t, modifier, bo->buffer->modifier)
GETTER(int, plane_count, 1)
GETTER(void *, user_data, bo->data)
PLANE_GETTER(uint32_t, stride_for_plane, bo->buffer->stride)
PLANE_GETTER(uint32_t, offset, 0)
PLANE_GETTER(union gbm_bo_handle, handle_for_plane, .u32 = bo->buffer->handle)

void gbm_bo_set_user_data(struct gbm_bo *bo, void *data,
			  void (*destroy_user_data)(struct gbm_bo *, void *))
{
	bo->data = data;
	bo->destroy_data = destroy_user_data;
}

WRAP(EGLDisplay, eglGetPlatformDisplay, EGLenum platform, void *device, const EGLAttrib *attributes)
{
	if (platform != EGL_PLATFORM_GBM_KHR)
		return real_eglGetPlatformDisplay(platform, device, attributes);
	return display = real_eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
}

/* The driver stays loaded, which saves most of a recovery's time. */
WRAP(EGLBoolean, eglTerminate, EGLDisplay which)
{
	if (which != display)
		return real_eglTerminate(which);
	display = NULL;
	return EGL_TRUE;
}

WRAP(EGLBoolean, eglChooseConfig, EGLDisplay which, const EGLint *wanted, EGLConfig *configs,
     EGLint room, EGLint *count)
{
	static const EGLint pbuffers[] = { EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
					   EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE };

	if (!real_eglChooseConfig(which, which == display ? pbuffers : wanted, configs, room,
				  count))
		return EGL_FALSE;

	for (EGLint i = 0; which == display && configs && i < card->first_config; i++) {
		EGLConfig first = configs[0];

		memmove(configs, configs + 1, (size_t)(*count - 1) * sizeof(*configs));
		configs[*count - 1] = first;
	}
	return EGL_TRUE;
}

WRAP(EGLBoolean, eglGetConfigAttrib, EGLDisplay which, EGLConfig config, EGLint name, EGLint *value)
{
	EGLint red = 0, alpha = 0;

	if (which != display || name != EGL_NATIVE_VISUAL_ID)
		return real_eglGetConfigAttrib(which, config, name, value);
	real_eglGetConfigAttrib(which, config, EGL_RED_SIZE, &red);
	real_eglGetConfigAttrib(which, config, EGL_ALPHA_SIZE, &alpha);
	*value = alpha ? GBM_FORMAT_ARGB8888 : GBM_FORMAT_XRGB8888;
	if (red != 8)
		*value = red > 8 ? GBM_FORMAT_XRGB2101010 : GBM_FORMAT_RGB565;
	return EGL_TRUE;
}

WRAP(EGLContext, eglCreateContext, EGLDisplay which, EGLConfig config, EGLContext shared,
     const EGLint *attributes)
{
	EGLContext context = real_eglCreateContext(which, config, shared, attributes);

	reports_resets = false;
	for (const EGLint *at = attributes; *at != EGL_NONE; at += 2)
		reports_resets |= at[1] == EGL_LOSE_CONTEXT_ON_RESET_EXT;
	context_state = CONTEXT_WELL;
	fake_tally.contexts += context != NULL;
	fake_tally.held += context != NULL;
	return context;
}

WRAP(EGLBoolean, eglDestroyContext, EGLDisplay which, EGLContext context)
{
	fake_tally.held--;
	return real_eglDestroyContext(which, context);
}

static GLenum get_reset_status(void)
{
	if (!reports_resets || context_state != CONTEXT_RESETTING)
		return GL_NO_ERROR;
	context_state = CONTEXT_LOST;
	return 0x8254; /* GL_INNOCENT_CONTEXT_RESET */
}

typedef void (*function)(void);

WRAP(function, eglGetProcAddress, const char *name)
{
	return strstr(name, "glGetGraphicsResetStatus") ? (function)get_reset_status
							: real_eglGetProcAddress(name);
}

WRAP(const GLubyte *, glGetString, GLenum name)
{
	return name == GL_RENDERER && card && !card->is_software ? (const GLubyte *)"Fake GPU"
								 : real_glGetString(name);
}

WRAP(void, glGetIntegerv, GLenum name, GLint *value)
{
	real_glGetIntegerv(name, value);
	if (name == GL_MAX_SAMPLES && !DISGUISE_MAY_MULTISAMPLE)
		*value = 1;
}

WRAP(EGLint, eglGetError, void)
{
	EGLint code = own_error ? own_error : real_eglGetError();

	own_error = 0;
	return code;
}

WRAP(EGLSurface, eglCreatePlatformWindowSurface, EGLDisplay which, EGLConfig config, void *native,
     UNUSED const EGLAttrib *attributes)
{
	struct gbm_surface *surface = native;
	EGLint visual = 0;

	fake_eglGetConfigAttrib(which, config, EGL_NATIVE_VISUAL_ID, &visual);
	if ((uint32_t)visual != surface->format) {
		own_error = EGL_BAD_MATCH;
		return EGL_NO_SURFACE;
	}
	return surface->window = eglCreatePbufferSurface(
		       which, config,
		       (EGLint[]){ EGL_WIDTH, (EGLint)surface->width, EGL_HEIGHT,
				   (EGLint)surface->height, EGL_NONE });
}

static struct gbm_surface *find_surface(EGLSurface window)
{
	struct gbm_surface **slot = surfaces;

	while (!*slot || (*slot)->window != window)
		slot++;
	return *slot;
}

WRAP(EGLBoolean, eglDestroySurface, EGLDisplay which, EGLSurface window)
{
	struct gbm_surface *surface = find_surface(window);

	fake_require(eglGetCurrentSurface(EGL_DRAW) != window,
		     "a surface that goes is not current");
	for (size_t i = 0; i < ARRAY_LENGTH(surface->buffers); i++) {
		struct gbm_bo *bo = &surface->buffers[i];

		fake_require(!bo->is_locked, "buffers are released before their surface goes");
		if (bo->destroy_data)
			bo->destroy_data(bo, bo->data);
		if (bo->buffer)
			buffer_destroy(bo->buffer);
	}
	surface->window = NULL;
	return real_eglDestroySurface(which, window);
}

static void read_window(const struct fake_buffer *buffer)
{
	struct rgba8 *pixels = alloc_array((size_t)buffer->width * buffer->height, sizeof(*pixels));
	const struct rgba8 *from = pixels;

	glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
	glReadPixels(0, 0, (GLsizei)buffer->width, (GLsizei)buffer->height, GL_RGBA,
		     GL_UNSIGNED_BYTE, pixels);
	for (size_t y = buffer->height; y-- > 0;) {
		for (size_t x = 0; x < buffer->width; x++, from++)
			buffer->pixels[y * buffer->stride / 4 + x] =
				(uint32_t)(from->r << 16 | from->g << 8 | from->b);
	}
	free(pixels);
}

WRAP(EGLBoolean, eglSwapBuffers, UNUSED EGLDisplay which, EGLSurface window)
{
	struct gbm_surface *surface = find_surface(window);
	struct gbm_bo *bo = surface->buffers, *end = bo + ARRAY_LENGTH(surface->buffers);

	fake_require(eglGetCurrentSurface(EGL_DRAW) == window, "the surface to swap is current");
	while (bo < end && bo->is_locked)
		bo++;
	if (context_state != CONTEXT_WELL || !fake_require(bo < end, "a buffer is left free")) {
		own_error = bo < end ? EGL_CONTEXT_LOST : EGL_BAD_ALLOC;
		return EGL_FALSE;
	}
	if (!bo->buffer)
		bo->buffer = buffer_create(surface->width, surface->height, surface->modifier);
	read_window(bo->buffer);
	surface->front = bo;
	return EGL_TRUE;
}
