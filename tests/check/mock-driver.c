/*
 * Preloaded in front of Mesa's software device. Variables named MOCK_* say how it misbehaves:
 *
 *	MOCK_GPUS	it also lists the devices below, which all draw with the software one
 *	MOCK_RESET_AT	the reset status is guilty when asked for the Nth time
 *	MOCK_FALLS_BACK	after that, the GPUs call themselves software
 *	MOCK_STRAY_AT	the Nth picture read back has one wrong bit
 *	MOCK_BLANK	every picture read back is black
 *	MOCK_MAX_SIZE	the largest renderbuffer
 */
#include <GLES3/gl3.h>
/* Needs the types above. */
#include <GLES2/gl2ext.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "output/egl.h"
#include "support/platform.h"

#define EXPORTED __attribute__((visibility("default")))
#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))
#define REAL_EXTENSION(type, name) ((type)REAL(eglGetProcAddress)(name))

static struct gpu {
	const char *extensions, *card, *render_node;
	const char *vendor, *renderer; /* NULL for the software device's own. */
	bool fails_to_start;
} gpus[] = {
	/* Mesa lists a card that another vendor drives, and cannot use it. */
	{ "EGL_EXT_device_drm", "/dev/full", .fails_to_start = true },
	/* It falls back to software on one that it has no driver for. */
	{ "EGL_EXT_device_drm EGL_EXT_device_drm_render_node", .card = "/dev/random" },
	/* NVIDIA's driver with no /dev/dri: the extensions, but no nodes. */
	{ "EGL_NV_device_cuda EGL_EXT_device_drm EGL_EXT_device_drm_render_node", NULL, NULL,
	  "NVIDIA Corporation", "NVIDIA H100 <mock> & \"co\"", false },
	{ "EGL_EXT_device_drm EGL_EXT_device_drm_render_node", "/dev/zero", "/dev/null", "Panfrost",
	  "Mali-G52", false },
};

static EGLDeviceEXT software;
static const struct gpu *current;
static bool has_fallen_back;

static long setting(const char *name)
{
	const char *value = getenv(name);

	return value ? strtol(value, NULL, 10) : 0;
}

static const struct gpu *find_gpu(const void *device)
{
	for (size_t i = 0; i < ARRAY_LENGTH(gpus); i++) {
		if (device == &gpus[i])
			return &gpus[i];
	}
	return NULL;
}

static const char *query_string(EGLDeviceEXT device, EGLint name)
{
	const struct gpu *gpu = find_gpu(device);

	if (!gpu)
		return REAL_EXTENSION(PFNEGLQUERYDEVICESTRINGEXTPROC,
				      "eglQueryDeviceStringEXT")(device, name);
	if (name == EGL_EXTENSIONS)
		return gpu->extensions;
	return name == EGL_DRM_DEVICE_FILE_EXT ? gpu->card : gpu->render_node;
}

/* The machine's own GPUs, if it has any, are left out. */
static EGLBoolean query_devices(EGLint room, EGLDeviceEXT *devices, EGLint *count)
{
	if (!REAL_EXTENSION(PFNEGLQUERYDEVICESEXTPROC, "eglQueryDevicesEXT")(room, devices, count))
		return EGL_FALSE;
	for (EGLint i = 0; i < *count; i++) {
		if (strstr(query_string(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software"))
			software = devices[i];
	}
	for (*count = 0; setting("MOCK_GPUS") && *count < (EGLint)ARRAY_LENGTH(gpus); ++*count)
		devices[*count] = &gpus[*count];
	devices[(*count)++] = software;
	return EGL_TRUE;
}

static GLenum get_reset_status(void)
{
	static long calls;

	if (++calls != setting("MOCK_RESET_AT"))
		return GL_NO_ERROR;
	has_fallen_back = setting("MOCK_FALLS_BACK");
	return GL_GUILTY_CONTEXT_RESET_KHR;
}

EXPORTED __eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname)
{
	if (strcmp(procname, "eglQueryDevicesEXT") == 0)
		return (void (*)(void))query_devices;
	if (strcmp(procname, "eglQueryDeviceStringEXT") == 0)
		return (void (*)(void))query_string;
	if (strstr(procname, "glGetGraphicsResetStatus"))
		return (void (*)(void))get_reset_status;
	return REAL(eglGetProcAddress)(procname);
}

EXPORTED EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
					  const EGLAttrib *attrib_list)
{
	current = find_gpu(native_display);
	if (platform != EGL_PLATFORM_DEVICE_EXT || (current && current->fails_to_start))
		return EGL_NO_DISPLAY;
	return REAL(eglGetPlatformDisplay)(platform, software, attrib_list);
}

EXPORTED const GLubyte *glGetString(GLenum name)
{
	if (current && current->renderer && !has_fallen_back &&
	    (name == GL_RENDERER || name == GL_VENDOR))
		return (const GLubyte *)(name == GL_VENDOR ? current->vendor : current->renderer);
	return REAL(glGetString)(name);
}

EXPORTED void glGetIntegerv(GLenum pname, GLint *data)
{
	REAL(glGetIntegerv)(pname, data);
	if (pname == GL_MAX_RENDERBUFFER_SIZE && setting("MOCK_MAX_SIZE"))
		*data = (GLint)setting("MOCK_MAX_SIZE");
	if (pname == GL_MAX_SAMPLES && !DISGUISE_MAY_MULTISAMPLE)
		*data = 1;
}

EXPORTED void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
			   GLenum type, void *pixels)
{
	static long calls;

	REAL(glReadPixels)(x, y, width, height, format, type, pixels);
	if (++calls == setting("MOCK_STRAY_AT"))
		*(uint8_t *)pixels ^= 1;
	if (setting("MOCK_BLANK"))
		memset(pixels, 0, 4 * (size_t)width * (size_t)height);
}
