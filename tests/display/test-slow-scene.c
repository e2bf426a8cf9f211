/* What the display loop gives up for a scene that takes many refreshes to draw. */
#include <unistd.h>

#include "base/alloc.h"
#include "fake/kiosk.h"

#define REFRESH_US (SECONDS(1) / 60)
#define SAMPLES 4
#define SAMPLE_US 100000
#define COARSE_US 5000

static struct slow_scene {
	int exact, sketched, coarse, given_up; /* Frames of each kind. */
	bool is_exact;			       /* The last one. */
	void (*meanwhile)(void);	       /* Happens once, early in an exact frame. */
	bool had_keyboard;
	int frames, settled; /* As the monitor has heard. */
	uint64_t touched_us, felt_us;
} scene;

static bool is_given_up(struct interruption *interruption)
{
	if (interruption && interruption->is_wanted(interruption->context))
		interruption->happened = true;
	return interruption && interruption->happened;
}

static void spoil(struct frame *frame)
{
	static struct tables tables;

	tables = *frame->tables;
	tables.background = (struct rgba){ 1, 1, 1, 1 };
	frame->tables = &tables;
}

static bool is_spoilt(const struct image *picture)
{
	return picture->pixels[picture->width * picture->height - 1].g != 0;
}

static void draw_slowly(struct frame *frame)
{
	bool is_coarse = frame->tolerance > 0;

	scene.is_exact = frame->samples == SAMPLES && !is_coarse;
	for (int us = 0; us < (is_coarse ? COARSE_US : frame->samples * SAMPLE_US); us += 1000) {
		fake_stall(1000);
		if (scene.is_exact && scene.meanwhile) {
			scene.meanwhile();
			scene.meanwhile = NULL;
		}
		if (is_given_up(frame->interruption)) {
			spoil(frame);
			scene.given_up++;
			return;
		}
	}
	scene.exact += scene.is_exact;
	scene.sketched += !scene.is_exact && !is_coarse;
	scene.coarse += is_coarse;
	if (scene.touched_us && !scene.felt_us)
		scene.felt_us = fake_now_us();
}

static void open_slow_scene(void)
{
	scene = (struct slow_scene){ 0 };
	fake_before_draw = draw_slowly;
	kiosk.options.samples = SAMPLES;
	kiosk_open();
}

static void drag_for(int refreshes)
{
	for (int i = 0; i < refreshes; i++) {
		fake_touch_move(0, (struct vec2){ i % 2 ? 0.2 : 0.8, 0.5 });
		fake_run(REFRESH_US);
	}
}

static void begin_drag(void)
{
	open_slow_scene();
	fake_run(SECONDS(2));
	fake_touch_down(0, (struct vec2){ 0.2, 0.5 });
	drag_for(20);
}

TEST(it_loses_detail_while_it_moves_and_is_exact_at_rest)
{
	begin_drag();

	long flips = fake_tally.flips;

	scene = (struct slow_scene){ 0 };
	drag_for(60);
	assert_in_range(fake_tally.flips - flips, 55, 61);
	assert_in_range(scene.coarse, 55, 61);
	assert_int_equal(scene.exact, 0);
	fake_run(SECONDS(60));
	assert_true(scene.is_exact);
	assert_int_equal(scene.exact, 1);
	assert_shows(0, 0, 64, 48);
}

static void move_finger(void)
{
	fake_touch_move(0, (struct vec2){ 0.5, 0.9 });
	scene.touched_us = fake_now_us();
}

static void run_until_given_up(void)
{
	for (int ms = 0; ms < 1000 && !scene.given_up; ms++)
		fake_run(1000);
	assert_int_equal(scene.given_up, 1);
}

TEST(the_exact_frame_gives_way_to_a_touch_and_is_never_seen_in_part)
{
	begin_drag();
	scene = (struct slow_scene){ .meanwhile = move_finger };

	uint8_t shade = kiosk.shade;

	run_until_given_up();
	for (uint64_t ms = 0; ms < 3 * REFRESH_US / 1000; ms++) {
		assert_false(is_spoilt(fake_screen(0, 0)));
		fake_run(1000);
	}
	assert_int_not_equal(kiosk.shade, shade);
	assert_shows(0, 0, 64, 48);
	assert_in_range(scene.felt_us - scene.touched_us, COARSE_US, REFRESH_US);
	fake_run(SECONDS(60));
	assert_true(scene.is_exact);
	assert_int_equal(scene.exact, 1);
}

TEST(a_frame_that_was_given_up_is_not_read)
{
	struct error error = { 0 };
	struct image picture;

	begin_drag();
	scene = (struct slow_scene){ .meanwhile = move_finger };
	run_until_given_up();
	fake_release();
	assert_true(workstation_read(kiosk.workstation, &picture, &error));
	assert_false(is_spoilt(&picture));
	free(picture.pixels);
}

static void note_keyboard(struct frame *frame)
{
	(void)frame;
	scene.had_keyboard |= fake_console.is_keyboard_grabbed;
}

TEST(input_devices_are_opened_after_the_first_picture)
{
	scene = (struct slow_scene){ 0 };
	fake_before_draw = note_keyboard;
	kiosk.options.is_live = kiosk.options.seat.locked = true;
	kiosk_open();
	assert_shows(0, 0, 64, 48);
	assert_false(scene.had_keyboard);
	assert_true(fake_console.is_keyboard_grabbed);
}

TEST(only_software_begins_with_a_sketch)
{
	for (int is_software = 0; is_software < 2; is_software++, kiosk_start_afresh()) {
		fake_cards[0].is_software = is_software;
		kiosk.options.is_live = true;
		open_slow_scene();
		fake_run(2 * REFRESH_US);
		assert_shows(0, 0, 64, 48);
		assert_int_equal(scene.exact, !is_software);
		fake_run(SECONDS(60));
		assert_int_equal(scene.sketched, is_software);
		assert_int_equal(scene.exact, 1);
	}
}

static bool ask_at_first_frame(void *context)
{
	(void)context;
	return scene.frames++ == 0;
}

static void note_settled(void *context)
{
	(void)context;
	scene.settled++;
}

static void add_large_mesh(struct structure *structure)
{
	struct mesh *mesh = mesh_create(MESH_TRIANGLES);

	mesh->primitive_count = 40000;
	mesh->vertex_count = 3 * mesh->primitive_count;
	mesh->positions = alloc_zeroed(mesh->vertex_count, sizeof(*mesh->positions));
	mesh_seal(mesh);
	structure_append(structure, &(struct element){ ELEMENT_MESH, .mesh = mesh });
	mesh_unref(mesh);
}

TEST(a_scene_has_settled_only_once_its_levels_are_built)
{
	scene = (struct slow_scene){ 0 };
	fake_holds_levels = true;
	kiosk.options.monitor.drawn = ask_at_first_frame;
	kiosk.options.monitor.settled = note_settled;
	add_large_mesh(store_open(kiosk.options.store, 1));
	kiosk_open();
	kiosk_edit();
	fake_run(SECONDS(10));
	assert_int_equal(scene.frames, 2);
	assert_int_equal(scene.settled, 0);
	fake_holds_levels = false;
	for (int i = 0; i < 60000 && !scene.settled; i++) {
		usleep(1000);
		fake_run(SECONDS(1));
	}

	long wake_ups = fake_tally.wake_ups;

	fake_run(SECONDS(60));
	assert_int_equal(scene.settled, 1);
	assert_int_equal(fake_tally.wake_ups, wake_ups);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(it_loses_detail_while_it_moves_and_is_exact_at_rest),
		KIOSK_TEST(the_exact_frame_gives_way_to_a_touch_and_is_never_seen_in_part),
		KIOSK_TEST(a_frame_that_was_given_up_is_not_read),
		KIOSK_TEST(input_devices_are_opened_after_the_first_picture),
		KIOSK_TEST(only_software_begins_with_a_sketch),
		KIOSK_TEST(a_scene_has_settled_only_once_its_levels_are_built),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
