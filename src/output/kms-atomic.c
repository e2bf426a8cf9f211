#include <drm_fourcc.h>
#include <errno.h>

#include "output/kms.h"
#include "output/property.h"

struct request {
	int fd;
	drmModeAtomicReq *atomic;
	ARRAY(uint64_t) done; /* Object and property, of each setting so far. */
	ARRAY(uint32_t) blobs;
	bool is_incomplete;
};

struct setting {
	uint32_t object;
	const char *name;
	uint64_t value;
	bool is_optional;
};

/* Of two settings of one property, the first counts. */
static void add(struct request *request, struct setting setting)
{
	uint32_t id = property_find(request->fd, setting.object, setting.name).id;
	uint64_t key = (uint64_t)setting.object << 32 | id;

	ARRAY_FOR_EACH (done, &request->done) {
		if (id && *done == key)
			return;
	}
	ARRAY_PUSH(&request->done, key);
	if (id || !setting.is_optional)
		request->is_incomplete |= drmModeAtomicAddProperty(request->atomic, setting.object,
								   id, setting.value) < 0;
}

static void add_route(struct request *request, const struct route *route)
{
	uint64_t width = route->mode.hdisplay, height = route->mode.vdisplay;
	uint32_t mode = 0;

	if (drmModeCreatePropertyBlob(request->fd, &route->mode, sizeof(route->mode), &mode) == 0)
		ARRAY_PUSH(&request->blobs, mode);

	const struct setting settings[] = {
		{ route->connector, "CRTC_ID", .value = route->crtc },
		{ route->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD, .is_optional = true },
		{ route->crtc, "MODE_ID", .value = mode },
		{ route->crtc, "ACTIVE", .value = 1 },
		{ route->plane, "FB_ID", .value = route->framebuffer },
		{ route->plane, "CRTC_ID", .value = route->crtc },
		{ route->plane, "SRC_X", .value = 0 },
		{ route->plane, "SRC_Y", .value = 0 },
		{ route->plane, "SRC_W", .value = width << 16 }, /* 16.16 fixed point. */
		{ route->plane, "SRC_H", .value = height << 16 },
		{ route->plane, "CRTC_X", .value = 0 },
		{ route->plane, "CRTC_Y", .value = 0 },
		{ route->plane, "CRTC_W", .value = width },
		{ route->plane, "CRTC_H", .value = height },
		/* The kernel's console turns the plane itself for a panel that is upside down. */
		{ route->plane, "rotation", DRM_MODE_ROTATE_0, .is_optional = true },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(settings); i++)
		add(request, settings[i]);
}

static void switch_planes_off(struct request *request)
{
	drmModePlaneRes *planes = drmModeGetPlaneResources(request->fd);

	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(request->fd, planes->planes[i]);

		if (plane && plane->crtc_id) {
			add(request, (struct setting){ plane->plane_id, "FB_ID", .value = 0 });
			add(request, (struct setting){ plane->plane_id, "CRTC_ID", .value = 0 });
		}
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
}

static void switch_the_rest_off(struct request *request)
{
	drmModeRes *resources = drmModeGetResources(request->fd);

	for (int i = 0; resources && i < resources->count_connectors; i++)
		add(request, (struct setting){ resources->connectors[i], "CRTC_ID", .value = 0 });
	for (int i = 0; resources && i < resources->count_crtcs; i++) {
		add(request, (struct setting){ resources->crtcs[i], "MODE_ID", .value = 0 });
		add(request, (struct setting){ resources->crtcs[i], "ACTIVE", .value = 0 });
	}
	drmModeFreeResources(resources);
	switch_planes_off(request);
}

static int atomic_set(const struct card *card, const struct routes *routes)
{
	struct request request = { .fd = card->fd, .atomic = drmModeAtomicAlloc() };
	int result = -EINVAL;

	for (size_t i = 0; i < routes->count; i++)
		add_route(&request, &routes->items[i]);
	switch_the_rest_off(&request);
	if (!request.is_incomplete)
		result = drmModeAtomicCommit(card->fd, request.atomic,
					     DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
	/* A CRTC keeps its own reference to its mode. */
	ARRAY_FOR_EACH (blob, &request.blobs)
		drmModeDestroyPropertyBlob(card->fd, *blob);
	ARRAY_FINISH(&request.blobs);
	ARRAY_FINISH(&request.done);
	drmModeAtomicFree(request.atomic);
	return result;
}

static int atomic_flip(const struct card *card, const struct route *route, void *context)
{
	drmModeAtomicReq *request = drmModeAtomicAlloc();
	int result = drmModeAtomicAddProperty(request, route->plane, route->framebuffer_property,
					      route->framebuffer);

	if (result >= 0)
		result = drmModeAtomicCommit(card->fd, request,
					     DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
					     context);
	drmModeAtomicFree(request);
	return result;
}

const struct kms kms_atomic = { atomic_set, atomic_flip };

struct modifiers kms_list_modifiers(const struct card *card, const struct route *route,
				    uint32_t format)
{
	struct modifiers modifiers = { 0 };
	uint64_t supported = 0;

	if (drmGetCap(card->fd, DRM_CAP_ADDFB2_MODIFIERS, &supported) != 0 || !supported)
		return modifiers;

	uint32_t blob_id = (uint32_t)property_find(card->fd, route->plane, "IN_FORMATS").value;
	drmModePropertyBlobRes *blob = drmModeGetPropertyBlob(card->fd, blob_id);
	drmModeFormatModifierIterator pair = { 0 };

	while (blob && drmModeFormatModifierBlobIterNext(blob, &pair)) {
		if (pair.fmt == format && pair.mod != DRM_FORMAT_MOD_INVALID)
			ARRAY_PUSH(&modifiers.all, pair.mod);
	}
	drmModeFreePropertyBlob(blob);
	return modifiers;
}
