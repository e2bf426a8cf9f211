/* libspng, which checks every sum, reads back what was written. */
#include "base/alloc.h"
#include "base/png.h"
#include "support/program.h"
#include "support/random.h"
#include "support/test.h"

static void expect_round_trip(int width, int height, int band, bool has_alpha)
{
	size_t count = (size_t)width * (size_t)height;
	struct rgba8 *pixels = alloc_array(count, sizeof(*pixels));
	struct random random = { .seed = count };
	struct outfile file;
	struct error error;
	struct png_writer *writer = png_writer_create(&file, width, height, has_alpha);

	for (size_t i = 0; i < 4 * count; i++)
		((uint8_t *)pixels)[i] = i % 4096 < 3000 ? (uint8_t)random_below(&random, 256) : 7;
	assert_true(outfile_open(&file, "out.png", &error));
	for (int top = 0; top < height; top += band) {
		struct image rows = { width, MIN(band, height - top),
				      pixels + (size_t)top * (size_t)width };

		assert_true(png_writer_add(writer, &rows, &error));
	}
	assert_true(outfile_commit(&file, &error));
	png_writer_destroy(writer);

	struct image read = read_png("out.png");

	for (size_t i = 0; !has_alpha && i < count; i++)
		pixels[i].a = 255;
	assert_true(read.width == width && read.height == height);
	assert_memory_equal(read.pixels, pixels, count * sizeof(*pixels));
	free(read.pixels);
	free(pixels);
}

TEST(any_shape_in_any_bands_comes_back_exactly)
{
	for (int has_alpha = 0; has_alpha <= 1; has_alpha++) {
		expect_round_trip(1, 1, 1, has_alpha);
		expect_round_trip(1, 70000, 999, has_alpha);
		expect_round_trip(65536, 3, 2, has_alpha);
		expect_round_trip(333, 401, 401, has_alpha);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_shape_in_any_bands_comes_back_exactly),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
