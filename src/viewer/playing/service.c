#include "viewer/playing/service.h"

#include <stdio.h>
#include <sys/eventfd.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/clean.h"
#include "base/clock.h"
#include "base/library.h"
#include "viewer/playing/suspects.h"

/* In periods of the watchdog. */
#define FIRST_FRAME_PERIODS 6
#define LOAD_PERIODS 20

/* A model that lasts this long is better shown, and restarted now and then, than left out. */
#define TRIAL_US ((uint64_t)600 * 1000000)

#define SYSTEMD_FUNCTIONS(X) X(sd_notifyf) X(sd_watchdog_enabled)
LIBRARY(systemd, SYSTEMD_FUNCTIONS, SONAME_SYSTEMD, "libsystemd0");

static void set_watchdog(const struct service *service, uint64_t limit_us)
{
	if (service->watchdog_us)
		systemd.sd_notifyf(0, "WATCHDOG_USEC=%llu", (unsigned long long)limit_us);
}

static void send_status(const struct service *service)
{
	char *line =
		alloc_format("%s%s%s", service->display,
			     service->display[0] && service->model[0] ? "; " : "", service->model);
	char *clean = clean_text(line, false);

	systemd.sd_notifyf(0, "STATUS=%s", clean);
	free(clean);
	free(line);
}

static void on_status(void *context, const char *line)
{
	struct service *service = context;

	snprintf(service->display, sizeof(service->display), "%s", line);
	send_status(service);
}

static void on_alive(void *context)
{
	const struct service *service = context;

	if (suspects_acquit_shown(TRIAL_US))
		eventfd_write(service->wake_fd, 1);
	if (!service->watchdog_us)
		return;
	systemd.sd_notifyf(0, "WATCHDOG=1");
	/* A thread cannot be stopped, so the process ends around it. */
	if (suspects_give_up_work(LOAD_PERIODS * service->watchdog_us))
		_exit(1);
}

static bool on_drawn(void *context)
{
	struct service *service = context;

	if (!service->first_frame_us)
		return false;
	/* Later frames may be as slow as this one. */
	set_watchdog(service,
		     service->watchdog_us + 2 * (clock_now_us() - service->first_frame_us));
	service->first_frame_us = 0;
	return true;
}

static void on_settled(void *context)
{
	struct service *service = context;

	/* Another model has come on meanwhile. */
	if (service->first_frame_us)
		return;
	service->is_settling = false;
	eventfd_write(service->wake_fd, 1);
}

void service_init(struct service *service, struct workstation_monitor *monitor, int wake_fd)
{
	const char *folder = getenv("RUNTIME_DIRECTORY");
	struct error error = { 0 };

	*service = (struct service){ .wake_fd = wake_fd };
	if (!getenv("NOTIFY_SOCKET"))
		return;
	service->is_supervised = library_load(&systemd_library, &error);
	if (!service->is_supervised) {
		error_report(&error);
		return;
	}
	systemd.sd_watchdog_enabled(0, &service->watchdog_us);
	if (folder)
		suspects_open(folder);

	uint64_t beat_us = (service->watchdog_us ? service->watchdog_us : TRIAL_US) / 2;

	*monitor = (struct workstation_monitor){ service,   beat_us,  on_alive,
						 on_status, on_drawn, on_settled };
}

void service_announce_ready(const struct service *service)
{
	if (!service->is_supervised)
		return;
	/* Starting the driver is part of the first frame. */
	set_watchdog(service, FIRST_FRAME_PERIODS * service->watchdog_us);
	systemd.sd_notifyf(0, "READY=1");
}

void service_announce_stop(const struct service *service)
{
	suspects_close();
	if (service->is_supervised)
		systemd.sd_notifyf(0, "STOPPING=1");
}

void service_begin_model(struct service *service, const char *model, const struct stamps *stamps)
{
	if (!service->is_supervised)
		return;
	suspects_begin(ORDEAL_SHOW, stamps);
	service->is_settling = true;
	service->first_frame_us = clock_now_us();
	set_watchdog(service, FIRST_FRAME_PERIODS * service->watchdog_us);
	snprintf(service->model, sizeof(service->model), "showing %s", model ? model : "the demo");
	send_status(service);
}

bool service_wants_model_alone(const struct service *service)
{
	return service->is_settling || suspects_doubt_shown();
}
