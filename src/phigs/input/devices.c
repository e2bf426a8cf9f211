/* The devices' lives, setups and modes. */
#include "phigs/input/devices.h"

#include "phigs/station/filters.h"

struct devices *devices_create(void)
{
	return alloc_zeroed(1, sizeof(struct devices));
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
	if (devices->station)
		devices_drop_events(devices->station->id);
	ARRAY_FOR_EACH (device, &devices->all) {
		setup_finish(&device->setup);
		measure_finish(&device->measure);
	}
	ARRAY_FINISH(&devices->all);
	ink_finish(&devices->ink);
	free(devices);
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

void device_renew(struct device *device)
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
	device_renew(device);
	return 0;
}

#define MODE_SETTER(name, class)                                                           \
	void pset_##name##_mode(Pint ws, Pint device, Pop_mode mode, Pecho_switch echo)    \
	{                                                                                  \
		PHIGS_CALL(Pfn_set_##name##_mode, NEEDS_WORKSTATION,                       \
			   set_mode((struct device_id){ ws, class, device }, mode, echo)); \
	}

MODE_SETTER(loc, PIN_LOC)
MODE_SETTER(stroke, PIN_STROKE)
MODE_SETTER(val, PIN_VAL)
MODE_SETTER(choice, PIN_CHOICE)
MODE_SETTER(pick, PIN_PICK)
MODE_SETTER(string, PIN_STRING)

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
