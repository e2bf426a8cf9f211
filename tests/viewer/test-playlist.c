#include <GLES3/gl3.h>
#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/booth.h"
#include "support/platform.h"
#include "support/program.h"
#include "support/test.h"

#define BROKEN "v 0 0 0\nf 1 2 3\n"

static struct booth *booth;

static int close_booth(void **state)
{
	(void)state;
	booth_close(booth);
	return 0;
}

static char color_later(void)
{
	booth_wait(booth, 1);
	return booth_color(booth);
}

static char color_after(enum action_type key)
{
	booth_act(booth, (struct action){ .type = key });
	return booth_color(booth);
}

static const struct slide *slide_on_show(void)
{
	return booth->live.on.layout->programme.slides.items;
}

static void write_by_rename(const char *path, const char *text)
{
	write_text("new.tmp", text);
	assert_int_equal(rename("new.tmp", path), 0);
}

/* One model for each colour, named 0.obj, 1.obj and so on. '-' is a broken one. */
static void make_folder(const char *folder, const char *colors)
{
	assert_int_equal(mkdir(folder, 0777), 0);
	for (int i = 0; colors[i]; i++) {
		char *path = alloc_format("%s/%d.obj", folder, i);

		write_text(path, colors[i] == '-' ? BROKEN : square_obj(colors[i]));
		free(path);
	}
}

TEST(a_single_model_has_no_chrome_and_asks_for_no_frames)
{
	write_text("single.obj", square_obj('r'));
	write_text("single.txt", "A title\n");
	booth = booth_open("single.obj");
	assert_int_equal(booth_color(booth), 'r');
	booth_act(booth, (struct action){ ACTION_ORBIT, .delta = { 5, 0 } });

	struct decor decor;

	assert_false(player_decorate(&booth->live.player, &decor));
	assert_true(decor.sprite_count == 0 && !decor.backdrop);
	assert_true(player_due_us(&booth->live.player) == PLAYER_NEVER);
	assert_true(watch_due_us(playlist_watch(booth->playlist)) == UINT64_MAX);
}

TEST(good_versions_are_shown_and_broken_ones_are_not_in_place_or_by_rename)
{
	void (*const writers[])(const char *, const char *) = { write_text, write_by_rename };

	write_text("turns.obj", square_obj('r'));
	booth = booth_open("turns.obj");
	booth_act(booth, (struct action){ ACTION_ORBIT, .delta = { 5, 3 } });

	struct camera_pose pose = booth->live.player.camera.pose;

	for (int i = 0; i < 2; i++) {
		writers[i]("turns.obj", square_obj('g'));
		assert_int_equal(color_later(), 'g');
		writers[i]("turns.obj", BROKEN);
		assert_int_equal(color_later(), 'g');
		assert_int_equal(booth_logged("turns.obj:2"), i + 1);
		writers[i]("turns.obj", square_obj('b'));
		assert_int_equal(color_later(), 'b');
	}
	unlink("turns.obj");
	assert_int_equal(color_later(), 'b');
	write_text("turns.obj", square_obj('r'));
	assert_int_equal(color_later(), 'r');
	assert_memory_equal(&booth->live.player.camera.pose, &pose, sizeof(pose));
}

TEST(a_file_that_is_still_being_written_is_left_alone_even_where_it_would_parse)
{
	make_folder("slow", "r");
	booth = booth_open("slow");

	FILE *file = fopen("slow/0.obj", "we");

	for (const char *at = square_obj('g'); *at; at++) {
		fputc(*at, file);
		fflush(file);
		if (*at != '\n')
			continue;
		write_text("slow/0.txt", "Other news meanwhile");
		booth_wait(booth, 60);
		assert_int_equal(booth_color(booth), 'r');
	}
	fclose(file);
	booth_wait(booth, 0.1);
	assert_int_equal(booth_color(booth), 'r');
	assert_int_equal(color_later(), 'g');
	assert_int_equal(booth_logged(""), 0);
}

TEST(a_copy_that_stops_in_a_line_is_refused_until_it_comes_twice)
{
	char *cut = alloc_format("%s# And mo", square_obj('g'));

	write_text("cut.obj", square_obj('r'));
	booth = booth_open("cut.obj");
	write_text("cut.obj", cut);
	assert_int_equal(color_later(), 'r');
	cut[strlen(cut) - 1] = '\0';
	write_text("cut.obj", cut);
	assert_int_equal(color_later(), 'r');
	assert_int_equal(booth_logged("cut.obj: it stops in the middle of a line"), 2);
	write_by_rename("cut.obj", cut);
	assert_int_equal(color_later(), 'g');
	free(cut);

	/* Such a file's next version is no surprise. */
	cut = alloc_format("%s# End", square_obj('b'));
	write_text("cut.obj", cut);
	assert_int_equal(color_later(), 'b');
	free(cut);
}

TEST(a_new_version_waits_for_a_moving_finger)
{
	write_text("held.obj", square_obj('r'));
	booth = booth_open("held.obj");
	booth_act(booth, (struct action){ .type = ACTION_GRAB });
	write_text("held.obj", square_obj('g'));
	assert_int_equal(color_later(), 'r');
	booth_act(booth, (struct action){ .type = ACTION_RELEASE });
	assert_int_equal(booth_color(booth), 'g');
}

TEST(a_file_that_the_model_names_is_watched_too_even_before_it_exists)
{
	write_text("painted.obj", "mtllib paints/paint.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 "
				  "0\nv -1 1 0\nf 1 2 3 4\n");
	booth = booth_open("painted.obj");
	assert_int_equal(booth_color(booth), '-');
	mkdir("paints", 0777);
	booth_wait(booth, 1);
	write_text("paints/paint.mtl", "newmtl a\nKd 0 1 0\n");
	assert_int_equal(color_later(), 'g');
	write_text("paints/paint.mtl", "newmtl a\nKd 0 0 1\n");
	assert_int_equal(color_later(), 'b');
}

TEST(a_bad_file_among_good_ones_is_skipped_logged_once_and_tried_when_it_changes)
{
	make_folder("mixed", "-r-g");
	booth = booth_open("mixed");
	for (int round = 0; round < 3; round++) {
		assert_int_equal(booth_color(booth), 'r');
		assert_int_equal(color_after(ACTION_NEXT), 'g');
		color_after(round == 1 ? ACTION_PREVIOUS : ACTION_NEXT);
		write_text("mixed/1.txt", "News of another file");
		booth_wait(booth, 1);
	}
	assert_int_equal(booth_logged("mixed/0.obj"), 1);
	assert_int_equal(booth_logged("mixed/2.obj"), 1);
	assert_int_equal(booth->live.on.layout->chrome->key.count, 2);
	write_text("mixed/2.obj", square_obj('b'));
	assert_int_equal(color_later(), 'r');
	assert_int_equal(color_after(ACTION_NEXT), 'b');
}

TEST(a_warning_is_not_repeated_each_time_round)
{
	make_folder("warned", "rgb");
	write_text("warned/0.obj", "mtllib absent.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
	booth = booth_open("warned");
	for (int i = 0; i < 9; i++)
		color_after(ACTION_NEXT);
	assert_int_equal(booth_logged("absent.mtl"), 1);
}

TEST(the_next_model_is_read_before_it_is_needed)
{
	make_folder("early", "rg");
	write_text("last.obj", square_obj('b'));
	booth = booth_open("early last.obj");
	unlink("early/1.obj");
	assert_int_equal(color_after(ACTION_NEXT), 'g');
	assert_int_equal(color_after(ACTION_NEXT), 'b');
}

TEST(a_caption_or_a_new_model_does_not_disturb_the_slide_on_show)
{
	make_folder("growing", "rg");
	booth = booth_open("growing");
	color_after(ACTION_NEXT);

	const struct loaded_slide *loaded = booth->live.on.loaded;

	write_text("growing/00 first.obj", square_obj('b'));
	write_text("growing/1.txt", "Green\nA square.");
	booth_wait(booth, 1);
	assert_ptr_equal(booth->live.on.loaded, loaded);
	assert_string_equal(slide_on_show()->caption, "A square.");
	assert_int_equal(booth->live.on.layout->chrome->key.position, 2);
	unlink("growing/1.obj");
	assert_int_equal(color_later(), 'b');
}

TEST(a_missing_or_empty_folder_says_where_files_go_and_is_watched)
{
	booth = booth_open("media/stick");
	assert_null(slide_on_show()->model);
	assert_non_null(strstr(slide_on_show()->caption, "media/stick"));
	mkdir("media", 0777);
	booth_wait(booth, 1);
	make_folder("media/stick", "-");
	booth_wait(booth, 1);
	assert_non_null(strstr(slide_on_show()->caption, "media/stick/0.obj:2"));
	write_text("media/stick/1.obj", square_obj('g'));
	assert_int_equal(color_later(), 'g');
	unlink("media/stick/0.obj");
	unlink("media/stick/1.obj");
	booth_wait(booth, 1);
	assert_non_null(strstr(slide_on_show()->caption, "Copy"));
}

TEST(a_folder_that_is_replaced_or_linked_elsewhere_is_noticed)
{
	make_folder("v1", "r");
	make_folder("v2", "g");
	make_folder("v3", "b");
	assert_int_equal(symlink("v1", "current"), 0);
	booth = booth_open("current");
	assert_int_equal(booth_color(booth), 'r');
	assert_int_equal(rename("v1", "old") | rename("v2", "v1"), 0);
	assert_int_equal(color_later(), 'g');
	assert_int_equal(symlink("v3", "next") | rename("next", "current"), 0);
	assert_int_equal(color_later(), 'b');
	write_text("v3/0.obj", square_obj('r'));
	assert_int_equal(color_later(), 'r');
}

TEST(a_new_slide_dissolves_from_the_picture_of_the_old)
{
	make_folder("dissolve", "rg");
	booth = booth_open("dissolve --turn-speed 0");
	booth_act(booth, (struct action){ .type = ACTION_PAN });
	booth->live.player.is_fresh = true; /* So that the hint is gone at once. */

	struct image before = booth_picture(booth);

	booth_act(booth, (struct action){ .type = ACTION_NEXT });

	struct image after = booth_picture(booth);

	assert_memory_equal(after.pixels, before.pixels,
			    sizeof(struct rgba8[BOOTH_WIDTH * BOOTH_HEIGHT]));
	assert_int_equal(booth_color(booth), 'g');
	free(before.pixels);
	free(after.pixels);
}

struct census {
	int gl_objects, files;
	size_t heap, resident;
};

/* On the display thread, where the context is. */
static bool count_gl_objects(void *context, struct workstation *workstation)
{
	struct census *census = context;

	(void)workstation;
	for (GLuint name = 1; name < 50000; name++)
		census->gl_objects += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) +
				      glIsRenderbuffer(name) + glIsVertexArray(name) +
				      glIsProgram(name);
	return false;
}

static struct census take_census(void)
{
	struct layer_painter *painter = workstation_painter(booth->live.workstation);
	struct census census = { 0 };
	DIR *files = opendir("/proc/self/fd");
	FILE *memory = fopen("/proc/self/statm", "re");
	char line[128];

	booth_color(booth);
	*painter = (struct layer_painter){ &census, .paint = count_gl_objects };
	booth_color(booth);
	*painter = (struct layer_painter){ 0 };
	while (readdir(files))
		census.files++;
	census.heap = mallinfo2().uordblks + mallinfo2().hblkhd;
	assert_non_null(fgets(line, sizeof(line), memory));
	census.resident = strtoul(strchr(line, ' '), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
	closedir(files);
	fclose(memory);
	return census;
}

static void change_models(int count)
{
	for (int i = 0; i < count; i++) {
		const struct loaded_slide *before = booth->live.on.loaded;

		booth_act(booth, (struct action){ .type = ACTION_NEXT });
		assert_ptr_not_equal(booth->live.on.loaded, before);
	}
}

TEST(a_thousand_changes_of_model_leave_memory_gl_objects_and_files_level)
{
	make_folder("many", "rgbr");
	write_text("many/1.txt", "Green\nWith a caption.");
	booth = booth_open("many");
	change_models(100);

	struct census before = take_census();

	change_models(1000);

	struct census after = take_census();

	assert_true(before.gl_objects > 0);
	assert_int_equal(after.gl_objects, before.gl_objects);
	assert_int_equal(after.files, before.files);
	assert_in_range(after.heap, 0, before.heap + 30000);
	/* A sanitizer has a heap of its own, and holds on to what is freed. */
	if (before.heap > 0 && !is_under_qemu_user())
		assert_in_range(after.resident, 0, before.resident + 2000000);
}

#define BOOTH_TEST(name) cmocka_unit_test_teardown(name, close_booth)

int main(void)
{
	const struct CMUnitTest tests[] = {
		BOOTH_TEST(a_single_model_has_no_chrome_and_asks_for_no_frames),
		BOOTH_TEST(good_versions_are_shown_and_broken_ones_are_not_in_place_or_by_rename),
		BOOTH_TEST(
			a_file_that_is_still_being_written_is_left_alone_even_where_it_would_parse),
		BOOTH_TEST(a_copy_that_stops_in_a_line_is_refused_until_it_comes_twice),
		BOOTH_TEST(a_new_version_waits_for_a_moving_finger),
		BOOTH_TEST(a_file_that_the_model_names_is_watched_too_even_before_it_exists),
		BOOTH_TEST(
			a_bad_file_among_good_ones_is_skipped_logged_once_and_tried_when_it_changes),
		BOOTH_TEST(a_warning_is_not_repeated_each_time_round),
		BOOTH_TEST(the_next_model_is_read_before_it_is_needed),
		BOOTH_TEST(a_caption_or_a_new_model_does_not_disturb_the_slide_on_show),
		BOOTH_TEST(a_missing_or_empty_folder_says_where_files_go_and_is_watched),
		BOOTH_TEST(a_folder_that_is_replaced_or_linked_elsewhere_is_noticed),
		BOOTH_TEST(a_new_slide_dissolves_from_the_picture_of_the_old),
		BOOTH_TEST(a_thousand_changes_of_model_leave_memory_gl_objects_and_files_level),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
