/* Shorthand for the tables of options. Each is a pointer to a struct value_type. */
#pragma once

#include "viewer/options/value.h"

#define MAX_COORDINATE 1e30

#define NUMBERS(kind, placeholder, count, low, high) \
	(&(const struct value_type){ VALUE_##kind, placeholder, count, low, high, NULL })
#define CHOICES(label, ...)                                \
	(&(const struct value_type){ .kind = VALUE_CHOICE, \
				     .placeholder = label, \
				     .choices = (const struct choice[]){ __VA_ARGS__, { 0 } } })

#define SWITCH NUMBERS(SWITCH, "", 0, 0, 0)
#define TEXT(placeholder) NUMBERS(TEXT, placeholder, 0, 0, 0)
#define COLOR NUMBERS(COLOR, "R,G,B", 3, 0, 1)
#define DEGREES(low, high) NUMBERS(DOUBLES, "DEGREES", 1, low, high)
#define COORDINATES(placeholder, count) \
	NUMBERS(DOUBLES, placeholder, count, -MAX_COORDINATE, MAX_COORDINATE)
#define PLANE COORDINATES("X,Y,Z,NX,NY,NZ", 6)
#define RANGE COORDINATES("LOW,HIGH", 2)
