#include "input/device.h"

#include <limits.h>
#include <linux/input.h>
#include <sys/ioctl.h>

#include "base/macros.h"

#define WORD_BITS (CHAR_BIT * sizeof(unsigned long))

struct bits {
	unsigned long words[KEY_CNT / WORD_BITS];
};

static struct bits read_bits(int fd, unsigned long request)
{
	struct bits bits = { 0 };

	ioctl(fd, request, &bits);
	return bits;
}

static bool has(const struct bits *bits, unsigned code)
{
	return bits->words[code / WORD_BITS] >> code % WORD_BITS & 1;
}

static int count(const struct bits *bits)
{
	int total = 0;

	for (size_t i = 0; i < ARRAY_LENGTH(bits->words); i++)
		total += __builtin_popcountl(bits->words[i]);
	return total;
}

struct device_traits device_describe(int fd)
{
	const struct bits keys = read_bits(fd, EVIOCGBIT(EV_KEY, sizeof(struct bits)));
	const struct bits relative = read_bits(fd, EVIOCGBIT(EV_REL, sizeof(struct bits)));
	const struct bits absolute = read_bits(fd, EVIOCGBIT(EV_ABS, sizeof(struct bits)));
	const struct bits properties = read_bits(fd, EVIOCGPROP(sizeof(struct bits)));
	bool has_position = has(&absolute, ABS_X) && has(&absolute, ABS_Y);
	struct device_traits traits = {
		.is_keyboard = has(&keys, KEY_LEFTALT) || has(&keys, KEY_RIGHTALT),
		.is_pointer = has_position || (has(&relative, REL_X) && has(&relative, REL_Y)),
		.is_touch_screen = has_position && has(&properties, INPUT_PROP_DIRECT),
		/* A knob may be pressed, too. */
		.is_unused_knob = count(&relative) + count(&absolute) == 1 &&
				  !has(&relative, REL_WHEEL) && count(&keys) <= 1,
	};

	ioctl(fd, EVIOCGNAME(sizeof(traits.name) - 1), traits.name);
	return traits;
}

void device_grab(int fd)
{
	ioctl(fd, EVIOCGRAB, 1);
}
