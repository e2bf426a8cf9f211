/*
 * A workstation on the fake machine, and a judge of its screens. The picture is red at the top left
 * and green at the top right. Below, it is blue with as much red as `shade`, which each orbit
 * raises.
 */
#pragma once

#include <string.h>

#include "fake/fake.h"
#include "support/actions.h"
#include "support/test.h"
#include "ws/workstation.h"

struct kiosk {
	struct workstation_options options; /* Change these before kiosk_open(). */
	struct workstation *workstation;
	struct actions actions;
	struct frame_info frame; /* The last one. */
	uint8_t shade;
	long frames_left;			    /* Each of these raises the shade too. */
	uint64_t shortest_step_us, longest_step_us; /* Between those. */
	long beats;
	char status[1024];
};

extern struct kiosk kiosk;

/* Afterwards all must have been given back, and no rule of the machine broken. */
#define KIOSK_TEST(name) cmocka_unit_test_setup_teardown(name, kiosk_setup, kiosk_teardown)
int kiosk_setup(void **state);
int kiosk_teardown(void **state);
/* Both of those, to go round a test again. */
void kiosk_start_afresh(void);

/* Returns a tenth of a second later. */
void kiosk_open(void);
void kiosk_close(void);
/* Raises the shade, as another thread would. */
void kiosk_edit(void);
/* Opens it, and expects it to stop with a message that has both words. */
void assert_refused(const char *word, const char *other_word);

/* How a screen should show the picture. A picture without a size fills it. */
struct sight {
	int width, height; /* Of the screen. */
	int degrees;	   /* Clockwise. */
	int picture_width, picture_height;
};

bool kiosk_shows(int card, int connector, struct sight sight);

#define assert_shows(card, connector, ...)                                                 \
	do {                                                                               \
		if (!kiosk_shows(card, connector, (struct sight){ .width = __VA_ARGS__ })) \
			fail_msg("wrong picture; the log:\n%s", fake_tally.log);           \
	} while (0)
#define assert_logged(text)                                                  \
	do {                                                                 \
		if (!strstr(fake_tally.log, text))                           \
			fail_msg("no \"%s\" in:\n%s", text, fake_tally.log); \
	} while (0)
