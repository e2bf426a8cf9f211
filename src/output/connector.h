/* A card's sockets, and what is plugged into them. */
#pragma once

#include "output/card.h"

struct connector_name {
	char text[32]; /* Such as HDMI-A-1. */
};

struct connector {
	drmModeConnector *kernel;
	struct connector_name name;
	bool has_display; /* Connected, with modes, and not a headset. */
	bool is_built_in;
	int turns; /* Clockwise quarter turns that make a picture upright on its panel. */
};

struct connectors {
	ARRAY(struct connector) all;
};

/* For the card's master this asks each monitor, which is slow. Others get the last answers. */
struct connectors connectors_read(const struct card *card);
void connectors_finish(struct connectors *connectors);
