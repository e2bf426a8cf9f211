/*
 * Draws a draw list with OpenGL ES 3.0 into a picture of its own, the same way for a display and
 * for a file. Every call needs the context that was current at creation.
 */
#pragma once

#include "base/error.h"
#include "base/image.h"
#include "geom/mounting.h"
#include "render/groundwork.h"
#include "scene/decor.h"
#include "scene/scene.h"

struct renderer;

struct renderer_options {
	/* Draw as on a GPU even on a software rasterizer. The picture is the same, but slower. */
	bool no_shortcuts;
};

/* Lets a slow frame be given up. Its picture is then of no use. */
struct interruption {
	bool (*is_wanted)(void *context); /* Asked every few milliseconds, on any thread. */
	void *context;
	atomic_bool happened;
};

struct frame {
	const struct draw_list *list; /* Of any scene. */
	const struct tables *tables;
	int width, height;
	int samples; /* See samples_are_valid(). */

	/* Zero for an exact picture. */
	double tolerance;	   /* How many drawn pixels a level of detail may be out by. */
	double relative_tolerance; /* Or, however close the view, what share of its mesh's size. */
	int max_pixel_size; /* A drawn pixel may cover this many of the picture's, each way. */
	bool is_sketch; /* A better picture follows at once, so its pixels may be doubled anyhow. */
	struct interruption *interruption; /* Optional. */
};

/* What is shown on top of the picture. */
struct overlay {
	bool has_pointer, has_progress;
	struct vec2 pointer; /* In pixels from the top left. */
	double progress;     /* From 0 to 1. */
};

/* Pixels laid over the picture, and blended with it by their alpha, which is not premultiplied. */
struct pixel_layer {
	struct image image; /* Of the picture's size. With no pixels, there is no layer. */
	uint64_t revision;
	int dirty_begin, dirty_end; /* The rows changed since the renderer last took it. */
};

/* Copies *options. */
struct renderer *renderer_create(const struct renderer_options *options);
/* Accepts NULL. */
void renderer_destroy(struct renderer *renderer);

/* Before the first frame of the scene that it was made for. Destroys it, and accepts NULL. */
void renderer_take_groundwork(struct renderer *renderer, struct groundwork *groundwork);
/* Issues the drawing, without waiting for it. Fails for a size past the driver's limit. */
bool renderer_draw(struct renderer *renderer, const struct frame *frame, struct error *error);
/* Copies what has changed, and returns whether anything had. The picture need not be redrawn. */
bool renderer_take_layer(struct renderer *renderer, struct pixel_layer *layer);
/* The same for a decor. */
bool renderer_take_decor(struct renderer *renderer, const struct decor *decor);
/* Returns when the driver has finished all that was issued. */
void renderer_wait(struct renderer *renderer);
/* Lays the last picture, with layer and overlay, on a screen's GL framebuffer. */
bool renderer_present(struct renderer *renderer, const struct overlay *overlay,
		      unsigned framebuffer, struct mounting mounting, struct error *error);
/* The last picture, under the layer. */
struct image renderer_read(struct renderer *renderer);

/* GL_RENDERER. Lasts as long as the context. */
const char *renderer_name(const struct renderer *renderer);
/* The most pixels that a picture can have each way. */
int renderer_max_size(const struct renderer *renderer);
/* How many shader programs have been compiled so far. */
unsigned renderer_program_count(const struct renderer *renderer);
