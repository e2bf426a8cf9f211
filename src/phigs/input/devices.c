/* The devices' lives and modes, and the calls that wait for the operator. */
#include "phigs/input/devices.h"

#include <errno.h>

#include "base/clock.h"
#include "phigs/fortran/fortran.h"
#include "phigs/station/filters.h"

/* Longer waits than this, some thirty years, are cut to it. */
#define LONGEST_WAIT_S 1e9

static struct queue queue;
/* An event has been queued, a request has ended, or a workstation has stopped. */
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;

struct devices *devices_create(void)
{
	return alloc_zeroed(1, sizeof(struct devices));
}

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

void devices_attach(struct devices *devices, struct station *station)
{
	struct vec2 middle = { station->size.size_x / 2.0, station->size.size_y / 2.0 };

	devices->station = station;
	devices->is_deaf |= station->type.headless;
	for (Pin_class class = PIN_LOC; class <= PIN_STRING; class ++) {
		for (Pint number = 1; number <= device_classes[class].device_count; number++)
			ARRAY_PUSH(&devices->all,
				   (struct device){
					   .owner = devices,
					   .id = { station->id, class, number },
					   .mode = POP_REQ,
					   .echo = PSWITCH_ECHO,
					   .setup = setup_default(class, number, station->size),
					   .at = middle,
				   });
	}
}

void devices_destroy(struct devices *devices)
{
	if (devices->station) {
		queue_flush(&queue, (struct device_id){ devices->station->id, PIN_NONE, 0 });
		queue.overflowed_is_closed |= queue.overflowed.ws == devices->station->id;
	}
	ARRAY_FOR_EACH (device, &devices->all) {
		setup_finish(&device->setup);
		measure_finish(&device->measure);
	}
	ARRAY_FINISH(&devices->all);
	ink_finish(&devices->ink);
	free(devices);
}

void devices_forget_queue(void)
{
	queue_finish(&queue);
}

Pint device_lookup(struct device_id id, struct device **device)
{
	struct station *station = NULL;
	Pint error = station_lookup(id.ws, &station);

	if (error)
		return error;
	ARRAY_FOR_EACH (each, &station->devices->all) {
		if (each->id.class == id.class && each->id.number == id.number) {
			*device = each;
			return 0;
		}
	}
	return PE_NO_DEVICE;
}

Pint device_default(Pint type, Pin_class class, Pint number, struct setup *setup)
{
	const struct station_type *found = NULL;
	Pint_size screen = { 0 };
	Pint error = station_type_lookup(type, &found);

	if (!error)
		error = station_type_size(found, &screen);
	if (error)
		return error;
	if (number < 1 || number > device_classes[class].device_count)
		return PE_NO_DEVICE;
	*setup = setup_default(class, number, screen);
	return 0;
}

/* On success, *setup is left with the device's old one. */
static Pint initialize(struct device_id id, struct setup *setup, Pint fault)
{
	struct device *device = NULL;
	Pint error = device_lookup(id, &device);

	if (error)
		return error;
	if (device_is_active(device))
		return PE_NOT_REQUEST;
	if (fault)
		return fault;

	struct setup old = device->setup;
	bool has_pet = setup->pet >= 1 && setup->pet <= device_classes[id.class].pet_count;

	if (!has_pet)
		setup->pet = 1;
	if (setup->is_flat) {
		setup->volume.z_min = old.volume.z_min;
		setup->volume.z_max = old.volume.z_max;
	}
	error = setup_check(setup, id.class, device->owner->station->size);
	if (error)
		return error;
	device->setup = *setup;
	*setup = old;
	return has_pet ? 0 : PE_BAD_PET;
}

void device_initialize(Pint function, struct device_id id, struct setup *setup, Pint fault)
{
	PHIGS_CALL(function, NEEDS_WORKSTATION, initialize(id, setup, fault));
	setup_finish(setup);
}

static Pint set_filter(struct device_id id, const Pfilter *filter)
{
	struct device *device = NULL;
	Pint error = device_lookup(id, &device);

	return error ? error : filter_from_lists(filter, &device->filter);
}

void pset_pick_filter(Pint ws, Pint device, const Pfilter *filter)
{
	PHIGS_CALL(Pfn_set_pick_filter, NEEDS_WORKSTATION,
		   set_filter((struct device_id){ ws, PIN_PICK, device }, filter));
}

/* After a change to whether it is active or echoes. */
static void renew(struct device *device)
{
	struct devices *devices = device->owner;

	device_restart(device);
	if (device_is_active(device) && (!devices->requested || devices->requested == device))
		devices->focus = device;
	workstation_note_edit(devices->station->core);
}

static Pint set_mode(struct device_id id, Pop_mode mode, Pecho_switch echo)
{
	struct device *device = NULL;
	Pint error = device_lookup(id, &device);

	if (error)
		return error;
	if ((unsigned)mode > POP_EVENT || (unsigned)echo > PSWITCH_ECHO)
		return PE_ENUM_TYPE_INVAL;
	device->mode = mode;
	device->echo = echo;
	renew(device);
	return 0;
}

#define MODE_SETTER(name, fortran_name, class)                                             \
	void pset_##name##_mode(Pint ws, Pint device, Pop_mode mode, Pecho_switch echo)    \
	{                                                                                  \
		PHIGS_CALL(Pfn_set_##name##_mode, NEEDS_WORKSTATION,                       \
			   set_mode((struct device_id){ ws, class, device }, mode, echo)); \
	}                                                                                  \
	FORTRAN(fortran_name, const Pint *ws, const Pint *device, const Pop_mode *mode,    \
		const Pecho_switch *echo)                                                  \
	{                                                                                  \
		pset_##name##_mode(*ws, *device, *mode, *echo);                            \
	}

MODE_SETTER(loc, pslcm, PIN_LOC)
MODE_SETTER(stroke, psskm, PIN_STROKE)
MODE_SETTER(val, psvlm, PIN_VAL)
MODE_SETTER(choice, pschm, PIN_CHOICE)
MODE_SETTER(pick, pspkm, PIN_PICK)
MODE_SETTER(string, psstm, PIN_STRING)

/* Waiting lets go of the lock, and another thread may close the workstation meanwhile. */
static void request(struct device *device, struct measure *measure)
{
	const struct device_id id = device->id;

	if (device->owner->is_deaf || device->owner->requested)
		return;
	device->owner->requested = device;
	renew(device);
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

FORTRAN(pwait, const Pfloat *timeout, Pint *ws, Pin_class *class, Pint *device)
{
	pawait_event(*timeout, ws, class, device);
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

FORTRAN(pflush, const Pint *ws, const Pin_class *class, const Pint *device)
{
	pflush_events(*ws, *class, *device);
}

void pinq_more_simult_events(Pint *error, Pmore_simult_events *simult_events)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      GIVE(simult_events,
			   queue_has_simultaneous(&queue) ? PSIMULT_MORE : PSIMULT_NO_MORE));
}

FORTRAN(pqsim, Pint *error, Pmore_simult_events *flag)
{
	pinq_more_simult_events(error, flag);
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

FORTRAN(pqiqov, Pint *error, Pint *ws, Pin_class *class, Pint *device)
{
	pinq_in_overf(error, ws, class, device);
}

void pinq_num_avail_in(Pint ws_type, Pint *error, Pnum_in *num_in)
{
	const struct device_class *classes = device_classes;
	const Pnum_in counts = {
		classes[PIN_LOC].device_count,	classes[PIN_STROKE].device_count,
		classes[PIN_VAL].device_count,	classes[PIN_CHOICE].device_count,
		classes[PIN_PICK].device_count, classes[PIN_STRING].device_count,
	};

	TYPE_INQUIRY(error, ws_type, GIVE(num_in, counts));
}

FORTRAN(pqli, const Pint *type, Pint *error, Pint *locators, Pint *strokes, Pint *valuators,
	Pint *choices, Pint *picks, Pint *strings)
{
	Pnum_in counts = { 0 };

	pinq_num_avail_in(*type, error, &counts);
	*locators = counts.loc;
	*strokes = counts.stroke;
	*valuators = counts.val;
	*choices = counts.choice;
	*picks = counts.pick;
	*strings = counts.string;
}
