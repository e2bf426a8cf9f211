/* Where pictures are made with no workstation: on a GPU, or by the ray caster. For one thread. */
#pragma once

#include "render/renderer.h"

/* What a picture is of. Everything is borrowed. */
struct subject {
	struct network network;
	const struct tables *tables;
	const struct scene *scene; /* Up to date. The ray caster needs none. */
	int width, height, samples;
	const struct decor *decor; /* Optional. */
};

struct frame subject_frame(const struct subject *subject);

struct darkroom_options {
	bool casts_rays; /* And opens no device. */
	bool on_display; /* Each picture is also shown there. It must fit in one tile. */
	const char *device;
	int tile_size; /* The most pixels to draw at once, each way. 0 leaves it to the driver. */
};

struct darkroom;

/* NULL on failure. */
struct darkroom *darkroom_create(const struct darkroom_options *options, struct error *error);
/* Accepts NULL. */
void darkroom_destroy(struct darkroom *darkroom);
/* Its index and node, or its display. Not for the ray caster. */
const char *darkroom_device(const struct darkroom *darkroom);
/* Whether a GPU reset has made the last drawing fail. */
bool darkroom_is_lost(const struct darkroom *darkroom);
/* If so, opens the same device afresh. After a failure, it is only fit to be destroyed. */
bool darkroom_recover(struct darkroom *darkroom, struct error *error);

/*
 * Draws the rows from `top` down: all of them, or for a large picture as many as take a bounded
 * amount of memory. Start with 0, and go on where the band ends. Alpha is premultiplied.
 */
bool darkroom_draw_band(struct darkroom *darkroom, const struct subject *subject, int top,
			struct image *band, struct error *error);
/* The whole picture. */
bool darkroom_draw(struct darkroom *darkroom, const struct subject *subject, struct image *picture,
		   struct error *error);
/* The same, by the ray caster. */
bool darkroom_draw_reference(const struct subject *subject, struct image *picture,
			     struct error *error);
/* How long the driver took to finish the last picture, apart from reading it back. */
double darkroom_last_ms(const struct darkroom *darkroom);

/* On a display: refreshes that have brought no new picture, although one was due. */
uint64_t darkroom_missed_vblanks(const struct darkroom *darkroom);
/* Starts that count again, from the next picture. */
void darkroom_forget_vblanks(struct darkroom *darkroom);
