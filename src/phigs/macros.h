/* For the macros that take a list of arguments. */
#pragma once

/* Two arguments: an array of the values, and its length. The values are evaluated once. */
#define LIST_OF(type, ...) (type[]){ __VA_ARGS__ }, sizeof((type[]){ __VA_ARGS__ }) / sizeof(type)

/* `UNWRAP list` takes off the parentheses that made the list one argument. */
#define UNWRAP(...) __VA_ARGS__
