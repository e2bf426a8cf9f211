/* The C inquiries about a device's state and about a workstation type's defaults. */
#include "phigs/answer.h"
#include "phigs/input/arguments.h"
#include "phigs/station/filters.h"

/* An inquiry's arguments. Those that it does not have are left out. */
struct question {
	struct device_id id; /* For a default, `ws` is the type. */
	size_t dimensions;
	Pstore store;
	Pinq_type type;

	/* Every inquiry has these. The second is a pointer to a data record's pointer. */
	void *limits, *data;
	/* Every state has these. */
	Pop_mode *mode;
	Pecho_switch *echo;
	Pint *pet;
	/* Every default has this. */
	Pint_list **pets;

	Pint *view, *capacity;
	Pin_status *status;
	void *value; /* The initial one, in its class's own type. */
	Pfilter **filter;
	Ppath_order *order;
};

/* `to` points at a pointer to some type of the caller's. */
static void give_copy(const struct question *question, void *to, const void *from, size_t size)
{
	void *copy = pstore_copy(question->store, from, 1, size);

	memcpy(to, (const void *)&copy, sizeof(copy));
}

#define GIVE_COPY(question, to, value) give_copy(question, to, &(value), sizeof(value))

static void give_stroke_data(const struct question *question, const Pstroke_data3 *deep)
{
	Pstroke_data flat = { .in_buf_size = deep->in_buf_size,
			      .init_pos = deep->init_pos,
			      .x_interval = deep->x_interval,
			      .y_interval = deep->y_interval,
			      .time_interval = deep->time_interval };

	memcpy(&flat.pets, &deep->pets, sizeof(flat.pets));
	if (question->dimensions == 2)
		GIVE_COPY(question, question->data, flat);
	else
		GIVE_COPY(question, question->data, *deep);
}

static void give_choice_data(const struct question *question, const struct setup *setup)
{
	Pchoice_data data = { 0 };

	if (setup->prompts.count > 0) {
		data.pets.pet_r2.num_prompts = (Pint)setup->prompts.count;
		data.pets.pet_r2.prompts = pstore_copy(question->store, setup->prompts.items,
						       setup->prompts.count, sizeof(Ppr_switch));
	}
	if (setup->labels.count > 0) {
		char **labels = pstore_alloc(question->store, setup->labels.count, sizeof(*labels));

		for (size_t i = 0; i < setup->labels.count; i++)
			labels[i] = pstore_string(question->store, setup->labels.items[i],
						  strlen(setup->labels.items[i]));
		data.pets.pet_r3.num_strings = (Pint)setup->labels.count;
		data.pets.pet_r3.strings = labels;
	}
	GIVE_COPY(question, question->data, data);
}

static void give_setup(const struct question *question, const struct setup *setup)
{
	memcpy(question->limits, &setup->volume, 2 * question->dimensions * sizeof(Pfloat));
	if (question->id.class == PIN_STROKE)
		give_stroke_data(question, &setup->data.stroke);
	else if (question->id.class == PIN_CHOICE)
		give_choice_data(question, setup);
	else
		GIVE_COPY(question, question->data, setup->data);
}

static void give_points(const struct question *question, const struct measure *initial)
{
	size_t count = initial->points.count;
	void *points = pstore_alloc(question->store, count, question->dimensions * sizeof(Pfloat));
	const Ppoint_list flat = { (Pint)count, points };
	const Ppoint_list3 deep = { (Pint)count, points };

	for (size_t i = 0; i < count; i++)
		coordinates_set(coordinates_packed(points, question->dimensions), i,
				initial->points.items[i]);
	if (question->dimensions == 2)
		GIVE_COPY(question, question->value, flat);
	else
		GIVE_COPY(question, question->value, deep);
}

static void give_value(const struct question *question, const struct measure *initial)
{
	Ppick_path path = { .depth = (Pint)initial->path.count };

	switch (question->id.class) {
	case PIN_LOC:
		coordinates_set(coordinates_packed(question->value, question->dimensions), 0,
				initial->position);
		break;
	case PIN_STROKE:
		give_points(question, initial);
		break;
	case PIN_VAL:
		*(Pfloat *)question->value = initial->value;
		break;
	case PIN_CHOICE:
		*(Pint *)question->value = initial->choice;
		break;
	case PIN_PICK:
		path.path_list = pstore_copy(question->store, initial->path.items,
					     initial->path.count, sizeof(*path.path_list));
		GIVE_COPY(question, question->value, path);
		break;
	default:
		*(char **)question->value =
			pstore_string(question->store, initial->text.items, initial->text.count);
	}
}

static Pint check_state_question(const struct question *question)
{
	Pin_class class = question->id.class;

	if (ANY_NULL(question->limits, question->data, question->mode, question->echo,
		     question->pet, question->value) ||
	    (class <= PIN_STROKE && !question->view) ||
	    (class == PIN_CHOICE && !question->status) ||
	    (class == PIN_PICK && ANY_NULL(question->status, question->filter, question->order)))
		return PE_NULL_POINTER;
	return (unsigned)question->type > PINQ_REALIZED ? PE_ENUM_TYPE_INVAL : 0;
}

static Pint answer_state(const struct question *question)
{
	struct device *device = NULL;
	Pint error = device_lookup(question->id, &device);

	if (!error)
		error = check_state_question(question);
	if (!error)
		error = question->filter
				? filter_store(&device->filter, question->store, question->filter)
				: pstore_begin(question->store);
	if (error)
		return error;

	const struct setup *setup = &device->setup;

	*question->mode = device->mode;
	*question->echo = device->echo;
	*question->pet = setup->pet;
	if (question->view)
		*question->view = setup->initial.view;
	if (question->status)
		*question->status = setup->initial.status;
	if (question->order)
		*question->order = setup->order;
	give_value(question, &setup->initial);
	give_setup(question, setup);
	return 0;
}

static Pint answer_default(const struct question *question)
{
	const struct device_class *class = &device_classes[question->id.class];
	struct setup setup;
	Pint error =
		device_default(question->id.ws, question->id.class, question->id.number, &setup);

	if (error)
		return error;
	/* Each class but the pick has either a capacity or a value to give. */
	if (ANY_NULL(question->limits, question->data, question->pets) ||
	    (question->id.class != PIN_PICK && !question->capacity && !question->value))
		return PE_NULL_POINTER;
	error = pstore_begin(question->store);
	if (error)
		return error;

	Pint_list pets = { class->pet_count,
			   pstore_alloc(question->store, (size_t) class->pet_count, sizeof(Pint)) };

	for (Pint i = 0; i < pets.num_ints; i++)
		pets.ints[i] = i + 1;
	GIVE_COPY(question, question->pets, pets);
	if (question->capacity)
		*question->capacity = class->capacity;
	if (question->value)
		give_value(question, &setup.initial);
	give_setup(question, &setup);
	return 0;
}

/* These see by name the parameters that all such functions have. */
#define ANSWER_STATE(class, ...)                                              \
	PHIGS_INQUIRY(error, NEEDS_WORKSTATION,                               \
		      answer_state(&(struct question){ { ws, class, device }, \
						       DIMENSIONS,            \
						       store,                 \
						       .limits = limits,      \
						       .data = data,          \
						       .mode = mode,          \
						       .echo = echo,          \
						       .pet = pet,            \
						       __VA_ARGS__ }))
#define ANSWER_DEFAULT(class, ...)                                                   \
	PHIGS_INQUIRY(error, NEEDS_OPEN,                                             \
		      answer_default(&(struct question){ { ws_type, class, device }, \
							 DIMENSIONS,                 \
							 store,                      \
							 .limits = limits,           \
							 .data = data,               \
							 .pets = pets,               \
							 __VA_ARGS__ }))
#define DIMENSIONS (sizeof(*limits) / sizeof(Pfloat) / 2)

#define DEVICE Pint ws, Pint device
#define MODES Pstore store, Pint *error, Pop_mode *mode, Pecho_switch *echo
#define DEFAULT Pint ws_type, Pint device, Pstore store, Pint *error

/* The two- and three-dimensional forms differ in their names and their types' names, by a 3. */
/* clang-format off */
#define INQUIRIES(three)                                                                           \
	void pinq_loc_st##three(DEVICE, Pinq_type type, MODES, Pint *view, Ppoint##three *at,      \
		Pint *pet, Plimit##three *limits, Ploc_data##three **data)                         \
	{                                                                                          \
		ANSWER_STATE(PIN_LOC, .type = type, .view = view, .value = at);                    \
	}                                                                                          \
	void pinq_stroke_st##three(DEVICE, Pinq_type type, MODES, Pint *view,                      \
		Ppoint_list##three **points, Pint *pet, Plimit##three *limits,                     \
		Pstroke_data##three **data)                                                        \
	{                                                                                          \
		ANSWER_STATE(PIN_STROKE, .type = type, .view = view, .value = points);             \
	}                                                                                          \
	void pinq_val_st##three(DEVICE, MODES, Pfloat *value, Pint *pet, Plimit##three *limits,    \
		Pval_data##three **data)                                                           \
	{                                                                                          \
		ANSWER_STATE(PIN_VAL, .value = value);                                             \
	}                                                                                          \
	void pinq_choice_st##three(DEVICE, MODES, Pin_status *status, Pint *choice, Pint *pet,     \
		Plimit##three *limits, Pchoice_data##three **data)                                 \
	{                                                                                          \
		ANSWER_STATE(PIN_CHOICE, .status = status, .value = choice);                       \
	}                                                                                          \
	void pinq_pick_st##three(DEVICE, Pinq_type type, MODES, Pfilter **filter,                  \
		Pin_status *status, Ppick_path **path, Pint *pet, Plimit##three *limits,           \
		Ppick_data##three **data, Ppath_order *order)                                      \
	{                                                                                          \
		ANSWER_STATE(PIN_PICK, .type = type, .filter = filter, .status = status,           \
			     .value = path, .order = order);                                       \
	}                                                                                          \
	void pinq_string_st##three(DEVICE, MODES, char **text, Pint *pet, Plimit##three *limits,   \
		Pstring_data##three **data)                                                        \
	{                                                                                          \
		ANSWER_STATE(PIN_STRING, .value = text);                                           \
	}                                                                                          \
	void pinq_def_loc_data##three(DEFAULT, Ppoint##three *at, Pint_list **pets,                \
		Plimit##three *limits, Ploc_data##three **data)                                    \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_LOC, .value = at);                                              \
	}                                                                                          \
	void pinq_def_stroke_data##three(DEFAULT, Pint *capacity, Pint_list **pets,                \
		Plimit##three *limits, Pstroke_data##three **data)                                 \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_STROKE, .capacity = capacity);                                  \
	}                                                                                          \
	void pinq_def_val_data##three(DEFAULT, Pfloat *value, Pint_list **pets,                    \
		Plimit##three *limits, Pval_data##three **data)                                    \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_VAL, .value = value);                                           \
	}                                                                                          \
	void pinq_def_choice_data##three(DEFAULT, Pint *capacity, Pint_list **pets,                \
		Plimit##three *limits, Pchoice_data##three **data)                                 \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_CHOICE, .capacity = capacity);                                  \
	}                                                                                          \
	void pinq_def_pick_data##three(DEFAULT, Pint_list **pets, Plimit##three *limits,           \
		Ppick_data##three **data)                                                          \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_PICK, .value = NULL);                                           \
	}                                                                                          \
	void pinq_def_string_data##three(DEFAULT, Pint *capacity, Pint_list **pets,                \
		Plimit##three *limits, Pstring_data##three **data)                                 \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_STRING, .capacity = capacity);                                  \
	}

INQUIRIES(3)
INQUIRIES()
/* clang-format on */
