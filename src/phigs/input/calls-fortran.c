/* The FORTRAN routines that initialize and read devices. */
#include "phigs/fortran/fortran.h"
#include "phigs/input/records.h"

#define DEVICE const Pint *ws, const Pint *device
#define RECORD const Pint *line_count, const char *lines

/* A routine's echo parameters, and the intake that they begin. */
#define ECHO_3 const Pint *pet, const Pfloat *volume
#define ECHO_2                                                                          \
	const Pint *pet, const Pfloat *left, const Pfloat *right, const Pfloat *bottom, \
		const Pfloat *top
#define BEGIN_3 intake_begin(*pet, volume, 3)
#define BEGIN_2 intake_begin(*pet, &(Plimit){ *left, *right, *bottom, *top }, 2)

#define END(function, class)                                \
	(intake_record(&intake, class, *line_count, lines), \
	 intake_end(&intake, function, (struct device_id){ *ws, class, *device }))

FORTRAN(pinlc3, DEVICE, const Pint *view, const Pfloat *x, const Pfloat *y, const Pfloat *z, ECHO_3,
	RECORD)
{
	struct intake intake = BEGIN_3;

	intake_position(&intake, *view, coordinates_apart(x, y, z));
	END(Pfn_init_loc3, PIN_LOC);
}

FORTRAN(pinlc, DEVICE, const Pint *view, const Pfloat *x, const Pfloat *y, ECHO_2, RECORD)
{
	struct intake intake = BEGIN_2;

	intake_position(&intake, *view, coordinates_apart(x, y, NULL));
	END(Pfn_init_loc, PIN_LOC);
}

FORTRAN(pinsk3, DEVICE, const Pint *view, const Pint *count, const Pfloat *x, const Pfloat *y,
	const Pfloat *z, ECHO_3, RECORD)
{
	struct intake intake = BEGIN_3;

	intake_points(&intake, *view, *count, coordinates_apart(x, y, z));
	END(Pfn_init_stroke3, PIN_STROKE);
}

FORTRAN(pinsk, DEVICE, const Pint *view, const Pint *count, const Pfloat *x, const Pfloat *y,
	ECHO_2, RECORD)
{
	struct intake intake = BEGIN_2;

	intake_points(&intake, *view, *count, coordinates_apart(x, y, NULL));
	END(Pfn_init_stroke, PIN_STROKE);
}

static void intake_string(struct intake *intake, Pint length, const char *text, size_t room)
{
	intake->setup.whole_buffer = true;
	if (intake_fail(intake, length < 0 ? PE_INVALID_VALUE : 0))
		intake_text(intake, text, MIN((size_t)length, room));
}

/* The classes whose two forms differ only in their echo parameters. */
#define INITIALIZERS(suffix, echo, begin)                                                          \
	FORTRAN(pinvl##suffix, DEVICE, const Pfloat *value, echo, RECORD)                          \
	{                                                                                          \
		struct intake intake = begin;                                                      \
		intake.setup.initial.value = *value;                                               \
		END(Pfn_init_val##suffix, PIN_VAL);                                                \
	}                                                                                          \
	FORTRAN(pinch##suffix, DEVICE, const Pin_status *status, const Pint *choice, echo, RECORD) \
	{                                                                                          \
		struct intake intake = begin;                                                      \
		intake.setup.initial.status = *status;                                             \
		intake.setup.initial.choice = *choice;                                             \
		END(Pfn_init_choice##suffix, PIN_CHOICE);                                          \
	}                                                                                          \
	FORTRAN(pinpk##suffix, DEVICE, const Pin_status *status, const Pint *depth,                \
		Ppick_path_elem *path, echo, RECORD, const Ppath_order *order)                     \
	{                                                                                          \
		struct intake intake = begin;                                                      \
		intake_path(&intake, *status, &(Ppick_path){ *depth, path }, *order);              \
		END(Pfn_init_pick##suffix, PIN_PICK);                                              \
	}                                                                                          \
	FORTRAN(pinst##suffix, DEVICE, const Pint *length, const char *text, echo, RECORD,         \
		size_t room)                                                                       \
	{                                                                                          \
		struct intake intake = begin;                                                      \
		intake_string(&intake, *length, text, room);                                       \
		END(Pfn_init_string##suffix, PIN_STRING);                                          \
	}

INITIALIZERS(3, ECHO_3, BEGIN_3)
INITIALIZERS(, ECHO_2, BEGIN_2)

static void read_string(struct reading reading, Pin_status *status, Pint *length, char *text,
			size_t room)
{
	struct measure measure;

	if (!device_read(reading, 0, status, &measure))
		return;
	*length = (Pint)MIN(measure.text.count, room);
	fortran_set_string(text, room, measure.text.items ? measure.text.items : "",
			   measure.text.count);
	measure_finish(&measure);
}

/* Defines the request, sample and get routines. `read` sees `reading` and `status`. */
#define READERS(letters, name, class, read, before, ...)                             \
	FORTRAN(prq##letters, DEVICE, before Pin_status *status, __VA_ARGS__)        \
	{                                                                            \
		const struct reading reading = REQUESTED(name, *ws, class, *device); \
		read;                                                                \
	}                                                                            \
	FORTRAN(psm##letters, DEVICE, before __VA_ARGS__)                            \
	{                                                                            \
		const struct reading reading = SAMPLED(name, *ws, class, *device);   \
		Pin_status *status = NO_STATUS;                                      \
		read;                                                                \
	}                                                                            \
	FORTRAN(pgt##letters, before __VA_ARGS__)                                    \
	{                                                                            \
		const struct reading reading = QUEUED(name, class);                  \
		Pin_status *status = NO_STATUS;                                      \
		read;                                                                \
	}

#define ROOM const Pint *room,

/* clang-format off */
READERS(lc3, loc3, PIN_LOC, read_position(reading, status, view, coordinates_apart(x, y, z)), ,
	Pint *view, Pfloat *x, Pfloat *y, Pfloat *z)
READERS(lc, loc, PIN_LOC, read_position(reading, status, view, coordinates_apart(x, y, NULL)), ,
	Pint *view, Pfloat *x, Pfloat *y)
READERS(sk3, stroke3, PIN_STROKE,
	read_points(reading, *room, status, view, count, coordinates_apart(x, y, z)), ROOM,
	Pint *view, Pint *count, Pfloat *x, Pfloat *y, Pfloat *z)
READERS(sk, stroke, PIN_STROKE,
	read_points(reading, *room, status, view, count, coordinates_apart(x, y, NULL)), ROOM,
	Pint *view, Pint *count, Pfloat *x, Pfloat *y)
READERS(st, string, PIN_STRING, read_string(reading, status, length, text, room), ,
	Pint *length, char *text, size_t room)
/* clang-format on */

FORTRAN(prqpk, DEVICE, const Pint *room, Pin_status *status, Pint *depth, Pint *path)
{
	read_path(REQUESTED(pick, *ws, PIN_PICK, *device), *room, status, depth, path);
}

FORTRAN(psmpk, DEVICE, const Pint *room, Pin_status *status, Pint *depth, Pint *path)
{
	read_path(SAMPLED(pick, *ws, PIN_PICK, *device), *room, status, depth, path);
}

FORTRAN(pgtpk, const Pint *room, Pin_status *status, Pint *depth, Pint *path)
{
	read_path(QUEUED(pick, PIN_PICK), *room, status, depth, path);
}
