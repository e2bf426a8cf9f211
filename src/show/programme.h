/*
 * What a show consists of, as plain data. A folder or a script fills it in. It owns its strings,
 * any of which may be NULL. Angles are in degrees, and a number that is NAN was not given.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/image.h"
#include "base/vector.h"
#include "import/up-axis.h"

#define SLIDE_MAX_HOTSPOTS 32
#define SHOW_MAX_SECONDS 1000000
/* The defaults. */
#define SHOW_SLIDE_SECONDS 30
#define SHOW_IDLE_SECONDS 60
#define SHOW_TURN_SPEED 8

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
	char *part;	       /* The named part that it moves with. NULL means the whole model. */
	struct vec3 at;	       /* In the model as it loads. If not given, the middle of the part. */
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

static inline bool backdrop_is_plain(const struct backdrop *backdrop)
{
	return backdrop->kind == BACKDROP_GRADIENT &&
	       memcmp(&backdrop->top, &backdrop->bottom, sizeof(backdrop->top)) == 0;
}

/* How a slide comes on. */
enum transition {
	TRANSITION_FADE,
	TRANSITION_CUT,
	TRANSITION_SLIDE, /* The old picture moves off sideways. */
};

struct slide {
	char *model;	   /* The path of a model or script. NULL means the demo. */
	bool is_own_scene; /* That is the script of the show itself. */
	enum up_axis up;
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
	bool is_plain; /* One bare model, which is no show. */
};

/* No slides, and a kiosk's defaults. */
void programme_init(struct programme *programme);
void programme_finish(struct programme *programme);
/* A copy that has just this slide. */
struct programme programme_excerpt(const struct programme *programme, const struct slide *slide);

/* These start with the defaults. */
void slide_init(struct slide *slide);
void slide_finish(struct slide *slide);
struct slide slide_copy(const struct slide *slide);
void hotspot_init(struct hotspot *hotspot);
void hotspot_finish(struct hotspot *hotspot);
struct hotspot hotspot_copy(const struct hotspot *hotspot);

bool slide_same_file(const struct slide *a, const struct slide *b);
/* Whether they have one model with hotspots at the same places, so that one load serves both. */
bool slide_same_model(const struct slide *a, const struct slide *b);
