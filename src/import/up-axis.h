/* Which way is up in a file. C++ includes this too. */
#pragma once

enum up_axis {
	UP_UNSAID, /* Taken for +Y. */
	UP_X,
	UP_Y,
	UP_Z,
	UP_MINUS_X,
	UP_MINUS_Y,
	UP_MINUS_Z,
};
