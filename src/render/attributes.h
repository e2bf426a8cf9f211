/* Feeds the inputs of scene.vert. */
#pragma once

#include "render/lots.h"

/* For vertices that have been placed already. */
extern const struct instance unmoved_instance;

/* GL takes an offset into a buffer in the guise of a pointer. */
static inline const void *location_pointer(struct location location)
{
	return (const void *)location.offset; /* NOLINT(performance-no-int-to-ptr) */
}

/* Sends the driver those arrays of the pass that it lacks. */
void attributes_upload(const struct pass *pass, struct stock *stock);
/* Call first for each pass, then one of the next two. */
void attributes_stream_geometry(const struct pass *pass, struct stock *stock);
void attributes_stream_instances(const struct pass *pass, struct location first);
void attributes_fix_instance(const struct pass *pass, const struct instance *instance);
/* For a program that has its matrices from uniforms. */
void attributes_fix_color(const struct pass *pass, const struct instance *instance);
/* One for each segment of a ribbon; see dash_measure(). They must last until it is drawn. */
void attributes_stream_runs(const float *runs);
/* Feeds them all. */
void attributes_stream_lot(const struct lot *lot);
/* Leaves no array enabled, so that none is read after it has been freed. */
void attributes_clear(void);
