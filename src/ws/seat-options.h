/* What the people at a display may do, and when it sleeps. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MINUTES_IN_DAY 1440

/* In minutes after local midnight. It may span midnight, and is empty if the two are equal. */
struct night {
	int begin, end;
};

struct seat_options {
	bool locked; /* No key quits, switches the console or reaches another program. */
	/* The top two rows of a matrix that corrects touches, after udev's. All zero: none. */
	double calibration[6];
	double sleep_after_s; /* Without input. 0 is never. */
	struct night night;
};
