/* What the viewer tells systemd: that it is ready, what it is doing, and that it is alive. */
#pragma once

#include "show/stamps.h"
#include "ws/workstation.h"

/* Zeroed, or with no systemd to tell, it does nothing. */
struct service {
	bool is_supervised;
	int wake_fd;
	uint64_t watchdog_us;	 /* The unit's. 0 if it has none. */
	uint64_t first_frame_us; /* When a model's first frame began; 0 once that is drawn. */
	bool is_settling;	 /* From then until its levels of detail are built. */
	char display[512], model[512];
};

/* Sets the monitor. The eventfd is written when a model need no longer be alone. */
void service_init(struct service *service, struct workstation_monitor *monitor, int wake_fd);
void service_announce_ready(const struct service *service);
/* Before the workstation is closed. */
void service_announce_stop(const struct service *service);

/* With the workstation's lock held, before the first frame of a model. NULL is the demo. */
void service_begin_model(struct service *service, const char *model, const struct stamps *stamps);
/* With that lock held. While true, loading the next model would obscure the cause of a crash. */
bool service_wants_model_alone(const struct service *service);
