#include "phigs/input/arguments.h"

struct coordinates coordinates_packed(const void *points, size_t dimensions)
{
	Pfloat *x = (Pfloat *)points;

	if (!x)
		return (struct coordinates){ 0 };
	return (struct coordinates){ x, x + 1, dimensions == 3 ? x + 2 : NULL, dimensions };
}

struct coordinates coordinates_apart(const Pfloat *x, const Pfloat *y, const Pfloat *z)
{
	return (struct coordinates){ (Pfloat *)x, (Pfloat *)y, (Pfloat *)z, 1 };
}

static struct vec3 coordinates_get(struct coordinates from, size_t index)
{
	size_t at = index * from.stride;

	return (struct vec3){ from.x[at], from.y[at], from.z ? from.z[at] : 0 };
}

void coordinates_set(struct coordinates to, size_t index, struct vec3 point)
{
	size_t at = index * to.stride;

	to.x[at] = (Pfloat)point.x;
	to.y[at] = (Pfloat)point.y;
	if (to.z)
		to.z[at] = (Pfloat)point.z;
}

struct intake intake_begin(Pint pet, const void *limits, size_t dimensions)
{
	struct intake intake = {
		.setup = { .initial.status = PIN_STATUS_OK,
			   .pet = pet,
			   .is_flat = dimensions == 2 },
		.fault = limits ? 0 : PE_NULL_POINTER,
	};

	if (limits)
		memcpy(&intake.setup.volume, limits, 2 * dimensions * sizeof(Pfloat));
	return intake;
}

bool intake_fail(struct intake *intake, Pint error)
{
	if (!intake->fault)
		intake->fault = error;
	return !intake->fault;
}

/* Whether that many items can be read, and there is at least one. */
static bool has_list(struct intake *intake, const void *items, Pint count, Pint most, Pint error)
{
	if (count < 0 || count > most)
		intake_fail(intake, error);
	if (count > 0 && !items)
		intake_fail(intake, PE_NULL_POINTER);
	return !intake->fault && count > 0 && items;
}

void intake_position(struct intake *intake, Pint view, struct coordinates position)
{
	intake->setup.initial.view = view;
	if (has_list(intake, position.x, 1, 1, 0))
		intake->setup.initial.position = coordinates_get(position, 0);
}

void intake_points(struct intake *intake, Pint view, Pint count, struct coordinates points)
{
	intake->setup.initial.view = view;
	if (!has_list(intake, points.x, count, DEVICE_MAX_POINTS,
		      count < 0 ? PE_INVALID_VALUE : PE_STROKE_BUF_SIZE))
		return;
	for (size_t i = 0; i < (size_t)count; i++)
		ARRAY_PUSH(&intake->setup.initial.points, coordinates_get(points, i));
}

void intake_prompts(struct intake *intake, Pint count, const void *prompts)
{
	if (has_list(intake, prompts, count, DEVICE_MAX_CHOICES, PE_BAD_DATA_REC))
		ARRAY_APPEND(&intake->setup.prompts, prompts, (size_t)count);
}

void intake_labels(struct intake *intake, Pint count, char *const *labels)
{
	if (!has_list(intake, labels, count, DEVICE_MAX_CHOICES, PE_BAD_DATA_REC))
		return;
	for (Pint i = 0; i < count; i++) {
		if (!labels[i])
			intake_fail(intake, PE_NULL_POINTER);
		else if (strnlen(labels[i], DEVICE_MAX_BYTES + 1) > DEVICE_MAX_BYTES)
			intake_fail(intake, PE_BAD_DATA_REC);
		else
			ARRAY_PUSH(&intake->setup.labels, alloc_string(labels[i]));
	}
}

void intake_path(struct intake *intake, Pin_status status, const Ppick_path *path,
		 Ppath_order order)
{
	intake->setup.initial.status = status;
	intake->setup.order = order;
	if (status == PIN_STATUS_OK && has_list(intake, path, 1, 1, 0) &&
	    has_list(intake, path->path_list, path->depth, NETWORK_MAX_DEPTH, PE_INVALID_VALUE))
		ARRAY_APPEND(&intake->setup.initial.path, path->path_list, (size_t)path->depth);
}

void intake_text(struct intake *intake, const char *text, size_t length)
{
	if (has_list(intake, text, (Pint)MIN(length, DEVICE_MAX_BYTES + 1), DEVICE_MAX_BYTES,
		     PE_STRING_BUF_SIZE))
		ARRAY_APPEND(&intake->setup.initial.text, text, length);
}

void intake_end(struct intake *intake, Pint function, struct device_id id)
{
	device_initialize(function, id, &intake->setup, intake->fault);
}

void read_position(struct reading reading, Pin_status *status, Pint *view, struct coordinates to)
{
	struct measure measure;

	if (device_read(reading, ANY_NULL(status, view, to.x) ? PE_NULL_POINTER : 0, status,
			&measure)) {
		*view = measure.view;
		coordinates_set(to, 0, measure.position);
	}
}

void read_points(struct reading reading, Pint room, Pin_status *status, Pint *view, Pint *count,
		 struct coordinates to)
{
	Pint fault = ANY_NULL(status, view, count, to.x) ? PE_NULL_POINTER : 0;
	struct measure measure;

	if (!device_read(reading, room < 0 ? PE_LIST_LENGTH_LT_ZERO : fault, status, &measure))
		return;
	*view = measure.view;
	*count = MIN((Pint)measure.points.count, room);
	for (size_t i = 0; i < (size_t)*count; i++)
		coordinates_set(to, i, measure.points.items[i]);
	measure_finish(&measure);
}

void read_path(struct reading reading, Pint room, Pin_status *status, Pint *depth, void *steps)
{
	Pint fault = ANY_NULL(status, depth) || (room > 0 && !steps) ? PE_NULL_POINTER : 0;
	struct measure measure;

	if (!device_read(reading, room < 0 ? PE_LIST_LENGTH_LT_ZERO : fault, status, &measure))
		return;
	*depth = MIN((Pint)measure.path.count, room);
	if (*depth > 0 && steps)
		memcpy(steps, measure.path.items, (size_t)*depth * sizeof(Ppick_path_elem));
	measure_finish(&measure);
}
