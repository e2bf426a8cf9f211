#include "input/keys.h"

#include <linux/input-event-codes.h>
#include <stddef.h>

#include "base/macros.h"

#define STEP 0.025 /* Of the screen's shorter side. */
#define ZOOM_STEP 1.08

static const struct binding {
	uint32_t code;
	enum action_type type;
	struct vec2 direction;
	double scale;
	bool needs_control;
} bindings[] = {
	{ KEY_LEFT, ACTION_ORBIT, .direction = { -1, 0 } },
	{ KEY_RIGHT, ACTION_ORBIT, .direction = { 1, 0 } },
	{ KEY_UP, ACTION_ORBIT, .direction = { 0, -1 } },
	{ KEY_DOWN, ACTION_ORBIT, .direction = { 0, 1 } },
	{ KEY_EQUAL, ACTION_ZOOM, .scale = ZOOM_STEP },
	{ KEY_KPPLUS, ACTION_ZOOM, .scale = ZOOM_STEP },
	{ KEY_PAGEUP, ACTION_ZOOM, .scale = ZOOM_STEP },
	{ KEY_MINUS, ACTION_ZOOM, .scale = 1 / ZOOM_STEP },
	{ KEY_KPMINUS, ACTION_ZOOM, .scale = 1 / ZOOM_STEP },
	{ KEY_PAGEDOWN, ACTION_ZOOM, .scale = 1 / ZOOM_STEP },
	{ KEY_HOME, .type = ACTION_RESET },
	{ KEY_R, .type = ACTION_RESET },
	{ KEY_0, .type = ACTION_RESET },
	{ KEY_KP0, .type = ACTION_RESET },
	{ KEY_N, .type = ACTION_NEXT },
	{ KEY_SPACE, .type = ACTION_NEXT },
	{ KEY_P, .type = ACTION_PREVIOUS },
	{ KEY_BACKSPACE, .type = ACTION_PREVIOUS },
	{ KEY_ESC, .type = ACTION_QUIT },
	{ KEY_Q, .type = ACTION_QUIT },
	{ KEY_C, ACTION_QUIT, .needs_control = true },
};

static void perform(const struct keys *keys, const struct binding *binding, uint64_t time_us)
{
	double step = STEP * MIN(keys->screen.x, keys->screen.y);
	bool pans = binding->type == ACTION_ORBIT && keys->shifts > 0;

	action_send(&keys->sink, (struct action){
					 .type = pans ? ACTION_PAN : binding->type,
					 .time_us = time_us,
					 .at = vec2_scale(keys->screen, 0.5),
					 .delta = vec2_scale(binding->direction, step),
					 .scale = binding->scale,
				 });
}

static void count_modifier(struct keys *keys, uint32_t code, int change)
{
	if (code == KEY_LEFTSHIFT || code == KEY_RIGHTSHIFT)
		keys->shifts = MAX(keys->shifts + change, 0);
	if (code == KEY_LEFTCTRL || code == KEY_RIGHTCTRL)
		keys->controls = MAX(keys->controls + change, 0);
}

void keys_press(struct keys *keys, uint32_t code, uint64_t time_us)
{
	count_modifier(keys, code, 1);
	for (size_t i = 0; i < ARRAY_LENGTH(bindings); i++) {
		const struct binding *binding = &bindings[i];

		if (binding->code != code || (binding->needs_control && !keys->controls) ||
		    (binding->type == ACTION_QUIT && keys->cannot_quit))
			continue;
		keys->held = binding;
		keys->repeat_us = time_us + KEYS_REPEAT_DELAY_US;
		if (binding->type != ACTION_QUIT)
			perform(keys, binding, time_us);
	}
}

void keys_release(struct keys *keys, uint32_t code, uint64_t time_us)
{
	count_modifier(keys, code, -1);
	if (!keys->held || keys->held->code != code)
		return;
	/* Had we quit on the press, the key would repeat into the shell. */
	if (keys->held->type == ACTION_QUIT)
		perform(keys, keys->held, time_us);
	keys->held = NULL;
}

uint64_t keys_due_us(const struct keys *keys)
{
	bool repeats =
		keys->held && (keys->held->type == ACTION_ORBIT || keys->held->type == ACTION_ZOOM);

	return repeats ? keys->repeat_us : UINT64_MAX;
}

void keys_repeat(struct keys *keys, uint64_t now_us)
{
	if (!keys->held || now_us < keys_due_us(keys))
		return;
	perform(keys, keys->held, now_us);
	keys->repeat_us = now_us + KEYS_REPEAT_INTERVAL_US;
}
