/* Months in a few seconds: a storm of faults, and a long run of frames. */
#include <dirent.h>
#include <errno.h>
#include <linux/input-event-codes.h>
#include <malloc.h>

#include "fake/kiosk.h"
#include "support/random.h"

#define FAULTS 200
#define FRAMES 100000

/* The sanitizers have an allocator of their own. */
__attribute__((weak)) size_t
allocated_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes");

struct usage {
	size_t bytes;
	long descriptors, held;
};

static struct usage measure(void)
{
	struct mallinfo2 heap = mallinfo2();
	struct usage usage = { allocated_bytes ? allocated_bytes() : heap.uordblks + heap.hblkhd,
			       .held = fake_tally.held };
	DIR *folder = opendir("/proc/self/fd");

	while (folder && readdir(folder))
		usage.descriptors++;
	if (folder)
		closedir(folder);
	return usage;
}

static void assert_level(struct usage before, size_t slack)
{
	struct usage after = measure();

	assert_int_equal(after.descriptors, before.descriptors);
	assert_int_equal(after.held, before.held);
	assert_in_range(after.bytes, 1, before.bytes + slack);
}

static int choose(struct random *random, int limit)
{
	return (int)random_below(random, (uint64_t)limit);
}

static void upset_display(struct random *random, int card)
{
	int connector = choose(random, FAKE_CONNECTORS), kind = choose(random, 4);
	int width = 16 + 2 * choose(random, 30), height = 16 + 2 * choose(random, 30);

	if (kind == 0)
		fake_unplug(card, connector);
	else if (kind == 1)
		fake_break_link(card, connector);
	else
		fake_plug(card, connector, width, height, 30 + choose(random, 60));
}

static void upset_input(struct random *random)
{
	int slot = choose(random, 3);

	fake_touch_down(slot, (struct vec2){ 0.3, 0.2 * slot });
	fake_touch_move(slot, (struct vec2){ random_between(random, 0, 1), 0.5 });
	fake_key(KEY_LEFT, random_one_in(random, 2));
	if (random_one_in(random, 2))
		fake_replug_panel(NULL);
}

/* Those that last end more often than they begin, so that most faults meet a running display. */
static void cause_fault(struct random *random)
{
	static const int errors[] = { EBUSY, EINVAL, ENOMEM, EIO };
	int card = random_one_in(random, 4), kind = choose(random, 12);
	struct fake_card *chosen = &fake_cards[card];

	if (random_one_in(random, 2)) {
		fake_set_other_master(card, false);
		fake_switch_terminal(1);
		chosen->mode_set_error = 0;
		if (!chosen->is_present)
			fake_add_card(card, card + 2 * choose(random, 4));
	}
	switch (kind) {
	case 0:
		fake_remove_card(card);
		break;
	case 1:
		fake_set_other_master(card, true);
		break;
	case 2:
		fake_switch_terminal(2);
		break;
	case 3:
		fake_reset_gpu();
		break;
	case 4:
		chosen->failing_flips = 1 + choose(random, 4);
		chosen->flip_error = errors[choose(random, ARRAY_LENGTH(errors))];
		break;
	case 5:
		chosen->lost_flips = 1;
		break;
	case 6:
		chosen->mode_set_error = EIO;
		fake_break_link(card, 0);
		break;
	case 7:
		upset_input(random);
		break;
	default:
		upset_display(random, card);
	}
}

/* Leaves one display, and a new context that has drawn into each of its buffers. */
static void calm_down(void)
{
	fake_remove_card(1);
	fake_switch_terminal(1);
	fake_set_other_master(0, false);
	fake_cards[0].mode_set_error = fake_cards[0].failing_flips = fake_cards[0].lost_flips = 0;
	if (!fake_cards[0].is_present)
		fake_add_card(0, 0);
	fake_plug(0, 0, 64, 48, 60);
	fake_unplug(0, 1);
	fake_unplug(0, 2);
	fake_key(KEY_LEFT, false);
	fake_replug_panel(NULL);
	fake_run(SECONDS(1));
	assert_shows(0, 0, 64, 48);
	fake_remove_card(0);
	fake_add_card(0, 0);
	kiosk.frames_left = 4;
	fake_run(SECONDS(1));
}

static void storm(struct random *random, int faults)
{
	fake_cards[1].is_software = true;
	fake_add_card(1, 1);
	for (int i = 0; i < faults; i++) {
		cause_fault(random);
		kiosk.frames_left = choose(random, 4);
		kiosk_edit();
		/* From within one refresh to longer than a lost flip takes. */
		fake_run((uint64_t)(1000 * pow(4000, random_between(random, 0, 1))));
	}
	calm_down();
}

/* STORM_SEED in the environment runs another storm, and no more. */
TEST(a_storm_of_faults_ends_with_the_right_picture_and_no_leak)
{
	const char *seed = getenv("STORM_SEED");
	struct random random = { .seed = seed ? strtoull(seed, NULL, 10) : 1 };

	kiosk.options.monitor.interval_us = SECONDS(2);
	kiosk_open();
	storm(&random, FAULTS / 5);

	struct usage before = measure();
	long contexts = fake_tally.contexts;

	storm(&random, FAULTS);
	assert_shows(0, 0, 64, 48);
	assert_true(fake_tally.contexts - contexts >= 5);
	/* A context or a renderer that leaked would be megabytes, and a window 3 KB at least. */
	assert_level(before, 200000);
}

static void play(long frames)
{
	long flips = fake_tally.flips;

	kiosk.frames_left = frames;
	kiosk_edit();
	fake_run(SECONDS(0.1));
	kiosk.shortest_step_us = UINT64_MAX;
	kiosk.longest_step_us = 0;
	fake_run(SECONDS((double)frames / 60));
	assert_int_equal(fake_tally.flips - flips, frames);
	assert_int_equal(kiosk.shortest_step_us, 1000000 / 60);
	assert_int_equal(kiosk.longest_step_us, 1000000 / 60);
	assert_shows(0, 0, 16, 12);
}

TEST(sixty_days_on_every_refresh_gets_one_frame_and_nothing_grows)
{
	fake_set_uptime(SECONDS(60 * 86400));
	kiosk.options.display.mode = "16x12";
	kiosk.options.monitor.interval_us = SECONDS(15);
	kiosk_open();
	play(1000);

	struct usage before = measure();

	play(FRAMES);
	/* Less than a byte a frame. */
	assert_level(before, FRAMES / 2);
	assert_int_equal(fake_tally.log_lines, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		KIOSK_TEST(a_storm_of_faults_ends_with_the_right_picture_and_no_leak),
		KIOSK_TEST(sixty_days_on_every_refresh_gets_one_frame_and_nothing_grows),
	};

	if (getenv("STORM_SEED"))
		cmocka_set_test_filter("a_storm*");
	return cmocka_run_group_tests(tests, NULL, NULL);
}
