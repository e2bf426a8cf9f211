/* The way from a framebuffer to one display: plane, CRTC, connector and mode. */
#pragma once

#include "output/connector.h"

/* CRTCs are named by the bits of a 32-bit mask. */
#define MAX_ROUTES 32

struct route {
	struct connector_name name;
	drmModeModeInfo mode;
	int turns; /* Of the picture, clockwise. */
	bool is_built_in;
	uint32_t connector, possible_crtcs;

	uint32_t crtc;
	uint32_t plane, framebuffer_property; /* 0 without atomic mode setting. */
	uint32_t framebuffer;
};

struct routes {
	struct route items[MAX_ROUTES];
	size_t count;
};

void routes_add(struct routes *routes, const struct card *card, const struct connector *connector,
		const drmModeModeInfo *mode, int turns);
/* Gives as many as possible a CRTC and a plane, the earlier ones first, and drops the rest. */
void routes_assign(struct routes *routes, const struct card *card);
/* Whether both have the same CRTC drive the same connector in the same mode. */
bool route_equals(const struct route *a, const struct route *b);
