#include "phigs/input/setup.h"

#include "scene/tables.h"

#define DEFAULT_POINTS 200
#define DEFAULT_BYTES 80
#define DEFAULT_CHOICES 9 /* One for each digit. */
/* In pixels. An echo area that was worked out to end at the edge may be rounded past it. */
#define EDGE_SLACK 0.01

const struct device_class device_classes[] = {
	[PIN_LOC] = { 3, PLOC_DIGIT, 0 },
	[PIN_STROKE] = { 3, PSTROKE_LINE, DEVICE_MAX_POINTS },
	[PIN_VAL] = { 8, PVAL_DIGIT, 0 },
	[PIN_CHOICE] = { 3, PCHOICE_STRING_IN, DEVICE_MAX_CHOICES },
	[PIN_PICK] = { 3, PPICK_DEF, 0 },
	[PIN_STRING] = { 1, PSTRING_DEF, DEVICE_MAX_BYTES },
};

void measure_finish(struct measure *measure)
{
	ARRAY_FINISH(&measure->points);
	ARRAY_FINISH(&measure->path);
	ARRAY_FINISH(&measure->text);
}

void measure_copy(struct measure *to, const struct measure *from)
{
	to->status = from->status;
	to->view = from->view;
	to->position = from->position;
	to->value = from->value;
	to->choice = from->choice;
	to->points.count = to->path.count = to->text.count = 0;
	ARRAY_APPEND(&to->points, from->points.items, from->points.count);
	ARRAY_APPEND(&to->path, from->path.items, from->path.count);
	ARRAY_APPEND(&to->text, from->text.items, from->text.count);
}

void setup_finish(struct setup *setup)
{
	measure_finish(&setup->initial);
	ARRAY_FOR_EACH (label, &setup->labels)
		free(*label);
	ARRAY_FINISH(&setup->labels);
	ARRAY_FINISH(&setup->prompts);
}

/* Menus lie along the top left, sliders down the right, and the string at the bottom. */
static Plimit default_area(Pin_class class, Pint number)
{
	Pfloat before = (Pfloat)(number - 1);

	if (class == PIN_CHOICE)
		return (Plimit){ before / 4, (before + 1) / 4, 0.25F, 1 };
	if (class == PIN_VAL)
		return (Plimit){ 0.75F, 1, 1 - (before + 1) / 12, 1 - before / 12 };
	return (Plimit){ 0, 1, 0, class == PIN_STRING ? 1.0F / 12 : 1 };
}

struct setup setup_default(Pin_class class, Pint number, Pint_size screen)
{
	Pfloat width = (Pfloat)screen.size_x, height = (Pfloat)screen.size_y;
	Plimit area = default_area(class, number);
	struct setup setup = {
		.initial.status = PIN_STATUS_OK,
		.pet = 1,
		.volume = { area.x_min * width, area.x_max * width, area.y_min * height,
			    area.y_max * height, 0, 1 },
	};

	if (class == PIN_STROKE)
		setup.data.stroke = (Pstroke_data3){ .in_buf_size = DEFAULT_POINTS, .init_pos = 1 };
	if (class == PIN_VAL)
		setup.data.valuator = (Pval_data3){ .high_value = 1 };
	if (class == PIN_STRING)
		setup.data.string = (Pstring_data3){ .in_buf_size = DEFAULT_BYTES, .init_pos = 1 };
	if (class == PIN_CHOICE || class == PIN_PICK)
		setup.initial.status = PIN_STATUS_NO_IN;
	return setup;
}

Pint setup_choice_count(const struct setup *setup)
{
	if (setup->pet == PCHOICE_DEF)
		return DEFAULT_CHOICES;
	return (Pint)(setup->pet == PCHOICE_PR_ECHO ? setup->prompts.count : setup->labels.count);
}

static Pint check_volume(const Plimit3 *volume, Pint_size screen)
{
	if (!(volume->x_min < volume->x_max && volume->y_min < volume->y_max &&
	      volume->z_min <= volume->z_max))
		return PE_INVALID_ECHO;
	if (MIN(volume->x_min, volume->y_min) < -EDGE_SLACK ||
	    volume->x_max > screen.size_x + EDGE_SLACK ||
	    volume->y_max > screen.size_y + EDGE_SLACK || volume->z_min < 0 || volume->z_max > 1)
		return PE_BAD_ECHO;
	return 0;
}

static Pint check_place(Pint view, const struct vec3 *points, size_t count)
{
	if (view < 0)
		return PE_VIEW_IND_LT_0;
	for (size_t i = 0; i < count; i++) {
		if (!isfinite(points[i].x + points[i].y + points[i].z))
			return PE_INVALID_VALUE;
	}
	return view < VIEW_COUNT ? 0 : PE_INVALID_VALUE;
}

static Pint check_buffer(Pint *size, Pint position, size_t used, Pint capacity, Pint too_long)
{
	if (*size < 1 || position < 1 || position - 1 > *size)
		return PE_BAD_DATA_REC;
	*size = MIN(*size, capacity);
	return used > (size_t)*size ? too_long : 0;
}

static Pint check_locator(struct setup *setup)
{
	if (setup->pet == PLOC_RECT &&
	    (unsigned)setup->data.locator.pets.pet_r5.line_fill_ctrl_flag > PFLAG_FILL_SET)
		return PE_BAD_DATA_REC;
	return check_place(setup->initial.view, &setup->initial.position, 1);
}

static Pint check_stroke(struct setup *setup)
{
	const struct measure *initial = &setup->initial;
	Pstroke_data3 *data = &setup->data.stroke;
	Pint error = check_place(initial->view, initial->points.items, initial->points.count);

	if (!(data->x_interval >= 0 && data->y_interval >= 0 && data->z_interval >= 0 &&
	      data->time_interval >= 0))
		return PE_BAD_DATA_REC;
	return error ? error
		     : check_buffer(&data->in_buf_size, data->init_pos, initial->points.count,
				    DEVICE_MAX_POINTS, PE_STROKE_BUF_SIZE);
}

static Pint check_valuator(struct setup *setup)
{
	Pfloat low = setup->data.valuator.low_value, high = setup->data.valuator.high_value;

	if (!(low < high && isfinite(low) && isfinite(high)))
		return PE_BAD_DATA_REC;
	return setup->initial.value >= low && setup->initial.value <= high ? 0 : PE_INVALID_VALUE;
}

static Pint check_choice(struct setup *setup)
{
	Pint count = setup_choice_count(setup), choice = setup->initial.choice;

	if (count < 1)
		return PE_BAD_DATA_REC;
	ARRAY_FOR_EACH (prompt, &setup->prompts) {
		if ((unsigned)*prompt > PPR_ON)
			return PE_BAD_DATA_REC;
	}
	if (setup->initial.status == PIN_STATUS_OK && (choice < 1 || choice > count))
		return PE_INVALID_VALUE;
	return 0;
}

static Pint check_pick(struct setup *setup)
{
	if ((unsigned)setup->order > PORDER_BOTTOM_FIRST)
		return PE_ENUM_TYPE_INVAL;
	if (setup->initial.status == PIN_STATUS_OK && setup->initial.path.count == 0)
		return PE_INVALID_VALUE;
	return 0;
}

static Pint check_string(struct setup *setup)
{
	Pstring_data3 *data = &setup->data.string;

	return check_buffer(&data->in_buf_size, data->init_pos,
			    setup->initial.text.count + !setup->whole_buffer, DEVICE_MAX_BYTES,
			    PE_STRING_BUF_SIZE);
}

Pint setup_check(struct setup *setup, Pin_class class, Pint_size screen)
{
	static Pint (*const checks[])(struct setup *) = {
		[PIN_LOC] = check_locator,  [PIN_STROKE] = check_stroke,
		[PIN_VAL] = check_valuator, [PIN_CHOICE] = check_choice,
		[PIN_PICK] = check_pick,    [PIN_STRING] = check_string,
	};
	Pint error = check_volume(&setup->volume, screen);

	if ((unsigned)setup->initial.status > PIN_STATUS_NO_IN)
		return PE_ENUM_TYPE_INVAL;
	return error ? error : checks[class](setup);
}
