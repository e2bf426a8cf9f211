#include "output/egl.h"

#include <string.h>

#include "base/alloc.h"

bool egl_has_extension(const char *list, const char *name)
{
	size_t length = strlen(name);

	for (const char *at = list; at && *at; at += strspn(at, " ")) {
		size_t word = strcspn(at, " ");

		if (word == length && strncmp(at, name, length) == 0)
			return true;
		at += word;
	}
	return false;
}

bool egl_fail(struct error *error, const char *step)
{
	return FAIL(error, "cannot %s (EGL error 0x%x)", step, (unsigned)eglGetError());
}

/* A picture cannot be copied to a window that has samples. */
static bool has_format(EGLDisplay display, EGLConfig config, uint32_t format)
{
	EGLint visual, samples;

	return eglGetConfigAttrib(display, config, EGL_NATIVE_VISUAL_ID, &visual) &&
	       (uint32_t)visual == format &&
	       eglGetConfigAttrib(display, config, EGL_SAMPLES, &samples) && samples == 0;
}

/* EGL sorts those without depth or stencil first, but cannot filter by format. */
static bool choose_config(struct egl *egl, uint32_t window_format)
{
	const EGLint wanted[] = { EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE,
				  window_format ? EGL_WINDOW_BIT : 0, EGL_NONE };
	EGLint count = 0;

	if (!eglChooseConfig(egl->display, wanted, NULL, 0, &count) || count == 0)
		return false;

	EGLConfig *configs = alloc_array((size_t)count, sizeof(*configs));

	if (!eglChooseConfig(egl->display, wanted, configs, count, &count))
		count = 0;
	for (EGLint i = 0; i < count && !egl->config; i++) {
		if (!window_format || has_format(egl->display, configs[i], window_format))
			egl->config = configs[i];
	}
	free(configs);
	return egl->config != NULL;
}

/* A driver reports a GPU reset only to a context that has asked. */
static void create_context(struct egl *egl)
{
	static const EGLint plain[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
	static const EGLint watchful[] = { EGL_CONTEXT_MAJOR_VERSION, 3,
					   EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
					   EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE };

	if (egl_has_extension(eglQueryString(egl->display, EGL_EXTENSIONS),
			      "EGL_EXT_create_context_robustness"))
		egl->context =
			eglCreateContext(egl->display, egl->config, EGL_NO_CONTEXT, watchful);
	if (!egl->context)
		egl->context = eglCreateContext(egl->display, egl->config, EGL_NO_CONTEXT, plain);
}

bool egl_init(struct egl *egl, EGLenum platform, void *device, uint32_t window_format,
	      struct error *error)
{
	*egl = (struct egl){ .display = eglGetPlatformDisplay(platform, device, NULL) };
	if (!egl->display || !eglInitialize(egl->display, NULL, NULL)) {
		egl_fail(error, "start EGL");
		error_set_remedy(error, EGL_DRIVER_REMEDY);
		return false;
	}
	if (eglBindAPI(EGL_OPENGL_ES_API) && choose_config(egl, window_format))
		create_context(egl);
	if (!egl->context) {
		error_set(error, "the graphics driver does not offer OpenGL ES 3.0");
		error_set_remedy(error, "use a GPU that has it, or Mesa's software renderer");
		return false;
	}
	return true;
}

bool egl_make_current(const struct egl *egl, EGLSurface surface, struct error *error)
{
	return eglMakeCurrent(egl->display, surface, surface, egl->context) ||
	       egl_fail(error, "use the OpenGL ES context");
}

void egl_finish(struct egl *egl)
{
	if (egl->context) {
		if (eglGetCurrentContext() == egl->context)
			eglReleaseThread();
		eglDestroyContext(egl->display, egl->context);
	}
	egl->context = EGL_NO_CONTEXT;
}
