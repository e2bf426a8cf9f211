/* What the kernel says of an input device, before libinput has judged it. */
#pragma once

#include <stdbool.h>

/* The nodes that may be input devices, for glob(). */
#define DEVICE_NODES "/dev/input/event*"

struct device_traits {
	char name[128];
	bool is_keyboard; /* It has an Alt key, which the kernel's own key chords all need. */
	bool is_pointer;  /* It has both an X and a Y axis. */
	bool is_touch_screen;
	bool is_unused_knob; /* It has one axis, which is no wheel, and no keys to type with. */
};

struct device_traits device_describe(int fd);
/* Keeps its events from the console, the SysRq key and every other program, until it is closed. */
void device_grab(int fd);
