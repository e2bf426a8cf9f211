/*
 * A workstation: tables, posted structures, and the one thread that owns EGL, DRM and libinput.
 * Other threads edit between workstation_lock() and workstation_unlock().
 */
#pragma once

#include <pthread.h>

#include "base/error.h"
#include "base/image.h"
#include "css/store.h"
#include "input/action.h"
#include "input/event.h"
#include "output/display-options.h"
#include "render/renderer.h"
#include "scene/pick.h"
#include "scene/tables.h"
#include "ws/frame-log.h"
#include "ws/seat-options.h"

struct workstation;

struct frame_info {
	int width, height;
	uint64_t time_us;
};

/* Both are optional, and run on the display thread with the lock held. */
struct workstation_listener {
	void *context;
	void (*action)(void *context, const struct action *action);
	/* Before each frame: the place to set views. Return true while more frames are wanted. */
	bool (*prepare)(void *context, const struct frame_info *frame, struct tables *tables);
};

/*
 * For a program that gives input its own meanings. With `receive` set there are no actions, and
 * Ctrl+C raises SIGINT. All are optional, and run on the display thread with the lock held.
 */
struct workstation_operator {
	void *context;
	void (*receive)(void *context, const struct raw_event *event);
	/* Before each frame of a display: the place to draw on the layer, over any other change. */
	void (*echo)(void *context, bool layer_has_changed);
	void (*stopped)(void *context); /* No more events will come. */
};

/* For a supervisor. All are optional, and run on the display thread with the lock held. */
struct workstation_monitor {
	void *context;
	/* Called this often for as long as the loop turns, also while it waits or sleeps. */
	uint64_t interval_us;
	void (*alive)(void *context);
	void (*status_changed)(void *context, const char *line); /* See workstation_status(). */
	/* After each frame, unless cut short or a sketch. True asks for a call of `settled`. */
	bool (*drawn)(void *context);
	/* The work that such a frame left to other threads is over. */
	void (*settled)(void *context);
};

struct workstation_options {
	struct store *store;   /* Must outlast the workstation. */
	pthread_mutex_t *lock; /* The one that guards a shared store. NULL: it has its own. */
	bool headless;
	/* Reading draws the picture if need be, and a headless one starts EGL only to draw. */
	bool on_demand;
	bool runs_free;	   /* Headless, it draws by itself as a display does, and always exactly. */
	int width, height; /* Headless only. */
	const char *device; /* NULL chooses. Must outlast the workstation. */
	struct display_options display;
	struct seat_options seat;
	/* The picture keeps the size of the first display, and is scaled to fit any other. */
	bool keeps_size;
	/*
	 * Each frame has every edit so far, and an update draws only what is not yet drawn. The
	 * first picture is hurried: it may be coarse, and comes before any input device is opened.
	 */
	bool is_live;
	int samples; /* At rest. See samples_are_valid(). */
	struct renderer_options renderer;
	struct workstation_listener listener;
	struct workstation_operator input;
	struct workstation_monitor monitor;
};

/* Returns at once; the thread opens the output while the caller loads its model. */
struct workstation *workstation_open(const struct workstation_options *options);
/* Gives the display and the console back. Accepts NULL. */
void workstation_close(struct workstation *workstation);
/* Waits for the output to open, and so for a display to be connected and free. */
bool workstation_wait_ready(struct workstation *workstation, struct error *error);
/* Once ready: in pixels. Unless it is headless or keeps its size, the lock must be held. */
struct vec2 workstation_size(const struct workstation *workstation);
/* Once ready or, on demand, once it has drawn: GL_RENDERER. */
const char *workstation_renderer_name(const struct workstation *workstation);
/* With the lock held. One line on what the display is doing, or what it is waiting for. */
const char *workstation_status(const struct workstation *workstation);
/* Needs no lock. */
struct frame_times workstation_frame_times(const struct workstation *workstation);
/* How many shader programs had been compiled when the last update returned. */
unsigned workstation_program_count(const struct workstation *workstation);

/* The store, the tables and the postings may be changed while the lock is held. */
struct tables *workstation_lock(struct workstation *workstation);
/* A display then shows the change by itself. A headless workstation draws only on update. */
void workstation_unlock(struct workstation *workstation);
/* For a caller that takes a shared lock itself, and says before it lets go that it has edited. */
struct tables *workstation_tables(struct workstation *workstation);
void workstation_note_edit(struct workstation *workstation);
/* With the lock held. Frames of a frozen workstation show what its last update saw. */
void workstation_freeze(struct workstation *workstation, bool frozen);

/* With the lock held. Roots are traversed in rising order of priority, then of posting. */
void workstation_post(struct workstation *workstation, int64_t root, double priority);
void workstation_unpost(struct workstation *workstation, int64_t root);
void workstation_unpost_all(struct workstation *workstation);
bool workstation_is_posted(const struct workstation *workstation, int64_t root);
/* The root must be posted. */
double workstation_priority(const struct workstation *workstation, int64_t root);
size_t workstation_posting_count(const struct workstation *workstation);
/* With the lock held, and until the next change. The first call after a change sorts them. */
struct network workstation_postings(struct workstation *workstation);
/*
 * Only from `prepare`. From this frame on it shows one root of another store, through a scene
 * that another thread may have brought up to date. It borrows both until the next call, and takes
 * the groundwork, which may be NULL.
 */
void workstation_change_scene(struct workstation *workstation, struct store *store, int64_t root,
			      struct scene *scene, struct groundwork *groundwork);
/* Only from `prepare`. Its sprites must last until the lock is let go. */
struct decor *workstation_decor(struct workstation *workstation);
/* With the lock held. Shows a bar on a display; a negative fraction takes it away. */
void workstation_set_progress(struct workstation *workstation, double fraction);

/*
 * With the lock held, once ready: a layer of the output's size that lies over the scene, and is
 * transparent at first. The rows from `begin` up to `end` may be changed until the lock is let go.
 * That does not draw the scene again.
 */
struct image *workstation_edit_layer(struct workstation *workstation, int begin, int end);
/* With the lock held. Takes the layer away, and its cost. */
void workstation_drop_layer(struct workstation *workstation);

/* Fills the layer from pixels that change too often to take the lock for. Zeroed, it is absent. */
struct layer_painter {
	void *context;
	/* Before each frame, on the display thread with the lock held. True asks for another. */
	bool (*paint)(void *context, struct workstation *workstation);
	void (*closed)(void *context); /* From workstation_close(), after the last frame. */
};

/* With the lock held. */
struct layer_painter *workstation_painter(struct workstation *workstation);
/* Needs no lock, and never waits. A display's painter will be called soon. */
void workstation_nudge(struct workstation *workstation);

enum frame_quality {
	FRAME_EXACT,
	FRAME_MOVING,	 /* As under a dragging finger. */
	FRAME_WHEN_READ, /* Exact. A headless workstation traverses now, and draws only if read. */
};

/*
 * Without the lock. Draws a frame and waits until it is complete. On demand, while the display is
 * gone, it only waits a tenth of a second.
 */
bool workstation_update(struct workstation *workstation, enum frame_quality quality,
			struct error *error);
/* Without the lock. The last frame drawn. */
bool workstation_read(struct workstation *workstation, struct image *picture, struct error *error);

/* Without the lock. Catches up with the store and picks, drawing nothing. A miss is no failure. */
bool workstation_pick(struct workstation *workstation, const struct pick_query *query,
		      struct pick *pick, struct error *error);
/* Only from a listener or an operator. Picks in the picture that is on show. */
void workstation_pick_shown(struct workstation *workstation, const struct pick_query *query,
			    struct pick *pick);

/*
 * Without the lock. Sleeps that long, or for ever if that is negative. False, at once, if it is
 * headless or has stopped, or if Escape has been pressed since the last call.
 */
bool workstation_linger(struct workstation *workstation, double seconds);
/* Readable once the workstation has stopped: by ACTION_QUIT, or on a failure. For poll(). */
int workstation_stopped_fd(const struct workstation *workstation);
/* False, with the cause, if it has stopped on a failure. */
bool workstation_check(struct workstation *workstation, struct error *error);

/* Whether a display is connected to this machine. Cheap: it opens no device. */
bool workstation_display_present(void);
/* Whether it has a socket for one, and so is worth a wait. */
bool workstation_display_possible(void);
