#include <stdio.h>
#include <sys/stat.h>

#include "import/import.h"
#include "show/backdrop.h"
#include "show/folder.h"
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
		cmocka_unit_test(a_caption_file_reads_the_same_however_it_was_saved),
		cmocka_unit_test(a_background_image_is_cropped_to_its_middle_and_not_stretched),
		cmocka_unit_test(a_gradient_of_one_level_has_no_band),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
