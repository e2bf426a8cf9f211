/* For the macros that take a list of arguments. */
#pragma once

/* Two arguments: an array of the values, and its length. The values are evaluated once. */
#define LIST_OF(type, ...) (type[]){ __VA_ARGS__ }, sizeof((type[]){ __VA_ARGS__ }) / sizeof(type)
