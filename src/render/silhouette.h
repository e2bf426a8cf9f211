/*
 * How far a moving frame may stray. An outline that is out by a pixel changes little of a statue,
 * and most of a tuft of hair, so the last picture is asked which of the two it shows.
 */
#pragma once

#include "render/target.h"

/* Zeroed, it allows anything. */
struct silhouette {
	double raggedness; /* Its outline over its area, in pixels. */
	uint64_t grouping; /* Of the scene that was last found worth measuring. */
	unsigned respite;  /* Frames until another scene is. */
	bool is_due;
};

/* Call after each frame, with NULL if it left no whole picture. */
void silhouette_note_drawn(struct silhouette *silhouette, const struct frame *frame);
/* Reads the last picture, if that is due. Outside `area` it is all background. */
void silhouette_measure(struct silhouette *silhouette, const struct target *picture,
			struct rectangle area, struct rgba background);
/* The error, in pixels, at which a frame would still overlap the exact one by 98%. */
double silhouette_leeway(const struct silhouette *silhouette);
