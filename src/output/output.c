#include "output/output.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "output/choices.h"
#include "output/driver.h"
#include "output/egl.h"

#define MAX_DEVICES 64

struct output {
	struct output_info info;
	struct egl egl;
};

struct device {
	EGLDeviceEXT handle;
	int index;
	bool is_software;
	const char *card_node, *render_node; /* NULL if it has none. */
};

struct devices {
	struct device items[MAX_DEVICES];
	int count;
};

static struct device describe(EGLDeviceEXT handle, PFNEGLQUERYDEVICESTRINGEXTPROC query)
{
	const char *extensions = query(handle, EGL_EXTENSIONS);
	struct device device = {
		.handle = handle,
		.is_software = egl_has_extension(extensions, "EGL_MESA_device_software"),
	};

	if (egl_has_extension(extensions, "EGL_EXT_device_drm"))
		device.card_node = query(handle, EGL_DRM_DEVICE_FILE_EXT);
	if (egl_has_extension(extensions, "EGL_EXT_device_drm_render_node"))
		device.render_node = query(handle, EGL_DRM_RENDER_NODE_FILE_EXT);
	return device;
}

static bool list_devices(struct devices *devices, struct error *error)
{
	PFNEGLQUERYDEVICESEXTPROC list =
		(PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	PFNEGLQUERYDEVICESTRINGEXTPROC query =
		(PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
	EGLDeviceEXT handles[MAX_DEVICES];

	if (!list || !query || !list(MAX_DEVICES, handles, &devices->count) || !devices->count) {
		error_set(error, "EGL finds no device to draw with");
		error_set_remedy(error, EGL_DRIVER_REMEDY);
		return false;
	}
	for (int i = 0; i < devices->count; i++) {
		devices->items[i] = describe(handles[i], query);
		devices->items[i].index = i;
	}
	return true;
}

static bool use_device(struct egl *egl, const struct device *device, struct error *error)
{
	if (egl_init(egl, EGL_PLATFORM_DEVICE_EXT, device->handle, 0, error) &&
	    egl_make_current(egl, EGL_NO_SURFACE, error))
		return true;
	egl_finish(egl);
	return false;
}

/* Mesa falls back to software on a card that it has no driver for. */
static const struct device *use_best_device(struct egl *egl, const struct devices *devices,
					    struct error *error)
{
	const struct device *end = devices->items + devices->count;

	for (const struct device *device = devices->items; device < end; device++) {
		if (device->is_software || !use_device(egl, device, error))
			continue;
		if (!driver_identify().is_software)
			return device;
		egl_finish(egl);
	}
	for (const struct device *device = end; device-- > devices->items;) {
		if (use_device(egl, device, error))
			return device;
	}
	return NULL;
}

/* Links, such as those in /dev/dri/by-path, name the same node. */
static bool is_same_node(const char *node, const char *path)
{
	struct stat a, b;

	return node && stat(node, &a) == 0 && stat(path, &b) == 0 && S_ISCHR(b.st_mode) &&
	       a.st_rdev == b.st_rdev;
}

static const char *device_label(const struct device *device)
{
	if (device->is_software)
		return "software";
	if (device->render_node)
		return device->render_node;
	return device->card_node ? device->card_node : "GPU";
}

static bool is_at(const struct device *device, const char *place)
{
	char index[16];

	snprintf(index, sizeof(index), "%d", device->index);
	return strcmp(place, index) == 0 || is_same_node(device->card_node, place) ||
	       is_same_node(device->render_node, place);
}

/* A number is always an index, although a renderer's name may hold one. */
static bool is_called(struct driver driver, const char *name)
{
	if (strcasecmp(name, "software") == 0)
		return driver.is_software;
	return name[strspn(name, "-0123456789")] != '\0' &&
	       (strcasestr(driver.renderer, name) || strcasestr(driver.vendor, name));
}

/* Only a context tells a device's name on every driver. */
static const struct device *use_device_called(struct egl *egl, const struct devices *devices,
					      const char *name, struct error *error)
{
	struct choices choices = { 0 };

	for (int i = 0; i < devices->count; i++) {
		const struct device *device = &devices->items[i];
		bool works = use_device(egl, device, error);

		if (works && is_called(driver_identify(), name))
			return device;
		choices_add(&choices, "%d (%s) %s", i, device_label(device),
			    works ? driver_identify().renderer : "which does not start");
		egl_finish(egl);
	}
	error_set(error, "there is no device \"%s\" to draw with", name);
	error_set_remedy(error, "choose from %s", choices.text);
	return NULL;
}

static const struct device *use_named_device(struct egl *egl, const struct devices *devices,
					     const char *name, struct error *error)
{
	for (int i = 0; i < devices->count; i++) {
		if (!is_at(&devices->items[i], name))
			continue;
		if (use_device(egl, &devices->items[i], error))
			return &devices->items[i];
		error_prefix(error, "device %s: ", name);
		return NULL;
	}
	return use_device_called(egl, devices, name, error);
}

/* A device has one EGL display in a process: terminating it would end other outputs too. */
void output_destroy(struct output *output)
{
	if (output)
		egl_finish(&output->egl);
	free(output);
}

struct output *output_create(const struct output_options *options, struct error *error)
{
	struct devices devices;
	struct egl egl;

	driver_make_room();
	if (!list_devices(&devices, error))
		return NULL;

	const struct device *device =
		options->device ? use_named_device(&egl, &devices, options->device, error)
				: use_best_device(&egl, &devices, error);

	if (!device)
		return NULL;

	struct output *output = alloc_zeroed(1, sizeof(*output));

	output->info.refresh_us = 1000000 / 60;
	output->info.device_index = device->index;
	snprintf(output->info.device, sizeof(output->info.device), "%d (%s)", device->index,
		 device_label(device));
	output->egl = egl;
	return output;
}

const struct output_info *output_info(const struct output *output)
{
	return &output->info;
}
