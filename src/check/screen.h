/* A display that shows each picture of a soak for one refresh, and counts the refreshes missed. */
#pragma once

#include "render/renderer.h"

struct screen;

/* Takes the display now or fails, and leaves its context current. `device` may be NULL. */
struct screen *screen_create(const char *device, struct error *error);
/* Accepts NULL. */
void screen_destroy(struct screen *screen);
/* NULL once the context has been lost. */
struct renderer *screen_renderer(const struct screen *screen);
/* Its card, connector and mode. */
const char *screen_description(const struct screen *screen);

/*
 * Waits until the picture before has reached the display, and adds to *missed the refreshes that
 * went by without a new one. Then it queues the renderer's picture.
 */
bool screen_show(struct screen *screen, uint64_t *missed, struct error *error);
/* The next picture is not expected at once. */
void screen_excuse(struct screen *screen);
