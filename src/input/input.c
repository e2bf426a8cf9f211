#include "input/input.h"

#include <errno.h>
#include <fcntl.h>
#include <libinput.h>
#include <linux/input-event-codes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/log.h"
#include "input/device.h"
#include "input/gate.h"
#include "input/gesture.h"
#include "input/keys.h"
#include "input/raw.h"

/* How far fingers slide on a touchpad for one click of a wheel. */
#define SCROLL_PER_CLICK 15

struct input {
	struct libinput *libinput;
	struct input_screens screens;
	bool is_locked, grabs_keyboards;
	struct gate gate;
	struct gesture *gesture;
	struct keys keys;
	struct raw *raw;    /* If there is one, it gets what the two above would. */
	double pinch_scale; /* Since the touchpad's pinch began. */
	bool has_opened, was_refused;
};

static void greet_device(struct input *input, int fd)
{
	struct device_traits traits = device_describe(fd);

	input->has_opened = true;
	if (input->grabs_keyboards && traits.is_keyboard)
		device_grab(fd);
	if (traits.is_unused_knob)
		log_message("\"%s\" is not used: a knob must be a scroll wheel, which zooms",
			    traits.name);
}

static int open_device(const char *path, int flags, void *context)
{
	struct input *input = context;
	int fd = open(path, flags | O_CLOEXEC);

	if (fd >= 0) {
		greet_device(input, fd);
		return fd;
	}

	int cause = errno;

	if ((cause == EACCES || cause == EPERM) && !input->was_refused) {
		input->was_refused = true;
		log_message("cannot open %s: %s; for touch, mouse and keys, add the user to the "
			    "\"input\" group and log in again",
			    path, strerror(cause));
	}
	return -cause;
}

static void close_device(int fd, void *context)
{
	(void)context;
	close(fd);
}

PRINTF_LIKE(3, 0)
static void on_log(struct libinput *libinput, enum libinput_log_priority priority,
		   const char *format, va_list values)
{
	char line[512];

	(void)libinput, (void)priority;
	vsnprintf(line, sizeof(line), format, values);
	line[strcspn(line, "\n")] = '\0';
	/* Events wait during every slow frame, and libinput complains each time. */
	if (!strstr(line, "too slow") && !strstr(line, "rate limit"))
		log_message("libinput: %s", line);
}

static bool blame_udev(struct error *error)
{
	error_set(error, "cannot watch for input devices");
	error_set_remedy(error, "check that udev is running");
	return false;
}

struct input *input_create(const struct input_options *options, struct error *error)
{
	static const struct libinput_interface interface = { open_device, close_device };
	struct input *input = alloc_zeroed(1, sizeof(*input));
	struct udev *udev = udev_new();

	input->screens = options->screens;
	input->is_locked = options->locked;
	input->grabs_keyboards = options->grabs_keyboards;
	input->gesture = gesture_create(options->actions, options->size);
	input->keys = (struct keys){ .sink = options->actions,
				     .screen = options->size,
				     .cannot_quit = options->locked };
	input->raw = options->events.receive ? raw_create(options->events, options->size) : NULL;
	input->libinput = libinput_udev_create_context(&interface, input, udev);
	udev_unref(udev);
	if (!input->libinput) {
		blame_udev(error);
		input_destroy(input);
		return NULL;
	}
	libinput_log_set_handler(input->libinput, on_log);
	return input;
}

bool input_open_devices(struct input *input, struct error *error)
{
	return libinput_udev_assign_seat(input->libinput, "seat0") == 0 || blame_udev(error);
}

void input_destroy(struct input *input)
{
	if (!input)
		return;
	libinput_unref(input->libinput);
	gesture_destroy(input->gesture);
	raw_destroy(input->raw);
	free(input);
}

/* A device that lacks a setting refuses it, harmlessly. */
static void on_device_added(struct libinput_device *device)
{
	libinput_device_config_tap_set_enabled(device, LIBINPUT_CONFIG_TAP_ENABLED);
	libinput_device_config_scroll_set_natural_scroll_enabled(device, 0);
}

static void on_key(struct input *input, struct libinput_event_keyboard *event)
{
	uint32_t code = libinput_event_keyboard_get_key(event);
	uint64_t time_us = libinput_event_keyboard_get_time_usec(event);
	/* Several keyboards act as one. */
	uint32_t holders = libinput_event_keyboard_get_seat_key_count(event);
	bool down = libinput_event_keyboard_get_key_state(event) == LIBINPUT_KEY_STATE_PRESSED;

	if (holders != (down ? 1 : 0))
		return;

	int terminal = gate_read_chord(&input->gate, code, down);

	if (terminal && !input->is_locked)
		input->screens.switch_terminal(terminal);
	if (!gate_pass(&input->gate, down) || terminal)
		return;
	if (input->raw)
		raw_key(input->raw, code, down, time_us);
	else if (down)
		keys_press(&input->keys, code, time_us);
	else
		keys_release(&input->keys, code, time_us);
}

static void on_button(struct input *input, struct libinput_event_pointer *event)
{
	uint64_t time_us = libinput_event_pointer_get_time_usec(event);
	uint32_t code = libinput_event_pointer_get_button(event);
	uint32_t holders = libinput_event_pointer_get_seat_button_count(event);
	bool down = libinput_event_pointer_get_button_state(event) == LIBINPUT_BUTTON_STATE_PRESSED;

	if (holders != (down ? 1 : 0) || !gate_pass(&input->gate, down) ||
	    (code != BTN_LEFT && code != BTN_MIDDLE && code != BTN_RIGHT))
		return;
	if (input->raw)
		raw_button(input->raw,
			   code == BTN_LEFT	? BUTTON_PRIMARY
			   : code == BTN_MIDDLE ? BUTTON_MIDDLE
						: BUTTON_SECONDARY,
			   down);
	else
		gesture_button(input->gesture,
			       code == BTN_LEFT ? GESTURE_BUTTON_ORBIT : GESTURE_BUTTON_PAN, down,
			       time_us);
}

/* Down and right are positive. */
static struct vec2 scrolled(struct libinput_event_pointer *event,
			    double (*value)(struct libinput_event_pointer *,
					    enum libinput_pointer_axis))
{
	const enum libinput_pointer_axis x = LIBINPUT_POINTER_AXIS_SCROLL_HORIZONTAL;
	const enum libinput_pointer_axis y = LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL;

	return (struct vec2){ libinput_event_pointer_has_axis(event, x) ? value(event, x) : 0,
			      libinput_event_pointer_has_axis(event, y) ? value(event, y) : 0 };
}

/* libinput has applied udev's calibration by now. */
static struct vec2 locate(const struct input *input, struct libinput_event *event, double x,
			  double y)
{
	const char *connector = libinput_device_get_output_name(libinput_event_get_device(event));

	return input->screens.locate(input->screens.context, connector, (struct vec2){ x, y });
}

static void on_pointer(struct input *input, enum libinput_event_type type,
		       struct libinput_event_pointer *event)
{
	uint64_t time_us = libinput_event_pointer_get_time_usec(event);
	struct vec2 value;

	if (type == LIBINPUT_EVENT_POINTER_MOTION) {
		value.x = libinput_event_pointer_get_dx(event);
		value.y = libinput_event_pointer_get_dy(event);
		if (input->raw)
			raw_move_by(input->raw, value);
		else
			gesture_pointer_move_by(input->gesture, value, time_us);
	} else if (type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE) {
		value = locate(input, libinput_event_pointer_get_base_event(event),
			       libinput_event_pointer_get_absolute_x_transformed(event, 1),
			       libinput_event_pointer_get_absolute_y_transformed(event, 1));
		if (input->raw)
			raw_move_to(input->raw, value);
		else
			gesture_pointer_move_to(input->gesture, value, time_us);
	} else if (type == LIBINPUT_EVENT_POINTER_SCROLL_WHEEL) {
		value = scrolled(event, libinput_event_pointer_get_scroll_value_v120);
		if (input->raw)
			raw_wheel(input->raw, -value.y / 120);
		else
			gesture_wheel(input->gesture, -value.y / 120, time_us);
	} else {
		value = scrolled(event, libinput_event_pointer_get_scroll_value);
		if (input->raw)
			raw_wheel(input->raw, -value.y / SCROLL_PER_CLICK);
		else
			gesture_touchpad(input->gesture, value, 1, time_us);
	}
}

static void on_touchpad_pinch(struct input *input, struct libinput_event_gesture *event)
{
	struct vec2 delta = { libinput_event_gesture_get_dx(event),
			      libinput_event_gesture_get_dy(event) };
	double scale = libinput_event_gesture_get_scale(event);

	if (input->raw || !(scale > 0 && isfinite(scale)))
		return;
	gesture_touchpad(input->gesture, delta, scale / input->pinch_scale,
			 libinput_event_gesture_get_time_usec(event));
	input->pinch_scale = scale;
}

static struct vec2 touch_position(const struct input *input, struct libinput_event_touch *event)
{
	return locate(input, libinput_event_touch_get_base_event(event),
		      libinput_event_touch_get_x_transformed(event, 1),
		      libinput_event_touch_get_y_transformed(event, 1));
}

static void on_raw_touch(struct input *input, enum libinput_event_type type,
			 struct libinput_event_touch *event)
{
	int slot = libinput_event_touch_get_seat_slot(event);

	if (type == LIBINPUT_EVENT_TOUCH_DOWN)
		raw_touch_down(input->raw, slot, touch_position(input, event));
	else if (type == LIBINPUT_EVENT_TOUCH_MOTION)
		raw_touch_move(input->raw, slot, touch_position(input, event));
	else
		raw_touch_up(input->raw, slot);
}

static void on_touch(struct input *input, enum libinput_event_type type,
		     struct libinput_event_touch *event)
{
	uint64_t time_us = libinput_event_touch_get_time_usec(event);

	if (type == LIBINPUT_EVENT_TOUCH_FRAME) {
		gesture_touch_frame(input->gesture, time_us);
		return;
	}

	int slot = libinput_event_touch_get_seat_slot(event);

	if (type != LIBINPUT_EVENT_TOUCH_MOTION &&
	    !gate_pass(&input->gate, type == LIBINPUT_EVENT_TOUCH_DOWN))
		return;
	if (input->raw)
		on_raw_touch(input, type, event);
	else if (type == LIBINPUT_EVENT_TOUCH_DOWN)
		gesture_touch_down(input->gesture, slot, touch_position(input, event), time_us);
	else if (type == LIBINPUT_EVENT_TOUCH_MOTION)
		gesture_touch_move(input->gesture, slot, touch_position(input, event));
	else if (type == LIBINPUT_EVENT_TOUCH_UP)
		gesture_touch_up(input->gesture, slot, time_us);
	else
		gesture_touch_cancel(input->gesture, slot, time_us);
}

/* Returns whether a person caused it. */
static bool on_event(struct input *input, struct libinput_event *event)
{
	enum libinput_event_type type = libinput_event_get_type(event);

	switch (type) {
	case LIBINPUT_EVENT_DEVICE_ADDED:
		on_device_added(libinput_event_get_device(event));
		return false;
	case LIBINPUT_EVENT_POINTER_BUTTON:
		on_button(input, libinput_event_get_pointer_event(event));
		break;
	case LIBINPUT_EVENT_KEYBOARD_KEY:
		on_key(input, libinput_event_get_keyboard_event(event));
		break;
	case LIBINPUT_EVENT_POINTER_MOTION:
	case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
	case LIBINPUT_EVENT_POINTER_SCROLL_WHEEL:
	case LIBINPUT_EVENT_POINTER_SCROLL_FINGER:
	case LIBINPUT_EVENT_POINTER_SCROLL_CONTINUOUS:
		if (gate_is_open(&input->gate) || type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE)
			on_pointer(input, type, libinput_event_get_pointer_event(event));
		break;
	case LIBINPUT_EVENT_GESTURE_PINCH_BEGIN:
		input->pinch_scale = 1;
		break;
	case LIBINPUT_EVENT_GESTURE_PINCH_UPDATE:
		if (gate_is_open(&input->gate))
			on_touchpad_pinch(input, libinput_event_get_gesture_event(event));
		break;
	case LIBINPUT_EVENT_TOUCH_DOWN:
	case LIBINPUT_EVENT_TOUCH_MOTION:
	case LIBINPUT_EVENT_TOUCH_UP:
	case LIBINPUT_EVENT_TOUCH_CANCEL:
	case LIBINPUT_EVENT_TOUCH_FRAME:
		on_touch(input, type, libinput_event_get_touch_event(event));
		break;
	default:
		return false;
	}
	return true;
}

bool input_dispatch(struct input *input)
{
	/* Handling an event can take long, and a key may come up meanwhile. */
	uint64_t now_us = clock_now_us();
	bool is_active = input_due_us(input) != UINT64_MAX;
	struct libinput_event *event;

	libinput_dispatch(input->libinput);
	while ((event = libinput_get_event(input->libinput))) {
		is_active |= on_event(input, event);
		libinput_event_destroy(event);
	}
	/* After the events, one of which may be the key's release. */
	if (input->raw)
		raw_repeat(input->raw, now_us);
	else
		keys_repeat(&input->keys, now_us);
	return is_active;
}

void input_resize(struct input *input, struct vec2 size)
{
	input->keys.screen = size;
	gesture_resize(input->gesture, size, clock_now_us());
}

void input_set_deaf(struct input *input, bool deaf)
{
	input->gate.is_shut = deaf;
}

void input_set_suspended(struct input *input, bool suspended)
{
	if (suspended)
		libinput_suspend(input->libinput);
	else
		libinput_resume(input->libinput);
}

int input_fd(const struct input *input)
{
	return libinput_get_fd(input->libinput);
}

uint64_t input_due_us(const struct input *input)
{
	return input->raw ? raw_due_us(input->raw) : keys_due_us(&input->keys);
}

const struct vec2 *input_pointer(const struct input *input)
{
	return input->raw ? raw_pointer(input->raw) : gesture_pointer(input->gesture);
}

bool input_is_heard(const struct input *input)
{
	return input->has_opened && !input->was_refused;
}
