/* libinput with a keyboard, a touch panel and perhaps a knob, and the text console. */
#include <fcntl.h>
#include <libinput.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/array.h"
#include "fake/parts.h"

#define SLOTS 4
#define OWN_TERMINAL 1

enum node {
	KEYBOARD,
	PANEL,
	KNOB,
	CONSOLE,
	NODE_COUNT,
};

struct libinput_event {
	enum libinput_event_type type;
	uint64_t time_us;
	uint32_t code; /* Or the slot. */
	bool down;
	struct vec2 at;
};

struct fake_console fake_console;
bool fake_has_knob;

static const char *const paths[NODE_COUNT] = { "/dev/input/keyboard", "/dev/input/panel",
					       "/dev/input/knob", "/dev/tty0" };
static int fds[NODE_COUNT];

static struct libinput {
	const struct libinput_interface *interface;
	void *context;
	int fd;
	ARRAY(struct libinput_event) events;
	size_t next;
	bool keys[KEY_CNT], fingers[SLOTS];
	const char *panel_connector;
} seat;

static struct vt_mode switching;
static pthread_t console_owner;
static int next_terminal;

void seat_reset(void)
{
	fake_console =
		(struct fake_console){ OWN_TERMINAL, KD_TEXT, K_UNICODE, .switch_mode = VT_AUTO };
	fake_has_knob = false;
	next_terminal = 0;
}

int seat_open(const char *path)
{
	for (int i = 0; i < NODE_COUNT; i++) {
		if (strcmp(path, paths[i]) == 0) {
			fake_tally.held++;
			return fds[i] = bell_create();
		}
	}
	return -1;
}

void seat_close(int fd)
{
	for (int i = 0; fd > 0 && i < NODE_COUNT; i++) {
		if (fds[i] == fd) {
			fake_console.is_keyboard_grabbed &= i != KEYBOARD;
			fake_tally.held--;
			fds[i] = 0;
		}
	}
}

static void complete_switch(int number)
{
	bool is_back = number == OWN_TERMINAL;

	fake_console.active = number;
	next_terminal = 0;
	if (is_back && fake_console.switch_mode == VT_PROCESS)
		pthread_kill(console_owner, switching.acqsig);
	for (int card = 0; !is_back && card < FAKE_CARDS; card++) {
		fake_require(!file_of_master(card), "master is given up before the terminal is");
		kms_scramble(card, true);
	}
}

void fake_switch_terminal(int number)
{
	if (number == fake_console.active)
		return;
	if (fake_console.active == OWN_TERMINAL && fake_console.switch_mode == VT_PROCESS) {
		next_terminal = number;
		pthread_kill(console_owner, switching.relsig);
	} else if (fake_console.active != OWN_TERMINAL || fake_console.mode == KD_TEXT) {
		complete_switch(number);
	}
}

static void control_console(unsigned long request, void *argument)
{
	int value = (int)(intptr_t)argument;

	if (request == KDGKBMODE)
		*(int *)argument = fake_console.keyboard_mode;
	if (request == TIOCGDEV)
		*(unsigned *)argument = (unsigned)makedev(4, OWN_TERMINAL);
	if (request == KDSKBMODE)
		fake_console.keyboard_mode = value;
	if (request == KDSETMODE)
		fake_console.mode = value;
	if (request == VT_ACTIVATE)
		fake_switch_terminal(value);
	if (request == VT_RELDISP && next_terminal && value)
		complete_switch(next_terminal);
	if (request == VT_SETMODE) {
		switching = *(struct vt_mode *)argument;
		fake_console.switch_mode = (unsigned char)switching.mode;
		console_owner = pthread_self();
	}
}

static void control_device(enum node node, unsigned long request, void *argument)
{
	static const struct {
		enum node node;
		unsigned type, code;
	} abilities[] = {
		{ KEYBOARD, EV_KEY, KEY_LEFTALT },
		{ PANEL, EV_ABS, ABS_X },
		{ PANEL, EV_ABS, ABS_Y },
		{ KNOB, EV_REL, REL_DIAL },
	};

	fake_console.is_keyboard_grabbed |= request == EVIOCGRAB && node == KEYBOARD;
	if (request == EVIOCGNAME(_IOC_SIZE(request)))
		memcpy(argument, paths[node], strlen(paths[node]) + 1);
	for (size_t i = 0; i < ARRAY_LENGTH(abilities); i++) {
		unsigned code = abilities[i].code;

		if (abilities[i].node == node &&
		    request == EVIOCGBIT(abilities[i].type, _IOC_SIZE(request)))
			((unsigned long *)argument)[code / (8 * sizeof(long))] |=
				1UL << code % (8 * sizeof(long));
	}
}

int seat_ioctl(int fd, unsigned long request, void *argument)
{
	for (int i = 0; fd > 0 && i < NODE_COUNT; i++) {
		if (fds[i] != fd)
			continue;
		if (i == CONSOLE)
			control_console(request, argument);
		else
			control_device((enum node)i, request, argument);
		return 0;
	}
	return -1;
}

static void send(struct libinput_event event)
{
	event.time_us = fake_now_us();
	ARRAY_PUSH(&seat.events, event);
	bell_ring(seat.fd);
}

void fake_key(uint32_t code, bool down)
{
	if (!fds[KEYBOARD] || seat.keys[code] == down)
		return;
	seat.keys[code] = down;
	send((struct libinput_event){ LIBINPUT_EVENT_KEYBOARD_KEY, .code = code, .down = down });
}

static void touch(enum libinput_event_type type, int slot, struct vec2 at)
{
	if (!fds[PANEL] || seat.fingers[slot] == (type == LIBINPUT_EVENT_TOUCH_DOWN))
		return;
	seat.fingers[slot] =
		type == LIBINPUT_EVENT_TOUCH_DOWN || type == LIBINPUT_EVENT_TOUCH_MOTION;
	send((struct libinput_event){ type, .code = (uint32_t)slot, .at = at });
	send((struct libinput_event){ .type = LIBINPUT_EVENT_TOUCH_FRAME });
}

void fake_touch_down(int slot, struct vec2 at)
{
	touch(LIBINPUT_EVENT_TOUCH_DOWN, slot, at);
}

void fake_touch_move(int slot, struct vec2 at)
{
	touch(LIBINPUT_EVENT_TOUCH_MOTION, slot, at);
}

void fake_touch_up(int slot)
{
	touch(LIBINPUT_EVENT_TOUCH_UP, slot, (struct vec2){ 0 });
}

static void cancel_touches(void)
{
	for (int slot = 0; slot < SLOTS; slot++)
		touch(LIBINPUT_EVENT_TOUCH_CANCEL, slot, (struct vec2){ 0 });
}

void fake_replug_panel(const char *connector)
{
	cancel_touches();
	seat.panel_connector = connector;
}

struct libinput *libinput_udev_create_context(const struct libinput_interface *interface,
					      void *user_data, UNUSED struct udev *udev)
{
	seat = (struct libinput){ interface, user_data, .fd = bell_create() };
	return &seat;
}

int libinput_resume(struct libinput *libinput)
{
	for (int i = 0; i < (fake_has_knob ? CONSOLE : KNOB); i++) {
		if (!fds[i])
			libinput->interface->open_restricted(paths[i], O_RDWR, libinput->context);
	}
	return 0;
}

int libinput_udev_assign_seat(struct libinput *libinput, UNUSED const char *seat_id)
{
	return libinput_resume(libinput);
}

void libinput_suspend(struct libinput *libinput)
{
	for (uint32_t code = 0; code < KEY_CNT; code++)
		fake_key(code, false);
	cancel_touches();
	for (int i = 0; i < CONSOLE; i++) {
		if (fds[i])
			libinput->interface->close_restricted(fds[i], libinput->context);
	}
}

struct libinput *libinput_unref(struct libinput *libinput)
{
	libinput_suspend(libinput);
	ARRAY_FINISH(&libinput->events);
	close(libinput->fd);
	return NULL;
}

void libinput_log_set_handler(UNUSED struct libinput *libinput,
			      UNUSED libinput_log_handler log_handler)
{
}

int libinput_get_fd(struct libinput *libinput)
{
	return libinput->fd;
}

int libinput_dispatch(struct libinput *libinput)
{
	bell_hush(libinput->fd);
	return 0;
}

struct libinput_event *libinput_get_event(struct libinput *libinput)
{
	if (libinput->next < libinput->events.count)
		return &libinput->events.items[libinput->next++];
	libinput->next = libinput->events.count = 0;
	return NULL;
}

void libinput_event_destroy(UNUSED struct libinput_event *event)
{
}

const char *libinput_device_get_output_name(UNUSED struct libinput_device *device)
{
	return seat.panel_connector;
}

/* Every kind of event is the one struct. */
#define GETTER(type, kind, name, value)                                     \
	type libinput_##kind##_get_##name(struct libinput_##kind *event)    \
	{                                                                   \
		struct libinput_event *it = (struct libinput_event *)event; \
                                                                            \
		return (type)(value);                                       \
	}

GETTER(enum libinput_event_type, event, type, it->type)
GETTER(struct libinput_device *, event, device, it)
GETTER(struct libinput_event_keyboard *, event, keyboard_event, it)
GETTER(struct libinput_event_touch *, event, touch_event, it)
GETTER(uint32_t, event_keyboard, key, it->code)
GETTER(enum libinput_key_state, event_keyboard, key_state, it->down)
GETTER(uint32_t, event_keyboard, seat_key_count, it->down)
GETTER(uint64_t, event_keyboard, time_usec, it->time_us)
GETTER(struct libinput_event *, event_touch, base_event, it)
GETTER(int32_t, event_touch, seat_slot, it->code)
GETTER(uint64_t, event_touch, time_usec, it->time_us)

double libinput_event_touch_get_x_transformed(struct libinput_event_touch *event, uint32_t width)
{
	return ((struct libinput_event *)event)->at.x * width;
}

double libinput_event_touch_get_y_transformed(struct libinput_event_touch *event, uint32_t height)
{
	return ((struct libinput_event *)event)->at.y * height;
}
