#include "base/srgb.h"

#include <pthread.h>

#include "base/image.h"

static uint8_t levels[SRGB_STEPS + 1];

static void fill_levels(void)
{
	for (int i = 0; i <= SRGB_STEPS; i++)
		levels[i] = level_to_byte((float)srgb_encode((double)i / SRGB_STEPS));
}

const uint8_t *srgb_levels(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, fill_levels);
	return levels;
}
