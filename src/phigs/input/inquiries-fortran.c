/* The FORTRAN inquiries about a device's state and about a workstation type's defaults. */
#include "phigs/fortran/fortran.h"
#include "phigs/input/records.h"
#include "phigs/station/filters.h"

/* An inquiry's arguments. Those that it does not have are left out. */
struct question {
	struct device_id id; /* For a default, `ws` is the type. */
	size_t dimensions;
	Pint line_room, *line_count;
	char *lines;
	Pint *pet;
	Pfloat *limits;

	Pinq_type type;
	Pop_mode *mode;
	Pecho_switch *echo;
	Pint member, *pet_count, *capacity;

	/* The initial value. */
	Pint *view, *choice;
	Pin_status *status;
	Pfloat *value;
	struct coordinates points;
	Pint room, *count; /* Of points, steps or characters. */
	void *items;

	Ppath_order *order;
	Pfilter filter;
	Pint *included, *excluded;
};

static Pint give_list(const struct question *question, const struct measure *initial)
{
	/* Only one of them is not empty. */
	size_t count = initial->points.count + initial->path.count + initial->text.count;

	*question->count = (Pint)count;
	if (*question->count > question->room)
		return PE_FTN_2001;
	for (size_t i = 0; i < initial->points.count; i++)
		coordinates_set(question->points, i, initial->points.items[i]);
	if (initial->path.count > 0)
		memcpy(question->items, initial->path.items, count * sizeof(Ppick_path_elem));
	if (question->id.class == PIN_STRING)
		fortran_set_string(question->items, (size_t)question->room,
				   count > 0 ? initial->text.items : "", count);
	return 0;
}

static Pint give_setup(const struct question *question, const struct setup *setup)
{
	const struct measure *initial = &setup->initial;
	Pint error = question->count ? give_list(question, initial) : 0;

	if (question->id.class == PIN_LOC)
		coordinates_set(question->points, 0, initial->position);
	if (question->view)
		*question->view = initial->view;
	if (question->value)
		*question->value = initial->value;
	if (question->choice)
		*question->choice = initial->choice;
	if (question->status)
		*question->status = initial->status;
	if (question->order)
		*question->order = setup->order;
	memcpy(question->limits, &setup->volume, 2 * question->dimensions * sizeof(Pfloat));
	return error ? error
		     : setup_pack(setup, question->id.class, question->dimensions,
				  question->line_room, question->line_count, question->lines);
}

static Pint answer_state(const struct question *question)
{
	struct device *device = NULL;
	Pint error = device_lookup(question->id, &device);

	if (error)
		return error;
	if ((unsigned)question->type > PINQ_REALIZED)
		return PE_FTN_2000;
	*question->mode = device->mode;
	*question->echo = device->echo;
	*question->pet = device->setup.pet;
	if (question->id.class == PIN_PICK)
		error = filter_spread(&device->filter, question->filter, question->included,
				      question->excluded);

	Pint late_error = give_setup(question, &device->setup);

	return error ? error : late_error;
}

static Pint answer_default(const struct question *question)
{
	const struct device_class *class = &device_classes[question->id.class];
	struct setup setup;
	Pint error =
		device_default(question->id.ws, question->id.class, question->id.number, &setup);

	if (error)
		return error;
	*question->pet_count = class->pet_count;
	if (question->member < 0 || question->member > class->pet_count)
		return PE_FTN_2002;
	if (question->member > 0)
		*question->pet = question->member;
	if (question->capacity)
		*question->capacity = class->capacity;
	return give_setup(question, &setup);
}

/* The parameters that such routines have in common, and the calls that see them by name. */
#define DEVICE const Pint *ws, const Pint *device
#define MODES Pint *error, Pop_mode *mode, Pecho_switch *echo
#define ECHO Pint *pet, Pfloat *limits, Pint *line_count, char *lines
#define DEFAULT DEVICE, const Pint *member, const Pint *line_room, Pint *error

#define QUESTION(class, dimensions, ...)                                                         \
	&(struct question)                                                                       \
	{                                                                                        \
		{ *ws, class, *device }, dimensions, *line_room, line_count, lines, pet, limits, \
			__VA_ARGS__                                                              \
	}
#define ANSWER_STATE(...)                       \
	PHIGS_INQUIRY(error, NEEDS_WORKSTATION, \
		      answer_state(QUESTION(__VA_ARGS__, .mode = mode, .echo = echo)))
#define ANSWER_DEFAULT(...)        \
	PHIGS_INQUIRY(             \
		error, NEEDS_OPEN, \
		answer_default(QUESTION(__VA_ARGS__, .member = *member, .pet_count = pet_count)))

FORTRAN(pqlcs3, DEVICE, const Pinq_type *type, const Pint *line_room, MODES, Pint *view, Pfloat *x,
	Pfloat *y, Pfloat *z, ECHO)
{
	ANSWER_STATE(PIN_LOC, 3, *type, .view = view, .points = coordinates_apart(x, y, z));
}

FORTRAN(pqlcs, DEVICE, const Pinq_type *type, const Pint *line_room, MODES, Pint *view, Pfloat *x,
	Pfloat *y, ECHO)
{
	ANSWER_STATE(PIN_LOC, 2, *type, .view = view, .points = coordinates_apart(x, y, NULL));
}

FORTRAN(pqsks3, DEVICE, const Pinq_type *type, const Pint *room, const Pint *line_room, MODES,
	Pint *view, Pint *count, Pfloat *x, Pfloat *y, Pfloat *z, ECHO)
{
	ANSWER_STATE(PIN_STROKE, 3, *type, .view = view, .room = *room, .count = count,
		     .points = coordinates_apart(x, y, z));
}

FORTRAN(pqsks, DEVICE, const Pinq_type *type, const Pint *room, const Pint *line_room, MODES,
	Pint *view, Pint *count, Pfloat *x, Pfloat *y, ECHO)
{
	ANSWER_STATE(PIN_STROKE, 2, *type, .view = view, .room = *room, .count = count,
		     .points = coordinates_apart(x, y, NULL));
}

FORTRAN(pqdlc3, DEFAULT, Pfloat *x, Pfloat *y, Pfloat *z, Pint *pet_count, ECHO)
{
	ANSWER_DEFAULT(PIN_LOC, 3, .points = coordinates_apart(x, y, z));
}

FORTRAN(pqdlc, DEFAULT, Pfloat *x, Pfloat *y, Pint *pet_count, ECHO)
{
	ANSWER_DEFAULT(PIN_LOC, 2, .points = coordinates_apart(x, y, NULL));
}

/* The routines whose two forms have the same parameters. */
/* clang-format off */
#define INQUIRIES(suffix, dimensions)                                                              \
	FORTRAN(pqvls##suffix, DEVICE, const Pint *line_room, MODES, Pfloat *value, ECHO)          \
	{                                                                                          \
		ANSWER_STATE(PIN_VAL, dimensions, .value = value);                                 \
	}                                                                                          \
	FORTRAN(pqchs##suffix, DEVICE, const Pint *line_room, MODES, Pin_status *status,           \
		Pint *choice, ECHO)                                                                \
	{                                                                                          \
		ANSWER_STATE(PIN_CHOICE, dimensions, .status = status, .choice = choice);          \
	}                                                                                          \
	FORTRAN(pqpks##suffix, DEVICE, const Pinq_type *type, const Pint *line_room,               \
		const Pint *included_room, const Pint *excluded_room, const Pint *room, MODES,     \
		Pint *included_count, Pint *included, Pint *excluded_count, Pint *excluded,        \
		Pin_status *status, Pint *depth, Pint *path, ECHO, Ppath_order *order)             \
	{                                                                                          \
		ANSWER_STATE(PIN_PICK, dimensions, *type, .status = status, .room = *room,         \
			     .count = depth, .items = path, .order = order,                        \
			     .filter = { { *included_room, included },                             \
					 { *excluded_room, excluded } },                           \
			     .included = included_count, .excluded = excluded_count);              \
	}                                                                                          \
	FORTRAN(pqsts##suffix, DEVICE, const Pint *line_room, MODES, Pint *length, char *text,     \
		ECHO, size_t room)                                                                 \
	{                                                                                          \
		ANSWER_STATE(PIN_STRING, dimensions, .room = (Pint)room, .count = length,          \
			     .items = text);                                                       \
	}                                                                                          \
	FORTRAN(pqdsk##suffix, DEFAULT, Pint *capacity, Pint *pet_count, ECHO)                     \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_STROKE, dimensions, .capacity = capacity);                      \
	}                                                                                          \
	FORTRAN(pqdvl##suffix, DEFAULT, Pfloat *value, Pint *pet_count, ECHO)                      \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_VAL, dimensions, .value = value);                               \
	}                                                                                          \
	FORTRAN(pqdch##suffix, DEFAULT, Pint *capacity, Pint *pet_count, ECHO)                     \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_CHOICE, dimensions, .capacity = capacity);                      \
	}                                                                                          \
	FORTRAN(pqdpk##suffix, DEFAULT, Pint *pet_count, ECHO)                                     \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_PICK, dimensions, .value = NULL);                               \
	}                                                                                          \
	FORTRAN(pqdst##suffix, DEFAULT, Pint *capacity, Pint *pet_count, ECHO)                     \
	{                                                                                          \
		ANSWER_DEFAULT(PIN_STRING, dimensions, .capacity = capacity);                      \
	}

INQUIRIES(3, 3)
INQUIRIES(, 2)
/* clang-format on */
