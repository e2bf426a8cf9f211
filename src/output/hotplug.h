/* News from udev of cards and displays that come, go or change. */
#pragma once

#include <stdbool.h>

struct udev_monitor;

/* NULL where udev cannot be heard. The other calls accept that. */
struct udev_monitor *hotplug_create(void);
void hotplug_destroy(struct udev_monitor *monitor);
/* Readable when there is news, or -1. */
int hotplug_fd(struct udev_monitor *monitor);
/* Returns whether a device node has come. The rest of the news seldom says what has changed. */
bool hotplug_drain(struct udev_monitor *monitor);
