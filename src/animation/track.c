#include "animation/track.h"

#include <math.h>
#include <string.h>

/* Closer than this, in the cosine of their angle, two turns are as well joined by a line. */
#define NEARLY_ALIGNED 0.999999

/* The last key that is not after the time, or else the first. */
static size_t find_key(const struct track *track, double seconds)
{
	size_t low = 0, high = track->key_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (track->times[middle] <= seconds)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static const float *key_value(const struct track *track, size_t key)
{
	return track->keys +
	       track->width * (track->interpolation == INTERPOLATION_CUBIC ? 3 * key + 1 : key);
}

static double dot4(const float *a, const float *b)
{
	return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] +
	       (double)a[3] * b[3];
}

/* The shares of two quaternions in a turn at an even rate, the shorter way round. */
static void share_turn(const float *from, const float *to, double t, double shares[2])
{
	double cosine = dot4(from, to) / sqrt(dot4(from, from) * dot4(to, to));

	if (fabs(cosine) < NEARLY_ALIGNED) {
		double angle = acos(fabs(cosine));

		shares[0] = sin((1 - t) * angle) / sin(angle);
		shares[1] = sin(t * angle) / sin(angle);
	}
	if (cosine < 0)
		shares[1] = -shares[1];
}

static void sample_cubic(const struct track *track, size_t key, double t, double *values)
{
	const float *from = key_value(track, key), *to = key_value(track, key + 1);
	const float *leaving = from + track->width, *arriving = to - track->width;
	double span = (double)track->times[key + 1] - track->times[key];
	double eased = t * t * (3 - 2 * t);

	for (size_t i = 0; i < track->width; i++)
		values[i] = (1 - eased) * from[i] + eased * to[i] +
			    span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
}

static void sample_linear(const struct track *track, size_t key, double t, double *values)
{
	const float *from = key_value(track, key), *to = key_value(track, key + 1);
	/* What is held must stay exactly so, or it would be drawn again for nothing. */
	bool is_held = memcmp(from, to, track->width * sizeof(*from)) == 0;
	double shares[2] = { is_held ? 1 : 1 - t, is_held ? 0 : t };

	if (track->is_turn && !is_held)
		share_turn(from, to, t, shares);
	for (size_t i = 0; i < track->width; i++)
		values[i] = shares[0] * from[i] + shares[1] * to[i];
}

void track_sample(const struct track *track, double seconds, double *values)
{
	size_t key = find_key(track, seconds);
	double start = track->times[key];

	if (track->interpolation == INTERPOLATION_STEP || key + 1 == track->key_count ||
	    !(seconds > start)) {
		for (size_t i = 0; i < track->width; i++)
			values[i] = key_value(track, key)[i];
		return;
	}

	double t = (seconds - start) / (track->times[key + 1] - start);

	if (track->interpolation == INTERPOLATION_CUBIC)
		sample_cubic(track, key, t, values);
	else
		sample_linear(track, key, t, values);
}

bool track_varies(const struct track *track)
{
	for (size_t key = 1; key < track->key_count; key++) {
		const float *before = key_value(track, key - 1), *value = key_value(track, key);

		for (size_t i = 0; i < track->width; i++) {
			if (value[i] != before[i] ||
			    (track->interpolation == INTERPOLATION_CUBIC &&
			     (before[track->width + i] != 0 || (value - track->width)[i] != 0)))
				return true;
		}
	}
	return false;
}
