/*
 * A machine that is not there: cards, udev, libinput, a console and a clock, put in place of the
 * libraries' calls when a test is linked. Drawing is real, on Mesa's software renderer.
 *
 * The display thread stands still, and time with it, except in fake_run() and after fake_release().
 * Touch the machine only while it stands still.
 */
#pragma once

#include <time.h>
#include <xf86drmMode.h>

#include "base/image.h"
#include "base/vector.h"
#include "render/renderer.h"

#define FAKE_CARDS 2
#define FAKE_CONNECTORS 3 /* HDMI-A-1, DP-1 and DSI-1; on the second card, -2. */
#define FAKE_CRTCS 2
#define SECONDS(count) ((uint64_t)((count)*1e6))

struct fake_monitor {
	/* Its preferred mode. It also lists that at 30 Hz, and 16x12. No width: unplugged. */
	int width, height, hz;
	int orientation; /* The value of "panel orientation". */
	bool has_bad_link;
	bool needs_mode_set; /* Since it was plugged in. */
	bool is_probed;	     /* Until a master has asked, it seems unplugged. */
};

enum fake_modifiers {
	MODIFIERS_WORK,
	MODIFIERS_REQUIRED,
	MODIFIERS_REFUSED_BY_GBM,
	MODIFIERS_REFUSED_BY_ADDFB,
	MODIFIERS_REFUSED_BY_MODE_SET,
};

/* Zeroed but for `is_present`, a well-behaved atomic card with a GPU. */
struct fake_card {
	bool is_present;
	int number;
	struct fake_monitor monitors[FAKE_CONNECTORS];

	bool is_legacy, is_software, has_no_driver, has_no_displays;
	int first_config; /* EGL lists its configurations from this one, and then round. */
	enum fake_modifiers modifiers;
	int open_error, mode_set_error;
	int max_lit;		       /* CRTCs, if not 0. */
	int failing_flips, flip_error; /* So many of the next fail with that. */
	int lost_flips;		       /* So many of the next never complete. */
	bool refuses_atomic_flips, refuses_flips;
	bool has_other_master;
};

/* What the program has done. */
struct fake_tally {
	long wake_ups, flips, refused_calls, mode_sets, contexts, log_lines;
	long held; /* Descriptors, buffers, framebuffers, blobs, mappings, surfaces and contexts. */
	char log[16384];
	char misuse[256]; /* The first broken rule of a library or the kernel, if any. */
};

struct fake_console {
	int active, mode, keyboard_mode, switch_mode;
	bool is_keyboard_grabbed;
	bool is_forbidden; /* As it is to an ordinary user over SSH. */
};

extern struct fake_card fake_cards[FAKE_CARDS];
extern struct fake_tally fake_tally;
extern struct fake_console fake_console;
/* If set, called before each drawing, which it may alter or make take time. */
extern void (*fake_before_draw)(struct frame *frame);
extern atomic_bool fake_holds_levels; /* No level of detail is built while this is set. */
extern bool fake_has_knob;	      /* A device with one axis, which is no wheel. */

/* One card with a 64x48 display at 60 Hz on HDMI-A-1, a keyboard and a touch panel. */
void fake_reset(void);

/* Lets that much time pass, and returns once the display thread has nothing to do or has ended. */
void fake_run(uint64_t duration_us);
/* Lets it run until the next fake_run(), for calls that wait for it. Time skips ahead as needed. */
void fake_release(void);
/* Time passes while the display thread is busy. For a test that is itself that thread. */
void fake_stall(uint64_t duration_us);
uint64_t fake_now_us(void);
/* Moves the monotonic clock on, before the display thread starts. */
void fake_set_uptime(uint64_t uptime_us);
void fake_set_wall_clock(time_t wall);

/* Each of these also tells udev. */
void fake_plug(int card, int connector, int width, int height, int hz);
void fake_unplug(int card, int connector);
void fake_break_link(int card, int connector);
void fake_remove_card(int card);
void fake_add_card(int card, int number);

/* Another program takes the card, shows its own picture and cursor, and later lets go. */
void fake_set_other_master(int card, bool is_there);
void fake_reset_gpu(void);
/* What a person sees, until the next call to the machine. NULL if dark. */
const struct image *fake_screen(int card, int connector);
bool fake_is_master(int card);
/* When the connector's display next refreshes, and how often. */
uint64_t fake_next_vblank_us(int card, int connector);

/* As chvt does. */
void fake_switch_terminal(int number);
void fake_key(uint32_t code, bool down);
/* Positions are fractions of the panel, from its top left as it is scanned out. */
void fake_touch_down(int slot, struct vec2 at);
void fake_touch_move(int slot, struct vec2 at);
void fake_touch_up(int slot);
/* The panel is pulled out and plugged in again, now tied by udev to that connector, or NULL. */
void fake_replug_panel(const char *connector);
