/* The EGL steps that every output takes. */
#pragma once

#include <stdint.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/error.h"

#define EGL_DRIVER_REMEDY                                                                   \
	"install the graphics driver (on Debian: libegl-mesa0 and libgl1-mesa-dri, or the " \
	"vendor's own)"

struct egl {
	EGLDisplay display;
	EGLConfig config;
	EGLContext context;
};

/* `list` may be NULL. */
bool egl_has_extension(const char *list, const char *name);
/* Words the failure of the EGL call just made, and returns false. */
bool egl_fail(struct error *error, const char *step);

/*
 * Makes an OpenGL ES 3 context, not yet current. `window_format` is the GBM format of the window
 * that it will draw to, or 0 for none. Call egl_finish() even after a failure.
 */
bool egl_init(struct egl *egl, EGLenum platform, void *device, uint32_t window_format,
	      struct error *error);
bool egl_make_current(const struct egl *egl, EGLSurface surface, struct error *error);
/* Destroys the context, and leaves the EGL display initialised. Accepts zeroes. */
void egl_finish(struct egl *egl);
