#include "output/hotplug.h"

#include <libudev.h>
#include <string.h>

struct udev_monitor *hotplug_create(void)
{
	struct udev *udev = udev_new();
	struct udev_monitor *monitor = udev ? udev_monitor_new_from_netlink(udev, "udev") : NULL;

	if (!monitor) {
		udev_unref(udev);
		return NULL;
	}
	if (udev_monitor_filter_add_match_subsystem_devtype(monitor, "drm", NULL) >= 0 &&
	    udev_monitor_enable_receiving(monitor) >= 0)
		return monitor;
	hotplug_destroy(monitor);
	return NULL;
}

void hotplug_destroy(struct udev_monitor *monitor)
{
	if (!monitor)
		return;

	/* A monitor borrows its context. */
	struct udev *udev = udev_monitor_get_udev(monitor);

	udev_monitor_unref(monitor);
	udev_unref(udev);
}

int hotplug_fd(struct udev_monitor *monitor)
{
	return monitor ? udev_monitor_get_fd(monitor) : -1;
}

bool hotplug_drain(struct udev_monitor *monitor)
{
	bool has_new_node = false;

	for (struct udev_device *device; (device = udev_monitor_receive_device(monitor));) {
		has_new_node |= udev_device_get_devnode(device) &&
				strcmp(udev_device_get_action(device), "add") == 0;
		udev_device_unref(device);
	}
	return has_new_node;
}
