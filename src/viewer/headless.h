/* An exhibit on a workstation that has no display. */
#pragma once

#include "viewer/exhibit/exhibit.h"

struct headless {
	struct store *store;
	struct workstation *workstation;
	struct camera camera;
};

/* Opens the output and loads the model, both at once. Call headless_finish() even on failure. */
bool headless_init(struct headless *headless, const struct options *options, struct error *error);
void headless_finish(struct headless *headless);
/* Draws what the camera sees, and waits until that is complete. */
bool headless_draw(struct headless *headless, enum frame_quality quality, struct error *error);
/* Writes the last frame to a PNG file. */
bool headless_save(struct headless *headless, const char *path, struct error *error);
