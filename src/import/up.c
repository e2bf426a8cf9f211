#include "import/up.h"

struct mat4 up_axis_turn(enum up_axis up)
{
	/* Whole numbers, because a sine and cosine would leave flat models not quite flat. */
	static const double rows[][3][3] = {
		[UP_UNSAID] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
		[UP_X] = { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
		[UP_Y] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
		[UP_Z] = { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } },
		[UP_MINUS_X] = { { 0, 1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } },
		[UP_MINUS_Y] = { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } },
		[UP_MINUS_Z] = { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } },
	};
	struct mat4 turn = mat4_identity();

	for (int row = 0; row < 3; row++) {
		for (int column = 0; column < 3; column++)
			turn.m[row][column] = rows[up][row][column];
	}
	return turn;
}
