/*
 * A turntable camera: actions go in and views come out. It reads no clock.
 *
 * Zoom and pan change the lens, not the eye. So they hold the touched point exactly, at any
 * depth, and the eye never enters the model.
 */
#pragma once

#include "input/action.h"
#include "scene/view.h"
#include "show/programme.h"
#include "viewer/exhibit/extent.h"

#define CAMERA_MIN_ZOOM 0.4
#define CAMERA_MAX_ZOOM 40.0

/* A camera that a file has placed. */
struct mount {
	struct vec3 eye, ahead, up; /* The directions are of unit length, and at right angles. */
	bool parallel;
	double half_height; /* Of the picture; in perspective, at unit distance. 0 for no mount. */
	double aspect;	    /* A picture at least this wide for its height is shown whole. */
	double near;
	double pivot; /* Its distance ahead of the eye. 0 puts it level with the model's centre. */
};

struct camera_options {
	struct extent extent;
	double azimuth, elevation; /* Of the home view, in radians. */
	double zoom;		   /* Of the home view. 0 means 1. */
	bool is_limited;
	struct camera_limits limits;
	bool orthographic;
	/* A vertical angle of 30 degrees, instead of one that suits the screen and the model. */
	bool fixed_lens;
	bool is_roomy;	    /* Things may have left the extent, so depth is not cut off at it. */
	struct mount mount; /* This and the next are set by camera_options_mount(). */
	double roll;
};

struct camera_pose {
	double azimuth, elevation, zoom;
	struct vec3 target; /* Mid-screen, and the pivot. Measured from where it is at home. */
	struct vec2 shift;  /* How far the target lies off the eye's axis. */
};

enum camera_motion {
	CAMERA_STILL,
	CAMERA_COASTING,
	CAMERA_FLYING,
	CAMERA_TURNING,
};

/* Plain data, free to copy. The members are private. */
struct camera {
	struct camera_options options;
	struct vec2 screen;
	struct camera_pose pose;

	enum camera_motion motion;
	uint64_t motion_start_us;
	struct camera_pose motion_start;
	struct vec2 speed; /* When coasting began, in pixels a second. */
	struct camera_pose destination;
	double flight_seconds;
	double turn_speed;
};

/* Makes the mount's view the home one. The turntable's pivot is then on its line of sight. */
void camera_options_mount(struct camera_options *options, struct mount mount);
/* Follows a mount that has moved, and keeps what the visitor has done since the home view. */
void camera_ride(struct camera *camera, struct mount mount);

/* Starts at the home view. */
void camera_init(struct camera *camera, const struct camera_options *options, int width,
		 int height);
void camera_resize(struct camera *camera, int width, int height);
/* For a new version of the model. The pose and any motion go on. */
void camera_reframe(struct camera *camera, const struct camera_options *options);
/* Takes new options, and flies to their home view, from the next camera_advance() on. */
void camera_move_home(struct camera *camera, const struct camera_options *options, double seconds);
void camera_act(struct camera *camera, const struct action *action);
void camera_fly_home(struct camera *camera, double seconds, uint64_t time_us);
/* Brings a point of the model to mid-screen. What `view` does not give stays as it is. */
void camera_fly_to(struct camera *camera, struct vec3 point, const struct viewpoint *view,
		   double seconds, uint64_t time_us);
/* Until the next action; in radians a second. Between limits, it sways. */
void camera_keep_turning(struct camera *camera, double speed, uint64_t time_us);
/* Moves on to a time on the actions' clock. True if it will move further. */
bool camera_advance(struct camera *camera, uint64_t time_us);
/* Carries the eye round the target, from +Z toward +X. */
void camera_turn(struct camera *camera, double angle_radians);
struct view camera_view(const struct camera *camera);
