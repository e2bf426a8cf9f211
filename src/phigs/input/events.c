/* From the display thread to the program: requests, samples, and the queue of events. */
#include <errno.h>

#include "base/clock.h"
#include "phigs/input/devices.h"

/* Longer waits than this, some thirty years, are cut to it. */
#define LONGEST_WAIT_S 1e9

static struct queue queue;
/* An event has been queued, a request has ended, or a workstation has stopped. */
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;

static void on_event(void *context, const struct raw_event *event)
{
	struct devices *devices = context;

	if (!devices->station)
		return;
	devices_receive(devices, event, &queue);
	pthread_cond_broadcast(&progress);
}

static void on_frame(void *context, bool layer_has_changed)
{
	struct devices *devices = context;

	devices->echo_is_stale |= layer_has_changed;
	if (devices->station)
		devices_echo(devices);
}

static void on_stop(void *context)
{
	struct devices *devices = context;

	devices->is_deaf = true;
	pthread_cond_broadcast(&progress);
}

struct workstation_operator devices_operator(struct devices *devices)
{
	return (struct workstation_operator){ devices, on_event, on_frame, on_stop };
}

void devices_drop_events(Pint ws)
{
	queue_flush(&queue, (struct device_id){ ws, PIN_NONE, 0 });
	queue.overflowed_is_closed |= queue.overflowed.ws == ws;
}

void devices_forget_queue(void)
{
	queue_finish(&queue);
}

/* Waiting lets go of the lock, and another thread may close the workstation meanwhile. */
static void request(struct device *device, struct measure *measure)
{
	const struct device_id id = device->id;

	if (device->owner->is_deaf || device->owner->requested)
		return;
	device->owner->requested = device;
	device_renew(device);
	while (device->owner->requested == device && !device->owner->is_deaf) {
		pthread_cond_wait(&progress, &phigs.lock);
		if (device_lookup(id, &device) != 0)
			return;
	}
	if (device->is_complete)
		measure_copy(measure, &device->measure);
	if (device->owner->requested == device)
		device->owner->requested = NULL;
}

static Pint read_measure(struct reading reading, Pint fault, struct measure *measure)
{
	struct device *device = NULL;

	if (reading.mode == POP_EVENT) {
		if (queue.current.source.class != reading.id.class)
			return PE_BAD_CLASS;
		if (!fault)
			measure_copy(measure, &queue.current.measure);
		return fault;
	}

	Pint error = device_lookup(reading.id, &device);

	if (error)
		return error;
	if (device->mode != reading.mode)
		return reading.mode == POP_REQ ? PE_NOT_REQUEST : PE_NOT_SAMPLE;
	if (fault)
		return fault;
	if (reading.mode == POP_REQ)
		request(device, measure);
	else
		measure_copy(measure, &device->measure);
	return 0;
}

bool device_read(struct reading reading, Pint fault, Pin_status *status, struct measure *measure)
{
	*measure = (struct measure){ .status = PIN_STATUS_NONE };
	PHIGS_CALL(reading.function, NEEDS_WORKSTATION, read_measure(reading, fault, measure));
	if (status)
		*status = measure->status;
	if (measure->status == PIN_STATUS_NONE)
		measure_finish(measure);
	return measure->status != PIN_STATUS_NONE;
}

static bool anyone_can_answer(void)
{
	const struct station *station = NULL;

	for (size_t i = 0; (station = station_at(i)); i++) {
		if (!station->devices->is_deaf)
			return true;
	}
	return false;
}

static Pint await(Pfloat timeout, Pint *ws, Pin_class *class, Pint *number)
{
	if (ANY_NULL(ws, class, number))
		return PE_NULL_POINTER;
	if (isnan(timeout))
		return PE_NOT_FINITE;

	uint64_t due_us = clock_now_us() + (uint64_t)(1e6 * CLAMP(timeout, 0, LONGEST_WAIT_S));
	const struct timespec due = { (time_t)(due_us / 1000000), (long)(due_us % 1000000) * 1000 };

	while (queue.count == 0 && anyone_can_answer() &&
	       pthread_cond_clockwait(&progress, &phigs.lock, CLOCK_MONOTONIC, &due) != ETIMEDOUT)
		continue;
	queue_advance(&queue);
	*ws = queue.current.source.ws;
	*class = queue.current.source.class;
	*number = queue.current.source.number;
	return queue_take_warning(&queue);
}

void pawait_event(Pfloat timeout, Pint *ws, Pin_class *dev_class, Pint *device)
{
	PHIGS_CALL(Pfn_await_event, NEEDS_WORKSTATION, await(timeout, ws, dev_class, device));
}

static Pint flush(struct device_id id)
{
	Pint error = device_lookup(id, &(struct device *){ NULL });

	if (error)
		return error;
	queue_flush(&queue, id);
	return queue_take_warning(&queue);
}

void pflush_events(Pint ws, Pin_class dev_class, Pint device)
{
	PHIGS_CALL(Pfn_flush_events, NEEDS_WORKSTATION,
		   flush((struct device_id){ ws, dev_class, device }));
}

void pinq_more_simult_events(Pint *error, Pmore_simult_events *simult_events)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      GIVE(simult_events,
			   queue_has_simultaneous(&queue) ? PSIMULT_MORE : PSIMULT_NO_MORE));
}

static Pint answer_overflow(Pint *ws, Pin_class *class, Pint *number)
{
	struct device_id source = queue.overflowed;

	if (source.class == PIN_NONE)
		return PE_NO_QUEUE_OFLOW;
	if (ANY_NULL(ws, class, number))
		return PE_NULL_POINTER;
	queue.overflowed.class = PIN_NONE;
	if (queue.overflowed_is_closed)
		return PE_OFLOW_NO_GO;
	return GIVE(ws, source.ws) | GIVE(class, source.class) | GIVE(number, source.number);
}

void pinq_in_overf(Pint *error, Pint *ws, Pin_class *in_class, Pint *device)
{
	PHIGS_INQUIRY(error, NEEDS_WORKSTATION, answer_overflow(ws, in_class, device));
}
