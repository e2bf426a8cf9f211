/* Prompts and echoes. They lie on the workstation's layer, so the scene is not drawn again. */
#include <stdio.h>

#include "phigs/aspects.h"
#include "phigs/input/device.h"
#include "phigs/input/layout.h"

#define WIDEST_ECHO 16

static const struct rgba8 light = { 255, 255, 255, 255 }, dark = { 24, 26, 32, 255 };
static const struct rgba8 dim = { 120, 124, 134, 255 }, accent = { 30, 100, 200, 255 };
static const struct rgba8 highlight = { 255, 200, 0, 255 };

struct nib {
	struct rgba8 color;
	double size;
};

static double unit_of(const struct device *device)
{
	return echo_unit(device->owner->station->size);
}

static struct vec2 on_screen(const struct device *device, Pint view, struct vec3 point)
{
	point = world_to_screen(device->owner->station, view, point);
	return (struct vec2){ point.x, point.y };
}

/* With a dark rim, so that it shows on any picture. */
static void draw_path(struct ink *ink, const struct vec2 *points, size_t count, struct nib nib)
{
	for (int rim = 1; rim >= 0; rim--) {
		for (size_t i = 0; i < count; i++)
			ink_line(ink, points[i > 0 ? i - 1 : 0], points[i], nib.size + 2 * rim,
				 rim ? dark : nib.color);
	}
}

static void draw_frame(struct ink *ink, struct area area, struct nib nib)
{
	const struct vec2 corners[] = { area.low,
					{ area.high.x, area.low.y },
					area.high,
					{ area.low.x, area.high.y },
					area.low };

	draw_path(ink, corners, ARRAY_LENGTH(corners), nib);
}

static void draw_cross(struct ink *ink, struct vec2 at, double reach, struct rgba8 color)
{
	const struct vec2 arms[] = { { at.x - reach, at.y },
				     { at.x + reach, at.y },
				     at,
				     { at.x, at.y - reach },
				     { at.x, at.y + reach } };

	draw_path(ink, arms, ARRAY_LENGTH(arms), (struct nib){ color, 1 });
}

static void draw_panel(struct ink *ink, struct area area, struct rgba8 border, struct rgba8 color)
{
	ink_fill(ink, area, border);
	ink_fill(ink, area_grow(area, -1), color);
}

static struct rgba8 border_of(const struct device *device)
{
	return device->owner->focus == device ? light : dim;
}

static double text_height(const struct device *device, struct area area)
{
	return 0.55 * fmin(unit_of(device), area.high.y - area.low.y);
}

/* The font has only ASCII, and shows each other byte as "?". One for each character is enough. */
static size_t squeeze(char to[DEVICE_MAX_BYTES], const char *text, size_t length)
{
	size_t count = 0;

	for (size_t i = 0; i < length && count < DEVICE_MAX_BYTES; i++) {
		if (!continues_character(text[i]))
			to[count++] = text[i];
	}
	return count;
}

static void draw_label(const struct device *device, struct area area, const char *text,
		       struct rgba8 color)
{
	char shown[DEVICE_MAX_BYTES];
	size_t length = squeeze(shown, text, strlen(text));
	double height = text_height(device, area);
	double room = area.high.x - area.low.x - height;

	/* A long label shrinks, but only so far. */
	area.low.x += height / 2;
	height *= fmax(0.6, fmin(1, room / (ink_advance(height) * (double)MAX(length, 1))));
	ink_text(&device->owner->ink, area, height, shown, length, color);
}

static void draw_digits(const struct device *device, struct vec3 point)
{
	struct area area = layout_area(device);
	char text[64];
	int length = snprintf(text, sizeof(text), "%.4g, %.4g, %.4g", point.x, point.y, point.z);

	area.low.y = fmax(area.low.y, area.high.y - 1.25 * unit_of(device));
	area.high.x = fmin(area.high.x,
			   area.low.x + (length + 2) * ink_advance(text_height(device, area)));
	draw_panel(&device->owner->ink, area, dim, dark);
	draw_label(device, area, text, light);
}

static struct rgba8 color_of(const struct device *device, Pasf source, Pint index,
			     struct color bundled)
{
	const struct rgba *colors = device->owner->station->tables->attributes.colors;
	struct color color = source == PASF_BUNDLED ? bundled : color_from_index(index);

	return color.index == COLOR_DIRECT ? rgba_to_opaque_bytes(color.direct)
					   : indexed_color_bytes(colors, color.index);
}

static const struct aspects *bundle_of(const struct device *device, enum bundle_kind kind,
				       Pint index)
{
	return bundle_find(&device->owner->station->tables->attributes, kind, index);
}

static struct nib line_nib(const struct device *device, const Pline_attrs *attrs)
{
	const struct pen_aspects *bundle = &bundle_of(device, BUNDLE_LINE, attrs->ind)->line;
	double width = attrs->width_asf == PASF_BUNDLED ? bundle->size
							: NOMINAL_LINE_WIDTH * attrs->bundle.width;

	return (struct nib){
		color_of(device, attrs->colr_ind_asf, attrs->bundle.colr_ind, bundle->color),
		fmin(fmax(width, 1), WIDEST_ECHO),
	};
}

static struct nib marker_nib(const struct device *device, const Pmarker_attrs *attrs)
{
	const struct pen_aspects *bundle = &bundle_of(device, BUNDLE_MARKER, attrs->ind)->marker;
	double size = attrs->size_asf == PASF_BUNDLED ? bundle->size
						      : NOMINAL_MARKER_SIZE * attrs->bundle.size;

	return (struct nib){
		color_of(device, attrs->colr_ind_asf, attrs->bundle.colr_ind, bundle->color),
		fmin(fmax(size, 1), 4 * WIDEST_ECHO),
	};
}

static struct nib rectangle_nib(const struct device *device)
{
	const Ploc_data3 *data = &device->setup.data.locator;
	const Pint_attrs *fill = &data->pets.pet_r5.attrs.int_attrs;

	if (data->pets.pet_r5.line_fill_ctrl_flag == PFLAG_LINE)
		return line_nib(device, &data->pets.pet_r5.attrs.line_attrs);
	return (struct nib){ color_of(device, fill->colr_ind_asf, fill->bundle.colr_ind,
				      bundle_of(device, BUNDLE_INTERIOR, fill->ind)->front.color),
			     1 };
}

static void echo_locator(const struct device *device, struct ink *ink)
{
	const struct setup *setup = &device->setup;
	const struct vec2 ends[] = {
		on_screen(device, setup->initial.view, setup->initial.position),
		on_screen(device, device->measure.view, device->measure.position),
	};
	double reach = setup->pet == PLOC_CROSS_HAIR ? MAX(ink->layer->width, ink->layer->height)
						     : unit_of(device) / 2;

	if (setup->pet == PLOC_RUB_BAND)
		draw_path(ink, ends, 2,
			  line_nib(device, &setup->data.locator.pets.pet_r4.line_attrs));
	else if (setup->pet == PLOC_RECT)
		draw_frame(ink, (struct area){ ends[0], ends[1] }, rectangle_nib(device));
	else
		draw_cross(ink, ends[1], reach, light);
	if (setup->pet == PLOC_DIGIT)
		draw_digits(device, device->measure.position);
}

static void echo_stroke(const struct device *device, struct ink *ink)
{
	const struct measure *measure = &device->measure;
	const Pstroke_data3 *data = &device->setup.data.stroke;
	size_t count = measure->points.count;
	Pint pet = device->setup.pet;

	if (count == 0)
		return;

	struct vec2 *points = alloc_array(count, sizeof(*points));

	for (size_t i = 0; i < count; i++)
		points[i] = on_screen(device, measure->view, measure->points.items[i]);
	if (pet == PSTROKE_MARKER) {
		struct nib nib = marker_nib(device, &data->pets.pet_r3.marker_attrs);

		for (size_t i = 0; i < count; i++)
			draw_cross(ink, points[i], nib.size / 2, nib.color);
	} else {
		draw_path(ink, points, count,
			  pet == PSTROKE_LINE ? line_nib(device, &data->pets.pet_r4.line_attrs)
					      : (struct nib){ light, 1 });
	}
	if (pet == PSTROKE_DIGIT)
		draw_digits(device, measure->points.items[count - 1]);
	free(points);
}

static void echo_pick(const struct device *device, struct ink *ink)
{
	if (device->picked.high.x > 0 || device->picked.high.y > 0)
		draw_frame(ink, area_grow(device->picked, 3), (struct nib){ highlight, 2 });
}

static void echo_valuator(const struct device *device, struct ink *ink)
{
	const Pval_data3 *data = &device->setup.data.valuator;
	double fraction = ((double)device->measure.value - data->low_value) /
			  ((double)data->high_value - data->low_value);
	struct area area = layout_area(device), bar = area_grow(area, -1);
	char text[32];

	if (layout_is_upright(device))
		bar.low.y = bar.high.y - fraction * (bar.high.y - bar.low.y);
	else
		bar.high.x = bar.low.x + fraction * (bar.high.x - bar.low.x);
	draw_panel(ink, area, border_of(device), dark);
	if (device->setup.pet != PVAL_DIGIT)
		ink_fill(ink, bar, accent);
	snprintf(text, sizeof(text), "%.4g", device->measure.value);
	draw_label(device, area, text, light);
}

static void echo_choice(const struct device *device, struct ink *ink)
{
	const struct setup *setup = &device->setup;

	draw_panel(ink, layout_area(device), border_of(device), dark);
	for (Pint choice = 1; choice <= setup_choice_count(setup); choice++) {
		struct area row = layout_row(device, choice);
		bool is_off = setup->prompts.count > 0 && !setup->prompts.items[choice - 1];
		char number[16];

		if (device->measure.status == PIN_STATUS_OK && device->measure.choice == choice)
			ink_fill(ink, area_grow(row, -1), accent);
		snprintf(number, sizeof(number), "%d", choice);
		draw_label(device, row,
			   setup->labels.count > 0 ? setup->labels.items[choice - 1] : number,
			   is_off ? dim : light);
	}
}

/* A long string slides left, to keep the caret in sight. */
static void echo_string(const struct device *device, struct ink *ink)
{
	struct area area = layout_area(device);
	double height = text_height(device, area), advance = ink_advance(height);
	double middle = (area.low.y + area.high.y) / 2;
	char shown[DEVICE_MAX_BYTES];
	size_t caret = squeeze(shown, device->measure.text.items, device->caret);
	size_t length = squeeze(shown, device->measure.text.items, device->measure.text.count);
	size_t room = (size_t)fmax((area.high.x - area.low.x - height) / advance, 0);
	size_t first = caret > room ? caret - room : 0;

	draw_panel(ink, area, border_of(device), dark);
	area.low.x += height / 2;
	ink_text(ink, area, height, shown + first, length - first, light);

	double x = area.low.x + (double)(caret - first) * advance;

	ink_line(ink, (struct vec2){ x, middle - 0.7 * height },
		 (struct vec2){ x, middle + 0.7 * height }, 1, highlight);
}

static void echo_keyboard(const struct device *string, struct ink *ink)
{
	static const char *const names[] = {
		[KEYCAP_ERASE] = "<-",
		[KEYCAP_SHIFT] = "Aa",
		[KEYCAP_ENTER] = "OK",
	};

	for (int key = 0; key < KEYBOARD_ROWS * KEYBOARD_COLUMNS; key++) {
		const char cap[] = { layout_keycap(string->owner, key), '\0' };
		struct area area = layout_key(string, key);
		const char *label = cap[0] < ' ' ? names[(int)cap[0]] : cap;
		double height = text_height(string, area);

		draw_panel(ink, area, dim, label == cap ? dark : accent);
		area.low.x =
			(area.low.x + area.high.x - (double)strlen(label) * ink_advance(height)) /
			2;
		ink_text(ink, area, height, label, strlen(label), light);
	}
}

static void echo_all(struct devices *devices, bool pointing)
{
	static void (*const echoes[])(const struct device *, struct ink *) = {
		[PIN_LOC] = echo_locator,   [PIN_STROKE] = echo_stroke, [PIN_VAL] = echo_valuator,
		[PIN_CHOICE] = echo_choice, [PIN_PICK] = echo_pick,	[PIN_STRING] = echo_string,
	};

	ARRAY_FOR_EACH (device, &devices->all) {
		if (!device_is_shown(device) || device_points(device) != pointing)
			continue;
		echoes[device->id.class](device, &devices->ink);
		if (device->is_steered_by_keys && device->id.class != PIN_LOC)
			draw_cross(&devices->ink, device->at, unit_of(device) / 2, light);
	}
}

void devices_echo(struct devices *devices)
{
	struct workstation *core = devices->station->core;
	struct ink *ink = &devices->ink;
	bool has_work = ink->stains.count > 0;

	ARRAY_FOR_EACH (device, &devices->all)
		has_work = has_work || device_is_shown(device);
	/* A workstation that never echoes does not pay for a layer. */
	if (!has_work || !devices->echo_is_stale)
		return;
	devices->echo_is_stale = false;
	ink_begin(ink, workstation_edit_layer(core, 0, 0));
	echo_all(devices, true);
	echo_all(devices, false);
	if (layout_keyboard_user(devices))
		echo_keyboard(devices->focus, ink);
	if (ink->top < ink->bottom)
		workstation_edit_layer(core, ink->top, ink->bottom);
}
