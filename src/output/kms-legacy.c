#include "output/kms.h"

#include "output/property.h"

static bool uses_crtc(const struct routes *routes, uint32_t crtc)
{
	for (size_t i = 0; i < routes->count; i++) {
		if (routes->items[i].crtc == crtc)
			return true;
	}
	return false;
}

/* The kernel takes this call as a request to train a bad link again, too. */
static int set_route(const struct card *card, struct route route)
{
	struct property rotation = property_find(card->fd, route.plane, "rotation");

	if (rotation.id && rotation.value != DRM_MODE_ROTATE_0)
		drmModeObjectSetProperty(card->fd, route.plane, DRM_MODE_OBJECT_PLANE, rotation.id,
					 DRM_MODE_ROTATE_0);
	drmModeSetCursor(card->fd, route.crtc, 0, 0, 0);
	return drmModeSetCrtc(card->fd, route.crtc, route.framebuffer, 0, 0, &route.connector, 1,
			      &route.mode);
}

static int legacy_set(const struct card *card, const struct routes *routes)
{
	drmModeRes *resources = drmModeGetResources(card->fd);
	int result = 0;

	for (int i = 0; resources && i < resources->count_crtcs && result == 0; i++) {
		if (!uses_crtc(routes, resources->crtcs[i]))
			result = drmModeSetCrtc(card->fd, resources->crtcs[i], 0, 0, 0, NULL, 0,
						NULL);
	}
	drmModeFreeResources(resources);
	for (size_t i = 0; i < routes->count && result == 0; i++)
		result = set_route(card, routes->items[i]);
	return result;
}

static int legacy_flip(const struct card *card, const struct route *route, void *context)
{
	return drmModePageFlip(card->fd, route->crtc, route->framebuffer, DRM_MODE_PAGE_FLIP_EVENT,
			       context);
}

const struct kms kms_legacy = { legacy_set, legacy_flip };
