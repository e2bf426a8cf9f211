#include "input/gate.h"

#include <linux/input-event-codes.h>

#include "base/macros.h"

bool gate_is_open(const struct gate *gate)
{
	return !gate->is_shut && gate->withheld == 0;
}

static void count(int *held, bool down)
{
	*held = MAX(*held + (down ? 1 : -1), 0);
}

bool gate_pass(struct gate *gate, bool down)
{
	if (gate_is_open(gate))
		return true;
	count(&gate->withheld, down);
	return !down;
}

int gate_read_chord(struct gate *gate, uint32_t code, bool down)
{
	if (code == KEY_LEFTCTRL || code == KEY_RIGHTCTRL)
		count(&gate->controls, down);
	if (code == KEY_LEFTALT || code == KEY_RIGHTALT)
		count(&gate->alts, down);
	if (!down || !gate->controls || !gate->alts)
		return 0;
	if (code >= KEY_F1 && code <= KEY_F10)
		return (int)(code - KEY_F1) + 1;
	return code == KEY_F11 || code == KEY_F12 ? (int)(code - KEY_F11) + 11 : 0;
}
