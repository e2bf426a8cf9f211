/*
 * Decides which presses of keys, buttons and fingers count. Releases always do: each receiver
 * ignores one whose press it has not seen.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it is open. */
struct gate {
	bool is_shut;
	int withheld;	    /* Presses that did not count, and are still down. */
	int controls, alts; /* How many of those keys are down. */
};

/* While it is shut nothing counts, nor does anything afterwards until all of that has come up. */
bool gate_is_open(const struct gate *gate);
/* Returns whether it counts. */
bool gate_pass(struct gate *gate, bool down);
/* Takes every key. Returns the terminal that it asks for with Ctrl+Alt+Fn, or 0. */
int gate_read_chord(struct gate *gate, uint32_t code, bool down);
