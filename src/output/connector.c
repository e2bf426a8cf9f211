#include "output/connector.h"

#include <stdio.h>

#include "output/property.h"

static bool is_built_in(uint32_t type)
{
	return type == DRM_MODE_CONNECTOR_eDP || type == DRM_MODE_CONNECTOR_LVDS ||
	       type == DRM_MODE_CONNECTOR_DSI || type == DRM_MODE_CONNECTOR_DPI ||
	       type == DRM_MODE_CONNECTOR_SPI;
}

static int panel_turns(int fd, uint32_t connector)
{
	/* Normal, Upside Down, Left Side Up, Right Side Up. */
	static const int turns[] = { 0, 2, 3, 1 };
	uint64_t orientation = property_find(fd, connector, "panel orientation").value;

	return orientation < ARRAY_LENGTH(turns) ? turns[orientation] : 0;
}

static struct connector describe(int fd, drmModeConnector *kernel)
{
	const char *type = drmModeGetConnectorTypeName(kernel->connector_type);
	struct connector connector = {
		.kernel = kernel,
		.has_display = kernel->connection == DRM_MODE_CONNECTED &&
			       kernel->count_modes > 0 &&
			       !property_find(fd, kernel->connector_id, "non-desktop").value,
		.is_built_in = is_built_in(kernel->connector_type),
	};

	if (connector.has_display)
		connector.turns = panel_turns(fd, kernel->connector_id);
	snprintf(connector.name.text, sizeof(connector.name.text), "%s-%u", type ? type : "Unknown",
		 kernel->connector_type_id);
	return connector;
}

struct connectors connectors_read(const struct card *card)
{
	drmModeRes *resources = drmModeGetResources(card->fd);
	struct connectors connectors = { 0 };

	for (int i = 0; resources && i < resources->count_connectors; i++) {
		drmModeConnector *kernel = drmModeGetConnector(card->fd, resources->connectors[i]);

		if (kernel)
			ARRAY_PUSH(&connectors.all, describe(card->fd, kernel));
	}
	drmModeFreeResources(resources);
	return connectors;
}

void connectors_finish(struct connectors *connectors)
{
	ARRAY_FOR_EACH (connector, &connectors->all)
		drmModeFreeConnector(connector->kernel);
	ARRAY_FINISH(&connectors->all);
}
