/* The command line. */
#pragma once

#include "base/error.h"
#include "css/element.h"
#include "import/import.h"
#include "output/display-options.h"
#include "scene/tables.h"
#include "viewer/options/check-options.h"
#include "ws/seat-options.h"

enum command {
	COMMAND_SHOW,
	COMMAND_RENDER,
	COMMAND_INFO,
	COMMAND_BENCH,
	COMMAND_CHECK,
	COMMAND_SEND,
	COMMAND_PROBE,
	COMMAND_COUNT,
};

enum light_set {
	LIGHTS_NONE,
	LIGHTS_STUDIO,
	LIGHTS_HEADLIGHT,
};

/* The rest of the light table is kept for the set. */
#define OPTIONS_MAX_LIGHTS (LIGHT_COUNT - 4)

struct clip_option {
	struct vec3 point, normal;
};

struct options {
	enum command command;
	int32_t help, version;
	char **files;
	size_t file_count;
	const char *file; /* The one to load: at first, files[0]. NULL means the demo. */
	int32_t demo;

	const char *device, *fallback;
	struct display_options display;
	struct seat_options seat;
	int32_t locked, no_wait, headless;
	const char *socket;
	const char *output;
	struct {
		int32_t width, height;
	} size;
	int32_t samples, frames, reference, moving, json;
	struct render_options render;
	struct check_options check;

	struct aspects aspects; /* What the model inherits. */
	bool ignore_colors, color_backs;
	bool keeps_highlights; /* Those of the options win over the file's. */
	struct coloring coloring;
	bool has_background;
	bool fits_markers; /* Their size follows from the number of points. */
	int32_t lit_lines;
	struct color background;
	int32_t depth_cue;
	int32_t light_set;
	bool holds_metallic, holds_roughness;
	const char *environment_file;
	const struct environment *environment; /* NULL unless given and loaded. */
	float exposure;
	struct light lights[OPTIONS_MAX_LIGHTS];
	size_t light_count;
	struct clip_option clips[CLIP_MAX_PLANES];
	size_t clip_count;

	double slide_seconds, idle_seconds, turn_speed; /* For a show with no script. */
	bool sets_pace;					/* One of those was given. */
	int32_t slide, hotspot;				/* To draw, from 1. */

	double azimuth, elevation; /* In degrees. */
	int32_t orthographic;
	int32_t up;

	const char *scene, *camera, *animation;
	double time;	 /* NAN unless given. */
	bool is_classic; /* The options ask for classic lighting, whatever the file wants. */
};

/* What a command does when it is given no options. */
void options_init(struct options *options, enum command command);
/* Borrows and overwrites `words`: those after the program's name, ending with NULL. */
bool options_parse(char **words, struct options *options, struct error *error);
/* Reads the files that flags name. */
bool options_load(struct options *options, struct error *error);
/* Whether it is named as a model, a script or an archive is. */
bool options_is_input_name(const char *path);
