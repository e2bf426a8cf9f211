/* All that lies between a display and the people at it: input, the text console and sleep. */
#pragma once

#include "input/input.h"
#include "output/display.h"
#include "ws/seat-options.h"

#define SEAT_FDS 3

struct seat;

/* Borrows the options and the display. Of `input`, the caller sets the sinks and the size. */
struct seat *seat_create(const struct seat_options *options, struct display *display,
			 struct input_options input, struct error *error);
/* Opens the input devices, unless they are open or another terminal has them. */
bool seat_listen(struct seat *seat, struct error *error);
/* Accepts NULL. Gives the console back, so destroy the display first. */
void seat_destroy(struct seat *seat);

void seat_fds(const struct seat *seat, struct pollfd fds[SEAT_FDS]);
/* When to dispatch although none is readable; UINT64_MAX if never. */
uint64_t seat_due_us(const struct seat *seat);
/* Takes those back, polled. */
void seat_dispatch(struct seat *seat, const struct pollfd fds[SEAT_FDS]);
/* Whether input is waiting to be dispatched. */
bool seat_has_input(const struct seat *seat);
/* Notices a change of time zone, which nothing announces. */
void seat_read_clock(struct seat *seat);

/* The picture has this size now. */
void seat_resize(struct seat *seat, struct vec2 size);
/* Where to show the pointer, or NULL. */
const struct vec2 *seat_pointer(const struct seat *seat);
