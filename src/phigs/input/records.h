/* The devices' data records in FORTRAN. docs/input.md gives their layouts. */
#pragma once

#include "phigs/input/arguments.h"

/* Reads a record for the intake's prompt and echo type. */
void intake_record(struct intake *intake, Pin_class class, Pint line_count, const char *lines);
/* Error 2001 if `room` lines are too few. */
Pint setup_pack(const struct setup *setup, Pin_class class, size_t dimensions, Pint room,
		Pint *line_count, char *lines);
