/* Which way is up in a file. On the screen it is +Y. */
#pragma once

#include "base/matrix.h"

enum up_axis {
	UP_UNSAID, /* Taken for +Y. */
	UP_X,
	UP_Y,
	UP_Z,
	UP_MINUS_X,
	UP_MINUS_Y,
	UP_MINUS_Z,
};

/* The quarter or half turn that takes the axis to +Y. */
struct mat4 up_axis_turn(enum up_axis up);
