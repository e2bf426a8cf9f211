/* The displays of one card, which all show the same picture: their windows, modes and flips. */
#pragma once

#include "output/window.h"

/* A flip that takes longer than this is taken to be lost. */
#define FLIP_TIMEOUT_US 3000000

struct screen {
	struct route route;
	struct window *window;
	bool is_stale;	      /* It lacks the latest picture. */
	bool is_queued;	      /* Its window holds a picture that is not yet on show. */
	uint64_t flip_due_us; /* 0 unless a flip is under way. */
	uint32_t vblank;      /* The refresh at which the last one ended. */
};

struct mirror {
	struct card *card;
	struct routes wanted;
	ARRAY(struct screen) screens;
	size_t method;
	int failed_frames; /* In a row, by this method. */
	bool has_shown;	   /* A picture has reached a screen since the caller cleared this. */
};

/* Takes over the card, of which we must be master. */
struct mirror *mirror_create(struct card *card);
void mirror_destroy(struct mirror *mirror);

/*
 * Makes a screen for each wanted route, or for as many as the card can drive, and switches them
 * all on or off. Screens that were there keep their pictures; new ones are black.
 */
bool mirror_light(struct mirror *mirror, struct gpu *gpu, bool on, struct error *error);
/* Call before the GPU goes. */
void mirror_drop_screens(struct mirror *mirror);

/* After a failure of either, call mirror_note_failure() and light it again. */
bool mirror_flip(struct mirror *mirror, struct screen *screen, struct error *error);
/* Reads the card's events if `is_readable`, and fails if a flip is overdue. */
bool mirror_dispatch(struct mirror *mirror, bool is_readable, struct error *error);
/* When a flip will be overdue; UINT64_MAX if none is under way. */
uint64_t mirror_due_us(const struct mirror *mirror);
/* Returns whether it has given up its way of showing frames for another. */
bool mirror_note_failure(struct mirror *mirror, struct gpu *gpu);
/* Whether the card still scans out what we last gave it. */
bool mirror_is_intact(const struct mirror *mirror);

/* Such as "atomic KMS with modifiers". */
const char *mirror_method_name(const struct mirror *mirror);
