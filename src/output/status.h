/* What the display is doing, in one line. Changes are logged, but a flapping cable cannot flood. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define STATUS_SIZE 1024

/* Zeroed, it is empty. */
struct status {
	char line[STATUS_SIZE];
	uint64_t paid_until_us; /* Each logged line moves this on. */
	bool is_hushed;
};

/* Returns whether the line has changed. */
bool status_set(struct status *status, const char *line, uint64_t now_us);
