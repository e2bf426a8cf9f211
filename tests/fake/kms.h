/* The mode-setting state of a fake card: a value for each property of each object. */
#pragma once

#include "fake/parts.h"

/* Each CRTC has a primary plane. The cursor plane is the first CRTC's. */
enum object {
	FIRST_CONNECTOR = 1,
	FIRST_CRTC = FIRST_CONNECTOR + FAKE_CONNECTORS,
	FIRST_PLANE = FIRST_CRTC + FAKE_CRTCS,
	CURSOR_PLANE = FIRST_PLANE + FAKE_CRTCS,
	OBJECT_END,
};

/* In the order connector, both, plane, CRTC. */
enum property {
	LINK_STATUS = 1,
	ORIENTATION,
	CRTC_ID,
	FB_ID,
	TYPE,
	IN_FORMATS,
	ROTATION,
	SRC_X,
	SRC_Y,
	SRC_W,
	SRC_H,
	CRTC_X,
	CRTC_Y,
	CRTC_W,
	CRTC_H,
	MODE_ID,
	ACTIVE,
	PROPERTY_END,
};

#define FORMATS_BLOB 99
/* A framebuffer of the console, or of another master. */
#define FOREIGN_FRAMEBUFFER 77

struct kms_state {
	uint64_t values[OBJECT_END][PROPERTY_END];
	drmModeModeInfo modes[FAKE_CRTCS];
};

const struct kms_state *kms_state(int card);
/* The second connector can use only the first CRTC. */
uint32_t kms_possible_crtcs(uint32_t connector);
/* Returns how many. */
int kms_list_modes(const struct fake_monitor *monitor, drmModeModeInfo modes[3]);
