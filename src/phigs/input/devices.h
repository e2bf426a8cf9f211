/* Logical input as the workstations and the two bindings see it. */
#pragma once

#include "phigs/input/device.h"

/* With the lock held. */

/* They hear nothing until they are attached to a workstation that has opened. */
struct devices *devices_create(void);
struct workstation_operator devices_operator(struct devices *devices);
void devices_attach(struct devices *devices, struct station *station);
/* Once the display thread has ended. Their events leave the queue. */
void devices_destroy(struct devices *devices);
/* As that workstation closes. */
void devices_drop_events(Pint ws);
/* As PHIGS closes. */
void devices_forget_queue(void);

/* Errors 3, 54 and 250. */
Pint device_lookup(struct device_id id, struct device **device);
/* The default of a workstation type: errors 2, 52, 51 and 250. */
Pint device_default(Pint type, Pin_class class, Pint number, struct setup *setup);

/*
 * Without the lock: each of these is a whole public call. `fault` is any error that the binding
 * found in its arguments, and is reported if the state is right.
 */

/* Takes over the setup. */
void device_initialize(Pint function, struct device_id id, struct setup *setup, Pint fault);

struct reading {
	Pint function;
	Pop_mode mode; /* POP_EVENT reads the current event, and needs only the class. */
	struct device_id id;
};

#define REQUESTED(name, ws, class, number) \
	((struct reading){ Pfn_req_##name, POP_REQ, { ws, class, number } })
#define SAMPLED(name, ws, class, number) \
	((struct reading){ Pfn_sample_##name, POP_SAMPLE, { ws, class, number } })
#define QUEUED(name, class) ((struct reading){ Pfn_get_##name, POP_EVENT, { 0, class, 0 } })

/*
 * Whether there is a measure, which the caller then finishes. `status` may be NULL; otherwise it
 * is set, to PIN_STATUS_NONE after a break and after an error.
 */
bool device_read(struct reading reading, Pint fault, Pin_status *status, struct measure *measure);
