/* Between the arguments of both bindings and the devices' own setups and measures. */
#pragma once

#include "phigs/input/devices.h"

/*
 * Where the coordinates of points lie: side by side in C, and in an array each in FORTRAN.
 * `z` is NULL in two dimensions. Nothing is written through one that describes an argument.
 */
struct coordinates {
	Pfloat *x, *y, *z;
	size_t stride;
};

/* For an array of Ppoint or Ppoint3, which may be NULL. */
struct coordinates coordinates_packed(const void *points, size_t dimensions);
struct coordinates coordinates_apart(const Pfloat *x, const Pfloat *y, const Pfloat *z);
void coordinates_set(struct coordinates to, size_t index, struct vec3 point);

/* A setup on its way to a device. After the first fault, additions do nothing. */
struct intake {
	struct setup setup;
	Pint fault;
};

/* `limits` is a Plimit or a Plimit3. */
struct intake intake_begin(Pint pet, const void *limits, size_t dimensions);
/* Keeps the first error, and ignores 0. Returns whether all is still well. */
bool intake_fail(struct intake *intake, Pint error);
void intake_position(struct intake *intake, Pint view, struct coordinates position);
void intake_points(struct intake *intake, Pint view, Pint count, struct coordinates points);
void intake_prompts(struct intake *intake, Pint count, const void *prompts);
void intake_labels(struct intake *intake, Pint count, char *const *labels);
void intake_path(struct intake *intake, Pin_status status, const Ppick_path *path,
		 Ppath_order order);
void intake_text(struct intake *intake, const char *text, size_t length);
/* The whole public call. */
void intake_end(struct intake *intake, Pint function, struct device_id id);

/* Whole public calls too. Outputs other than the status are set only if there is input. */
void read_position(struct reading reading, Pin_status *status, Pint *view, struct coordinates to);
void read_points(struct reading reading, Pint room, Pin_status *status, Pint *view, Pint *count,
		 struct coordinates to);
void read_path(struct reading reading, Pint room, Pin_status *status, Pint *depth, void *steps);

/* For a class or a mode that has no status to give. */
#define NO_STATUS (&(Pin_status){ PIN_STATUS_NONE })
