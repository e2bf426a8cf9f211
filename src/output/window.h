/* A GL framebuffer whose pictures a card can scan out. */
#pragma once

#include "output/gpu.h"
#include "output/kms.h"

struct window;

struct window_calls {
	/* Call before drawing, and not while a picture is queued. */
	bool (*begin)(struct window *window, struct error *error);
	/* Queues what has been drawn, and returns its KMS framebuffer; 0 on failure. */
	uint32_t (*queue)(struct window *window, struct error *error);
	/* Queues a black picture instead, with no need to begin. */
	uint32_t (*queue_black)(struct window *window, struct error *error);
	/* What was queued is on the screen, so the buffer before it can be drawn to again. */
	void (*note_shown)(struct window *window);
	/* Needs the card and the context still. */
	void (*destroy)(struct window *window);
};

/* The first member of each implementation's own state. */
struct window {
	const struct window_calls *calls;
	GLuint framebuffer;
	bool has_modifiers;
};

/* The GPU draws straight into its own card's buffers. With no modifiers it chooses their layout. */
struct window *window_create_gbm(struct gpu *gpu, const drmModeModeInfo *mode,
				 const struct modifiers *modifiers, struct error *error);
/*
 * The CPU copies each picture into dumb buffers, which stay mapped. This serves a card that is not
 * the GPU's, and any software renderer: Mesa's map a GBM buffer anew for each frame, and write
 * through a null pointer if the card has gone meanwhile.
 */
struct window *window_create_dumb(const struct card *card, const drmModeModeInfo *mode,
				  struct error *error);
