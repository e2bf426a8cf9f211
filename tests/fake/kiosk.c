#include "fake/kiosk.h"

#include <linux/kd.h>
#include <linux/vt.h>
#include <stdio.h>

#include "base/alloc.h"

struct kiosk kiosk;

static void on_action(void *context, const struct action *action)
{
	actions_add(context, action);
	kiosk.shade = (uint8_t)(kiosk.shade + (action->type == ACTION_ORBIT ? 16 : 0));
}

static bool on_prepare(void *context, const struct frame_info *frame, struct tables *tables)
{
	(void)context;
	if (kiosk.frames_left > 0) {
		uint64_t step_us = frame->time_us - kiosk.frame.time_us;

		kiosk.shortest_step_us = MIN(kiosk.shortest_step_us, step_us);
		kiosk.longest_step_us = MAX(kiosk.longest_step_us, step_us);
		kiosk.frames_left--;
		kiosk.shade += 7;
	}
	kiosk.frame = *frame;
	tables->background = (struct rgba){ (float)kiosk.shade / 255, 0, 1, 1 };
	return kiosk.frames_left > 0;
}

static void on_beat(void *context)
{
	(void)context;
	kiosk.beats++;
}

static void on_status(void *context, const char *line)
{
	(void)context;
	snprintf(kiosk.status, sizeof(kiosk.status), "%s", line);
}

int kiosk_setup(void **state)
{
	(void)state;
	/* The pictures are tiny, and threads would only slow them. */
	setenv("LP_NUM_THREADS", "0", true);
	setenv("TZ", "UTC0", true);
	unsetenv("VITRINE_NO_WAIT");
	unsetenv("VITRINE_LEGACY_KMS");
	fake_reset();
	kiosk = (struct kiosk){ .options = {
					.store = store_create(),
					.samples = 1,
					.listener = { &kiosk.actions, on_action, on_prepare },
					.monitor = { .alive = on_beat,
						     .status_changed = on_status },
				} };
	return 0;
}

int kiosk_teardown(void **state)
{
	(void)state;
	kiosk_close();
	store_destroy(kiosk.options.store);
	assert_string_equal(fake_tally.misuse, "");
	assert_int_equal(fake_tally.held, 0);
	assert_int_equal(fake_console.mode, KD_TEXT);
	assert_int_equal(fake_console.keyboard_mode, K_UNICODE);
	assert_int_equal(fake_console.switch_mode, VT_AUTO);
	return 0;
}

void kiosk_start_afresh(void)
{
	kiosk_teardown(NULL);
	kiosk_setup(NULL);
}

static void add_square(struct structure *structure, float left, int color)
{
	const struct vec3f corners[] = { { left, 0, 0 },     { left + 1, 0, 0 }, { left + 1, 1, 0 },
					 { left + 1, 1, 0 }, { left, 1, 0 },	 { left, 0, 0 } };
	struct mesh *mesh = mesh_create(MESH_TRIANGLES);

	mesh->vertex_count = ARRAY_LENGTH(corners);
	mesh->primitive_count = 2;
	mesh->positions = alloc_copy(corners, ARRAY_LENGTH(corners), sizeof(corners[0]));
	mesh_seal(mesh);
	structure_append(structure,
			 &(struct element){ ELEMENT_COLOR, .color = { .index = color } });
	structure_append(structure, &(struct element){ ELEMENT_MESH, .mesh = mesh });
	mesh_unref(mesh);
}

void kiosk_open(void)
{
	add_square(store_open(kiosk.options.store, 1), -1, 2);
	add_square(store_open(kiosk.options.store, 1), 0, 3);
	kiosk.workstation = workstation_open(&kiosk.options);
	workstation_lock(kiosk.workstation);
	workstation_post(kiosk.workstation, 1, 0);
	workstation_unlock(kiosk.workstation);
	fake_run(SECONDS(0.1));
}

void kiosk_close(void)
{
	if (!kiosk.workstation)
		return;
	fake_release();
	workstation_close(kiosk.workstation);
	kiosk.workstation = NULL;
}

void kiosk_edit(void)
{
	workstation_lock(kiosk.workstation);
	kiosk.shade += 16;
	workstation_unlock(kiosk.workstation);
}

void assert_refused(const char *word, const char *other_word)
{
	struct error error = { 0 };
	char text[sizeof(error)];

	kiosk_open();
	assert_null(strstr(kiosk.status, "waiting"));
	assert_false(workstation_wait_ready(kiosk.workstation, &error));
	snprintf(text, sizeof(text), "%s %s", error.message, error.remedy);
	if (!strstr(text, word) || !strstr(text, other_word))
		fail_msg("no \"%s\" or no \"%s\" in: %s", word, other_word, text);
	assert_int_equal(fake_tally.log_lines, 0);
}

/* At an offset from the screen's middle, in its pixels. As 0xRRGGBB. */
static int expected_color(struct sight sight, double x, double y)
{
	double angle = radians(sight.degrees), c = round(cos(angle)), s = round(sin(angle));
	struct vec2 at = { x * c + y * s, y * c - x * s };
	struct vec2 room = { c != 0 ? sight.width : sight.height,
			     c != 0 ? sight.height : sight.width };
	struct vec2 size = sight.picture_width
				   ? (struct vec2){ sight.picture_width, sight.picture_height }
				   : room;
	double scale = fmin(room.x / size.x, room.y / size.y);

	if (fabs(at.x) > size.x * scale / 2 || fabs(at.y) > size.y * scale / 2)
		return 0;
	if (at.y > 0)
		return kiosk.shade << 16 | 0xff;
	return at.x < 0 ? 0xff0000 : 0x00ff00;
}

/* A picture that is scaled is blurred at its edges. Any other must be exact. */
static bool is_right(struct sight sight, int x, int y, struct rgba8 pixel)
{
	double blur = sight.picture_width ? 1 + (double)MAX(sight.width, sight.height) /
							    sight.picture_height / 2
					  : 0;
	struct vec2 at = { x + 0.5 - sight.width / 2.0, y + 0.5 - sight.height / 2.0 };
	int color = expected_color(sight, at.x - blur, at.y - blur);

	return color == (pixel.r << 16 | pixel.g << 8 | pixel.b) ||
	       color != expected_color(sight, at.x + blur, at.y + blur) ||
	       color != expected_color(sight, at.x - blur, at.y + blur) ||
	       color != expected_color(sight, at.x + blur, at.y - blur);
}

bool kiosk_shows(int card, int connector, struct sight sight)
{
	const struct image *screen = fake_screen(card, connector);

	if (!screen || screen->width != sight.width || screen->height != sight.height)
		return false;
	for (int i = 0; i < screen->width * screen->height; i++) {
		if (!is_right(sight, i % screen->width, i / screen->width, screen->pixels[i]))
			return false;
	}
	return true;
}
