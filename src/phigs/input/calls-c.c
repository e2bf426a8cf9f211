/* The C functions that initialize and read devices. */
#include "phigs/input/arguments.h"

#define ID(class) ((struct device_id){ ws, class, device })
#define TAKES(intake, pointer) (intake_fail(intake, (pointer) ? 0 : PE_NULL_POINTER) && (pointer))

static void init_locator(Pint function, struct device_id id, struct intake intake, Pint view,
			 const void *position, const Ploc_data *data)
{
	Pint pet = intake.setup.pet;

	intake_position(&intake, view, coordinates_packed(position, intake.setup.is_flat ? 2 : 3));
	if ((pet == PLOC_RUB_BAND || pet == PLOC_RECT) && TAKES(&intake, data))
		intake.setup.data.locator = *data;
	intake_end(&intake, function, id);
}

void pinit_loc3(Pint ws, Pint device, Pint view, const Ppoint3 *init_loc_pos, Pint pet,
		const Plimit3 *volume, const Ploc_data3 *data)
{
	init_locator(Pfn_init_loc3, ID(PIN_LOC), intake_begin(pet, volume, 3), view, init_loc_pos,
		     data);
}

void pinit_loc(Pint ws, Pint device, Pint view, const Ppoint *init_loc_pos, Pint pet,
	       const Plimit *area, const Ploc_data *data)
{
	init_locator(Pfn_init_loc, ID(PIN_LOC), intake_begin(pet, area, 2), view, init_loc_pos,
		     data);
}

void pinit_stroke3(Pint ws, Pint device, Pint view, const Ppoint_list3 *init_stroke, Pint pet,
		   const Plimit3 *volume, const Pstroke_data3 *data)
{
	struct intake intake = intake_begin(pet, volume, 3);

	if (TAKES(&intake, init_stroke) && TAKES(&intake, data)) {
		intake_points(&intake, view, init_stroke->num_points,
			      coordinates_packed(init_stroke->points, 3));
		intake.setup.data.stroke = *data;
	}
	intake_end(&intake, Pfn_init_stroke3, ID(PIN_STROKE));
}

void pinit_stroke(Pint ws, Pint device, Pint view, const Ppoint_list *init_stroke, Pint pet,
		  const Plimit *area, const Pstroke_data *data)
{
	struct intake intake = intake_begin(pet, area, 2);
	Pstroke_data3 *deep = &intake.setup.data.stroke;

	if (TAKES(&intake, init_stroke) && TAKES(&intake, data)) {
		intake_points(&intake, view, init_stroke->num_points,
			      coordinates_packed(init_stroke->points, 2));
		*deep = (Pstroke_data3){ .in_buf_size = data->in_buf_size,
					 .init_pos = data->init_pos,
					 .x_interval = data->x_interval,
					 .y_interval = data->y_interval,
					 .time_interval = data->time_interval };
		memcpy(&deep->pets, &data->pets, sizeof(deep->pets));
	}
	intake_end(&intake, Pfn_init_stroke, ID(PIN_STROKE));
}

static void init_valuator(Pint function, struct device_id id, struct intake intake, Pfloat value,
			  const Pval_data *data)
{
	intake.setup.initial.value = value;
	if (TAKES(&intake, data))
		intake.setup.data.valuator = (Pval_data3){ .low_value = data->low_value,
							   .high_value = data->high_value };
	intake_end(&intake, function, id);
}

void pinit_val3(Pint ws, Pint device, Pfloat init_value, Pint pet, const Plimit3 *volume,
		const Pval_data3 *data)
{
	init_valuator(Pfn_init_val3, ID(PIN_VAL), intake_begin(pet, volume, 3), init_value, data);
}

void pinit_val(Pint ws, Pint device, Pfloat init_value, Pint pet, const Plimit *area,
	       const Pval_data *data)
{
	init_valuator(Pfn_init_val, ID(PIN_VAL), intake_begin(pet, area, 2), init_value, data);
}

static void init_choice_device(Pint function, struct device_id id, struct intake intake,
			       Pin_status status, Pint choice, const Pchoice_data *data)
{
	Pint pet = intake.setup.pet;

	intake.setup.initial.status = status;
	intake.setup.initial.choice = choice;
	if (pet == PCHOICE_PR_ECHO && TAKES(&intake, data))
		intake_prompts(&intake, data->pets.pet_r2.num_prompts, data->pets.pet_r2.prompts);
	if ((pet == PCHOICE_STRING_PR || pet == PCHOICE_STRING_IN) && TAKES(&intake, data))
		intake_labels(&intake, data->pets.pet_r3.num_strings, data->pets.pet_r3.strings);
	intake_end(&intake, function, id);
}

void pinit_choice3(Pint ws, Pint device, Pin_status init_status, Pint init_choice, Pint pet,
		   const Plimit3 *volume, const Pchoice_data3 *data)
{
	init_choice_device(Pfn_init_choice3, ID(PIN_CHOICE), intake_begin(pet, volume, 3),
			   init_status, init_choice, data);
}

void pinit_choice(Pint ws, Pint device, Pin_status init_status, Pint init_choice, Pint pet,
		  const Plimit *area, const Pchoice_data *data)
{
	init_choice_device(Pfn_init_choice, ID(PIN_CHOICE), intake_begin(pet, area, 2), init_status,
			   init_choice, data);
}

void pinit_pick3(Pint ws, Pint device, Pin_status init_status, const Ppick_path *init_pick,
		 Pint pet, const Plimit3 *volume, const Ppick_data3 *data, Ppath_order order)
{
	struct intake intake = intake_begin(pet, volume, 3);

	(void)data;
	intake_path(&intake, init_status, init_pick, order);
	intake_end(&intake, Pfn_init_pick3, ID(PIN_PICK));
}

void pinit_pick(Pint ws, Pint device, Pin_status init_status, const Ppick_path *init_pick, Pint pet,
		const Plimit *area, const Ppick_data *data, Ppath_order order)
{
	struct intake intake = intake_begin(pet, area, 2);

	(void)data;
	intake_path(&intake, init_status, init_pick, order);
	intake_end(&intake, Pfn_init_pick, ID(PIN_PICK));
}

static void init_string_device(Pint function, struct device_id id, struct intake intake,
			       const char *text, const Pstring_data *data)
{
	if (TAKES(&intake, data)) {
		intake_text(&intake, text, text ? strlen(text) : 0);
		intake.setup.data.string = *data;
	}
	intake_end(&intake, function, id);
}

void pinit_string3(Pint ws, Pint device, const char *init_string, Pint pet, const Plimit3 *volume,
		   const Pstring_data3 *data)
{
	init_string_device(Pfn_init_string3, ID(PIN_STRING), intake_begin(pet, volume, 3),
			   init_string, data);
}

void pinit_string(Pint ws, Pint device, const char *init_string, Pint pet, const Plimit *area,
		  const Pstring_data *data)
{
	init_string_device(Pfn_init_string, ID(PIN_STRING), intake_begin(pet, area, 2), init_string,
			   data);
}

/* The caller's list is as long as the device's buffer. */
#define READ_STROKE(reading, status, view, stroke, dimensions) \
	read_points(reading, DEVICE_MAX_POINTS, status, view,  \
		    (stroke) ? &(stroke)->num_points : NULL,   \
		    coordinates_packed((stroke) ? (stroke)->points : NULL, dimensions))

static void read_value(struct reading reading, Pin_status *status, Pfloat *value)
{
	struct measure measure;

	if (device_read(reading, ANY_NULL(status, value) ? PE_NULL_POINTER : 0, status, &measure))
		*value = measure.value;
}

static void read_choice(struct reading reading, Pin_status *status, Pint *choice)
{
	struct measure measure;

	if (device_read(reading, ANY_NULL(status, choice) ? PE_NULL_POINTER : 0, status, &measure))
		*choice = measure.status == PIN_STATUS_OK ? measure.choice : 0;
}

static void read_pick(struct reading reading, Pint room, Pin_status *status, Ppick_path *pick)
{
	read_path(reading, room, status, pick ? &pick->depth : NULL, pick ? pick->path_list : NULL);
}

static void read_string(struct reading reading, Pin_status *status, char *string)
{
	struct measure measure;

	if (!device_read(reading, ANY_NULL(status, string) ? PE_NULL_POINTER : 0, status, &measure))
		return;
	ARRAY_PUSH(&measure.text, '\0');
	memcpy(string, measure.text.items, measure.text.count);
	measure_finish(&measure);
}

/* Defines the request, sample and get functions. `read` sees `reading` and `status`. */
#define READERS(name, class, read, ...)                                            \
	void preq_##name(Pint ws, Pint device, Pin_status *status, __VA_ARGS__)    \
	{                                                                          \
		const struct reading reading = REQUESTED(name, ws, class, device); \
		read;                                                              \
	}                                                                          \
	void psample_##name(Pint ws, Pint device, __VA_ARGS__)                     \
	{                                                                          \
		const struct reading reading = SAMPLED(name, ws, class, device);   \
		Pin_status *status = NO_STATUS;                                    \
		read;                                                              \
	}                                                                          \
	void pget_##name(__VA_ARGS__)                                              \
	{                                                                          \
		const struct reading reading = QUEUED(name, class);                \
		Pin_status *status = NO_STATUS;                                    \
		read;                                                              \
	}

/* clang-format off */
READERS(loc3, PIN_LOC, read_position(reading, status, view, coordinates_packed(loc_pos, 3)),
	Pint *view, Ppoint3 *loc_pos)
READERS(loc, PIN_LOC, read_position(reading, status, view, coordinates_packed(loc_pos, 2)),
	Pint *view, Ppoint *loc_pos)
READERS(stroke3, PIN_STROKE, READ_STROKE(reading, status, view, stroke, 3),
	Pint *view, Ppoint_list3 *stroke)
READERS(stroke, PIN_STROKE, READ_STROKE(reading, status, view, stroke, 2),
	Pint *view, Ppoint_list *stroke)
READERS(val, PIN_VAL, read_value(reading, status, value), Pfloat *value)
READERS(string, PIN_STRING, read_string(reading, status, string), char *string)
/* clang-format on */

void preq_choice(Pint ws, Pint device, Pin_status *status, Pint *choice)
{
	read_choice(REQUESTED(choice, ws, PIN_CHOICE, device), status, choice);
}

void psample_choice(Pint ws, Pint device, Pin_status *choice_in_status, Pint *choice)
{
	read_choice(SAMPLED(choice, ws, PIN_CHOICE, device), choice_in_status, choice);
}

void pget_choice(Pin_status *status, Pint *choice)
{
	read_choice(QUEUED(choice, PIN_CHOICE), status, choice);
}

void preq_pick(Pint ws, Pint device, Pint depth, Pin_status *status, Ppick_path *pick)
{
	read_pick(REQUESTED(pick, ws, PIN_PICK, device), depth, status, pick);
}

void psample_pick(Pint ws, Pint device, Pint depth, Pin_status *pick_in_status, Ppick_path *pick)
{
	read_pick(SAMPLED(pick, ws, PIN_PICK, device), depth, pick_in_status, pick);
}

void pget_pick(Pint depth, Pin_status *status, Ppick_path *pick)
{
	read_pick(QUEUED(pick, PIN_PICK), depth, status, pick);
}
