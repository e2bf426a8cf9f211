/* /dev/dri, udev, DRM master and the log. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libudev.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/alloc.h"
#include "base/array.h"
#include "fake/parts.h"

struct fake_card fake_cards[FAKE_CARDS];
struct fake_tally fake_tally;

static struct fake_file files[8];
static int udev_fd = -1;
static ARRAY(struct udev_device { const char *action; }) udev_events;
static size_t udev_events_read;

bool fake_require(bool holds, const char *rule)
{
	if (!holds && !fake_tally.misuse[0])
		snprintf(fake_tally.misuse, sizeof(fake_tally.misuse), "%s", rule);
	return holds;
}

int bell_create(void)
{
	return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
}

void bell_ring(int fd)
{
	eventfd_write(fd, 1);
}

void bell_hush(int fd)
{
	eventfd_read(fd, &(eventfd_t){ 0 });
}

void fake_reset(void)
{
	memset(fake_cards, 0, sizeof(fake_cards));
	fake_tally = (struct fake_tally){ 0 };
	fake_before_draw = NULL;
	clock_reset();
	seat_reset();
	fake_add_card(0, 0);
	fake_plug(0, 0, 64, 48, 60);
}

#define LOGGER PRINTF_LIKE(1, 2) void

WRAP(LOGGER, log_message, const char *format, ...)
{
	size_t used = strlen(fake_tally.log);
	char line[2048];
	va_list values;

	va_start(values, format);
	vsnprintf(line, sizeof(line), format, values);
	va_end(values);
	snprintf(fake_tally.log + used, sizeof(fake_tally.log) - used, "%s\n", line);
	fake_tally.log_lines++;
}

int refuse(int cause)
{
	fake_tally.refused_calls++;
	errno = cause;
	return -cause;
}

int refuse_unless_master(const struct fake_file *file)
{
	if (file->is_dead)
		return refuse(ENODEV);
	return file->is_master ? 0 : refuse(EACCES);
}

struct fake_file *file_find(int fd)
{
	for (size_t i = 0; fd > 0 && i < ARRAY_LENGTH(files); i++) {
		if (files[i].fd == fd)
			return &files[i];
	}
	return NULL;
}

struct fake_file *file_of_master(int card)
{
	for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
		if (files[i].fd && files[i].card == card && files[i].is_master)
			return &files[i];
	}
	return NULL;
}

bool fake_is_master(int card)
{
	return file_of_master(card) != NULL;
}

static bool is_free(int card)
{
	return !fake_cards[card].has_other_master && !file_of_master(card);
}

static int open_card(int card)
{
	struct fake_file *file = files;
	bool is_master = is_free(card);

	if (fake_cards[card].open_error) {
		refuse(fake_cards[card].open_error);
		return -1;
	}
	while (file->fd)
		file++;
	*file = (struct fake_file){ bell_create(), card, .is_master = is_master,
				    .was_master = is_master };
	fake_tally.held++;
	return file->fd;
}

WRAP(int, open, const char *path, int flags, ...)
{
	static const char prefix[] = "/dev/dri/card";
	va_list values;

	if (fake_console.is_forbidden && strncmp(path, "/dev/tty", strlen("/dev/tty")) == 0) {
		errno = EACCES;
		return -1;
	}

	int fd = seat_open(path);

	if (fd >= 0)
		return fd;
	if (strncmp(path, prefix, strlen(prefix)) == 0) {
		for (int i = 0; i < FAKE_CARDS; i++) {
			if (fake_cards[i].is_present &&
			    fake_cards[i].number == strtol(path + strlen(prefix), NULL, 10))
				return open_card(i);
		}
		errno = ENOENT;
		return -1;
	}
	va_start(values, flags);

	mode_t mode = flags & (O_CREAT | O_TMPFILE) ? va_arg(values, mode_t) : 0;

	va_end(values);
	return real_open(path, flags, mode);
}

/* What _FORTIFY_SOURCE makes of it. */
WRAP(int, __open_2, const char *path, int flags)
{
	return fake_open(path, flags);
}

WRAP(int, close, int fd)
{
	struct fake_file *file = file_find(fd);

	if (file) {
		kms_forget_file(file);
		*file = (struct fake_file){ 0 };
		fake_tally.held--;
	}
	seat_close(fd);
	return real_close(fd);
}

WRAP(int, ioctl, int fd, unsigned long request, void *argument)
{
	return seat_ioctl(fd, request, argument) == 0 ? 0 : real_ioctl(fd, request, argument);
}

WRAP(int, fstat, int fd, struct stat *status)
{
	int result = real_fstat(fd, status);

	if (file_find(fd))
		status->st_nlink = !file_find(fd)->is_dead;
	return result;
}

/* Results that are not the real call's are marked by a flag that it never sets. */
#define OWN_RESULT (1 << 30)

WRAP(int, glob, const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
	if (strcmp(pattern, "/dev/dri/card*") != 0)
		return real_glob(pattern, flags, on_error, found);
	*found = (glob_t){ .gl_pathv = alloc_zeroed(FAKE_CARDS, sizeof(char *)),
			   .gl_flags = OWN_RESULT };
	for (int i = 0; i < FAKE_CARDS; i++) {
		char path[32];

		snprintf(path, sizeof(path), "/dev/dri/card%d", fake_cards[i].number);
		if (fake_cards[i].is_present)
			found->gl_pathv[found->gl_pathc++] = alloc_string(path);
	}
	return found->gl_pathc ? 0 : GLOB_NOMATCH;
}

WRAP(void, globfree, glob_t *found)
{
	if (found->gl_flags != OWN_RESULT) {
		real_globfree(found);
		return;
	}
	for (size_t i = 0; i < found->gl_pathc; i++)
		free(found->gl_pathv[i]);
	free(found->gl_pathv);
}

/* The real one reads /sys. */
WRAP(bool, display_is_possible, void)
{
	return fake_cards[0].is_present || fake_cards[1].is_present;
}

void fake_add_card(int card, int number)
{
	fake_cards[card].is_present = true;
	fake_cards[card].number = number;
	kms_reset(card);
	udev_announce("add");
}

void fake_remove_card(int card)
{
	for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
		if (files[i].fd && files[i].card == card) {
			files[i].is_dead = true;
			files[i].is_master = false;
		}
	}
	fake_cards[card].is_present = false;
	kms_reset(card);
	udev_announce("remove");
}

void fake_set_other_master(int card, bool is_there)
{
	fake_cards[card].has_other_master = is_there;
	if (is_there && file_of_master(card))
		file_of_master(card)->is_master = false;
	if (is_there)
		kms_scramble(card, true);
}

int drmIsKMS(int fd)
{
	const struct fake_file *file = file_find(fd);

	return file && !file->is_dead && !fake_cards[file->card].has_no_displays;
}

/* libdrm takes any answer but EACCES for a yes. */
int drmIsMaster(int fd)
{
	return file_find(fd)->is_master || file_find(fd)->is_dead;
}

/* As for a user who is not root. */
int drmSetMaster(int fd)
{
	struct fake_file *file = file_find(fd);

	if (file->is_dead || !file->was_master || !(file->is_master || is_free(file->card))) {
		errno = file->was_master ? EBUSY : EACCES;
		return -1;
	}
	file->is_master = true;
	return 0;
}

int drmDropMaster(int fd)
{
	file_find(fd)->is_master = false;
	return 0;
}

int drmGetDevice2(int fd, UNUSED uint32_t flags, drmDevicePtr *device)
{
	*device = alloc_zeroed(1, sizeof(**device));
	(*device)->bustype = file_find(fd)->card;
	return 0;
}

int drmDevicesEqual(drmDevicePtr a, drmDevicePtr b)
{
	return a->bustype == b->bustype;
}

void drmFreeDevice(drmDevicePtr *device)
{
	free(*device);
	*device = NULL;
}

void udev_announce(const char *action)
{
	if (udev_fd < 0)
		return;
	ARRAY_PUSH(&udev_events, (struct udev_device){ action });
	bell_ring(udev_fd);
}

struct udev_monitor *udev_monitor_new_from_netlink(struct udev *udev, const char *name)
{
	fake_require(strcmp(name, "udev") == 0, "a node is usable only after udev's own event");
	udev_fd = bell_create();
	clock_watch(udev_fd);
	return (struct udev_monitor *)udev;
}

struct udev *udev_monitor_get_udev(struct udev_monitor *udev_monitor)
{
	return (struct udev *)udev_monitor;
}

struct udev_monitor *udev_monitor_unref(UNUSED struct udev_monitor *udev_monitor)
{
	real_close(udev_fd);
	udev_fd = -1;
	ARRAY_FINISH(&udev_events);
	udev_events_read = 0;
	clock_watch(-1);
	return NULL;
}

int udev_monitor_filter_add_match_subsystem_devtype(UNUSED struct udev_monitor *udev_monitor,
						    const char *subsystem,
						    UNUSED const char *devtype)
{
	return strcmp(subsystem, "drm") == 0 ? 0 : -EINVAL;
}

int udev_monitor_enable_receiving(UNUSED struct udev_monitor *udev_monitor)
{
	return 0;
}

int udev_monitor_get_fd(UNUSED struct udev_monitor *udev_monitor)
{
	return udev_fd;
}

struct udev_device *udev_monitor_receive_device(UNUSED struct udev_monitor *udev_monitor)
{
	if (udev_events_read < udev_events.count)
		return &udev_events.items[udev_events_read++];
	bell_hush(udev_fd);
	return NULL;
}

const char *udev_device_get_action(struct udev_device *udev_device)
{
	return udev_device->action;
}

const char *udev_device_get_devnode(UNUSED struct udev_device *udev_device)
{
	return "/dev/dri/card0";
}

struct udev_device *udev_device_unref(UNUSED struct udev_device *udev_device)
{
	return NULL;
}
