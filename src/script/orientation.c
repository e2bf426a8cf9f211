#include "script/orientation.h"

/* So that quarter turns are exact. */
static double snapped(double number)
{
	return fabs(number) < 1e-15 ? 0 : number;
}

struct mat4 orientation_matrix(struct vec3 degrees)
{
	double sx = snapped(sin(radians(degrees.x))), cx = snapped(cos(radians(degrees.x)));
	double sy = snapped(sin(radians(degrees.y))), cy = snapped(cos(radians(degrees.y)));
	double sz = snapped(sin(radians(degrees.z))), cz = snapped(cos(radians(degrees.z)));

	return (struct mat4){ { { cz * cy - sz * sx * sy, -sz * cx, cz * sy + sz * sx * cy, 0 },
				{ sz * cy + cz * sx * sy, cz * cx, sz * sy - cz * sx * cy, 0 },
				{ -cx * sy, sx, cx * cy, 0 },
				{ 0, 0, 0, 1 } } };
}

/* Rounded, so that a turn of 30 degrees reads back as 30. */
static double angle_of(double y, double x)
{
	return round(atan2(y, x) / radians(1) * 1e10) / 1e10;
}

static struct vec3 orientation_of(const struct mat4 *turn)
{
	const double(*m)[4] = turn->m;
	double level = hypot(m[2][0], m[2][2]), x = angle_of(m[2][1], level);

	if (level < 1e-9)
		return (struct vec3){ x, 0, angle_of(m[1][0], m[0][0]) };
	return (struct vec3){ x, angle_of(-m[2][0], m[2][2]), angle_of(-m[0][1], m[1][1]) };
}

struct vec3 orientation_turned(struct vec3 degrees, struct vec3 axis, double by_degrees)
{
	struct mat4 turn = orientation_matrix(degrees);
	struct mat4 further = mat4_rotation(axis, radians(by_degrees));

	turn = mat4_multiply(&turn, &further);
	return orientation_of(&turn);
}

/* A half turn has no skew part to show its axis, but the longest column of M + I lies along it. */
static struct vec3 half_turn_axis(const struct mat4 *turn)
{
	const double(*m)[4] = turn->m;
	int c = m[0][0] >= m[1][1] && m[0][0] >= m[2][2] ? 0 : m[1][1] >= m[2][2] ? 1 : 2;

	return (struct vec3){ m[0][c] + (c == 0), m[1][c] + (c == 1), m[2][c] + (c == 2) };
}

struct vec3 orientation_between(struct vec3 from, struct vec3 to, double fraction)
{
	struct mat4 start = orientation_matrix(from), end = orientation_matrix(to), back = start;

	mat4_invert(&start, &back);

	struct mat4 turn = mat4_multiply(&back, &end);
	struct vec3 axis = { turn.m[2][1] - turn.m[1][2], turn.m[0][2] - turn.m[2][0],
			     turn.m[1][0] - turn.m[0][1] };
	double angle = angle_of(vec3_length(axis), turn.m[0][0] + turn.m[1][1] + turn.m[2][2] - 1);

	if (vec3_length(axis) < 1e-9)
		axis = half_turn_axis(&turn);
	return orientation_turned(from, vec3_normalize(axis), fraction * angle);
}
