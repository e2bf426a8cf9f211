#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "overlay/legend.h"
#include "support/test.h"

static const struct legend two_colors = { "A title that is far too long for one line of any card",
					  0,
					  1,
					  { { 0, 0, 255, 255 }, { 255, 0, 0, 255 } },
					  2 };

struct patch {
	int count;
	double mean_y;
};

static struct patch find_patch(const struct image *image, struct rgba8 color)
{
	struct patch patch = { 0 };

	for (int y = 0; y < image->height; y++) {
		for (int x = 0; x < image->width; x++) {
			if (memcmp(&image->pixels[y * image->width + x], &color, sizeof(color)) ==
			    0)
				patch.mean_y += (y - patch.mean_y) / ++patch.count;
		}
	}
	return patch;
}

TEST(it_fits_any_screen_with_the_high_end_on_top)
{
	static const int screens[][2] = {
		{ 160, 160 }, { 320, 240 }, { 1080, 1920 }, { 3840, 2160 }
	};

	for (size_t i = 0; i < ARRAY_LENGTH(screens); i++) {
		struct image image = legend_paint(&two_colors, screens[i][0], screens[i][1]);
		struct patch low = find_patch(&image, two_colors.colors[0]);
		struct patch high = find_patch(&image, two_colors.colors[1]);

		assert_in_range(image.width, 1, screens[i][0] * 2 / 3);
		assert_in_range(image.height, screens[i][1] / 5, screens[i][1]);
		assert_true(low.count > 0);
		assert_int_equal(low.count, high.count);
		assert_true(high.mean_y < low.mean_y);
		free(image.pixels);
	}
}

TEST(any_range_can_be_labelled)
{
	static const double ranges[][2] = {
		{ 5, 5 }, { -1e308, 1e308 }, { 0, 1e-320 }, { 1e15, 1e15 + 1 }, { -3e-9, 0 },
	};
	struct legend legend = two_colors;

	for (size_t i = 0; i < ARRAY_LENGTH(ranges); i++) {
		legend.low = ranges[i][0];
		legend.high = ranges[i][1];

		struct image image = legend_paint(&legend, 640, 480);

		assert_in_range(image.width, 1, 320);
		free(image.pixels);
	}
}

TEST(there_is_no_picture_without_a_legend_or_without_room)
{
	assert_null(legend_paint(&(struct legend){ 0 }, 640, 480).pixels);
	assert_null(legend_paint(&two_colors, 640, 100).pixels);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_fits_any_screen_with_the_high_end_on_top),
		cmocka_unit_test(any_range_can_be_labelled),
		cmocka_unit_test(there_is_no_picture_without_a_legend_or_without_room),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
