/*
 * A script's objects, and the structures that they keep in a store.
 *
 * Statements change only objects, under the world's own lock, and are undone if they fail. What
 * they changed is then written to the store in one short step, under the workstation's lock.
 */
#pragma once

#include "import/import.h"
#include "scene/pick.h"

#define SCRIPT_EXTENSION ".lymb"

struct world;

struct world_options {
	struct store *store;	       /* The caller's. The world adds its structures to it. */
	const struct aspects *aspects; /* What the root will inherit: the first defaults. */
	struct import_options import;  /* For readers. Its callbacks end with world_attach(). */
	size_t max_steps;   /* Lowers the limits on what actions may take, unless it is 0. */
	bool keeps_shading; /* Even for a model that asks for physically based shading. */
};

/* A number that is NAN was not given. Angles are in degrees. */
struct world_camera {
	double azimuth, elevation;
	double zoom;		 /* 1 frames the whole scene. */
	struct vec3 focal_point; /* In world coordinates. */
	double distance;	 /* From there to the eye. */
	double view_angle;	 /* From bottom to top. This and the next need a focal point. */
	struct vec3 view_up;
	int orthographic;      /* Negative if not given. */
	struct box range;      /* To frame, unless it is empty. */
	double flight_seconds; /* To get there. */
};

/* What the world asks of whoever shows it. */
struct world_setting {
	struct world_camera camera;
	uint64_t camera_serial;	 /* Rises when the view should go there. 0: there is no camera. */
	uint64_t framing_serial; /* Rises when the scene should be measured and framed again. */
	bool has_moved; /* Since it was attached, so things may lie outside the first bounds. */
	bool has_background;
	struct rgba background;
	size_t light_count; /* 0 keeps the host's. Otherwise the root uses just these entries. */
	struct light lights[LIGHT_COUNT];
};

struct playback {
	int clip;
	double seconds;
	bool plays;
};

struct touched {
	const char *actor; /* NULL if the path is not in this world. */
	const char *part;  /* The innermost named part, or else the actor. */
};

bool script_is_file(const char *path);

/* Until it is attached, a world belongs to one thread, and that needs no lock. */
struct world *world_create(const struct world_options *options);
struct world *world_ref(struct world *world);
/* Accepts NULL. Leaves the store alone. Not with the workstation's lock held, for it takes time. */
void world_unref(struct world *world);
/* The structure to post or execute. */
int64_t world_root(const struct world *world);

/* After a failure, which names file, line and column, the world is only fit to be let go. */
bool world_run_file(struct world *world, const char *path, struct error *error);
/* The same for text. Files that it names are found beside `path`. */
bool world_run_text(struct world *world, const char *path, const char *text, size_t length,
		    struct error *error);
/*
 * For a model with no script, already in the world's store: shows it as the actor `model`. The
 * world takes its extras, keeps them for as long as it lasts, and poses it from now on.
 */
void world_add_model(struct world *world, const struct model *model, struct playback playback);

/* Before the store is shown or statements arrive. `host` is for classes that act on the viewer. */
void world_attach(struct world *world, void *host);
/* Without the workstation's lock. The world never touches its store or its host again. */
void world_detach(struct world *world);

/* The rest need the workstation's lock if the world is attached, and never wait. */

/* Plays animation up to a time on a steady clock. True while more frames are wanted. */
bool world_advance(struct world *world, uint64_t time_us);
const struct world_setting *world_setting(const struct world *world);
/* Puts in the lights and the background, if the script has any. */
void world_set_tables(const struct world *world, struct tables *tables);
/* For picking: it passes all that is pickable. */
const struct name_filter *world_pick_filter(void);
/* The names last as long as the lock is held. */
struct touched world_identify(const struct world *world, const struct pick *pick);
