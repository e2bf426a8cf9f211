#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/import.h"
#include "show/backdrop.h"
#include "show/folder.h"
#include "support/booth.h"
#include "support/program.h"
#include "support/test.h"

static struct programme read_folder(const char *path)
{
	struct programme programme;
	struct stamps stamps = { 0 };
	struct error error;

	programme_init(&programme);
	assert_true(folder_add_all(&programme, path, import_is_model_name, &stamps, &error));
	stamps_finish(&stamps);
	return programme;
}

TEST(models_come_in_the_order_of_a_file_manager_and_are_titled_by_name)
{
	static const char *const files[] = {
		"order/10_last_number.stl", "order/2 jug.PLY", "order/Zebra.obj", "order/axe.glb",
		"order/1850 chair.stl",	    "order/._axe.glb", "order/notes.md"
	};
	static const char *const titles[] = { "jug", "last number", "1850 chair", "axe", "Zebra" };

	mkdir("order", 0777);
	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		write_text(files[i], "");

	struct programme programme = read_folder("order/");

	assert_int_equal(programme.slides.count, ARRAY_LENGTH(titles));
	for (size_t i = 0; i < ARRAY_LENGTH(titles); i++)
		assert_string_equal(programme.slides.items[i].title, titles[i]);
	assert_string_equal(programme.slides.items[0].model, "order/2 jug.PLY");
	programme_finish(&programme);
}

/* Makes the folders on its way. */
static void write_deep(const char *path, const char *text)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
		char *folder = alloc_format("%.*s", (int)(slash - path), path);

		mkdir(folder, 0777);
		free(folder);
	}
	write_text(path, text);
}

TEST(each_download_in_a_folder_of_its_own_is_one_slide)
{
	static const char *const shown[][2] = {
		{ "hall/1_bronze_horse/scene.gltf", "bronze horse" },
		{ "hall/axe.glb", "axe" },
		{ "hall/axe.stl", "axe" },
		{ "hall/coin.gltf/model.gltf", "coin" },
		{ "hall/Greece/cup.stl", "cup" },
		{ "hall/Greece/jug/source/final.obj", "A jug" },
		{ "hall/mask/scan.obj", "A mask" },
		{ "hall/St. George/scan.OBJ", "St. George" },
	};
	static const char *const others[][2] = {
		{ "hall/1_bronze_horse/license.txt", "Not a title" },
		{ "hall/Greece/jug.txt", "A jug" },
		{ "hall/Greece.txt", "Not a title" },
		{ "hall/mask/scan.txt", "A mask" },
		{ "hall/mask.txt", "Not a title" },
		{ "hall/St. George/scan.fbx", "" },
		{ "hall/St. George/scan.stl", "" },
		{ "hall/_spare/a.stl", "" },
		{ "hall/.Trash/a.stl", "" },
		{ "hall/$RECYCLE.BIN/$R1.stl", "" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(shown); i++)
		write_deep(shown[i][0], "");
	for (size_t i = 0; i < ARRAY_LENGTH(others); i++)
		write_deep(others[i][0], others[i][1]);
	assert_int_equal(symlink("..", "hall/Greece/back"), 0);

	struct programme programme = read_folder("hall");

	assert_int_equal(programme.slides.count, ARRAY_LENGTH(shown));
	for (size_t i = 0; i < ARRAY_LENGTH(shown); i++) {
		assert_string_equal(programme.slides.items[i].model, shown[i][0]);
		assert_string_equal(programme.slides.items[i].title, shown[i][1]);
	}
	programme_finish(&programme);
}

static const struct slide *slide_later(struct booth *booth)
{
	booth_wait(booth, 1);
	return booth->live.on.layout->programme.slides.items;
}

TEST(subfolders_are_watched_as_they_come_fill_and_go)
{
	mkdir("live", 0777);
	assert_int_equal(symlink("../stick", "live/later"), 0);

	struct booth *booth = booth_open("live");

	write_deep("live/jug/source/notes.md", "");
	assert_null(slide_later(booth)->model);
	write_text("live/jug/source/scan.obj", square_obj('r'));
	assert_string_equal(slide_later(booth)->title, "jug");
	write_text("live/jug/source/scan.obj", square_obj('g'));
	write_text("live/jug.txt", "Caf\xe9");
	assert_string_equal(slide_later(booth)->title, "Caf\xe9");
	assert_int_equal(booth_logged("live/jug.txt: some letters are not UTF-8"), 1);
	assert_int_equal(booth_color(booth), 'g');
	assert_int_equal(rename("live/jug", "live/_jug"), 0);
	assert_null(slide_later(booth)->model);
	write_deep("stick/cup.obj", square_obj('b'));
	assert_string_equal(slide_later(booth)->model, "live/later/cup.obj");
	booth_close(booth);
}

TEST(a_caption_file_reads_the_same_however_it_was_saved)
{
	static const char *const saved[][2] = {
		{ "label/jug.txt", "A jug\nOf clay." },
		{ "label/jug.txt", "\xef\xbb\xbf"
				   "A jug\r\n\r\nOf clay.\r\n" },
		{ "label/jug.TXT", "\n \n  A jug \rOf clay.\n\n" },
		{ "label/jug.stl.txt", "A jug\nOf clay.\n" },
	};

	mkdir("label", 0777);
	write_text("label/jug.stl", "");
	for (size_t i = 0; i < ARRAY_LENGTH(saved); i++) {
		write_text(saved[i][0], saved[i][1]);

		struct programme programme = read_folder("label");

		assert_string_equal(programme.slides.items[0].title, "A jug");
		assert_string_equal(programme.slides.items[0].caption, "Of clay.");
		programme_finish(&programme);
		remove(saved[i][0]);
	}
}

TEST(a_background_image_is_cropped_to_its_middle_and_not_stretched)
{
	const struct rgba8 red = { 255, 0, 0, 255 }, green = { 0, 255, 0, 255 };
	struct rgba8 stripes[] = { red, red, green, green, green, green, red, red };
	struct image cover = backdrop_cover(&(struct image){ 8, 1, stripes }, 20, 10);

	for (int i = 0; i < 20 * 10; i++)
		assert_memory_equal(&cover.pixels[i], &green, sizeof(green));
	free(cover.pixels);
}

TEST(a_gradient_of_one_level_has_no_band)
{
	struct image strip = backdrop_gradient((struct rgba8){ 10, 0, 0, 255 },
					       (struct rgba8){ 11, 0, 0, 255 }, 400);
	int count = 100 * strip.width;

	for (int quarter = 0; quarter < 4; quarter++) {
		double sum = 0;

		for (int i = 0; i < count; i++)
			sum += strip.pixels[quarter * count + i].r;
		assert_near(sum / count, 10.125 + quarter / 4.0, 0.03);
	}
	free(strip.pixels);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(models_come_in_the_order_of_a_file_manager_and_are_titled_by_name),
		cmocka_unit_test(each_download_in_a_folder_of_its_own_is_one_slide),
		cmocka_unit_test(subfolders_are_watched_as_they_come_fill_and_go),
		cmocka_unit_test(a_caption_file_reads_the_same_however_it_was_saved),
		cmocka_unit_test(a_background_image_is_cropped_to_its_middle_and_not_stretched),
		cmocka_unit_test(a_gradient_of_one_level_has_no_band),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
