/* Makes a workstation's frames, the same way for a display and headless. Display thread only. */
#pragma once

#include "output/display.h"
#include "output/output.h"
#include "ws/leveller.h"
#include "ws/pace.h"
#include "ws/shared.h"

/* A renderer lasts as long as its GL context. The scene outlasts both. */
struct presenter {
	struct workstation *workstation;
	struct display *display;   /* NULL if headless. */
	struct output *output;	   /* Only headless and, on demand, not until something is drawn. */
	struct renderer *renderer; /* NULL while there is no context. */
	struct pace pace;
	bool has_size; /* It has had a display to take one from. */
	bool has_picture;
	bool is_sketch;	      /* That is the first, and was drawn in haste. */
	bool was_interrupted; /* Input came before the last frame was complete. */
	bool is_stale;	      /* The scene has moved on since that picture. */
	struct overlay shown;
	bool has_new_layer; /* It has changed since the frame before. */
	bool animating;	    /* The listener wants more frames. */
	bool painting;	    /* So does the painter. */
	bool has_yielded;   /* The last frame left edits for a later one. */

	struct scene *scene, *own_scene; /* The first may be one that the listener lends. */
	struct groundwork *groundwork;	 /* For a lent scene, until its first frame. */
	struct picker picker;
	struct leveller leveller;
	/* What the scene was last brought up to. */
	struct tables tables;
	uint64_t store_revision, posting_revision;
	bool scene_failed;
	struct error scene_error;
};

/* Why a frame is made. */
struct frame_cause {
	bool demanded; /* A caller waits for it: draw even if nothing has changed. */
	bool moving;
	bool for_reading;	    /* Draw only if something has changed, but miss no edit. */
	bool unseen;		    /* Headless: catch up, and leave the drawing to a reader. */
	const struct vec2 *pointer; /* NULL if hidden. */
	struct interruption *interruption; /* Optional: for a frame that is known to be slow. */
};

struct presenter *presenter_create(struct workstation *workstation);
void presenter_destroy(struct presenter *presenter);

/* A display is only made ready to look for screens. */
bool presenter_open(struct presenter *presenter, struct error *error);
/* Call after each dispatch of the display: takes up its context, size and rate. */
void presenter_follow_display(struct presenter *presenter);
/* Whether a frame would be seen. */
bool presenter_is_on(const struct presenter *presenter);
/* Brings the last picture to the screens that lack it. */
bool presenter_refresh(struct presenter *presenter, struct error *error);

/*
 * Takes the lock, catches up, and draws and shows only what needs it. False if the renderer
 * failed; a network that cannot be traversed only sets `scene_failed`.
 */
bool presenter_frame(struct presenter *presenter, const struct frame_cause *cause,
		     struct error *error);
/* Takes the lock and brings the scene up to date, unless it is frozen. Draws nothing. */
void presenter_catch_up(struct presenter *presenter);
void presenter_pick(struct presenter *presenter, const struct pick_query *query, struct pick *pick);
/* Whether the display shows the pointer otherwise than at `pointer`, which is NULL for hidden. */
bool presenter_pointer_differs(const struct presenter *presenter, const struct vec2 *pointer);
