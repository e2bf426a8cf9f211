/*
 * What a show consists of, as plain data. A folder or a script fills it in. It owns its strings,
 * any of which may be NULL. Angles are in degrees, and a number that is NAN was not given.
 */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/image.h"
#include "base/vector.h"

struct viewpoint {
	double azimuth, elevation;
	double zoom; /* 1 frames the whole model. */
};

struct range {
	double low, high;
};

/* Where a visitor may take the camera. */
struct camera_limits {
	struct range azimuth, elevation, zoom;
	bool pans;
};

struct hotspot {
	char *title, *caption;
	char *part;	/* The named part that it moves with. NULL means the whole model. */
	struct vec3 at; /* In that part's coordinates. If not given, the middle of the part. */
	struct viewpoint view; /* Where a tap flies to. */
};

enum backdrop_kind {
	BACKDROP_DEFAULT,
	BACKDROP_GRADIENT, /* A plain colour has the same at both ends. */
	BACKDROP_IMAGE,
};

struct backdrop {
	enum backdrop_kind kind;
	struct rgba8 top, bottom;
	char *image; /* A path. The picture is cropped to fill the screen. */
};

/* How a slide comes on. */
enum transition {
	TRANSITION_FADE,
	TRANSITION_CUT,
	TRANSITION_PUSH,
};

struct slide {
	char *model; /* The path of a model or script. NULL means the show's own scene. */
	char *title, *caption;
	double seconds; /* 0 waits for a visitor. */
	enum transition transition;
	struct backdrop backdrop;
	struct viewpoint home;
	struct camera_limits limits;
	ARRAY(struct hotspot) hotspots;
};

struct programme {
	ARRAY(struct slide) slides;
	double idle_seconds; /* After so long untouched, the view goes home. 0 means never. */
	double turn_speed;   /* Degrees a second, while nobody is there. */
	bool has_buttons;    /* Next and previous, if there are several slides. */
	char *hint;	     /* Shown while nobody is there. */
	char *font;
	struct rgba8 accent;
};

/* No slides, and a kiosk's defaults. */
void programme_init(struct programme *programme);
void programme_finish(struct programme *programme);

/* These start with the defaults. */
void slide_init(struct slide *slide);
void slide_finish(struct slide *slide);
struct slide slide_copy(const struct slide *slide);
void hotspot_init(struct hotspot *hotspot);
void hotspot_finish(struct hotspot *hotspot);
