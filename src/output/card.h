/* A graphics card that can drive displays. Use it from the thread that opened it. */
#pragma once

#include <xf86drm.h>
#include <xf86drmMode.h>

#include "base/array.h"
#include "base/error.h"

struct saved_crtc {
	drmModeCrtc *crtc;
	ARRAY(uint32_t) connectors;
};

struct card {
	int fd; /* Reading it never blocks. */
	char *path;
	bool has_atomic;
	ARRAY(struct saved_crtc) saved;
};

struct card_paths {
	ARRAY(char *) all;
};

/* The nodes in /dev/dri that may be cards. */
struct card_paths cards_list(void);
void card_paths_finish(struct card_paths *paths);

/*
 * Changes nothing on screen, but becomes master if there is none. On failure errno is the cause,
 * and ENOENT for a node that cannot drive displays.
 */
struct card *card_open(const char *path, struct error *error);
/* Accepts NULL. */
void card_close(struct card *card);

/* False once the device has been removed. */
bool card_is_present(const struct card *card);
/* Where it is on its bus, which outlasts its number; NULL if unknown. See drmFreeDevice(). */
drmDevice *card_identify(const struct card *card);
/* If another program was master at the opening, only root can succeed: open the card again. */
bool card_take_master(const struct card *card, struct error *error);

/* The CRTC that drives a connector now, or 0. */
uint32_t card_current_crtc(const struct card *card, uint32_t connector_id);
/* Notes what every CRTC is doing. */
void card_save(struct card *card);
/* Puts that back. Call before freeing the framebuffers that are on screen. */
void card_restore(const struct card *card);
