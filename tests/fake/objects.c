/* libdrm's queries. The real library frees the answers. */
#include <drm_fourcc.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

#include "base/alloc.h"
#include "fake/kms.h"

static const char *const property_names[PROPERTY_END] = {
	"",	      "link-status", "panel orientation",
	"CRTC_ID",    "FB_ID",	     "type",
	"IN_FORMATS", "rotation",    "SRC_X",
	"SRC_Y",      "SRC_W",	     "SRC_H",
	"CRTC_X",     "CRTC_Y",	     "CRTC_W",
	"CRTC_H",     "MODE_ID",     "ACTIVE",
};

static uint64_t value_of(int fd, uint32_t object, enum property property)
{
	return kms_state(file_find(fd)->card)->values[object][property];
}

static uint32_t *ids_from(uint32_t first, size_t count)
{
	uint32_t *ids = alloc_array(count, sizeof(*ids));

	for (uint32_t i = 0; i < count; i++)
		ids[i] = first + i;
	return ids;
}

#define ANSWER(fd, type, ...) \
	(file_find(fd)->is_dead ? NULL : alloc_copy(&(type){ __VA_ARGS__ }, 1, sizeof(type)))

int drmSetClientCap(int fd, uint64_t capability, UNUSED uint64_t value)
{
	struct fake_file *file = file_find(fd);

	file->is_atomic = capability == DRM_CLIENT_CAP_ATOMIC && !fake_cards[file->card].is_legacy;
	return file->is_atomic ? 0 : -1;
}

int drmGetCap(UNUSED int fd, uint64_t capability, uint64_t *value)
{
	*value = capability == DRM_CAP_ADDFB2_MODIFIERS;
	return 0;
}

drmModeResPtr drmModeGetResources(int fd)
{
	return ANSWER(fd, drmModeRes, .count_crtcs = FAKE_CRTCS,
		      .crtcs = ids_from(FIRST_CRTC, FAKE_CRTCS),
		      .count_connectors = FAKE_CONNECTORS,
		      .connectors = ids_from(FIRST_CONNECTOR, FAKE_CONNECTORS));
}

static drmModeModeInfo make_mode(int width, int height, int hz)
{
	/* A thousand pixels in all, so that the clock in kHz is the rate. */
	drmModeModeInfo mode = { (uint32_t)hz, (uint16_t)width, .htotal = 40,
				 .vdisplay = (uint16_t)height, .vtotal = 25 };

	snprintf(mode.name, sizeof(mode.name), "%dx%d", width, height);
	return mode;
}

int kms_list_modes(const struct fake_monitor *monitor, drmModeModeInfo modes[3])
{
	modes[0] = make_mode(monitor->width, monitor->height, monitor->hz);
	modes[1] = make_mode(monitor->width, monitor->height, 30);
	modes[2] = make_mode(16, 12, 60);
	return monitor->width ? 3 : 0;
}

/* An encoder has its connector's id. A card with a new number has new connector names too. */
drmModeConnectorPtr drmModeGetConnector(int fd, uint32_t connectorId)
{
	static const uint32_t types[] = { DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_CONNECTOR_DisplayPort,
					  DRM_MODE_CONNECTOR_DSI };
	struct fake_card *card = &fake_cards[file_find(fd)->card];
	struct fake_monitor *monitor = &card->monitors[connectorId - FIRST_CONNECTOR];
	drmModeModeInfo modes[3];
	int count = kms_list_modes(monitor, modes);

	monitor->is_probed |= file_find(fd)->is_master;
	if (!monitor->is_probed)
		count = 0;
	return ANSWER(fd, drmModeConnector, .connector_id = connectorId, .encoder_id = connectorId,
		      .connector_type = types[connectorId - FIRST_CONNECTOR],
		      .connector_type_id = (uint32_t)card->number + 1,
		      .connection = count ? DRM_MODE_CONNECTED : DRM_MODE_DISCONNECTED,
		      .count_modes = count, .modes = alloc_copy(modes, 3, sizeof(*modes)));
}

drmModeConnectorPtr drmModeGetConnectorCurrent(int fd, uint32_t connector_id)
{
	return drmModeGetConnector(fd, connector_id);
}

uint32_t kms_possible_crtcs(uint32_t connector)
{
	return connector == FIRST_CONNECTOR + 1 ? 1 : 3;
}

uint32_t drmModeConnectorGetPossibleCrtcs(UNUSED int fd, const drmModeConnector *connector)
{
	return kms_possible_crtcs(connector->connector_id);
}

drmModeEncoderPtr drmModeGetEncoder(int fd, uint32_t encoder_id)
{
	return ANSWER(fd, drmModeEncoder, .crtc_id = (uint32_t)value_of(fd, encoder_id, CRTC_ID));
}

drmModeCrtcPtr drmModeGetCrtc(int fd, uint32_t crtcId)
{
	uint32_t index = crtcId - FIRST_CRTC;

	return ANSWER(fd, drmModeCrtc, .crtc_id = crtcId,
		      .buffer_id = (uint32_t)value_of(fd, FIRST_PLANE + index, FB_ID),
		      .mode_valid = (int)value_of(fd, crtcId, ACTIVE),
		      .mode = kms_state(file_find(fd)->card)->modes[index]);
}

drmModePlaneResPtr drmModeGetPlaneResources(int fd)
{
	return ANSWER(fd, drmModePlaneRes, file_find(fd)->is_atomic ? FAKE_CRTCS + 1 : 0,
		      ids_from(FIRST_PLANE, FAKE_CRTCS + 1));
}

drmModePlanePtr drmModeGetPlane(int fd, uint32_t plane_id)
{
	return ANSWER(fd, drmModePlane, .plane_id = plane_id,
		      .crtc_id = (uint32_t)value_of(fd, plane_id, CRTC_ID),
		      .possible_crtcs = 1U << (plane_id - FIRST_PLANE) % FAKE_CRTCS);
}

static uint64_t read_property(int fd, uint32_t object, enum property property)
{
	const struct fake_monitor *monitors = fake_cards[file_find(fd)->card].monitors;

	switch (property) {
	case LINK_STATUS:
		return monitors[object - FIRST_CONNECTOR].has_bad_link;
	case ORIENTATION:
		return (uint64_t)monitors[object - FIRST_CONNECTOR].orientation;
	case TYPE:
		return object == CURSOR_PLANE ? DRM_PLANE_TYPE_CURSOR : DRM_PLANE_TYPE_PRIMARY;
	case IN_FORMATS:
		return FORMATS_BLOB;
	default:
		return value_of(fd, object, property);
	}
}

drmModeObjectPropertiesPtr drmModeObjectGetProperties(int fd, uint32_t object_id,
						      UNUSED uint32_t object_type)
{
	uint32_t first = MODE_ID, last = ACTIVE;
	uint64_t values[PROPERTY_END];

	if (object_id < FIRST_CONNECTOR || object_id >= OBJECT_END)
		return NULL;
	if (object_id < FIRST_CRTC)
		first = LINK_STATUS, last = CRTC_ID;
	if (object_id >= FIRST_PLANE)
		first = CRTC_ID, last = CRTC_H;

	uint32_t count = last - first + 1;

	for (uint32_t i = 0; i < count; i++)
		values[i] = read_property(fd, object_id, first + i);
	return ANSWER(fd, drmModeObjectProperties, count, ids_from(first, count),
		      alloc_copy(values, count, sizeof(*values)));
}

drmModePropertyPtr drmModeGetProperty(int fd, uint32_t propertyId)
{
	drmModePropertyRes *property = ANSWER(fd, drmModePropertyRes, .prop_id = propertyId);

	if (property)
		snprintf(property->name, sizeof(property->name), "%s", property_names[propertyId]);
	return property;
}

drmModePropertyBlobPtr drmModeGetPropertyBlob(int fd, uint32_t blob_id)
{
	static const struct formats {
		struct drm_format_modifier_blob header;
		uint32_t formats[2];
		struct drm_format_modifier modifiers[2];
	} formats = {
		{ FORMAT_BLOB_CURRENT, 0, 2, offsetof(struct formats, formats), 2,
		  offsetof(struct formats, modifiers) },
		{ DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888 },
		{ { 1, .modifier = DRM_FORMAT_MOD_LINEAR }, { 2, .modifier = TILED_MODIFIER } },
	};

	if (blob_id != FORMATS_BLOB)
		return NULL;
	return ANSWER(fd, drmModePropertyBlobRes, blob_id, sizeof(formats),
		      alloc_copy(&formats, 1, sizeof(formats)));
}
